package builtin

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

func init() {
	b := &js.Builtin{Name: "JSON", Unmodelled: "isRawJSON rawJSON"}
	defineGlobal(b)
	b.Add(pure(js.Method("parse", 2, jsonParse), js.Method("stringify", 3, jsonStringify))...)
	b.Add(js.Tag("JSON"))
}

// Stringify is JSON.stringify(v). The result is a string, an opaque string or undefined.
func Stringify(m *js.Machine, v js.Value) js.Value {
	return jsonStringify(m, js.Call{Args: []js.Value{v}})
}

// A serializer is https://tc39.es/ecma262/#sec-json-serialization-record.
type serializer struct {
	textBuilder
	replacer js.Value
	only     []string // the keys that the replacer lists, or nil
	gap      string
	open     []*js.Object
}

func jsonStringify(m *js.Machine, c js.Call) js.Value {
	s := serializer{textBuilder: textBuilder{m: m}}
	if c.Arg(1).IsCallable() {
		s.replacer = c.Arg(1)
	} else if isArray(c.Arg(1)) {
		s.only = allowedKeys(m, listOf(m, c.Arg(1)))
	}
	const widest = 10
	switch space := c.Arg(2); unbox(space).TypeOf() {
	case "number":
		s.gap = strings.Repeat(" ", clamp(m.ToInteger(space), widest))
	case "string":
		gap := newText(m, m.ToString(space))
		s.gap = gap.slice(0, min(widest, gap.length()))
	}
	if o := c.Arg(0).As(js.ClassNative); o != nil && o.Template() != nil && o.Template().Missing != nil && s.replacer.IsUndefined() {
		return js.Text(js.Passage("JSON"))
	}
	v := s.prepare(wrapped(m, c.Arg(0)), "")
	if v.IsUndefined() {
		return v
	}
	s.write(v)
	return s.value()
}

// wrapped returns the holder of the outermost value.
func wrapped(m *js.Machine, v js.Value) js.Value {
	holder := m.NewObject()
	m.Define(holder, "", v, js.Plain)
	return holder.Value()
}

func allowedKeys(m *js.Machine, items list) []string {
	keys, seen := []string{}, map[string]bool{}
	for i := range items.length {
		item := items.get(i)
		if kind := unbox(item).TypeOf(); kind == "string" || kind == "number" {
			if key := m.ToString(item); !seen[key] {
				keys, seen[key] = append(keys, key), true
			}
		}
	}
	return keys
}

// prepare returns what to write for a property, or undefined to leave it out.
func (s *serializer) prepare(holder js.Value, key string) js.Value {
	m := s.m
	v := m.Get(holder, key)
	if v.IsObject() {
		if toJSON := m.Get(v, "toJSON"); toJSON.IsCallable() {
			v = m.Call(toJSON, v, js.String(key))
		}
	}
	if !s.replacer.IsUndefined() {
		v = m.Call(s.replacer, holder, js.String(key), v)
	}
	switch inner := unbox(v); {
	case inner.TypeOf() == "number":
		return m.ToNumeric(v)
	case inner.TypeOf() == "string":
		return js.Text(m.ToText(v))
	case inner.TypeOf() == "boolean":
		return inner
	case v.IsCallable(), v.Kind() == js.KindSymbol:
		return js.Undefined
	}
	return v
}

func (s *serializer) write(v js.Value) {
	switch {
	case v.IsObject():
		s.writeObject(v.Object())
	case v.TypeOf() == "string":
		s.add(quoteJSON(v.Str()))
	case v.IsUndefined(), isNonFinite(v):
		s.add("null")
	default:
		s.add(s.m.ToText(v))
	}
}

func (s *serializer) writeObject(o *js.Object) {
	if slices.Contains(s.open, o) {
		s.m.ThrowTypeError("Converting circular structure to JSON%s", js.Passage("path"))
	}
	checkNesting(s.m, len(s.open))
	s.open = append(s.open, o)
	brackets, empty := "{}", true
	if isArray(o.Value()) {
		brackets = "[]"
	}
	nextItem := func() {
		if !empty {
			s.add(",")
		}
		empty = false
		s.newLine()
	}
	s.add(brackets[:1])
	if brackets == "[]" {
		for i := range lengthOf(s.m, o.Value()) {
			nextItem()
			s.write(s.prepare(o.Value(), strconv.Itoa(i)))
		}
	} else {
		for _, key := range s.keys(o) {
			if v := s.prepare(o.Value(), key); !v.IsUndefined() {
				nextItem()
				s.add(quoteJSON(key) + ": "[:1+min(1, len(s.gap))])
				s.write(v)
			}
		}
	}
	if s.open = s.open[:len(s.open)-1]; !empty {
		s.newLine()
	}
	s.add(brackets[1:])
}

func (s *serializer) keys(o *js.Object) []string {
	if s.only != nil {
		return s.only
	}
	return enumerableKeys(s.m, o)
}

func enumerableKeys(m *js.Machine, o *js.Object) (keys []string) {
	eachEnumerable(m, o, stringKeys(m, o), func(key string) { keys = append(keys, key) })
	return keys
}

func (s *serializer) newLine() {
	if s.gap != "" {
		s.add("\n" + strings.Repeat(s.gap, len(s.open)))
	}
}

// The characters that JSON writes as a backslash and a letter, and those letters.
const (
	jsonEscaped = "\"\\\b\f\n\r\t"
	jsonEscapes = `"\bfnrt`
)

// quoteJSON is https://tc39.es/ecma262/#sec-quotejsonstring. Placeholders pass through.
func quoteJSON(s string) string {
	quoted := append(make([]byte, 0, len(s)+2), '"')
	for s != "" {
		r, size := js.DecodeRune(s)
		if i := strings.IndexByte(jsonEscaped, s[0]); i >= 0 {
			quoted = append(quoted, '\\', jsonEscapes[i])
		} else if r < ' ' || r >= 0xd800 && r <= 0xdfff {
			quoted = fmt.Appendf(quoted, `\u%04x`, r)
		} else {
			quoted = append(quoted, s[:size]...)
		}
		s = s[size:]
	}
	return string(append(quoted, '"'))
}
