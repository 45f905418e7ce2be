// Package scope resolves every name in a program to a slot of a frame.
//
// Closures are flat: a function lists the outer variables that it or its inner
// functions use, and receives them in slots of its own. A variable is copied
// into a closure when nothing can write to it afterwards. Only the rest are
// Boxed, that is, shared through a cell on the heap. The search compares whole
// heaps, so each box avoided makes states smaller and more likely to merge.
//
// To decide, the resolver walks each function in evaluation order and stamps
// writes and closure creations with a logical time. Control only moves forward
// in that time, except in loops, so a write in a loop counts as happening at
// the loop's end. A hoisted function is created just before the first statement
// that can reach it, which no program can tell from creating it on entry.
//
// Things that the language scopes like variables, such as this and private
// names, are bindings too, under names that no identifier can have.
package scope

import "github.com/orderchk/orderchk/lang"

// The names of implicit bindings.
const (
	This      = "this"
	NewTarget = "new.target"
	Arguments = "arguments"
	Callee    = "%callee" // the running function
	Home      = "%home"   // the object whose prototype super.x reads
	Statics   = "%class"  // the same for a class's static members
	Fields    = "%fields" // the function that adds a class's fields to an instance
)

// Kind says how a binding was declared.
type Kind uint8

// The kinds of binding.
const (
	Var           Kind = iota // var, or a function at the top of a function's body
	Param                     // a parameter
	Let                       // let, class, or a name in a catch clause's pattern
	Const                     // const, an import, or a class's name inside the class
	BlockFunction             // a function in a block or at the top of a module
	CatchParam                // the e of catch (e)
	OwnName                   // a function expression's name inside the function
	Implicit                  // this, a private name, or the like
)

// A Binding is one declared variable.
type Binding struct {
	Name  string
	Kind  Kind
	Scope *Scope
	Used  bool // something other than its declaration mentions it
	Boxed bool // its slot holds a box that closures share
	// Checked says that some use may come before initialisation, so the
	// variable must be marked as uninitialised when its scope is entered.
	Checked bool
	// Mapped marks a sloppy parameter that is an alias of arguments[Slot]. It is also Boxed.
	Mapped bool
	// Global marks a script's top-level var or function, which is a property of the global object.
	Global bool
	// Shadows is the parameter that gives its first value to this var of the same name.
	Shadows *Binding
	// Private describes a private name.
	Private *Private
	// Slot is the binding's place in the frame of the function that declares it.
	Slot int

	span lang.Span
	flow
}

// A Private says what a private name stands for.
type Private struct {
	Class         *lang.Class
	Static, Field bool
}

// A Scope is a region of one function that declares names.
type Scope struct {
	Func     *Func
	Bindings []*Binding
	// Hoisted lists the functions to create on entry. Others are in [Info.Before].
	Hoisted []*Func

	parent    *Scope
	names     map[string]*Binding
	holdsVars bool
	isSwitch  bool   // control can jump over its declarations
	conflicts *Scope // parameters that its lexical names may not repeat
	functions []*Func
	loopDepth int
}

// Lookup returns the binding that s itself declares under name, or nil.
func (s *Scope) Lookup(name string) *Binding { return s.names[name] }

// A Func is a function, a class's initialiser, or the program itself.
type Func struct {
	Node *lang.Function // synthesised where the source has none
	// Params holds the parameters and the implicit bindings, and Body the rest.
	// They are one scope unless a parameter is more than a name.
	Params, Body *Scope
	// Slots counts the slots in use. Argument i arrives in slot i, and the rest array follows.
	Slots int
	// Captures lists the outer bindings that a closure holds. They arrive in
	// consecutive slots from FirstCapture.
	Captures     []*Binding
	FirstCapture int
	// Self lists the bindings that always hold this very closure, so it need not capture them.
	Self []*Binding
	// Declared is the binding that a function declaration initialises.
	Declared *Binding
	// Derived marks the constructor of a class that extends something.
	Derived bool

	parent  *Func
	outer   *Scope // where it is written
	home    string // the binding that super.x uses
	free    []*Binding
	slots   map[*Binding]int
	created moment
	loops   []*loop
}

// Slot returns where f's frame keeps b, whether f declares or captures it.
func (f *Func) Slot(b *Binding) int {
	if b.Scope.Func == f {
		return b.Slot
	}
	return f.slots[b]
}

// A Class holds the parts of a class that run as functions.
type Class struct {
	Scope       *Scope
	Constructor *Func
	Implicit    bool  // the constructor is the default one
	Fields      *Func // initialises an instance; may be nil
	Statics     *Func // runs static fields and blocks; may be nil
	// Saved names the bindings that keep computed field keys and private methods for those two.
	Saved map[*lang.ClassMember]string
}

// A Ref is one use of a binding.
type Ref struct {
	Binding *Binding
	Check   bool // it may run before the binding is initialised

	from *Func // the function of the binding's owner that contains it, or nil if the owner does
	at   moment
}

type refKey struct {
	node lang.Node
	name string
}

// Info is the result of resolving a program.
type Info struct {
	Main    *Func
	Funcs   map[*lang.Function]*Func
	Classes map[*lang.Class]*Class
	// Scopes is keyed by block, for loop, switch, try (for the catch parameter) and object literal.
	Scopes map[lang.Node]*Scope
	// Before lists the hoisted functions to create just before a statement.
	Before map[lang.Stmt][]*Func
	// BlockVars gives the var that a function in a sloppy block also assigns (Annex B.3.2).
	BlockVars map[*lang.FuncDecl]*Binding
	// OutOfScope lists the names that are declared in one place, and used in another where that does not reach.
	OutOfScope []string

	refs map[refKey]*Ref
}

// Ref returns node's use of name, or nil if name is a global.
func (i *Info) Ref(node lang.Node, name string) *Ref { return i.refs[refKey{node, name}] }
