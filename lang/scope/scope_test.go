package scope

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/lang"
)

func resolveText(t *testing.T, source string) (*Info, error) {
	t.Helper()
	tree, err := lang.Parse(&lang.Source{Text: source}, lang.Detect)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return Resolve(tree)
}

// names lists the used bindings for which keep holds, sorted.
func names(t *testing.T, source string, keep func(*Binding) bool) string {
	t.Helper()
	info, err := resolveText(t, source)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	var found []string
	for _, ref := range info.refs {
		if keep(ref.Binding) {
			found = append(found, ref.Binding.Name)
		}
	}
	slices.Sort(found)
	return strings.Join(slices.Compact(found), " ")
}

func TestOnlySharedVariablesAreBoxed(t *testing.T) {
	for source, want := range map[string]string{
		"const a = 1; let b = 2; var c = 3; use(() => a + b + c)":                "",
		"let a; a = 1; a++; use(() => a)":                                        "",
		"use((a) => { a = a || 1; return () => a })":                             "",
		"for (let i = 0; i < 3; i++) use(() => i)":                               "",
		"for (const x of xs) { let y = x; use(() => x + y) }":                    "",
		"const f = () => f(); function g() { g() } use(g)":                       "",
		"const n = 1; function f() { return g() } function g() { return n } f()": "",
		"let a = 1; use(() => a); a = 2":                                         "a",
		"let a = 1; use(() => a++)":                                              "a",
		"let a; while (more) { a = 1; use(() => a) }":                            "a",
		"for (var i = 0; i < 3; i++) use(() => i)":                               "i",
		"for (let i = 0; i < 3; i++) { use(() => i); i++ }":                      "i",
		"const id = setInterval(() => clearInterval(id))":                        "id",
		"use(f); const n = 1; function f() { return n }":                         "n",
		"function f() { g() } function g() { f() } f()":                          "f",
		"use(function (a) { use(a, arguments) })":                                "a",
		"use(function (a) { 'use strict'; use(a, arguments) })":                  "",
		"class A extends B { constructor() { super(); use(() => this) } }":       "",
		"class A extends B { constructor() { const f = () => this; super(f) } }": "this",
	} {
		if got := names(t, source, func(b *Binding) bool { return b.Boxed }); got != want {
			t.Errorf("%s: boxed %q, want %q", source, got, want)
		}
	}
}

func TestOnlyEarlyUsesAreChecked(t *testing.T) {
	for source, want := range map[string]string{
		"let a = 1; use(a, () => a)":                   "",
		"use(v); var v":                                "",
		"const f = () => f()":                          "",
		"use(a); let a":                                "a",
		"const a = use(() => a)":                       "a",
		"use((a = b, b) => a)":                         "b",
		"switch (x) { case 0: let a; case 1: use(a) }": "a",
		"for (const x of use(x));":                     "x",
	} {
		if got := names(t, source, func(b *Binding) bool { return b.Checked }); got != want {
			t.Errorf("%s: checked %q, want %q", source, got, want)
		}
	}
}

// The messages are Node's. A § marks where it reports each.
func TestEarlyErrors(t *testing.T) {
	const again = "Identifier 'a' has already been declared"
	for marked, want := range map[string]string{
		"let a; let §a":                                 again,
		"var a; const §a = 1":                           again,
		"let a; { var §a }":                             again,
		"function a() {} class §a {}":                   again,
		"(a) => { let §a }":                             again,
		"(a = 1) => { let §a }":                         again,
		"try {} catch (a) { let §a }":                   again,
		"try {} catch ([a]) { var §a }":                 again,
		"for (let a of []) { var §a }":                  again,
		"switch (0) { case 0: let a; default: let §a }": again,
		"{ function a() {} async function §a() {} }":    again,
		"import a from 'fs'; function §a() {}":          again,
		"(a, §a) => {}":                                 "Duplicate parameter name not allowed in this context",
		"export { §a }":                                 "Export 'a' is not defined in module",

		"var a; var a; function a() {}":        "",
		"function f(a, a) { var a }":           "",
		"{ function a() {} function a() {} }":  "",
		"let a; { function a() {} }":           "",
		"try {} catch (a) { var a }":           "",
		"class A { get #a() {} set #a(v) {} }": "",
	} {
		before, after, _ := strings.Cut(marked, "§")
		_, err := resolveText(t, before+after)
		var d *lang.Diagnostic
		switch {
		case want == "" && err == nil:
		case !errors.As(err, &d) || d.Kind != lang.Syntax || d.Message != want:
			t.Errorf("%s: got %v, want %q", marked, err, want)
		case int(d.Span.Start) != len(before):
			t.Errorf("%s: reported at offset %d", marked, d.Span.Start)
		}
	}
}
