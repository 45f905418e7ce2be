package builtin

import (
	"math"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// The methods that look for a string or a pattern in a string.
func init() {
	js.StringPrototype.Add(pure(
		substringTest("includes", func(m *js.Machine, this, part text, from js.Value) bool {
			return this.index(m, part, this.offset(m, from, 0)) >= 0
		}),
		substringTest("startsWith", func(m *js.Machine, this, part text, from js.Value) bool {
			return this.hasAt(part, this.offset(m, from, 0))
		}),
		substringTest("endsWith", func(m *js.Machine, this, part text, end js.Value) bool {
			return this.hasAt(part, this.offset(m, end, this.length())-part.length())
		}),
		stringMethod("indexOf", 1, func(m *js.Machine, this text, c js.Call) js.Value {
			return js.Int(this.index(m, newText(m, m.ToString(c.Arg(0))), this.offset(m, c.Arg(1), 0)))
		}),
		stringMethod("lastIndexOf", 1, stringLastIndexOf),
		patternMethod("match", 1, js.SymbolMatch, viaRegExp(js.SymbolMatch, "")),
		patternMethod("matchAll", 1, js.SymbolMatchAll, viaRegExp(js.SymbolMatchAll, "g")),
		patternMethod("search", 1, js.SymbolSearch, viaRegExp(js.SymbolSearch, "")),
		patternMethod("replace", 2, js.SymbolReplace, stringReplacer(false)),
		patternMethod("replaceAll", 2, js.SymbolReplace, stringReplacer(true)),
		patternMethod("split", 2, js.SymbolSplit, stringSplit),
	)...)
}

func substringTest(name string, test func(m *js.Machine, this, part text, position js.Value) bool) js.Member {
	return js.Method(name, 1, func(m *js.Machine, c js.Call) js.Value {
		this := thisText(m, c)
		if isRegExp(m, c.Arg(0)) {
			m.ThrowTypeError("First argument to String.prototype.%s must not be a regular expression", name)
		}
		part := newText(m, m.ToString(c.Arg(0)))
		if isOpaque(this) && len(c.Args) == 1 {
			// The known parts may settle it, as for a message that names a path.
			parts := js.KnownParts(this)
			switch name {
			case "startsWith":
				parts = parts[:1]
			case "endsWith":
				parts = parts[len(parts)-1:]
			}
			for _, known := range parts {
				found := test(m, newText(m, known), part, js.Undefined)
				if found || name != "includes" && js.UnitCount(known) >= part.length() {
					return js.Bool(found)
				}
			}
		}
		return js.Bool(test(m, newText(m, m.ToString(js.Text(this))), part, c.Arg(1)))
	})
}

func stringLastIndexOf(m *js.Machine, this text, c js.Call) js.Value {
	part, i := newText(m, m.ToString(c.Arg(0))), this.length()
	if from := m.ToNumber(c.Arg(1)); !math.IsNaN(from) {
		i = this.offset(m, js.Number(from), 0)
	}
	for ; i >= 0 && !this.hasAt(part, i); i-- {
		m.Work(1)
	}
	return js.Int(i)
}

// patternMethod returns a method that lets its first argument do the work, if that has the method key.
func patternMethod(name string, length int, key string, otherwise js.Native) js.Member {
	return js.Method(name, length, func(m *js.Machine, c js.Call) js.Value {
		this, pattern := thisCoercible(m, c, "String"), c.Arg(0)
		if pattern.IsNullish() {
			return otherwise(m, c)
		}
		if strings.HasSuffix(name, "All") && isRegExp(m, pattern) {
			flags := m.Get(pattern, "flags")
			if flags.IsNullish() {
				m.ThrowTypeError(anyWording)
			}
			if !strings.Contains(m.ToString(flags), "g") {
				m.ThrowTypeError("String.prototype.%s called with a non-global RegExp argument", name)
			}
		}
		method := m.GetMethod(pattern, key)
		if method.IsUndefined() {
			return otherwise(m, c)
		}
		if !pattern.IsObject() {
			m.Refuse(js.KeyText(key) + " on a primitive") // newer versions of V8 ignore it
		}
		return m.Call(method, pattern, []js.Value{this, c.Arg(1)}[:length]...)
	})
}

// viaRegExp returns a function that makes a regular expression of its argument, and calls its method key.
func viaRegExp(key, flags string) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		s := js.String(m.ToString(c.This))
		return m.Invoke(newRegExp(m, stringOrEmpty(m, c.Arg(0)), flags), key, s)
	}
}

func stringOrEmpty(m *js.Machine, v js.Value) string {
	if v.IsUndefined() {
		return ""
	}
	return m.ToString(v)
}

func stringReplacer(all bool) js.Native {
	return func(m *js.Machine, c js.Call) js.Value {
		s, part := m.ToText(c.This), newText(m, m.ToString(c.Arg(0)))
		if isOpaque(s) && !c.Arg(1).IsObject() {
			return blur(s + m.ToText(c.Arg(1)))
		}
		this := newText(m, m.ToString(js.Text(s)))
		r := newReplacer(m, this, c.Arg(1))
		for at := this.index(m, part, 0); at >= 0; at = this.index(m, part, at+max(1, part.length())) {
			r.replace(match{at, at + part.length(), []js.Value{js.String(part.s)}, js.Undefined})
			if !all {
				break
			}
		}
		return r.finish()
	}
}

func splitLimit(m *js.Machine, limit js.Value) int {
	if limit.IsUndefined() {
		return math.MaxUint32
	}
	return int(uint32(m.ToInt32(limit)))
}

func stringSplit(m *js.Machine, c js.Call) js.Value {
	this, limit := newText(m, m.ToString(c.This)), splitLimit(m, c.Arg(1))
	separator, parts := newText(m, m.ToString(c.Arg(0))), m.NewArray()
	if separator.s == "" {
		return tabulate(m, min(limit, this.length()), func(i int) js.Value { return js.String(this.slice(i, i+1)) })
	}
	for start := 0; start <= this.length() && parts.Len() < limit; {
		end := this.index(m, separator, start)
		if end < 0 || c.Arg(0).IsUndefined() {
			end = this.length()
		}
		m.Work(1)
		m.Push(parts, js.String(this.slice(start, end)))
		start = end + separator.length()
	}
	return parts.Value()
}
