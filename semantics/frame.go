package semantics

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/ir"
)

// A frame is a suspended call: an object of ClassFrame with these slots. It
// holds nothing dead, so calls with the same future have equal frames.
const (
	frameOwner  = iota // the promise or generator that the call belongs to
	framePoint         // where it is suspended: an index into the code's Points
	frameValues        // the variables that are live there, then the operand stack
)

// A resumeMode says what happens at the await or yield where a frame is suspended.
type resumeMode uint8

const (
	resumeNext   resumeMode = ir.ResumeNext
	resumeThrow  resumeMode = ir.ResumeThrow
	resumeReturn resumeMode = ir.ResumeReturn // only at a yield
)

// A frameOutcome says why a frame stopped running.
type frameOutcome uint8

const (
	frameAwaits frameOutcome = iota
	frameYields
	frameDelegates // it yields an inner iterator's result as it is
	frameReturns
)

// suspension returns the point of the instruction that a has just stopped at.
func (a *activation) suspension() int { return int(a.code.Code[a.pc-1].B) }

// suspend saves a in frame, or in a new frame if that is nil.
func (m *Machine) suspend(a *activation, frame *Object, point int) *Object {
	if frame == nil {
		frame = &Object{class: ClassFrame, code: a.code, slots: make([]Value, frameValues, frameValues+a.code.MaxSaved)}
	}
	live, stack := a.code.Points[point].Live, a.values[a.code.Slots:a.sp]
	saved := slices.Grow(frame.Slots()[:framePoint], 1+len(live)+len(stack))
	saved = append(saved, Int(point))
	for _, slot := range live {
		saved = append(saved, a.values[slot])
	}
	frame.SetSlots(append(saved, stack...))
	m.Effects++
	return frame
}

// restore moves the contents of frame into a new activation, and returns the point where it was suspended.
func (m *Machine) restore(frame *Object) (a *activation, point int) {
	saved := frame.Slots()
	point = saved[framePoint].Int()
	a = m.vm.push(frame.code)
	live, values := a.code.Points[point].Live, saved[frameValues:]
	for i, slot := range live {
		a.values[slot] = values[i]
	}
	a.sp += copy(a.values[a.sp:], values[len(live):])
	frame.SetSlots(saved[:frameValues])
	m.Effects++
	return a, point
}

// resume runs frame up to its next await, yield or return, and gives the operand.
// An exception that the frame does not catch passes to the caller.
func (m *Machine) resume(frame *Object, mode resumeMode, v Value) (frameOutcome, Value) {
	m.Work(1)
	a, point := m.restore(frame)
	if point != 0 {
		m.deliver(a, a.code.Points[point].PC, mode, v)
	}
	result := m.execute(a)
	m.vm.active--
	op := a.code.Code[a.pc-1].Op
	if op == ir.Return {
		frame.Slots()[framePoint] = Int(0)
		return frameReturns, result
	}
	m.suspend(a, frame, a.suspension())
	switch {
	case op == ir.Await:
		return frameAwaits, result
	case op == ir.Delegate && !a.code.Async:
		return frameDelegates, result
	default:
		return frameYields, result
	}
}

// deliver finishes the suspending instruction at pc.
func (m *Machine) deliver(a *activation, pc int, mode resumeMode, v Value) {
	a.pc = pc + 1
	switch in := a.code.Code[pc]; {
	case in.Op == ir.Delegate:
		a.push(v)
		a.push(Int(int(mode)))
	case mode == resumeThrow:
		m.raise(a, v)
	case in.Op != ir.Start:
		a.push(v)
		a.jumpIf(mode == resumeReturn, in)
	}
}

func framePlace(frame *Object) *ir.Point { return &frame.code.Points[frame.Slots()[framePoint].Int()] }

// frameSpan returns where frame is suspended. Before it starts and after it returns, that is its whole function.
func frameSpan(frame *Object) lang.Span {
	if place := framePlace(frame); place != &frame.code.Points[0] {
		return frame.code.Spans[place.PC]
	}
	return frame.code.Span
}

// frameDiscards reports whether frame is at an await whose value it will not use.
func frameDiscards(frame *Object) bool { return framePlace(frame).Discards }
