package console

import (
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/builtin"
)

// collection sets the form of an array, a Map, a Set or their like, and reports whether o is one.
func (p *printer) collection(f *form, o *semantics.Object, id identity) bool {
	if o.Class() != semantics.ClassArray && o.Class() != semantics.ClassNative {
		return false
	}
	kind, values := builtin.Collection(o)
	p.m.Work(len(values) >> 4)
	if strings.HasPrefix(kind, "Weak") && id.constructor != "Object" {
		f.open = p.prefix(id, kind, "") + "{"
		f.contents = func(int) []string { return []string{"<items unknown>"} }
		return true
	}
	iterated, pairs, rest := builtin.CollectionIterator(o)
	switch {
	case o.Class() != semantics.ClassArray && kind == "" && iterated == "":
		return false
	case !id.nullPrototype && !p.m.Has(o, semantics.SymbolIterator) || strings.HasPrefix(kind, "Weak"):
		f.whole = semantics.Passage("object")
	case o.Class() == semantics.ClassArray:
		p.arrayForm(f, o, id)
	case kind != "":
		p.keyedForm(f, o, id, kind, values)
	default:
		p.iteratorForm(f, id, iterated, pairs, rest)
	}
	return true
}

func sizeText(n int) string { return "(" + strconv.Itoa(n) + ")" }

func (p *printer) arrayForm(f *form, o *semantics.Object, id identity) {
	f.open, f.close, f.groups = "[", "]", true
	if id.constructor != "Array" || id.tag != "" {
		f.open = p.prefix(id, "Array", sizeText(o.Len())) + "["
	}
	if o.Len() > 0 {
		f.contents = func(level int) []string { return p.elements(o, level) }
	}
}

// elements follows formatArray and formatSpecialArray.
func (p *printer) elements(o *semantics.Object, level int) []string {
	var shown collector
	next, length := 0, o.Len()
	// A custom inspect method may shorten the array meanwhile.
	isHole := func(i int) bool { return i >= o.Len() || o.At(i).IsHole() }
	for next < length && len(shown.entries) < p.MaxArrayLength {
		start := next
		for next < length && isHole(next) {
			next++
		}
		if next > start {
			p.m.Work((next - start) >> 6)
			shown.add(p.m, "<"+count(next-start, "empty item")+">")
		} else {
			shown.add(p.m, p.nested(o.At(next), level))
			next++
		}
	}
	return withRemainder(shown.entries, length-next)
}

func withRemainder(entries []string, remaining int) []string {
	if remaining > 0 {
		return append(entries, "... "+count(remaining, "more item"))
	}
	return entries
}

// startsWithNumbers reports whether the first n elements of the array o exist and are numbers.
func startsWithNumbers(o *semantics.Object, n int) bool {
	for i := range n {
		if i >= o.Len() || o.At(i).TypeOf() != "number" {
			return false
		}
	}
	return true
}

// items prints as many of n items as the options allow.
func (p *printer) items(n int, item func(i int) string) []string {
	var shown collector
	p.indent += 2
	for i := range min(n, p.MaxArrayLength) {
		shown.add(p.m, item(i))
	}
	p.indent -= 2
	return withRemainder(shown.entries, n-len(shown.entries))
}

// keyedForm is for a Set, or for a Map whose keys and values alternate in values.
func (p *printer) keyedForm(f *form, o *semantics.Object, id identity, kind string, values []semantics.Value) {
	size := len(values)
	if kind == "Map" {
		size /= 2
	}
	f.open = p.prefix(id, kind, sizeText(size)) + "{"
	if overridesIteration(p.m, o) {
		f.whole = semantics.Passage(kind)
		return
	}
	if size == 0 {
		return
	}
	f.contents = func(level int) []string {
		return p.items(size, func(i int) string {
			if kind == "Set" {
				return p.value(values[i], level)
			}
			return p.value(values[2*i], level) + " => " + p.value(values[2*i+1], level)
		})
	}
}

// overridesIteration reports whether Node would run the program's own code to list the Map or Set o.
func overridesIteration(m *semantics.Machine, o *semantics.Object) bool {
	for ; o != nil && !o.IsIntrinsic(); o = o.Proto() {
		_, hasSize := m.OwnProperty(o, "size")
		if _, hasIterator := m.OwnProperty(o, semantics.SymbolIterator); hasSize || hasIterator {
			return true
		}
	}
	return false
}

// iteratorForm follows formatIterator.
func (p *printer) iteratorForm(f *form, id identity, kind string, pairs bool, rest []semantics.Value) {
	f.open = "[" + kind + " Iterator] {"
	if pairs {
		f.open = "[" + kind + " Entries] {"
	}
	if id.tag != "" && id.tag != kind+" Iterator" {
		f.open = "[" + id.tag + "] " + f.open
	}
	f.contents = func(level int) []string {
		if !pairs {
			return p.items(len(rest), func(i int) string { return p.value(rest[i], level) })
		}
		return p.items(len(rest)/2, func(i int) string {
			pair := []string{p.value(rest[2*i], level), p.value(rest[2*i+1], level)}
			return p.layOut(listing{open: "[", close: "]", entries: pair}, level)
		})
	}
}

// isPlainNative reports whether the branded object o has no properties in Node that it lacks here.
func isPlainNative(o *semantics.Object) bool {
	name := o.Template().Name
	return strings.Contains(name, "Iterator") || slices.Contains([]string{"Map", "Set", "WeakMap", "WeakSet"}, name)
}

// promiseState follows formatPromise.
func (p *printer) promiseState(o *semantics.Object, level int) string {
	switch state, result := o.PromiseState(); state {
	case semantics.PromisePending:
		return "<pending>"
	case semantics.PromiseRejected:
		return "<rejected> " + p.nested(result, level)
	default:
		return p.nested(result, level)
	}
}
