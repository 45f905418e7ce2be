package quiz

import (
	"slices"

	"github.com/orderchk/orderchk/semantics"
)

// MaxLevel is the hardest level. The easiest is 1.
const MaxLevel = 5

// microtaskBetween stands among the rules of a run if a microtask or a tick ran between two tasks.
const microtaskBetween = "microtask-between-tasks"

// A demand is the level of an answer that needs a rule.
type demand struct {
	rule  string
	level int
	// mistake, if set, leaves the rule out. The answer needs the rule only if that changes it.
	mistake string
}

const countingLevel = 4 // the answer depends on a microtask that prints nothing

// demands has the hardest first. Every other rule is of level 1.
var demands = [...]demand{
	{"finally", 5, "free-finally"}, {"generator-step", 5, "free-yield"}, {"async-from-sync", 5, "free-for-await"},
	{"adopt", countingLevel, "free-promise"}, {"combinator", countingLevel, "free-combinator"}, {"pass-on", countingLevel, "free-link"},
	{microtaskBetween, 3, "microtasks-wait"}, {"tick", 3, "ticks-interrupt"},
	{"adopt", 3, ""}, {"combinator", 3, ""}, {"generator-step", 3, ""}, {"async-from-sync", 3, ""},
	{"immediate", 3, ""}, {"io", 3, ""}, {"animation-frame", 3, ""}, {"port-message", 3, ""}, {"message", 3, ""}, {"mutation-observer", 3, ""},
	{"await", 2, ""}, {"async-return", 2, ""}, {"tick", 2, ""}, {"pass-on", 2, ""}, {"finally", 2, ""}, {"interval", 2, ""}, {"listener", 2, ""},
	{"promise-handler", 2, "depth-first"},
}

// level returns that of the hardest rule that the answer needs. Two sorts of silent microtask make the highest.
func (s *study) level() int {
	level := 1
	for _, d := range demands {
		if d.level < level || d.level == level && level != countingLevel {
			break
		}
		if s.rules[d.rule] == 0 || d.mistake != "" && s.misread(mistakeNamed(d.mistake)) == nil {
			continue
		}
		if level == countingLevel {
			return MaxLevel
		}
		level = d.level
	}
	return level
}

func mistakeNamed(name string) *mistake {
	return allMistakes()[slices.IndexFunc(allMistakes(), func(m *mistake) bool { return m.name == name })]
}

// traceRules counts the rules that the first run applies.
func (s *study) traceRules() error {
	s.rules = map[string]int{}
	inTask, waiting := false, false
	err := s.program.Trace(s.ctx, s.orders.Outcomes[0], func(_ *semantics.Machine, event semantics.Event) bool {
		if event.Rule == nil {
			s.placeholders = s.placeholders || semantics.ShowPlaceholders(event.Text) != event.Text
			return true
		}
		s.rules[event.Rule.Name]++
		switch event.Rule.Name {
		case "timer", "immediate", "animation-frame":
			if inTask = true; waiting {
				s.rules[microtaskBetween]++
			}
		case "promise-handler", "resume", "microtask", "tick":
			waiting = inTask
		}
		return true
	})
	// finally adopts a promise of its own, which is not the program's doing.
	s.rules["adopt"] = max(0, s.rules["adopt"]-s.rules["finally"])
	return err
}
