package builtin

import (
	"math"
	"strings"
	"unicode/utf16"

	js "github.com/orderchk/orderchk/semantics"
)

var stringIteratorPrototype = &js.Builtin{Name: "String Iterator", Proto: js.IteratorPrototype}

func init() {
	b := &js.Builtin{Name: "String", Length: 1, Call: newString, Construct: newString, Pure: true}
	defineClass(b, js.StringPrototype)
	b.Add(pure(
		js.Method("fromCharCode", 1, stringFromCharCode),
		js.Method("fromCodePoint", 1, stringFromCodePoint),
		js.Method("raw", 1, stringRaw),
	)...)

	thisString := func(m *js.Machine, c js.Call) js.Value { return thisPrimitive(m, c, "String", "string") }
	trimStart, trimEnd := trimmer("trimStart", true, false), trimmer("trimEnd", false, true)
	js.StringPrototype.Add(js.Constant("length", js.Int(0)))
	js.StringPrototype.Add(pure(
		js.Method("toString", 0, thisString),
		js.Method("valueOf", 0, thisString),
		js.Method("concat", 1, stringConcat),
		js.Method("repeat", 1, stringRepeat),
		stringMethod("at", 1, stringAt),
		extraction("charAt", 1, stringCharAt),
		extraction("slice", 2, stringSlice),
		extraction("substr", 2, stringSubstr),
		extraction("substring", 2, stringSubstring),
		extraction("padEnd", 1, padder(false)),
		extraction("padStart", 1, padder(true)),
		extraction("toWellFormed", 0, func(_ *js.Machine, this text, _ js.Call) js.Value { return js.String(wellFormed(this)) }),
		stringMethod("isWellFormed", 0, func(_ *js.Machine, this text, _ js.Call) js.Value { return js.Bool(wellFormed(this) == this.s) }),
		stringMethod("charCodeAt", 1, stringCharCodeAt),
		stringMethod("codePointAt", 1, stringCodePointAt),
		trimmer("trim", true, true), trimStart, trimEnd, alias("trimLeft", trimStart), alias("trimRight", trimEnd),
		caseMethod("toLowerCase", toLower),
		caseMethod("toUpperCase", toUpper),
		stringMethod(js.SymbolIterator, 0, func(m *js.Machine, this text, _ js.Call) js.Value {
			return newIterator(m, stringIteratorPrototype, js.String(this.s), js.Int(0))
		}),
	)...)
	js.StringPrototype.Unmodelled = "localeCompare normalize toLocaleLowerCase toLocaleUpperCase " +
		"anchor big blink bold fixed fontcolor fontsize italics link small strike sub sup"
	stringIteratorPrototype.Add(js.Method("next", 0, stringIteratorNext), js.Tag("String Iterator"))
}

func newString(m *js.Machine, c js.Call) js.Value {
	v := argOr(c, 0, js.String(""))
	if v.Kind() == js.KindSymbol && c.NewTarget == nil {
		return js.String(js.KeyText(v.Str()))
	}
	return boxed(m, c, js.StringPrototype, js.Text(m.ToText(v)))
}

// thisText converts the receiver of a method of String.prototype. It may have placeholders.
func thisText(m *js.Machine, c js.Call) string { return m.ToText(thisCoercible(m, c, "String")) }

// stringMethod returns a method that needs to know its receiver.
func stringMethod(key string, length int, call func(m *js.Machine, this text, c js.Call) js.Value) js.Member {
	return js.Method(key, length, func(m *js.Machine, c js.Call) js.Value {
		return call(m, newText(m, m.ToString(thisCoercible(m, c, "String"))), c)
	})
}

// extraction returns a method that gives a string, and a placeholder if its receiver has one.
func extraction(name string, length int, call func(m *js.Machine, this text, c js.Call) js.Value) js.Member {
	return js.Method(name, length, func(m *js.Machine, c js.Call) js.Value {
		s := thisText(m, c)
		if !isOpaque(s) {
			return call(m, newText(m, s), c)
		}
		for _, arg := range c.Args {
			if arg.IsObject() || arg.Kind() == js.KindSymbol {
				m.RefuseUnknown(js.Text(s))
			}
			s += arg.Str()
		}
		return blur(s)
	})
}

func stringFromCharCode(m *js.Machine, c js.Call) js.Value {
	units := make([]uint16, len(c.Args))
	for i, v := range c.Args {
		units[i] = uint16(m.ToInt32(v))
	}
	return js.String(js.FromUnits(units))
}

func stringFromCodePoint(m *js.Machine, c js.Call) js.Value {
	var units []uint16
	for _, v := range c.Args {
		switch n := m.ToNumber(v); {
		case n != math.Trunc(n) || n < 0 || n > 0x10ffff:
			m.ThrowRangeError("Invalid code point %s", js.FormatNumber(n))
		case n > 0xffff:
			units = utf16.AppendRune(units, rune(n))
		default:
			units = append(units, uint16(n))
		}
	}
	return js.String(js.FromUnits(units))
}

func stringRaw(m *js.Machine, c js.Call) js.Value {
	raw, result := listOf(m, m.Get(m.ToObject(c.Arg(0)).Value(), "raw")), textBuilder{m: m}
	for i := range raw.length {
		if i > 0 && i < len(c.Args) {
			result.add(m.ToText(c.Args[i]))
		}
		result.add(m.ToText(raw.get(i)))
	}
	return result.value()
}

func stringConcat(m *js.Machine, c js.Call) js.Value {
	result := js.Text(thisText(m, c))
	for _, v := range c.Args {
		result = m.Concat(result, js.Text(m.ToText(v)))
	}
	return result
}

