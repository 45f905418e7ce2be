package builtin

import (
	"strconv"
	"strings"

	js "github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/ir"
)

// A jsonParser reads JSON, and words its errors as V8's src/json/json-parser.cc does.
type jsonParser struct {
	m *js.Machine
	scanner
}

// ParseUnknownJSON parses text of which nothing is known, such as a file's content. While it is nil that is refused.
var ParseUnknownJSON func(m *js.Machine) js.Value

// ParseJSON is JSON.parse with no reviver.
func ParseJSON(m *js.Machine, text js.Value) js.Value {
	return jsonParse(m, js.Call{Args: []js.Value{text}})
}

func jsonParse(m *js.Machine, c js.Call) js.Value {
	source := m.ToText(c.Arg(0))
	if ParseUnknownJSON != nil && js.IsPassage(source) && !c.Arg(1).IsCallable() {
		return ParseUnknownJSON(m)
	}
	p := jsonParser{m: m, scanner: scanner{text: newText(m, m.ToString(js.Text(source)))}}
	v := p.value(0)
	if p.skipSpace(); p.peek() != endOfText {
		p.failAt("Unexpected non-whitespace character after JSON")
	}
	reviver := c.Arg(1)
	if !reviver.IsCallable() {
		return v
	}
	if code := reviver.Object().Code(); code == nil || code.Params > 2 || code.Rest != ir.NoSlot || code.Arguments != ir.NoSlot {
		m.Refuse("the third argument of a JSON.parse reviver")
	}
	return revive(m, reviver, wrapped(m, v), "", 0)
}

// revive is https://tc39.es/ecma262/#sec-internalizejsonproperty.
func revive(m *js.Machine, reviver, holder js.Value, key string, depth int) js.Value {
	checkNesting(m, depth)
	v := m.Get(holder, key)
	visit := func(key string) {
		if revived := revive(m, reviver, v, key, depth+1); revived.IsUndefined() {
			m.Delete(v.Object(), key)
		} else {
			m.Redefine(v.Object(), js.Property{Key: key, Value: revived, Attrs: js.Plain})
		}
	}
	if isArray(v) {
		for i := range lengthOf(m, v) {
			visit(strconv.Itoa(i))
		}
	} else if v.IsObject() {
		for _, key := range enumerableKeys(m, v.Object()) {
			visit(key)
		}
	}
	return m.Call(reviver, holder, js.String(key), v)
}

func (p *jsonParser) skipSpace() { p.acceptAll(" \t\n\r") }

func (p *jsonParser) acceptToken(token string) bool {
	p.skipSpace()
	return p.accept(token)
}

func (p *jsonParser) expect(token, complaint string) {
	if !p.acceptToken(token) {
		p.fail(complaint)
	}
}

func (p *jsonParser) value(depth int) js.Value {
	checkNesting(p.m, depth)
	p.m.Work(1)
	switch {
	case p.acceptToken("{"):
		return p.object(depth)
	case p.accept("["):
		return p.array(depth)
	case p.accept(`"`):
		return js.String(p.quoted())
	case strings.ContainsRune("-"+decimalDigits, p.peek()):
		return p.number()
	}
	for _, v := range [...]js.Value{js.True, js.False, js.Null} {
		if word := p.m.ToText(v); p.accept(word[:1]) {
			for i := 1; i < len(word); i++ {
				if !p.accept(word[i : i+1]) {
					p.unexpected()
				}
			}
			return v
		}
	}
	p.unexpected()
	return js.Undefined
}

func (p *jsonParser) object(depth int) js.Value {
	o := p.m.NewObject()
	if p.acceptToken("}") {
		return o.Value()
	}
	for first := true; first || p.acceptToken(","); first = false {
		if first {
			p.expect(`"`, "Expected property name or '}'")
		} else {
			p.expect(`"`, "Expected double-quoted property name")
		}
		key := p.quoted()
		if !p.acceptToken(":") {
			if !first {
				p.throw(anyWording)
			}
			p.fail("Expected ':' after property name")
		}
		p.m.Define(o, key, p.value(depth+1), js.Plain)
	}
	p.expect("}", "Expected ',' or '}' after property value")
	return o.Value()
}

