package builtin

import (
	"slices"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// A match is one place where a string or a pattern was found.
type match struct {
	start, end int
	captures   []js.Value // the whole match first
	groups     js.Value   // the named captures, or undefined
}

// A replacer builds the result of replace and replaceAll.
type replacer struct {
	textBuilder
	subject text
	with    js.Value // a function, or a template
	copied  int      // how much of subject is dealt with
}

func newReplacer(m *js.Machine, subject text, with js.Value) *replacer {
	if !with.IsCallable() {
		with = js.Text(m.ToText(with))
	}
	return &replacer{textBuilder: textBuilder{m: m}, subject: subject, with: with}
}

func (r *replacer) replace(found match) {
	r.add(r.subject.slice(r.copied, found.start))
	r.copied = found.end
	if !r.with.IsCallable() {
		r.substitute(r.with.Str(), found)
		return
	}
	args := append(slices.Clip(found.captures), js.Int(found.start), js.String(r.subject.s))
	if !found.groups.IsUndefined() {
		args = append(args, found.groups)
	}
	r.add(r.m.ToText(r.m.Call(r.with, js.Undefined, args...)))
}

func (r *replacer) finish() js.Value {
	r.add(r.subject.slice(r.copied, r.subject.length()))
	return r.value()
}

// substitute is https://tc39.es/ecma262/#sec-getsubstitution.
func (r *replacer) substitute(template string, found match) {
	for {
		literal, rest, more := strings.Cut(template, "$")
		if r.add(literal); !more {
			return
		}
		if strings.HasPrefix(rest, js.PlaceholderOpen) {
			r.m.RefuseUnknown(r.with)
		}
		expansion, used := r.expand(rest, found)
		r.add(expansion)
		template = rest[used:]
	}
}

// expand returns what a dollar sign stands for, and how much of the text after it that uses.
func (r *replacer) expand(after string, found match) (expansion string, used int) {
	if after == "" {
		return "$", 0
	}
	switch after[0] {
	case '$':
		return "$", 1
	case '&':
		return found.captures[0].Str(), 1
	case '`':
		return r.subject.slice(0, found.start), 1
	case '\'':
		return r.subject.slice(found.end, r.subject.length()), 1
	case '<':
		if name, _, closed := strings.Cut(after[1:], ">"); closed && !found.groups.IsUndefined() {
			return stringOrEmpty(r.m, r.m.Get(found.groups, name)), len(name) + 2
		}
	}
	index := 0
	for used < min(2, len(after)) && isDigit(after[used]) && index*10+int(after[used]-'0') < len(found.captures) {
		index = index*10 + int(after[used]-'0')
		used++
	}
	if index == 0 {
		return "$", 0
	}
	return found.captures[index].Str(), used
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
