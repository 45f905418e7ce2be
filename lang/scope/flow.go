package scope

import (
	"cmp"
	"math"
	"slices"

	"github.com/orderchk/orderchk/lang"
)

// A moment is a point in the evaluation order of one function. Ticks are far
// apart, so that hoisted functions can be placed between them afterwards.
type moment int64

const (
	tickSize moment = 1 << 24
	never    moment = math.MaxInt64
)

type loop struct{ end moment }

// flow is what the resolver has seen happen to a binding.
type flow struct {
	refs        []*Ref
	initialised moment // zero until its declaration has been walked
	writes      int
	lastWrite   moment
	writeLoop   *loop // the last loop that repeats a write without making a fresh binding
	innerWrite  bool  // a closure writes to it
	function    *Func // the function that its declaration gives it, if any
}

func (r *resolver) tick() moment {
	r.now += tickSize
	return r.now
}

// write records that the current function stores to b at this point.
func (r *resolver) write(b *Binding) {
	b.writes++
	if b.Scope.Func != r.fn {
		b.innerWrite = true
		return
	}
	b.lastWrite = r.tick()
	if depth := b.Scope.loopDepth; depth < len(r.fn.loops) {
		b.writeLoop = r.fn.loops[depth]
	}
}

func (r *resolver) initialise(b *Binding) {
	r.write(b)
	b.initialised = b.lastWrite
}

// time is when the use happens, or when the closure that contains it is made.
func (ref *Ref) time() moment {
	if ref.from != nil {
		return ref.from.created
	}
	return ref.at
}

// A step is a statement of a list, and the moment before it starts.
type step struct {
	stmt  lang.Stmt
	start moment
}

// placeFunctions decides when each function that s declares is created: before
// the first of steps that can reach it, and after the functions that it uses.
// With no steps, or if it is global, that is on entry.
func (r *resolver) placeFunctions(s *Scope, entry moment, steps []step) {
	type root struct {
		f    *Func
		step int // -1 for on entry
	}
	var roots []root
	for _, f := range s.functions {
		f.created = never
	}
	for _, f := range s.functions {
		first := never
		for _, ref := range f.Declared.refs {
			first = min(first, ref.time())
		}
		switch {
		case f.Declared.function != f: // a later declaration replaces it
		case steps == nil || f.Declared.Global || f.Declared.Kind == Param && s.Func.mapsArguments():
			roots = append(roots, root{f, -1})
		case first != never:
			after, _ := slices.BinarySearchFunc(steps, first, func(s step, t moment) int { return cmp.Compare(s.start, t) })
			roots = append(roots, root{f, after - 1})
		}
	}
	slices.SortStableFunc(roots, func(a, b root) int { return a.step - b.step })

	var placed moment
	var place func(f *Func, step int)
	place = func(f *Func, step int) {
		if f.created != never {
			return
		}
		f.created = 0 // in progress; a cycle ends here, and gets a box
		for _, b := range f.free {
			if b.Scope == s && b.function != nil && b.function.Declared == b {
				place(b.function, step)
			}
		}
		placed++
		if step < 0 {
			f.created = entry + placed
			s.Hoisted = append(s.Hoisted, f)
		} else {
			f.created = steps[step].start + placed
			r.info.Before[steps[step].stmt] = append(r.info.Before[steps[step].stmt], f)
		}
		f.Declared.writes++
		f.Declared.lastWrite = max(f.Declared.lastWrite, f.created)
	}
	for _, root := range roots {
		place(root.f, root.step)
	}
}

// settle decides, once b's whole function has been walked, whether b needs a
// box and which of its uses need a check.
func (b *Binding) settle() {
	lastWrite := b.lastWrite
	if b.writeLoop != nil {
		lastWrite = max(lastWrite, b.writeLoop.end)
	}
	// A variable that only ever holds one function is, inside that function, the callee.
	var self *Func
	if b.writes == 1 && b.writeLoop == nil {
		self = b.function
	}
	b.Boxed = b.Mapped || b.innerWrite || slices.ContainsFunc(b.refs, func(ref *Ref) bool {
		return ref.from != nil && ref.from != self && ref.time() < lastWrite
	})
	for _, ref := range b.refs {
		if self == nil || ref.from != self || b.Boxed {
			ref.Check = b.mayBeUninitialised(ref.time())
			b.Checked = b.Checked || ref.Check
		} else if !slices.Contains(self.Self, b) {
			self.Self = append(self.Self, b)
		}
	}
}

func (b *Binding) mayBeUninitialised(at moment) bool {
	switch b.Kind {
	case Let, Const, Param:
		return at < b.initialised || b.Scope.isSwitch
	case Implicit:
		return b.Name == This && b.Scope.Func.Derived
	}
	return false
}

// layOut gives f's outer bindings their slots, once all of them have settled.
func (f *Func) layOut() {
	f.FirstCapture = f.Slots
	for _, b := range f.free {
		if !slices.Contains(f.Self, b) {
			f.Captures = append(f.Captures, b)
		}
	}
	for _, b := range slices.Concat(f.Captures, f.Self) {
		if b.Scope.Func != f {
			f.slots[b] = f.Slots
			f.Slots++
		}
	}
}
