// Package quiz writes interview questions about the order in which a program prints.
//
// [Generate] composes programs from the idioms in idioms/*.txt, and keeps those that make a fair
// question. [From] asks about someone's own program. The oracle supplies each answer, and proves
// each wrong choice impossible. The wrong choices come from running the program under a wrong
// rule (mistakes.go). [Write] and [Drill] show a quiz.
package quiz

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// maxCount is the most questions that a quiz can have.
const maxCount = 10_000

// Options say which questions to write. The same options always give the same quiz.
type Options struct {
	Count  int
	Seed   uint64
	Level  int      // from 1 to [MaxLevel]; 0 rises through them all
	Topics []string // some of [Topics]; none means all
	Hosts  []string // some of [oracle.Hosts]; none means Node, and a browser for what needs one
	Kind   Kind     // [Prints] by default
}

// A Quiz is some questions, and the seed that gives them again.
type Quiz struct {
	Seed      uint64     `json:"seed"`
	Questions []Question `json:"questions"`
}

// Topics returns the topics that [Options] accepts.
func Topics() []string {
	return []string{"sync", "timers", "promises", "await", "thenables", "nexttick", "io", "errors", "closures", "generators", "dom"}
}

// The families of hosts.
const (
	node    = "node"
	browser = "browser"
)

func familyOf(host string) string { return strings.TrimRight(host, "0123456789") }

func newRandom(seed uint64, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(seed, uint64(stream)))
}

// Generate writes a quiz. No two of its programs differ only in names and labels, unless
// the options leave too few. The error says what is wrong with the options, or is that of ctx.
func Generate(ctx context.Context, options Options) (Quiz, error) {
	if err := options.validate(); err != nil {
		return Quiz{}, err
	}
	g := &generator{Options: options, library: loadLibrary(), used: map[*idiom]int{}, seen: map[string]bool{}}
	levels := g.levels()
	if len(levels) == 0 {
		return Quiz{}, g.nothingToAsk()
	}
	quiz := Quiz{Seed: options.Seed, Questions: make([]Question, options.Count)}
	for i := range quiz.Questions {
		var err error
		g.random = newRandom(options.Seed, i)
		// A quiz with fewer questions than levels takes any of those that each question stands for.
		level := levels[(i*len(levels)+g.random.IntN(len(levels)))/options.Count]
		if quiz.Questions[i], err = g.question(ctx, level); err != nil {
			return Quiz{}, err
		}
	}
	return quiz, nil
}

func (o *Options) validate() error {
	switch {
	case o.Count < 1 || o.Count > maxCount:
		return fmt.Errorf("a quiz has from 1 to %d questions, not %d", maxCount, o.Count)
	case o.Level < 0 || o.Level > MaxLevel:
		return fmt.Errorf("the levels go from 1 to %d, so there is no level %d", MaxLevel, o.Level)
	}
	return cmp.Or(oneOf("kind", Kinds(), cmp.Or(o.Kind, Prints)), oneOf("topic", Topics(), o.Topics...), oneOf("host", oracle.Hosts(), o.Hosts...))
}

// oneOf refuses any name that is not known.
func oneOf[Name ~string](what string, known []Name, names ...Name) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			list := strings.ReplaceAll(strings.Trim(fmt.Sprint(known), "[]"), " ", ", ")
			return fmt.Errorf("there is no %s named %q; the %ss are %s", what, name, what, list)
		}
	}
	return nil
}

type generator struct {
	Options
	*library
	random *rand.Rand
	used   map[*idiom]int  // how often each has been a question's first idea
	seen   map[string]bool // the shapes of the questions so far
}

// hostsFor returns the hosts on which the quiz may ask about an idiom.
func (g *generator) hostsFor(i *idiom) []string {
	switch {
	case len(g.Hosts) > 0:
		return slices.DeleteFunc(slices.Clone(g.Hosts), func(host string) bool { return len(i.on(familyOf(host))) == 0 })
	case len(i.on(node)) > 0:
		return []string{node}
	default:
		return []string{browser}
	}
}

// leads returns the idioms that can be the first idea of a question. They are of its level if
// the topics have any such, and otherwise easier, so that the second idea must supply the level.
func (g *generator) leads(level int) []*idiom {
	var leads []*idiom
	for _, topic := range Topics() {
		var exact, easier []*idiom
		for _, i := range g.idioms {
			switch {
			case !slices.Contains(i.topics, topic) || len(g.hostsFor(i)) == 0:
			case i.level == level:
				exact = append(exact, i)
			case i.level < level:
				easier = append(easier, i)
			}
		}
		if len(exact) == 0 && len(g.Topics) > 0 && g.Level > 0 {
			exact = easier
		}
		if len(g.Topics) == 0 || slices.Contains(g.Topics, topic) {
			leads = append(leads, exact...)
		}
	}
	return leads
}

func (g *generator) levels() []int {
	var levels []int
	for level := 1; level <= MaxLevel; level++ {
		if (g.Level == 0 || g.Level == level) && len(g.leads(level)) > 0 {
			levels = append(levels, level)
		}
	}
	return levels
}

