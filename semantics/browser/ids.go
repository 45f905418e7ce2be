package browser

import "github.com/orderchk/orderchk/semantics"

// The id of a timer or a request is an unknown positive number that equals only itself.
// Counting them would keep apart the states that differ in nothing else.

var (
	timerID = newIDs()
	frameID = newIDs()
	idleID  = newIDs()
)

func newIDs() *semantics.Builtin {
	ids := &semantics.Builtin{Name: "id"}
	ids.Domain = &semantics.Domain{Label: "number", Apply: func(_ *machine, op string, a, b value) (value, bool) {
		belowOne := func(v value) bool { return v.Kind() == semantics.KindNumber && v.Float() < 1 }
		switch {
		case !semantics.NeedsValue(op):
			return semantics.SomeNumber(), true
		case belowOne(a) || belowOne(b):
			return semantics.Bool(op != "===" && belowOne(a)), true
		default:
			return semantics.Bool(a == b), op == "===" && a.Unknown(ids) != nil && b.Unknown(ids) != nil
		}
	}}
	return ids
}

func newID(ids *semantics.Builtin) value { return semantics.NewUnknown(ids) }

// isID reports whether v is one of ids. While any of them is in use, it refuses whatever else could equal one.
func isID(m *machine, v value, ids *semantics.Builtin, inUse bool) bool {
	if v.Unknown(ids) != nil {
		return true
	}
	if n := m.ToNumeric(v); inUse && (n.Kind() == semantics.KindUnknown || n.Float() >= 1) {
		m.RefuseWithHelp("cancelling by a number that is not an id of this kind is not modelled", "pass what the matching call returned")
	}
	return false
}
