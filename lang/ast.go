// Package lang turns JavaScript source into a syntax tree, and back.
//
// [Parse] works in three passes. A hand-written lexer settles everything that
// depends on context, such as whether a slash starts a regular expression. A
// participle grammar then reads the tokens without ever backtracking. Lowering
// finally builds the tree declared here, folds operators by precedence and
// reports the early errors of ECMAScript 2025.
//
// The whole language parses, modelled or not, so that later passes can refuse
// a construct by name and position with a [Diagnostic]. The tree follows ESTree
// (https://github.com/estree/estree) with shorter names. Parentheses leave no
// node. String values are WTF-8: surrogate pairs are joined, and a lone
// surrogate is encoded like any other three-byte code point.
package lang

// A Node is any part of a syntax tree. Every node is a pointer to a struct.
type Node interface {
	Span() Span
}

// Loc is embedded in every node to give it its place in the source.
type Loc Span

// Span returns the node's place in the source.
func (l Loc) Span() Span { return Span(l) }

// A Program is a whole script or module.
type Program struct {
	Loc
	Body     []Stmt // includes any directives, as expression statements
	Module   bool
	Strict   bool // a module, or a script that opens with "use strict"
	Comments []Comment
}

// A Comment is a line or block comment.
type Comment struct {
	Loc
	Text  string // without the delimiters
	Block bool
}

// A Function is the part shared by declarations, expressions, arrows and methods.
// The span of a method's function starts at its parameter list.
type Function struct {
	Loc
	Name      *Ident    // nil when anonymous, and for arrows and methods
	Params    []Pattern // a parameter with a default is a *DefaultPattern
	Rest      Pattern   // nil without a rest parameter
	Body      *Block    // nil when ExprBody is set
	ExprBody  Expr      // the body of an arrow without braces
	Arrow     bool
	Async     bool
	Generator bool
	Strict    bool // by its own directive or by inheritance
}

// A Class is a class expression, or the class of a [ClassDecl].
type Class struct {
	Loc
	Name    *Ident // nil when anonymous
	Extends Expr   // nil for a base class
	Members []*ClassMember
}

// MemberKind says what a class member or an object literal's property defines.
type MemberKind uint8

// The kinds of class member and property.
const (
	Field       MemberKind = iota // a class field, or key: value in an object
	Method                        // Value is a *Function
	Getter                        // Value is a *Function
	Setter                        // Value is a *Function
	Constructor                   // classes only; Value is a *Function
	StaticBlock                   // classes only; Block is set and Key is nil
	SpreadProp                    // objects only: ...Value, and Key is nil
)

// A ClassMember is one element of a class body.
type ClassMember struct {
	Loc
	Kind     MemberKind
	Static   bool
	Key      Expr // unless Computed: *StringLit (bare names too), *NumberLit, *BigIntLit or *PrivateName
	Computed bool
	Value    Expr // nil for a field without an initialiser
	Block    *Block
}

// A Pattern is the target of a declaration or an assignment: an *Ident,
// *ArrayPattern, *ObjectPattern or *DefaultPattern, or in assignments a *Member.
type Pattern interface {
	Node
	pattern()
}

// An ArrayPattern is [a, , b, ...rest].
type ArrayPattern struct {
	Loc
	Elems []Pattern // nil for a hole
	Rest  Pattern
}

// An ObjectPattern is {a, b: c, ...rest}.
type ObjectPattern struct {
	Loc
	Props []*PatternProp
	Rest  Pattern
}

// A PatternProp is one property of an [ObjectPattern].
type PatternProp struct {
	Loc
	Key       Expr // as in Property
	Computed  bool
	Shorthand bool
	Value     Pattern
}

// A DefaultPattern is Target = Default, in a parameter list or another pattern.
type DefaultPattern struct {
	Loc
	Target  Pattern
	Default Expr
}

func (*Ident) pattern()          {}
func (*Member) pattern()         {}
func (*ArrayPattern) pattern()   {}
func (*ObjectPattern) pattern()  {}
func (*DefaultPattern) pattern() {}
