package semantics

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Attrs are the attributes of a property.
type Attrs uint8

// The attributes, and their usual combinations.
const (
	Writable Attrs = 1 << iota
	Enumerable
	Configurable
	deleted // hides a member of an intrinsic

	Plain    = Writable | Enumerable | Configurable // as an assignment makes it
	Unlisted = Writable | Configurable              // as methods are
)

// A Property is an own property of an object.
type Property struct {
	Key   string
	Value Value // from [NewAccessor] if it has a getter or a setter
	Attrs Attrs
}

// NewAccessor returns the Value of a property with a getter and a setter, either of which may be undefined.
func NewAccessor(get, set Value) Value { return NewRecord(ClassAccessor, nil, get, set).Value() }

// Accessor returns the getter and setter of p, if it is that sort of property.
func (p Property) Accessor() (get, set Value, ok bool) {
	pair := p.Value.As(ClassAccessor)
	if pair == nil {
		return Undefined, Undefined, false
	}
	return pair.Slots()[0], pair.Slots()[1], true
}

// OwnProperty is [[GetOwnProperty]]. It refuses a member that is real but not modelled.
func (m *Machine) OwnProperty(o *Object, key string) (Property, bool) {
	o.load()
	if i := o.find(key); i >= 0 {
		p := o.prop(i)
		return *p, p.Attrs&deleted == 0
	}
	switch m.refuseIfProxy(o); {
	case o.exotic(key) != nil:
		v, exists := o.builtin.Exotic.Get(m, o, key)
		return Property{key, v, Plain}, exists
	case o.flags&flagIntrinsic != 0:
		return m.member(o, key)
	case o.flags&flagLazyProps != 0:
		return m.lazyProperty(o, key)
	case o.class == ClassArray:
		if key == "length" {
			return Property{key, Int(o.Len()), o.elementAttrs() & Writable}, true
		}
		if i, ok := ArrayIndex(key); ok && i < o.Len() && !o.At(i).IsHole() {
			return Property{key, o.At(i), o.elementAttrs()}, true
		}
	case o.class == ClassPrimitive:
		return m.stringProperty(o.slots[0], key)
	}
	return Property{}, false
}

// stringProperty returns the length or a character of v, if v is a string.
func (m *Machine) stringProperty(v Value, key string) (Property, bool) {
	i, isIndex := ArrayIndex(key)
	if v.kind != KindString && v.kind != KindOpaque || !isIndex && key != "length" {
		return Property{}, false
	}
	if v.kind == KindOpaque && !isIndex {
		return Property{key, SomeNumber(), 0}, true
	}
	s := m.ToString(v)
	units, length := m.WideUnits(s), len(s)
	if units != nil {
		length = len(units)
	}
	switch {
	case !isIndex:
		return Property{key, Int(length), 0}, true
	case i >= length:
		return Property{}, false
	case units != nil:
		return Property{key, String(FromUnits(units[i : i+1])), Enumerable}, true
	default:
		return Property{key, String(s[i : i+1]), Enumerable}, true
	}
}

// Lookup finds key on o or its prototypes.
func (m *Machine) Lookup(o *Object, key string) (Property, bool) {
	for ; o != nil; o = o.proto {
		if p, ok := m.OwnProperty(o, key); ok {
			return p, true
		}
	}
	return Property{}, false
}

// Has is the in operator.
func (m *Machine) Has(o *Object, key string) bool {
	if o.isProxy() {
		return m.proxyHas(o, key)
	}
	_, ok := m.Lookup(o, key)
	return ok
}

// Get reads a property of any value: https://tc39.es/ecma262/#sec-getv.
func (m *Machine) Get(v Value, key string) Value {
	if v.kind == KindObject {
		return m.GetFrom(v.obj, key, v)
	}
	if v.IsNullish() {
		m.ThrowTypeError("Cannot read properties of %s (reading '%s')", m.ToString(v), KeyText(key))
	}
	if p, ok := m.stringProperty(v, key); ok {
		return p.Value
	}
	return m.GetFrom(m.primitivePrototype(v), key, v)
}

