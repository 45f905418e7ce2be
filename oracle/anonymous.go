package oracle

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/orderchk/orderchk/explore"
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/console"
	"github.com/orderchk/orderchk/semantics/ir"
)

// errNeedsNames says that a claim has to be judged on the program as it is.
var errNeedsNames = errors.New("the names of the workers matter")

// judgeAnonymously judges a relative claim on a copy of p in which values that only
// other lines print are all alike (see [semantics.Anonymous]). It returns nil if it cannot.
func (p *Program) judgeAnonymously(claim Claim) *Judgement {
	watched := strings.Join(claim.Lines, "\n")
	if !claim.Relative || !utf8.ValidString(watched) {
		return nil
	}
	onlyPrinted := p.code.OnlyPrinted(p.syntax)
	if onlyPrinted == nil {
		return nil
	}
	twin := *p
	twin.models, twin.anonymous = map[timing]*model{}, &semantics.Anonymous{OnlyPrinted: onlyPrinted, Watched: watched}
	j, err := twin.judge(claim)
	if err != nil || twin.anonymous.Void {
		return nil
	}
	for _, o := range []*Outcome{j.Witness, j.Counterexample} {
		if o != nil && !p.restoreNames(o) {
			return nil
		}
	}
	return j
}

// restoreNames replaces an outcome of the anonymous copy with the real one that makes the same moves.
func (p *Program) restoreNames(o *Outcome) bool {
	if o.End == Forever {
		return false // a lap of the copy may leave the real workers in other places
	}
	// This is one run long, and must work even if the search has used up the time.
	p.budget.lifted = true
	m := p.model(o.model.timing)
	run, err := m.Mirror(o.run)
	if p.budget.lifted = false; err != nil {
		return false
	}
	*o = p.outcome(m, run)
	return true
}

// checkConsole stops an anonymous search once the program may have a console of its own.
func (s system) checkConsole(ending explore.Ending, err error) (explore.Ending, error) {
	m := s.machine
	replaced := func(method string) bool { return m.Overrides(console.Object, method) }
	if m.Anonymous == nil {
		return ending, err
	}
	otherScripts := len(m.Program.Functions) > len(m.Anonymous.OnlyPrinted)
	if otherScripts || m.Overrides(m.Host.Global(), "console") || slices.ContainsFunc(ir.PrintMethods, replaced) {
		m.Anonymous.Void = true
		return "", errNeedsNames
	}
	return ending, err
}
