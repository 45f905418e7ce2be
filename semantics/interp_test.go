package semantics_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/semantics/semanticstest"
)

func TestUnmodelledSyntaxIsRefusedWhereItIs(t *testing.T) {
	for _, test := range []struct{ source, at, message string }{
		{"if (false) with ({}) {}", "with", "the with statement"},
		{"const f = () => eval('1')", "eval", "eval"},
		{"print(1 + 10n)", "10n", "BigInt"},
		{"import('fs').then(print)", "import('fs')", "import()"},
		{"import data from './a.json' with { type: 'json' }", "'./a.json' with { type: 'json' }", "attributes"},
		{"(function (a) { delete arguments[0]; arguments[0] = 2; print(a + 0) })(1)", "a", "deleted or redefined"},
		{"async function* g() { yield* [1] }\nconst it = g(); it.next(); it.return(Promise.reject())", "yield* [1]", "rejected return()"},
	} {
		_, err := semanticstest.Options{}.Run(test.source)
		var d *lang.Diagnostic
		if !errors.As(err, &d) || d.Kind != lang.Unsupported {
			t.Errorf("%s: got %v, want a refusal", test.source, err)
		} else if at := test.source[d.Span.Start:d.Span.End]; at != test.at || !strings.Contains(d.Message, test.message) {
			t.Errorf("%s: got %q at %q, want %q at %q", test.source, d.Message, at, test.message, test.at)
		}
	}
}

// Each of these would pass the test host's limit on work if it were run turn by turn.
func TestDelayLoopsAreAnsweredAtOnce(t *testing.T) {
	for source, want := range map[string]string{
		"for (let i = 0; i < 1e10; i++) {} print('done')":                                             "done",
		"let i = 0; while (i < 1e10) i++; print(i)":                                                   "10000000000",
		"var i = 0; while (i++ < 1e10); print(i)":                                                     "10000000001",
		"for (i = 1e10; i > 0; i -= 4); print(i)":                                                     "0",
		"let n = 0; const spin = (k) => { for (let i = 0; i < k * 1e9; i++) n++ }; spin(5); print(n)": "5000000000",
		"let x; for (let i = 0; i < 1e10; i++) { x = Math.sqrt(i) * 2 } print('done')":                "done",
		"for (let i = 0; i < 1e6; i++) for (let j = 0; j < 1e4; j++); print('done')":                  "done",
	} {
		if got := semanticstest.Lines(t, source); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: printed %q, want %q", source, got, want)
		}
	}
}

func TestScriptDeclaresGlobals(t *testing.T) {
	const source = "var a = 1; let b; function f() {} const module = 2; print(this.a, 'b' in this, typeof this.f, typeof require)"
	if got, want := (semanticstest.Options{Script: true}).Lines(t, source), []string{"1 false function undefined"}; !slices.Equal(got, want) {
		t.Errorf("printed %q, want %q", got, want)
	}
}

func BenchmarkInterpreter(b *testing.B) {
	for _, program := range []struct{ name, source string }{
		{"arithmetic", "let s = 0; for (let i = 0; i < 1e6; i++) s = (s + i * 3) % 1000; print(s)"},
		{"calls", "const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2)); print(fib(28))"},
		{"objects", "let o = { n: 0 }; for (let i = 0; i < 1e6; i++) o = { n: o.n + 1 }; print(o.n)"},
		{"appends", "let s = ''; for (let i = 0; i < 1e6; i++) s += 'x'; print(s.length)"},
		{"awaits", "(async () => { for (let i = 0; i < 1e6; i++) await i })()"},
		{"async calls", "const f = async (i) => i; (async () => { for (let i = 0; i < 1e6; i++) await f(i) })()"},
	} {
		b.Run(program.name, func(b *testing.B) {
			for b.Loop() {
				semanticstest.Lines(b, program.source)
			}
		})
	}
}
