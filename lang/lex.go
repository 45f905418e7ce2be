package lang

import (
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// A position is what may come next.
type position uint8

const (
	atStatement position = iota
	atOperand
	atOperator // after an operand
	atEnd      // after something that no operator can extend, such as the name in "let x"
	atName     // after a dot or "function", where no word is a keyword
	atKey      // at the start of a property or class member, or after its modifiers
	afterKey
)

// A frameKind says what the lexer is inside of.
type frameKind uint8

const (
	inBlock frameKind = iota
	inBrackets
	inForHead // until its first semicolon, "in" or "of"
	inObject
	inClassBody
	inSpecifiers // the braces of an import or export
	inSubstitution
	// The rest have no bracket of their own.
	inFunctionHead
	inClassHead
	inBareBody // an arrow's body without braces, or a field's initialiser
)

type frame struct {
	kind             frameKind
	after            position // where the closing bracket leaves us
	async, generator bool     // whether await and yield are operators
	declaring        bool     // in a var, let or const
	conditionals     int      // how many ? still wait for their :
	opener           int      // index of the token that opened the frame
	key              int      // inObject and inClassBody: index of the latest key
	backtick         int      // inSubstitution: index of the template's first token
	host             int      // inBareBody: index of the frame whose ban on "in" it shares
}

// A tokenizer gives each token the type that its context calls for, so that
// the grammar can choose every alternative by its first token. Some types
// depend on the next token, and are revised when that arrives.
type tokenizer struct {
	scanner
	tokens     []token
	frames     []frame
	at         position
	lastOpener int         // index of the partner of the latest closing bracket
	err        *Diagnostic // why the tokens end with a tInvalid
}

// tokenize reads text up to its end or its first lexical error. That error is
// left for the parser to reach, since an earlier mistake may be the cause.
func tokenize(text string, module bool) *tokenizer {
	const bytesPerToken = 4
	l := &tokenizer{
		scanner: scanner{text: text, module: module},
		tokens:  make([]token, 0, min(len(text)/bytesPerToken, maxTokens)+2),
		frames:  make([]frame, 1, 16),
	}
	l.err = catch(func() {
		for l.back(1).typ != lexer.EOF {
			l.next()
		}
	})
	if l.err != nil {
		end := int32(l.pos)
		l.tokens = append(l.tokens, token{typ: tInvalid, start: end}, token{typ: lexer.EOF, start: end})
	}
	return l
}

// back returns the nth token from the end, or a blank one.
func (l *tokenizer) back(n int) *token {
	if n > len(l.tokens) {
		return &token{}
	}
	return &l.tokens[len(l.tokens)-n]
}

func (l *tokenizer) top() *frame { return &l.frames[len(l.frames)-1] }

// push opens a frame at the latest token.
func (l *tokenizer) push(kind frameKind, inside, after position) *frame {
	if len(l.frames) > maxNesting {
		panic(tooDeep(l.back(1).span()))
	}
	outer := l.top()
	l.frames = append(l.frames, frame{
		kind: kind, after: after, async: outer.async, generator: outer.generator, opener: len(l.tokens) - 1,
	})
	l.at = inside
	return l.top()
}

// pushFunction opens a frame with its own meaning of await and yield.
func (l *tokenizer) pushFunction(kind frameKind, inside, after position, async bool) *frame {
	f := l.push(kind, inside, after)
	f.async, f.generator = async, false
	return f
}

func (l *tokenizer) pop() frame {
	f := *l.top()
	l.frames = l.frames[:len(l.frames)-1]
	return f
}

// endBareBodies leaves the bodies that cannot hold the latest token.
func (l *tokenizer) endBareBodies() {
	for l.top().kind == inBareBody && l.top().conditionals == 0 {
		l.pop()
	}
}

func (l *tokenizer) emit(typ lexer.TokenType, start int, newline bool) *token {
	if len(l.tokens) > maxTokens {
		panic(tooManyTokens())
	}
	l.tokens = append(l.tokens, token{typ: typ, text: l.text[start:l.pos], start: int32(start), newline: newline})
	return l.back(1)
}

func (l *tokenizer) next() {
	newline := l.skipSpace()
	start := l.pos
	t := l.emit(l.scan(l.at == atStatement || l.at == atOperand || l.at == atEnd && newline), start, newline)
	l.revisePrevious(t, l.back(2))
	if newline && l.startsAfresh(t, l.back(2)) {
		l.endStatement()
	}
	t.at = l.at
	if l.at == atStatement {
		l.top().declaring = false
	}
	switch {
	case t.typ == lexer.EOF:
		l.endOfInput()
	case (l.at == atKey || l.at == afterKey) && l.memberToken(t):
	case t.typ == tName:
		l.word(t, l.back(2))
	case t.typ == tString && (l.back(2).is(tKeyword, "import") || l.back(2).is(tName, "from") && !newline):
		l.at = atEnd
	case t.typ == tString || t.typ == tAtom || t.typ == tPrivate:
		l.at = atOperator
	default:
		l.punctuator(t, l.back(2))
	}
}

// revisePrevious settles the words whose meaning depends on the token after them.
func (l *tokenizer) revisePrevious(t, prev *token) {
	switch {
	case l.at == afterKey && prev.typ == tName && l.modifies(prev, t):
		prev.typ, l.at = tModifier, atKey
	case prev.is(tName, "let") && l.letDeclares(prev, t):
		prev.typ, l.at, l.top().declaring = tDeclare, atOperand, true
	case prev.is(tPrefix, "new") && t.text == ".", prev.is(tKeyword, "import") && (t.text == "." || t.text == "("):
		prev.typ, l.at = tAtom, atOperator
	}
}

func (l *tokenizer) letDeclares(let, next *token) bool {
	before := l.back(3)
	if let.at != atStatement && (l.top().kind != inForHead || before.text != "(") {
		return false
	}
	// Where no declaration fits, as in "if (a) let", a line break ends the statement.
	// A while is left out, because it may be the end of a do.
	head := l.back(len(l.tokens) - l.lastOpener + 1)
	bodyOnly := before.text == ")" && head.typ == tKeyword && oneOf(*head, "if for with") ||
		before.is(tKeyword, "else") || l.back(4).typ == tLabel
	if next.newline && bodyOnly {
		return next.text == "["
	}
	return next.text == "[" || next.text == "{" || next.typ == tName && wordType(next.text) == tName
}

func startsKey(t *token) bool {
	return t.typ == tName || t.typ == tString || t.typ == tAtom || t.typ == tPrivate || t.text == "["
}

// modifies reports whether word is a modifier rather than the key itself.
func (l *tokenizer) modifies(word, next *token) bool {
	before := l.back(3)
	first := before.typ != tModifier
	switch word.text {
	case "static":
		return first && l.top().kind == inClassBody && (startsKey(next) || next.text == "*" || next.text == "{")
	case "async":
		return (first || before.text == "static") && !next.newline && (startsKey(next) || next.text == "*")
	case "get", "set":
		return (first || before.text == "static") && startsKey(next)
	}
	return false
}

// startsAfresh reports whether t, the first token of its line, cannot continue
// the line before (https://tc39.es/ecma262/#sec-rules-of-automatic-semicolon-insertion).
func (l *tokenizer) startsAfresh(t, prev *token) bool {
	switch {
	case l.at == atEnd || prev.typ == tYield || prev.is(tKeyword, "return"):
		return t.text != "," && t.text != "=" && t.text != ":"
	case l.at != atOperator:
		return false
	case t.typ == tName:
		return wordType(t.text) != tBinOp
	case t.text == "(" || t.text == "[" || t.typ == tBacktick:
		return prev.typ == tPostfix
	}
	return startsKey(t) || t.typ == tPrefix || t.text == "{"
}

func (l *tokenizer) endStatement() {
	l.endBareBodies()
	switch f := l.top(); f.kind {
	case inBlock:
		l.at = atStatement
	case inClassBody:
		l.at = atKey
	}
}

// memberToken handles the tokens that are special around a key, and reports whether t was one.
func (l *tokenizer) memberToken(t *token) bool {
	f, prev := l.top(), l.back(2)
	switch {
	case t.text == "*" && !prev.is(tModifier, "*"):
		t.typ, l.at = tModifier, atKey
	case t.text == "[":
		f.key = len(l.tokens) - 1
		l.push(inBrackets, atOperand, afterKey)
	case startsKey(t):
		f.key, l.at = len(l.tokens)-1, afterKey
	case t.text == "(" && l.at == afterKey:
		key := f.key
		method := l.pushFunction(inFunctionHead, atOperand, atKey, false)
		for i := key - 1; l.tokens[i].typ == tModifier; i-- {
			method.async = method.async || l.tokens[i].text == "async"
			method.generator = method.generator || l.tokens[i].text == "*"
		}
		l.push(inBrackets, atOperand, atOperator)
	case t.text == "{" && prev.is(tModifier, "static"):
		prev.typ = tKeyword
		l.pushFunction(inBlock, atStatement, atKey, true)
	case t.text == "=" && f.kind == inClassBody:
		l.pushFunction(inBareBody, atOperand, atKey, false)
	default:
		return false
	}
	return true
}

func (l *tokenizer) word(t, prev *token) {
	f := l.top()
	exportedAs := prev.text == "as" && l.back(3).text == "*" && l.back(4).is(tKeyword, "export")
	if l.at == atName || f.kind == inSpecifiers || exportedAs {
		l.at = atOperator
		return
	}
	t.typ, l.at = wordType(t.text), atOperand
	switch {
	case t.text == "await" && (f.async || l.module):
		t.typ = tPrefix
	case t.text == "yield" && f.generator:
		t.typ = tYield
	case t.text == "in" || t.text == "of" && (t.at == atOperator || t.at == atEnd):
		l.loopWord(t)
	case t.typ == tName && (prev.typ == tDeclare || prev.text == "," && f.declaring || prev.typ == tKeyword && t.at == atEnd):
		l.at = atEnd // a variable being declared, or the label of a jump
	case t.typ == tName || t.typ == tAtom:
		l.at = atOperator
	case t.typ == tDeclare:
		f.declaring = true
	case t.typ == tFunction:
		async, length := prev.is(tName, "async") && prev.at != atName && !t.newline, 1
		if async {
			prev.typ, length = tFunction, 2
		}
		l.pushFunction(inFunctionHead, atName, l.afterDefinition(length), async)
	case t.typ == tKeyword:
		l.keyword(t)
	}
}

// loopWord handles "in" and "of", which end the first part of a for loop's head.
func (l *tokenizer) loopWord(t *token) {
	i := len(l.frames) - 1
	if l.frames[i].kind == inBareBody {
		i = l.frames[i].host
	}
	if f := &l.frames[i]; f.kind == inForHead && f.conditionals == 0 && l.top().conditionals == 0 {
		t.typ, f.kind, f.declaring = tKeyword, inBrackets, false
	} else if t.typ == tName {
		l.at = atOperator
	}
}

// afterDefinition returns the position after the function or class that started n tokens back.
func (l *tokenizer) afterDefinition(n int) position {
	if l.back(n).at == atStatement || l.back(n+1).is(tKeyword, "default") {
		return atStatement
	}
	return atOperator
}

func (l *tokenizer) keyword(t *token) {
	switch t.text {
	case "class":
		l.push(inClassHead, atOperator, l.afterDefinition(1))
	case "do", "else", "try", "catch", "finally", "export":
		l.at = atStatement
	case "break", "continue", "debugger":
		l.at = atEnd
	}
}

func (l *tokenizer) punctuator(t, prev *token) {
	l.at = atOperand
	extends := t.at == atOperator
	switch t.text {
	case ".", "?.", "(", "[":
		if extends {
			t.typ = tLink
		}
		l.link(t, prev)
	case "{":
		l.openBrace(t, prev)
	case ")", "]", "}":
		l.closeBracket(t)
	case "`":
		l.templateChunk(len(l.tokens) - 1)
	case "+", "-":
		if !extends {
			t.typ = tPrefix
		}
	case "++", "--":
		if extends && !t.newline {
			t.typ, l.at = tPostfix, atOperator
		}
	case "*":
		if prev.typ == tFunction {
			l.top().generator, l.at = true, atName
		}
	case "?":
		l.top().conditionals++
	case ",", ":", ";":
		l.separator(t, prev)
	case "=>":
		l.arrow(prev)
	}
}

func (l *tokenizer) link(t, prev *token) {
	switch {
	case t.text == "." || t.text == "?.":
		l.at = atName
	case t.text == "[":
		l.push(inBrackets, atOperand, atOperator)
	case prev.is(tKeyword, "for") || prev.text == "await" && l.back(3).is(tKeyword, "for"):
		l.push(inForHead, atOperand, atStatement)
	case opensHead(*prev):
		l.push(inBrackets, atOperand, atStatement)
	default:
		l.push(inBrackets, atOperand, atOperator)
	}
}

// opensHead reports whether t is followed by something in parentheses, and then by a statement.
func opensHead(t token) bool {
	return t.typ == tKeyword && slices.Contains([]string{"if", "while", "with", "switch", "catch"}, t.text)
}

func (l *tokenizer) openBrace(t, prev *token) {
	become := func(kind frameKind, inside, after position) {
		f := l.top()
		f.kind, f.after, f.opener, l.at = kind, after, len(l.tokens)-1, inside
	}
	switch f := l.top(); {
	case f.kind == inFunctionHead:
		become(inBlock, atStatement, f.after)
	case f.kind == inClassHead && t.at != atOperand:
		become(inClassBody, atKey, f.after)
	case prev.text == "=>":
		become(inBlock, atStatement, atEnd)
	case prev.is(tKeyword, "import"), prev.is(tKeyword, "export"), prev.is(tKeyword, "with"),
		prev.text == "," && l.back(4).is(tKeyword, "import"):
		l.push(inSpecifiers, atOperand, atEnd)
	case t.at == atOperand:
		l.push(inObject, atKey, atOperator)
	default:
		l.push(inBlock, atStatement, atStatement)
	}
}

func (l *tokenizer) separator(t, prev *token) {
	l.endBareBodies()
	switch f := l.top(); {
	case t.text == ";" && f.kind == inForHead:
		f.kind, f.declaring = inBrackets, false
	case t.text == ";":
		l.endStatement()
	case t.text == ",":
		if f.kind == inObject {
			l.at = atKey
		}
	case f.conditionals > 0:
		f.conditionals--
	case f.kind == inBlock:
		l.at = atStatement
		if prev.typ == tName && prev.at == atStatement {
			prev.typ = tLabel
		}
	}
}

// arrow marks the start of the arrow function whose => is the latest token.
func (l *tokenizer) arrow(prev *token) {
	n := 2
	if prev.text == ")" {
		n = len(l.tokens) - l.lastOpener
	} else if prev.is(tKeyword, "of") { // for (async of => 1;;)
		prev.typ = tName
	}
	params, before := l.back(n), l.back(n+1)
	async := before.is(tName, "async") && !params.newline
	switch {
	case params.typ != tName && params.text != "(":
	case async:
		before.typ, before.arrow = tModifier, true
	case params.typ != tLink:
		params.arrow = true
	}
	host := len(l.frames) - 1
	if f := l.top(); f.kind == inBareBody && f.conditionals == 0 {
		host = f.host
	}
	l.pushFunction(inBareBody, atOperand, atEnd, async).host = host
}
