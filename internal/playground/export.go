package playground

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/orderchk/orderchk/oracle"
)

// A recording holds the answers that a page without a server can ask for.
type recording struct {
	Name      string   `json:"name"`
	Source    string   `json:"source"`
	FirstLine int      `json:"first_line"`
	Overview  overview `json:"overview"`
	Graph     reply    `json:"graph"`
	// Route names the run that the page opens on.
	Route oracle.Route          `json:"route"`
	Runs  map[oracle.Route]*run `json:"runs"`
}

// A file records further runs until it has this many, or this many steps in all.
const (
	mostRecordedRuns  = 64
	mostRecordedSteps = 10_000
)

// Export returns the viewer as one self-contained HTML file, opened on the run behind an outcome of p.
// The file also has the listed orders and the branches from them, as far as they fit.
func Export(ctx context.Context, p *oracle.Program, o oracle.Outcome) (string, error) {
	route, err := p.RouteOf(ctx, o)
	if err != nil {
		return "", err
	}
	first, err := runOf(ctx, p, o, route)
	if err != nil {
		return "", err
	}
	v, err := ordersOf(ctx, p, false)
	if err != nil {
		v = verdict{Host: p.Host(), Error: refusal(err), Orders: []order{}}
	}
	source := p.Source()
	r := &recording{
		Name: filepath.Base(source.Name), Source: source.Text, FirstLine: max(source.FirstLine, 1),
		Overview: overview{Verdicts: []verdict{v}}, Route: route, Runs: map[oracle.Route]*run{route: first},
	}
	r.Graph = replyOf(graphOf(ctx, p))
	var pending []oracle.Route
	for _, listed := range v.Orders {
		pending = append(pending, listed.Route)
	}
	// Each run has the program's own time limit, and so must all of them together.
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(p.Options().Timeout, oracle.DefaultTimeout))
	defer cancel()
	r.record(ctx, p, append(pending, first.branches()...), len(first.Steps))
	return newPage(setup{Recording: r}).html, nil
}

// record adds runs, the nearest first. The page says so if it is asked for one that was left out.
func (r *recording) record(ctx context.Context, p *oracle.Program, pending []oracle.Route, steps int) {
	for ; len(pending) > 0 && len(r.Runs) < mostRecordedRuns && steps < mostRecordedSteps; pending = pending[1:] {
		route := pending[0]
		if route == "" || r.Runs[route] != nil {
			continue
		}
		o, err := p.Follow(ctx, route)
		if err != nil {
			return
		}
		next, err := runOf(ctx, p, *o, route)
		if err != nil {
			return
		}
		r.Runs[route], steps, pending = next, steps+len(next.Steps), append(pending, next.branches()...)
	}
}

func (r *run) branches() []oracle.Route {
	var routes []oracle.Route
	for _, race := range r.Races {
		for _, b := range race.Branches {
			routes = append(routes, b.Route)
		}
	}
	return routes
}
