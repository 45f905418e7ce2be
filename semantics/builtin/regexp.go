package builtin

import (
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

var (
	regExpConstructor = &js.Builtin{
		Name: "RegExp", Length: 2,
		Unmodelled: "escape input lastMatch lastParen leftContext rightContext $_ $& $+ $` $' $1 $2 $3 $4 $5 $6 $7 $8 $9",
	}
	regExpPrototype = &js.Builtin{Name: "RegExp.prototype", Unmodelled: "compile"}
	regExpBrand     = &js.Builtin{Name: "RegExp"}
)

// The slots of a regular expression.
const (
	regExpSource = iota
	regExpFlags
)

// flagLetters lists the flags in the order of RegExp.prototype.flags, and flagNames their getters.
const flagLetters = "dgimsuvy"

var flagNames = [...]string{"hasIndices", "global", "ignoreCase", "multiline", "dotAll", "unicode", "unicodeSets", "sticky"}

func init() {
	js.NewRegExp = newRegExp
	b := regExpConstructor
	b.Call, b.Construct = constructRegExp, constructRegExp
	defineClass(b, regExpPrototype)
	b.Add(species())
	regExpPrototype.Add(
		js.Getter("flags", regExpGetFlags),
		regExpGetter("source", js.String("(?:)"), func(slots []js.Value) js.Value {
			return js.String(escapeSource(slots[regExpSource].Str()))
		}),
		js.Method("toString", 0, func(m *js.Machine, c js.Call) js.Value {
			if !c.This.IsObject() {
				throwIncompatible(m, c, "RegExp")
			}
			return js.String("/" + m.ToString(m.Get(c.This, "source")) + "/" + m.ToString(m.Get(c.This, "flags")))
		}),
	)
	for i, name := range flagNames {
		regExpPrototype.Add(regExpGetter(name, js.Undefined, func(slots []js.Value) js.Value {
			return js.Bool(strings.Contains(slots[regExpFlags].Str(), flagLetters[i:i+1]))
		}))
	}
}

// newRegExp evaluates a literal. It refuses a pattern outside the subset that [translate] knows.
func newRegExp(m *js.Machine, source, flags string) js.Value {
	return allocateRegExp(m, m.Intrinsic(regExpPrototype), source, flags)
}

func allocateRegExp(m *js.Machine, proto *js.Object, source, flags string) js.Value {
	sorted := strings.Map(func(flag rune) rune {
		if strings.ContainsRune(flags, flag) {
			return flag
		}
		return -1
	}, flagLetters)
	if len(sorted) != len(flags) {
		m.Throw(m.Errorf(js.SyntaxErrorPrototype, "Invalid flags supplied to RegExp constructor '%s'", flags))
	}
	compilePattern(m, source, sorted)
	o := js.NewBranded(regExpBrand, proto, js.String(source), js.String(sorted))
	m.Define(o, "lastIndex", js.Int(0), js.Writable)
	return o.Value()
}

// constructRegExp is https://tc39.es/ecma262/#sec-regexp-pattern-flags.
func constructRegExp(m *js.Machine, c js.Call) js.Value {
	source, flags, ownFlags := c.Arg(0), c.Arg(1), js.Undefined
	isPattern := isRegExp(m, source)
	if c.NewTarget == nil && isPattern && flags.IsUndefined() && m.Get(source, "constructor") == c.Callee.Value() {
		return source
	}
	if o := source.Branded(regExpBrand); o != nil {
		source, ownFlags = o.Slots()[regExpSource], o.Slots()[regExpFlags]
	} else if isPattern {
		m.Refuse("an imitation of a regular expression")
	}
	if flags.IsUndefined() {
		flags = ownFlags
	}
	return allocateRegExp(m, m.ProtoFor(c.NewTarget, regExpPrototype), stringOrEmpty(m, source), stringOrEmpty(m, flags))
}

// isRegExp is https://tc39.es/ecma262/#sec-isregexp.
func isRegExp(m *js.Machine, v js.Value) bool {
	if !v.IsObject() {
		return false
	}
	if matcher := m.Get(v, js.SymbolMatch); !matcher.IsUndefined() {
		return m.Truthy(matcher)
	}
	return v.Branded(regExpBrand) != nil
}

// RegExpText returns o as a literal, if it is a regular expression.
func RegExpText(o *js.Object) (literal string, ok bool) {
	if o.Template() != regExpBrand {
		return "", false
	}
	return "/" + escapeSource(o.Slots()[regExpSource].Str()) + "/" + o.Slots()[regExpFlags].Str(), true
}

// regExpGetter returns a getter that gives onPrototype for RegExp.prototype itself.
func regExpGetter(name string, onPrototype js.Value, get func(slots []js.Value) js.Value) js.Member {
	return js.Getter(name, func(m *js.Machine, c js.Call) js.Value {
		if o := c.This.Branded(regExpBrand); o != nil {
			return get(o.Slots())
		}
		if c.This.Object() != m.Intrinsic(regExpPrototype) {
			m.ThrowTypeError(anyWording)
		}
		return onPrototype
	})
}

func regExpGetFlags(m *js.Machine, c js.Call) js.Value {
	if !c.This.IsObject() {
		m.ThrowTypeError(anyWording)
	}
	flags := ""
	for i, name := range flagNames {
		if m.Truthy(m.Get(c.This, name)) {
			flags += flagLetters[i : i+1]
		}
	}
	return js.String(flags)
}

// escapeSource is https://tc39.es/ecma262/#sec-escaperegexppattern.
func escapeSource(source string) string {
	if source == "" {
		return "(?:)"
	}
	var result []byte
	for escaped, inClass := false, false; source != ""; {
		r, size := js.DecodeRune(source)
		shown := source[:size]
		switch r {
		case '[', ']':
			inClass = escaped && inClass || !escaped && r == '['
		case '/':
			if !escaped && !inClass {
				shown = `\/`
			}
		case '\n', '\r', '\u2028', '\u2029':
			shown = map[rune]string{'\n': `\n`, '\r': `\r`, '\u2028': `\u2028`, '\u2029': `\u2029`}[r]
			if escaped {
				shown = shown[1:]
			}
		}
		result, source, escaped = append(result, shown...), source[size:], r == '\\' && !escaped
	}
	return string(result)
}
