package semantics

import (
	"slices"

	"github.com/orderchk/orderchk/semantics/ir"
)

// RunMain calls the program's top level. For a module it returns a promise.
func (m *Machine) RunMain(this Value, args ...Value) Value {
	return m.Call(m.newClosure(m.Program.Main, nil), this, args...)
}

// constructible reports whether code can follow new.
func constructible(code *ir.Function) bool {
	return !code.Arrow && !code.Async && !code.Generator && !code.Method
}

// prototypeParent returns what the automatic prototype property of code inherits from, or nil if it has none.
func prototypeParent(code *ir.Function) *Builtin {
	switch {
	case code.Generator && code.Async:
		return AsyncGeneratorPrototype
	case code.Generator:
		return GeneratorPrototype
	case constructible(code) && !code.Class:
		return ObjectPrototype
	default:
		return nil
	}
}

// newClosure makes a function that captures from the slots of the running call.
func (m *Machine) newClosure(code *ir.Function, slots []Value) Value {
	proto := FunctionPrototype
	switch {
	case code.Generator && code.Async:
		proto = AsyncGeneratorFunctionPrototype
	case code.Generator:
		proto = GeneratorFunctionPrototype
	case code.Async:
		proto = AsyncFunctionPrototype
	}
	captured := make([]Value, len(code.Captures))
	for i, slot := range code.Captures {
		captured[i] = slots[slot]
	}
	return NewClosure(code, m.Intrinsic(proto), captured).Value()
}

// maxSpreadArguments is safely below the count at which a spread overflows Node's stack.
const maxSpreadArguments = 100_000

// callFromStack runs a Call or a New. operands holds this or new.target, the function, and the arguments.
func (m *Machine) callFromStack(in ir.Instr, operands []Value) Value {
	f := operands[1]
	c := Call{Callee: f.obj, Args: operands[2:]}
	if in.A == ir.Spread {
		if c.Args = operands[2].obj.Elems(); len(c.Args) > maxSpreadArguments {
			m.RefuseWithHelp("a call with so many arguments may overflow the stack", "pass an array instead")
		}
	}
	if in.Op == ir.Call {
		if !f.IsCallable() {
			m.throwAtSite(in.B, m.describeTyped(f)+" is not a function")
		}
		c.This = operands[0]
		return m.invoke(c)
	}
	if c.NewTarget = operands[0].obj; c.NewTarget == nil {
		c.NewTarget = f.obj
	}
	if !f.IsConstructor() {
		m.throwAtSite(in.B, m.notSuperConstructor(f, c.NewTarget))
	}
	return m.invoke(c)
}

// callClosure is [[Call]] and [[Construct]]: https://tc39.es/ecma262/#sec-ecmascript-function-objects.
func (m *Machine) callClosure(c Call) Value {
	code := c.Callee.code
	switch {
	case c.NewTarget == nil && code.Class:
		m.throwNeedsNew(code.Name)
	case code.Derived:
		c.This = Hole
	case c.NewTarget != nil:
		c.This = NewInstance(ClassObject, m.ProtoFor(c.NewTarget, ObjectPrototype)).Value()
	}
	m.Work(len(code.Code) >> 6) // a long body takes time and memory even if it neither calls nor loops
	a := m.vm.push(code)
	m.receive(a, &c)
	if code.Async && !code.Generator {
		frame := m.suspend(a, nil, 0)
		m.vm.active--
		return m.startAsync(frame)
	}
	result := m.execute(a)
	if code.Generator {
		frame := m.suspend(a, nil, a.suspension())
		m.vm.active--
		if code.Async {
			return m.startAsyncGenerator(c.Callee, frame)
		}
		return m.startGenerator(c.Callee, frame)
	}
	m.vm.active--
	if c.NewTarget != nil && !result.IsObject() {
		return c.This
	}
	return result
}

// receive fills the slots that a call starts with.
func (m *Machine) receive(a *activation, c *Call) {
	code, slots := a.code, a.values
	copy(slots[:code.Params], c.Args)
	if len(code.Captures) > 0 {
		copy(slots[code.FirstCapture:], c.Callee.Slots())
	}
	for _, slot := range code.Callee {
		slots[slot] = c.Callee.Value()
	}
	if code.This != ir.NoSlot {
		switch {
		case code.Strict || c.This.IsObject():
			slots[code.This] = c.This
		case c.This.IsNullish():
			slots[code.This] = m.Global().Value()
		default:
			slots[code.This] = m.ToObject(c.This).Value()
		}
	}
	if code.NewTarget != ir.NoSlot {
		slots[code.NewTarget] = c.NewTarget.Value()
	}
	if code.Rest != ir.NoSlot {
		slots[code.Rest] = m.NewArray(slices.Clone(c.From(code.Params))...).Value()
	}
	if code.Arguments != ir.NoSlot {
		slots[code.Arguments] = m.newArguments(c).Value()
	}
}
