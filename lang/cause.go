package lang

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A failure is a syntax error with its surroundings. Its methods look for a
// cause outside JavaScript, and return nil if theirs does not fit.
type failure struct {
	*Diagnostic
	src   *Source
	lexed *tokenizer
	index int    // of the token at the error
	line  string // the line of the error, without its indentation
}

// explain replaces a syntax error with its cause, if the text was damaged by
// pasting or is in another language.
func explain(src *Source, lexed *tokenizer, err *Diagnostic) *Diagnostic {
	if err.Kind != Syntax {
		return err
	}
	f := failure{
		Diagnostic: err, src: src, lexed: lexed, index: tokenAt(lexed.tokens, err.Span.Start),
		line: strings.TrimSpace(src.Line(src.Position(err.Span.Start).Line)),
	}
	return cmp.Or(f.markdown(), f.html(), f.lineNumbers(), f.prompt(), f.lookalike(), f.entity(), f.typeScript(), f.jsx(), f.proposal(), err)
}

// token returns the token at a distance from the error, or a blank one.
func (f failure) token(distance int) token {
	if i := f.index + distance; i >= 0 && i < len(f.lexed.tokens) {
		return f.lexed.tokens[i]
	}
	return token{}
}

func (f failure) rest() string { return f.src.Text[f.Span.Start:] }

func inputError(span Span, message, help string) *Diagnostic {
	return &Diagnostic{Kind: Input, Span: span, Message: message, Help: help}
}

func spanOf(start int, text string) Span { return token{start: int32(start), text: text}.span() }

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func fenceError(start int) *Diagnostic {
	return inputError(spanOf(start, "```"), "this is a Markdown fence, not JavaScript", "keep only the code between the fences")
}

func (f failure) markdown() *Diagnostic {
	offset := 0
	for line := range strings.Lines(f.src.Text) {
		if fence := strings.TrimLeft(line, " \t"); hasAnyPrefix(fence, "```", "~~~") {
			start := offset + len(line) - len(fence)
			// Prose before a fence fails first, but a fence in a comment is innocent.
			if !f.inComment(start) {
				return fenceError(start)
			}
			return nil
		}
		offset += len(line)
	}
	return nil
}

func (f failure) inComment(offset int) bool {
	return strings.LastIndex(f.src.Text[:offset], "/*") > strings.LastIndex(f.src.Text[:offset], "*/")
}

// strayFence finds fences that happen to parse: three backticks are an empty
// template used as a tag, which can only throw.
func strayFence(text string, tokens []token) *Diagnostic {
	for _, t := range tokens {
		if t.typ == tBacktick && t.newline && strings.HasPrefix(text[t.start:], "```") {
			return fenceError(int(t.start))
		}
	}
	return nil
}

func (f failure) html() *Diagnostic {
	text, line := strings.TrimSpace(f.src.Text), strings.ToLower(f.line)
	if hasAnyPrefix(line, "<!doctype", "<html", "<script", "</script") || strings.HasPrefix(text, "<") && strings.Contains(text, "<script") {
		return inputError(f.Span, "this is HTML, not JavaScript", "keep only the code between <script> and </script>")
	}
	return nil
}

func (f failure) lineNumbers() *Diagnostic {
	lines, numbered := 0, 0
	for line := range strings.Lines(f.src.Text) {
		if line = strings.TrimSpace(line); line != "" {
			lines++
			if isDigit(rune(line[0])) {
				numbered++
			}
		}
	}
	if numbered < 2 || 2*numbered <= lines || f.line == "" || !isDigit(rune(f.line[0])) {
		return nil
	}
	return inputError(f.Span, "the lines start with line numbers", "remove the number from the start of each line")
}

func (f failure) prompt() *Diagnostic {
	const help = "keep only the code, without prompts, commands and their output"
	switch {
	case hasAnyPrefix(f.line, "$ node", "$ cat", "% ", "❯", "PS ", "C:\\", "Welcome to Node.js"):
		return inputError(f.Span, "this line comes from a terminal, and is not JavaScript", help)
	case hasAnyPrefix(f.line, "> ", ">> ", ">>> ", "$ ") && (f.token(0).newline || f.token(-1).text == "$"):
		return inputError(f.Span, "this line starts with the prompt "+quote(strings.Fields(f.line)[0]), help)
	}
	return nil
}

