package lang

// This file is the participle grammar. Capitalised words in tags are the token
// types of token.go. A production's first token often stands in the tag that
// refers to it, so that the production is built only for programs that use it.
//
// The grammar is looser than JavaScript: patterns and parameters are read as
// literals and arguments, and operators as flat lists. Lowering rejects the excess.

type gProgram struct {
	Body []rule[gStatement] `parser:"@@*"`
}

type gBlock struct {
	Body []rule[gStatement] `parser:"'{' ((?! Close) @@)* '}'"`
}

type gStatement struct {
	Simple   rule[gExpr]     `parser:"( (?! Keyword | Function | Declare | Label | '{' | ';') @@ |"`
	Var      rule[gVar]      `parser:"  (?= Declare) @@ )"`
	End      semicolon       `parser:"@@ |"`
	Function rule[gFunction] `parser:"(?= Function) @@ |"`
	Other    rule[gControl]  `parser:"(?! Close) @@"`
}

// The statements are split by how common they are, so that most programs build few of them.
type gControl struct {
	Block  rule[gBlock]         `parser:"(?= '{') @@ |"`
	Return rule[gReturn]        `parser:"'return' @@ |"`
	If     rule[gIf]            `parser:"'if' @@ |"`
	For    rule[gFor]           `parser:"'for' @@ |"`
	Rare   rule[gRareStatement] `parser:"@@"`
}

type gRareStatement struct {
	Throw    rule[gReturn]    `parser:"'throw' @@ |"`
	Try      rule[gTry]       `parser:"'try' @@ |"`
	While    rule[gGuarded]   `parser:"'while' @@ |"`
	With     rule[gGuarded]   `parser:"'with' @@ |"`
	Do       rule[gDo]        `parser:"'do' @@ |"`
	Switch   rule[gSwitch]    `parser:"'switch' @@ |"`
	Jump     rule[gJump]      `parser:"(?= 'break' | 'continue' | 'debugger') @@ |"`
	Class    rule[gClass]     `parser:"'class' @@ |"`
	Import   rule[gImport]    `parser:"'import' @@ |"`
	Export   rule[gExport]    `parser:"'export' @@ |"`
	Label    capture          `parser:"@Label ':'"`
	Labelled rule[gStatement] `parser:"@@ | ';'"`
}

type gVar struct {
	Kind  string              `parser:"@Declare"`
	Decls []rule[gDeclarator] `parser:"@@ (',' @@)*"`
}

type gDeclarator struct {
	Name    capture        `parser:"( @Name |"`
	Pattern rule[gPrimary] `parser:"  (?= '[' | '{') @@ )"`
	Init    rule[gAssign]  `parser:"('=' @@)?"`
}

type gReturn struct {
	Arg rule[gExpr] `parser:"((?! NL) @@)?"`
	End semicolon   `parser:"@@"`
}

type gJump struct {
	Keyword string    `parser:"( @'debugger' | @Keyword"`
	Label   capture   `parser:"  ((?! NL) @Name)? )"`
	End     semicolon `parser:"@@"`
}

type gGuarded struct {
	Test rule[gExpr]      `parser:"'(' @@ ')'"`
	Body rule[gStatement] `parser:"@@"`
}

type gIf struct {
	Then rule[gGuarded]   `parser:"@@"`
	Else rule[gStatement] `parser:"('else' @@)?"`
}

type gDo struct {
	Body rule[gStatement] `parser:"@@"`
	Test rule[gExpr]      `parser:"'while' '(' @@ ')' ';'?"`
}

type gFor struct {
	Await  capture          `parser:"@'await'? '('"`
	Var    rule[gVar]       `parser:"( (?= Declare) @@ |"`
	Init   rule[gExpr]      `parser:"  @@ )?"`
	Test   rule[gExpr]      `parser:"( ';' @@?"`
	Update rule[gExpr]      `parser:"  ';' @@? |"`
	Over   capture          `parser:"  @('in' | 'of')"`
	Right  rule[gExpr]      `parser:"  @@ ) ')'"`
	Body   rule[gStatement] `parser:"@@"`
}

