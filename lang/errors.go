package lang

import (
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

func syntaxError(span Span, message, help string) *Diagnostic {
	return &Diagnostic{Kind: Syntax, Span: span, Message: message, Help: help}
}

func unsupported(span Span, message, help string) *Diagnostic {
	return &Diagnostic{Kind: Unsupported, Span: span, Message: message, Help: help}
}

// fail abandons a pass at its first error. The pass runs under catch.
func fail(span Span, message, help string) { panic(syntaxError(span, message, help)) }

// catch runs pass, and returns the diagnostic that it panicked with, if any.
func catch(pass func()) (err *Diagnostic) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *Diagnostic:
			err = r
		default:
			panic(r)
		}
	}()
	pass()
	return nil
}

// quote sets off a piece of source in a message, cut to a readable length.
func quote(text string) string { return "`" + Clip(text, 30) + "`" }

func awaitOutsideAsync(span Span) *Diagnostic {
	return syntaxError(span, "`await` works only in an async function or at the top level of a module",
		"write `async` before the function that directly contains it")
}

// tokenAt returns the index of the first token that starts at or after offset.
func tokenAt(tokens []token, offset int32) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.start >= offset && t.typ != tChunk || t.typ == lexer.EOF })
}

// enclosingBracket returns the innermost bracket that tokens leave open, if any.
func enclosingBracket(tokens []token) string {
	closed := 0
	for _, t := range slices.Backward(tokens) {
		switch {
		case t.typ == tClose:
			closed++
		case t.typ == tChunk || t.text != "(" && t.text != "[" && t.text != "{" && t.text != "${":
		case closed == 0:
			return t.text
		default:
			closed--
		}
	}
	return ""
}

// unexpected words the grammar's failure at the token found.
func (l *tokenizer) unexpected(found lexer.Token, cause error) *Diagnostic {
	if found.Type == tInvalid {
		return l.err
	}
	i := tokenAt(l.tokens, int32(found.Pos.Offset))
	t, prev := l.tokens[i], token{}
	if i > 0 {
		prev = l.tokens[i-1]
	}
	if err := knownMistake(prev, t, found.Type == tArrowAhead); err != nil {
		return err
	}
	span, what := t.span(), quote(t.text)
	switch t.typ {
	case lexer.EOF:
		span, what = prev.span(), "end of input"
	case tBacktick:
		what = "template"
	}
	help, bracket := "", enclosingBracket(l.tokens[:i])
	if t.at == atOperator && (startsKey(&t) || t.typ == tFunction || t.typ == tDeclare) {
		help = "an operator, a comma or a semicolon may be missing before it"
		if bracket == "(" || bracket == "[" {
			help = "an operator, a comma or a closing " + quote(closerOf(bracket)) + " may be missing before it"
		}
	}
	if wanted := expectation(prev, t, bracket, cause); wanted != "" {
		return syntaxError(span, "expected "+wanted+", found "+what, help)
	}
	return syntaxError(span, "unexpected "+what, help)
}

func knownMistake(prev, t token, arrow bool) *Diagnostic {
	switch {
	case isAwait(prev) && t.typ != tClose && t.typ != lexer.EOF:
		return awaitOutsideAsync(prev.span())
	case prev.is(tName, "yield") && t.typ != tClose && t.typ != lexer.EOF:
		return syntaxError(prev.span(), "`yield` works only in a generator", "declare the function with `function*`")
	case arrow && t.at == atOperand:
		return syntaxError(t.span(), "an arrow function cannot be an operand", "put it in parentheses")
	case prev.is(tName, "async") && t.typ == tName:
		return syntaxError(t.span(), "expected `function` after `async`", "only a method can leave it out")
	case t.text == "..." && t.at == atStatement:
		return syntaxError(t.span(), "`...` is not a statement", "if it stands for code that was left out, remove it")
	case t.text == "=>" && t.newline:
		return syntaxError(t.span(), "`=>` cannot start a line", "move it to the end of the line before")
	case prev.typ == tDeclare && wordType(t.text) != tName:
		return reservedWord(t.span(), t.text, "")
	}
	return nil
}

func reservedWord(span Span, word, where string) *Diagnostic {
	return syntaxError(span, quote(word)+" is a reserved word"+where, "choose another name")
}

// expectation names what should have stood in place of t, if that is one thing.
func expectation(prev, t token, bracket string, cause error) string {
	// Participle spells out the rest of the rule. Only a leading literal means anything to a user.
	if mismatch, ok := errors.AsType[*participle.UnexpectedTokenError](cause); ok {
		if _, rest, ok := strings.Cut(mismatch.Message(), `" (expected "`); ok && t.typ != tString {
			literal, _, _ := strings.Cut(rest, `"`)
			return quote(literal)
		}
	}
	switch {
	case t.at == atName || prev.typ == tDeclare:
		return "a name"
	case t.at == atOperand && prev.typ != tKeyword:
		return "an expression"
	case opensHead(prev) || prev.is(tKeyword, "for"):
		return "`(`"
	case t.at == atOperator && t.text == ";" && (bracket == "(" || bracket == "["):
		return quote(closerOf(bracket))
	}
	return ""
}
