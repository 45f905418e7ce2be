package node

import (
	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/declared"
)

// declarations is what a program's declared names add to the host. It never changes during a search.
type declarations struct {
	global *semantics.Builtin
	roots  []module // one for each first part of a name
}

// module returns the declared name that stands for a module. d may be nil.
func (d *declarations) module(specifier string) (module, bool) {
	if d != nil {
		for _, root := range d.roots {
			if root.name == declared.ModuleRoot(specifier) {
				return root, true
			}
		}
	}
	return module{}, false
}

// declare reads the declarations in the options and the program's comments, once.
func (h *Host) declare(m *machine) {
	if h.declared != nil {
		return
	}
	members := declared.Read(m.Source.Text, h.options.Declared, h.options.DeclaredPromises)
	if len(members) == 0 {
		return
	}
	h.declared = &declarations{global: newGlobal(members)}
	for _, member := range members {
		h.declared.roots = append(h.declared.roots, newModule(member.Key, member.Object))
	}
}

// Submit starts I/O that needs no thread of the pool, after which the loop calls f.
func (h *Host) Submit(m *machine, f value, args ...value) { h.submit(m, false, f, args...) }
