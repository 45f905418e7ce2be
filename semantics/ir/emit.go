package ir

import (
	"math"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// A builder holds what the functions of one program share.
type builder struct {
	program *Program
	info    *scope.Info
	numbers map[uint64]int
	strings map[string]int

	liveWork int
	err      error
}

// A compiler emits the code of one function.
type compiler struct {
	*builder
	fn       *Function
	resolved *scope.Func
	span     lang.Span // of the instructions being emitted
	depth    int       // of the operand stack
	controls []*control
	epilogue *label // where a derived constructor's returns go
	chain    *chain // the optional chain being compiled
	delays   []delayCheck
	// forwards marks a default constructor, which passes on its arguments without iterating them.
	forwards bool
}

// A label is a place in the code, which may not be known yet.
type label struct {
	bound bool
	pc    int
	depth int
	jumps []int
}

func (c *compiler) at(n lang.Node) { c.span = n.Span() }

func (c *compiler) pc() int { return len(c.fn.Code) }

// emit appends an instruction with up to two operands.
func (c *compiler) emit(op Op, operands ...int) {
	in := Instr{Op: op}
	if len(operands) > 0 {
		in.A = int32(operands[0])
	}
	if len(operands) > 1 {
		in.B = int32(operands[1])
	}
	if in.A == 0 && (op == Pop || op == Nip || op == Bury) {
		return
	}
	c.fn.Code = append(c.fn.Code, in)
	c.fn.Spans = append(c.fn.Spans, c.span)
	c.setDepth(c.depth + in.stackEffect())
}

func (c *compiler) setDepth(depth int) {
	c.depth = depth
	c.fn.MaxStack = max(c.fn.MaxStack, depth)
}

func (c *compiler) dup() { c.emit(Pick, 0) }

func (c *compiler) jump(op Op, to *label) { c.jumpWith(op, to, 0) }

func (c *compiler) jumpWith(op Op, to *label, b int) {
	if !to.bound {
		to.jumps = append(to.jumps, c.pc())
	}
	before := c.depth
	c.emit(op, to.pc, b)
	to.depth = c.depth
	if op.effectOnlyWithoutJump() {
		to.depth = before
	}
}

// bind places l here. The stack is then as deep as it was at the jumps to l, if there were any.
func (c *compiler) bind(l *label) {
	l.bound, l.pc = true, c.pc()
	for _, from := range l.jumps {
		c.fn.Code[from].A = int32(l.pc)
	}
	if len(l.jumps) > 0 {
		c.depth = l.depth
	}
}

func (c *compiler) here() *label { return &label{bound: true, pc: c.pc()} }

// point makes the next instruction a Point, and returns its number.
func (c *compiler) point() int {
	c.fn.Points = append(c.fn.Points, Point{PC: c.pc(), Depth: c.depth})
	return len(c.fn.Points) - 1
}

func (c *compiler) loopBack(to *label) { c.jumpWith(Loop, to, c.point()) }

func (c *compiler) await() { c.emit(Await, 0, c.point()) }

// catchFrom starts a handler here for the code from start up to end. The exception is pushed on depth values.
func (c *compiler) catchFrom(start, end, depth int) {
	c.fn.Handlers = append(c.fn.Handlers, Handler{Start: start, End: end, Target: c.pc(), Depth: depth})
	c.setDepth(depth + 1)
}

// temps returns the first of n fresh slots. Slots are never reused: a suspended call keeps only the live ones.
func (c *compiler) temps(n int) int {
	c.fn.Slots += n
	return c.fn.Slots - n
}

// stash pops a value into a fresh slot.
func (c *compiler) stash() int {
	slot := c.temps(1)
	c.emit(Store, slot)
	return slot
}

func (b *builder) text(s string) int { return intern(b.strings, s, &b.program.Strings, s) }

func (c *compiler) number(n float64) {
	c.emit(Number, intern(c.numbers, math.Float64bits(n), &c.program.Numbers, n))
}

func intern[K comparable, V any](index map[K]int, key K, table *[]V, v V) int {
	i, ok := index[key]
	if !ok {
		i = len(*table)
		index[key] = i
		*table = append(*table, v)
	}
	return i
}

// jumpIfSlotIs jumps if slot holds the small number n.
func (c *compiler) jumpIfSlotIs(slot, n int, to *label) {
	c.emit(Load, slot)
	c.number(float64(n))
	c.emit(StrictEqual)
	c.jump(JumpIfTrue, to)
}

func (c *compiler) throwError(kind ErrorType, message string) {
	c.emit(ThrowError, int(kind), c.text(message))
}

// refuse compiles an expression that is not modelled. A program that never reaches it is still answered.
func (c *compiler) refuse(n lang.Node, what, help string) {
	c.at(n)
	c.emit(Refuse, c.text(what), c.text(help))
	c.setDepth(c.depth + 1)
}

func flag(b bool) int {
	if b {
		return 1
	}
	return 0
}
