// Command orderchk says in which orders a JavaScript program can print, without running it.
// docs/cli.md is its manual.
package main

import (
	"context"
	"os"
)

// commands lists the commands in the order in which help shows them. The first is the default.
func commands() []command {
	return []command{
		ordersCommand(),
		checkCommand(),
		explainCommand(),
		reproCommand(),
		quizCommand(),
		serveCommand(),
		verifyCommand(),
		fuzzCommand(),
		exportCommand(),
	}
}

// A command is one use of orderchk. Each has a file of its own.
type command struct {
	name     string
	summary  string // one line, for the list of commands
	usage    string // what follows the name
	examples string
	// action points to a struct whose tags tell kong the flags and arguments.
	action action
}

// An action carries out a command whose flags have been read. An error is bad input or usage.
type action interface {
	run(ctx context.Context, s *session) (status, error)
}

// A status is an exit code.
type status int

const (
	answered status = 0
	broken   status = 1 // a claim is not guaranteed, or a runtime broke the model
	badInput status = 2
	unknown  status = 3
)

// worse returns the status that matters more. A definite failure outranks an open question.
func (s status) worse(other status) status {
	rank := [...]int{answered: 0, unknown: 1, broken: 2, badInput: 3}
	if rank[other] > rank[s] {
		return other
	}
	return s
}

func main() {
	deferCollection()
	os.Exit(int(run(os.Args[1:])))
}

func run(args []string) (result status) {
	s := newSession(args)
	defer func() {
		if fault := recover(); fault != nil {
			result = s.refuse(place{}, internalError(fault))
		}
		if err := s.flush(); err != nil {
			result = s.refuse(place{}, err)
		}
	}()
	c, err := parse(s, args)
	if c == nil && err == nil {
		return answered
	}
	if err == nil {
		ctx := interruptible()
		s.interrupted = ctx.Done()
		result, err = c.action.run(ctx, s)
	}
	if err != nil {
		return s.refuse(place{}, err)
	}
	return result
}
