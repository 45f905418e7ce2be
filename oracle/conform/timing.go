package conform

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/runner"
)

var (
	//go:embed js/hooks.js
	hooksScript string
	//go:embed js/seeded.js
	seededScript string
)

// A Timing is the seed of a run's stalls and slow I/O. An odd one stalls. An even one does not,
// and holds output back, so that the program runs as fast as it can. Both may delay I/O.
type Timing uint32

// The timings that are not seeds.
const (
	Unchanged Timing = 0 // the program runs just as it is written
	Steered   Timing = 1 // it was rewritten by [Repro]
)

// timingOf returns the timing of a program's nth perturbed run. Two in three stall.
func timingOf(seed uint64, n int) Timing {
	x := (seed*0x9e3779b97f4a7c15 + uint64(n) + 1) * 0xbf58476d1ce4e5b9
	t := Timing(x>>44+1) << 1
	if n%3 != 1 {
		t++
	}
	return t
}

// longestStall bounds the numbers that stalls are made from, in milliseconds.
const longestStall = 1000

// A subject is a program under test, with its model.
type subject struct {
	model   *oracle.Program
	program runner.Program
}

func newSubject(model *oracle.Program) subject {
	name := model.Source().Name
	if model.IsModule() {
		name = "main.mjs"
	}
	return subject{model, runner.Program{Name: name, Source: model.Source().Text, Load: model.Options().Load}}
}

// numbers returns the whole numbers in the program, since its delays are among them.
func (s subject) numbers() []int {
	numbers := []int{1}
	lang.Inspect(s.model.Syntax(), func(n lang.Node) bool {
		if literal, ok := n.(*lang.NumberLit); ok && literal.Value >= 1 && literal.Value <= longestStall {
			numbers = append(numbers, int(literal.Value))
		}
		return true
	})
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// seesEveryCallback reports whether the program can tell that a script has added callbacks of its own.
// An exception that a listener takes leaves ticks waiting, and any callback lets them run.
func (s subject) seesEveryCallback() bool {
	return strings.Contains(s.program.Source, "uncaughtException")
}

// seesListeners reports whether the program may count or remove the listeners that a script adds to process.
func (s subject) seesListeners() bool {
	return containsAny(s.program.Source, "removeAllListeners", "listenerCount", "listeners", "rawListeners", "eventNames")
}

// readsItselfInChunks reports whether the program may notice that a script has made its file longer.
func (s subject) readsItselfInChunks() bool {
	source := s.program.Source
	return strings.Contains(source, "createReadStream") && strings.Contains(source, "highWaterMark") && containsAny(source, "__filename", "import.meta")
}

// settings returns the arguments of begin in js/seeded.js.
func (s subject) settings(t Timing) string {
	return fmt.Sprintf("%d, %s, %t", t, literal(s.numbers()), !s.seesEveryCallback())
}

// perturbed returns the program with a timing. The output of one that may never end is not held back.
func (s subject) perturbed(t Timing, endless bool) runner.Program {
	if t == Unchanged {
		return s.program
	}
	if s.model.Host() == oracle.Browser {
		s.program.Seed = uint32(t) // the page that runs it has the hooks
		return s.program
	}
	script := seededScript + fmt.Sprintf("hookOutput(maybeStall);\nbegin(%s);\n", s.settings(t))
	if !endless && !s.seesListeners() {
		script += "holdOutput();\n"
	}
	return runner.Program{Name: s.program.Name, Source: s.behind(script)}
}

// behind returns the program's text with a script in front of it.
func (s subject) behind(script string) string {
	head, source := s.parts()
	return head + prelude(script, source, s.model.IsModule()) + ";\n\n" + source
}

// parts returns what must stay at the top of the program, and its text in a form that can come later.
func (s subject) parts() (head, source string) {
	source = s.program.Source
	if strings.HasPrefix(source, "#!") {
		source = "//" + source
	}
	if syntax := s.model.Syntax(); syntax.Strict && !syntax.Module {
		head = "'use strict';\n"
	}
	return head, source
}

// slowToLoad names what takes time on first use, and so is hooked or tried out only for a program that mentions it.
const slowToLoad = "AbortController AbortSignal createReadStream crypto dns EventTarget MessageChannel performance promises uncaughtException"

// prelude makes an expression of a script that uses hooks.js, for a program with the given source.
func prelude(script, source string, module bool) string {
	load := "(name) => require(name)"
	if module {
		load = "(name) => globalThis.process.getBuiltinModule(name)"
	}
	uses := slices.DeleteFunc(strings.Fields(slowToLoad), func(word string) bool { return !strings.Contains(source, word) })
	body := strings.ReplaceAll(strings.TrimSpace(hooksScript+"\n"+script), "\n", "\n  ")
	return fmt.Sprintf("((root, load, uses) => {\n  %s\n})(typeof globalThis === 'object' ? globalThis : global, %s, %s)",
		strings.ReplaceAll(body, "\n  \n", "\n\n"), load, literal(uses))
}

// literal writes plain data as JavaScript.
func literal[T any](data T) string {
	text, _ := json.Marshal(data) // cannot fail on numbers, strings and lists of them
	return string(text)
}
