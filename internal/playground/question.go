package playground

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

const maxSourceBytes = 64 << 10

// A request is what the page sends. Each question reads the fields that it needs.
type request struct {
	Source string `json:"source"`
	// Hosts is empty to let the program's APIs decide.
	Hosts      []string `json:"hosts"`
	Module     bool     `json:"module"`
	NoIOErrors bool     `json:"no_io_errors"`
	All        bool     `json:"all"`

	Route oracle.Route `json:"route"`
	Guess string       `json:"guess"`

	Seed  uint32 `json:"seed"`
	Level int    `json:"level"`
	Topic string `json:"topic"`

	limits Limits
}

// A question returns something that marshals to JSON. web/types.js mirrors the types.
type question func(context.Context, request) (any, error)

// put asks a question. A fault in orderchk is a refusal too.
func put(ctx context.Context, q question, r request, limits Limits) (result reply) {
	defer func() {
		if fault := recover(); fault != nil {
			result = reply{Error: &oracle.Error{Kind: lang.Unsupported, Message: fmt.Sprint("internal error: ", fault)}}
		}
	}()
	r.limits = limits
	return replyOf(q(ctx, r))
}

func replyOf(answer any, err error) reply {
	if err != nil {
		return reply{Error: refusal(err)}
	}
	return reply{Answer: answer}
}

// refusal returns an error as the page shows it. Any that is not about the program says which limit was reached.
func refusal(err error) *oracle.Error {
	e := oracle.Error{Kind: lang.Limit, Message: err.Error()}
	if known, ok := errors.AsType[*oracle.Error](err); ok {
		e = *known
	}
	e.Message = brief(e.Message)
	return &e
}

// name says whether the snippet is a script or a page. It is never opened, and no option gives a snippet a way to any file.
func (r request) name() string {
	if strings.HasPrefix(strings.TrimSpace(r.Source), "<") {
		return "main.html"
	}
	return "main.js"
}

func (r request) options(host string) oracle.Options {
	return oracle.Options{Host: host, Module: r.Module, NoIOErrors: r.NoIOErrors, Timeout: r.limits.Timeout, MaxMemory: r.limits.MaxMemory}
}

func (r request) compile(host string) (*oracle.Program, error) {
	return oracle.Compile(r.name(), []byte(r.Source), r.options(host))
}

// hosts returns the one or two hosts to answer for.
func (r request) hosts() ([]string, error) {
	switch len(r.Hosts) {
	case 0:
		return oracle.HostsFor(r.name(), []byte(r.Source), r.options("")), nil
	case 1, 2:
		return r.Hosts, nil
	default:
		return nil, &oracle.Error{Kind: lang.Input, Message: "the playground compares at most two hosts"}
	}
}

// program compiles the snippet for its first host.
func (r request) program() (*oracle.Program, error) {
	hosts, err := r.hosts()
	if err != nil {
		return nil, err
	}
	return r.compile(hosts[0])
}

// follow returns the run that the request names.
func (r request) follow(ctx context.Context) (*oracle.Program, *oracle.Outcome, error) {
	p, err := r.program()
	if err != nil {
		return nil, nil, err
	}
	o, err := p.Follow(ctx, r.Route)
	return p, o, err
}

// longestText bounds each string that a program can make long, and with that the size of an answer.
const longestText = 400

func brief(text string) string { return lang.Clip(text, longestText) }
