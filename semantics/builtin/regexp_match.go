package builtin

import (
	"slices"

	js "github.com/orderchk/orderchk/semantics"
)

var matchIteratorPrototype = &js.Builtin{Name: "RegExp String Iterator", Proto: js.IteratorPrototype}

// The methods that run a regular expression.
func init() {
	regExpPrototype.Add(
		regExpMethod("exec", 1, func(s searcher, _ js.Call) js.Value { return s.result(s.exec()) }),
		regExpMethod("test", 1, func(s searcher, _ js.Call) js.Value { return js.Bool(s.exec() != nil) }),
		regExpMethod(js.SymbolMatch, 1, regExpMatch),
		regExpMethod(js.SymbolMatchAll, 1, regExpMatchAll),
		regExpMethod(js.SymbolSearch, 1, regExpSearch),
		regExpMethod(js.SymbolSplit, 2, regExpSplit),
		js.Method(js.SymbolReplace, 2, regExpReplace),
	)
	matchIteratorPrototype.Add(js.Method("next", 0, matchIteratorNext), js.Tag("RegExp String Iterator"))
}

// A searcher applies a regular expression to one string.
type searcher struct {
	*pattern
	m       *js.Machine
	regExp  js.Value
	subject text
}

// plainRegExp returns the receiver if the program can observe none of the standard's many reads of it.
func plainRegExp(m *js.Machine, c js.Call) *js.Object {
	o := c.This.Branded(regExpBrand)
	if o == nil || o.Proto() != m.Intrinsic(regExpPrototype) || !m.Pristine(regExpPrototype) ||
		!m.Pristine(regExpConstructor) || len(m.OwnKeys(o)) > 1 {
		m.Refuse("matching with a subclassed or altered regular expression")
	}
	return o
}

func newSearcher(m *js.Machine, regExp *js.Object, subject string) searcher {
	p := compilePattern(m, regExp.Slots()[regExpSource].Str(), regExp.Slots()[regExpFlags].Str())
	return searcher{p, m, regExp.Value(), p.accept(m, subject)}
}

func regExpMethod(key string, length int, call func(searcher, js.Call) js.Value) js.Member {
	return js.Method(key, length, func(m *js.Machine, c js.Call) js.Value {
		plainRegExp(m, c)
		subject := m.ToString(c.Arg(0)) // which could alter the receiver
		return call(newSearcher(m, plainRegExp(m, c), subject), c)
	})
}

func (s searcher) lastIndex() int { return max(0, s.m.ToInteger(s.m.Get(s.regExp, "lastIndex"))) }

func (s searcher) setLastIndex(i int) { s.m.Set(s.regExp, "lastIndex", js.Int(i), true) }

// exec is https://tc39.es/ecma262/#sec-regexpbuiltinexec. It returns nil if there is no match.
func (s searcher) exec() *match {
	from, sticky := s.lastIndex(), s.has('y')
	if !sticky && !s.has('g') {
		return s.find(0, false)
	}
	found := s.find(from, sticky)
	if found == nil {
		s.setLastIndex(0)
	} else {
		s.setLastIndex(found.end)
	}
	return found
}

// find returns the first match from a position on, or only one at that position.
func (s searcher) find(from int, anchored bool) *match {
	places := s.locate(s.m, s.subject, from, anchored)
	if places == nil {
		return nil
	}
	found := &match{start: places[0], end: places[1], captures: make([]js.Value, len(places)/2)}
	for i := range found.captures {
		if start, end := places[2*i], places[2*i+1]; start >= 0 {
			found.captures[i] = js.String(s.subject.slice(start, end))
		}
		if s.names[i] == "" {
			continue
		}
		if found.groups.IsUndefined() {
			found.groups = js.NewInstance(js.ClassObject, nil).Value()
		}
		s.m.Define(found.groups.Object(), s.names[i], found.captures[i], js.Plain)
	}
	return found
}

// advance is https://tc39.es/ecma262/#sec-advancestringindex.
func (s searcher) advance(i int) int {
	if !s.has('u') || i >= s.subject.length() {
		return i + 1
	}
	_, units := s.subject.codePoint(i)
	return i + units
}

// execGlobal is exec that moves on past an empty match.
func (s searcher) execGlobal() *match {
	found := s.exec()
	if found != nil && found.start == found.end {
		s.setLastIndex(s.advance(found.end))
	}
	return found
}

