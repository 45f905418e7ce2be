package quiz

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/corpus"
	"github.com/orderchk/orderchk/internal/testkit/oracletest"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
	browserhost "github.com/orderchk/orderchk/semantics/browser"
	nodehost "github.com/orderchk/orderchk/semantics/node"
)

const (
	prelude = "const log = console.log, P = Promise.resolve(), say = (x) => () => log(x);\n"
	ruler   = "; P.then(say(1)).then(say(2)).then(say(3)).then(say(4))"
	page    = "const div = document.createElement('div'), b = document.createElement('button'); div.append(b);"
)

func studyOf(t *testing.T, source string) *study {
	t.Helper()
	host := node
	if strings.Contains(source, "document") {
		host = browser
	}
	s, err := newStudy(t.Context(), compile(t, prelude+source, host), newRandom(0, 0))
	if err != nil {
		t.Fatalf("%v\n%s", err, source)
	}
	return s
}

// TestMistakes has, for each mistake, the output that follows from its belief.
func TestMistakes(t *testing.T) {
	cases := map[string][2]string{
		"free-finally":           {"P.finally(say('f')).then(say('x'))" + ruler, "f 1 x 2 3 4"},
		"free-yield":             {"(async function* () { yield })().next().then(say('x'))" + ruler, "x 1 2 3 4"},
		"free-for-await":         {"(async () => { for await (const x of 'xy') log(x) })()" + ruler, "x 1 y 2 3 4"},
		"free-promise":           {"P.then(() => P).then(say('x'))" + ruler, "1 x 2 3 4"},
		"free-combinator":        {"Promise.all([P]).then(say('x'))" + ruler, "x 1 2 3 4"},
		"free-link":              {"Promise.reject().then(say('no')).catch(say('x'))" + ruler, "x 1 2 3 4"},
		"shared-let":             {"for (let i = 0; i < 2; i++) setTimeout(() => log(i))", "2 2"},
		"fresh-var":              {"for (var i = 0; i < 2; i++) setTimeout(() => log(i))", "0 1"},
		"for-each-waits":         {"(async () => { [1, 2].forEach(async (x) => log(await x)); log('end') })()", "1 2 end"},
		"call-waits":             {"async function f() { await 0; log(1) } (async () => { f(); log(2) })()", "1 2"},
		"inner-chain-joins":      {"P.then(() => { P.then().then(say(1)) }).then(say(2))", "1 2"},
		"try-catches-promise":    {"(async () => { try { return Promise.reject() } catch { log('in') } })().catch(say('out'))", "in"},
		"second-handler-catches": {"P.then(() => { throw 0 }, say('second')).catch(say('catch'))", "second"},
		"then-sees-errors":       {"Promise.reject().then(say(1)).catch(say(2))", "1 2"},
		"catch-ends-chain":       {"Promise.reject().catch(say(1)).then(say(2))", "1"},
		"resolve-returns":        {"new Promise((resolve) => { log(1); resolve(); log(2) })", "1"},
		"too-late-to-clear":      {"setTimeout(() => { log(1); clearTimeout(t) }); const t = setTimeout(say(2))", "1 2"},
		"generator-starts":       {"function* g() { log(1); yield; log(3) } const it = g(); log(2); it.next(); it.next()", "1 2 3"},
		"generator-finishes":     {"function* g() { yield 1; log(2) } for (const x of g()) log(x)", "2 1"},

		"microtasks-between-listeners": {page + "b.onclick = () => P.then(say(1)); div.onclick = say(2); b.click(); log(3)", "1 2 3"},
		"events-are-queued":            {page + "b.onclick = say(1); b.click(); log(2)", "2 1"},
		"no-capture":                   {page + "div.addEventListener('click', say(1), true); b.onclick = say(2); b.click()", "2 1"},
		"outside-in":                   {page + "div.addEventListener('click', say(1)); b.addEventListener('click', say(2)); b.click()", "1 2"},
		"stop-is-immediate":            {page + "b.onclick = (e) => log(1, e.stopPropagation()); b.addEventListener('click', say(2)); b.click()", "1 undefined"},
		"nothing-stops":                {page + "b.onclick = (e) => { e.stopPropagation(); log(1) }; div.onclick = say(2); b.click()", "1 2"},
		"observer-is-a-task":           {page + "new MutationObserver(say(1)).observe(b, { attributes: true }); b.id = 'x'; P.then(say(2))", "2 1"},
		"observer-per-change":          {page + "new MutationObserver(say(1)).observe(b, { attributes: true }); b.id = 'x'; b.id = 'y'", "1 1"},

		"ticks-interrupt":          {"P.then(() => process.nextTick(say(1))); P.then(say(2))", "1 2"},
		"promises-before-ticks":    {"process.nextTick(say(1)); P.then(say(2))", "2 1"},
		"microtasks-wait":          {"setTimeout(() => { log(1); P.then(say(2)) }); setTimeout(say(3))", "1 3 2"},
		"timers-before-immediates": {"setTimeout(() => { setImmediate(say(1)); setTimeout(say(2)) })", "2 1"},
		"instant-io":               {"require('fs').readFile(__filename, () => log(1)); log(2)", "1 2"},
		"tick-is-next-turn":        {"process.nextTick(() => { log(1); process.nextTick(say(2)); P.then(say(3)) })", "1 3 2"},
		"late-executor":            {"new Promise(say(1)); log(2)", "2 1"},
		"depth-first":              {"P.then(say('a')).then(say('b'))" + ruler, "a b 1 2 3 4"},

		"await-does-not-yield": {"(async () => { await 0; log(1); await P; log(2) })(); log(3)", "1 2 3"},
		"late-async-body":      {"(async () => log(1))(); log(2)", "2 1"},
		"slow-await":           {"(async () => { await P; log('x') })()" + ruler, "1 2 x 3 4"},
		"eager-handler":        {"P.then(say(1)).then(say(2)); log(3)", "1 2 3"},
		"eager-microtask":      {"queueMicrotask(say(1)); log(2)", "1 2"},
		"one-queue":            {"setTimeout(say(1)); P.then(say(2)); log(3)", "3 1 2"},
		"zero-is-now":          {"setTimeout(say(1), 0); setTimeout(say(2), 9); log(3)", "1 3 2"},
		"microtask-is-a-task":  {"queueMicrotask(say(1)); P.then(say(2))", "2 1"},
	}
	for _, m := range allMistakes() {
		t.Run(m.name, func(t *testing.T) {
			c, ok := cases[m.name]
			if !ok {
				t.Fatal("it has no case")
			}
			s := studyOf(t, c[0])
			if wrong := s.misread(m); wrong == nil || strings.Join(wrong.lines, " ") != c[1] {
				t.Errorf("got %+v, want %s", wrong, c[1])
			}
			if got := verdict(t, s.program, oracle.Claim{Lines: s.ordinary[0]}); got != oracle.Guaranteed {
				t.Errorf("after the mistake, the true answer is %s", got)
			}
		})
	}
}

