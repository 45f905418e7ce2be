package main

import (
	"context"
	"slices"
	"time"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

// How a command puts its question to a program on each host.

// compile reads a program for one host.
func (s *session) compile(f *programFlags, in input, host string) (*oracle.Program, error) {
	options := f.options()
	options.Host, options.FirstLine, options.Progress = host, in.Line, s.progress
	options.Module = options.Module || in.module
	options.Load = in.sibling
	limitMemory(options.MaxMemory)
	return oracle.Compile(in.File, in.text, options)
}

// patience is how long one host's report waits for the next, to be merged with it.
const patience = 4 * time.Second

func (s *session) progress(p oracle.Progress) {
	if s.onSlow != nil && p.Elapsed > patience {
		s.onSlow()
	}
	s.meter.Show(p)
}

// An answer is what a question says about one program on one host.
type answer struct {
	status status
	passes bool                 // a claim holds here, so the other hosts decide the exit code
	object any                  // for --json
	report func() report.Report // for text, which costs more
}

// A question is asked of a program at a place.
type question func(p *oracle.Program, at place) (answer, error)

// A hostRefusal is a host that would not answer.
type hostRefusal struct {
	at  place
	err error
}

// ask puts a question to a program on each of its hosts, and prints the answers.
// Among hosts that the user did not name, one that answers is enough.
func (s *session) ask(ctx context.Context, f *programFlags, in input, q question) status {
	result, anyAnswer := answered, false
	var reports []report.Report
	var refusals []hostRefusal
	show := func() {
		s.onSlow = nil
		s.meter.Clear()
		s.printer.Print(ctx, reports)
		reports = nil
		_ = s.flush() // a failed write comes back from the last flush
	}
	started := time.Now()
	for i, host := range f.hosts(in) {
		if i > 0 && ctx.Err() != nil {
			result = result.worse(unknown)
			break
		}
		at := in.place
		at.Host = host
		a, text, err := s.answer(f, in, at, q)
		switch {
		case err != nil:
			repeated := slices.ContainsFunc(refusals, func(r hostRefusal) bool { return r.err.Error() == err.Error() })
			if refusals = append(refusals, hostRefusal{at, err}); len(f.Host) > 0 && (s.json || !repeated) {
				a.status = s.refuse(at, err)
			}
		case s.json:
			s.emit(a.object)
		default:
			reports = append(reports, text)
		}
		result, anyAnswer = result.worse(a.status), anyAnswer || err == nil
		if s.onSlow = show; err == nil && len(f.Host) == 0 {
			f = f.afterFirstHost(time.Since(started), a.passes)
		}
	}
	switch {
	case len(f.Host) > 0 || len(refusals) == 0:
	case !anyAnswer:
		result = result.worse(s.refuse(refusals[0].at, refusals[0].err))
	case len(reports) > 0:
		reports[0].Without(refusals[0].at.Host, refusals[0].err.Error())
	case !s.json: // the other host's report is out already
		s.refuse(refusals[0].at, refusals[0].err)
	}
	show()
	return result
}

// answer puts a question to a program on one host. A fault there does not stop the other files.
func (s *session) answer(f *programFlags, in input, at place, q question) (a answer, text report.Report, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = internalError(fault)
		}
	}()
	p, err := s.compile(f, in, at.Host)
	if err == nil {
		a, err = q(p, at)
	}
	if err == nil && !s.json {
		text = a.report()
	}
	return a, text, err
}
