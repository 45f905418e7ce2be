package ir

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/orderchk/orderchk/internal/testkit"
	"github.com/orderchk/orderchk/lang"
)

func mustCompile(t testing.TB, source string) *Program {
	t.Helper()
	tree, err := lang.Parse(&lang.Source{Text: source}, lang.Detect)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	program, err := Compile(tree)
	if err != nil {
		t.Fatalf("%s: %v", source, err)
	}
	return program
}

// checkStack follows every path through f. Each instruction must be reached at one depth, within MaxStack.
func checkStack(f *Function) error {
	type place struct{ pc, depth int }
	depths, work := map[int]int{}, []place{{}}
	for len(work) > 0 {
		at := work[0]
		work = work[1:]
		known, seen := depths[at.pc]
		if at.depth < 0 || at.depth > f.MaxStack || seen && known != at.depth {
			return fmt.Errorf("instruction %d is reached at depth %d; also %d, at most %d", at.pc, at.depth, known, f.MaxStack)
		}
		if seen {
			continue
		}
		depths[at.pc] = at.depth
		in := f.Code[at.pc]
		after := at.depth + in.stackEffect()
		if in.Op.fallsThrough() {
			work = append(work, place{at.pc + 1, after})
		}
		if in.Op.effectOnlyWithoutJump() {
			after = at.depth
		}
		if in.Op.jumps() {
			work = append(work, place{int(in.A), after})
		}
		if h := f.HandlerAt(at.pc); h != nil {
			work = append(work, place{h.Target, h.Depth + 1})
		}
	}
	return nil
}

func TestStackIsBalanced(t *testing.T) {
	for _, archive := range testkit.Archives(t, "../testdata/language/*.txtar") {
		for _, file := range archive.Files {
			for _, f := range mustCompile(t, string(file.Data)).Functions {
				if err := checkStack(f); err != nil {
					t.Errorf("%s, function %q: %v", file.Name, f.Name, err)
				}
			}
		}
	}
}

// In each body, the variables that are live at the first await are listed by their initials.
func TestLiveSlots(t *testing.T) {
	for body, want := range map[string]string{
		"use(a); await 0; use(b)":                       "b",
		"await 0; a = 1; use(a)":                        "",
		"await 0; if (b) a = 1; use(a)":                 "ab",
		"for (;;) { use(a); await 0 }":                  "a",
		"while (true) await 0; use(a)":                  "",
		"try { await 0 } catch { use(a) }":              "a",
		"await 0; return () => c":                       "c",
		"if (a) { await 0; use(b) } else use(c)":        "b",
		"try { await 0; return } finally { use(c) }":    "c",
		"const f = () => a++; await 0; use(b, (a = 1))": "ab",
	} {
		f := mustCompile(t, "use(async (a, b, c) => { "+body+" })").Functions[1]
		var got strings.Builder
		for _, slot := range f.Points[1].Live {
			if slot < f.Params {
				got.WriteByte("abc"[slot])
			}
		}
		if got.String() != want {
			t.Errorf("%s: live %q, want %q", body, got.String(), want)
		}
	}
}

func TestLivenessHasALimit(t *testing.T) {
	var declare, use strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&declare, "const v%d = await 0;", i)
		fmt.Fprintf(&use, "v%d;", i)
	}
	tree, err := lang.Parse(&lang.Source{Text: declare.String() + use.String()}, lang.Module)
	if err != nil {
		t.Fatal(err)
	}
	var d *lang.Diagnostic
	if _, err := Compile(tree); !errors.As(err, &d) || d.Kind != lang.Limit {
		t.Errorf("got %v, want a limit", err)
	}
}

func TestDiscardedAwait(t *testing.T) {
	f := mustCompile(t, "await 0; use(await 1)").Main
	if !f.Points[1].Discards || f.Points[2].Discards {
		t.Errorf("only the first await discards its result: %+v", f.Points)
	}
}

func TestIgnoresArguments(t *testing.T) {
	for function, want := range map[string]bool{
		"() => 1":                                true,
		"(unused) => 1":                          true,
		"function () { return this }":            true,
		"(a) => () => a":                         false,
		"({}) => 1":                              false,
		"(a = use()) => 1":                       false,
		"function () { return () => arguments }": false,
		"function (a) { var a; return a }":       false,
	} {
		if got := mustCompile(t, "use("+function+")").Functions[1].IgnoresArguments; got != want {
			t.Errorf("%s: got %v, want %v", function, got, want)
		}
	}
}

func TestLoopsWithEffectsAreNotDelays(t *testing.T) {
	for _, source := range []string{
		"for (let i = 0; i < 1e9; i++) use(i)",
		"for (let i = 0; i < 1e9; i++) o.n++",
		"for (let i = 0; i < 1e9; i++) if (i > 5) break",
		"for (let i = 0; i < 1e9; i++) if (i > 5) i--",
		"for (let i = 0; i < 1e9; i--);",
		"for (let i = 0, n = 1e9; i < n; i++) n--",
		"for (let i = 0; i < Math.random() * 1e9; i++);",
		"for (let i = 0; i < 1e9; i++) leaked = i",
		"for (let i = 0; i < 1e9; i++) for (let j = 0; j < 9; j++) j--",
		"const c = 0; for (let i = 0; i < 1e9; i++) c++",
	} {
		if delays := mustCompile(t, source).Delays; len(delays) > 0 {
			t.Errorf("%s: taken for a delay: %+v", source, delays)
		}
	}
}
