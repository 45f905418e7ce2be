package lang

import "fmt"

// How the tokenizer closes brackets and templates, and what it says if they do not match.

// unclosed returns the innermost open bracket, or nil at the top level.
func (l *tokenizer) unclosed() *token {
	for l.top().kind >= inFunctionHead {
		l.pop()
	}
	if len(l.frames) == 1 {
		return nil
	}
	return &l.tokens[l.top().opener]
}

func closerOf(opener string) string {
	switch opener {
	case "(":
		return ")"
	case "[":
		return "]"
	}
	return "}"
}

func (l *tokenizer) closeBracket(t *token) {
	if open := l.unclosed(); open == nil || closerOf(open.text) != t.text {
		l.tokens = l.tokens[:len(l.tokens)-1]
		if open == nil {
			fail(t.span(), quote(t.text)+" has nothing to close", "remove it, or add the opening bracket")
		}
		line := (&Source{Text: l.text[open.start:t.start]}).Position(t.start).Line - 1
		where := "earlier on this line"
		if line > 0 {
			where = Plural(line, "line") + " above"
		}
		fail(t.span(), fmt.Sprintf("expected %s, found %s", quote(closerOf(open.text)), quote(t.text)),
			fmt.Sprintf("the %s %s is still open", quote(open.text), where))
	}
	f := l.pop()
	l.at, l.lastOpener = f.after, f.opener
	if f.kind == inSubstitution {
		l.templateChunk(f.backtick)
	}
}

func (l *tokenizer) endOfInput() {
	if open := l.unclosed(); open != nil {
		l.tokens = l.tokens[:len(l.tokens)-1]
		fail(open.span(), "this "+quote(open.text)+" is never closed", "add the matching "+quote(closerOf(open.text)))
	}
}

// templateChunk reads on in the template that the given token opened.
func (l *tokenizer) templateChunk(backtick int) {
	start := l.pos
	if !l.scanChunk() {
		fail(l.tokens[backtick].span(), "this template is never closed", "end it with a backtick")
	}
	l.emit(tChunk, start, false)
	start = l.pos
	if l.accept("`") {
		l.emit(tTemplateEnd, start, false)
		l.at = atOperator
		return
	}
	l.accept("${")
	l.emit(tPunct, start, false)
	l.push(inSubstitution, atOperand, atOperator).backtick = backtick
}
