package lang

import (
	"reflect"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// A rule refers to the production G, and records the span that it matched.
//
// Building the whole grammar takes longer than checking a typical snippet, so
// each production is a participle parser of its own, built when first tried.
type rule[G any] struct {
	Loc
	of *G // nil when the production did not match
}

var parsers sync.Map // from a production's type to its parser

func parserFor[G any]() *participle.Parser[G] {
	key := reflect.TypeFor[G]()
	parser, built := parsers.Load(key)
	if !built {
		// With any lookahead, participle rereads a faulty block as an object literal.
		parser = participle.MustBuild[G](participle.Lexer(definition{}), participle.UseLookahead(0))
		parsers.Store(key, parser)
	}
	return parser.(*participle.Parser[G])
}

var allowTrailing = []participle.ParseOption{participle.AllowTrailing(true)}

// Parse implements participle.Parseable.
func (r *rule[G]) Parse(lex *lexer.PeekingLexer) error {
	first := lex.Peek()
	depth := ruleDepth(lex)
	if *depth++; *depth > maxRuleDepth {
		panic(tooDeep(tokenSpan(*first)))
	}
	match, err := parserFor[G]().ParseFromLexer(lex, allowTrailing...)
	*depth--
	switch {
	case err != nil && lex.Peek() == first:
		return participle.NextMatch
	case err != nil:
		return err
	}
	r.of, r.Start, r.End = match, int32(first.Pos.Offset), int32(first.Pos.Offset)
	if lex.Peek() != first {
		r.End = last(lex.Range(0, lex.RawCursor())).End
	}
	return nil
}

// ruleDepth returns the count of rules in progress. The tokens are all that
// participle shares between rules, so it lives in a field that they leave unused.
func ruleDepth(lex *lexer.PeekingLexer) *int { return &lex.Range(0, 1)[0].Pos.Line }

// A semicolon ends a statement: written out, or implied by a line break, a } or the end.
type semicolon struct{ found bool }

// Parse implements participle.Parseable.
func (s *semicolon) Parse(lex *lexer.PeekingLexer) error {
	switch next := lex.Peek(); {
	case next.Value == ";":
		lex.Next()
	case next.Value != "}" && !next.EOF() && lex.RawPeek().Type != tNewline:
		return participle.NextMatch
	}
	s.found = true
	return nil
}

// A capture holds the tokens that a tag matched, with the newlines before each.
type capture = []lexer.Token

// A lexeme is one captured token.
type lexeme struct {
	Loc
	typ  lexer.TokenType
	text string
}

func tokenSpan(t lexer.Token) Span { return token{start: int32(t.Pos.Offset), text: t.Value}.span() }

func last(c capture) lexeme {
	t := c[len(c)-1]
	return lexeme{Loc(tokenSpan(t)), t.Type, t.Value}
}

func lexemes(c capture) (all []lexeme) {
	for i, t := range c {
		if t.Type != tNewline {
			all = append(all, last(c[:i+1]))
		}
	}
	return all
}
