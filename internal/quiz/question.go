package quiz

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// A Kind is what a question asks.
type Kind string

// The kinds of question.
const (
	Prints   Kind = "prints"   // What does this print?
	Possible Kind = "possible" // Which of these are possible?
	Before   Kind = "before"   // Is A always before B?
	// Mixed asks [Generate] for all three.
	Mixed Kind = "mixed"
)

// Kinds returns the kinds that [Options] accepts.
func Kinds() []Kind { return []Kind{Prints, Possible, Before, Mixed} }

// A Question is a program, something to decide about it, and the proven answer.
// Its strings are plain text, and those that come from a program are not escaped.
type Question struct {
	Kind   Kind     `json:"kind"`
	Level  int      `json:"level"`
	Topics []string `json:"topics"`
	Host   string   `json:"host"`
	Module bool     `json:"module"`
	Source string   `json:"source"`
	Prompt string   `json:"prompt"`
	// Choices has at least three wrong ones. Only a question of kind [Possible] can have several right ones.
	Choices []Choice `json:"choices"`

	// Answer is what an idle machine prints, and Distractors are outputs that no run prints. Every kind has both.
	Answer      []string   `json:"answer"`
	Distractors [][]string `json:"distractors"`
	// Verdict and MarginMS are those of [oracle.Orders].
	Verdict  oracle.Verdict `json:"verdict"`
	MarginMS *int           `json:"margin_ms"`
	// Notes belong with the answer: the stall that would change it, or the crash that follows it.
	Notes []string `json:"notes"`
	// Explanation tells the run behind Answer, a step in each element.
	Explanation []string `json:"explanation"`
}

// A Choice is one of the answers on offer.
type Choice struct {
	Letter  string   `json:"letter"`
	Text    string   `json:"text"`
	Lines   []string `json:"lines,omitempty"` // if it is an output
	Correct bool     `json:"correct"`
	// Mistakes names the wrong rules that lead to it, and Why says what is wrong with it.
	Mistakes []string `json:"mistakes,omitempty"`
	Why      string   `json:"why,omitempty"`
}

// Key returns the letters of the right choices.
func (q *Question) Key() []string {
	var letters []string
	for _, c := range q.Choices {
		if c.Correct {
			letters = append(letters, c.Letter)
		}
	}
	return letters
}

// Unaskable says why a valid program does not make a question.
type Unaskable struct {
	Verdict oracle.Verdict `json:"verdict"`
	Reason  string         `json:"reason"`
}

func (u *Unaskable) Error() string { return u.Reason }

func (s *study) unaskable(format string, args ...any) error {
	return &Unaskable{s.orders.Verdict, fmt.Sprintf(format, args...)}
}

// From makes a question of someone's own program, which must have been compiled without assumptions.
// The error is an *[oracle.Error] or an *[Unaskable].
func From(ctx context.Context, p *oracle.Program, kind Kind, seed uint64) (Question, error) {
	s, err := newStudy(ctx, p, newRandom(seed, 0))
	if err != nil {
		return Question{}, err
	}
	if kind == Mixed && s.singleAnswer() != nil {
		kind = Possible
	}
	if kind != Possible && kind != Before {
		kind, err = Prints, s.singleAnswer()
	}
	if err != nil {
		return Question{}, err
	}
	// If the oracle did not recognise its own placeholders, its word against a wrong answer would prove nothing.
	if fit, _ := p.Fit(ctx, s.ordinary[0]); len(fit.Ends) == 0 {
		return Question{}, s.unaskable("it has no single answer, because it prints text that changes from run to run")
	}
	wanted := s.wrongWanted(kind)
	wrong := s.padded(s.misreadings(wanted), wanted)
	if len(wrong) < leastWrong {
		return Question{}, s.unaskable("it has fewer than %d wrong answers to offer: it prints too little, or in any order", leastWrong)
	}
	return s.question(kind, wrong)
}

// leastMargin is the shortest stall, in milliseconds, that an answer may leave out of account.
const leastMargin = 500

