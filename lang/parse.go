package lang

import (
	"slices"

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
	result := attemptParse(src.Text, goal == Module)
	if goal == Detect && result.mayBeModule() {
		if module := attemptParse(src.Text, true); module.beats(result) {
			result = module
		}
	}
	if result.err != nil {
		return nil, result.err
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

// mayBeModule reports whether Node would try a script again as a module: when
// it fails to compile inside the CommonJS wrapper (ShouldRetryAsESM in
// src/node_contextify.cc).
func (a attempt) mayBeModule() bool {
	if a.err != nil {
		return a.err.Kind != Limit && (a.hasModuleSyntax() || slices.ContainsFunc(a.lexed.tokens, isAwait))
	}
	return slices.ContainsFunc(a.program.Body, redeclaresWrapperParameter)
}

func isAwait(t token) bool { return t.is(tName, "await") }

func (a attempt) hasModuleSyntax() bool {
	tokens := a.lexed.tokens
	for i, t := range tokens {
		if t.is(tKeyword, "import") || t.is(tKeyword, "export") || t.is(tAtom, "import") && tokens[i+1].text == "." {
			return true
		}
	}
	return false
}

// beats reports whether an attempt as a module is the one to report.
func (a attempt) beats(script attempt) bool {
	if a.err == nil || script.err == nil {
		return a.err == nil
	}
	return script.hasModuleSyntax() || a.err.Kind == Limit || a.err.Span.Start > script.err.Span.Start
}

func redeclaresWrapperParameter(s Stmt) bool {
	if v, ok := s.(*VarDecl); ok && v.Kind == Var {
		return false
	} else if _, ok := s.(*FuncDecl); ok {
		return false
	}
	return slices.ContainsFunc(declaredNames(s), func(id *Ident) bool {
		return slices.Contains([]string{"require", "module", "exports", "__filename", "__dirname"}, id.Name)
	})
}
