package corpus

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"
)

// lowerBoundMark ends the heading of an answer that may be incomplete.
const lowerBoundMark = " (at least)"

// Parse reads a case from the text of its file.
func Parse(name string, data []byte) (Case, error) {
	c, err := fromArchive(txtar.Parse(data))
	if err != nil {
		return Case{}, fmt.Errorf("case %s: %w", name, err)
	}
	c.Name = name
	return c, nil
}

func fromArchive(archive *txtar.Archive) (Case, error) {
	c := Case{
		Reason:  strings.Join(strings.Fields(string(archive.Comment)), " "),
		answers: map[string]Answer{},
	}
	if c.Reason == "" || len(archive.Files) < 2 {
		return Case{}, errors.New("want a reason, then a program, then at least one answer")
	}
	c.File, c.Source = archive.Files[0].Name, string(archive.Files[0].Data)
	if !slices.Contains([]string{"main.js", "main.cjs", "main.mjs", "main.html"}, c.File) {
		return Case{}, fmt.Errorf("the program is named %q: want main.js, main.cjs, main.mjs or main.html", c.File)
	}
	for _, section := range archive.Files[1:] {
		if err := c.addSection(section.Name, string(section.Data)); err != nil {
			return Case{}, fmt.Errorf("answer %q: %w", section.Name, err)
		}
	}
	c.addAnyNode()
	return c, nil
}

func (c Case) addSection(heading, body string) error {
	heading, lowerBound := strings.CutSuffix(heading, lowerBoundMark)
	hosts, err := parseHosts(heading)
	if err != nil {
		return err
	}
	outcomes, err := parseOutcomes(body)
	if err != nil {
		return err
	}
	for _, host := range hosts {
		if _, answered := c.answers[host]; answered {
			return fmt.Errorf("%s already has an answer", host)
		}
		c.answers[host] = Answer{Outcomes: outcomes, Exact: !lowerBound}
	}
	return nil
}

func (c Case) addAnyNode() {
	union := Answer{Exact: true}
	for _, host := range currentNodes {
		if answer, ok := c.answers[host]; ok {
			union.Outcomes = append(union.Outcomes, answer.Outcomes...)
			union.Exact = union.Exact && answer.Exact
		}
	}
	if len(union.Outcomes) > 0 {
		union.Outcomes = sortedSet(union.Outcomes)
		c.answers[anyNode] = union
	}
}

func parseHosts(heading string) ([]string, error) {
	var hosts []string
	for host := range strings.FieldsSeq(heading) {
		switch {
		case host == anyNode:
			hosts = append(hosts, currentNodes...)
		case slices.Contains(currentNodes, host), slices.Contains(otherHosts, host):
			hosts = append(hosts, host)
		default:
			return nil, fmt.Errorf("unknown host %q", host)
		}
	}
	return hosts, nil
}

func parseOutcomes(body string) ([]Outcome, error) {
	var outcomes []Outcome
	for line := range strings.Lines(body) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		outcome, err := parseOutcome(line)
		if err != nil {
			return nil, fmt.Errorf("outcome %q: %w", line, err)
		}
		outcomes = append(outcomes, outcome)
	}
	listed := len(outcomes)
	if listed == 0 {
		return nil, fmt.Errorf("no outcome: a run that prints nothing is %q", Outcome{End: Done})
	}
	if outcomes = sortedSet(outcomes); len(outcomes) < listed {
		return nil, errors.New("an outcome is listed twice")
	}
	return outcomes, nil
}

func sortedSet(outcomes []Outcome) []Outcome {
	compare := func(a, b Outcome) int { return strings.Compare(a.String(), b.String()) }
	slices.SortFunc(outcomes, compare)
	return slices.CompactFunc(outcomes, func(a, b Outcome) bool { return compare(a, b) == 0 })
}
