// Package corpus holds litmus cases: small programs, each with the reason it exists and
// everything it can print on each host.
//
// One file feeds both sides. The checker must find exactly the listed outcomes, and a real runtime
// must stay within them. The answers hold under any timing, given that I/O succeeds except on
// files named *.missing, and that the thread pool has four threads.
// The file format is described in docs/corpus.md.
package corpus

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const extension = ".txtar"

//go:embed */*.txtar
var files embed.FS

// anyNode is the host that can do whatever one of [currentNodes] can.
const anyNode = "node"

var (
	currentNodes = []string{"node22", "node24", "node26"}
	otherHosts   = []string{"node20", "browser"}
)

// A Case is a program and its answer on each host that can run it.
type Case struct {
	Name   string // set and file without extension, such as "node/timeout-vs-immediate"
	Reason string // what the case shows
	File   string // main.js, main.cjs or main.mjs
	Source string

	answers map[string]Answer
}

// Hosts returns the hosts that have an answer, sorted and spelled as for the --host flag.
func (c Case) Hosts() []string { return slices.Sorted(maps.Keys(c.answers)) }

// Answer returns what the program can print on host. A host that lacks a built-in which the
// program needs has no answer. That of "node" is the union of those of Node 22, 24 and 26.
func (c Case) Answer(host string) (Answer, bool) {
	answer, ok := c.answers[host]
	return answer, ok
}

// An Answer is the set of outcomes that a program has on one host.
type Answer struct {
	Outcomes []Outcome // sorted by their String
	Exact    bool      // no other outcome exists; if false, Outcomes is a lower bound
}

// Lists reports whether one of the outcomes prints these lines and has this exit code.
func (a Answer) Lists(lines []string, exit int) bool {
	return slices.ContainsFunc(a.Outcomes, func(o Outcome) bool {
		return o.End != Forever && o.Exit == exit && slices.Equal(o.Lines, lines)
	})
}

// Endless returns an outcome that never ends, if there is one. A real run of such a case must be stopped.
func (a Answer) Endless() (Outcome, bool) {
	if at := slices.IndexFunc(a.Outcomes, func(o Outcome) bool { return o.End == Forever }); at >= 0 {
		return a.Outcomes[at], true
	}
	return Outcome{}, false
}

// Names returns the name of every case, sorted. It parses none of them.
func Names() []string {
	names, _ := fs.Glob(files, "*/*"+extension) // only a malformed pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, extension)
	}
	slices.Sort(names)
	return names
}

// Load parses the case with this name.
func Load(name string) (Case, error) {
	data, err := files.ReadFile(name + extension)
	if err != nil {
		return Case{}, fmt.Errorf("no case is named %q: %w", name, fs.ErrNotExist)
	}
	return Parse(name, data)
}

// All parses every case, in the order of [Names].
func All() ([]Case, error) {
	var cases []Case
	for _, name := range Names() {
		c, err := Load(name)
		if err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}
