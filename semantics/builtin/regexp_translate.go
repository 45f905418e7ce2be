package builtin

import (
	"slices"
	"strconv"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
)

// A translation is a pattern in Go's syntax that finds the same matches and captures.
type translation struct {
	expression  string
	names       []string // of each capture, with the whole match first
	lineAnchors bool
}

// A translator reads https://tc39.es/ecma262/#sec-patterns. It refuses what Go lacks or
// treats differently, and also what is not valid, since it does not know V8's wording for that.
type translator struct {
	translation
	m *js.Machine
	scanner
	out                                       []byte
	ignoreCase, multiline, dotAll, codePoints bool
}

// A shape is what a quantifier needs to know of the thing that it repeats.
type shape struct {
	nullable bool // it can match nothing
	captures bool // it has a capture
	optional bool // it has a capture that need not take part in a match
}

func translate(m *js.Machine, source, flags string) translation {
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	t := translator{m: m, ignoreCase: has("i"), multiline: has("m"), dotAll: has("s"), codePoints: has("u")}
	t.text, t.names = newText(m, source), []string{""}
	t.require(!has("d") && !has("v"), "the flag d or v")
	t.disjunction(0)
	t.requireValid(t.peek() == endOfText)
	t.expression = string(t.out)
	return t.translation
}

func (t *translator) require(ok bool, otherwise string) {
	if !ok {
		t.m.Refuse(otherwise + " in a regular expression")
	}
}

func (t *translator) requireValid(ok bool) { t.require(ok, "a syntax error") }

func (t *translator) emit(s string) { t.out = append(t.out, s...) }

func (t *translator) disjunction(depth int) shape {
	checkNesting(t.m, depth)
	whole := t.alternative(depth)
	for t.accept("|") {
		t.emit("|")
		next := t.alternative(depth)
		captures := whole.captures || next.captures
		whole = shape{whole.nullable || next.nullable, captures, captures}
	}
	return whole
}

func (t *translator) alternative(depth int) shape {
	whole := shape{nullable: true}
	for t.peek() != endOfText && t.peek() != '|' && t.peek() != ')' {
		t.m.Work(1)
		if t.assertion() {
			continue
		}
		next := t.quantified(t.atom(depth))
		whole = shape{whole.nullable && next.nullable, whole.captures || next.captures, whole.optional || next.optional}
	}
	return whole
}

func (t *translator) assertion() bool {
	start := t.at
	if !t.accept("^$") && !t.acceptWord(`\b`) && !t.acceptWord(`\B`) {
		return false
	}
	assertion := t.slice(start, t.at)
	t.require(assertion != `\B` || !t.codePoints, `\B under the flag u`) // V8 finds it inside a surrogate pair
	if t.multiline && len(assertion) == 1 {
		assertion, t.lineAnchors = "(?m:"+assertion+")", true
	}
	t.emit(assertion)
	return true
}

func (t *translator) atom(depth int) shape {
	_, _, isQuantifier := t.quantifier()
	t.requireValid(!isQuantifier)
	switch {
	case t.accept("("):
		return t.group(depth)
	case t.accept("["):
		t.emitClass(t.class())
	case t.accept("."):
		if t.dotAll {
			t.emit("(?s:.)")
		} else {
			t.emit(`[^\n\r\x{2028}\x{2029}]`)
		}
	default:
		t.requireValid(!t.codePoints || !strings.ContainsRune("{}]", t.peek()))
		t.emitClass(t.caseless(t.classAtom(false)))
	}
	return shape{}
}

func (t *translator) group(depth int) shape {
	capturing, name := !t.acceptWord("?:"), ""
	if capturing && t.accept("?") {
		t.require(t.accept("<") && t.peek() != '=' && t.peek() != '!', "a lookahead, a lookbehind or a modifier")
		start := t.at
		t.acceptAll(digitSymbols + "ABCDEFGHIJKLMNOPQRSTUVWXYZ_$")
		name = t.slice(start, t.at)
		t.require(t.accept(">") && name != "" && !isDigit(name[0]) && !slices.Contains(t.names, name), "this group name")
	}
	if capturing {
		t.emit("(")
		t.names = append(t.names, name)
	} else {
		t.emit("(?:")
	}
	inner := t.disjunction(depth + 1)
	t.requireValid(t.accept(")"))
	t.emit(")")
	inner.captures = inner.captures || capturing
	return inner
}

const unbounded = -1

// quantifier reads a quantifier, if one is next.
func (t *translator) quantifier() (least, most int, ok bool) {
	start := t.at
	switch {
	case t.accept("*"):
		return 0, unbounded, true
	case t.accept("+"):
		return 1, unbounded, true
	case t.accept("?"):
		return 0, 1, true
	case t.accept("{"):
		least = t.count()
		if most = least; t.accept(",") {
			most = t.count()
		}
		if least != unbounded && t.accept("}") {
			return least, most, true
		}
	}
	t.at = start
	return 0, 0, false
}

// count reads a decimal number, or gives unbounded.
func (t *translator) count() int {
	start := t.at
	if !t.acceptAll(decimalDigits) {
		return unbounded
	}
	n, _ := strconv.Atoi(t.slice(start, t.at))
	t.require(n <= 1000, "a count above 1000")
	return n
}

func (t *translator) quantified(atom shape) shape {
	least, most, ok := t.quantifier()
	if !ok {
		return atom
	}
	t.requireValid(most == unbounded || least <= most)
	// JavaScript rejects an empty iteration, and forgets captures at the start of each. Go does neither.
	t.require(!atom.nullable, "repeating something that can be empty")
	t.require(!atom.optional || most == 1, "repeating an optional capture")
	t.require(!atom.captures || most != 0, "a capture that is repeated no times")
	t.emit("{" + strconv.Itoa(least) + ",")
	if most != unbounded {
		t.emit(strconv.Itoa(most))
	}
	if t.emit("}"); t.accept("?") {
		t.emit("?")
	}
	return shape{least == 0, atom.captures, atom.optional || atom.captures && least == 0}
}
