package console_test

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/oracle/runner/runnertest"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

var values = flag.Int("values", 500, "how many generated calls of the console to compare with each real Node")

const (
	batchSize = 500
	divider   = "=== next ==="
	prelude   = `class Point {}; class Stack extends Array {}; class Registry extends Map {}; class MyPromise extends Promise {}
class HttpError extends Error {}; class Oops extends TypeError { constructor(m) { super(m); this.name = 'Oops' } }
const assign = Object.assign, custom = Symbol.for('nodejs.util.inspect.custom');
const rejected = v => { const p = Promise.reject(v); p.catch(() => {}); return p };
const many = (n, f) => Array.from({ length: n }, (_, i) => f(i));
const cycle = fill => { const self = {}; return assign(self, fill(self)) };
const self = 'not in a cycle';
`
)

// A grammar lists the templates of each sort of code. In a template, § and a letter stand for more code.
var grammar = map[byte][]string{
	'C': { // a call
		"console.log(§v)", "console.log(§o)", "console.log(§o)", "console.log(§o)", "console.log(§a)", "console.log(§a)",
		"console.error(§v, §v)", "console.log('§F§F§F', §V)", "console.table(§t)", "console.table(§t, [§s, 'a', 'id'])",
		"console.group(§p); console.log(§o); console.groupEnd()", "console.dir(§o, { §O, §O })", "console.log(inspect(§o, { §O }))",
	},
	'F': {"%s", "%d", "%i", "%f", "%j", "%o", "%O", "%c", "%%", "%", "%x", " ", "text "},
	'O': {"depth: null", "depth: §d", "depth: -1", "breakLength: §m", "breakLength: Infinity", "compact: §d", "compact: false",
		"maxArrayLength: §d", "maxArrayLength: null", "maxStringLength: §d", "sorted: true", "showHidden: true"},
	'v': {"§p", "§p", "§o"},
	'p': { // a primitive
		"§n", "§n", "§n", "§s", "§s", "§s", "§s", "undefined", "null", "true", "false", "Symbol(§s)", "self", "§u",
	},
	'u': {"§n", "§s", "unknown(§n)", "unknown(§s)", "('took ' + unknown(§n) + §s)", "(§s + unknown(§s) + §s)"},
	'n': {"§d", "§d", "§m", "§m§m", "-§m", "§m.§m", "-0", "NaN", "-Infinity", "1e21", "1.5e-7", "0.1 + 0.2"},
	's': {`"§w"`, `"§w"`, `"§w§w"`, `"§w §w §w"`, `"§w".repeat(§d)`, `"§w§w".repeat(§m)`},
	'w': {"", "a", "id", "done", "Task finished", "a rather long run of ordinary words", "'", `\"`, "`", "${", `\n`, `\n`, `\t`, `\\`,
		`\x1b`, `\x7f\x9f`, "é", `e\u0301`, "结果", "请求完成", "한글", "😀", "👍🏽", "🇳🇴", "❤️", `\ud83d`, `\u200b`, "ｆ", `\u00ad`},
	'k': {"a", "b", "id", "name", "value", "status", "message", "aVeryLongPropertyName", "$x", "_y", "7", "'my-key'", "[§s]", "[Symbol(§s)]"},
	'a': { // an array
		"[§V]", "[§V]", "[§V, , , §v]", "many(§m, i => i * §n)", "many(§m, i => §p)", "many(§m, i => [§V][i % 5])",
		"many(§m, i => §s + i ** §d)", "assign(many(§m, i => i), { x§d: §v })", "assign(new Array(§m), { §d: §v, §m: §v })", "Stack.of(§V)",
	},
	'o': { // an object
		"{ §P }", "{ §P }", "{ §P }", "{ §P }", "§a", "§a", "§a", "cycle(self => ({ §P, inner: [self, §v] }))",
		"assign(§e, { §P })", "§e", "new Map([[§v, §v], [§v, §v]])", "new Set(§a)", "new Registry(many(§m, i => [i, §p]))",
		"Promise.resolve(§v)", "rejected(§v)", "{ §P, get g() { return 1 }, set s(v) {} }", "{ [custom]: () => (§v) }",
		"new Map([[§v, §v]]).entries()", "new Set([§V]).values()", "(function () { return arguments })(§V)",
	},
	'e': { // an object that can take more properties
		"{}", "[]", "new Point", "Object.create(null)", "new Promise(() => {})", "MyPromise.resolve(§p)", "new Map", "new Set", "new WeakMap",
		"new Error(§s)", "new RangeError(§s, { cause: §v })", "new HttpError(§s)", "new Oops(§s)", "new AggregateError([§V], §s)",
		"new Number(§n)", "Object(true)", "(function* () {})()", "[].keys()", "Object.create({ [Symbol.toStringTag]: §s })",
	},
	'f': {"() => {}", "function named() {}", "async () => {}", "async function* pages() {}", "class extends Point {}", "new String(§s)"},
	't': {"[{ §P }, { §P }]", "[§V]", "{ §P }", "[[§V], [§V]]", "new Map([[§v, §v]])", "new Set([§V])"},
}