// all returns every match if the expression is global, and otherwise at most one.
func (s searcher) all() (matches []*match) {
	if !s.has('g') {
		return slices.DeleteFunc([]*match{s.exec()}, func(found *match) bool { return found == nil })
	}
	s.setLastIndex(0)
	for found := s.execGlobal(); found != nil; found = s.execGlobal() {
		matches = append(matches, found)
		s.m.CheckArrayLength(len(matches))
	}
	return matches
}

// result returns the array that exec gives for a match, or null.
func (s searcher) result(found *match) js.Value {
	if found == nil {
		return js.Null
	}
	o := s.m.NewArray(found.captures...)
	s.m.Define(o, "index", js.Int(found.start), js.Plain)
	s.m.Define(o, "input", js.String(s.subject.s), js.Plain)
	s.m.Define(o, "groups", found.groups, js.Plain)
	return o.Value()
}

func regExpMatch(s searcher, _ js.Call) js.Value {
	if !s.has('g') {
		return s.result(s.exec())
	}
	matches := s.all()
	if len(matches) == 0 {
		return js.Null
	}
	return tabulate(s.m, len(matches), func(i int) js.Value { return matches[i].captures[0] })
}

func regExpMatchAll(s searcher, c js.Call) js.Value {
	from := s.lastIndex()
	s.regExp = newRegExp(s.m, c.This.Object().Slots()[regExpSource].Str(), s.flags)
	s.setLastIndex(from)
	return newIterator(s.m, matchIteratorPrototype, js.String(s.subject.s), s.regExp)
}

// matchIteratorNext keeps its position in a regular expression of its own.
func matchIteratorNext(m *js.Machine, c js.Call) js.Value {
	iterator := thisBranded(m, c, matchIteratorPrototype)
	slots := iterator.Slots()
	if slots[iteratorTarget].IsUndefined() {
		return finish(m, iterator)
	}
	s := newSearcher(m, plainRegExp(m, js.Call{This: slots[iteratorPosition]}), slots[iteratorTarget].Str())
	found := s.execGlobal()
	if found == nil {
		return finish(m, iterator)
	}
	if !s.has('g') {
		finish(m, iterator)
	}
	return m.IteratorResult(s.result(found), false)
}

func regExpSearch(s searcher, _ js.Call) js.Value {
	if lastIndex, _ := s.m.OwnProperty(s.regExp.Object(), "lastIndex"); lastIndex.Attrs&js.Writable == 0 {
		s.m.Refuse("searching with a frozen regular expression")
	}
	if found := s.find(0, s.has('y')); found != nil {
		return js.Int(found.start)
	}
	return js.Int(-1)
}

func regExpReplace(m *js.Machine, c js.Call) js.Value {
	plainRegExp(m, c)
	subject := m.ToText(c.Arg(0))
	if isOpaque(subject) && !c.Arg(1).IsObject() {
		// Without the flags g and y, or with g, lastIndex does not depend on the subject.
		if s := newSearcher(m, plainRegExp(m, c), ""); s.has('g') || !s.has('y') {
			result := blur(subject + m.ToText(c.Arg(1)))
			s.all()
			return result
		}
	}
	r := newReplacer(m, newText(m, m.ToString(js.Text(subject))), c.Arg(1))
	for _, found := range newSearcher(m, plainRegExp(m, c), subject).all() {
		r.replace(*found)
	}
	return r.finish()
}

// regExpSplit is https://tc39.es/ecma262/#sec-regexp.prototype-%25symbol.split%25.
func regExpSplit(s searcher, c js.Call) js.Value {
	limit, length := splitLimit(s.m, c.Arg(1)), s.subject.length()
	if length == 0 && s.find(0, true) != nil {
		limit = 0
	}
	var parts []js.Value
	start := 0
	for from := 0; from < length && len(parts) < limit; {
		found := s.find(from, false)
		if found == nil || found.start >= length {
			break
		}
		if found.end == start {
			from = s.advance(from)
			continue
		}
		parts = append(append(parts, js.String(s.subject.slice(start, found.start))), found.captures[1:]...)
		s.m.CheckArrayLength(len(parts))
		start, from = found.end, found.end
	}
	parts = append(parts, js.String(s.subject.slice(start, length)))
	return s.m.NewArray(parts[:min(len(parts), limit)]...).Value()
}
