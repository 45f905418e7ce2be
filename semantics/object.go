package semantics

import (
	"slices"

	"github.com/orderchk/orderchk/semantics/ir"
)

// Class says what an object is, and so what its slots mean. It never changes.
type Class uint8

// The classes of object.
const (
	ClassObject    Class = iota
	ClassArray           // the only class with elements
	ClassFunction        // a closure over Code, or a native with a Template
	ClassError           // no slots
	ClassPrimitive       // a boxed primitive: slots[0]
	ClassArguments
	ClassPromise
	ClassGenerator
	ClassAsyncGenerator
	ClassNative // any other built-in instance, told apart by its Template

	// Programs never see objects of the remaining classes.

	ClassBox      // a captured variable: slots[0]
	ClassFrame    // a suspended call of Code
	ClassRecord   // plain slots, told apart by its Template if need be
	ClassReaction // something that waits on a promise
	ClassAccessor // slots: getter, setter
	ClassUnknown  // the description of an unknown number
	ClassWeak     // see NewWeak
	ClassJournal  // tells the iterators of a collection how its entries have moved
)

type objectFlags uint8

const (
	flagNotExtensible objectFlags = 1 << iota
	flagSealedElems               // elements are not configurable
	flagFrozenElems               // elements and length are not writable
	flagLazyProps                 // a function's length, name and prototype are not in props yet
	flagIntrinsic                 // the one instance of a Builtin, whose props override its members
	flagPatched                   // an intrinsic that the program has changed
)

// An Object is a JavaScript object, or one of the machine's own records.
type Object struct {
	class   Class
	flags   objectFlags
	visit   visit // scratch space for freezing
	proto   *Object
	code    *ir.Function
	builtin *Builtin
	link    *link // set if the object has a name in the store
	slots   []Value
	*table  // nil until there is a property or an element
}

// A table holds the parts of an object that records do without.
type table struct {
	props []Property
	index map[string]int // positions in props, once there are many
	elems []Value

	scratch any // see Scratch
}

// NewObject returns an empty object that inherits from Object.prototype.
func (m *Machine) NewObject() *Object { return NewInstance(ClassObject, m.Intrinsic(ObjectPrototype)) }

// NewInstance returns an object with the given prototype, which may be nil. It keeps slots.
func NewInstance(class Class, proto *Object, slots ...Value) *Object {
	return &Object{class: class, proto: proto, slots: slots}
}

// NewBranded returns an object of [ClassNative], such as a Map, that [Value.Branded] recognises.
func NewBranded(brand *Builtin, proto *Object, slots ...Value) *Object {
	return &Object{class: ClassNative, builtin: brand, proto: proto, slots: slots}
}

// NewRecord returns one of the machine's own records. template may be nil.
func NewRecord(class Class, template *Builtin, slots ...Value) *Object {
	return &Object{class: class, builtin: template, slots: slots}
}

// NewClosure returns a function that runs code with the given captured slots.
func NewClosure(code *ir.Function, proto *Object, slots []Value) *Object {
	return &Object{class: ClassFunction, flags: flagLazyProps, code: code, proto: proto, slots: slots}
}

// NewNative returns a function that calls template.Call, which finds slots in its Callee.
func (m *Machine) NewNative(template *Builtin, slots ...Value) *Object {
	return &Object{class: ClassFunction, flags: flagLazyProps, builtin: template, proto: m.Intrinsic(FunctionPrototype), slots: slots}
}

// Branded returns the object that v is if it was made from template, or nil.
func (v Value) Branded(template *Builtin) *Object {
	if v.kind != KindObject || v.obj.builtin != template || v.obj.IsIntrinsic() {
		return nil
	}
	return v.obj
}

// Class returns what sort of object o is.
func (o *Object) Class() Class { return o.class }

// Code returns the compiled body of a closure or a frame, or nil.
func (o *Object) Code() *ir.Function { return o.code }

// Template returns the built-in that o is or was made from, or nil.
func (o *Object) Template() *Builtin { return o.builtin }

// IsIntrinsic reports whether o is the one instance of its Template.
func (o *Object) IsIntrinsic() bool { return o.flags&flagIntrinsic != 0 }

// Slots returns the internal fields of o, to read or to change in place.
func (o *Object) Slots() []Value {
	o.load()
	return o.slots
}

