package semantics

import "strings"

// Workers often differ only in a name or a number that they print. A question about a
// few lines does not care about the others, so for its search the names that those
// lines lack are all frozen as one. Then the workers are equal, and their states merge.
//
// Soundness: such a value is only ever printed word for word (see ir.Program.OnlyPrinted),
// so replacing it changes no step but for the lines that hold it. Neither those lines
// nor their replacements can be among the question's, which contain neither text. That
// needs the console to be the real one, which the caller checks after each step.

// Anonymous says which values to freeze as one.
type Anonymous struct {
	OnlyPrinted [][]bool // by function and slot
	Watched     string   // the lines of the question, joined by newlines; valid UTF-8
	Void        bool     // set by the caller when it finds that the console is not the real one
}

// nobody is text that no valid UTF-8 contains.
const nobody = "\xfa"

// apply replaces the values in a frame or a closure that nobody watches.
func (a *Anonymous) apply(o *Object) {
	if o.code.Index >= len(a.OnlyPrinted) {
		return // compiled while the program runs
	}
	only := a.OnlyPrinted[o.code.Index]
	if o.class == ClassFunction {
		for i := range o.code.Captures {
			a.replace(&o.slots[i], only[o.code.FirstCapture+i])
		}
	} else if len(o.slots) > frameValues {
		for i, slot := range framePlace(o).Live {
			a.replace(&o.slots[frameValues+i], only[slot])
		}
	}
}

func (a *Anonymous) replace(v *Value, onlyPrinted bool) {
	text := v.str
	if v.kind == KindNumber {
		text = FormatNumber(v.num)
	} else if v.kind != KindString {
		return
	}
	if onlyPrinted && IsASCII(text) && !strings.Contains(text, "\n") && !strings.Contains(a.Watched, text) {
		*v = String(nobody)
	}
}

// Overrides reports whether the program has replaced or deleted a member of a built-in.
func (m *Machine) Overrides(b *Builtin, key string) bool { return m.Intrinsic(b).find(key) >= 0 }
