package hosting

import (
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// Luck is what I/O has settled into doing for good. The search takes every cycle with a way out to
// be left. Without this, any retry would succeed in the end, and any timeout on repeated I/O would fire.
type Luck struct {
	failing []value // descriptions, sorted
	prompt  bool
}

// Transfer passes the luck to c.
func (l *Luck) Transfer(c *Codec) {
	Each(c, &l.failing, c.Value)
	c.Flag(&l.prompt)
}

// Fails branches on whether the I/O that what describes fails, and if mayLast is set, on whether it always will.
func (l *Luck) Fails(m *machine, r *semantics.Rule, site lang.Span, what string, mayLast bool) bool {
	at, lasts := slices.BinarySearchFunc(l.failing, what, func(v value, what string) int { return strings.Compare(v.Str(), what) })
	if lasts {
		FireAt(m, r, site)
		return true
	}
	const succeeds, failsForGood = 0, 2
	results := []string{" succeeds", " fails", " fails, now and every later time"}
	if !mayLast {
		results = results[:failsForGood]
	}
	choice := ChooseAmong(m, r, len(results), func(choice int) (lang.Span, string) { return site, what + results[choice] })
	if choice == failsForGood {
		l.failing = slices.Insert(l.failing, at, semantics.Text(what))
	}
	return choice != succeeds
}

// Prompt reports whether I/O now always finishes before the loop has to wait.
func (l *Luck) Prompt() bool { return l.prompt }

// MayTurnPrompt branches on whether I/O is prompt from here on.
func (l *Luck) MayTurnPrompt(m *machine, r *semantics.Rule, site lang.Span) {
	l.prompt = l.prompt || !Either(m, r, site, "the I/O takes any time", "the I/O is quick, now and every later time")
}
