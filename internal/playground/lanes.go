package playground

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/orderchk/orderchk/internal/report"
)

// lanes keeps endless programs from holding up everyday ones. Every question first gets a short
// turn in a quick lane. One that needs more starts again in the slow lane, with the full time limit.
type lanes struct {
	limits                Limits
	admitted, quick, slow chan struct{}
}

const (
	maxAdmitted = 256 // questions that wait or run
	quickLanes  = 2
	quickTime   = 250 * time.Millisecond
	// searchesPerTurn lets a question search on two hosts, and have as long again for its notes.
	searchesPerTurn = 3
)

func newLanes(limits Limits) *lanes {
	return &lanes{limits, make(chan struct{}, maxAdmitted), make(chan struct{}, quickLanes), make(chan struct{}, 1)}
}

// admit reports whether there is room for a question, which must then leave.
func (l *lanes) admit() bool {
	select {
	case l.admitted <- struct{}{}:
		return true
	default:
		return false
	}
}

func (l *lanes) leave() { <-l.admitted }

// A job answers a question within some limits.
type job func(context.Context, Limits) reply

// run sends the reply of a short turn, and if a limit cut that off, the reply of a long one.
// If the slow lane does not come free within the time limit, the first reply stands.
func (l *lanes) run(ctx context.Context, work job, send func(reply)) {
	short := Limits{min(quickTime, l.limits.Timeout), l.limits.MaxMemory}
	r, took, ok := turn(ctx, l.quick, nil, work, short)
	if !ok {
		return
	}
	r.Provisional = took >= short.Timeout && short != l.limits || r.outOfMemory()
	if send(r); !r.Provisional {
		return
	}
	if r, _, ok = turn(ctx, l.slow, time.After(l.limits.Timeout), work, l.limits); ok {
		send(r)
	}
}

// turn does a job in a lane, unless ctx ends or patience runs out while it waits.
func turn(ctx context.Context, lane chan struct{}, patience <-chan time.Time, work job, limits Limits) (r reply, took time.Duration, ok bool) {
	select {
	case lane <- struct{}{}:
		defer func() { <-lane }()
	case <-patience:
		return r, 0, false
	case <-ctx.Done():
		return r, 0, false
	}
	ctx, cancel := context.WithTimeout(ctx, searchesPerTurn*limits.Timeout)
	defer cancel()
	started := time.Now()
	r = work(ctx, limits)
	return r, time.Since(started), true
}

// outOfMemory reports whether the memory limit shaped a reply. Searches share the heap, so that may be another's doing.
func (r reply) outOfMemory() bool {
	const sign = "memory limit"
	o, _ := r.Answer.(overview)
	return r.Error != nil && strings.Contains(r.Error.Message, sign) || slices.ContainsFunc(o.Verdicts, func(v verdict) bool {
		return v.Report != nil && slices.ContainsFunc(v.Report.Notes, func(n report.Note) bool { return strings.Contains(n.Text, sign) })
	})
}
