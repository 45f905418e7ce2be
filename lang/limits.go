package lang

import "fmt"

// The limits keep time and memory small, and every recursive pass far from the end of its stack.
const (
	// MaxSourceBytes is the size of the largest source that Parse accepts.
	MaxSourceBytes = 4 << 20
	// MaxTreeDepth bounds the depth of any tree that Parse returns. Each link
	// of a chain such as a+b+c or a.b.c is one level.
	MaxTreeDepth = 10_000

	maxIntegerDigits = 10_000 // converting more takes quadratic time
	maxTokens        = 250_000
	maxNesting       = 1_000 // of brackets and functions
	// maxRuleDepth also stops what nests without brackets, such as else-if. One
	// bracket takes at most ten rules.
	maxRuleDepth = 10 * maxNesting
)

const shrinkHelp = "check only the part whose order matters"

func tooLarge() *Diagnostic {
	return &Diagnostic{Kind: Limit, Message: fmt.Sprintf("the source is larger than %d MiB", MaxSourceBytes>>20), Help: shrinkHelp}
}

func tooManyTokens() *Diagnostic {
	return &Diagnostic{Kind: Limit, Message: fmt.Sprintf("the source has more than %d tokens", maxTokens), Help: shrinkHelp}
}

func tooManyDigits(span Span) *Diagnostic {
	return &Diagnostic{Kind: Limit, Span: span, Message: fmt.Sprintf("this number has more than %d digits", maxIntegerDigits)}
}

func tooDeep(span Span) *Diagnostic {
	return &Diagnostic{
		Kind: Limit, Span: span, Message: fmt.Sprintf("the code is nested more than %d levels deep", maxNesting),
		Help: "move the inner part into a function or a variable",
	}
}

// checkDepth refuses the chains that the grammar reads as flat lists but that make deep trees.
func checkDepth(program *Program) {
	depth := 0
	var visit func(Node)
	visit = func(n Node) {
		if depth++; depth > MaxTreeDepth {
			panic(&Diagnostic{
				Kind: Limit, Span: n.Span(), Message: fmt.Sprintf("this expression chains more than %d operations", MaxTreeDepth),
				Help: "split it into several statements",
			})
		}
		Children(n, visit)
		depth--
	}
	visit(program)
}