// GetFrom is [[Get]]: a getter that it finds from o runs on receiver.
func (m *Machine) GetFrom(o *Object, key string, receiver Value) Value {
	if o.isProxy() {
		return m.proxyGet(o, key, receiver)
	}
	p, ok := m.Lookup(o, key)
	if !ok {
		if o.builtin != nil && o.builtin.Missing != nil && hostsMayHave(key) {
			return o.builtin.Missing(m, o, key)
		}
		m.refuseIfOpen(o, key)
		return Undefined
	}
	get, _, isAccessor := p.Accessor()
	switch {
	case !isAccessor:
		return p.Value
	case get.IsUndefined():
		return Undefined
	default:
		return m.Call(get, receiver)
	}
}

// GetIndex is Get with a whole number as the key.
func (m *Machine) GetIndex(v Value, i int) Value {
	if o := v.As(ClassArray); o != nil && i >= 0 && i < o.Len() {
		if element := o.At(i); !element.IsHole() {
			return element
		}
	}
	return m.Get(v, strconv.Itoa(i))
}

// SetIndex is Set with a whole number as the key.
func (m *Machine) SetIndex(target Value, i int, v Value, strict bool) {
	if o := target.As(ClassArray); o != nil && i >= 0 && o.Extensible() && i < o.Len() && !o.At(i).IsHole() {
		m.Effects++
		o.Put(i, v)
		return
	}
	m.Set(target, strconv.Itoa(i), v, strict)
}

// Set assigns to a property of any value. If that fails it throws only when strict.
func (m *Machine) Set(target Value, key string, v Value, strict bool) {
	if target.IsNullish() {
		m.ThrowTypeError("Cannot set properties of %s (setting '%s')", m.ToString(target), KeyText(key))
	}
	o := m.ToObject(target)
	if m.SetFrom(o, key, v, target) || !strict {
		return
	}
	p, found := m.Lookup(o, key)
	_, _, isAccessor := p.Accessor()
	switch name := KeyText(key); {
	case isAccessor:
		m.ThrowTypeError("Cannot set property %s of %s which has only a getter", name, m.Describe(target))
	case found && p.Attrs&Writable == 0:
		m.ThrowTypeError("Cannot assign to read only property '%s' of %s '%s'", name, target.TypeOf(), m.Describe(target))
	case !target.IsObject():
		m.ThrowTypeError("Cannot create property '%s' on %s '%s'", name, target.TypeOf(), m.Describe(target))
	default:
		m.ThrowTypeError("Cannot add property %s, object is not extensible", name)
	}
}

// SetFrom is [[Set]]: https://tc39.es/ecma262/#sec-ordinaryset.
func (m *Machine) SetFrom(o *Object, key string, v, receiver Value) bool {
	if o.isProxy() {
		return m.proxySet(o, key, v, receiver)
	}
	if exotic := o.exotic(key); exotic != nil && exotic.Set != nil && exotic.Set(m, o, key, v) {
		return true
	}
	p, found := m.Lookup(o, key)
	if _, set, isAccessor := p.Accessor(); isAccessor {
		if set.IsUndefined() {
			return false
		}
		m.Call(set, receiver, v)
		return true
	}
	if found && p.Attrs&Writable == 0 || !receiver.IsObject() {
		return false
	}
	receiver = m.holderFor(receiver.obj).Value()
	own, exists := m.OwnProperty(receiver.obj, key)
	if !exists {
		own.Attrs = Plain
	}
	if own.Attrs&Writable == 0 || !exists && !receiver.obj.Extensible() {
		return false
	}
	return m.Define(receiver.obj, key, v, own.Attrs)
}

// Define adds or replaces an own property without asking whether that is allowed,
// which suits new objects. It fails only for the length of a sealed array.
func (m *Machine) Define(o *Object, key string, v Value, attrs Attrs) bool {
	m.change(o)
	p := Property{key, v, attrs}
	if o.class == ClassArray {
		if handled, ok := m.storeInArray(o, p); handled {
			return ok
		}
	} else if o.builtin == ArrayPrototype {
		if _, isIndex := ArrayIndex(key); isIndex || key == "length" {
			m.Refuse("using Array.prototype as an array")
		}
	}
	o.store(p)
	return true
}

// Redefine is [[DefineOwnProperty]] for a complete descriptor:
// https://tc39.es/ecma262/#sec-validateandapplypropertydescriptor.
func (m *Machine) Redefine(o *Object, p Property) bool {
	old, exists := m.OwnProperty(o, p.Key)
	if !exists || old.Attrs&Configurable != 0 {
		return (exists || o.Extensible()) && m.Define(o, p.Key, p.Value, p.Attrs)
	}
	oldGet, oldSet, wasAccessor := old.Accessor()
	get, set, isAccessor := p.Accessor()
	switch {
	case wasAccessor || isAccessor:
		return wasAccessor == isAccessor && old.Attrs == p.Attrs && oldGet == get && oldSet == set
	case old.Attrs&Writable != 0:
		return old.Attrs == p.Attrs|Writable && m.Define(o, p.Key, p.Value, p.Attrs)
	default:
		return old.Attrs == p.Attrs && m.SameValue(old.Value, p.Value)
	}
}

