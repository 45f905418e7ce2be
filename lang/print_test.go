package lang

import (
	"math"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/testkit"
)

func TestMain(m *testing.M) { testkit.SeededMain(m, 500) }

// reprintDiff returns what printing and reparsing changes in a program.
func reprintDiff(program *Program) string {
	src, goal := &Source{Text: Print(program)}, CommonJS
	if program.Module {
		goal = Module
	}
	again, err := Parse(src, goal)
	if err != nil {
		return src.Text + err.Error()
	}
	if diff := treeDiff(program, again); diff != "" {
		return src.Text + diff
	}
	return ""
}

func checkReprint(t testing.TB, program *Program) {
	t.Helper()
	if diff := reprintDiff(program); diff != "" {
		t.Errorf("does not survive printing:\n%s", diff)
	}
}

func TestPrintLayout(t *testing.T) {
	const text = `async function main(a, { b = 1 }, ...c) {
  for (let i = 0; i < 2; i++) {
    await (a ?? b)('it\'s\n', (x) => ({ x }));
  }
  switch (a) {
    case 1:
      return;
  }
}
(function () {})();
`
	if got := Print(mustParse(t, text)); got != text {
		t.Errorf("got:\n%s", got)
	}
}

func TestPrintKeepsElseWithItsIf(t *testing.T) {
	a := &Ident{Name: "a"}
	inner := &While{Test: a, Body: &If{Test: a, Then: &Empty{}}}
	got := mustParse(t, Print(&If{Test: a, Then: inner, Else: &Debugger{}}))
	if diff := treeDiff(mustParse(t, "if (a) { while (a) if (a); } else debugger"), got); diff != "" {
		t.Error(diff)
	}
}

func TestPrintThenParseChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := treeMaker{t: t, fuel: 5}
		if diff := reprintDiff(&Program{Body: several(g, 1, treeMaker.stmt)}); diff != "" {
			t.Fatal(diff)
		}
	})
}

// A treeMaker draws valid scripts that no parser produced, favouring the shapes that need parentheses.
type treeMaker struct {
	t                        *rapid.T
	fuel                     int
	async, generator, strict bool
}

func pick[T any](g treeMaker, options ...T) T {
	// Hashing the draw undoes rapid's taste for small numbers, yet zero still shrinks to the first option.
	return options[rapid.Uint32().Draw(g.t, "choice")*2654435761>>16%uint32(len(options))]
}

func (g treeMaker) flip() bool { return pick(g, false, true) }

func (g treeMaker) word(words string) string { return pick(g, strings.Fields(words)...) }

func several[T any](g treeMaker, least int, draw func(treeMaker) T) (list []T) {
	for range least + pick(g, 0, 1, 2) {
		list = append(list, draw(g))
	}
	return list
}

func maybe[T any](g treeMaker, draw func(treeMaker) T) (value T) {
	if g.flip() {
		return draw(g)
	}
	return value
}

func (g treeMaker) ident() *Ident {
	if !g.strict && g.flip() {
		return &Ident{Name: "let"}
	}
	return g.variable()
}

func (g treeMaker) variable() *Ident { return &Ident{Name: g.word("a async of get 名")} }

func (g treeMaker) key() (key Expr, computed bool) {
	if g.flip() {
		return g.expr(), true
	}
	return &StringLit{Value: g.word("a if get static async a-b 1")}, false
}

func (g treeMaker) leaf() Expr {
	return pick[Expr](g, g.ident(), &This{}, &NullLit{}, &BoolLit{Value: true}, &RegExpLit{Pattern: "=[/]"},
		&NumberLit{Value: pick(g, 0, 1, 0.1, 1e21, 5e-324, math.Inf(1))}, &BigIntLit{Value: big.NewInt(7)},
		&StringLit{Value: rapid.String().Draw(g.t, "string") + pick(g, "", "\xed\xa0\x80")})
}

func (g treeMaker) member(optional bool) *Member {
	if g.flip() {
		return &Member{Object: g.expr(), Property: g.expr(), Computed: true, Optional: optional}
	}
	return &Member{Object: g.expr(), Property: &StringLit{Value: g.word("a in function")}, Optional: optional}
}

