package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/orderchk/orderchk/internal/bench"
)

// An instance is a family at one size.
type instance struct {
	family bench.Family
	n      int
}

func (in instance) name() string { return fmt.Sprint(in.family.Name, "-", in.n) }

func chooseInstances(familyNames, sizes string) ([]instance, error) {
	families, err := choose(bench.Families(), familyNames, func(f bench.Family) string { return f.Name })
	if err != nil {
		return nil, err
	}
	var instances []instance
	for _, f := range families {
		for size := range strings.SplitSeq(sizes, ",") {
			n, named := map[string]int{"small": f.Small, "medium": f.Medium, "large": f.Large}[size]
			if !named {
				if n, err = strconv.Atoi(size); err != nil || n < f.Min {
					return nil, fmt.Errorf("size %q: %s takes small, medium, large or a number from %d", size, f.Name, f.Min)
				}
			}
			instances = append(instances, instance{f, n})
		}
	}
	return instances, nil
}

// A result is what one instance cost each tool.
type result struct {
	instance
	spin            verification // zero if SPIN did not run
	question, count cost         // zero if the answer was wrong
	asked           bool         // the family has a question
}

func (r result) peak() int64 { return max(r.question.peak, r.count.peak) }

func (r result) answered() bool { return r.count.cpu > 0 && (!r.asked || r.question.cpu > 0) }

func (s *session) compareFamilies(ctx context.Context, instances []instance) error {
	var results []result
	for _, in := range instances {
		fmt.Fprintln(s.progress, "measuring", in.name())
		r, err := s.measureInstance(ctx, in)
		if err != nil {
			return err
		}
		results = append(results, r)
	}
	raced := slices.DeleteFunc(slices.Clone(results), func(r result) bool { return r.spin.states == 0 })
	alone := slices.DeleteFunc(results, func(r result) bool { return r.spin.states != 0 })
	spinTargets(raced).print(s.out)
	spinTable(raced).print(s.out)
	aloneTable(alone).print(s.out)
	return nil
}

func (s *session) measureInstance(ctx context.Context, in instance) (result, error) {
	r := result{instance: in}
	if model, ok := in.family.Model(in.n); ok && s.spin {
		var err error
		if r.spin, err = verify(ctx, s.dir, model, s.runs); err != nil {
			return result{}, err
		}
	}
	r.count = s.measure(ctx, query{program: in.name(), countOnly: true, want: bench.Answer{Count: in.family.Count(in.n)}}, s.runs)
	if first, second, ok := in.family.Question(in.n); ok {
		ask := func(a, b, verdict string, runs int) cost {
			return s.measure(ctx, query{program: in.name(), relative: []string{a, b}, want: bench.Answer{Verdict: verdict}}, runs)
		}
		r.asked = true
		// The time counts only if the opposite question gets the opposite answer.
		if c := ask(first, second, "guaranteed", s.runs); c.cpu > 0 && ask(second, first, "impossible", 1).cpu > 0 {
			r.question = c
		}
	}
	return r, ctx.Err()
}

// speedup returns how many times faster than SPIN a right answer came, and 0 for a wrong one.
func (r result) speedup(c cost) float64 {
	if c.cpu == 0 {
		return 0
	}
	return float64(r.spin.cpu) / float64(c.cpu)
}

func spinTargets(results []result) table {
	t := table{title: "Targets against SPIN", head: []string{"Work", "Target", "Measured", "Met"}}
	var questions, counts, memory []float64
	for _, r := range results {
		counts = append(counts, r.speedup(r.count))
		if r.asked {
			questions = append(questions, r.speedup(r.question))
		}
		if r.n == r.family.Large && r.spin.peak > 0 {
			share := math.Inf(1)
			if r.answered() {
				share = float64(r.peak()) / float64(r.spin.peak)
			}
			memory = append(memory, share)
		}
	}
	speed := func(work string, speedups []float64, onEvery, inMean float64) {
		if len(speedups) == 0 {
			return
		}
		worst, mean := slices.Min(speedups), geometricMean(speedups)
		t.add(work, fmt.Sprintf("at least %gx SPIN on every family", onEvery), times(worst), yesOrNo(worst >= onEvery))
		t.add(work, fmt.Sprintf("at least %gx in geometric mean", inMean), times(mean), yesOrNo(mean >= inMean))
	}
	speed("`check --relative A B`", questions, 2, 10)
	speed("exact count", counts, 1, 2)
	if len(memory) > 0 {
		worst := slices.Max(memory)
		t.add("peak memory", "at most 1x SPIN's at the large size", times(worst), yesOrNo(worst <= 1))
	}
	return t
}

func geometricMean(ratios []float64) float64 {
	sum := 0.0
	for _, ratio := range ratios {
		sum += math.Log(ratio)
	}
	return math.Exp(sum / float64(len(ratios)))
}

func spinTable(results []result) table {
	t := table{
		title: "Families against SPIN",
		head:  []string{"Family", "n", "SPIN states", "SPIN", "Question", "Speed-up", "Count", "Speed-up", "SPIN memory", "Memory"},
	}
	for _, r := range results {
		t.add(r.family.Name, strconv.Itoa(r.n), strconv.Itoa(r.spin.states), seconds(r.spin.cpu),
			r.ifAsked(seconds(r.question.cpu)), r.ifAsked(times(r.speedup(r.question))),
			seconds(r.count.cpu), times(r.speedup(r.count)), mebibytes(r.spin.peak), mebibytes(r.peak()))
	}
	return t
}

func aloneTable(results []result) table {
	t := table{title: "Families without SPIN", head: []string{"Family", "n", "Outputs", "Question", "Count", "Memory"}}
	for _, r := range results {
		t.add(r.family.Name, strconv.Itoa(r.n), roughly(r.family.Count(r.n)),
			r.ifAsked(seconds(r.question.cpu)), seconds(r.count.cpu), mebibytes(r.peak()))
	}
	return t
}

func (r result) ifAsked(cell string) string {
	if !r.asked {
		return notMeasured
	}
	return cell
}
