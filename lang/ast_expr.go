package lang

import "math/big"

// An Expr is an expression.
type Expr interface {
	Node
	expr()
}

type (
	// An Ident is a name that is declared or referred to. Property names and
	// labels are never Idents.
	Ident struct {
		Loc
		Name string
		// Parenthesized marks the target in (f) = function () {}, which does not name the function.
		Parenthesized bool
	}

	// A PrivateName is #name: a class member's key, a Member's property, or the left side of "in".
	PrivateName struct {
		Loc
		Name string // with the #
	}

	// This is the keyword this.
	This struct{ Loc }

	// Super is the callee in super() or the object in super.x.
	Super struct{ Loc }

	// NewTarget is new.target.
	NewTarget struct{ Loc }

	// ImportMeta is import.meta.
	ImportMeta struct{ Loc }

	// NullLit is null.
	NullLit struct{ Loc }

	// A BoolLit is true or false.
	BoolLit struct {
		Loc
		Value bool
	}

	// A NumberLit is a number, never negative.
	NumberLit struct {
		Loc
		Value float64
	}

	// A BigIntLit is an integer such as 10n, never negative.
	BigIntLit struct {
		Loc
		Value *big.Int
	}

	// A StringLit is a quoted string, or a property name written bare.
	StringLit struct {
		Loc
		Value string
	}

	// A RegExpLit is /Pattern/Flags.
	RegExpLit struct {
		Loc
		Pattern, Flags string
	}

	// A Template is a template literal. It has one more chunk than expressions.
	Template struct {
		Loc
		Chunks []TemplateChunk
		Exprs  []Expr
	}

	// A TaggedTemplate is Tag`...`.
	TaggedTemplate struct {
		Loc
		Tag      Expr
		Template *Template
	}

	// An ArrayLit is [a, , ...b].
	ArrayLit struct {
		Loc
		Elems []Expr // nil for a hole; may hold *Spread
	}

	// An ObjectLit is {a, b: c, d() {}, ...e}.
	ObjectLit struct {
		Loc
		Props []*Property
	}

	// A Spread is ...Arg, in an array literal or an argument list.
	Spread struct {
		Loc
		Arg Expr
	}

	// A Unary applies one of ! ~ + - typeof void delete.
	Unary struct {
		Loc
		Op  string
		Arg Expr
	}

	// An Update applies ++ or -- to an *Ident or a *Member.
	Update struct {
		Loc
		Op     string
		Prefix bool
		Arg    Expr
	}

	// A Binary applies an operator that always evaluates both sides, such as + or instanceof.
	Binary struct {
		Loc
		Op          string
		Left, Right Expr
	}

	// A Logical applies &&, || or ??.
	Logical struct {
		Loc
		Op          string
		Left, Right Expr
	}

	// An Assign applies =, += or the like. Only = takes array and object patterns.
	Assign struct {
		Loc
		Op     string
		Target Pattern
		Value  Expr
	}

	// A Conditional is Test ? Then : Else.
	Conditional struct {
		Loc
		Test, Then, Else Expr
	}

	// A Sequence is two or more expressions joined by commas.
	Sequence struct {
		Loc
		Exprs []Expr
	}

	// A Member is Object.name, Object.#name or Object[Property].
	Member struct {
		Loc
		Object   Expr
		Property Expr // unless Computed: *StringLit or *PrivateName
		Computed bool
		Optional bool // written with ?.
	}

	// A Call is Callee(Args).
	Call struct {
		Loc
		Callee   Expr
		Args     []Expr // may hold *Spread
		Optional bool   // written with ?.
	}

	// A Chain wraps a run of members and calls that contains ?., and marks how
	// far a nullish value skips.
	Chain struct {
		Loc
		Expr Expr
	}

	// A New is new Callee(Args).
	New struct {
		Loc
		Callee Expr
		Args   []Expr // may hold *Spread
	}

	// An ImportCall is import(Source, Options).
	ImportCall struct {
		Loc
		Source  Expr
		Options Expr // may be nil
	}

	// An Await is await Arg.
	Await struct {
		Loc
		Arg Expr
	}

	// A Yield is yield Arg, or yield* Arg when it delegates.
	Yield struct {
		Loc
		Arg      Expr // may be nil
		Delegate bool
	}
)

// A TemplateChunk is the text of a template between two substitutions.
type TemplateChunk struct {
	Raw, Cooked string
	Invalid     bool // has a bad escape, so a tag sees undefined in place of Cooked
}

// A Property is one entry of an [ObjectLit].
type Property struct {
	Loc
	Kind      MemberKind
	Key       Expr // unless Computed: *StringLit (bare names too), *NumberLit or *BigIntLit
	Computed  bool
	Shorthand bool // {a}; Value is an *Ident
	Value     Expr
}

func (*Ident) expr()          {}
func (*PrivateName) expr()    {}
func (*This) expr()           {}
func (*Super) expr()          {}
func (*NewTarget) expr()      {}
func (*ImportMeta) expr()     {}
func (*NullLit) expr()        {}
func (*BoolLit) expr()        {}
func (*NumberLit) expr()      {}
func (*BigIntLit) expr()      {}
func (*StringLit) expr()      {}
func (*RegExpLit) expr()      {}
func (*Template) expr()       {}
func (*TaggedTemplate) expr() {}
func (*ArrayLit) expr()       {}
func (*ObjectLit) expr()      {}
func (*Function) expr()       {}
func (*Class) expr()          {}
func (*Spread) expr()         {}
func (*Unary) expr()          {}
func (*Update) expr()         {}
func (*Binary) expr()         {}
func (*Logical) expr()        {}
func (*Assign) expr()         {}
func (*Conditional) expr()    {}
func (*Sequence) expr()       {}
func (*Member) expr()         {}
func (*Call) expr()           {}
func (*Chain) expr()          {}
func (*New) expr()            {}
func (*ImportCall) expr()     {}
func (*Await) expr()          {}
func (*Yield) expr()          {}
