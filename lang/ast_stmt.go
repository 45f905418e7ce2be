package lang

// A Stmt is a statement or a declaration.
type Stmt interface {
	Node
	stmt()
}

// DeclKind is the keyword of a variable declaration.
type DeclKind string

// The keywords that declare variables.
const (
	Var   DeclKind = "var"
	Let   DeclKind = "let"
	Const DeclKind = "const"
)

type (
	// An ExprStmt is an expression evaluated for its effects.
	ExprStmt struct {
		Loc
		Expr      Expr
		Directive string // in a directive prologue, the source text between the quotes
	}

	// A VarDecl is a var, let or const declaration.
	VarDecl struct {
		Loc
		Kind  DeclKind
		Decls []*Declarator
	}

	// A FuncDecl declares a function, which is anonymous only after export default.
	// The sloppy form "if (x) function f() {}" arrives wrapped in a Block.
	FuncDecl struct {
		Loc
		Func *Function
	}

	// A ClassDecl declares a class, which is anonymous only after export default.
	ClassDecl struct {
		Loc
		Class *Class
	}

	// A Block is a list of statements in braces.
	Block struct {
		Loc
		Body []Stmt
	}

	// Empty is a lone semicolon.
	Empty struct{ Loc }

	// Debugger is the debugger statement.
	Debugger struct{ Loc }

	// An If is if (Test) Then else Else.
	If struct {
		Loc
		Test Expr
		Then Stmt
		Else Stmt // may be nil
	}

	// A For is for (Init; Test; Update) Body. All but Body may be nil.
	For struct {
		Loc
		Init         Node // *VarDecl or Expr
		Test, Update Expr
		Body         Stmt
	}

	// A ForIn is for (Left in Right) Body.
	ForIn struct {
		Loc
		Left  Node // *VarDecl with one declarator and no initialiser, or Pattern
		Right Expr
		Body  Stmt
	}

	// A ForOf is for (Left of Right) Body, or its for await form.
	ForOf struct {
		Loc
		Await bool
		Left  Node // as in ForIn
		Right Expr
		Body  Stmt
	}

	// A While is while (Test) Body.
	While struct {
		Loc
		Test Expr
		Body Stmt
	}

	// A DoWhile is do Body while (Test).
	DoWhile struct {
		Loc
		Body Stmt
		Test Expr
	}

	// A Switch is switch (Value) { Cases }.
	Switch struct {
		Loc
		Value Expr
		Cases []*Case
	}

	// A Break leaves a loop, a switch or a labelled statement.
	Break struct {
		Loc
		Label string // may be empty
	}

	// A Continue starts a loop's next iteration.
	Continue struct {
		Loc
		Label string // may be empty
	}

	// A Return is return Arg.
	Return struct {
		Loc
		Arg Expr // may be nil
	}

	// A Throw is throw Arg.
	Throw struct {
		Loc
		Arg Expr
	}

	// A Try has a catch block, a finally block or both.
	Try struct {
		Loc
		Block   *Block
		Param   Pattern // the catch parameter; may be nil
		Catch   *Block
		Finally *Block
	}

	// A Labeled is Label: Body.
	Labeled struct {
		Loc
		Label string
		Body  Stmt
	}

	// A With is with (Object) Body.
	With struct {
		Loc
		Object Expr
		Body   Stmt
	}

	// An Import is an import declaration.
	Import struct {
		Loc
		Default   *Ident // import Default from ...
		Namespace *Ident // import * as Namespace from ...
		Names     []*ImportName
		From      *ModuleRequest
	}

	// An ExportDecl exports a *VarDecl, *FuncDecl or *ClassDecl.
	ExportDecl struct {
		Loc
		Decl Stmt
	}

	// An ExportDefault is export default Value.
	ExportDefault struct {
		Loc
		Value Node // *FuncDecl, *ClassDecl or Expr
	}

	// An ExportNames is export {a, b as c}, perhaps from another module.
	ExportNames struct {
		Loc
		Names []*ExportName
		From  *ModuleRequest // may be nil
	}

	// An ExportAll is export * from ..., or export * as As from ....
	ExportAll struct {
		Loc
		As   *StringLit // may be nil
		From *ModuleRequest
	}
)

// A Declarator is one Target = Init of a [VarDecl].
type Declarator struct {
	Loc
	Target Pattern
	Init   Expr // may be nil
}

// A Case is one clause of a [Switch].
type Case struct {
	Loc
	Test Expr // nil for default
	Body []Stmt
}

// An ImportName is Imported as Local.
type ImportName struct {
	Loc
	Imported string
	Local    *Ident
}

// An ExportName is Local as Exported.
type ExportName struct {
	Loc
	Local    Expr // *Ident, or *StringLit when it names another module's export
	Exported string
}

// A ModuleRequest is the "specifier" with {key: "value"} of an import or export.
type ModuleRequest struct {
	Loc
	Specifier  string
	Attributes []ImportAttribute
}

// An ImportAttribute is one entry of a [ModuleRequest]'s with clause.
type ImportAttribute struct{ Key, Value string }

func (*ExprStmt) stmt()      {}
func (*VarDecl) stmt()       {}
func (*FuncDecl) stmt()      {}
func (*ClassDecl) stmt()     {}
func (*Block) stmt()         {}
func (*Empty) stmt()         {}
func (*Debugger) stmt()      {}
func (*If) stmt()            {}
func (*For) stmt()           {}
func (*ForIn) stmt()         {}
func (*ForOf) stmt()         {}
func (*While) stmt()         {}
func (*DoWhile) stmt()       {}
func (*Switch) stmt()        {}
func (*Break) stmt()         {}
func (*Continue) stmt()      {}
func (*Return) stmt()        {}
func (*Throw) stmt()         {}
func (*Try) stmt()           {}
func (*Labeled) stmt()       {}
func (*With) stmt()          {}
func (*Import) stmt()        {}
func (*ExportDecl) stmt()    {}
func (*ExportDefault) stmt() {}
func (*ExportNames) stmt()   {}
func (*ExportAll) stmt()     {}
