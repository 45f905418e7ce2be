package lang

import (
	"io"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"
)

// The types of token. A type says what a token does where it stands, so the
// same text can have several: "+" is a tPrefix or a tBinOp.
const (
	tPunct       lexer.TokenType = iota // punctuation that the grammar matches by text
	tName                               // a variable, or any word that names a property
	tPrivate                            // #name
	tString                             // with its quotes
	tAtom                               // a number, a regular expression, or a word such as this or null
	tKeyword                            // a reserved word with no type of its own
	tDeclare                            // var, const, or a let that declares
	tFunction                           // function, and an async before it
	tYield                              // yield in a generator
	tLabel                              // a name before the colon of a labelled statement
	tModifier                           // static, async, get, set or * before a key; async before an arrow
	tPrefix                             // a unary operator, await or new
	tPostfix                            // ++ or -- after its operand
	tBinOp                              // a binary or logical operator
	tAssignOp                           // =, += and the like
	tLink                               // . ?. ( or [ that extends the operand before it
	tClose                              // ) ] or }
	tBacktick                           // opens a template
	tChunk                              // the text of a template, perhaps empty
	tTemplateEnd                        // closes a template
	tArrowAhead                         // zero width, before an arrow function
	tNewline                            // zero width, before the first token of a line
	tInvalid                            // where the lexer gave up; no rule matches it
)

type token struct {
	text    string
	typ     lexer.TokenType
	start   int32
	newline bool     // a line ends between the previous token and this one
	arrow   bool     // an arrow function starts here
	at      position // what the lexer expected here
}

func (t token) span() Span { return Span{t.start, t.start + int32(len(t.text))} }

// is reports whether t has the given type and text.
func (t token) is(typ lexer.TokenType, text string) bool { return t.typ == typ && t.text == text }

// definition is the lexer as participle sees it.
type definition struct{}

var symbols = sync.OnceValue(func() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{
		"Name": tName, "Private": tPrivate, "String": tString, "Atom": tAtom,
		"Keyword": tKeyword, "Declare": tDeclare, "Function": tFunction, "Yield": tYield,
		"Label": tLabel, "Modifier": tModifier, "Prefix": tPrefix, "Postfix": tPostfix,
		"BinOp": tBinOp, "AssignOp": tAssignOp, "Link": tLink, "Close": tClose,
		"Backtick": tBacktick, "Chunk": tChunk, "TemplateEnd": tTemplateEnd,
		"ArrowAhead": tArrowAhead, "NL": tNewline,
	}
})

func (definition) Symbols() map[string]lexer.TokenType { return symbols() }

// Lex reads a script. Parse calls tokenize itself, since it also needs modules and comments.
func (definition) Lex(_ string, r io.Reader) (lexer.Lexer, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return &tokenStream{rest: tokenize(string(text), false).tokens}, nil
}

// A tokenStream feeds tokens to participle, spelling out their flags as zero-width tokens.
type tokenStream struct {
	rest                   []token
	sentNewline, sentArrow bool
}

func (s *tokenStream) Next() (lexer.Token, error) {
	t := s.rest[0]
	out := lexer.Token{Pos: lexer.Position{Offset: int(t.start)}}
	switch {
	case t.newline && !s.sentNewline:
		out.Type, s.sentNewline = tNewline, true
	case t.arrow && !s.sentArrow:
		out.Type, s.sentArrow = tArrowAhead, true
	default:
		out.Type, out.Value = t.typ, t.text
		if t.typ != lexer.EOF {
			*s = tokenStream{rest: s.rest[1:]}
		}
	}
	return out, nil
}

// wordType returns the type of a reserved word, or tName for any other word.
// The words that are reserved only in some places are left to the caller.
func wordType(word string) lexer.TokenType {
	switch word {
	case "this", "super", "null", "true", "false":
		return tAtom
	case "typeof", "void", "delete", "new":
		return tPrefix
	case "in", "instanceof":
		return tBinOp
	case "var", "const":
		return tDeclare
	case "function":
		return tFunction
	case "break", "case", "catch", "class", "continue", "debugger", "default", "do", "else", "enum", "export",
		"extends", "finally", "for", "if", "import", "return", "switch", "throw", "try", "while", "with":
		return tKeyword
	}
	return tName
}

func reservedInStrictMode(word string) bool {
	switch word {
	case "implements", "interface", "let", "package", "private", "protected", "public", "static", "yield":
		return true
	}
	return false
}

// The levels of precedence, loosest first.
const (
	precSequence = iota + 1
	precAssign
	precConditional
	precCoalesce
	precOr
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precRelational
	precShift
	precAdditive
	precMultiplicative
	precExponent
	precUnary
	precUpdate
	precCall
)

// precedence returns how tightly a binary operator binds, or 0 for any other text.
func precedence(op string) int {
	switch op {
	case "??":
		return precCoalesce
	case "||":
		return precOr
	case "&&":
		return precAnd
	case "|":
		return precBitOr
	case "^":
		return precBitXor
	case "&":
		return precBitAnd
	case "==", "!=", "===", "!==":
		return precEquality
	case "<", ">", "<=", ">=", "in", "instanceof":
		return precRelational
	case "<<", ">>", ">>>":
		return precShift
	case "+", "-":
		return precAdditive
	case "*", "/", "%":
		return precMultiplicative
	case "**":
		return precExponent
	}
	return 0
}

// punctuatorType returns the usual type of a punctuator, or tInvalid for any other text.
func punctuatorType(text string) lexer.TokenType {
	switch text {
	case "(", "[", "{", ".", "?.", "...", ";", ",", "?", ":", "=>":
		return tPunct
	case ")", "]", "}":
		return tClose
	case "`":
		return tBacktick
	case "!", "~", "++", "--":
		return tPrefix
	case "=", "+=", "-=", "*=", "/=", "%=", "**=", "<<=", ">>=", ">>>=", "&=", "|=", "^=", "&&=", "||=", "??=":
		return tAssignOp
	}
	if precedence(text) > 0 {
		return tBinOp
	}
	return tInvalid
}
