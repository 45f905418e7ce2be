package explain

import "github.com/orderchk/orderchk/lang"

// What the syntax adds to the name of an entry.

// callAt returns the call at a place, or nil.
func (r *recorder) callAt(p Place) *lang.Call {
	if r.calls == nil {
		r.calls = map[int]*lang.Call{}
		lang.Inspect(r.syntax, func(n lang.Node) bool {
			if call, ok := n.(*lang.Call); ok {
				r.calls[int(call.Span().End)] = call
			}
			return true
		})
	}
	return r.calls[p.End]
}

// callee returns the name of the function that is called at a place, or nothing.
func (r *recorder) callee(p Place) string {
	call := r.callAt(p)
	if call == nil {
		return ""
	}
	if member, ok := call.Callee.(*lang.Member); ok && !member.Computed {
		return r.source.Slice(member.Property.Span())
	}
	if name, ok := call.Callee.(*lang.Ident); ok {
		return name.Name
	}
	return ""
}

// asksNoDelay reports whether the call at a place has no second argument, or a literal 0.
func (r *recorder) asksNoDelay(p Place) bool {
	call := r.callAt(p)
	return call != nil && len(call.Args) > 0 && r.source.Slice(call.Args[0].Span()) != "1" &&
		(len(call.Args) == 1 || r.source.Slice(call.Args[1].Span()) == "0")
}
