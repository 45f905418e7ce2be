package quiz

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/explain"
)

// explanation tells the run that an idle machine takes, and where a racy program could go another way.
func (s *study) explanation(level int) ([]string, error) {
	walk, err := explain.Run(s.ctx, s.program, s.orders.Outcomes[0])
	if err != nil {
		return nil, err
	}
	if len(s.ordinary) > 1 {
		walk.FindRaces(s.ctx, s.program)
	}
	var steps []string
	for _, passage := range walk.Story() {
		steps = append(steps, strings.Join(append([]string{passage.Text}, passage.Otherwise...), " "))
	}
	if tally := tallyRounds(walk); level >= countingLevel && tally != "" {
		steps = append(steps, tally)
	}
	return steps, nil
}

// tallyRounds says how many microtasks lead from the script to each line, which is how a person solves the hard levels.
func tallyRounds(walk *explain.Walk) string {
	rounds := map[int]int{0: 0} // by callback; the first is the script
	printed := map[int][]string{}
	for i, c := range walk.Callbacks {
		before, follows := rounds[walk.Parent(i)]
		if !follows || walk.Queues[walk.Entries[c.Entry].Queue].Name != "microtasks" {
			continue
		}
		rounds[i] = before + 1
		for _, step := range walk.StepsOf(i) {
			if step.Kind == explain.Prints {
				printed[before+1] = append(printed[before+1], quote(step.Text))
			}
		}
	}
	var parts []string
	for _, round := range slices.Sorted(maps.Keys(printed)) {
		parts = append(parts, fmt.Sprintf("round %d prints %s", round, strings.Join(printed[round], ", ")))
	}
	if len(parts) == 0 {
		return ""
	}
	return "To count it yourself, put the microtasks that the script queues in round 1, those that they queue in round 2, and so on: " +
		strings.Join(parts, "; ") + "."
}