// expand draws code for a template. Values are primitives once depth runs out.
func expand(t *rapid.T, template string, depth int) string {
	before, after, found := strings.Cut(template, "§")
	if !found {
		return template
	}
	return before + draw(t, after[0], depth) + expand(t, after[1:], depth)
}

func draw(t *rapid.T, sort byte, depth int) string {
	list := func(item string) string {
		items := make([]string, rapid.IntRange(1, 9).Draw(t, "length"))
		for i := range items {
			items[i] = expand(t, item, depth)
		}
		return strings.Join(items, ", ")
	}
	switch {
	case sort == 'd':
		return strconv.Itoa(rapid.IntRange(0, 6).Draw(t, "digit"))
	case sort == 'm':
		return strconv.Itoa(1 + pick(t, 130))
	case sort == 'V':
		return list("§v")
	case sort == 'P':
		return list("§k: §v")
	case sort == 'v' && depth <= 0:
		sort = 'p'
	case sort == 'v' && pick(t, 20) == 0:
		sort = 'f'
	case sort == 'o' || sort == 'a':
		depth--
	}
	return expand(t, grammar[sort][pick(t, len(grammar[sort]))], depth)
}

// pick draws a number below n evenly, where rapid's own ranges favour their ends.
func pick(t *rapid.T, n int) int {
	bits := 0
	for range 12 {
		if bits *= 2; rapid.Bool().Draw(t, "bit") {
			bits++
		}
	}
	return bits % n
}

var calls = rapid.Custom(func(t *rapid.T) string { return draw(t, 'C', 1+pick(t, 5)) })

// script runs each call whether or not the one before threw.
func script(calls ...string) string {
	var b strings.Builder
	b.WriteString(prelude)
	for _, call := range calls {
		fmt.Fprintf(&b, "try { %s } catch (e) { console.log('threw', e.name) }\nconsole.groupEnd(); console.log(%q);\n", call, divider)
	}
	return b.String()
}

// mayBeVague reports whether a call has any excuse for a placeholder.
func mayBeVague(call string) bool {
	return slices.ContainsFunc([]string{"unknown(", "Error(", "Oops(", "%o", "showHidden", `\ud83d`, `\x1b`, `\x9f`},
		func(cause string) bool { return strings.Contains(call, cause) })
}

// TestGeneratedValuesPrintAsInNode numbers its seeds, so that one process of Node can check many.
func TestGeneratedValuesPrintAsInNode(t *testing.T) {
	for _, node := range runnertest.Nodes(t, majors...) {
		exact, matched, refused := 0, 0, 0
		for first := 0; first < *values && !t.Failed(); first += batchSize {
			batch := make([]string, min(batchSize, *values-first))
			for i := range batch {
				batch[i] = calls.Example(first + i)
			}
			printed := strings.Split(runReal(t, node, script(batch...)), divider+"\n")
			for i, call := range batch {
				got, err := runModel(semanticstest.Options{Node: node.Major}, script(call))
				switch got = strings.TrimSuffix(got, divider+"\n"); {
				case err == nil && got == printed[i]:
					exact++
				case err == nil && mayBeVague(call) && matches(got, printed[i]):
					matched++
				case err != nil && strings.Contains(call, "unknown(") && strings.Contains(err.Error(), "cannot be known"):
					refused++
				default:
					t.Errorf("seed %d: %s\n%s printed:\n%s\nthe model printed, with error %v:\n%s", first+i, call, node.Host(), printed[i], err, visible(got))
				}
			}
		}
		t.Logf("%s: %d equal, %d match through placeholders, %d refused", node.Host(), exact, matched, refused)
	}
}