func (g *generator) nothingToAsk() error {
	topics := strings.Join(g.Topics, " or ")
	if g.Level = 0; len(g.levels()) > 0 {
		return fmt.Errorf("questions about %s start at level %d", topics, g.levels()[0])
	}
	return fmt.Errorf("there are no questions about %s on %s", topics, strings.Join(g.Hosts, " or "))
}

const (
	triesPerLead = 6
	// After so many drafts a question may repeat the shape of another, and after twice as many there is none.
	patience = 600
)

func (g *generator) question(ctx context.Context, level int) (Question, error) {
	kind := cmp.Or(g.Kind, Prints)
	if kind == Mixed {
		kind = pick(g.random, []Kind{Prints, Prints, Possible, Before})
	}
	// Some of the questions that allow for a race have none, so that the kind does not give the answer away.
	racy := level > 1 && (kind == Possible && g.random.IntN(5) > 0 || kind == Before && g.random.IntN(2) == 0)
	leads := shuffled(g.random, g.leads(level))
	slices.SortStableFunc(leads, func(a, b *idiom) int { return g.used[a] - g.used[b] })
	for try := range 2 * patience {
		if err := ctx.Err(); err != nil {
			return Question{}, err
		}
		lead := leads[try/triesPerLead%len(leads)]
		if try%triesPerLead == 0 {
			g.used[lead]++
		}
		host := pick(g.random, g.hostsFor(lead))
		second := g.second(lead, level, familyOf(host), racy && try < patience/2)
		d, fits := composer{g.library, g.random, familyOf(host)}.compose(lead, second)
		if !fits || g.seen[d.shape] && try < patience {
			continue
		}
		if q, fair := g.examine(ctx, d, host, kind, level); fair {
			g.seen[d.shape] = true
			q.Topics = slices.DeleteFunc(Topics(), func(t string) bool { return !slices.Contains(lead.topics, t) && !slices.Contains(second.topics, t) })
			return q, nil
		}
	}
	return Question{}, fmt.Errorf("no question of level %d fits these options; try another level or topic", level)
}

// second returns what a question's first idea runs alongside.
func (g *generator) second(lead *idiom, level int, family string, racy bool) *idiom {
	others := slices.DeleteFunc(slices.Clone(g.idioms), func(i *idiom) bool {
		return i.topics[0] == lead.topics[0] || i.level > level || lead.level < level && i.level < level ||
			len(i.on(family)) == 0 || i.level < min(level-1, countingLevel)
	})
	switch {
	case lead.level < level:
		return pick(g.random, others)
	case racy && level >= countingLevel:
		return g.phrases["@ruledrace"]
	case racy && level == 2:
		return g.phrases["@close"]
	case racy:
		return g.phrases["@race"]
	case g.random.IntN(4) == 0 && len(others) > 0:
		return pick(g.random, others)
	case level >= countingLevel:
		return g.phrases["@ruler"]
	default:
		return g.phrases["@rival"]
	}
}

// An answer has enough lines to be worth asking for, and few enough to hold in mind.
const shortestAnswer = 4

func longestAnswer(level int) int { return min(7+level, 10) }

// examine makes a question of a draft, if it is fair and of the right level.
func (g *generator) examine(ctx context.Context, d draft, host string, kind Kind, level int) (Question, bool) {
	if len(d.labels) > longestAnswer(level) {
		return Question{}, false // and parsing it would cost more than all that went before
	}
	p, err := oracle.Compile("question.js", []byte(d.source), oracle.Options{Host: host})
	if err != nil {
		return Question{}, false // two idioms declare the same name
	}
	s, err := newStudy(ctx, p, g.random)
	if err != nil || kind == Prints && s.singleAnswer() != nil || s.orders.Outcomes[0].End != oracle.Done {
		return Question{}, false
	}
	if answer := s.ordinary[0]; len(answer) < shortestAnswer || len(answer) > longestAnswer(level) ||
		d.followsSource(answer) || s.level() != level {
		return Question{}, false
	}
	wrong := s.misreadings(s.wrongWanted(kind))
	if len(wrong) < leastWrong || d.hasDeadCode(s.ordinary[0], wrong) {
		return Question{}, false
	}
	q, err := s.question(kind, s.padded(wrong, s.wrongWanted(kind)))
	return q, err == nil
}

// followsSource reports whether an answer is just the labels from top to bottom.
func (d draft) followsSource(answer []string) bool {
	return slices.IsSortedFunc(answer, func(a, b string) int { return slices.Index(d.labels, a) - slices.Index(d.labels, b) })
}

// hasDeadCode reports whether some label is in no choice. One that only a wrong choice has is a trap, and the point of the question.
func (d draft) hasDeadCode(answer []string, wrong []*wrongAnswer) bool {
	words := strings.Join(answer, " ")
	for _, w := range wrong {
		words += " " + strings.Join(w.lines, " ")
	}
	printed := strings.Fields(words)
	return slices.ContainsFunc(d.labels, func(label string) bool { return !slices.Contains(printed, label) })
}
