package oracle

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics"
)

// A Note is something that a host has to say about a program, beyond its outcomes.
type Note struct {
	// Kind is "assumption" if the answer rests on it, and "hint" for advice.
	Kind semantics.NoteKind `json:"kind"`
	Text string             `json:"text"`
	Line int                `json:"line,omitempty"` // 0 if it concerns no one place
}

// A notebook holds the notes of all a program's searches, including those whose states have been dropped.
type notebook struct {
	sets     []semantics.NoteSet
	thorough bool // some search has seen every ordinary run
}

// Notes returns the notes of the runs that have been searched so far. A run may
// withdraw a hint, so there are none until a search has seen every ordinary run.
func (p *Program) Notes() []Note {
	var notes []Note
	if _, note := p.nodeVersions(); note != nil {
		notes = append(notes, *note)
	}
	for _, n := range semantics.Notes(p.notebook.sets...) {
		if n.Kind == semantics.Advice && !p.notebook.thorough {
			continue
		}
		note := Note{Kind: n.Kind, Text: semantics.ShowPlaceholders(n.Text)}
		if n.Span != (lang.Span{}) {
			note.Line = p.source.Position(n.Span.Start).Line
		}
		notes = append(notes, note)
	}
	return notes
}

// Fiction names what the model has supplied that a real page would lack, or returns nothing. It needs an earlier search.
func (p *Program) Fiction() string {
	switch {
	case p.page != nil && p.page.HasUser():
		return "a user's events"
	case p.page != nil && p.page.SuppliedElements():
		return "elements that only an HTML page would have"
	default:
		return ""
	}
}
