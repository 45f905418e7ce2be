package ir

import (
	"slices"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// Compile compiles a CommonJS script or a module. Any error is a *lang.Diagnostic.
func Compile(prog *lang.Program) (*Program, error) { return compile(prog, scope.Resolve) }

// CompileScript is like Compile, but treats a script as a web page does; see [scope.ResolveScript].
func CompileScript(prog *lang.Program) (*Program, error) { return compile(prog, scope.ResolveScript) }

// AddScript compiles a further script or module of a web page into p, and returns its top level.
// place gives the span in p's source for one in the script's, and whether the text there is the same.
func (p *Program) AddScript(prog *lang.Program, place func(lang.Span) (lang.Span, bool)) (*Function, error) {
	grown, err := compileInto(*p, prog, scope.ResolveScript)
	if err != nil {
		return nil, err
	}
	for _, f := range grown.Functions[len(p.Functions):] {
		span, same := place(f.Span)
		f.Span, f.Elsewhere = span, !same
		for i := range f.Spans {
			f.Spans[i], _ = place(f.Spans[i])
		}
	}
	main := grown.Main
	grown.Main, grown.Module = p.Main, p.Module
	*p = *grown
	return main, nil
}

func compile(prog *lang.Program, resolve func(*lang.Program) (*scope.Info, error)) (*Program, error) {
	return compileInto(Program{}, prog, resolve)
}

func compileInto(program Program, prog *lang.Program, resolve func(*lang.Program) (*scope.Info, error)) (*Program, error) {
	program.Module = prog.Module
	info, err := resolve(prog)
	if err != nil {
		return nil, err
	}
	program.OutOfScope = append(program.OutOfScope, info.OutOfScope...)
	b := &builder{program: &program, info: info, numbers: map[uint64]int{}, strings: map[string]int{}}
	c := b.newCompiler(info.Main, "")
	b.program.Main = c.fn
	c.prologue()
	c.enterScope(info.Main.Body, func() { c.imports(prog.Body) })
	c.functionBody()
	c.finish()
	if b.err != nil {
		return nil, b.err
	}
	return b.program, nil
}

func (b *builder) newCompiler(f *scope.Func, name string) *compiler {
	node := f.Node
	fn := &Function{
		Index: len(b.program.Functions), Name: name, Length: len(node.Params), Span: node.Span(),
		Arrow: node.Arrow, Async: node.Async, Generator: node.Generator, Derived: f.Derived, Strict: node.Strict,
		Slots: f.Slots, Params: len(node.Params), Rest: NoSlot, FirstCapture: f.FirstCapture,
		This:      implicitSlot(f, scope.This),
		NewTarget: implicitSlot(f, scope.NewTarget),
		Arguments: implicitSlot(f, scope.Arguments),
		Points:    []Point{{}},
	}
	if i := slices.IndexFunc(node.Params, hasDefault); i >= 0 {
		fn.Length = i
	}
	if node.Rest != nil {
		fn.Rest = fn.Params
	}
	if slot := implicitSlot(f, scope.Callee); slot != NoSlot {
		fn.Callee = append(fn.Callee, slot)
	}
	for _, self := range f.Self {
		fn.Callee = append(fn.Callee, f.Slot(self))
	}
	simple := f.SimpleParams()
	fn.MapsArguments = simple && !fn.Strict
	fn.IgnoresArguments = simple && fn.Arguments == NoSlot &&
		!slices.ContainsFunc(f.Params.Bindings, func(b *scope.Binding) bool { return b.Kind == scope.Param && b.Used })
	b.program.Functions = append(b.program.Functions, fn)
	return &compiler{builder: b, fn: fn, resolved: f, span: fn.Span}
}

func hasDefault(p lang.Pattern) bool {
	_, ok := p.(*lang.DefaultPattern)
	return ok
}

func implicitSlot(f *scope.Func, name string) int {
	if b := f.Params.Lookup(name); b != nil && b.Kind == scope.Implicit && b.Used {
		return b.Slot
	}
	return NoSlot
}

// nested compiles an inner function with body, and pushes a closure of it.
func (c *compiler) nested(f *scope.Func, name string, body func(inner *compiler)) *Function {
	inner := c.newCompiler(f, name)
	body(inner)
	inner.finish()
	for _, b := range f.Captures {
		inner.fn.Captures = append(inner.fn.Captures, c.resolved.Slot(b))
	}
	c.at(f.Node)
	c.emit(Closure, inner.fn.Index)
	return inner.fn
}

// closure pushes a closure of an ordinary function, whose own name outranks the one given.
func (c *compiler) closure(node *lang.Function, name string) *Function {
	if node.Name != nil {
		name = node.Name.Name
	}
	return c.nested(c.info.Funcs[node], name, func(inner *compiler) {
		inner.prologue()
		inner.parameters()
		inner.functionBody()
	})
}

// prologue boxes whatever a call starts with that closures share.
func (c *compiler) prologue() {
	simple := c.resolved.SimpleParams()
	for _, b := range c.resolved.Params.Bindings {
		switch {
		case b.Mapped:
			c.emit(MapArgument, b.Slot, c.fn.Arguments)
		case b.Kind == scope.Param && !simple:
			c.createBinding(b)
		case b.Boxed && (b.Kind == scope.Param || b.Kind == scope.Implicit):
			c.rebox(b, Load)
		}
	}
}

// rebox puts the value that load finds in b's slot into a new box.
func (c *compiler) rebox(b *scope.Binding, load Op) {
	c.emit(load, b.Slot)
	c.emit(NewBox, b.Slot)
}

// parameters binds the parameters and enters the body's scope:
// https://tc39.es/ecma262/#sec-functiondeclarationinstantiation.
func (c *compiler) parameters() {
	if node := c.resolved.Node; !c.resolved.SimpleParams() {
		for i, param := range node.Params {
			c.element(param, initialise, nil, func() { c.emit(Load, i) })
		}
		if node.Rest != nil {
			c.element(node.Rest, initialise, nil, func() { c.emit(Load, c.fn.Rest) })
		}
	}
	c.enterScope(c.resolved.Body, nil)
}

func (c *compiler) functionBody() {
	node := c.resolved.Node
	if c.fn.Generator {
		c.at(node)
		c.emit(Start, 0, c.point())
	}
	if c.fn.Derived {
		c.epilogue = &label{}
	}
	if node.Body == nil {
		c.expr(node.ExprBody)
	} else {
		c.stmts(node.Body.Body)
		c.at(node)
		c.emit(Undefined)
	}
	if c.fn.Derived {
		// These checks come after every catch and finally in the body.
		c.bind(c.epilogue)
		c.loadUnchecked(c.resolved.Params.Lookup(scope.This))
		c.emit(DerivedResult)
	}
	c.emit(Return)
}

func (c *compiler) finish() {
	if len(c.fn.Points) == 1 && !c.fn.Async {
		return
	}
	c.markDelayExits()
	c.findLiveSlots()
	for i := range c.fn.Points {
		p := &c.fn.Points[i]
		c.fn.MaxSaved = max(c.fn.MaxSaved, len(p.Live)+max(p.Depth-1, 0))
		p.Discards = c.fn.Code[p.PC].Op == Await && c.fn.Code[p.PC+1].Op == Pop
	}
	c.checkDelays()
}

// imports links a module's imports, before any of its code runs.
func (c *compiler) imports(body []lang.Stmt) {
	for _, stmt := range body {
		switch s := stmt.(type) {
		case *lang.Import:
			c.importModule(s.From)
			if s.Namespace != nil {
				c.dup()
				c.storeUnchecked(c.resolved.Body.Lookup(s.Namespace.Name))
			}
			if s.Default != nil {
				c.importName(s.From, "default", s.Default)
			}
			for _, name := range s.Names {
				c.importName(s.From, name.Imported, name.Local)
			}
			c.emit(Pop, 1)
		case *lang.ExportAll:
			c.importModule(s.From)
			c.emit(Pop, 1)
		case *lang.ExportNames:
			if s.From != nil {
				c.refuse(s, "exporting from another module", "import the names, then export them")
				c.emit(Pop, 1)
			}
		}
	}
}

func (c *compiler) importModule(from *lang.ModuleRequest) {
	if len(from.Attributes) > 0 {
		c.refuse(from, "an import with attributes", "put the data in the program")
		return
	}
	c.at(from)
	c.emit(Import, c.text(from.Specifier))
}

func (c *compiler) importName(from *lang.ModuleRequest, name string, local *lang.Ident) {
	c.at(local)
	c.dup()
	c.emit(ImportName, c.text(name), c.text(from.Specifier))
	c.storeUnchecked(c.resolved.Body.Lookup(local.Name))
}