type gTry struct {
	Block   rule[gBlock]      `parser:"@@"`
	Param   rule[gDeclarator] `parser:"( 'catch' ('(' @@ ')')?"`
	Catch   rule[gBlock]      `parser:"  @@ )?"`
	Finally rule[gBlock]      `parser:"('finally' @@)?"`
}

type gSwitch struct {
	Value rule[gExpr]   `parser:"'(' @@ ')'"`
	Cases []rule[gCase] `parser:"'{' @@* '}'"`
}

type gCase struct {
	Test rule[gExpr]        `parser:"('case' @@ | 'default') ':'"`
	Body []rule[gStatement] `parser:"@@*"`
}

type gImport struct {
	Clause  rule[gImportClause] `parser:"(@@ 'from')?"`
	Request rule[gRequest]      `parser:"@@"`
	End     semicolon           `parser:"@@"`
}

type gImportClause struct {
	Default capture           `parser:"@Name"`
	Also    rule[gImportRest] `parser:"(',' @@)? |"`
	Only    rule[gImportRest] `parser:"@@"`
}

type gImportRest struct {
	Namespace capture           `parser:"'*' 'as' @Name |"`
	Names     rule[gSpecifiers] `parser:"@@"`
}

type gExport struct {
	DefaultDecl rule[gStatement]  `parser:"'default' ( (?= Function | 'class') @@ |"`
	DefaultExpr rule[gAssign]     `parser:"  @@"`
	DefaultEnd  semicolon         `parser:"  @@ ) |"`
	Decl        rule[gStatement]  `parser:"(?= Function | Declare | 'class') @@ |"`
	As          capture           `parser:"( '*' ('as' @(Name | String))? (?= 'from') |"`
	Names       rule[gSpecifiers] `parser:"  @@ )"`
	Request     rule[gRequest]    `parser:"('from' @@)?"`
	End         semicolon         `parser:"@@"`
}

type gSpecifiers struct {
	List []rule[gSpecifier] `parser:"'{' (@@ ((?! ',' '}') ',' @@)* ','?)? '}'"`
}

type gSpecifier struct {
	Name capture `parser:"@(Name | String)"`
	As   capture `parser:"('as' @(Name | String))?"`
}

type gRequest struct {
	Specifier  capture            `parser:"@String"`
	Attributes []rule[gAttribute] `parser:"('with' '{' (@@ ((?! ',' '}') ',' @@)* ','?)? '}')?"`
}

type gAttribute struct {
	Key   capture `parser:"@(Name | String) ':'"`
	Value capture `parser:"@String"`
}

type gFunction struct {
	Head     capture         `parser:"@(Function+ '*'?)"`
	Name     capture         `parser:"@Name?"`
	Callable rule[gCallable] `parser:"@@"`
}

type gCallable struct {
	Params rule[gList]  `parser:"'(' @@"`
	Body   rule[gBlock] `parser:"@@"`
}

type gArrow struct {
	Async  bool          `parser:"@Modifier?"`
	Param  capture       `parser:"( @Name |"`
	Params rule[gList]   `parser:"  '(' @@ ) (?! NL) '=>'"`
	Body   rule[gBlock]  `parser:"( (?= '{') @@ |"`
	Result rule[gAssign] `parser:"  @@ )"`
}

type gClass struct {
	Name    capture              `parser:"@Name?"`
	Extends rule[gOperand]       `parser:"('extends' @@)?"`
	Members []rule[gClassMember] `parser:"'{' (';' | @@)* '}'"`
}

type gClassMember struct {
	Block  rule[gBlock]    `parser:"'static':Keyword @@ |"`
	Key    rule[gKey]      `parser:"@@"`
	Method rule[gCallable] `parser:"( (?= '(') @@ |"`
	Init   rule[gAssign]   `parser:"  '=' @@ )?"`
	End    semicolon       `parser:"@@?"`
}

