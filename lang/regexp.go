package lang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
)

// A regExpChecker finds the early errors of a regular expression
// (https://tc39.es/ecma262/#sec-patterns, and Annex B.1.2 without the u and v
// flags). It does not know which Unicode properties exist.
type regExpChecker struct {
	scanner
	span          Span
	unicode, sets bool // whether it has the flag u or v; whether v
	groups        int
	named         bool           // whether any group has a name
	names         map[string]int // where each name was last declared
	references    []string
	open          []disjunction
	lowSurrogate  rune // the unread half of a character in a class, without u or v
}

// A disjunction holds where an open group starts, and where its current alternative does.
type disjunction struct{ start, alternative int }

func checkRegExp(lit *RegExpLit) {
	c := &regExpChecker{
		scanner: scanner{text: lit.Pattern}, span: lit.Span(), names: map[string]int{},
		unicode: strings.ContainsAny(lit.Flags, "uv"), sets: strings.Contains(lit.Flags, "v"),
	}
	c.require(distinctFlags(lit.Flags, "dgimsuvy") && (!c.sets || !strings.Contains(lit.Flags, "u")), "its flags are unknown, repeated or in conflict")
	c.countGroups()
	c.disjunction()
	c.require(c.peek() == endOfText, "a ) has nothing to close")
	for _, name := range c.references {
		_, declared := c.names[name]
		c.require(declared, "no group is named "+quote(name))
	}
}

func (c *regExpChecker) require(ok bool, problem string) {
	if !ok {
		fail(c.span, "this regular expression is not valid: "+problem, "")
	}
}

func distinctFlags(flags, allowed string) bool {
	for i, flag := range flags {
		if !strings.ContainsRune(allowed, flag) || strings.ContainsRune(flags[:i], flag) {
			return false
		}
	}
	return true
}

// countGroups looks ahead, since what \1 and \k mean depends on groups that may come later.
func (c *regExpChecker) countGroups() {
	s := c.scanner
	for inClass := false; s.peek() != endOfText; {
		switch r := s.advance(); {
		case r == '\\':
			s.advance()
		case r == '[' || r == ']':
			inClass = r == '['
		case r != '(' || inClass:
		case !s.ahead("?"):
			c.groups++
		case s.ahead("?<") && !s.ahead("?<=") && !s.ahead("?<!"):
			c.groups++
			c.named = true
		}
	}
}

// enter opens a group or a nested class, and returns the function that closes it.
func (c *regExpChecker) enter() (leave func()) {
	if len(c.open) > maxNesting {
		panic(tooDeep(c.span))
	}
	c.open = append(c.open, disjunction{c.pos, c.pos})
	return func() { c.open = c.open[:len(c.open)-1] }
}

func (c *regExpChecker) disjunction() {
	defer c.enter()()
	for c.peek() != endOfText && !c.ahead(")") {
		if c.accept("|") {
			c.open[len(c.open)-1].alternative = c.pos
			continue
		}
		c.require(!c.quantifier(), "there is nothing to repeat")
		if repeatable := c.atom(); repeatable {
			c.quantifier()
		}
	}
}

func (c *regExpChecker) decimal() string {
	start := c.pos
	for isDigit(c.peek()) {
		c.pos++
	}
	return c.text[start:c.pos]
}

// compareDecimals compares runs of digits of any length.
func compareDecimals(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b))
}

func (c *regExpChecker) quantifier() bool {
	if start := c.pos; c.accept("{") {
		least, most := c.decimal(), ""
		if c.accept(",") {
			most = c.decimal()
		}
		if least == "" || !c.accept("}") {
			c.pos = start
			return false
		}
		c.require(most == "" || compareDecimals(least, most) <= 0, "the numbers in {} are out of order")
	} else if !c.accept("*") && !c.accept("+") && !c.accept("?") {
		return false
	}
	c.accept("?")
	return true
}

func (c *regExpChecker) atom() (repeatable bool) {
	switch r := c.advance(); r {
	case '^', '$':
		return false
	case '(':
		return c.group()
	case '[':
		c.class()
	case '\\':
		return c.atomEscape()
	case '{', '}', ']':
		c.require(!c.unicode, "a lone "+string(r)+" needs a backslash")
	}
	return true
}

