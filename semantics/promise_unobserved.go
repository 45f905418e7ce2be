package semantics

import "slices"

// Programs often join their workers with Promise.all and ignore the results. The
// results, and each worker's index into them, would still tell equal workers apart,
// at a cost of n! states. So the freeze that ends the step of the call drops both,
// if nothing can ever see them.
//
// Why that is sound. Until the join completes, only its element reactions hold the
// array. Then the array is passed to the promise's resolve function, which
//
//  1. looks up then on it. That finds nothing while Array.prototype and
//     Object.prototype have no then. They are unpatched when the results are dropped,
//     and requireNoArrayThen refuses a program that has added one by the end;
//  2. stores it in the promise. Nothing but the join reaches the promise, not even
//     its own reactions, so nothing can inspect it or add a reaction later;
//  3. passes it to the reactions that the promise has now, and each of those ignores it.
//
// Resolving with undefined instead queues the same jobs in the same order. The count
// and the path of a rejection are left as they were.

// noteJoin remembers a call of a combinator until the end of the step.
func (f *freezer) noteJoin(j *join) {
	if f.store == nil || j.kind != PromiseAll && j.kind != PromiseAllSettled || j.result.isForeign() {
		return
	}
	// A long step that awaits one join after another need not keep them all.
	for len(f.joins) > 0 && f.joins[len(f.joins)-1].settled() {
		f.joins = f.joins[:len(f.joins)-1]
	}
	f.joins = append(f.joins, j)
}

func (j *join) settled() bool { return j.result.Promise().IsUndefined() }

// dropUnobservedResults runs before the roots are encoded.
func (f *freezer) dropUnobservedResults(jobs []Value) {
	joins := slices.DeleteFunc(f.joins, (*join).settled)
	f.joins = nil
	if len(joins) == 0 || !f.m.Pristine(ArrayPrototype) || !f.m.Pristine(ObjectPrototype) {
		return
	}
	// A trial pass, with each promise cut off from its join, meets just the promises that something else reaches.
	promises := make([]*Object, len(joins))
	for i, j := range joins {
		box := j.result.record.slots
		promises[i], box[0] = box[0].obj, Undefined
	}
	f.encodeRoots(jobs)
	for _, p := range promises {
		f.values(p.slots[1:])
	}
	for _, target := range f.weak {
		f.object(target)
	}
	// Outer joins come later than the joins among their elements, and are decided first.
	for i, j := range slices.Backward(joins) {
		p := promises[i]
		j.result.record.slots[0] = p.Value()
		if f.cutShort || p.visit.pass == f.pass || slices.ContainsFunc(p.slots[1:], seesValue) {
			continue
		}
		for _, element := range j.elements {
			element.slots[elementResults], element.slots[elementIndex] = Undefined, Undefined
		}
	}
}

// seesValue reports whether a reaction may use the value that its promise is fulfilled with.
func seesValue(reaction Value) bool {
	slots := reaction.obj.slots
	switch reaction.obj.builtin {
	case thenReaction:
		handler := slots[0].Object()
		return handler == nil || handler.code == nil || !handler.code.IgnoresArguments
	case awaitReaction:
		return !frameDiscards(slots[0].obj)
	case allElement, allSettledElement:
		return !slots[elementResults].IsUndefined()
	default:
		return true
	}
}

func (m *Machine) requireNoArrayThen() {
	if m.Has(m.Intrinsic(ArrayPrototype), "then") {
		m.Refuse("giving arrays a then while Promise.all is pending")
	}
}
