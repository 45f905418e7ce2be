package lang

import "strings"

// Print returns JavaScript for a node, in a fixed layout and without comments.
// Parsing a printed program gives the same tree, apart from spans. A Program
// ends with a newline, and nothing else does.
func Print(node Node) string {
	var p printer
	p.node(node)
	return p.String()
}

type printer struct {
	strings.Builder
	indent  int
	inFor   bool // in the first part of a for loop's head, where "in" needs parentheses
	guarded Node // would be misread at the start of its statement, so needs parentheses
}

// emit prints strings as they are, and nodes in a place that takes any expression but a sequence.
func (p *printer) emit(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			p.WriteString(part)
		case Node:
			p.operand(part, precAssign)
		}
	}
}

func (p *printer) when(condition bool, parts ...any) {
	if condition {
		p.emit(parts...)
	}
}

func (p *printer) newline() { p.emit("\n", strings.Repeat("  ", p.indent)) }

// commas prints a list, in which nil is a hole.
func commas[N Node](p *printer, list []N) {
	for i, n := range list {
		p.when(i > 0, ", ")
		p.emit(n)
		p.when(Node(n) == nil && i == len(list)-1, ",")
	}
}

// lines prints each node on a line of its own, one level in.
func lines[N Node](p *printer, list []N) {
	p.indent++
	for _, n := range list {
		p.newline()
		p.node(n)
	}
	p.indent--
}

func braces[N Node](p *printer, list []N) {
	p.emit("{")
	if lines(p, list); len(list) > 0 {
		p.newline()
	}
	p.emit("}")
}

func (p *printer) node(n Node) {
	switch n := n.(type) {
	case *Program:
		for _, s := range n.Body {
			p.emit(s, "\n")
		}
	case Stmt:
		p.statement(n)
	case Expr:
		p.expression(n)
	case *Case:
		p.when(n.Test == nil, "default:")
		p.when(n.Test != nil, "case ", n.Test, ":")
		lines(p, n.Body)
	case *Declarator:
		p.emit(n.Target)
		p.when(n.Init != nil, " = ", n.Init)
	case *ImportName:
		p.when(n.Imported != n.Local.Name, keyText(n.Imported), " as ")
		p.emit(n.Local)
	case *ExportName:
		local := keyText(nameOf(n.Local))
		p.emit(local)
		p.when(local != keyText(n.Exported), " as ", keyText(n.Exported))
	case *ModuleRequest:
		p.emit(stringText(n.Specifier))
		attributes := each(n.Attributes, func(a ImportAttribute) string { return keyText(a.Key) + ": " + stringText(a.Value) })
		p.when(attributes != nil, " with { ", strings.Join(attributes, ", "), " }")
	default:
		p.part(n)
	}
}

func (p *printer) statement(s Stmt) {
	switch s := s.(type) {
	case *ExprStmt:
		p.expressionStatement(s)
	case *VarDecl:
		p.varDecl(s)
		p.emit(";")
	case *FuncDecl:
		p.emit(s.Func)
	case *ClassDecl:
		p.emit(s.Class)
	case *Block:
		inFor := p.inFor
		p.inFor = false
		braces(p, s.Body)
		p.inFor = inFor
	case *Empty:
		p.emit(";")
	case *Debugger:
		p.emit("debugger;")
	case *If:
		p.ifStatement(s)
	case *For:
		p.emit("for (")
		p.loopStart(s.Init)
		p.emit(";")
		p.optional(s.Test, ";")
		p.optional(s.Update, ") ")
		p.emit(s.Body)
	case *ForIn:
		p.emit("for (")
		p.loopStart(s.Left)
		p.emit(" in ", s.Right, ") ", s.Body)
	case *ForOf:
		p.forOf(s)
	case *While:
		p.emit("while (", s.Test, ") ", s.Body)
	case *DoWhile:
		p.emit("do ", s.Body, " while (", s.Test, ");")
	case *Switch:
		p.emit("switch (", s.Value, ") ")
		braces(p, s.Cases)
	case *Break:
		p.emit(strings.TrimSpace("break "+s.Label), ";")
	case *Continue:
		p.emit(strings.TrimSpace("continue "+s.Label), ";")
	case *Return:
		p.emit("return")
		p.optional(s.Arg, ";")
	case *Throw:
		p.emit("throw ", s.Arg, ";")
	case *Try:
		p.emit("try ", s.Block)
		p.when(s.Catch != nil, " catch ")
		p.when(s.Param != nil, "(", s.Param, ") ")
		p.emit(optional(s.Catch))
		p.when(s.Finally != nil, " finally ", s.Finally)
	case *Labeled:
		p.emit(s.Label, ": ", s.Body)
	case *With:
		p.emit("with (", s.Object, ") ", s.Body)
	default:
		p.moduleItem(s)
	}
}

