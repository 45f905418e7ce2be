package semantics

import (
	"cmp"
	"slices"

	"github.com/orderchk/orderchk/lang"
)

// A Note is something that a host wants the report to say. It is no part of any state.
type Note struct {
	Kind  NoteKind
	Span  lang.Span // may be zero
	Text  string
	Topic string // with Span, it identifies a hint
}

// NoteKind says what a [Note] is for.
type NoteKind string

// The kinds of note.
const (
	Assumption NoteKind = "assumption" // the answer rests on it
	Advice     NoteKind = "hint"       // advice, which any run can withdraw
	Withdrawal NoteKind = "withdrawal" // of the hint with the same Span and Topic
)

// maxNotes bounds the notes of a program that makes up names without end.
const maxNotes = 1000

// A NoteSet is what one machine has noted. Keeping it does not keep the machine, or its store.
type NoteSet map[Note]bool

// Noted returns the set that the machine adds its notes to.
func (m *Machine) Noted() NoteSet {
	if m.notes == nil {
		m.notes = NoteSet{}
	}
	return m.notes
}

// Note records a note, unless an earlier step of any run has.
func (m *Machine) Note(n Note) {
	if len(m.Noted()) < maxNotes || n.Kind == Withdrawal {
		m.notes[n] = true
	}
}

// Notes returns what the steps of some machines have noted and not withdrawn, in the order of the source.
func Notes(sets ...NoteSet) []Note {
	var notes []Note
	for _, set := range sets {
		for n := range set {
			withdrawal := Note{Kind: Withdrawal, Span: n.Span, Topic: n.Topic}
			if n.Kind == Assumption || !slices.ContainsFunc(sets, func(other NoteSet) bool { return other[withdrawal] }) {
				notes = append(notes, n)
			}
		}
	}
	slices.SortFunc(notes, func(a, b Note) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Topic, b.Topic), cmp.Compare(a.Text, b.Text))
	})
	return slices.CompactFunc(notes, func(a, b Note) bool {
		return a.Kind == b.Kind && (a.Text == b.Text && a.Kind == Assumption || a.Kind == Advice && a.Span == b.Span && a.Topic == b.Topic)
	})
}
