package report

import (
	"fmt"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// hostNotes adds what the host assumed, and its hints.
func (d *draft) hostNotes() {
	const mostOfAKind = 10
	shown := map[semantics.NoteKind]int{}
	for _, n := range d.program.Notes() {
		label, text := "hint", lang.Printable(n.Text)
		if n.Kind == semantics.Assumption {
			label = "assumes"
		}
		if n.Line > 0 {
			text = fmt.Sprintf("line %d: %s", n.Line, text)
		}
		if shown[n.Kind]++; shown[n.Kind] <= mostOfAKind {
			d.note(label, text)
		} else if shown[n.Kind] == mostOfAKind+1 {
			d.note(label, "and more, which --json lists")
		}
	}
}