func (g treeMaker) expr() Expr {
	if g.fuel--; g.fuel <= 0 {
		return g.leaf()
	}
	return pick(g,
		g.leaf,
		func() Expr { return &Unary{Op: g.word("- + ! typeof"), Arg: g.expr()} },
		func() Expr { return &Update{Op: g.word("++ --"), Prefix: g.flip(), Arg: g.member(false)} },
		func() Expr { return &Binary{Op: g.word("+ - / ** < in == | >>"), Left: g.expr(), Right: g.expr()} },
		func() Expr { return &Logical{Op: g.word("&& || ??"), Left: g.expr(), Right: g.expr()} },
		func() Expr { return &Assign{Op: "=", Target: g.pattern(), Value: g.expr()} },
		func() Expr { return &Assign{Op: g.word("/= ??="), Target: g.member(false), Value: g.expr()} },
		func() Expr { return &Conditional{Test: g.expr(), Then: g.expr(), Else: g.expr()} },
		func() Expr { return &Sequence{Exprs: several(g, 2, treeMaker.expr)} },
		func() Expr { return g.member(false) },
		func() Expr { return &Chain{Expr: &Call{Callee: g.member(true), Optional: g.flip()}} },
		func() Expr { return &Call{Callee: g.expr(), Args: several(g, 0, treeMaker.expr)} },
		func() Expr { return &New{Callee: g.expr(), Args: []Expr{&Spread{Arg: g.expr()}}} },
		func() Expr { return &ImportCall{Source: g.expr()} },
		func() Expr { return &ArrayLit{Elems: []Expr{maybe(g, treeMaker.expr), maybe(g, treeMaker.expr)}} },
		func() Expr { return &ObjectLit{Props: several(g, 0, treeMaker.property)} },
		func() Expr {
			return &TaggedTemplate{Tag: g.expr(), Template: &Template{Chunks: make([]TemplateChunk, 2), Exprs: []Expr{g.expr()}}}
		},
		func() Expr { return g.function(g.flip()) },
		g.class,
		g.suspension,
	)()
}

func (g treeMaker) suspension() Expr {
	switch {
	case g.generator && g.flip():
		arg := maybe(g, treeMaker.expr)
		return &Yield{Arg: arg, Delegate: arg != nil && g.flip()}
	case g.async:
		return &Await{Arg: g.expr()}
	}
	return &Ident{Name: "a"}
}

func (g treeMaker) pattern() Pattern {
	if g.fuel--; g.fuel <= 0 || g.flip() {
		return g.variable()
	}
	element := &DefaultPattern{Target: g.pattern(), Default: g.expr()}
	if g.flip() {
		return &ArrayPattern{Elems: []Pattern{element, nil}, Rest: maybe(g, treeMaker.pattern)}
	}
	key, computed := g.key()
	return &ObjectPattern{Props: []*PatternProp{{Key: key, Computed: computed, Value: element}}}
}

func (g treeMaker) function(arrow bool) *Function {
	f := &Function{Arrow: arrow, Async: g.flip(), Generator: !arrow && g.flip(), Strict: g.strict}
	g.async, g.generator = false, false
	f.Params = several(g, 0, treeMaker.pattern)
	g.async, g.generator = f.Async, f.Generator
	if arrow && g.flip() {
		f.ExprBody = g.expr()
	} else {
		f.Body = g.block()
	}
	return f
}

func (g treeMaker) property() *Property {
	key, computed := g.key()
	if g.flip() {
		return &Property{Kind: Method, Key: key, Computed: computed, Value: g.function(false)}
	}
	return &Property{Key: key, Computed: computed, Value: g.expr()}
}

func (g treeMaker) class() Expr {
	g.strict = true
	return &Class{Extends: maybe(g, treeMaker.expr), Members: several(g, 0, func(g treeMaker) *ClassMember {
		g.async, g.generator = false, false
		p := g.property()
		return &ClassMember{Kind: p.Kind, Static: g.flip(), Key: p.Key, Computed: p.Computed, Value: p.Value}
	})}
}

func (g treeMaker) block() *Block { return &Block{Body: several(g, 0, treeMaker.stmt)} }

func (g treeMaker) varDecl() *VarDecl {
	return &VarDecl{Kind: Var, Decls: []*Declarator{{Target: g.pattern(), Init: g.expr()}}}
}

func (g treeMaker) stmt() Stmt {
	if g.fuel--; g.fuel <= 0 || g.flip() {
		g.fuel++
		return &ExprStmt{Expr: g.expr()}
	}
	return pick(g,
		func() Stmt { return g.varDecl() },
		func() Stmt { return &Return{Arg: maybe(g, treeMaker.expr)} },
		func() Stmt { return &If{Test: g.expr(), Then: g.block(), Else: maybe(g, treeMaker.stmt)} },
		func() Stmt { return &For{Init: g.expr(), Test: maybe(g, treeMaker.expr), Body: g.stmt()} },
		func() Stmt { return &For{Init: g.varDecl(), Update: maybe(g, treeMaker.expr), Body: g.stmt()} },
		func() Stmt { return &ForIn{Left: g.member(false), Right: g.expr(), Body: g.stmt()} },
		func() Stmt {
			return &ForOf{Await: g.async, Left: pick[Node](g, g.ident(), g.pattern(), g.member(false)), Right: g.expr(), Body: g.stmt()}
		},
		func() Stmt { return &DoWhile{Body: g.stmt(), Test: g.expr()} },
		func() Stmt { return &Switch{Value: g.expr(), Cases: []*Case{{Test: g.expr(), Body: g.block().Body}}} },
		func() Stmt { return &Try{Block: g.block(), Param: maybe(g, treeMaker.pattern), Catch: g.block()} },
	)()
}