func (c *regExpChecker) group() (repeatable bool) {
	repeatable = true
	switch {
	case c.accept("?=") || c.accept("?!"):
		repeatable = !c.unicode
	case c.accept("?<=") || c.accept("?<!"):
		repeatable = false
	case c.accept("?<"):
		c.declare(c.groupName())
	case c.accept("?"):
		modifiers, _, found := strings.Cut(c.text[c.pos:], ":")
		c.require(found && modifiers != "-" && distinctFlags(modifiers, "ims-"), "(? starts no known kind of group")
		c.pos += len(modifiers) + 1
	}
	c.disjunction()
	c.require(c.accept(")"), "a ( is never closed")
	return repeatable
}

// declare allows a name twice only in different alternatives.
func (c *regExpChecker) declare(name string) {
	if earlier, seen := c.names[name]; seen {
		apart := slices.ContainsFunc(c.open, func(d disjunction) bool { return d.start < earlier && earlier < d.alternative })
		c.require(apart, "two groups are named "+quote(name))
	}
	c.names[name] = c.pos - len(">")
}

func (c *regExpChecker) groupName() string {
	var name []rune
	for fits := isNameStart; name == nil || !c.accept(">"); fits = isNamePart {
		r := c.advance()
		if r == '\\' && c.accept("u") {
			r = c.codePointEscape()
		}
		c.require(fits(r), "a group's name is malformed")
		name = append(name, r)
	}
	return string(name)
}

// codePointEscape reads what follows \u, joining an escaped surrogate pair.
func (c *regExpChecker) codePointEscape() rune {
	braced := c.ahead("{")
	r := c.unicodeEscape()
	if next := c.scanner; !braced && next.accept(`\u`) {
		if pair := utf16.DecodeRune(r, next.hexDigits(4)); utf16.RuneLen(pair) == 2 {
			c.pos = next.pos
			return pair
		}
	}
	return r
}

func (c *regExpChecker) atomEscape() (repeatable bool) {
	switch r := c.peek(); {
	case c.accept("b") || c.accept("B"):
		return false
	case (c.unicode || c.named) && c.accept("k"):
		c.require(c.accept("<"), `\k needs the name of a group`)
		c.references = append(c.references, c.groupName())
	case c.unicode && isDigit(r) && r != '0':
		c.require(compareDecimals(c.decimal(), strconv.Itoa(c.groups)) <= 0, "it refers to a group that does not exist")
	default:
		c.characterEscape(false)
	}
	return true
}

// What a class member is, when not one character.
const (
	manyCharacters = -3 - iota // such as \d
	manyStrings                // such as \q{ab}, which cannot be negated
)

