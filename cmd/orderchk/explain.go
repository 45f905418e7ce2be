package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/orderchk/orderchk/internal/explain"
	"github.com/orderchk/orderchk/internal/post"
	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle"
)

func explainCommand() command {
	return command{
		name: "explain", usage: "[flags] FILE [LINE...]", action: &explainAction{},
		summary: "Tell the story of a run that prints the given lines, or say why none does.",
		examples: `orderchk explain race.js
orderchk explain race.js start tick immediate timeout
orderchk explain --steps race.js
orderchk explain --html race.html race.js
orderchk explain --why race.js tick timeout
orderchk explain --graph svg race.js > race.svg`,
	}
}

type explainAction struct {
	Args  []string `arg:"" optional:"" sep:"none"`
	Steps bool     `help:"Show every step with its source line, rule, stack and queues, also the promise jobs that print nothing."`
	Route string   `placeholder:"ROUTE" help:"Explain the run that takes another branch. --steps gives the route of each."`
	Why   bool     `help:"Say whether the first of two given lines comes before the second, and why."`
	Graph string   `placeholder:"FORMAT" help:"Show which lines always come before which, and which race: text, dot, mermaid or svg."`
	HTML  string   `name:"html" placeholder:"PATH" help:"Also write the run as one self-contained web page, to step through in a browser."`
	outputFlag
	programFlags
}

// An explanation is what explain has found out about a program on one host.
type explanation struct {
	status  status
	program *oracle.Program
	walk    *explain.Walk // nil unless it is about one run
	object  any           // for --json
	write   func()        // for text
}

func (a *explainAction) run(ctx context.Context, s *session) (status, error) {
	in, args, err := s.program("explain", &a.programFlags, a.Args)
	if err != nil {
		return s.refuse(in.place, err), nil
	}
	var readings [][]string
	if len(args) > 0 || a.Output != nil {
		if readings, err = a.readings(s, "explain", args); err != nil {
			return badInput, err
		}
	}
	if err := a.validate(readings); err != nil {
		return badInput, usageError("explain", "%v", err)
	}
	hosts := a.hosts(in)
	if len(a.Host) == 0 {
		return a.explainOnce(ctx, s, in, hosts, readings), nil
	}
	result := answered
	for _, host := range hosts {
		result = result.worse(a.explainOnce(ctx, s, in, []string{host}, readings))
	}
	return result, nil
}

// validate refuses flags that ask for two things at once.
func (a *explainAction) validate(readings [][]string) error {
	switch drawing := a.Graph != "" && a.Graph != "text"; {
	case drawing && !slices.Contains([]string{"dot", "mermaid", "svg"}, a.Graph):
		return fmt.Errorf("--graph: there is no format named %q; the formats are text, dot, mermaid and svg", a.Graph)
	case drawing && (a.JSON || len(a.Host) > 1):
		return fmt.Errorf("--graph %s writes one picture, so it takes one host and no --json", a.Graph)
	case a.Graph != "" && (readings != nil || a.Why || a.Steps || a.Route != ""):
		return errors.New("--graph is about all runs, so it takes no lines, --why, --steps or --route")
	case a.Why && (readings == nil || len(readings[0]) != 2):
		return errors.New("--why needs two lines after the file's name")
	case a.Why && (a.Steps || a.Route != ""):
		return errors.New("--why is about all runs, so it takes no --steps or --route")
	case a.HTML != "" && (a.Why || a.Graph != "" || len(a.Host) > 1):
		return errors.New("--html shows one run, so it takes one host and no --why or --graph")
	case a.Route != "" && readings != nil:
		return errors.New("give the lines of a run or its --route, not both")
	default:
		return nil
	}
}

// explainOnce explains a program on one of some hosts: the first on which the claim holds, or else the first that answers.
func (a *explainAction) explainOnce(ctx context.Context, s *session, in input, hosts []string, readings [][]string) status {
	var best *explanation
	var refusal *hostRefusal
	others := slices.Clone(hosts)
	for _, host := range hosts {
		at := in.place
		at.Host = host
		e, err := a.explain(ctx, s, in, at, readings)
		switch {
		case err != nil && refusal == nil:
			refusal = &hostRefusal{at, err}
			fallthrough
		case err != nil:
			others = slices.DeleteFunc(others, func(other string) bool { return other == host })
		case best == nil || e.status == answered:
			best = e
		}
		if best != nil && (best.status != broken || a.Why) {
			break
		}
	}
	s.meter.Clear()
	if best == nil {
		return s.refuse(refusal.at, refusal.err)
	}
	if a.HTML != "" {
		if err := writePage(ctx, a.HTML, in, best); err != nil {
			return s.refuse(place{File: a.HTML}, err)
		}
	}
	if s.json {
		s.emit(best.object)
		return best.status
	}
	best.write()
	for _, host := range others {
		if host != best.program.Host() && (a.Graph == "" || a.Graph == "text") {
			s.printer.OtherHost(host)
		}
	}
	return best.status
}

