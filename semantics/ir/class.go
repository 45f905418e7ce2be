package ir

import (
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// class is https://tc39.es/ecma262/#sec-runtime-semantics-classdefinitionevaluation.
// If keyed, the class takes its name from the key on top of the stack.
func (c *compiler) class(node *lang.Class, name string, keyed bool) {
	class := c.info.Classes[node]
	s := class.Scope
	if node.Name != nil {
		name = node.Name.Name
	}
	c.enterScope(s, nil)
	for _, b := range s.Bindings {
		if b.Private != nil {
			c.emit(PrivateName, c.text(b.Name))
			c.storeUnchecked(b)
		}
	}
	c.elementOrHole(node.Extends)
	c.at(node)
	c.emit(Heritage)
	c.dup()
	c.storeUnchecked(s.Lookup(scope.Home))
	if class.Fields != nil {
		c.initialiser(node, class.Fields, false)
		c.storeUnchecked(s.Lookup(scope.Fields))
	}
	c.constructor(node, class, name)
	c.emit(MakeClass) // the stack now ends with the constructor and the prototype
	if keyed {
		c.emit(Pick, 2)
		c.emit(Pick, 2)
		c.emit(NameFunction, c.text(""))
		c.emit(Pop, 2)
	}
	c.emit(Pick, 1)
	c.storeUnchecked(s.Lookup(scope.Statics))
	for _, m := range node.Members {
		c.classMember(class, m)
	}
	c.emit(Pop, 1)
	if node.Name != nil {
		c.dup()
		c.storeUnchecked(s.Lookup(name))
	}
	if class.Statics != nil {
		c.dup()
		c.initialiser(node, class.Statics, true)
		c.emit(Call, 0, NoSite)
		c.emit(Pop, 1)
	}
}

func (c *compiler) constructor(node *lang.Class, class *scope.Class, name string) {
	fn := c.nested(class.Constructor, name, func(inner *compiler) {
		inner.forwards = class.Implicit
		inner.prologue()
		if !inner.fn.Derived {
			inner.load(class.Constructor.Node, scope.This)
			inner.addFields(class.Constructor.Node)
			inner.emit(Pop, 1)
		}
		inner.parameters()
		inner.functionBody()
	})
	fn.Class, fn.Span = true, node.Span()
}

// addFields runs the class's field initialiser, if it has one, on the instance on top of the stack.
func (c *compiler) addFields(user lang.Node) {
	if c.info.Ref(user, scope.Fields) != nil {
		c.dup()
		c.load(user, scope.Fields)
		c.emit(Call, 0, NoSite)
		c.emit(Pop, 1)
	}
}

// classMember does the part of m that happens as the class is defined.
func (c *compiler) classMember(class *scope.Class, m *lang.ClassMember) {
	saved, isSaved := class.Saved[m]
	switch {
	case isSaved && m.Kind == lang.Field:
		c.propertyKey(m.Key)
		c.storeUnchecked(class.Scope.Lookup(saved))
	case isSaved:
		c.memberValue(m.Kind, m.Key, m.Value, m.Span())
		c.storeUnchecked(class.Scope.Lookup(saved))
	case m.Kind == lang.Method || m.Kind == lang.Getter || m.Kind == lang.Setter:
		c.emit(Pick, flag(m.Static))
		c.propertyKey(m.Key)
		c.memberValue(m.Kind, m.Key, m.Value, m.Span())
		c.emit(Define, int(definitionOf(m.Kind)), 0)
		c.emit(Pop, 1)
	}
}

// initialiser pushes a method that adds the static or the instance members to this.
func (c *compiler) initialiser(node *lang.Class, f *scope.Func, static bool) {
	saved := c.info.Classes[node].Saved
	c.nested(f, "", func(c *compiler) {
		c.fn.Method = true
		c.prologue()
		// Private methods come first: https://tc39.es/ecma262/#sec-initializeinstanceelements.
		for _, m := range node.Members {
			if name, ok := saved[m]; ok && m.Kind != lang.Field && !static {
				c.load(f.Node, scope.This)
				c.expr(m.Key)
				c.load(m, name)
				c.emit(Define, int(definitionOf(m.Kind)), 0)
				c.emit(Pop, 1)
			}
		}
		for _, m := range node.Members {
			if m.Kind == lang.StaticBlock && static {
				c.stmt(m.Block)
			} else if m.Kind == lang.Field && m.Static == static {
				c.load(f.Node, scope.This)
				c.field(m, saved[m])
				c.emit(Pop, 1)
			}
		}
		c.emit(Undefined)
		c.emit(Return)
	})
}

func (c *compiler) field(m *lang.ClassMember, savedKey string) {
	if m.Computed {
		c.load(m, savedKey)
	} else {
		c.propertyKey(m.Key)
	}
	if m.Value == nil {
		c.emit(Undefined)
	} else {
		c.memberValue(m.Kind, m.Key, m.Value, m.Span())
	}
	c.at(m)
	c.emit(Define, int(DefineField), 1)
}

// memberValue pushes the value of a property or a class member, named after its
// key. Unless the key is a plain or private name, it must be on top of the stack.
func (c *compiler) memberValue(kind lang.MemberKind, key, value lang.Expr, span lang.Span) {
	prefix := ""
	switch kind {
	case lang.Getter:
		prefix = "get "
	case lang.Setter:
		prefix = "set "
	}
	name, known := "", true
	switch k := key.(type) {
	case *lang.StringLit:
		name = prefix + k.Value
	case *lang.PrivateName:
		name = prefix + k.Name
	default:
		known = false
	}
	switch v := value.(type) {
	case *lang.Function:
		if fn := c.closure(v, name); kind != lang.Field {
			fn.Method, fn.Span = true, span
		}
		if !known && v.Name == nil {
			c.emit(NameFunction, c.text(prefix))
		}
	case *lang.Class:
		c.class(v, name, !known && v.Name == nil)
	default:
		c.expr(v)
	}
}

func definitionOf(kind lang.MemberKind) Definition {
	switch kind {
	case lang.Method:
		return DefineMethod
	case lang.Getter:
		return DefineGetter
	case lang.Setter:
		return DefineSetter
	default:
		return DefineField
	}
}