func (p *jsonParser) array(depth int) js.Value {
	o := p.m.NewArray()
	if p.acceptToken("]") {
		return o.Value()
	}
	for first := true; first || p.acceptToken(","); first = false {
		p.m.Push(o, p.value(depth+1))
	}
	p.expect("]", "Expected ',' or ']' after array element")
	return o.Value()
}

func (p *jsonParser) number() js.Value {
	start := p.at
	p.accept("-")
	if p.accept("0") {
		if strings.ContainsRune(decimalDigits, p.peek()) {
			p.unexpected()
		}
	} else if !p.acceptAll(decimalDigits) {
		p.fail("No number after minus sign")
	}
	if p.accept(".") && !p.acceptAll(decimalDigits) {
		p.fail("Unterminated fractional number")
	}
	if p.accept("eE") {
		if p.accept("+-"); !p.acceptAll(decimalDigits) {
			p.fail("Exponent part is missing a number")
		}
	}
	return js.Number(js.ParseNumber(p.slice(start, p.at)))
}

// quoted reads the rest of a string.
func (p *jsonParser) quoted() string {
	var units []uint16
	for !p.accept(`"`) {
		switch r := p.peek(); {
		case r == endOfText:
			p.fail("Unterminated string")
		case r < ' ':
			p.fail("Bad control character in string literal")
		case p.accept(`\`):
			units = append(units, p.escape())
		default:
			units = append(units, uint16(r))
			p.at++
		}
	}
	return js.FromUnits(units)
}

func (p *jsonParser) escape() uint16 {
	r := p.peek()
	switch {
	case p.accept("/"):
		return '/'
	case p.accept(jsonEscapes):
		return uint16(jsonEscaped[strings.IndexRune(jsonEscapes, r)])
	case r == endOfText || r > 0xff:
		p.unexpected()
	case !p.accept("u"):
		p.fail("Bad escaped character")
	}
	for range 4 {
		if !p.accept(decimalDigits + "abcdefABCDEF") {
			p.fail("Bad Unicode escape")
		}
	}
	unit, _ := strconv.ParseUint(p.slice(p.at-4, p.at), 16, 16)
	return uint16(unit)
}

func (p *jsonParser) throw(message string) {
	p.m.Throw(p.m.Errorf(js.SyntaxErrorPrototype, "%s", message))
}

func (p *jsonParser) fail(complaint string) { p.failAt(complaint + " in JSON") }

func (p *jsonParser) failAt(complaint string) {
	complaint += " at position " + strconv.Itoa(p.at)
	if p.m.Supports(js.ES2024) { // the same V8 added the line and column
		before := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(p.slice(0, p.at))
		line, column := strings.Count(before, "\n")+1, js.UnitCount(before[strings.LastIndex(before, "\n")+1:])+1
		complaint += " (line " + strconv.Itoa(line) + " column " + strconv.Itoa(column) + ")"
	}
	p.throw(complaint)
}

func (p *jsonParser) unexpected() {
	switch r := p.peek(); {
	case r == endOfText:
		p.throw("Unexpected end of JSON input")
	case r == '"':
		p.fail("Unexpected string")
	case strings.ContainsRune("-"+decimalDigits, r):
		p.fail("Unexpected number")
	case p.s == "undefined", p.s == "NaN", p.s == "Infinity", p.s == "[object Object]":
		p.throw(`"` + p.s + `" is not valid JSON`)
	}
	const reach = 10
	excerpt := `"` + p.s + `"`
	if p.length() > 2*reach {
		excerpt = `"` + p.slice(max(0, p.at-reach), min(p.length(), p.at+reach)) + `"`
		if p.at >= reach {
			excerpt = "..." + excerpt
		}
		if p.at < p.length()-reach {
			excerpt += "..."
		}
	}
	p.throw("Unexpected token '" + p.slice(p.at, p.at+1) + "', " + excerpt + " is not valid JSON")
}
