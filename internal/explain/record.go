package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/semantics"
)

// A recorder turns a trace into a walk. It knows no host: a callback starts when an
// entry leaves a queue while the stack is empty, or when code runs that no entry stood for.
type recorder struct {
	*Walk
	source  *lang.Source
	syntax  *lang.Program
	calls   map[int]*lang.Call // by where they end; made when first needed
	machine *semantics.Machine
	places  map[lang.Span]Place

	waiting [][]held // by queue
	shown   []Waiting
	looked  int // entries and queues examined so far

	running bool   // steps belong to the last callback
	inJob   bool   // which is a microtask
	call    int    // the serial of its outermost call, once one has been seen
	cause   string // the loop's latest rule since an entry last started
	printed int
}

// mostLooked bounds the work of following the queues through a long computation.
const mostLooked = 2_000_000

func newRecorder(p *oracle.Program, o oracle.Outcome) *recorder {
	return &recorder{
		Walk: &Walk{
			Host: p.Host(), Outcome: o, Steps: []Step{}, Callbacks: []Callback{}, Queues: []Queue{},
			Entries: []Entry{}, Rules: map[string]Rule{}, Races: []Race{},
		},
		source: p.Source(), syntax: p.Syntax(), places: map[lang.Span]Place{},
	}
}

func (r *recorder) hear(m *semantics.Machine, e semantics.Event) bool {
	if r.machine == nil {
		m.Watch()
		r.machine = m
	}
	if r.Truncated = len(r.Steps) >= MaxSteps || r.looked > mostLooked; r.Truncated {
		return false
	}
	if e.Kind == semantics.StepStarted {
		r.rebind()
		return true
	}
	started := r.observe(e)
	switch e.Kind {
	case semantics.Fired:
		r.fired(e, started)
	case semantics.Chose:
		r.enter()
		r.add(Step{Kind: Chooses, Text: choiceText(e), Place: r.place(e.Span), Rule: r.rule(e.Rule), choice: e.Choice})
	case semantics.Printed:
		line, _ := semantics.SplitLine(e.Text)
		if r.enter(); !r.running {
			here := r.place(e.Span)
			r.start(Callback{Kind: consoleKind, Title: "the console call" + of(here), Place: here, Entry: None})
		}
		r.printed++
		r.add(Step{Kind: Prints, Text: semantics.ShowPlaceholders(line), Place: r.place(e.Span), detail: line})
	case semantics.JobStarted:
		r.inJob = true
	case semantics.JobEnded:
		r.inJob, r.running = false, false
	case semantics.StepEnded:
		r.moves, r.running = r.moves+1, false
	default:
	}
	return true
}

// unnamed reports whether the last step started a callback whose rule has yet to fire.
func (r *recorder) unnamed() bool {
	last := len(r.Steps) - 1
	return last >= 0 && r.Steps[last].Kind == Starts && r.Steps[last].Rule == ""
}

func (r *recorder) fired(e semantics.Event, started bool) {
	name, idle := r.rule(e.Rule), r.machine.Depth() == 0
	switch {
	case idle && r.running && r.unnamed() && (started || r.inJob && startsJob(name)):
		r.Steps[len(r.Steps)-1].Rule, r.Callbacks[len(r.Callbacks)-1].Rule = name, name
		return
	case idle && startsScript(name):
		r.startScript(name)
		return
	case idle && !followsCallback(e.Rule):
		if listenerLabel(name) != listenerKind || listenerLabel(r.cause) == listenerKind {
			r.cause = name
		}
	default:
		r.enter()
	}
	step := Step{Kind: Applies, Place: r.place(e.Span), Rule: name, detail: e.Text}
	if name == ruleAwait || name == ruleAsyncReturn {
		step.function = functionPhrase(r.functionAt(step.Place))
		step.yields = name == ruleAwait && strings.HasPrefix(r.source.Slice(e.Span), "yield")
	}
	step.Text = r.ruleText(step)
	r.add(step)
}

// startScript starts a script, in the task that has just started if that is all it does.
func (r *recorder) startScript(rule string) {
	r.cause, r.call = "", 0
	last := len(r.Steps) - 1
	if !r.running || r.Steps[last].Kind != Starts || r.Callbacks[r.Steps[last].Callback].Entry == None {
		r.start(Callback{Kind: scriptKind, Title: scriptTitle(rule), Rule: rule, Entry: None})
		return
	}
	c := &r.Callbacks[r.Steps[last].Callback]
	c.Title, c.Rule = scriptTitle(rule)+of(c.Place), rule
	r.Steps[last].Text, r.Steps[last].Rule = c.Title+" runs", rule
}

// enter starts a callback if some code is running that the last one does not account for.
func (r *recorder) enter() {
	if r.machine.Depth() == 0 {
		return
	}
	call := r.machine.Activation(0)
	same := r.call == call.Serial || (r.call == 0 || r.inJob) && listenerLabel(r.cause) == listenerKind
	if r.call = call.Serial; r.running && same {
		return
	}
	c := Callback{Kind: scriptKind, Title: scriptTitle(r.cause), Rule: r.cause, Entry: None}
	if r.cause == ruleWorker {
		c.Title, r.cause = "the worker's script", ""
	} else if !call.Main {
		c.Kind, c.Place = listenerKind, r.place(call.Function)
		c.Title = "the " + listenerLabel(r.cause) + of(c.Place)
	}
	r.start(c)
}

