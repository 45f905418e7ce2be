package lang

// Inspect walks the tree under n in source order. It calls visit for each
// node, and goes on to the node's children if visit returns true.
func Inspect(n Node, visit func(Node) bool) {
	if n != nil && visit(n) {
		Children(n, func(child Node) { Inspect(child, visit) })
	}
}

// Children calls visit for each direct child of n, in source order. Absent
// parts, such as a missing else or a hole in an array, are skipped.
func Children(n Node, visit func(Node)) {
	v := childVisitor(visit)
	v.exprChildren(n)
	v.stmtChildren(n)
	v.partChildren(n)
}

type childVisitor func(Node)

func (v childVisitor) each(nodes ...Node) { visitAll(v, nodes) }

func visitAll[N Node](v childVisitor, nodes []N) {
	for _, n := range nodes {
		if Node(n) != nil {
			v(n)
		}
	}
}

// optional turns a nil pointer into a nil Node.
func optional[T any, P interface {
	*T
	Node
}](p P) Node {
	if p == nil {
		return nil
	}
	return p
}

func (v childVisitor) exprChildren(n Node) {
	switch n := n.(type) {
	case *Template:
		visitAll(v, n.Exprs)
	case *TaggedTemplate:
		v.each(n.Tag, n.Template)
	case *ArrayLit:
		visitAll(v, n.Elems)
	case *ObjectLit:
		visitAll(v, n.Props)
	case *Function:
		v.each(optional(n.Name))
		visitAll(v, n.Params)
		v.each(n.Rest, optional(n.Body), n.ExprBody)
	case *Class:
		v.each(optional(n.Name), n.Extends)
		visitAll(v, n.Members)
	case *Spread:
		v(n.Arg)
	case *Unary:
		v(n.Arg)
	case *Update:
		v(n.Arg)
	case *Binary:
		v.each(n.Left, n.Right)
	case *Logical:
		v.each(n.Left, n.Right)
	case *Assign:
		v.each(n.Target, n.Value)
	case *Conditional:
		v.each(n.Test, n.Then, n.Else)
	case *Sequence:
		visitAll(v, n.Exprs)
	case *Member:
		v.each(n.Object, n.Property)
	case *Call:
		v(n.Callee)
		visitAll(v, n.Args)
	case *Chain:
		v(n.Expr)
	case *New:
		v(n.Callee)
		visitAll(v, n.Args)
	case *ImportCall:
		v.each(n.Source, n.Options)
	case *Await:
		v(n.Arg)
	case *Yield:
		v.each(n.Arg)
	}
}

func (v childVisitor) stmtChildren(n Node) {
	switch n := n.(type) {
	case *ExprStmt:
		v(n.Expr)
	case *VarDecl:
		visitAll(v, n.Decls)
	case *FuncDecl:
		v(n.Func)
	case *ClassDecl:
		v(n.Class)
	case *Block:
		visitAll(v, n.Body)
	case *If:
		v.each(n.Test, n.Then, n.Else)
	case *For:
		v.each(n.Init, n.Test, n.Update, n.Body)
	case *ForIn:
		v.each(n.Left, n.Right, n.Body)
	case *ForOf:
		v.each(n.Left, n.Right, n.Body)
	case *While:
		v.each(n.Test, n.Body)
	case *DoWhile:
		v.each(n.Body, n.Test)
	case *Switch:
		v(n.Value)
		visitAll(v, n.Cases)
	case *Return:
		v.each(n.Arg)
	case *Throw:
		v(n.Arg)
	case *Try:
		v.each(n.Block, n.Param, optional(n.Catch), optional(n.Finally))
	case *Labeled:
		v(n.Body)
	case *With:
		v.each(n.Object, n.Body)
	case *Import:
		v.each(optional(n.Default), optional(n.Namespace))
		visitAll(v, n.Names)
		v(n.From)
	case *ExportDecl:
		v(n.Decl)
	case *ExportDefault:
		v(n.Value)
	case *ExportNames:
		visitAll(v, n.Names)
		v.each(optional(n.From))
	case *ExportAll:
		v.each(optional(n.As), n.From)
	}
}

// partChildren covers the nodes that are neither expressions nor statements.
func (v childVisitor) partChildren(n Node) {
	switch n := n.(type) {
	case *Program:
		visitAll(v, n.Body)
	case *Property:
		v.each(n.Key, n.Value)
	case *ClassMember:
		v.each(n.Key, n.Value, optional(n.Block))
	case *ArrayPattern:
		visitAll(v, n.Elems)
		v.each(n.Rest)
	case *ObjectPattern:
		visitAll(v, n.Props)
		v.each(n.Rest)
	case *PatternProp:
		v.each(n.Key, n.Value)
	case *DefaultPattern:
		v.each(n.Target, n.Default)
	case *Declarator:
		v.each(n.Target, n.Init)
	case *Case:
		v.each(n.Test)
		visitAll(v, n.Body)
	case *ImportName:
		v(n.Local)
	case *ExportName:
		v(n.Local)
	}
}

// BoundNames visits the names that a declaration's pattern binds. The pattern may be nil.
func BoundNames(p Pattern, visit func(*Ident)) {
	switch p := p.(type) {
	case *Ident:
		visit(p)
	case *DefaultPattern:
		BoundNames(p.Target, visit)
	case *ArrayPattern:
		for _, elem := range p.Elems {
			BoundNames(elem, visit)
		}
		BoundNames(p.Rest, visit)
	case *ObjectPattern:
		for _, prop := range p.Props {
			BoundNames(prop.Value, visit)
		}
		BoundNames(p.Rest, visit)
	}
}