type gKey struct {
	Modifiers []string      `parser:"@Modifier*"`
	Word      capture       `parser:"( @(Name | String | Atom | Private) |"`
	Computed  rule[gAssign] `parser:"  '[' @@ ']' )"`
}

type gExpr struct {
	List []rule[gAssign] `parser:"@@ (',' @@)*"`
}

type gAssign struct {
	Arrow rule[gArrow]   `parser:"ArrowAhead @@ |"`
	Yield rule[gYield]   `parser:"Yield @@ |"`
	First rule[gOperand] `parser:"@@"`
	Tail  rule[gTail]    `parser:"((?= BinOp | AssignOp | '?') @@)?"`
}

// gTail is whatever follows the first operand of an expression.
type gTail struct {
	Ops      []string         `parser:"( @BinOp"`
	Operands []rule[gOperand] `parser:"  @@ )*"`
	Then     rule[gAssign]    `parser:"( ( '?' @@ ':' |"`
	AssignOp string           `parser:"    @AssignOp )"`
	Value    rule[gAssign]    `parser:"  @@ )?"`
}

type gYield struct {
	Delegate bool          `parser:"( (?! NL) @'*'?"`
	Arg      rule[gAssign] `parser:"  @@ )?"`
}

type gOperand struct {
	Prefixes capture         `parser:"@(Prefix+)?"`
	Word     capture         `parser:"( @(Name | String | Atom | Private) |"`
	Primary  rule[gPrimary]  `parser:"  @@ )"`
	Suffixes []rule[gSuffix] `parser:"((?= Link | Backtick) @@)*"`
	Postfix  string          `parser:"@Postfix?"`
}

type gPrimary struct {
	Group    rule[gExpr]     `parser:"'(' @@ ')' |"`
	Array    rule[gList]     `parser:"'[' @@ |"`
	Object   rule[gObject]   `parser:"'{' @@ |"`
	Template rule[gTemplate] `parser:"(?= Backtick) @@ |"`
	Function rule[gFunction] `parser:"(?= Function) @@ |"`
	Class    rule[gClass]    `parser:"'class' @@"`
}

type gSuffix struct {
	Optional bool            `parser:"(@'?.' (?! '.'))?"`
	Args     rule[gList]     `parser:"( '(' @@ |"`
	Name     capture         `parser:"  '.'? @(Name | Private) |"`
	Index    rule[gExpr]     `parser:"  '[' @@ ']' |"`
	Template rule[gTemplate] `parser:"  (?= Backtick) @@ )"`
}

// gList is the rest of an array, an argument list or a parameter list. Its
// last item is empty if the list is, or if it has a trailing comma.
type gList struct {
	Items []rule[gItem] `parser:"@@ (',' @@)* Close"`
}

type gItem struct {
	Spread bool          `parser:"( (?! Close) @'...'?"`
	Value  rule[gAssign] `parser:"  @@ )?"`
}

type gObject struct {
	Props []rule[gProperty] `parser:"(@@ ((?! ',' '}') ',' @@)*"`
	Comma bool              `parser:"@','?)? '}'"`
}

type gProperty struct {
	Spread  rule[gAssign]   `parser:"'...' @@ |"`
	Key     rule[gKey]      `parser:"@@"`
	Value   rule[gAssign]   `parser:"( ':' @@ |"`
	Default rule[gAssign]   `parser:"  '=' @@ |"`
	Method  rule[gCallable] `parser:"  (?= '(') @@ )?"`
}

type gTemplate struct {
	Head capture               `parser:"Backtick @Chunk"`
	Rest []rule[gSubstitution] `parser:"@@* TemplateEnd"`
}

type gSubstitution struct {
	Expr  rule[gExpr] `parser:"'${' @@ '}'"`
	Chunk capture     `parser:"@Chunk"`
}
