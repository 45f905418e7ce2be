package semantics

import (
	"math"
	"strings"

	"github.com/orderchk/orderchk/semantics/ir"
)

// arithmetic applies a binary operator to two numbers. It gives a number, or a boolean as 0 or 1.
func arithmetic(op ir.Op, x, y float64) (Kind, float64) {
	var holds bool
	switch op {
	case ir.Add:
		return KindNumber, x + y
	case ir.Subtract:
		return KindNumber, x - y
	case ir.Multiply:
		return KindNumber, x * y
	case ir.Divide:
		return KindNumber, x / y
	case ir.Remainder:
		if a, b := int64(x), int64(y); a > 0 && b > 0 && a < 1<<53 && b < 1<<53 && float64(a) == x && float64(b) == y {
			return KindNumber, float64(a % b)
		}
		return KindNumber, math.Mod(x, y)
	case ir.Power:
		return KindNumber, Pow(x, y)
	case ir.BitAnd:
		return KindNumber, float64(wrapInt32(x) & wrapInt32(y))
	case ir.BitOr:
		return KindNumber, float64(wrapInt32(x) | wrapInt32(y))
	case ir.BitXor:
		return KindNumber, float64(wrapInt32(x) ^ wrapInt32(y))
	case ir.ShiftLeft:
		return KindNumber, float64(wrapInt32(x) << (wrapInt32(y) & 31))
	case ir.ShiftRight:
		return KindNumber, float64(wrapInt32(x) >> (wrapInt32(y) & 31))
	case ir.ShiftRightUnsigned:
		return KindNumber, float64(uint32(wrapInt32(x)) >> (wrapInt32(y) & 31))
	case ir.Less:
		holds = x < y
	case ir.LessEqual:
		holds = x <= y
	case ir.Greater:
		holds = x > y
	case ir.GreaterEqual:
		holds = x >= y
	case ir.Equal, ir.StrictEqual:
		holds = x == y
	case ir.NotEqual, ir.StrictNotEqual:
		holds = x != y
	}
	if holds {
		return KindBool, 1
	}
	return KindBool, 0
}

// Binary applies an operator from [ir.Add] to [ir.StrictNotEqual]:
// https://tc39.es/ecma262/#sec-applystringornumericbinaryoperator.
func (m *Machine) Binary(op ir.Op, a, b Value) Value {
	switch op {
	case ir.StrictEqual, ir.StrictNotEqual:
		return Bool(m.StrictEquals(a, b) == (op == ir.StrictEqual))
	case ir.Equal, ir.NotEqual:
		return Bool(m.LooseEquals(a, b) == (op == ir.Equal))
	case ir.Add:
		if !a.isText() && !b.isText() {
			m.RefuseIfUntyped(a)
			m.RefuseIfUntyped(b)
		}
		a, b = m.ToPrimitive(a, HintDefault), m.ToPrimitive(b, HintDefault)
		if a.isText() || b.isText() {
			return m.Concat(m.asText(a), m.asText(b))
		}
	case ir.Less, ir.LessEqual, ir.Greater, ir.GreaterEqual:
		a, b = m.ToPrimitive(a, HintNumber), m.ToPrimitive(b, HintNumber)
		if a.isText() && b.isText() {
			a, b = Int(compareText(m.ToString(a), m.ToString(b))), Int(0)
		}
	}
	a, b = m.ToNumeric(a), m.ToNumeric(b)
	if a.kind == KindUnknown || b.kind == KindUnknown {
		return m.ApplyUnknown(op.Symbol(), a, b)
	}
	kind, n := arithmetic(op, a.num, b.num)
	return Value{kind: kind, num: n}
}

func (v Value) isText() bool { return v.kind == KindString || v.kind == KindOpaque }

func (m *Machine) asText(v Value) Value {
	if v.isText() {
		return v
	}
	return Text(m.ToText(v))
}

func compareText(a, b string) int {
	if IsASCII(a) || IsASCII(b) {
		return strings.Compare(a, b)
	}
	return CompareStrings(a, b)
}

// LooseEquals is ==: https://tc39.es/ecma262/#sec-islooselyequal.
func (m *Machine) LooseEquals(a, b Value) bool {
	switch {
	case a.IsUntyped() || b.IsUntyped():
		return m.untypedEquals(a, b, false)
	case a.IsNullish() || b.IsNullish():
		return a.IsNullish() && b.IsNullish()
	case a.IsObject() != b.IsObject():
		return m.LooseEquals(m.ToPrimitive(a, HintDefault), m.ToPrimitive(b, HintDefault))
	case a.IsObject() || a.kind == KindSymbol || b.kind == KindSymbol || a.isText() && b.isText():
		return m.StrictEquals(a, b)
	default:
		return m.StrictEquals(m.ToNumeric(a), m.ToNumeric(b))
	}
}

// InstanceOf is https://tc39.es/ecma262/#sec-instanceofoperator.
func (m *Machine) InstanceOf(v, target Value) bool {
	if !target.IsObject() {
		m.ThrowTypeError("Right-hand side of 'instanceof' is not an object")
	}
	if check := m.GetMethod(target, SymbolHasInstance); !check.IsUndefined() {
		return m.Truthy(m.Call(check, target, v))
	}
	if !target.IsCallable() {
		m.ThrowTypeError("Right-hand side of 'instanceof' is not callable")
	}
	return m.OrdinaryHasInstance(target, v)
}

// OrdinaryHasInstance is https://tc39.es/ecma262/#sec-ordinaryhasinstance, for a function that is not bound.
func (m *Machine) OrdinaryHasInstance(f, v Value) bool {
	if !f.IsCallable() || !v.IsObject() {
		return false
	}
	m.RefuseIfVague(v)
	prototype := m.Get(f, "prototype")
	if !prototype.IsObject() {
		m.ThrowTypeError("Function has non-object prototype '%s' in instanceof check", m.Describe(prototype))
	}
	for o := v.obj.Proto(); o != nil; o = o.Proto() {
		if o == prototype.obj {
			return true
		}
	}
	return false
}
