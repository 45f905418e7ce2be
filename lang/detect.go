package lang

import "slices"

// detect chooses between a script and a module as Node does: it tries a module
// only if the text fails to compile inside the CommonJS wrapper, and fails in a
// way that a module might cure (ShouldRetryAsESM in src/node_contextify.cc).
func detect(script attempt) attempt {
	tokens := script.lexed.tokens
	switch {
	case script.err == nil:
		if script.err = redeclaredWrapperParameter(script.program); script.err == nil {
			return script
		}
		if module := attemptParse(script.lexed.text, true); module.err == nil {
			return module
		}
		return script
	case script.err.Kind == Limit, !hasModuleSyntax(tokens) && !slices.ContainsFunc(tokens, isAwait):
		return script
	}
	module := attemptParse(script.lexed.text, true)
	switch {
	case module.err == nil && failsInSubstitution(script):
		// V8 says "Missing } in template expression", which is not on Node's list.
		script.err = syntaxError(script.err.Span, "Node does not detect a module whose first `await` is directly inside `${}`",
			"name the file .mjs, or await the value on a line of its own")
	case module.err == nil, module.err.Kind == Limit, hasModuleSyntax(tokens), module.err.Span.Start > script.err.Span.Start:
		return module
	}
	return script
}

func isAwait(t token) bool { return t.is(tName, "await") }

func hasModuleSyntax(tokens []token) bool {
	for i, t := range tokens {
		if t.is(tKeyword, "import") || t.is(tKeyword, "export") || t.is(tAtom, "import") && tokens[i+1].text == "." {
			return true
		}
	}
	return false
}

// failsInSubstitution reports whether the innermost bracket around the error is
// a ${, with no sign of a module before it.
func failsInSubstitution(script attempt) bool {
	tokens := script.lexed.tokens
	i := tokenAt(tokens, script.err.Span.Start)
	return isAwait(tokens[i]) && enclosingBracket(tokens[:i]) == "${" && !hasModuleSyntax(tokens[:i+1])
}

func redeclaredWrapperParameter(script *Program) *Diagnostic {
	for _, s := range script.Body {
		v, isVar := s.(*VarDecl)
		if _, isClass := s.(*ClassDecl); !isClass && (!isVar || v.Kind == Var) {
			continue
		}
		for _, id := range declaredNames(s) {
			switch id.Name {
			case "require", "module", "exports", "__filename", "__dirname":
				return syntaxError(id.Span(), quote(id.Name)+" is already declared in a CommonJS script", "choose another name")
			}
		}
	}
	return nil
}
