package semantics

import (
	"slices"
	"strconv"

	"github.com/orderchk/orderchk/semantics/ir"
)

// NewRegExp evaluates a regular expression literal. While it is nil they are refused.
var NewRegExp func(m *Machine, pattern, flags string) Value

// getProp is Get, with a short way to an array's length that does not thaw its header.
func (m *Machine) getProp(v Value, key string) Value {
	if array := v.As(ClassArray); array != nil && key == "length" {
		return Int(array.Len())
	}
	return m.Get(v, key)
}

// setProp is Set, with a short way to overwrite a stored data property.
func (m *Machine) setProp(target Value, key string, v Value, strict bool) {
	if o := target.As(ClassObject); o != nil {
		o.load()
		if i := o.find(key); i >= 0 && o.props[i].Attrs&Writable != 0 {
			m.Effects++
			o.prop(i).Value = v
			return
		}
	}
	m.Set(target, key, v, strict)
}

func asIndex(key Value) (int, bool) {
	i := int(int32(key.num))
	return i, key.kind == KindNumber && float64(i) == key.num
}

// elementKey converts the key of object[key]. A nullish object fails first, so there the key is only described.
func (m *Machine) elementKey(object, key Value) string {
	if object.IsNullish() && key.kind != KindSymbol {
		return m.Describe(key)
	}
	return m.ToKey(key)
}

func (m *Machine) getElem(object, key Value) Value {
	if i, ok := asIndex(key); ok {
		return m.GetIndex(object, i)
	}
	if object.IsNullish() && key.str == SymbolIterator {
		m.GetIterator(object) // V8 words this as a failed iteration
	}
	return m.getProp(object, m.elementKey(object, key))
}

func (m *Machine) setElem(object, key, v Value, strict bool) {
	if i, ok := asIndex(key); ok {
		m.SetIndex(object, i, v, strict)
	} else {
		m.setProp(object, m.elementKey(object, key), v, strict)
	}
}

func (m *Machine) deleteProperty(object, key Value, strict bool) bool {
	o := m.ToObject(object)
	name := m.ToKey(key)
	gone := m.Delete(o, name)
	if !gone && strict {
		m.ThrowTypeError("Cannot delete property '%s' of %s", KeyText(name), m.Describe(o.Value()))
	}
	return gone
}

// searchable returns the right side of the in operator, if it is an object.
func (m *Machine) searchable(key, object Value) *Object {
	if !object.IsObject() {
		m.ThrowTypeError("Cannot use 'in' operator to search for '%s' in %s", m.Describe(key), m.Describe(object))
	}
	return object.obj
}

// hasProperty is Has, but refuses to deny a property that the real object might have.
func (m *Machine) hasProperty(o *Object, key string) bool {
	found := m.Has(o, key)
	if !found {
		m.refuseIfOpen(o, key)
	}
	return found
}

// refuseIfPartial stops before the keys of o are listed, if the real object has more of them.
func (m *Machine) refuseIfPartial(o *Object) {
	for p := o; p != nil; p = p.Proto() {
		if p.IsIntrinsic() && (p.builtin.Open || p == o && p.builtin.Partial()) {
			m.Refuse("listing the properties of " + p.builtin.Name)
		}
	}
}

// initProperty adds a property to an object literal. That is not an effect, since nothing else can see the object yet.
func (o *Object) initProperty(key string, v Value) {
	if o.load(); o.table == nil {
		o.table = &table{props: make([]Property, 0, 2)}
	}
	o.store(Property{key, v, Plain})
}

// CopyDataProperties is https://tc39.es/ecma262/#sec-copydataproperties.
func (m *Machine) CopyDataProperties(target *Object, source Value, excluded []string) {
	if source.IsNullish() {
		return
	}
	from := m.ToObject(source)
	m.refuseIfPartial(from)
	for _, key := range m.OwnKeys(from) {
		m.Work(1)
		if slices.Contains(excluded, key) {
			continue
		}
		if p, ok := m.OwnProperty(from, key); ok && p.Attrs&Enumerable != 0 {
			m.CreateData(target, key, m.Get(from.Value(), key))
		}
	}
}

func (m *Machine) copyProperties(target *Object, source, excluded Value) {
	var keys []string
	if array := excluded.Object(); array != nil {
		for _, key := range array.Elems() {
			keys = append(keys, key.str)
		}
	}
	m.CopyDataProperties(target, source, keys)
}

// templateRegistry keeps each tagged template's strings, which are the same array every time.
var templateRegistry = &Builtin{Name: "template registry"}

// templateObject is https://tc39.es/ecma262/#sec-gettemplateobject.
func (m *Machine) templateObject(index int) Value {
	registry, key := m.Intrinsic(templateRegistry), strconv.Itoa(index)
	if p, ok := m.OwnProperty(registry, key); ok {
		return p.Value
	}
	cooked, raw := m.NewArray(), m.NewArray()
	for _, chunk := range m.Program.Templates[index].Chunks {
		text := String(chunk.Cooked)
		if chunk.Invalid {
			text = Undefined
		}
		m.Push(cooked, text)
		m.Push(raw, String(chunk.Raw))
	}
	m.Lock(raw, Frozen)
	m.Define(cooked, "raw", raw.Value(), 0)
	m.Lock(cooked, Frozen)
	m.Define(registry, key, cooked.Value(), 0)
	return cooked.Value()
}

// throwAtSite throws the TypeError of a site, or fallback if it is NoSite.
func (m *Machine) throwAtSite(site int32, fallback string) {
	if site != ir.NoSite {
		fallback = m.Program.Sites[site].Message(Placeholder("expression"))
	}
	m.ThrowTypeError("%s", fallback)
}

func (m *Machine) throwNotDestructurable(v Value, site ir.Site) {
	if site.Key != nil {
		m.Get(v, site.Key.Value)
	}
	if site.Expr == nil && v.kind == KindNull {
		site.After = "object null"
	} else if site.Expr == nil {
		site.After = "undefined"
	}
	m.ThrowTypeError("%s' as it is %s.", site.Message(Placeholder("expression")), m.Describe(v))
}

// describeTyped shows a value in place of source text, as BuildDefaultCallSite does in V8's src/execution/messages.cc.
func (m *Machine) describeTyped(v Value) string {
	m.RefuseIfUntyped(v)
	switch {
	case v.IsUndefined() || v.IsObject() || v.kind == KindSymbol:
		return v.TypeOf()
	case v.isText():
		return `string "` + v.str + `"`
	default:
		return v.TypeOf() + " " + m.Describe(v)
	}
}