// explain returns an error only if it refuses the program.
func (a *explainAction) explain(ctx context.Context, s *session, in input, at place, readings [][]string) (*explanation, error) {
	p, err := s.compile(&a.programFlags, in, at.Host)
	if err != nil {
		return nil, err
	}
	var e *explanation
	switch {
	case a.Graph != "":
		e, err = a.graph(ctx, s, p, at)
	case a.Why:
		e, err = why(ctx, s, p, at, readings[0])
	case readings != nil:
		e, err = a.claimed(ctx, s, p, at, readings)
	default:
		e, err = a.unclaimed(ctx, s, p, at)
	}
	if _, refused := errors.AsType[*oracle.Error](err); refused {
		return nil, err
	}
	if err != nil {
		e = &explanation{status: unknown, write: func() { s.printer.Unexplained(p, err.Error()) }}
		if a.Graph != "" && a.Graph != "text" { // standard output is meant for a picture
			e.write = func() { report.NewPrinter(os.Stderr, report.StyleOf(os.Stderr)).Unexplained(p, err.Error()) }
		}
		e.object = struct {
			place
			Verdict oracle.Verdict `json:"verdict"`
			Stopped string         `json:"stopped"`
		}{at, oracle.Unknown, err.Error()}
	}
	e.program = p
	return e, nil
}

// unclaimed explains the first run, or that of a route.
func (a *explainAction) unclaimed(ctx context.Context, s *session, p *oracle.Program, at place) (*explanation, error) {
	find := p.First
	if a.Route != "" {
		find = func(ctx context.Context) (*oracle.Outcome, error) { return p.Follow(ctx, oracle.Route(a.Route)) }
	}
	o, err := find(ctx)
	if err != nil {
		return nil, err
	}
	return a.story(ctx, s, p, at, *o)
}

// claimed explains a run that prints some lines, or why there is none.
func (a *explainAction) claimed(ctx context.Context, s *session, p *oracle.Program, at place, readings [][]string) (*explanation, error) {
	claim, j, err := post.Judge(ctx, p, readings, false)
	switch {
	case err != nil:
		return nil, err
	case j.Witness != nil:
		return a.story(ctx, s, p, at, *j.Witness)
	case j.Verdict == oracle.Unknown:
		return nil, errors.New(j.Stopped)
	}
	r, err := explain.Refute(ctx, p, claim.Lines)
	if r == nil {
		return nil, cmp.Or(err, errors.New("no run ends after these lines"))
	}
	return &explanation{
		status: broken, write: func() { s.printer.Refutation(p, claim.Lines, r) },
		object: struct {
			place
			Verdict oracle.Verdict `json:"verdict"`
			*explain.Refutation
		}{at, oracle.Impossible, r},
	}, nil
}

func (a *explainAction) story(ctx context.Context, s *session, p *oracle.Program, at place, o oracle.Outcome) (*explanation, error) {
	w, err := explain.Run(ctx, p, o)
	if err != nil {
		return nil, err
	}
	w.FindRaces(ctx, p)
	return &explanation{
		walk: w, write: func() { s.printer.Story(ctx, p, w, a.Steps) },
		object: struct {
			File  string            `json:"file"`
			Story []explain.Passage `json:"story"`
			*explain.Walk
		}{at.File, w.Story(), w},
	}, nil
}

func why(ctx context.Context, s *session, p *oracle.Program, at place, lines []string) (*explanation, error) {
	r, err := explain.Why(ctx, p, lines[0], lines[1])
	if err != nil {
		return nil, err
	}
	e := &explanation{write: func() { s.printer.Reason(p, r) }}
	e.object = struct {
		place
		*explain.Reason
	}{at, r}
	switch r.Verdict {
	case oracle.Impossible:
		e.status = broken
	case oracle.Unknown:
		e.status = unknown
	default:
	}
	return e, nil
}

func (a *explainAction) graph(ctx context.Context, s *session, p *oracle.Program, at place) (*explanation, error) {
	g, err := explain.LargePrecedence(ctx, p)
	if err != nil {
		return nil, err
	}
	e := &explanation{write: func() { s.printer.Graph(p, g) }}
	if draw := map[string]func() string{"dot": g.DOT, "mermaid": g.Mermaid, "svg": g.SVG}[a.Graph]; draw != nil {
		e.write = func() { fmt.Fprint(s.out, draw()) }
	}
	e.object = struct {
		place
		*explain.Graph
	}{at, g}
	return e, nil
}
