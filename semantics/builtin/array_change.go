package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

// The methods that change an array in place.
func init() {
	js.ArrayPrototype.Add(
		arrayMethod("push", 1, arrayPush),
		arrayMethod("shift", 0, arrayShift),
		arrayMethod("pop", 0, arrayPop),
		arrayMethod("unshift", 1, arrayUnshift),
		arrayMethod("splice", 2, arraySplice),
		arrayMethod("copyWithin", 2, arrayCopyWithin),
		arrayMethod("fill", 1, arrayFill),
		arrayMethod("reverse", 0, arrayReverse),
	)
}

func arrayPush(m *js.Machine, this list, c js.Call) js.Value {
	length := this.length + len(c.Args)
	checkLength(m, length)
	for i, v := range c.Args {
		this.set(this.length+i, v)
	}
	if !this.isPlain() {
		this.setLength(length)
	}
	return js.Int(length)
}

func arrayPop(m *js.Machine, this list, _ js.Call) js.Value {
	if this.length == 0 {
		this.setLength(0)
		return js.Undefined
	}
	last := this.get(this.length - 1)
	if this.isPlain() {
		m.Resize(this.Object, this.length-1)
	} else {
		this.replace(this.length-1, 1, nil)
	}
	return last
}

func arrayShift(m *js.Machine, this list, _ js.Call) js.Value {
	if this.length == 0 {
		this.setLength(0)
		return js.Undefined
	}
	first := this.get(0)
	if this.isPlain() {
		m.SetElems(this.Object, this.Elems()[1:])
	} else {
		this.replace(0, 1, nil)
	}
	return first
}

func arrayUnshift(m *js.Machine, this list, c js.Call) js.Value {
	checkLength(m, this.length+len(c.Args))
	this.replace(0, 0, c.Args)
	return js.Int(this.length + len(c.Args))
}

// replace puts items in the place of count elements, as the last steps of splice do.
func (l list) replace(start, count int, items []js.Value) {
	length := l.length - count + len(items)
	if l.isPlain() && l.Len() == l.length {
		l.m.Work(length >> 6)
		l.m.SetElems(l.Object, slices.Replace(l.Elems(), start, start+count, items...))
		return
	}
	if len(items) != count {
		l.move(start+count, start+len(items), l.length-start-count, len(items) > count)
	}
	for i := l.length - 1; i >= length; i-- {
		l.remove(i)
	}
	for i, v := range items {
		l.set(start+i, v)
	}
	l.setLength(length)
}

// spliceRange reads the first two arguments of splice and toSpliced.
func spliceRange(m *js.Machine, length int, c js.Call) (start, count int) {
	start = position(m, c.Arg(0), length, 0)
	if len(c.Args) == 1 {
		count = length - start
	} else if len(c.Args) > 1 {
		count = clamp(m.ToInteger(c.Arg(1)), length-start)
	}
	checkLength(m, length-count+len(c.From(2)))
	return start, count
}

func arraySplice(m *js.Machine, this list, c js.Call) js.Value {
	start, count := spliceRange(m, this.length, c)
	removed := this.slice(start, count)
	this.replace(start, count, c.From(2))
	return removed
}

func arrayCopyWithin(m *js.Machine, this list, c js.Call) js.Value {
	to, from := position(m, c.Arg(0), this.length, 0), position(m, c.Arg(1), this.length, 0)
	count := min(position(m, c.Arg(2), this.length, this.length)-from, this.length-to)
	this.move(from, to, count, from < to && to < from+count)
	return this.Value()
}

func arrayFill(m *js.Machine, this list, c js.Call) js.Value {
	start, end := position(m, c.Arg(1), this.length, 0), position(m, c.Arg(2), this.length, this.length)
	for i := start; i < end; i++ {
		this.set(i, c.Arg(0))
	}
	return this.Value()
}

func arrayReverse(_ *js.Machine, this list, _ js.Call) js.Value {
	for lower, upper := 0, this.length-1; lower < upper; lower, upper = lower+1, upper-1 {
		low, hasLow := this.lookup(lower)
		high, hasHigh := this.lookup(upper)
		this.restore(lower, high, hasHigh)
		this.restore(upper, low, hasLow)
	}
	return this.Value()
}