// plainForm returns the ASCII that r stands in for, and what kind of character r is.
func plainForm(r rune) (plain, kind string) {
	const fullWidthOffset = '！' - '!'
	switch r {
	case '‘', '’', '‚', '´':
		return "'", "a curly quote"
	case '“', '”', '„', '«', '»':
		return `"`, "a curly quote"
	case '–', '—', '−', '‐', '‑':
		return "-", "a typographic dash"
	case '…':
		return "...", "a typographic ellipsis"
	case '⇒':
		return "=>", "a typographic arrow"
	}
	if i := slices.Index([]rune("。、【】「」"), r); i >= 0 {
		r = rune(`.,[]""`[i]) + fullWidthOffset
	}
	if '！' <= r && r <= '～' {
		return string(r - fullWidthOffset), "full-width punctuation"
	}
	return "", ""
}

func (f failure) lookalike() *Diagnostic {
	at := f.Span
	// Damage to a => makes the parameters before it fail first.
	if lexical := f.lexed.err; lexical != nil && f.src.Position(lexical.Span.Start).Line == f.src.Position(at.Start).Line {
		at = lexical.Span
	}
	start := int(at.Start)
	if text := f.src.Slice(at); f.lexed.err != nil && at == f.lexed.err.Span && hasAnyPrefix(text, `"`, "'") {
		// A string that is never closed may have been closed with the wrong quote.
		start += max(0, strings.LastIndexFunc(text, func(r rune) bool {
			plain, _ := plainForm(r)
			return plain == text[:1]
		}))
	}
	r, _ := utf8.DecodeRuneInString(f.src.Text[start:])
	span := spanOf(start, string(r))
	if plain, kind := plainForm(r); plain != "" && !isNameStart(r) {
		return inputError(span, quote(string(r))+" is "+kind+", which JavaScript does not accept", "type "+plain+" in its place")
	}
	if unicode.Is(unicode.Cf, r) {
		return inputError(span, fmt.Sprintf("there is an invisible character here, %U", r), "delete it, or type the line again")
	}
	return nil
}

func (f failure) entity() *Diagnostic {
	const before, after = 3, 8 // an entity is three tokens, and may follow the parameters that failed
	for i := -before; i <= after; i++ {
		for _, entity := range []string{"&gt;", "&lt;", "&amp;", "&quot;", "&#39;", "&#x27;", "&nbsp;"} {
			if t := f.token(i); t.is(tBinOp, "&") && strings.HasPrefix(f.src.Text[t.start:], entity) {
				return inputError(spanOf(int(t.start), entity), quote(entity)+" is an HTML entity, not JavaScript", "copy the code as the page displays it")
			}
		}
	}
	return nil
}

func oneOf(t token, words string) bool { return slices.Contains(strings.Fields(words), t.text) }

func looksLikeType(t token) bool {
	return oneOf(t, "string number boolean any unknown void never object bigint symbol readonly typeof keyof ( {") ||
		t.typ == tName && unicode.IsUpper(rune(t.text[0]))
}

func (f failure) typeScript() *Diagnostic {
	prev, t, next := f.token(-1), f.token(0), f.token(1)
	introduces := func(word, name token) bool {
		return oneOf(word, "interface type enum declare namespace abstract private public protected readonly override") &&
			!name.newline && (name.typ == tName || oneOf(name, "class const function async { static"))
	}
	switch {
	case t.text == ":" && looksLikeType(next),
		t.text == ")" && next.text == ":" && looksLikeType(f.token(2)),
		introduces(prev, t), introduces(t, next),
		t.at == atOperator && !t.newline && oneOf(t, "as satisfies implements ! <"),
		t.text == "<" && (t.at == afterKey || f.token(2).text == ">" && f.token(3).text == "("),
		t.text == ">" && prev.text == "void",
		t.text == ")" && prev.text == "(" && f.token(-2).text == ">":
		return inputError(f.Span, "this looks like TypeScript, not JavaScript", "remove the types, or compile the file first")
	}
	return nil
}

func (f failure) jsx() *Diagnostic {
	if t, next := f.token(0), f.token(1); t.text == "<" && next.start == t.start+1 && (next.typ == tName || next.text == ">") {
		return inputError(f.Span, "this looks like JSX or HTML, not JavaScript", "remove the markup, or compile the file first")
	}
	return nil
}

// proposal names syntax that is newer than ECMAScript 2025.
func (f failure) proposal() *Diagnostic {
	for i := -1; i <= 1; i++ {
		if using, name := f.token(i), f.token(i+1); using.is(tName, "using") && name.typ == tName && !name.newline {
			return unsupported(using.span(), "`using` is not modelled", "use `const`, and dispose of the value in a `finally` block")
		}
	}
	if rest := f.rest(); len(rest) > 1 && rest[0] == '@' && isNameStart(rune(rest[1])) {
		return inputError(f.Span, "this looks like a decorator, which is not JavaScript", "remove it, or compile the file first")
	}
	return nil
}