// v8MaxString is String::kMaxLength on 64-bit machines.
const v8MaxString = 1<<29 - 24

func repeat(m *js.Machine, s string, count int) js.Value {
	if s == "" {
		return js.String("")
	}
	if !isOpaque(s) && count > v8MaxString/js.UnitCount(s) {
		m.ThrowRangeError("Invalid string length")
	}
	m.CheckStringLength(len(s) * min(count, v8MaxString))
	if s[0] != 0xed {
		return js.Text(strings.Repeat(s, count))
	}
	result := textBuilder{m: m} // it may start with the low half of a surrogate pair
	for range count {
		result.add(s)
	}
	return result.value()
}

func stringRepeat(m *js.Machine, c js.Call) js.Value {
	s, count := thisText(m, c), math.Trunc(m.ToNumber(c.Arg(0)))
	if count < 0 || math.IsInf(count, 0) {
		m.ThrowRangeError("Invalid count value: %s", m.Describe(c.Arg(0)))
	}
	return repeat(m, s, m.ToInteger(js.Number(count)))
}

func padder(atStart bool) func(*js.Machine, text, js.Call) js.Value {
	return func(m *js.Machine, this text, c js.Call) js.Value {
		missing, filler := m.ToInteger(c.Arg(0))-this.length(), text{s: " "}
		if missing > 0 && !c.Arg(1).IsUndefined() {
			filler = newText(m, m.ToString(c.Arg(1)))
		}
		if missing <= 0 || filler.s == "" {
			return js.String(this.s)
		}
		padding := m.Concat(repeat(m, filler.s, missing/filler.length()), js.String(filler.slice(0, missing%filler.length())))
		if atStart {
			return m.Concat(padding, js.String(this.s))
		}
		return m.Concat(js.String(this.s), padding)
	}
}

func stringAt(m *js.Machine, this text, c js.Call) js.Value {
	if i, ok := relativeIndex(m, c.Arg(0), this.length()); ok {
		return js.String(this.slice(i, i+1))
	}
	return js.Undefined
}

func stringCharAt(m *js.Machine, this text, c js.Call) js.Value {
	i := m.ToInteger(c.Arg(0))
	return js.String(this.slice(clamp(i, this.length()), clamp(i+1, this.length())))
}

func stringCharCodeAt(m *js.Machine, this text, c js.Call) js.Value {
	if i := m.ToInteger(c.Arg(0)); i >= 0 && i < this.length() {
		return js.Int(int(this.unit(i)))
	}
	return js.Number(math.NaN())
}

func stringCodePointAt(m *js.Machine, this text, c js.Call) js.Value {
	if i := m.ToInteger(c.Arg(0)); i >= 0 && i < this.length() {
		r, _ := this.codePoint(i)
		return js.Int(int(r))
	}
	return js.Undefined
}

// offset converts an argument to a position in t. Unlike position, it does not count from the end.
func (t text) offset(m *js.Machine, v js.Value, fallback int) int {
	if v.IsUndefined() {
		return fallback
	}
	return clamp(m.ToInteger(v), t.length())
}

func stringSlice(m *js.Machine, this text, c js.Call) js.Value {
	start, end := position(m, c.Arg(0), this.length(), 0), position(m, c.Arg(1), this.length(), this.length())
	return js.String(this.slice(start, max(start, end)))
}

func stringSubstring(m *js.Machine, this text, c js.Call) js.Value {
	a, b := this.offset(m, c.Arg(0), 0), this.offset(m, c.Arg(1), this.length())
	return js.String(this.slice(min(a, b), max(a, b)))
}

func stringSubstr(m *js.Machine, this text, c js.Call) js.Value {
	start, count := position(m, c.Arg(0), this.length(), 0), this.offset(m, c.Arg(1), this.length())
	return js.String(this.slice(start, min(start+count, this.length())))
}

func trimmer(name string, start, end bool) js.Member {
	return js.Method(name, 0, func(m *js.Machine, c js.Call) js.Value {
		if c.This.IsNullish() {
			m.ThrowTypeError(anyWording) // V8 may name the method by its alias
		}
		s := thisText(m, c)
		// A placeholder at an edge may be blank, and then the spaces beside it go too.
		pieces := splitPlaceholders(s)
		for i := 0; start && i < len(pieces) && (i == 0 || pieces[i-2] == ""); i += 2 {
			pieces[i] = strings.TrimLeft(pieces[i], js.Spaces)
		}
		for i := len(pieces) - 1; end && i >= 0 && (i == len(pieces)-1 || pieces[i+2] == ""); i -= 2 {
			pieces[i] = strings.TrimRight(pieces[i], js.Spaces)
		}
		return js.Text(strings.Join(pieces, ""))
	})
}

// wellFormed replaces lone surrogates with U+FFFD.
func wellFormed(t text) string {
	if t.units == nil {
		return t.s
	}
	return string(utf16.Decode(t.units))
}

// stringIteratorNext keeps its position in bytes.
func stringIteratorNext(m *js.Machine, c js.Call) js.Value {
	iterator := thisBranded(m, c, stringIteratorPrototype)
	slots := iterator.Slots()
	at := slots[iteratorPosition].Int()
	rest := slots[iteratorTarget].Str()[at:]
	if rest == "" {
		return finish(m, iterator)
	}
	_, size := js.DecodeRune(rest)
	slots[iteratorPosition] = js.Int(at + size)
	return m.IteratorResult(js.String(rest[:size]), false)
}
