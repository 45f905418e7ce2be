package semantics

// An Exotic gives the objects that have a brand, or a built-in itself, own properties that are
// worked out on demand, such as the items of a NodeList. It sees only string keys.
type Exotic struct {
	Get func(m *Machine, o *Object, key string) (v Value, exists bool)
	// Set, if there is one, reports whether it has dealt with an assignment.
	Set func(m *Machine, o *Object, key string, v Value) bool
	// Keys lists what Get finds. Without it, listing and deleting are refused.
	Keys func(m *Machine, o *Object) []string
}

// exotic returns what handles a key of o, or nil. A prototype that is also a brand is ordinary itself.
func (o *Object) exotic(key string) *Exotic {
	if o.builtin == nil || o.builtin.Exotic == nil || o.IsIntrinsic() && len(o.builtin.Members) > 0 || IsSymbolKey(key) || IsPrivateKey(key) {
		return nil
	}
	return o.builtin.Exotic
}

func (m *Machine) exoticKeys(o *Object) []string {
	if o.builtin.Exotic.Keys == nil {
		m.Refuse("listing the properties of " + o.builtin.Name)
	}
	return o.builtin.Exotic.Keys(m, o)
}
