package conform

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/lang"
)

// A Report is the result of testing a runtime.
type Report struct {
	Host     string `json:"host"`
	Seed     uint64 `json:"seed"`
	Programs int    `json:"programs"`
	Runs     int    `json:"runs"`
	// Failures are the outputs that the model does not allow, one for each kind of fault.
	Failures []Failure `json:"failures"`
	// Problems are the reasons for which some runs could not be judged.
	Problems []Problem `json:"problems"`
	// Files is what a [Verifier] saw of each program.
	Files []File `json:"files,omitempty"`
	// Rules says for each rule of the model how many of [Fuzz]'s programs exercised it.
	Rules map[string]int `json:"rules,omitempty"`
}

// Passed reports whether every run was judged, and was allowed.
func (r *Report) Passed() bool { return len(r.Failures) == 0 && len(r.Problems) == 0 }

// A Failure is a run that left the model.
type Failure struct {
	File     string   `json:"file"`
	Source   string   `json:"source"`
	Observed []string `json:"observed"`
	Exit     int      `json:"exit"`
	Timing   Timing   `json:"timing"`

	// Line is the first line of Observed that leaves the model, from 1. It is one past the last if the ending does.
	Line int `json:"line"`
	// Expected holds the lines that can come there, and Exits the exit codes if the run can end there.
	Expected []string `json:"expected"`
	Exits    []int    `json:"expected_exits,omitempty"`
	// Rule is the rule by which the model does something else there.
	Rule Rule `json:"rule"`

	// Count is how many programs, or for a Verifier runs, failed in this way.
	Count int `json:"count"`
	// Number is the place in its series of the generated program that Source was shrunk from.
	Number int `json:"number,omitempty"`
	// Unconfirmed says that it was seen only in a process shared with other programs.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Replay is a command that runs it again, if the caller has set one.
	Replay string `json:"replay,omitempty"`

	early string // the rule by which the model prints the observed line, later on
}

// A Rule is one of the model's rules.
type Rule struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Source  string `json:"source"`
}

// signature is equal for failures that probably have one cause: one sort of callback overtakes another.
func (f *Failure) signature() string { return f.Rule.Name + " " + f.early }

// Departure says in a sentence how the run left the model.
func (f *Failure) Departure() string {
	allowed := quoteAll(f.Expected)
	for _, code := range f.Exits {
		allowed = append(allowed, fmt.Sprint("an exit with code ", code))
	}
	only := "the model allows only " + cmp.Or(strings.Join(allowed, " or "), "an endless run") + " there"
	if f.Line > len(f.Observed) {
		return fmt.Sprintf("it exits with code %d after %s, but %s", f.Exit, lang.Plural(len(f.Observed), "line"), only)
	}
	return fmt.Sprintf("line %d of the output is %s, but %s", f.Line, quoteAll(f.Observed[f.Line-1 : f.Line])[0], only)
}

// String describes the failure on several lines.
func (f *Failure) String() string {
	var b strings.Builder
	for line := range strings.Lines(strings.TrimRight(f.Source, "\n")) {
		b.WriteString("    " + line)
	}
	fmt.Fprintf(&b, "\n\n  printed  %s\n  fault    %s\n", Output(f.Observed), f.Departure())
	if f.Rule.Name != "" {
		fmt.Fprintf(&b, "  rule     %s: %s\n  source   %s\n", f.Rule.Name, f.Rule.Summary, f.Rule.Source)
	}
	if f.Unconfirmed {
		b.WriteString("  note     seen in a process shared with other programs, but not again in one of its own\n")
	}
	if f.Replay != "" {
		fmt.Fprintf(&b, "  replay   %s\n", f.Replay)
	}
	return b.String()
}

// What is shown of a long output.
const (
	shownLines = 40
	shownRunes = 100
)

// Output writes the lines of an output on one line, quoted so that they are safe on a terminal.
func Output(lines []string) string { return cmp.Or(strings.Join(quoteAll(lines), " "), "nothing") }

func quoteAll(lines []string) []string {
	var quoted []string
	for _, line := range lines[:min(len(lines), shownLines)] {
		quoted = append(quoted, strconv.Quote(lang.Clip(line, shownRunes)))
	}
	if len(lines) > shownLines {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(lines)-shownLines))
	}
	return quoted
}

// A Problem kept some runs from being judged. It is neither a pass nor a fault of order.
type Problem struct {
	Kind    ProblemKind `json:"kind"`
	Message string      `json:"message"`
	File    string      `json:"file,omitempty"`
	Source  string      `json:"source,omitempty"` // of the shortest program that had it
	Count   int         `json:"count"`
}

// A ProblemKind says what went wrong.
type ProblemKind string

// The kinds of problem.
const (
	MissingAPI ProblemKind = "missing-api"
	Crash      ProblemKind = "crash"
	Hang       ProblemKind = "hang"
	Flood      ProblemKind = "flood"
	Undecided  ProblemKind = "undecided" // the model could not tell whether the output is allowed
)

func (r *Report) addProblem(p Problem) {
	p.Count = 1
	at := slices.IndexFunc(r.Problems, func(known Problem) bool {
		return known.Kind == p.Kind && known.Message == p.Message && known.File == p.File
	})
	if at < 0 {
		r.Problems = append(r.Problems, p)
		return
	}
	known := &r.Problems[at]
	if known.Count++; len(p.Source) < len(known.Source) {
		known.Source = p.Source
	}
}
