package ir

import "slices"

// What a host needs to know about a loop to treat it as a busy-wait.

// IteratesIn reports whether a slot holds the state of an iteration, rather than a variable.
func (f *Function) IteratesIn(slot int) bool {
	return slices.ContainsFunc(f.Code, func(in Instr) bool {
		return (in.Op == Step || in.Op == NextKey) && (int(in.B) == slot || int(in.B)+1 == slot)
	})
}

// TestsEmptyLoop reports whether the instruction at pc is a comparison that repeats a loop while
// it holds, in a loop that has no other way out, and whose body at most counts in local variables.
func (f *Function) TestsEmptyLoop(pc int) bool {
	code := f.Code
	if code[pc].Op < Less || code[pc].Op > GreaterEqual || code[pc+1].Op != JumpIfFalse {
		return false
	}
	rest := code[pc+2:]
	for n := countingLength(rest); n > 0; n = countingLength(rest) {
		rest = rest[n:]
	}
	if len(rest) == 0 || rest[0].Op != Loop || int(rest[0].A) > pc {
		return false
	}
	return !slices.ContainsFunc(code[rest[0].A:pc], func(in Instr) bool {
		switch in.Op {
		case Undefined, Number, Pick, Bury, Load, LoadBox, LoadGlobal, CheckReady, GetProp, ToNumeric, Add, Subtract, Multiply, Divide, Call, New:
			return false
		default:
			return true
		}
	})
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
