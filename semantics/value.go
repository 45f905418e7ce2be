package semantics

import "math"

// Kind is the type of a [Value].
type Kind uint8

// The kinds of value.
const (
	KindUndefined Kind = iota
	KindNull
	KindBool
	KindNumber
	KindString
	KindSymbol
	KindObject
	KindOpaque  // a string with placeholders for parts that cannot be known
	KindUnknown // a number that is known only in part; see Domain
	KindHole    // a missing array element, or a variable before its declaration
	kindFrozen  // a property whose value is still in the store
)

// A Value is a JavaScript value. The zero Value is undefined. Go's == is
// SameValueZero, except that NaN differs from itself.
type Value struct {
	kind Kind
	num  float64
	str  string
	obj  *Object
}

// The values that have no parts.
var (
	Undefined = Value{}
	Null      = Value{kind: KindNull}
	True      = Value{kind: KindBool, num: 1}
	False     = Value{kind: KindBool}
	Hole      = Value{kind: KindHole}
)

// Bool returns true or false.
func Bool(b bool) Value {
	if b {
		return Value{kind: KindBool, num: 1}
	}
	return Value{kind: KindBool}
}

// Number returns a number.
func Number(n float64) Value { return Value{kind: KindNumber, num: n} }

// Int returns a whole number.
func Int(n int) Value { return Value{kind: KindNumber, num: float64(n)} }

// String returns a string. s is WTF-8, with no placeholders; [Text] allows them.
func String(s string) Value { return Value{kind: KindString, str: s} }

// Value returns o as a value, or undefined if o is nil.
func (o *Object) Value() Value {
	if o == nil {
		return Value{}
	}
	return Value{kind: KindObject, obj: o}
}

// Kind returns the type of v.
func (v Value) Kind() Kind { return v.kind }

// Bool reports whether v is the value true. [Machine.Truthy] converts.
func (v Value) Bool() bool { return v.kind == KindBool && v.num != 0 }

// Float returns the number that v is. [Machine.ToNumber] converts.
func (v Value) Float() float64 { return v.num }

// Int returns the whole number that v is.
func (v Value) Int() int { return int(v.num) }

// Str returns the text of a string or an opaque string, or the key of a symbol.
func (v Value) Str() string { return v.str }

// Object returns the object that v is, or nil.
func (v Value) Object() *Object {
	if v.kind != KindObject {
		return nil
	}
	return v.obj
}

// As returns the object that v is if it has the given class, or nil.
func (v Value) As(class Class) *Object {
	if v.kind != KindObject || v.obj.class != class {
		return nil
	}
	return v.obj
}

// IsUndefined reports whether v is undefined.
func (v Value) IsUndefined() bool { return v.kind == KindUndefined }

// IsNullish reports whether v is undefined or null.
func (v Value) IsNullish() bool { return v.kind <= KindNull }

// IsHole reports whether v marks a missing element or an uninitialised variable.
func (v Value) IsHole() bool { return v.kind == KindHole }

// IsObject reports whether v is an object, which includes functions.
func (v Value) IsObject() bool { return v.kind == KindObject }

// IsCallable reports whether v is a function.
func (v Value) IsCallable() bool { return v.kind == KindObject && v.obj.class == ClassFunction }

// TypeOf returns what the typeof operator gives.
func (v Value) TypeOf() string {
	switch v.kind {
	case KindBool:
		return "boolean"
	case KindNumber, KindUnknown:
		return "number"
	case KindString, KindOpaque:
		return "string"
	case KindSymbol:
		return "symbol"
	case KindObject, KindNull:
		if v.IsCallable() {
			return "function"
		}
		return "object"
	default:
		return "undefined"
	}
}

// StrictEquals is ===: https://tc39.es/ecma262/#sec-isstrictlyequal.
func (m *Machine) StrictEquals(a, b Value) bool {
	if a.IsUntyped() || b.IsUntyped() {
		return m.untypedEquals(a, b, true)
	}
	if a.kind < KindOpaque && b.kind < KindOpaque || a.kind == KindHole || b.kind == KindHole {
		return a == b
	}
	switch {
	case a.TypeOf() != b.TypeOf():
		return false
	case a.kind == KindUnknown || b.kind == KindUnknown:
		return m.ApplyUnknown("===", a, b).Bool()
	default:
		return m.opaqueEquals(a, b)
	}
}

// SameValueZero is === except that NaN equals itself.
func (m *Machine) SameValueZero(a, b Value) bool {
	return math.IsNaN(a.num) && math.IsNaN(b.num) || m.StrictEquals(a, b)
}

// SameValue is Object.is.
func (m *Machine) SameValue(a, b Value) bool {
	if a.num == 0 && b.num == 0 && math.Signbit(a.num) != math.Signbit(b.num) && a.kind == b.kind {
		return false
	}
	return m.SameValueZero(a, b)
}
