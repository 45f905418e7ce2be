package semantics

import (
	"math"

	"github.com/orderchk/orderchk/semantics/ir"
)

// minDelayTurns is the length from which a loop that only counts is a pause, of about a millisecond or more.
const minDelayTurns = 100_000

// isInert reports whether a delay loop can use v without running code, throwing or branching.
func isInert(v Value) bool {
	if o := v.Object(); o != nil {
		return o.IsIntrinsic() && o.builtin.Name == "Math" && o.flags&flagPatched == 0
	}
	return v.kind <= KindNumber
}

// skipDelay advances the sums of an [ir.Delay] over all but its last turns, or jumps if that cannot be done exactly.
func (m *Machine) skipDelay(a *activation, in ir.Instr) {
	delay := &m.Program.Delays[in.B]
	operands := a.values[a.sp-len(delay.Sums)-1 : a.sp]
	bound, sums := operands[0].num, operands[1:]
	counter, step := sums[delay.Counter].num, delay.Sums[delay.Counter].Step

	// Sparing two turns makes it immaterial whether the test is strict, and where in a turn the counter moves.
	const spared = 2
	turns := math.Floor((bound-counter)/step) - spared
	exact := isSafeInteger(counter) && isSafeInteger(step) && step != 0 && isSafeInteger(counter+turns*step)
	for _, v := range operands {
		exact = exact && v.kind == KindNumber
	}
	if !exact || turns <= 0 || (turns+spared)*delay.Weight < minDelayTurns {
		a.pc = int(in.A)
		return
	}
	for i, sum := range delay.Sums {
		first, growth := sum.Step, 0.0
		if sum.ByCounter {
			first, growth = sum.Step*counter, sum.Step*step
			if i > delay.Counter {
				first += growth
			}
		}
		operands[i] = Number(m.addSeries(sums[i].num, first, growth, turns))
	}
	a.sp--
	m.Host.Pause(m)
}

func isSafeInteger(n float64) bool { return n == math.Trunc(n) && math.Abs(n) < 1<<53 }

// addSeries adds n terms to total, rounding after each as the loop would. They start at term, and rise by growth.
func (m *Machine) addSeries(total, term, growth, n float64) float64 {
	largest := math.Abs(total) + math.Abs(term*n) + math.Abs(growth*n*n)
	if isSafeInteger(total) && isSafeInteger(term) && largest < 1<<53 {
		return total + term*n + growth*(n*(n-1)/2)
	}
	const batch = 1 << 16
	for ; n > 0; n -= batch {
		for range int(min(n, batch)) {
			total += term
			term += growth
		}
		m.Work(batch >> 6)
	}
	return total
}