// singleAnswer returns why "what does this print?" would be unfair, or nil.
func (s *study) singleAnswer() error {
	const none = "it has no single answer: "
	outcomes := s.orders.Outcomes
	switch {
	case s.orders.Verdict == oracle.Racy && len(s.ordinary) == 1:
		return s.unaskable(none + "ordinary runs end in different ways")
	case s.orders.Verdict == oracle.Racy:
		return s.unaskable(none+"ordinary runs have %s outputs, such as %s and %s", s.orders.Count, shortly(s.ordinary[0]), shortly(s.ordinary[1]))
	case slices.ContainsFunc(outcomes, func(o oracle.Outcome) bool { return o.FailedIO }):
		return s.unaskable(none + "the outcome changes if I/O fails")
	case s.orders.MarginMS != nil && *s.orders.MarginMS < leastMargin:
		return s.unaskable(none+"it usually prints %s, but %s after a stall of %d ms", shortly(outcomes[0].Lines), shortly(outcomes[1].Lines), *s.orders.MarginMS)
	default:
		return nil
	}
}

// question asks about the program, with these wrong answers.
func (s *study) question(kind Kind, wrong []*wrongAnswer) (q Question, err error) {
	q = Question{
		Kind: kind, Level: s.level(), Topics: []string{}, Host: s.program.Host(), Module: s.program.IsModule(),
		Source: s.program.Source().Text, Answer: s.ordinary[0], Verdict: s.orders.Verdict, MarginMS: s.orders.MarginMS, Notes: s.notes(kind),
	}
	for _, w := range wrong {
		q.Distractors = append(q.Distractors, w.lines)
	}
	switch kind {
	case Before:
		q.Prompt, q.Choices, err = s.askBefore(wrong)
	case Possible:
		right := shuffled(s.random, slices.Clone(s.ordinary))
		q.Prompt = "Which of these outputs are possible " + s.place() + "? Choose all that are."
		q.Choices = s.outputChoices(right[:min(len(right), possibleChoices-len(wrong))], wrong)
	default:
		q.Prompt, q.Choices = "What does this print "+s.place()+"?", s.outputChoices(s.ordinary, wrong)
	}
	for i := range q.Choices {
		q.Choices[i].Letter = string(rune('a' + i))
	}
	if err == nil {
		q.Explanation, err = s.explanation(q.Level)
	}
	return q, err
}

func (s *study) outputChoices(right [][]string, wrong []*wrongAnswer) []Choice {
	var choices []Choice
	for _, lines := range right {
		choices = append(choices, Choice{Text: sequence(lines), Lines: lines, Correct: true})
	}
	for _, w := range wrong {
		choices = append(choices, Choice{Text: sequence(w.lines), Lines: w.lines, Mistakes: w.mistakeNames(), Why: w.why()})
	}
	return shuffled(s.random, choices)
}

// place says where the program runs, in as much detail as its answer needs.
func (s *study) place() string {
	place := strings.TrimSpace("on Node.js " + strings.TrimPrefix(s.program.Host(), "node"))
	if s.program.Host() == browser {
		place = "in a browser"
	}
	switch {
	case s.program.IsModule():
		return place + ", as an ES module"
	case s.rules["tick"] > 0:
		return place + ", as CommonJS"
	default:
		return place
	}
}

func (s *study) notes(kind Kind) []string {
	notes := []string{}
	if s.orders.Verdict == oracle.Racy {
		notes = append(notes, fmt.Sprintf("The program is racy: ordinary runs have %s outcomes. The steps follow one of them.", s.orders.Count))
	}
	for _, o := range s.orders.Outcomes {
		if kind != Before && o.StallMS > 0 && !o.FailedIO {
			notes = append(notes, fmt.Sprintf("If the process stalls for %d ms, it can also print %s.", o.StallMS, shortly(o.Lines)))
		}
	}
	if s.placeholders {
		notes = append(notes, "A name in angle brackets stands for text that depends on the run or the machine.")
	}
	switch s.orders.Outcomes[0].End {
	case oracle.Uncaught:
		notes = append(notes, "The process then ends with an uncaught exception.")
	case oracle.UnhandledRejection:
		notes = append(notes, "The process then ends with an unhandled rejection.")
	}
	return notes
}

// sequence writes an output on one line. A line that could be misread there is quoted.
func sequence(lines []string) string {
	parts := slices.Clone(lines)
	for i, line := range parts {
		if line == "" || line != strings.TrimSpace(line) || strings.ContainsAny(line, `,"`) {
			parts[i] = quote(line)
		}
	}
	if len(parts) == 0 {
		return "nothing"
	}
	return strings.Join(parts, ", ")
}

// shortly is sequence for use in a sentence.
func shortly(lines []string) string {
	const most = 16
	if len(lines) > most {
		return "[" + sequence(lines[:most]) + ", …]"
	}
	return "[" + sequence(lines) + "]"
}

func quote(line string) string { return `"` + line + `"` }
