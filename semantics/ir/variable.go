package ir

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// enterScope creates the variables of s, then calls link if it is set, then creates its functions.
func (c *compiler) enterScope(s *scope.Scope, link func()) {
	for _, b := range s.Bindings {
		// The prologue has seen to the parameters, and to this and the like.
		if s != c.resolved.Params || b.Kind != scope.Param && b.Kind != scope.Implicit {
			c.createBinding(b)
		}
	}
	if link != nil {
		link()
	}
	c.createFunctions(s.Hoisted)
}

func (c *compiler) createBinding(b *scope.Binding) {
	switch {
	case b.Global:
		c.emit(DeclareGlobal, c.text(b.Name))
		return
	case b.Shadows != nil:
		c.loadUnchecked(b.Shadows)
	case b.Checked:
		c.emit(Hole)
	case b.Boxed:
		c.emit(Undefined)
	default:
		return // a call's slots start out undefined
	}
	if b.Boxed {
		c.emit(NewBox, b.Slot)
	} else {
		c.emit(Store, b.Slot)
	}
}

func (c *compiler) createFunctions(functions []*scope.Func) {
	for _, f := range functions {
		c.closure(f.Node, "")
		c.storeUnchecked(f.Declared)
	}
}

func (c *compiler) loadUnchecked(b *scope.Binding) {
	c.access(b, Load, LoadBox, LoadMapped, LoadGlobal)
}

func (c *compiler) storeUnchecked(b *scope.Binding) {
	c.access(b, Store, StoreBox, StoreMapped, StoreGlobal)
}

func (c *compiler) access(b *scope.Binding, local, boxed, mapped, global Op) {
	switch {
	case b.Global:
		c.emit(global, c.text(b.Name))
	case b.Mapped:
		c.emit(mapped, c.resolved.Slot(b))
	case b.Boxed:
		c.emit(boxed, c.resolved.Slot(b))
	default:
		c.emit(local, c.resolved.Slot(b))
	}
}

// load pushes the value of a name that node uses.
func (c *compiler) load(node lang.Node, name string) {
	c.at(node)
	ref := c.info.Ref(node, name)
	switch {
	case ref != nil:
		c.loadUnchecked(ref.Binding)
		if ref.Check {
			c.emit(CheckReady, c.text(name))
		}
	case name == "undefined":
		c.emit(Undefined)
	default:
		c.emit(LoadGlobal, c.text(name))
	}
}

// A storeMode says whether a store is a declaration's, which may write to a constant.
type storeMode bool

const (
	assign     storeMode = false
	initialise storeMode = true
)

func modeOf(kind lang.DeclKind) storeMode { return kind != lang.Var }

// store pops a value into the variable id.
func (c *compiler) store(id *lang.Ident, mode storeMode) {
	c.at(id)
	ref := c.info.Ref(id, id.Name)
	if ref == nil {
		c.emit(StoreGlobal, c.text(id.Name))
		return
	}
	if ref.Check {
		c.load(id, id.Name)
		c.emit(Pop, 1)
	}
	kind := ref.Binding.Kind
	if mode == initialise || kind != scope.Const && kind != scope.OwnName {
		c.storeUnchecked(ref.Binding)
		return
	}
	c.emit(Pop, 1)
	if kind == scope.Const || c.fn.Strict {
		c.throwError(TypeError, "Assignment to constant variable.")
	}
}
