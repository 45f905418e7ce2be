package semantics

import "strconv"

// aliased marks an element of an arguments object that is also a parameter.
// Deleting or redefining the element loses the mark.
const aliased = deleted << 1

// throwTypeErrorFunction is https://tc39.es/ecma262/#sec-%throwtypeerror%.
var throwTypeErrorFunction = &Builtin{}

func init() {
	throwTypeErrorFunction.Call = func(m *Machine, _ Call) Value {
		m.ThrowTypeError("'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions or the arguments objects for calls to them")
		return Undefined
	}
}

// newArguments is https://tc39.es/ecma262/#sec-createunmappedargumentsobject, but for callee.
func (m *Machine) newArguments(c *Call) *Object {
	props := make([]Property, 0, len(c.Args)+3)
	for i, arg := range c.Args {
		props = append(props, Property{strconv.Itoa(i), arg, Plain})
	}
	callee := Property{"callee", c.Callee.Value(), Unlisted}
	if !c.Callee.code.MapsArguments {
		poison := m.Intrinsic(throwTypeErrorFunction).Value()
		callee = Property{"callee", NewAccessor(poison, poison), 0}
	}
	values, _ := m.member(m.Intrinsic(ArrayPrototype), "values")
	o := NewInstance(ClassArguments, m.Intrinsic(ObjectPrototype))
	o.table = &table{props: append(props, Property{"length", Int(len(c.Args)), Unlisted}, callee, Property{SymbolIterator, values.Value, Unlisted})}
	return o
}

// In a sloppy function a parameter and its element of arguments are one variable:
// https://tc39.es/ecma262/#sec-arguments-exotic-objects. Here the element holds
// the value, and the parameter's box points to it with the slots arguments and key.

// mapArgument returns the box of parameter i, whose value is v. One that was not passed gets a plain box.
func (m *Machine) mapArgument(arguments *Object, i int, v Value) Value {
	key := strconv.Itoa(i)
	if arguments.find(key) < 0 {
		return newBox(v)
	}
	arguments.store(Property{key, v, Plain | aliased})
	return NewRecord(ClassBox, nil, arguments.Value(), String(key)).Value()
}

func (m *Machine) loadMapped(box *Object) Value {
	if len(box.Slots()) == 1 {
		return m.Slot(box, 0)
	}
	return m.mappedElement(box).Value
}

func (m *Machine) storeMapped(box *Object, v Value) {
	if len(box.Slots()) == 1 {
		m.SetSlot(box, 0, v)
		return
	}
	p := m.mappedElement(box)
	m.Define(m.Slot(box, 0).obj, p.Key, v, p.Attrs)
}

func (m *Machine) mappedElement(box *Object) Property {
	p, _ := m.OwnProperty(m.Slot(box, 0).obj, m.Slot(box, 1).str)
	if _, _, isAccessor := p.Accessor(); isAccessor || p.Attrs&(aliased|Writable) != aliased|Writable {
		m.RefuseWithHelp("a parameter whose element of arguments was deleted or redefined is not modelled",
			"use a rest parameter, or add 'use strict'")
	}
	return p
}
