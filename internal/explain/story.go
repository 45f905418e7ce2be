package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/oracle"
)

// A Passage is one paragraph of a story: a callback, and the silent ones that lead up to it.
type Passage struct {
	Text string `json:"text"`
	// Lines is what it prints.
	Lines []string `json:"lines"`
	// Step is where its callback starts.
	Step int `json:"step"`
	// Rules names those that it relies on.
	Rules []string `json:"rules"`
	// Otherwise says how the run could have gone differently here, if the walk has its races.
	Otherwise []string `json:"otherwise,omitempty"`
}

// A teller tells a story, and remembers what it has said.
type teller struct {
	*Walk
	said  map[string]bool
	races []Race // those that are worth telling
}

// Story tells a run at the level of callbacks, in words that can be read aloud.
// Promise jobs that print nothing are only counted.
func (w *Walk) Story() []Passage {
	t := &teller{Walk: w, said: map[string]bool{}, races: w.tellingRaces()}
	story := []Passage{}
	from := 0
	for i := range w.Callbacks {
		if !w.silent(i) && !w.cutShort(i) {
			story, from = append(story, t.passage(from, i)), i+1
		}
	}
	return folded(story)
}

// cutShort reports whether the walk stops in a callback before that has printed anything.
func (w *Walk) cutShort(callback int) bool {
	return w.Truncated && callback > 0 && callback == len(w.Callbacks)-2 &&
		!slices.ContainsFunc(w.StepsOf(callback), func(s Step) bool { return s.Kind == Prints })
}

// folded tells a long run of equal passages once.
func folded(story []Passage) []Passage {
	const leastRepeats = 3
	result := []Passage{}
	for len(story) > 0 {
		p, n := story[0], 1
		for n < len(story) && story[n].Text == p.Text && len(story[n].Otherwise)+len(p.Otherwise) == 0 {
			n++
		}
		if n < leastRepeats {
			n = 1
		} else {
			p.Text += " That happens " + count(n, "time") + " in a row."
		}
		for _, repeat := range story[1:n] {
			p.Lines = append(p.Lines, repeat.Lines...)
		}
		result, story = append(result, p), story[n:]
	}
	return result
}

// first reports whether something has yet to be said, and notes that it is being said.
func (t *teller) first(topic string) bool {
	said := t.said[topic]
	t.said[topic] = true
	return !said
}

// silent reports whether a callback only passes the work on: a promise job, the parser, or a round trip of I/O.
func (w *Walk) silent(callback int) bool {
	c := w.Callbacks[callback]
	if c.Kind == "io" {
		return w.isTrip(callback)
	}
	if c.Title == "the "+parserLabel {
		return !slices.ContainsFunc(w.StepsOf(callback), func(s Step) bool { return s.Kind == Prints })
	}
	written := c.Kind == "handler" && w.entryOf(callback).Code.Line > 0 || c.Kind == "resume"
	return isMicrotask(c.Kind) && c.Kind != "microtask" && !slices.ContainsFunc(w.StepsOf(callback), func(s Step) bool {
		// A handler that returns a promise is where the silent jobs come from.
		return written && s.Rule == ruleAdopt || s.Kind == Prints || s.Kind == Cancels || isFailure(s) || s.Kind == Queues && !isMicrotask(w.Entries[s.Entries[0]].Kind)
	})
}

// isTrip reports whether a callback of I/O runs none of the program, and only starts the operation's next round trip.
func (w *Walk) isTrip(callback int) bool {
	steps := w.StepsOf(callback)
	return w.Callbacks[callback].Kind == "io" &&
		!slices.ContainsFunc(steps, func(s Step) bool { return s.Kind != Starts && s.Depth > 0 }) &&
		slices.ContainsFunc(steps, w.isNextTrip)
}

// isNextTrip reports whether the runtime, and not the program, starts some I/O in a step.
func (w *Walk) isNextTrip(s Step) bool {
	return s.Kind == Queues && s.Depth == 0 && w.Entries[s.Entries[0]].Kind == "io"
}