// optional prints a space and e, if there is one, and then end.
func (p *printer) optional(e Expr, end string) {
	if e != nil {
		p.emit(" ")
		p.operand(e, precSequence)
	}
	p.emit(end)
}

func (p *printer) expressionStatement(s *ExprStmt) {
	if s.Directive != "" {
		p.emit(directiveText(s.Directive), ";")
		return
	}
	p.guard(s.Expr)
	// A bare string could become a directive. The empty one is the same either way.
	if text, ok := s.Expr.(*StringLit); ok && text.Value != "" {
		p.guarded = text
	}
	p.operand(s.Expr, precSequence)
	p.emit(";")
}

// directiveText quotes raw text, which cannot hold both kinds of quote unescaped.
func directiveText(raw string) string {
	for i := 0; i < len(raw); i++ {
		switch raw[i] {
		case '\\':
			i++
		case '\'':
			return `"` + raw + `"`
		}
	}
	return "'" + raw + "'"
}

func (p *printer) varDecl(d *VarDecl) {
	p.emit(string(d.Kind), " ")
	commas(p, d.Decls)
}

func (p *printer) ifStatement(s *If) {
	then := s.Then
	if s.Else != nil && takesElse(then) {
		then = &Block{Body: []Stmt{then}}
	}
	p.emit("if (", s.Test, ") ", then)
	p.when(s.Else != nil, " else ", s.Else)
}

// takesElse reports whether an else after s would join an if inside it.
func takesElse(s Stmt) bool {
	switch s := s.(type) {
	case *If:
		return s.Else == nil || takesElse(s.Else)
	case *For, *ForIn, *ForOf, *While, *With, *Labeled:
		var body Node
		Children(s, func(child Node) { body = child })
		return takesElse(body.(Stmt))
	}
	return false
}

func (p *printer) loopStart(n Node) {
	inFor := p.inFor
	p.inFor = true
	if decl, ok := n.(*VarDecl); ok {
		p.varDecl(decl)
	} else if n != nil {
		if first, parent := leftmost(n); isLetIndex(first, parent) {
			p.guarded = first
		}
		p.operand(n, precSequence)
	}
	p.inFor = inFor
}

func (p *printer) forOf(s *ForOf) {
	p.emit("for ")
	p.when(s.Await, "await ")
	p.emit("(")
	if first, parent := leftmost(s.Left); isIdent(first, "let") || isIdent(first, "async") && parent == nil {
		p.guarded = first
	}
	p.loopStart(s.Left)
	p.emit(" of ", s.Right, ") ", s.Body)
}

func (p *printer) moduleItem(s Stmt) {
	switch s := s.(type) {
	case *Import:
		p.emit("import ", optional(s.Default))
		more := s.Namespace != nil || len(s.Names) > 0
		p.when(s.Default != nil && more, ", ")
		p.when(s.Namespace != nil, "* as ", s.Namespace)
		if len(s.Names) > 0 {
			inlineBraces(p, s.Names, nil)
		}
		p.when(s.Default != nil || more, " from ")
		p.emit(s.From, ";")
	case *ExportDecl:
		p.emit("export ", s.Decl)
	case *ExportDefault:
		_, isExpr := s.Value.(Expr)
		p.guard(s.Value)
		p.emit("export default ", s.Value)
		p.when(isExpr, ";")
	case *ExportNames:
		p.emit("export ")
		inlineBraces(p, s.Names, nil)
		p.when(s.From != nil, " from ", s.From)
		p.emit(";")
	case *ExportAll:
		p.emit("export *")
		if s.As != nil {
			p.emit(" as ", keyText(s.As.Value))
		}
		p.emit(" from ", s.From, ";")
	}
}