// start opens a callback, which takes the steps that the loop has made since the last.
func (r *recorder) start(c Callback) {
	if len(r.Callbacks) > 0 {
		c.First = r.Callbacks[len(r.Callbacks)-1].End
	}
	c.Start = len(r.Steps)
	r.Callbacks, r.running = append(r.Callbacks, c), true
	if c.Entry != None {
		r.cause, r.call = "", 0
	}
	step := Step{Kind: Starts, Text: c.Title + " runs", Place: c.Place, Rule: c.Rule}
	if c.Entry != None {
		step.Entries = []int{c.Entry}
		step.Place = cmp.Or(r.Entries[c.Entry].Code, c.Place)
	}
	r.add(step)
	// The trace tells of a callback just before its call is made.
	if added := &r.Steps[c.Start]; added.Depth == 0 && c.Kind == scriptKind {
		added.Stack, added.Depth = []Frame{{topLevel, 0}}, 1
	} else if added.Depth == 0 && c.Entry != None && c.Kind != "pass-on" && r.Entries[c.Entry].Code.Line > 0 {
		added.Stack, added.Depth = []Frame{{frameName(r.functionAt(added.Place)), added.Place.Line}}, 1
	}
}

func (r *recorder) add(s Step) {
	s.Callback, s.Waiting, s.Printed = len(r.Callbacks), r.shown, r.printed
	if r.running {
		s.Callback--
		r.Callbacks[s.Callback].End = len(r.Steps) + 1
	}
	s.Stack, s.Depth = []Frame{}, r.machine.Depth()
	for i := max(0, s.Depth-mostFrames); i < s.Depth; i++ {
		call := r.machine.Activation(i)
		s.Stack = append(s.Stack, Frame{frameName(call), r.place(call.At).Line})
	}
	r.Steps = append(r.Steps, s)
}

// functionAt returns the innermost function around a place.
func (r *recorder) functionAt(p Place) semantics.Activation {
	program := r.machine.Program
	code := program.Main
	r.looked += len(program.Functions) / 16
	for _, f := range program.Functions {
		if int(f.Span.Start) <= p.Start && p.End <= int(f.Span.End) && f.Span.End-f.Span.Start < code.Span.End-code.Span.Start {
			code = f
		}
	}
	return semantics.Activation{Name: code.Name, Main: code == program.Main, Function: code.Span}
}

// finish closes the walk with the steps that the loop made after the last callback.
func (r *recorder) finish() *Walk {
	r.Truncated = r.Truncated || r.Outcome.Prefix
	r.dropIdleExit()
	end := Step{Kind: Ends, Text: endText(r.Outcome), Stack: []Frame{}, Waiting: r.shown, Printed: r.printed}
	if r.Truncated && r.Outcome.End == oracle.Forever && !r.Outcome.Prefix {
		end.Text = "the run goes on for ever, and the explanation stops here"
	} else if r.Truncated {
		end.Text = "the run goes on, but the explanation stops here"
	}
	last := Callback{Kind: loopKind, Title: "the end", Entry: None, Start: len(r.Steps), End: len(r.Steps) + 1}
	if len(r.Callbacks) > 0 {
		last.First = r.Callbacks[len(r.Callbacks)-1].End
	}
	end.Callback = len(r.Callbacks)
	r.Steps, r.Callbacks = append(r.Steps, end), append(r.Callbacks, last)
	r.moves += 2 // the last, and a first that fired no rule
	return r.Walk
}

// dropIdleExit leaves out the exit event if nothing listens for it.
func (r *recorder) dropIdleExit() {
	last := len(r.Steps) - 1
	if last < 0 || r.Steps[last].Rule != ruleExit || r.Steps[last].Kind != Applies || r.Steps[last].Depth > 0 {
		return
	}
	r.Steps = r.Steps[:last]
	c := &r.Callbacks[len(r.Callbacks)-1]
	c.End = min(c.End, last)
}

func (r *recorder) rule(rule *semantics.Rule) string {
	r.Rules[rule.Name] = Rule{rule.Name, rule.Summary, rule.Source}
	return rule.Name
}

func (r *recorder) place(span lang.Span) Place {
	p, known := r.places[span]
	if !known && span != (lang.Span{}) {
		from, to := r.source.Position(span.Start), r.source.Position(span.End)
		p = Place{from.Line, from.Column, to.Line, to.Column, int(span.Start), int(span.End)}
		r.places[span] = p
	}
	return p
}

// followsCallback reports whether a rule that fires on an empty stack is the last act of the callback before it.
func followsCallback(rule *semantics.Rule) bool {
	return rule.Name == ruleInterval || slices.Contains(semantics.PromiseRules(), rule)
}
