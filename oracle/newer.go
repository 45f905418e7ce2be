package oracle

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// sinceNode24 lists the functions that Node 22 lacks.
var sinceNode24 = []string{"Promise.try", "Error.isError"}

// nodeVersions returns the versions that the host stands for; none means all current ones.
// A program that calls a function without asking whether it exists is written for the
// versions that have it. Node 22's crash would only hide its orders, so it is left out,
// and the note says so.
func (p *Program) nodeVersions() ([]int, *Note) {
	if p.options.Host != AnyNode {
		return namedVersions[p.options.Host], nil
	}
	var note *Note
	uncalled := 0
	lang.Inspect(p.syntax, func(n lang.Node) bool {
		if call, ok := n.(*lang.Call); ok && !call.Optional && newerFunction(call.Callee) != "" {
			uncalled--
			note = &Note{
				Kind: semantics.Assumption, Line: p.source.Position(call.Span().Start).Line,
				Text: "Node 24 or later, since Node 22 has no " + newerFunction(call.Callee),
			}
		} else if newerFunction(n) != "" {
			uncalled++
		}
		return true
	})
	if note == nil || uncalled > 0 {
		return nil, nil
	}
	return []int{24, 26}, note
}

func newerFunction(n lang.Node) string {
	if member, ok := n.(*lang.Member); ok {
		owner, isName := member.Object.(*lang.Ident)
		key, isKnown := member.Property.(*lang.StringLit)
		if isName && isKnown && slices.Contains(sinceNode24, owner.Name+"."+key.Value) {
			return owner.Name + "." + key.Value
		}
	}
	return ""
}
