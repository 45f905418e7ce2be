package ir

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
)

// skipEndless emits a shortcut for a loop such as while (!done) count++, which only does
// arithmetic that its test cannot see. Once the test holds it always will, so the loop
// becomes an empty one, which a host can tell to be endless.
func (c *compiler) skipEndless(loop *lang.For) {
	f := c.newDelayFinder()
	if !f.pure(loop.Test) || f.random || len(f.writes) > 0 {
		return
	}
	tested := f.reads
	if !f.pure(loop.Body) || !f.pure(loop.Update) || len(f.writes) == 0 || len(f.reads)+len(f.written) > maxDelayNames ||
		slices.ContainsFunc(tested, func(id *lang.Ident) bool { return f.writes[f.variable(id)] > 0 }) {
		return
	}
	var plain label
	c.jumpIfImpure(f, slices.Concat(f.reads, f.written), &plain)
	if loop.Test != nil {
		c.jumpUnless(loop.Test, &plain)
	}
	c.at(loop)
	c.loopBack(c.here())
	c.bind(&plain)
}
