package console

import (
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/semantics"
)

// maxNesting is well below the depth at which Node's own printing runs out of stack.
const maxNesting = 500

// Inspect is util.inspect. The result may have placeholders.
func Inspect(m *semantics.Machine, v semantics.Value, options Options) string {
	p := printer{m: m, Options: options}
	text := p.value(v, 0)
	if options.Colors {
		return semantics.Passage("coloured value")
	}
	return text
}

// A printer holds the state of one call of Inspect.
type printer struct {
	Options
	cycles
	m           *semantics.Machine
	indent      int
	nesting     int
	latestLevel int // of the entries of the object that was opened last
}

// value follows formatValue. level counts the objects around v.
func (p *printer) value(v semantics.Value, level int) string {
	o := v.Object()
	if o == nil {
		return p.primitive(v)
	}
	if p.nesting++; p.nesting > maxNesting {
		p.m.RefuseWithHelp("printing a value nested more than "+strconv.Itoa(maxNesting)+" deep is not modelled", "give a smaller depth")
	}
	text, customised := p.custom(o, level)
	if !customised {
		text = p.object(o, level)
	}
	p.nesting--
	p.m.Work(1)
	p.m.CheckStringLength(len(text))
	return text
}

// nested prints a value inside another.
func (p *printer) nested(v semantics.Value, level int) string {
	p.indent += 2
	text := p.value(v, level)
	p.indent -= 2
	return text
}

// custom calls the object's own way to print, if it has one.
func (p *printer) custom(o *semantics.Object, level int) (text string, ok bool) {
	if !p.CustomInspect {
		return "", false
	}
	m := p.m
	method := m.Get(o.Value(), customSymbol)
	if !method.IsCallable() || method.Object() == m.Intrinsic(InspectFunction) {
		return "", false
	}
	if own, _ := m.OwnProperty(o, "constructor"); own.Value.IsCallable() && m.Get(own.Value, "prototype") == o.Value() {
		return "", false
	}
	depth := semantics.Null
	if p.Depth != Unlimited {
		depth = semantics.Int(p.Depth - level)
	}
	switch result := m.Call(method, o.Value(), depth, p.Options.object(m), m.Intrinsic(InspectFunction).Value()); {
	case result == o.Value():
		return "", false
	case isString(result):
		return p.indented(result.Str()), true
	default:
		return p.value(result, level), true
	}
}

// A form is how one object prints, short of printing what it holds.
type form struct {
	listing
	// whole, if set, is the entire text.
	whole string
	// keys are the own properties to show.
	keys []string
	// contents, if set, returns the entries that go before the properties.
	contents func(level int) []string
}

// object follows formatRaw.
func (p *printer) object(o *semantics.Object, level int) string {
	if text, ok := p.reference(o); ok {
		return text
	}
	id := p.identify(o)
	f := p.formOf(o, id, level)
	switch {
	case !isKnown(f.whole):
		// What it hides may or may not have been opened, so assume what keeps every layout possible.
		p.latestLevel = min(p.latestLevel, level)
		return p.hide(p.m, o, f.whole)
	case f.whole != "":
		return f.whole
	case f.contents == nil && len(f.keys) == 0 && f.base != "":
		return f.base
	case f.contents == nil && len(f.keys) == 0:
		return f.open + f.close
	case level > p.Depth:
		return p.summary(o, id)
	}
	p.open, p.latestLevel = append(p.open, o), level+1
	p.fill(&f, o, level+1)
	p.open = p.open[:len(p.open)-1]
	p.mark(&f.listing, o)
	return p.layOut(f.listing, level+1)
}

// fill prints the entries of f.
func (p *printer) fill(f *form, o *semantics.Object, level int) {
	if f.contents != nil {
		f.entries = f.contents(level)
	}
	unsorted := 0
	if f.groups {
		unsorted = len(f.entries)
	}
	var properties collector
	for _, key := range f.keys {
		property, _ := p.m.OwnProperty(o, key)
		properties.add(p.m, p.property(property, level))
	}
	f.entries = append(f.entries, properties.entries...)
	f.numeric = f.groups && startsWithNumbers(o, len(f.entries))
	if p.Sorted {
		sortEntries(f.entries[unsorted:])
	}
}

