// Package post reads programs and their claimed output as people publish them:
// the code blocks of a Markdown post, and output that was pasted or written as comments.
package post

import (
	"context"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// Readings returns the outputs that pasted text may stand for, the most literal first.
func Readings(text string) [][]string {
	lines := []string{}
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return slices.Clip([][]string{lines})
}

// Judge checks the first of the readings that p can print.
func Judge(ctx context.Context, p *oracle.Program, readings [][]string, relative bool) (oracle.Claim, *oracle.Judgement, error) {
	claim := oracle.Claim{Lines: readings[0], Relative: relative}
	judgement, err := p.Check(ctx, claim)
	return claim, judgement, err
}