// characterEscape reads what follows a backslash, and returns the character that it means.
func (c *regExpChecker) characterEscape(inClass bool) rune {
	start := c.pos
	r := c.strictEscape(inClass)
	if r != badEscape {
		return r
	}
	c.require(!c.unicode, quote(`\`+c.text[start:c.pos])+" is not a known escape")
	c.pos = start
	switch r := c.classCharacter(); {
	case digitValue(r) < 8:
		return c.octalEscape(r)
	case r == 'c' && inClass && (isDigit(c.peek()) || c.ahead("_")):
		return c.advance() % 32
	case r == 'c':
		c.pos = start
		return '\\'
	default:
		c.require(r != 'k' || !c.named, `\k needs the name of a group`)
		if !inClass {
			c.lowSurrogate = 0
		}
		return r
	}
}

func (c *regExpChecker) strictEscape(inClass bool) rune {
	switch r := c.peek(); {
	case strings.ContainsRune("bfnrtvx0", r):
		return c.escape(false)
	case c.accept("u"):
		if c.unicode {
			return c.codePointEscape()
		}
		return c.hexDigits(4)
	}
	switch r := c.advance(); {
	case strings.ContainsRune("dDsSwW", r):
		return manyCharacters
	case c.unicode && (r == 'p' || r == 'P'):
		return c.property(r == 'P')
	case r == 'c' && 'a' <= c.peek()|' ' && c.peek()|' ' <= 'z':
		return c.advance() % 32
	case strings.ContainsRune(`^$\.*+?()[]{}|/`, r), inClass && (r == '-' || c.sets && strings.ContainsRune("&!#%,:;<=>@`~", r)):
		return r
	}
	return badEscape
}

func (c *regExpChecker) property(negated bool) rune {
	name, _, closed := strings.Cut(c.text[c.pos:], "}")
	c.require(closed && len(name) > 1 && name[0] == '{' && !strings.ContainsFunc(name[1:], func(r rune) bool { return !isNamePart(r) && r != '=' }),
		`\p needs a property in braces`)
	c.pos += len(name) + 1
	// https://tc39.es/ecma262/#table-binary-unicode-properties-of-strings
	if hasAnyPrefix(name[1:], "RGI_", "Basic_Emoji", "Emoji_Keycap_Sequence") {
		c.require(c.sets && !negated, "a property of strings needs the v flag, and cannot be negated")
		return manyStrings
	}
	return manyCharacters
}

// classCharacter reads a code point, or without u and v a UTF-16 code unit.
func (c *regExpChecker) classCharacter() rune {
	r := c.advance()
	c.require(r != endOfText, "a [ is never closed")
	if !c.unicode && utf16.RuneLen(r) == 2 {
		r, c.lowSurrogate = utf16.EncodeRune(r)
	}
	return r
}

func (c *regExpChecker) classAtom() (r rune) {
	switch {
	case c.lowSurrogate != 0:
		r, c.lowSurrogate = c.lowSurrogate, 0
		return r
	case c.accept(`\`):
		return c.characterEscape(true)
	case c.sets:
		r = c.peek()
		doubled := strings.ContainsRune("&!#$%*+,.:;<=>?@^`~", r) && c.ahead(string([]rune{r, r}))
		c.require(!doubled && !strings.ContainsRune("()[]{}/-|", r), "with the v flag, "+string(r)+" needs a backslash here")
	}
	return c.classCharacter()
}

func (c *regExpChecker) checkRange(from, to rune) {
	if from < 0 || to < 0 {
		c.require(!c.unicode, "a range needs one character at each end")
	} else {
		c.require(from <= to, "a range in [] is out of order")
	}
}

// class reads what follows a [.
func (c *regExpChecker) class() rune {
	negated := c.accept("^")
	if c.sets {
		defer c.enter()()
		hasStrings := c.setContents()
		c.require(!hasStrings || !negated, "a negated class cannot hold strings")
		return setKind(hasStrings)
	}
	for c.lowSurrogate != 0 || !c.accept("]") {
		if from := c.classAtom(); c.lowSurrogate == 0 && !c.ahead("-]") && c.accept("-") {
			c.checkRange(from, c.classAtom())
		}
	}
	return manyCharacters
}

func setKind(hasStrings bool) rune {
	if hasStrings {
		return manyStrings
	}
	return manyCharacters
}

// setContents reads a class under the v flag: a union, an intersection or a difference.
func (c *regExpChecker) setContents() (hasStrings bool) {
	if c.accept("]") {
		return false
	}
	operand := c.setOperand()
	hasStrings = operand == manyStrings
	for _, op := range []string{"&&", "--"} {
		if !c.ahead(op) {
			continue
		}
		for !c.accept("]") {
			c.require(!c.ahead("&&&") && c.accept(op), "operators in a class cannot be mixed without nested brackets")
			if c.setOperand() != manyStrings && op == "&&" {
				hasStrings = false
			}
		}
		return hasStrings
	}
	for {
		if c.accept("-") {
			c.checkRange(operand, c.setOperand())
		}
		if c.accept("]") {
			return hasStrings
		}
		operand = c.setOperand()
		hasStrings = hasStrings || operand == manyStrings
	}
}

func (c *regExpChecker) setOperand() rune {
	if c.accept("[") {
		return c.class()
	}
	if !c.accept(`\q{`) {
		return c.classAtom()
	}
	hasStrings := false
	for length := 0; ; {
		if !c.ahead("|") && !c.ahead("}") {
			c.require(c.classAtom() >= 0, `\q{} can hold only characters`)
			length++
			continue
		}
		hasStrings, length = hasStrings || length != 1, 0
		if c.advance() == '}' {
			return setKind(hasStrings)
		}
	}
}
