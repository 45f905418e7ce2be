package lang

import (
	"github.com/alecthomas/participle/v2/lexer"
)

// A Goal says whether a source is a script or a module.
type Goal uint8

// The goals of a parse.
const (
	// Detect decides as Node does for a .js file: import, export, import.meta
	// or a top-level await make it a module.
	Detect Goal = iota
	// CommonJS is a script, in which return is allowed at the top level.
	CommonJS
	// Module is an ES module.
	Module
)

// Parse builds the syntax tree of src. Any error is a *Diagnostic.
func Parse(src *Source, goal Goal) (*Program, error) {
	if len(src.Text) > MaxSourceBytes {
		return nil, tooLarge()
	}
	if err := checkUTF8(src); err != nil {
		return nil, err
	}
	result := attemptParse(src.Text, goal == Module)
	if goal == Detect {
		result = detect(result)
	}
	if result.err != nil {
		return nil, explain(src, result.lexed, result.err)
	}
	if err := strayFence(src.Text, result.lexed.tokens); err != nil {
		return nil, err
	}
	return result.program, nil
}

// An attempt is the outcome of parsing with one goal.
type attempt struct {
	lexed   *tokenizer
	program *Program
	err     *Diagnostic
}

func attemptParse(text string, module bool) attempt {
	a := attempt{lexed: tokenize(text, module)}
	if err := a.lexed.err; err != nil && err.Kind == Limit {
		a.err = err
		return a
	}
	a.err = catch(func() {
		lex, _ := lexer.Upgrade(&tokenStream{rest: a.lexed.tokens}, tNewline) // the stream never fails
		var root rule[gProgram]
		if err := root.Parse(lex); err != nil || !lex.Peek().EOF() {
			panic(a.lexed.unexpected(*lex.Peek(), err))
		}
		a.program = lowerProgram(root.of, a.lexed)
		checkDepth(a.program)
	})
	return a
}