// CreateData is https://tc39.es/ecma262/#sec-createdatapropertyorthrow.
func (m *Machine) CreateData(o *Object, key string, v Value) {
	if m.Redefine(o, Property{key, v, Plain}) {
		return
	}
	if _, exists := m.OwnProperty(o, key); exists {
		m.ThrowTypeError("Cannot redefine property: %s", KeyText(key))
	}
	m.ThrowTypeError("Cannot define property %s, object is not extensible", KeyText(key))
}

// Delete is [[Delete]].
func (m *Machine) Delete(o *Object, key string) bool {
	if o.isProxy() {
		return m.proxyDelete(o, key)
	}
	p, exists := m.OwnProperty(o, key)
	if !exists || p.Attrs&Configurable == 0 {
		return !exists
	}
	if o.exotic(key) != nil && o.find(key) < 0 {
		m.Refuse("deleting this property")
	}
	m.change(o)
	if i, isIndex := ArrayIndex(key); isIndex && o.class == ClassArray {
		o.Put(i, Hole)
	} else if o.IsIntrinsic() {
		o.store(Property{Key: key, Attrs: deleted})
	} else {
		o.remove(o.find(key))
	}
	return true
}

// OwnKeys lists indices, then strings, then symbols: https://tc39.es/ecma262/#sec-ordinaryownpropertykeys.
// For an intrinsic that leaves out members that are not modelled; see [Builtin.Partial].
func (m *Machine) OwnKeys(o *Object) []string {
	var keys []string
	if o.class == ClassArray {
		for i, element := range o.Elems() {
			if !element.IsHole() {
				keys = append(keys, strconv.Itoa(i))
			}
		}
		keys = append(keys, "length")
	} else if o.class == ClassPrimitive && o.Slots()[0].TypeOf() == "string" {
		for i := range UnitCount(m.ToString(o.slots[0])) {
			keys = append(keys, strconv.Itoa(i))
		}
		keys = append(keys, "length")
	}
	keys = append(keys, m.NamedKeys(o)...)
	if o.class == ClassPrimitive { // which can have further indices
		slices.SortStableFunc(keys, byRank)
	}
	return keys
}

// NamedKeys is OwnKeys without the length and the elements or characters of an array or a string.
func (m *Machine) NamedKeys(o *Object) []string {
	named := m.namedKeys(o)
	slices.SortStableFunc(named, byRank)
	return named
}

func byRank(a, b string) int { return cmp.Compare(keyRank(a), keyRank(b)) }

func keyRank(key string) int {
	if i, ok := ArrayIndex(key); ok {
		return i
	}
	if IsSymbolKey(key) {
		return math.MaxInt
	}
	return math.MaxInt - 1
}

// namedKeys lists the keys of o in order of creation, without elements or private names.
func (m *Machine) namedKeys(o *Object) []string {
	m.refuseIfProxy(o)
	o.load()
	var keys []string
	if o.flags&flagLazyProps != 0 {
		keys = lazyKeys(o)
	} else if o.IsIntrinsic() {
		keys = m.memberKeys(o)
	} else if o.exotic("") != nil {
		keys = m.exoticKeys(o)
	}
	if o.table == nil {
		return keys
	}
	members := len(keys)
	for _, p := range o.props {
		if i := slices.Index(keys[:members], p.Key); i >= 0 && p.Attrs&deleted != 0 {
			keys = slices.Delete(keys, i, i+1)
			members--
		} else if i < 0 && p.Attrs&deleted == 0 && !IsPrivateKey(p.Key) {
			keys = append(keys, p.Key)
		}
	}
	return keys
}

// EnumerableKeys is what Object.keys lists.
func (m *Machine) EnumerableKeys(o *Object) []string {
	return slices.DeleteFunc(m.OwnKeys(o), func(key string) bool {
		p, _ := m.OwnProperty(o, key)
		return p.Attrs&Enumerable == 0 || IsSymbolKey(key)
	})
}
