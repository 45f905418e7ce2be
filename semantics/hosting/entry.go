package hosting

import "github.com/orderchk/orderchk/semantics"

// EntryOf describes a scheduled call for a trace. holder is the object that stands in the queue.
func EntryOf(kind, label string, holder value, scheduled []value) semantics.Entry {
	return semantics.Entry{
		Kind: kind, Label: label, Identity: holder.Object(),
		Site: SiteOf(scheduled), Code: semantics.CodeOf(scheduled[CallFunction]),
	}
}