func TestLevels(t *testing.T) {
	for source, want := range map[string]int{
		"setTimeout(say(1)); P.then(say(2)); log(3)":                                               1,
		"P.then(say(1)).then(say(2)); log(3)":                                                      1,
		"P.then(say('a')).then(say('b'))" + ruler:                                                  2,
		"(async () => log(await 1))(); log(2)":                                                     2,
		"process.nextTick(say(1)); P.then(say(2))":                                                 2,
		page + "b.onclick = say(1); b.click()":                                                     2,
		"setTimeout(() => P.then(say(1))); setTimeout(say(2))":                                     3,
		"P.then(() => process.nextTick(say(1))); P.then(say(2))":                                   3,
		"P.then(() => P).then(say(1)); setTimeout(say(2))":                                         3, // nothing competes with the silent jobs
		"P.then(() => P).then(say('x'))" + ruler:                                                   4,
		"P.finally(say('f')).then(say('x'))" + ruler:                                               5,
		"Promise.all([(async () => P)()]).then(say('x')); P.then(()=>0)" + ruler + ".then(say(5))": 5,
	} {
		if got := studyOf(t, source).level(); got != want {
			t.Errorf("level %d, want %d: %s", got, want, source)
		}
	}
}

// TestRuleNames fails if a rule that the quiz relies on is renamed.
func TestRuleNames(t *testing.T) {
	known := []string{"", microtaskBetween}
	for _, rule := range slices.Concat(semantics.PromiseRules(), nodehost.Rules(), browserhost.Rules()) {
		known = append(known, rule.Name)
	}
	var used []string
	for _, d := range demands {
		used = append(used, d.rule)
	}
	for _, m := range allMistakes() {
		used = append(used, m.after)
	}
	for _, name := range used {
		if !slices.Contains(known, name) {
			t.Errorf("there is no rule named %s", name)
		}
	}
}

// TestFromCorpus asks about programs that were not written to be questions, and compares with what real runtimes printed.
func TestFromCorpus(t *testing.T) {
	cases, err := corpus.All()
	if err != nil {
		t.Fatal(err)
	}
	asked := 0
	for _, c := range cases {
		seen, ok := c.Answer("node24")
		if !ok {
			continue
		}
		p := oracletest.Compile(t, c.File, c.Source, oracletest.CorpusOptions("node24"))
		q, err := From(t.Context(), p, Mixed, 1)
		if _, declined := errors.AsType[*Unaskable](err); declined {
			continue
		}
		if err != nil {
			t.Fatal(c.Name, err)
		}
		asked++
		for _, o := range seen.Outcomes {
			if slices.ContainsFunc(q.Distractors, equalTo(o.Lines)) {
				t.Errorf("%s: %q is offered as wrong", c.Name, o.Lines)
			}
		}
	}
	if asked < 100 {
		t.Errorf("only %d cases made a question", asked)
	}
}

func TestEndlessMisreadingIsDropped(t *testing.T) {
	s := studyOf(t, "let go = true; (async () => { while (go) await 0; log(1) })(); go = false; log(2)")
	if wrong := s.misread(mistakeNamed("await-does-not-yield")); wrong != nil {
		t.Errorf("got %q", wrong.lines)
	}
}