// SetSlots replaces the internal fields of o. Intrinsics have none.
func (o *Object) SetSlots(slots []Value) {
	o.load()
	o.slots = slots
}

// Slot returns one internal field of o.
func (m *Machine) Slot(o *Object, i int) Value { return o.Slots()[i] }

// SetSlot changes one internal field of o, and counts that in Effects.
func (m *Machine) SetSlot(o *Object, i int, v Value) {
	m.Effects++
	o.Slots()[i] = v
}

// Proto returns the prototype of o, or nil.
func (o *Object) Proto() *Object {
	o.load()
	return o.proto
}

// ReparentedKey marks an instance of a class that was given another prototype. The console may still name that class.
const ReparentedKey = HiddenKey + "reparented"

// HasLazyProperties reports whether o is a function that has only the properties it was made with.
func (o *Object) HasLazyProperties() bool {
	o.load()
	return o.flags&flagLazyProps != 0
}

// SetProto is https://tc39.es/ecma262/#sec-ordinarysetprototypeof.
func (m *Machine) SetProto(o, proto *Object) bool {
	m.refuseIfProxy(o)
	if o.Proto() == proto {
		return true
	}
	for p := proto; p != nil; p = p.Proto() {
		if p == o {
			return false
		}
	}
	if !o.Extensible() || o == m.Intrinsic(ObjectPrototype) {
		return false
	}
	m.change(o)
	if o.class == ClassObject && o.proto != nil && o.proto != m.Intrinsic(ObjectPrototype) {
		o.store(Property{Key: ReparentedKey})
	}
	o.proto = proto
	return true
}

// Extensible reports whether properties can be added to o.
func (o *Object) Extensible() bool {
	o.load()
	return o.flags&flagNotExtensible == 0
}

// Integrity is how far an object is locked.
type Integrity uint8

// The levels of Object.preventExtensions, Object.seal and Object.freeze.
const (
	Closed Integrity = iota
	Sealed
	Frozen
)

// Lock is https://tc39.es/ecma262/#sec-setintegritylevel.
func (m *Machine) Lock(o *Object, level Integrity) {
	m.change(o)
	o.flags |= flagNotExtensible
	if level == Closed {
		return
	}
	lost := Configurable
	o.flags |= flagSealedElems
	if level == Frozen {
		lost |= Writable
		o.flags |= flagFrozenElems
	}
	for _, key := range m.namedKeys(o) {
		p, _ := m.OwnProperty(o, key)
		p.Attrs &^= lost
		o.store(p)
	}
}

// change prepares o for a write to its prototype, flags or properties.
func (m *Machine) change(o *Object) {
	m.refuseIfProxy(o)
	m.Effects++
	o.load()
	if o.table == nil {
		o.table = &table{}
	}
	if o.flags&flagLazyProps != 0 {
		m.materialise(o)
	}
	if o.flags&(flagIntrinsic|flagPatched) == flagIntrinsic {
		o.flags |= flagPatched
		m.patched = append(m.patched, o)
	}
}

// indexedFrom is the number of properties at which a scan loses to a map.
const indexedFrom = 16

// find returns the position of key in the props of a loaded object, or -1.
func (o *Object) find(key string) int {
	if o.table == nil {
		return -1
	}
	if len(o.props) < indexedFrom {
		for i := range o.props {
			if o.props[i].Key == key {
				return i
			}
		}
		return -1
	}
	if o.index == nil {
		o.index = make(map[string]int, len(o.props))
		for i, p := range o.props {
			o.index[p.Key] = i
		}
	}
	if i, ok := o.index[key]; ok {
		return i
	}
	return -1
}

// prop returns the property at a position, with its value thawed.
func (o *Object) prop(i int) *Property {
	if o.props[i].Value.kind == kindFrozen {
		o.link.loadProperty(o, i)
	}
	return &o.props[i]
}

// store adds or replaces a property of an object that change has prepared.
func (o *Object) store(p Property) {
	if i := o.find(p.Key); i >= 0 {
		*o.prop(i) = p
		return
	}
	if o.index != nil {
		o.index[p.Key] = len(o.props)
	}
	o.props = append(o.props, p)
}

// remove deletes the property at a position. Those after it move, so they are thawed first.
func (o *Object) remove(at int) {
	for i := at; i < len(o.props); i++ {
		o.prop(i)
	}
	o.props, o.index = slices.Delete(o.props, at, at+1), nil
}
