package lang

import "unicode/utf8"

func (l *lowerer) requireModule(span Span, what string) {
	if !l.module {
		fail(span, quote(what)+" works only in an ES module", "check the file as a module, for instance by naming it .mjs")
	}
}

func (l *lowerer) requireModuleTop(loc Loc, keyword string, where place) {
	if where != atTopLevel {
		fail(head(loc, keyword), quote(keyword)+" works only at the top level", "move it out of the block or function")
	}
	l.requireModule(head(loc, keyword), keyword)
}

func (l *lowerer) importDecl(loc Loc, g *gImport) Stmt {
	s := &Import{Loc: loc}
	if clause := g.Clause.of; clause != nil {
		rest := clause.Only.of
		if clause.Default != nil {
			s.Default, rest = l.binding(last(clause.Default)), clause.Also.of
		}
		switch {
		case rest == nil:
		case rest.Namespace != nil:
			s.Namespace = l.binding(last(rest.Namespace))
		default:
			s.Names = each(rest.Names.of.List, func(r rule[gSpecifier]) *ImportName {
				return &ImportName{Loc: r.Loc, Imported: l.moduleName(last(r.of.Name)), Local: l.binding(r.of.alias())}
			})
		}
	}
	s.From = l.request(g.Request)
	return s
}

func (g *gSpecifier) alias() lexeme {
	if g.As != nil {
		return last(g.As)
	}
	return last(g.Name)
}

// moduleName returns the value of a word or string that names an export or an attribute.
func (l *lowerer) moduleName(w lexeme) string {
	if w.typ != tString {
		return nameValue(w.text)
	}
	name := l.stringValue(w)
	if !utf8.ValidString(name) {
		fail(w.Span(), "this name cannot hold half of a surrogate pair", "")
	}
	return name
}

func (l *lowerer) request(r rule[gRequest]) *ModuleRequest {
	if r.of == nil {
		return nil
	}
	seen := map[string]bool{}
	return &ModuleRequest{
		Loc: r.Loc, Specifier: l.stringValue(last(r.of.Specifier)),
		Attributes: each(r.of.Attributes, func(a rule[gAttribute]) ImportAttribute {
			key := l.moduleName(last(a.of.Key))
			if seen[key] {
				fail(a.Span(), "the attribute "+quote(key)+" is given twice", "")
			}
			seen[key] = true
			return ImportAttribute{Key: key, Value: l.stringValue(last(a.of.Value))}
		}),
	}
}

func (l *lowerer) export(name string, span Span) string {
	if l.exported[name] {
		fail(span, quote(name)+" is exported twice", "")
	}
	if l.exported == nil {
		l.exported = map[string]bool{}
	}
	l.exported[name] = true
	return name
}

func (l *lowerer) exportDecl(loc Loc, g *gExport) Stmt {
	switch {
	case g.DefaultDecl.of != nil:
		l.export("default", head(loc, "export"))
		return &ExportDefault{Loc: loc, Value: l.statement(g.DefaultDecl, afterDefault)}
	case g.DefaultExpr.of != nil:
		l.export("default", head(loc, "export"))
		return &ExportDefault{Loc: loc, Value: l.assign(g.DefaultExpr)}
	case g.Decl.of != nil:
		decl := l.statement(g.Decl, inList)
		for _, id := range declaredNames(decl) {
			l.export(id.Name, id.Span())
		}
		return &ExportDecl{Loc: loc, Decl: decl}
	case g.Names.of != nil:
		names := each(g.Names.of.List, func(r rule[gSpecifier]) *ExportName { return l.exportName(r, g.Request.of != nil) })
		return &ExportNames{Loc: loc, Names: names, From: l.request(g.Request)}
	}
	s := &ExportAll{Loc: loc, From: l.request(g.Request)}
	if g.As != nil {
		w := last(g.As)
		s.As = &StringLit{Loc: w.Loc, Value: l.export(l.moduleName(w), w.Span())}
	}
	return s
}

func (l *lowerer) exportName(r rule[gSpecifier], foreign bool) *ExportName {
	local, alias := last(r.of.Name), r.of.alias()
	name := &ExportName{Loc: r.Loc, Exported: l.export(l.moduleName(alias), alias.Span())}
	if foreign {
		name.Local = &StringLit{Loc: local.Loc, Value: l.moduleName(local)}
	} else {
		name.Local = l.reference(local)
	}
	return name
}

// declaredNames returns the names that a declaration binds.
func declaredNames(s Stmt) (names []*Ident) {
	switch s := s.(type) {
	case *VarDecl:
		for _, d := range s.Decls {
			BoundNames(d.Target, func(id *Ident) { names = append(names, id) })
		}
	case *FuncDecl:
		names = append(names, s.Func.Name)
	case *ClassDecl:
		names = append(names, s.Class.Name)
	}
	return names
}