func isFailure(s Step) bool {
	return s.Kind == Applies && (s.Rule == ruleUncaught || s.Rule == ruleUnhandled)
}

// passage tells of a callback, after the silent ones since from.
func (t *teller) passage(from, callback int) Passage {
	c := t.Callbacks[callback]
	p := Passage{Step: c.Start, Lines: []string{}, Rules: []string{}}
	sentences := t.interlude(from, callback)
	sentences = append(sentences, t.loopSentences(t.Steps[t.Callbacks[from].First:c.Start], t.Callbacks[from].First)...)
	if callback == len(t.Callbacks)-1 {
		sentences = append(sentences, sentence(t.Steps[c.Start].Text))
		if left := t.leftOver(); left != "" {
			sentences = append(sentences, left)
		}
	} else {
		chosen := slices.ContainsFunc(sentences, func(s string) bool { return strings.HasPrefix(s, inThisRun) })
		sentences = append(sentences, t.deeds(callback, chosen)...)
		if t.roundsUp(callback) && t.first("shortest delay") {
			sentences = append(sentences, "(Node counts any shorter delay as 1 ms.)")
		}
	}
	p.Text = strings.Join(sentences, " ")
	for _, s := range t.Steps[t.Callbacks[from].First:c.End] {
		if s.Kind == Prints {
			p.Lines = append(p.Lines, s.Text)
		}
		if s.Rule != "" && !slices.Contains(p.Rules, s.Rule) {
			p.Rules = append(p.Rules, s.Rule)
		}
	}
	for _, race := range t.races {
		if race.Step >= t.Callbacks[from].First && race.Step < c.End {
			p.Otherwise = append(p.Otherwise, t.otherwise(race)...)
		}
	}
	return p
}

// interlude counts the silent promise jobs from one callback up to another, and says what they queue.
func (t *teller) interlude(from, to int) []string {
	jobs := 0
	var queued []int
	for i := from; i < to; i++ {
		if isMicrotask(t.Callbacks[i].Kind) {
			jobs++
			for _, s := range t.StepsOf(i) {
				if s.Kind != Starts {
					queued = append(queued, t.heardOf(s.Entries)...)
				}
			}
		}
	}
	switch {
	case jobs == 0 || len(queued) == 0 && (to == len(t.Callbacks)-1 || !isMicrotask(t.Callbacks[to].Kind)):
		return nil // they hold nothing up
	case len(queued) == 1 && t.Entries[queued[0]].Callback == to:
		return []string{sentence(count(jobs, "silent promise job") + " must pass first")}
	case jobs == 1 && len(queued) == 0:
		return []string{"A silent promise job takes its turn."}
	case jobs == 1:
		return []string{"A silent promise job queues " + t.names(queued) + "."}
	case len(queued) == 0:
		return []string{sentence(count(jobs, "silent promise job") + " take their turns")}
	default:
		return []string{sentence(count(jobs, "silent promise job") + " run, and queue " + t.names(queued))}
	}
}

// heardOf returns the entries that the story will mention again, or that never run.
func (w *Walk) heardOf(entries []int) []int {
	return slices.DeleteFunc(slices.Clone(entries), func(entry int) bool {
		e := w.Entries[entry]
		return isMicrotask(e.Kind) && e.Callback != None && w.silent(e.Callback)
	})
}

// loopSentences tells what the loop does between callbacks, as far as it matters. The steps start at first.
func (t *teller) loopSentences(steps []Step, first int) []string {
	var sentences []string
	for i, s := range steps {
		if text := t.aside(s, first+i); text != "" && !slices.Contains(sentences, text) {
			sentences = append(sentences, text)
		}
	}
	return sentences
}

// roundsUp reports whether a callback starts a timer that Node gives a longer delay than it was asked for.
func (t *teller) roundsUp(callback int) bool {
	return slices.ContainsFunc(t.StepsOf(callback), func(s Step) bool {
		return s.Kind == Queues && t.Entries[s.Entries[0]].roundedUp
	})
}

const inThisRun = "In this run, "

