package semantics

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/ir"
)

// An interpreter is the call stack. It is empty between steps, and keeps only memory to reuse.
type interpreter struct {
	calls  []*activation
	active int
	serial int     // counts activations, to tell apart two runs of one loop
	live   []Value // scratch for back edges

	growing growingStrings
}

// An activation is a call that is running. A suspended one is a frame; see frame.go.
type activation struct {
	code   *ir.Function
	values []Value // the slots, then the operand stack
	pc     int     // the next instruction
	sp     int     // the first free value; current only while the call is not in run
	serial int
}

func (vm *interpreter) reset()          { vm.active = 0 }
func (vm *interpreter) mark() int       { return vm.active }
func (vm *interpreter) unwind(mark int) { vm.active = mark }

// push starts an activation of code whose slots are all undefined.
func (vm *interpreter) push(code *ir.Function) *activation {
	if vm.active == len(vm.calls) {
		vm.calls = append(vm.calls, &activation{})
	}
	a := vm.calls[vm.active]
	vm.active++
	vm.serial++
	if size := code.Slots + code.MaxStack; size > len(a.values) {
		a.values = make([]Value, size)
	} else {
		clear(a.values[:code.Slots])
	}
	a.code, a.pc, a.sp, a.serial = code, 0, code.Slots, vm.serial
	return a
}

// Span returns the place of the code that is running, or zero between callbacks.
func (m *Machine) Span() lang.Span {
	if m.vm.active == 0 {
		return lang.Span{}
	}
	a := m.vm.calls[m.vm.active-1]
	return a.code.Spans[max(a.pc-1, 0)]
}

// execute runs a until it returns or suspends, and gives its handlers what is thrown on the way.
func (m *Machine) execute(a *activation) (result Value) {
	if len(a.code.Handlers) == 0 {
		return m.run(a)
	}
	for {
		thrown, threw := m.Try(func() { result = m.run(a) })
		if !threw {
			return result
		}
		m.raise(a, thrown)
	}
}

// raise throws v from the instruction that a has just started: it moves a to a handler, or else panics.
func (m *Machine) raise(a *activation, v Value) {
	h := a.code.HandlerAt(a.pc - 1)
	if h == nil {
		m.Throw(v)
		return
	}
	a.pc, a.sp = h.Target, a.code.Slots+h.Depth+1
	a.values[a.sp-1] = v
}

// run is the interpreter's loop. It stops after an instruction that returns or
// suspends, and gives that instruction's operand. Only the commonest instructions
// are here; see interp_ops.go for the rest.
func (m *Machine) run(a *activation) Value {
	code, v, pc, sp := a.code.Code, a.values, a.pc, a.sp
	for {
		in := code[pc]
		pc++
		a.pc = pc
		switch in.Op {
		case ir.Undefined:
			v[sp] = Value{}
			sp++
		case ir.Number:
			v[sp] = Number(m.Program.Numbers[in.A])
			sp++
		case ir.String:
			v[sp] = String(m.Program.Strings[in.A])
			sp++
		case ir.Pop:
			sp -= int(in.A)
		case ir.Pick:
			v[sp] = v[sp-1-int(in.A)]
			sp++

		case ir.Load:
			v[sp] = v[in.A]
			sp++
		case ir.Store:
			sp--
			v[in.A] = v[sp]
		case ir.LoadBox:
			v[sp] = m.Slot(v[in.A].obj, 0)
			sp++
		case ir.StoreBox:
			sp--
			m.SetSlot(v[in.A].obj, 0, v[sp])
		case ir.CheckReady:
			if v[sp-1].kind == KindHole {
				m.throwUninitialised(m.Program.Strings[in.A])
			}
		case ir.LoadGlobal:
			v[sp] = m.loadGlobal(m.Program.Strings[in.A], in.B != 0)
			sp++
		case ir.GetProp:
			v[sp-1] = m.getProp(v[sp-1], m.Program.Strings[in.A])
		case ir.SetProp:
			sp -= 2
			m.setProp(v[sp], m.Program.Strings[in.A], v[sp+1], a.code.Strict)
		case ir.GetElem:
			sp--
			v[sp-1] = m.getElem(v[sp-1], v[sp])
		case ir.SetElem:
			sp -= 3
			m.setElem(v[sp], v[sp+1], v[sp+2], a.code.Strict)
		case ir.Closure:
			v[sp] = m.newClosure(m.Program.Functions[in.A], v)
			sp++

		case ir.Increment:
			if x := &v[sp-1]; x.kind == KindNumber {
				x.num += float64(in.A)
			} else {
				*x = m.Binary(ir.Add, m.ToNumeric(*x), Int(int(in.A)))
			}
		case ir.Add, ir.Subtract, ir.Multiply, ir.Divide, ir.Remainder, ir.Power, ir.BitAnd, ir.BitOr, ir.BitXor,
			ir.ShiftLeft, ir.ShiftRight, ir.ShiftRightUnsigned, ir.Less, ir.LessEqual, ir.Greater, ir.GreaterEqual,
			ir.Equal, ir.NotEqual, ir.StrictEqual, ir.StrictNotEqual:
			sp--
			if x, y := &v[sp-1], &v[sp]; x.kind == KindNumber && y.kind == KindNumber {
				x.kind, x.num = arithmetic(in.Op, x.num, y.num)
			} else {
				*x = m.Binary(in.Op, *x, *y)
			}

		case ir.Jump:
			pc = int(in.A)
		case ir.Loop:
			if m.OnBackEdge == nil {
				m.Work(1)
			} else {
				m.backEdge(a, int(in.B))
			}
			pc = int(in.A)
		case ir.JumpIfFalse, ir.JumpIfTrue:
			sp--
			truthy := v[sp].num != 0
			if v[sp].kind != KindBool {
				truthy = m.Truthy(v[sp])
			}
			if truthy == (in.Op == ir.JumpIfTrue) {
				pc = int(in.A)
			}

		case ir.Call, ir.New:
			count := int(in.A)
			if count == ir.Spread {
				count = 1
			}
			sp -= count + 1
			v[sp-1] = m.callFromStack(in, v[sp-1:sp+1+count:sp+1+count])
		case ir.Return, ir.Await, ir.Yield, ir.Delegate:
			a.sp = sp - 1
			return v[sp-1]
		case ir.Start:
			a.sp = sp
			return Undefined

		default:
			a.sp = sp
			m.perform(a, in)
			pc, sp = a.pc, a.sp
		}
	}
}

// backEdge shows the core the live variables of a loop that is about to start over.
func (m *Machine) backEdge(a *activation, point int) {
	live := m.vm.live[:0]
	for _, slot := range a.code.Points[point].Live {
		live = append(live, a.values[slot])
	}
	live = append(live, a.values[a.code.Slots:][:a.code.Points[point].Depth]...)
	m.vm.live = live
	const pointBits = 20
	m.BackEdge(a.serial<<pointBits|point, live)
	for i, slot := range a.code.Points[point].Live {
		if live[i].kind != a.values[slot].kind && !a.code.IteratesIn(slot) {
			a.values[slot] = live[i]
		}
	}
}
