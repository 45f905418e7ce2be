package ir

import "slices"

// What a host needs to know about a loop to treat it as a busy-wait.

// IteratesIn reports whether a slot holds the state of an iteration, rather than a variable.
func (f *Function) IteratesIn(slot int) bool {
	return slices.ContainsFunc(f.Code, func(in Instr) bool {
		return (in.Op == Step || in.Op == NextKey) && (int(in.B) == slot || int(in.B)+1 == slot)
	})
}

// SpinsOn reports whether the instruction at pc is a comparison that, if it gives result, leads
// straight back to itself. On the way there may be calls and arithmetic, but no other test,
// and no assignment that other code can read, unless it only counts.
func (f *Function) SpinsOn(pc int, result bool) bool {
	code := f.Code
	if code[pc].Op < Less || code[pc].Op > GreaterEqual {
		return false
	}
	at := pc + 1
	for ; code[at].Op == Not; at++ {
		result = !result
	}
	switch test := code[at]; {
	case test.Op != JumpIfFalse && test.Op != JumpIfTrue:
		return false
	case result == (test.Op == JumpIfTrue):
		at = int(test.A)
	default:
		at++
	}
	var turn []int
	var assigned []int32
	for at != pc {
		if slices.Contains(turn, at) {
			return false
		}
		turn = append(turn, at)
		if n := countingLength(code[at:]); n > 0 {
			at += n
			continue
		}
		switch in := code[at]; in.Op {
		case Jump, Loop:
			at = int(in.A) - 1
		case Store:
			assigned = append(assigned, in.A)
		case Undefined, Hole, Number, Pop, Pick, Bury, Nip, Load, LoadBox, LoadGlobal, CheckReady, GetProp,
			ToNumeric, Add, Subtract, Multiply, Divide, Call, New:
		default:
			return false
		}
		at++
	}
	return len(assigned) == 0 || !f.readsAfter(turn, assigned)
}

// readsAfter reports whether code that can follow the instructions of a loop may read any of the slots.
func (f *Function) readsAfter(loop []int, slots []int32) bool {
	from := slices.Min(loop)
	for at, in := range slices.Backward(f.Code) {
		switch {
		case at < from || slices.Contains(loop, at):
		case in.Op == Loop:
			from = min(from, int(in.A))
		case in.Op == Closure || in.Op == Load && slices.Contains(slots, in.A): // a closure copies what it captures
			return true
		}
	}
	return false
}

// countingLength returns the length of the i++ or i += constant that code starts with, or 0.
func countingLength(code []Instr) int {
	for _, ops := range [][]Op{{Load, ToNumeric, Increment, Store}, {Load, Increment, Store}, {Load, Number, Add, Store}} {
		n := len(ops)
		if len(code) >= n && code[0].A == code[n-1].A && slices.EqualFunc(code[:n], ops, func(in Instr, op Op) bool { return in.Op == op }) {
			return n
		}
	}
	return 0
}
