package ir

import (
	"math"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/lang/scope"
)

// A Delay is a counted loop that only does arithmetic, such as
// for (let i = 0; i < 1e10; i++) {}. The interpreter works out the effect of all
// but its last few turns at once, and then runs those as usual.
//
// Each variable that the loop writes is either a sum, which grows by a constant
// or by the counter once a turn, or scratch, which nothing reads afterwards.
type Delay struct {
	Sums    []Sum // in the order of their updates
	Counter int   // the sum that the loop's test compares with a bound
	// Weight is the work in one turn, counted in turns of the loops inside it.
	Weight float64
}

// A Sum is a variable of a [Delay] that grows by Step each turn, or by Step times the counter.
type Sum struct {
	Step      float64
	ByCounter bool
}

// maxDelayNames bounds the uses of variables in a loop that is worth examining.
const maxDelayNames = 256

// A delayCheck is a Delay that stands only if its scratch slots are dead after the loop.
type delayCheck struct {
	start, plain int // where the shortcut starts, and where the plain loop does
	done         *label
	exit         int // the Point after the loop
	scratch      []int
}

// A variable is a binding, or if that is nil the global of that name.
type variable struct {
	binding *scope.Binding
	name    string
}

// A delayFinder collects what a loop reads and writes. Its methods report whether a part is pure arithmetic.
type delayFinder struct {
	info    *scope.Info
	reads   []*lang.Ident
	written []*lang.Ident
	writes  map[variable]int
	inner   map[variable]bool // declared inside the loop
	updates []sumUpdate
	weight  float64
	random  bool
}

// A sumUpdate is target += step, or target += step * by, done exactly once a turn.
type sumUpdate struct {
	target, by *lang.Ident
	step       float64
}

func (c *compiler) newDelayFinder() *delayFinder {
	return &delayFinder{info: c.info, writes: map[variable]int{}, inner: map[variable]bool{}, weight: 1}
}

// skipDelay emits the shortcut for a loop, if it is a Delay. turn lists the parts of one turn in order.
func (c *compiler) skipDelay(loop lang.Node, done *label, test lang.Expr, turn ...lang.Node) {
	f := c.newDelayFinder()
	counter, bound, direction := splitTest(test)
	period := 0.0
	if _, testsLast := loop.(*lang.DoWhile); testsLast && counter == nil {
		counter, period = splitPeriod(test)
	}
	if counter == nil || !f.pure(bound) || f.random {
		return
	}
	boundReads := len(f.reads)
	for _, part := range turn {
		if !f.pure(part) || len(f.reads)+len(f.writes) > maxDelayNames {
			return
		}
		f.findUpdates(part)
	}
	if slices.ContainsFunc(f.reads[:boundReads], func(id *lang.Ident) bool { return f.writes[f.variable(id)] > 0 }) {
		return
	}
	delay, sums := f.sums(f.variable(counter))
	if delay.Counter < 0 || delay.Sums[delay.Counter].Step*direction < 0 {
		return
	}
	if period > 0 {
		if bound = nextMultiple(counter, period); delay.Sums[delay.Counter].Step != 1 {
			return
		}
	}
	check := delayCheck{start: c.pc(), done: done}
	for v := range f.writes {
		if f.inner[v] || slices.ContainsFunc(sums, func(id *lang.Ident) bool { return f.variable(id) == v }) {
			continue
		}
		if b := v.binding; b == nil || b.Boxed || b.Checked {
			return
		}
		check.scratch = append(check.scratch, v.binding.Slot)
	}
	c.emitDelay(loop, f, delay, sums, bound)
	check.plain = c.pc()
	c.delays = append(c.delays, check)
}

func (c *compiler) emitDelay(loop lang.Node, f *delayFinder, delay Delay, sums []*lang.Ident, bound lang.Expr) {
	var plain, short label
	c.emit(Jump, c.pc()+1) // checkDelays may aim this at the plain loop
	c.jumpIfImpure(f, f.reads, &plain)
	c.expr(bound)
	for _, id := range sums {
		c.load(id, id.Name)
	}
	c.at(loop)
	c.jumpWith(SkipDelay, &short, len(c.program.Delays))
	c.program.Delays = append(c.program.Delays, delay)
	for _, id := range slices.Backward(sums) {
		c.store(id, assign)
	}
	c.jump(Jump, &plain)
	c.bind(&short)
	c.emit(Pop, 1+len(sums))
	c.bind(&plain)
}

// jumpIfImpure jumps unless arithmetic on each of the variables is harmless.
func (c *compiler) jumpIfImpure(f *delayFinder, names []*lang.Ident, to *label) {
	for _, id := range names {
		if v := f.variable(id); v.binding == nil {
			c.emit(PeekGlobal, c.text(v.name))
			c.jump(JumpIfImpure, to)
		} else if !f.inner[v] {
			c.loadUnchecked(v.binding)
			c.jump(JumpIfImpure, to)
		}
	}
}

