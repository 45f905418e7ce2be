package ir

import "slices"

// A control is an enclosing construct that matters to break, continue and return.
// It is either a place that they can go to, or a region that they must clean up after.
type control struct {
	depth int // of the stack outside it

	labels            []string
	breakable         bool // by a break without a label
	breakTo, repeatAt *label

	protected bool
	start     int     // a region's first instruction
	exits     []*exit // the ways in which control leaves a region
}

// An exit is a jump out of regions. With no target it is a return, whose value is on the stack.
type exit struct {
	target *control
	to     *label
	stub   label // where a region's clean-up for it starts
}

func (c *compiler) push(ctl *control) *control {
	ctl.depth = c.depth
	c.controls = append(c.controls, ctl)
	return ctl
}

func (c *compiler) pop() { c.controls = c.controls[:len(c.controls)-1] }

// protect opens a region. The caller pops it, and emits a handler and code for each of its exits.
func (c *compiler) protect() *control { return c.push(&control{protected: true, start: c.pc()}) }

// leave goes as far towards a label of target as the innermost region allows; that region takes it from there.
func (c *compiler) leave(target *control, to *label) {
	defer c.setDepth(c.depth - flag(target == nil))
	for _, ctl := range slices.Backward(c.controls) {
		if ctl == target {
			c.jump(Jump, to)
			return
		}
		if !ctl.protected {
			continue
		}
		if target == nil {
			c.emit(Nip, c.depth-1-ctl.depth)
		}
		i := slices.IndexFunc(ctl.exits, func(e *exit) bool { return e.to == to })
		if i < 0 {
			i = len(ctl.exits)
			ctl.exits = append(ctl.exits, &exit{target: target, to: to})
		}
		c.jump(Jump, &ctl.exits[i].stub)
		return
	}
	if c.epilogue != nil {
		c.jump(Jump, c.epilogue)
	} else {
		c.emit(Return)
	}
}

// returnTop returns the value on top of the stack, through any finally blocks.
func (c *compiler) returnTop() { c.leave(nil, nil) }

// jumpOut compiles break or continue.
func (c *compiler) jumpOut(name string, repeat bool) {
	for _, ctl := range slices.Backward(c.controls) {
		switch {
		case name != "" && !slices.Contains(ctl.labels, name):
		case repeat && ctl.repeatAt != nil:
			c.leave(ctl, ctl.repeatAt)
			return
		case !repeat && (name != "" || ctl.breakable):
			c.leave(ctl, ctl.breakTo)
			return
		}
	}
}

// closeOnExits ends a region that has an iterator open, whose code must not fall through to here.
func (c *compiler) closeOnExits(region *control, closeIterator func(throwing bool)) {
	c.pop()
	c.catchFrom(region.start, c.pc(), region.depth)
	closeIterator(true)
	c.emit(Throw)
	for _, e := range region.exits {
		c.bind(&e.stub)
		closeIterator(false)
		c.leave(e.target, e.to)
	}
}

// withFinally compiles the finally block once. Each way into it stores a value
// and a number, which says afterwards how to go on.
func (c *compiler) withFinally(body, finally func()) {
	const normal, thrown, firstExit = 0, 1, 2
	value, reason, block, end := c.temps(1), c.temps(1), &label{}, &label{}
	enter := func(why int, hasValue bool) {
		if !hasValue {
			c.emit(Undefined)
		}
		c.emit(Store, value)
		c.number(float64(why))
		c.emit(Store, reason)
		c.jump(Jump, block)
	}
	region := c.protect()
	body()
	c.pop()
	bodyEnd := c.pc()
	enter(normal, false)
	c.catchFrom(region.start, bodyEnd, region.depth)
	enter(thrown, true)
	for i, e := range region.exits {
		c.bind(&e.stub)
		enter(firstExit+i, e.target == nil)
	}

	c.bind(block)
	finally()
	c.jumpIfSlotIs(reason, normal, end)
	resumes := make([]label, len(region.exits))
	for i := range region.exits {
		c.jumpIfSlotIs(reason, firstExit+i, &resumes[i])
	}
	c.emit(Load, value)
	c.emit(Throw)
	for i, e := range region.exits {
		c.bind(&resumes[i])
		if e.target == nil {
			c.emit(Load, value)
		}
		c.leave(e.target, e.to)
	}
	c.bind(end)
}

// withCatch runs handler, with the exception pushed, if body throws. Both start from depth values.
func (c *compiler) withCatch(depth int, body, handler func()) {
	start, end := c.pc(), &label{}
	body()
	bodyEnd := c.pc()
	c.jump(Jump, end)
	c.catchFrom(start, bodyEnd, depth)
	handler()
	c.bind(end)
}
