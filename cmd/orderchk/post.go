package main

import (
	"context"

	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/lang"
)

// checkPost judges the claimed output of each JavaScript block in a post, and lists the orders of the others.
func (a *ordersAction) checkPost(ctx context.Context, s *session, file input) status {
	source, err := lang.Decode(file.File, file.text)
	if err != nil {
		return s.refuse(file.place, err)
	}
	blocks, err := post.Blocks(source)
	if err != nil {
		return s.refuse(file.place, err)
	}
	result := answered
	var tally report.Tally
	for _, block := range blocks {
		if ctx.Err() != nil {
			return result.worse(unknown)
		}
		if tally.Blocks++; block.Skipped {
			tally.Skipped++
			continue
		}
		in := input{place{File: file.File, Line: block.Line}, []byte(block.Code), block.Module}
		claims := a.claims(ctx, s, in, block)
		outcome := answered
		if len(claims) == 0 {
			outcome = s.ask(ctx, &a.programFlags, in, a.question(ctx, s))
		}
		for _, claim := range claims {
			judged := s.ask(ctx, &a.programFlags, in, new(checkAction).question(ctx, s, claim.Readings, claim.Line))
			if tally.Claims++; judged == answered {
				tally.Guaranteed++
			}
			outcome = outcome.worse(judged)
		}
		if result = result.worse(outcome); outcome == badInput {
			tally.Refused++
		}
	}
	if !s.json {
		s.printer.Tally(file.File, tally)
	}
	return result
}

// claims returns those of a block's claims that are about its output.
func (a *ordersAction) claims(ctx context.Context, s *session, in input, block post.Block) []post.Claim {
	var claims []post.Claim
	for _, claim := range block.Claims {
		if claim.Certain || claim.Resembles(a.printed(ctx, s, in)) {
			claims = append(claims, claim)
		}
	}
	return claims
}

// printed returns the lines of one run of a program. If that is refused, asking about the program will say why.
func (a *ordersAction) printed(ctx context.Context, s *session, in input) []string {
	p, err := s.compile(&a.programFlags, in, a.hosts(in)[0])
	if err != nil {
		return nil
	}
	o, _ := p.First(ctx)
	if o == nil {
		return nil
	}
	return o.Lines
}