// markDelayExits asks which slots are live after each Delay.
func (c *compiler) markDelayExits() {
	for i := range c.delays {
		c.delays[i].exit = len(c.fn.Points)
		c.fn.Points = append(c.fn.Points, Point{PC: c.delays[i].done.pc})
	}
}

// checkDelays turns off each shortcut that would lose the value of a variable that is read later.
func (c *compiler) checkDelays() {
	for _, d := range c.delays {
		live := c.fn.Points[d.exit].Live
		if slices.ContainsFunc(d.scratch, func(slot int) bool { return slices.Contains(live, slot) }) {
			c.fn.Code[d.start].A = int32(d.plain)
		}
	}
}

// splitTest finds the counter and the bound in a loop's test. direction is the
// sign that the counter's step must have, or 0 if either will do.
func splitTest(test lang.Expr) (counter *lang.Ident, bound lang.Expr, direction float64) {
	bound = &lang.NumberLit{} // while (n--)
	if compare, ok := test.(*lang.Binary); ok {
		switch compare.Op {
		case "<", "<=":
			direction = 1
		case ">", ">=":
			direction = -1
		case "!=", "!==":
		default:
			return nil, nil, 0
		}
		test, bound = compare.Left, compare.Right
	}
	if update, ok := test.(*lang.Update); ok {
		test = update.Arg
	}
	counter, _ = test.(*lang.Ident)
	return counter, bound, direction
}

// splitPeriod recognises counter % period != 0, the test with which tutorials split a long count into parts.
func splitPeriod(test lang.Expr) (counter *lang.Ident, period float64) {
	compare, ok := test.(*lang.Binary)
	if !ok || compare.Op != "!=" && compare.Op != "!==" {
		return nil, 0
	}
	remainder, isBinary := compare.Left.(*lang.Binary)
	if zero, ok := compare.Right.(*lang.NumberLit); !ok || zero.Value != 0 || !isBinary || remainder.Op != "%" {
		return nil, 0
	}
	n, ok := remainder.Right.(*lang.NumberLit)
	if !ok || n.Value < 1 || n.Value > 1<<40 || n.Value != math.Trunc(n.Value) {
		return nil, 0
	}
	counter, _ = remainder.Left.(*lang.Ident)
	return counter, n.Value
}

// nextMultiple returns an expression for the least multiple of period above counter, which may be negative.
func nextMultiple(counter *lang.Ident, period float64) lang.Expr {
	n := &lang.NumberLit{Loc: counter.Loc, Value: period}
	apply := func(a lang.Expr, op string, b lang.Expr) lang.Expr {
		return &lang.Binary{Loc: counter.Loc, Left: a, Op: op, Right: b}
	}
	past := apply(apply(apply(counter, "%", n), "+", n), "%", n)
	return apply(apply(counter, "-", past), "+", n)
}

func (f *delayFinder) variable(id *lang.Ident) variable {
	if ref := f.info.Ref(id, id.Name); ref != nil {
		return variable{binding: ref.Binding}
	}
	return variable{name: id.Name}
}

// sums picks the updates that are the only writes to their variables. Counter is -1 if counter has none.
func (f *delayFinder) sums(counter variable) (delay Delay, targets []*lang.Ident) {
	delay = Delay{Counter: -1, Weight: f.weight}
	for _, u := range f.updates {
		v := f.variable(u.target)
		if f.writes[v] != 1 || f.inner[v] || u.by != nil && (v == counter || f.variable(u.by) != counter) {
			continue
		}
		if v == counter {
			delay.Counter = len(targets)
		}
		delay.Sums = append(delay.Sums, Sum{Step: u.step, ByCounter: u.by != nil})
		targets = append(targets, u.target)
	}
	return delay, targets
}

// findUpdates collects the updates in a pure node that happen unconditionally.
func (f *delayFinder) findUpdates(node lang.Node) {
	switch n := node.(type) {
	case *lang.Block, *lang.ExprStmt, *lang.Sequence, *lang.Binary:
		lang.Children(n, f.findUpdates)
	case *lang.Update, *lang.Assign:
		if u, ok := f.asUpdate(n); ok {
			f.updates = append(f.updates, u)
		}
	}
}