// sortEntries sorts as the option asks, and hides the entries if a placeholder could decide their order.
func sortEntries(entries []string) {
	start := func(entry string) string { return semantics.KnownParts(entry)[0] }
	slices.SortStableFunc(entries, func(a, b string) int { return semantics.CompareStrings(start(a), start(b)) })
	for i := 1; i < len(entries); i++ {
		a, b := entries[i-1], entries[i]
		if !isKnown(a) && strings.HasPrefix(start(b), start(a)) {
			for j := range entries {
				entries[j] = semantics.Passage("entry")
			}
			return
		}
	}
}

// A collector gathers entries, and stops the run before they outgrow the limit on strings.
type collector struct {
	entries []string
	bytes   int
}

func (c *collector) add(m *semantics.Machine, entry string) {
	m.Work(1)
	c.entries = append(c.entries, entry)
	if c.bytes += len(entry); c.bytes > semantics.MaxStringBytes {
		m.CheckStringLength(c.bytes)
	}
}

// property follows formatProperty.
func (p *printer) property(property semantics.Property, level int) string {
	var text string
	switch get, set, isAccessor := property.Accessor(); {
	case !isAccessor:
		text = p.nested(property.Value, level)
	case get.IsUndefined() && set.IsUndefined():
		text = "undefined"
	case set.IsUndefined():
		text = "[Getter]"
	case get.IsUndefined():
		text = "[Setter]"
	default:
		text = "[Getter/Setter]"
	}
	return p.keyName(property) + ": " + text
}

// formOf picks the form of o, in formatRaw's order.
func (p *printer) formOf(o *semantics.Object, id identity, level int) form {
	if label := p.unmodelled(o); label != "" {
		return form{whole: semantics.Passage(label)}
	}
	f := form{listing: listing{open: "{", close: "}"}, keys: p.keysOf(o)}
	switch shaper := shaperOf(o); {
	case p.collection(&f, o, id):
	case o.Class() == semantics.ClassFunction:
		f.base = p.functionBase(o, id)
	case id.constructor == "Object" && o.Class() == semantics.ClassArguments:
		f.open = "[Arguments] {"
	case id.constructor == "Object" && id.tag == "" && shaper == nil:
	case shaper != nil && p.shaped(&f, o, id, shaper(p.m, o), level):
	case id.constructor == "Object":
		if id.tag != "" {
			f.open = p.prefix(id, "", "") + "{"
		}
	case p.isError(o):
		p.errorForm(&f, o, id)
	case o.Class() == semantics.ClassPromise:
		f.open = p.prefix(id, "Promise", "") + "{"
		f.contents = func(level int) []string { return []string{p.promiseState(o, level)} }
	case o.Class() == semantics.ClassPrimitive:
		f.base = p.boxedBase(o, id)
	default:
		f.open = p.className(o, id) + "{"
	}
	return f
}

// keysOf returns the own keys to show, without those of elements and characters.
func (p *printer) keysOf(o *semantics.Object) []string {
	keys := p.m.NamedKeys(o)
	p.m.Work(len(keys))
	switch {
	case p.ShowHidden && o.Class() == semantics.ClassArray:
		return append([]string{"length"}, keys...)
	case p.ShowHidden:
		return keys
	case o.HasLazyProperties():
		return nil // a look at the prototype property would create it, and so change the state
	}
	return slices.DeleteFunc(keys, func(key string) bool {
		property, _ := p.m.OwnProperty(o, key)
		return property.Attrs&semantics.Enumerable == 0
	})
}

func (p *printer) boxedBase(o *semantics.Object, id identity) string {
	v := o.Slots()[0]
	kind := strings.ToUpper(v.TypeOf()[:1]) + v.TypeOf()[1:]
	switch {
	case id.nullPrototype:
		kind += " (null prototype)"
	case id.constructor != kind:
		kind += " (" + id.constructor + ")"
	}
	return "[" + kind + ": " + p.primitive(v) + "]" + id.tagSuffix()
}