// aside returns a sentence of its own for a step that decides a race or is out of the ordinary, or else nothing.
func (t *teller) aside(s Step, index int) string {
	races := slices.ContainsFunc(t.races, func(r Race) bool { return r.Step == index })
	switch {
	case s.Kind == Chooses && (races || s.choice > 0 && s.Rule != "file-more-trips"):
		return inThisRun + s.Text + "."
	case isFailure(s):
		return sentence(s.Text)
	case s.Kind == Applies && isSurprise(s.Rule) && t.first(s.Rule):
		return t.Rules[s.Rule].Sentence
	default:
		return ""
	}
}

// isSurprise reports whether a rule changes the order in a way that the story would not otherwise show.
func isSurprise(rule string) bool {
	return strings.HasSuffix(rule, "-throws") || slices.Contains([]string{
		"check-drains", "endless-loop", "waits-forever", "timer-clamp",
	}, rule)
}

// leftOver names what is still waiting when the run ends.
func (t *teller) leftOver() string {
	last := t.Steps[len(t.Steps)-1]
	var entries []int
	for _, waiting := range last.Waiting {
		entries = append(entries, waiting.Entries...)
	}
	if t.Outcome.End == oracle.Forever && len(t.Callbacks) > 1 {
		// What waits when the lap ends is the next lap, unless it was waiting all along.
		entries = slices.DeleteFunc(entries, func(entry int) bool {
			e := t.Entries[entry]
			starved := slices.ContainsFunc(t.Steps, func(s Step) bool { return s.Rule == ruleStarved && s.Place == e.Place })
			return !starved && (!t.Truncated || e.Queued > len(t.Steps)/2)
		})
	}
	switch {
	case len(entries) == 0 || t.Truncated && t.Outcome.End != oracle.Forever:
		return ""
	case t.Truncated:
		return sentence(t.names(entries) + " had no turn in all that time")
	case len(entries) == 1:
		return sentence(t.names(entries) + " never runs")
	default:
		return sentence(t.names(entries) + " never run")
	}
}

// tellingRaces returns the races that change the outcome. Of several that change it in the same
// way, such as those between a timer and each round trip of a read, it keeps the last.
func (w *Walk) tellingRaces() []Race {
	var races []Race
	seen := map[string]bool{}
	for _, race := range slices.Backward(w.Races) {
		race.Branches = slices.DeleteFunc(slices.Clone(race.Branches), func(b Branch) bool {
			key := w.consequence(b)
			drop := !b.Differs || seen[key]
			seen[key] = seen[key] || b.Differs
			return drop
		})
		if len(race.Branches) > 0 {
			races = append(races, race)
		}
	}
	slices.Reverse(races)
	return races
}

func (t *teller) otherwise(race Race) []string {
	var sentences []string
	for _, b := range race.Branches[:min(len(race.Branches), mostNamed)] {
		sentences = append(sentences, fmt.Sprintf("If instead %s, %s.", b.Text, t.consequence(b)))
	}
	if more := len(race.Branches) - mostNamed; more > 0 {
		sentences = append(sentences, sentence(count(more, "more way")+" can be taken here"))
	}
	return sentences
}

// consequence says where the output of a branch first differs.
func (w *Walk) consequence(b Branch) string {
	ours := w.Outcome.Lines
	at := 0
	for at < len(ours) && at < len(b.Lines) && ours[at] == b.Lines[at] {
		at++
	}
	switch {
	case at == mostBranchLines:
		return "the output differs later on"
	case at < len(ours) && at < len(b.Lines) && slices.Contains(b.Lines[at:], ours[at]) && slices.Contains(ours[at:], b.Lines[at]):
		return quote(b.Lines[at]) + " comes before " + quote(ours[at])
	case at < len(ours) && at < len(b.Lines):
		return quote(b.Lines[at]) + " comes in place of " + quote(ours[at])
	case at < len(ours):
		return "the output ends before " + quote(ours[at])
	case at < len(b.Lines):
		return "the output goes on with " + quote(b.Lines[at])
	default:
		return "the run ends in another way"
	}
}
