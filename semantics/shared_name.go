package semantics

// sharedKey plus a name is where the global object keeps the accessor for a script's top-level let, const or class.
const sharedKey = HiddenKey + "let "

// ShareName lets a page's other scripts reach a top-level variable, which is no property of the global object:
// https://tc39.es/ecma262/#sec-global-environment-records.
func (m *Machine) ShareName(name string, get, set Value) {
	m.refuseRedeclaration(name)
	global := m.Global()
	if i := global.find(name); i >= 0 && global.props[i].Attrs&Configurable == 0 {
		m.Refuse("declaring " + name + " in two scripts")
	}
	m.Define(global, sharedKey, True, 0)
	m.Define(global, sharedKey+name, NewAccessor(get, set), 0)
}

// globalKey returns the key of the global object under which a name that no scope declares is found.
func globalKey(global *Object, name string) string {
	if global.find(sharedKey) >= 0 && global.find(sharedKey+name) >= 0 {
		return sharedKey + name
	}
	return name
}

func (m *Machine) refuseRedeclaration(name string) {
	if globalKey(m.Global(), name) != name {
		m.Refuse("declaring " + name + " in two scripts")
	}
}
