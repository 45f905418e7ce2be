package builtin

import js "github.com/orderchk/orderchk/semantics"

// anyWording is the message of an error whose wording depends on the version of V8, or on the source text.
const anyWording = js.PlaceholderOpen + "message" + js.PlaceholderClose

// defineGlobal makes b a global, under its own name.
func defineGlobal(b *js.Builtin) { js.Globals.Add(js.Link(b.Name, b)) }

// defineClass makes the constructor b a global.
func defineClass(b, prototype *js.Builtin) {
	b.Constructs(prototype)
	defineGlobal(b)
}

// pure marks functions as changing nothing by themselves.
func pure(members ...js.Member) []js.Member {
	for _, member := range members {
		if member.Get != nil {
			member.Get.Pure = true
		} else {
			member.Object.Pure = true
		}
	}
	return members
}

// since marks members as missing from runtimes that lack a feature.
func since(feature js.Feature, members ...js.Member) []js.Member {
	for i := range members {
		members[i].Needs = feature
	}
	return members
}

// alias returns the function that member holds, under a second key.
func alias(key string, member js.Member) js.Member {
	member.Key = key
	return member
}

// species returns the getter Symbol.species.
func species() js.Member { return js.Getter(js.SymbolSpecies, returnThis) }

func returnThis(_ *js.Machine, c js.Call) js.Value { return c.This }

// callable returns f if it is a function, and throws otherwise.
func callable(m *js.Machine, f js.Value) js.Value {
	if f.IsCallable() {
		return f
	}
	if !m.Supports(js.ES2024) { // before Node 22 each method has a wording of its own
		m.ThrowTypeError(anyWording)
	}
	m.ThrowTypeError("%s is not a function", describeTyped(m, f))
	return js.Undefined
}

// describeTyped shows v as V8 does when it has no source text for it: BuildDefaultCallSite
// in src/execution/messages.cc.
func describeTyped(m *js.Machine, v js.Value) string {
	const longest = 100
	switch v.Kind() {
	case js.KindString, js.KindOpaque:
		if len(v.Str()) > longest {
			return "string " + js.Placeholder("text")
		}
		return `string "` + v.Str() + `"`
	case js.KindNull, js.KindBool, js.KindNumber, js.KindUnknown:
		return v.TypeOf() + " " + m.ToText(v)
	default:
		return v.TypeOf()
	}
}

// thisBranded returns the receiver of a method if it has the brand, and throws otherwise.
func thisBranded(m *js.Machine, c js.Call, brand *js.Builtin) *js.Object {
	o := c.This.Branded(brand)
	if o == nil {
		throwIncompatible(m, c, brand.Name)
	}
	return o
}

// throwIncompatible throws because a method of owner.prototype was called on something else.
func throwIncompatible(m *js.Machine, c js.Call, owner string) {
	method := owner + ".prototype." + c.Callee.Template().Name
	if name := c.Callee.Template().Name; len(name) > 4 && name[:4] == "get " {
		method = "get " + owner + ".prototype." + name[4:]
	}
	m.ThrowTypeError("Method %s called on incompatible receiver %s", method, m.Describe(c.This))
}

// thisCoercible returns the receiver of a method of owner.prototype, unless it is undefined or null.
func thisCoercible(m *js.Machine, c js.Call, owner string) js.Value {
	if c.This.IsNullish() {
		m.ThrowTypeError("%s.prototype.%s called on null or undefined", owner, c.Callee.Template().Name)
	}
	return c.This
}

// unbox returns the primitive inside v, or v itself.
func unbox(v js.Value) js.Value {
	if box := v.As(js.ClassPrimitive); box != nil {
		return box.Slots()[0]
	}
	if o := v.Object(); o != nil && o.IsIntrinsic() {
		switch o.Template() {
		case js.StringPrototype:
			return js.String("")
		case js.NumberPrototype:
			return js.Int(0)
		case js.BooleanPrototype:
			return js.False
		}
	}
	return v
}

// thisPrimitive is thisNumberValue and its like. typeOf is what the typeof operator gives for the type.
func thisPrimitive(m *js.Machine, c js.Call, owner, typeOf string) js.Value {
	v := unbox(c.This)
	if v.TypeOf() != typeOf {
		m.ThrowTypeError("%s.prototype.%s requires that 'this' be a %s", owner, c.Callee.Template().Name, owner)
	}
	return v
}

// boxed returns v, in a box if the call is a construction.
func boxed(m *js.Machine, c js.Call, prototype *js.Builtin, v js.Value) js.Value {
	if c.NewTarget == nil {
		return v
	}
	return js.NewInstance(js.ClassPrimitive, m.ProtoFor(c.NewTarget, prototype), v).Value()
}

// position turns an argument that may count from the end into a position from 0 to length.
func position(m *js.Machine, v js.Value, length, fallback int) int {
	if v.IsUndefined() {
		return fallback
	}
	i := m.ToInteger(v)
	if i < 0 {
		i += length
	}
	return clamp(i, length)
}

func clamp(i, limit int) int { return max(0, min(i, limit)) }

// listFrom is https://tc39.es/ecma262/#sec-createlistfromarraylike.
func listFrom(m *js.Machine, v js.Value) []js.Value {
	if !v.IsObject() {
		m.ThrowTypeError("CreateListFromArrayLike called on non-object")
	}
	n := m.LengthOf(v)
	m.CheckArrayLength(n)
	m.Work(n)
	list := make([]js.Value, n)
	for i := range list {
		list[i] = m.GetIndex(v, i)
	}
	return list
}

func pairOf(m *js.Machine, a, b js.Value) js.Value { return m.NewArray(a, b).Value() }