func (f *delayFinder) asUpdate(node lang.Node) (u sumUpdate, ok bool) {
	if n, isUpdate := node.(*lang.Update); isUpdate {
		u.target, ok = n.Arg.(*lang.Ident)
		u.step = float64(updateStep(n))
		return u, ok
	}
	n, ok := node.(*lang.Assign)
	if !ok {
		return u, false
	}
	if u.target, ok = n.Target.(*lang.Ident); !ok {
		return u, false
	}
	op, amount := strings.TrimSuffix(n.Op, "="), n.Value
	if sum, isBinary := amount.(*lang.Binary); isBinary && op == "" {
		if left, isIdent := sum.Left.(*lang.Ident); isIdent && f.variable(left) == f.variable(u.target) {
			op, amount = sum.Op, sum.Right
		}
	}
	if u.step = 1; op == "-" {
		u.step = -1
	}
	literal, isLiteral := amount.(*lang.NumberLit)
	if isLiteral {
		u.step *= literal.Value
	}
	u.by, _ = amount.(*lang.Ident)
	return u, (op == "+" || op == "-") && (isLiteral || u.by != nil)
}

func (f *delayFinder) pure(node lang.Node) bool {
	switch n := node.(type) {
	case nil, *lang.Empty, *lang.NumberLit, *lang.BoolLit:
		return true
	case *lang.Ident:
		f.reads = append(f.reads, n)
		return true
	case *lang.Update:
		return f.pure(n.Arg) && f.write(n.Arg)
	case *lang.Assign:
		return (n.Op == "=" || f.pure(n.Target)) && f.pure(n.Value) && f.write(n.Target)
	case *lang.VarDecl:
		return f.pureDecl(n)
	case *lang.Call:
		return f.pureCall(n)
	case *lang.For:
		return f.pureLoop(n)
	case *lang.Unary:
		return len(n.Op) == 1 && f.pure(n.Arg)
	case *lang.Binary:
		return n.Op != "in" && n.Op != "instanceof" && f.pure(n.Left) && f.pure(n.Right)
	case *lang.Block, *lang.ExprStmt, *lang.If, *lang.Sequence, *lang.Logical, *lang.Conditional:
		all := true
		lang.Children(n, func(child lang.Node) { all = all && f.pure(child) })
		return all
	}
	return false
}

func (f *delayFinder) write(target lang.Node) bool {
	id, ok := target.(*lang.Ident)
	if !ok {
		return false
	}
	v := f.variable(id)
	f.writes[v]++
	f.written = append(f.written, id)
	return v.binding == nil || v.binding.Kind != scope.Const && v.binding.Kind != scope.OwnName
}

func (f *delayFinder) pureDecl(n *lang.VarDecl) bool {
	for _, d := range n.Decls {
		id, ok := d.Target.(*lang.Ident)
		if !ok || !f.pure(d.Init) {
			return false
		}
		if v := f.variable(id); n.Kind != lang.Var {
			if f.inner[v] = true; v.binding.Checked {
				return false
			}
		} else if d.Init != nil && !f.write(id) {
			return false
		}
	}
	return true
}

const pureMath = " abs atan ceil cos exp floor log max min pow random round sin sqrt tan trunc "

// pureCall accepts functions of Math. That the global is the real one is checked as the loop starts.
func (f *delayFinder) pureCall(n *lang.Call) bool {
	member, ok := n.Callee.(*lang.Member)
	if !ok {
		return false
	}
	object, ok := member.Object.(*lang.Ident)
	name, _ := plainName(member)
	if !ok || f.variable(object) != (variable{name: "Math"}) || !slices.Contains(strings.Fields(pureMath), name) {
		return false
	}
	f.random = f.random || name == "random"
	f.reads = append(f.reads, object)
	return !slices.ContainsFunc(n.Args, func(arg lang.Expr) bool { return !f.pure(arg) })
}

// pureLoop accepts an inner loop that plainly ends: for (let j = 0; j < 1000; j++).
func (f *delayFinder) pureLoop(n *lang.For) bool {
	decl, isDecl := n.Init.(*lang.VarDecl)
	counter, bound, direction := splitTest(n.Test)
	limit, isLiteral := bound.(*lang.NumberLit)
	step, isUpdate := f.asUpdate(n.Update)
	if !isDecl || len(decl.Decls) != 1 || direction != 1 || counter == nil || !isLiteral || limit.Value >= 1<<53 ||
		!isUpdate || step.by != nil || step.step < 1 || !f.pure(decl) {
		return false
	}
	v := f.variable(counter)
	declared, _ := decl.Decls[0].Target.(*lang.Ident)
	_, fromLiteral := decl.Decls[0].Init.(*lang.NumberLit)
	before := f.writes[v]
	if f.weight *= math.Max(1, limit.Value/step.step); !fromLiteral || f.variable(declared) != v || f.variable(step.target) != v {
		return false
	}
	return f.pure(n.Test) && f.pure(n.Update) && f.pure(n.Body) && f.writes[v] == before+1
}
