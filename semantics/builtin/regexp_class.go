package builtin

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	js "github.com/orderchk/orderchk/semantics"
)

// A charSet is a set of characters, as ranges in any order.
type charSet []charRange

type charRange struct{ low, high rune }

func (s charSet) complement() (rest charSet) {
	next := rune(0)
	for _, r := range slices.SortedFunc(slices.Values(s), func(a, b charRange) int { return cmp.Compare(a.low, b.low) }) {
		if r.low > next {
			rest = append(rest, charRange{next, r.low - 1})
		}
		next = max(next, r.high+1)
	}
	if next <= unicode.MaxRune {
		rest = append(rest, charRange{next, unicode.MaxRune})
	}
	return rest
}

func (t *translator) emitClass(set charSet) {
	if len(set) == 0 {
		t.emit(`[^\x00-\x{10ffff}]`)
		return
	}
	t.emit("[")
	for _, r := range set {
		t.out = fmt.Appendf(t.out, `\x{%x}-\x{%x}`, r.low, r.high)
	}
	t.emit("]")
}

// caseless adds the other case of a character or a range, under the flag i. The sets that
// escapes such as \W stand for have several ranges or no letters, and already have both cases.
func (t *translator) caseless(set charSet) charSet {
	if !t.ignoreCase || len(set) != 1 {
		return set
	}
	for r, high := set[0].low, set[0].high; r <= high; r++ {
		if r > unicode.MaxASCII {
			t.require(unicode.SimpleFold(r) == r && !hasRecentCase(r) && !unicode.IsLower(r), "ignoring the case of letters beyond ASCII")
		} else if unicode.IsLetter(r) {
			set = append(set, charRange{r ^ 0x20, r ^ 0x20})
		}
	}
	return set
}

// class reads the rest of a character class.
func (t *translator) class() (set charSet) {
	negated := t.accept("^")
	for !t.accept("]") {
		atom := t.classAtom(true)
		if !t.hasAt(text{s: "-]"}, t.at) && t.accept("-") {
			last := t.classAtom(true)
			if atom.isSingle() && last.isSingle() {
				t.requireValid(atom[0].low <= last[0].low)
				atom = charSet{{atom[0].low, last[0].low}}
			} else {
				t.requireValid(!t.codePoints)
				set = append(append(set, t.caseless(last)...), charRange{'-', '-'})
			}
		}
		set = append(set, t.caseless(atom)...)
	}
	if negated {
		return set.complement()
	}
	return set
}

func (s charSet) isSingle() bool { return len(s) == 1 && s[0].low == s[0].high }

// classAtom reads one character, or an escape.
func (t *translator) classAtom(inClass bool) charSet {
	if !t.accept(`\`) {
		r := t.character()
		return charSet{{r, r}}
	}
	letter := t.peek()
	if !t.accept("dDsSwW") {
		r := t.escape(inClass)
		return charSet{{r, r}}
	}
	var set charSet
	switch unicode.ToLower(letter) {
	case 'd':
		set = charSet{{'0', '9'}}
	case 'w':
		set = charSet{{'0', '9'}, {'A', 'Z'}, {'_', '_'}, {'a', 'z'}}
	default:
		for _, r := range js.Spaces {
			set = append(set, charRange{r, r})
		}
	}
	if unicode.IsUpper(letter) {
		return set.complement()
	}
	return set
}

func (t *translator) character() rune {
	t.requireValid(t.peek() != endOfText)
	r, units := t.peek(), 1
	if t.codePoints {
		r, units = t.codePoint(t.at)
	}
	t.at += units
	return r
}

// escape reads what follows a backslash and stands for one character.
func (t *translator) escape(inClass bool) rune {
	r := t.character()
	if i := strings.IndexRune("tnvfr", r); i >= 0 {
		return '\t' + rune(i)
	}
	switch {
	case r == 'b' && inClass:
		return '\b'
	case r == '0' && !strings.ContainsRune(decimalDigits, t.peek()):
		return 0
	case r == 'x':
		return t.hex(2)
	case r == 'u' && t.codePoints && t.accept("{"):
		r = t.hex(countDigits(t.slice(t.at, min(t.at+8, t.length())), 16))
		t.requireValid(t.accept("}") && r <= unicode.MaxRune)
		return r
	case r == 'u':
		r = t.hex(4)
		t.require(!t.codePoints || !utf16.IsSurrogate(r), "an escaped surrogate")
		return r
	}
	t.require(r != 'k' && !unicode.IsDigit(r), "a backreference")
	t.require(r != 'p' && r != 'P', "a Unicode property")
	t.require(r != 'c', "a control escape")
	t.requireValid(!t.codePoints || strings.ContainsRune(`^$\.*+?()[]{}|/`, r) || inClass && r == '-')
	return r
}

func (t *translator) hex(digits int) rune {
	end := min(t.at+digits, t.length())
	n, err := strconv.ParseUint(t.slice(t.at, end), 16, 31)
	t.require(err == nil && end == t.at+digits, "an incomplete escape")
	t.at = end
	return rune(n)
}
