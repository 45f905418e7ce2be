// Package gen generates small JavaScript programs whose output shows the order of their callbacks.
//
// Every program ends, prints only plain labels and numbers, and is written in the syntax of
// ES2018. A program draws on a few feature groups ([Groups]), so that each group is seen both
// alone and with the others. The package knows nothing of the model.
package gen

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// MissingFiles is a glob for the files that programs expect not to exist. All other I/O succeeds.
const MissingFiles = "*.missing"

// Isolation says how far a program must be kept from others that run in the same process.
type Isolation int

// The degrees of isolation, from the least.
const (
	Together Isolation = iota // uses only promise jobs, so others may run at the same time
	InTurn                    // needs the event loop to itself, and leaves it as it found it
	Alone                     // needs a process of its own
)

// A Program is one generated program.
type Program struct {
	Name      string // main.js, or main.mjs for an ES module
	Source    string
	Groups    []string // the groups that it uses
	Isolation Isolation
}

// Options say what programs may use. The zero value is everything that Node 22 has.
type Options struct {
	// Groups names the feature groups. None means all.
	Groups []string
	// Skip names groups to leave out.
	Skip []string
	// Browser asks for the groups of a web page in place of Node's.
	Browser bool
	// Without names members of [Options.APIs] to do without.
	Without []string
}

// CheckNames reports whether all the names are those of groups.
func CheckNames(names []string) error {
	for _, name := range names {
		if !slices.Contains(GroupNames(), name) {
			return fmt.Errorf("there is no feature group named %q; the groups are %s", name, strings.Join(GroupNames(), ", "))
		}
	}
	return nil
}

// Validate reports whether programs can be generated.
func (o Options) Validate() error {
	if err := CheckNames(slices.Concat(o.Groups, o.Skip)); err != nil {
		return err
	}
	for _, g := range Groups() {
		if slices.Contains(o.Groups, g.Name) && !o.suits(g) {
			return fmt.Errorf("the feature group %q is only for %s", g.Name, [...]string{OnNode: "Node", OnBrowsers: "browsers"}[g.Runs])
		}
	}
	if len(o.groups()) == 0 {
		return errors.New("nothing is left to generate without " + strings.Join(slices.Concat(o.Skip, o.Without), ", "))
	}
	return nil
}

// APIs returns the built-ins that the chosen groups use beyond ES2018, each as a JavaScript expression.
func (o Options) APIs() []string {
	var apis []string
	for _, g := range o.groups() {
		for _, f := range g.forms {
			apis = append(apis, g.needs, f.needs)
		}
	}
	slices.Sort(apis)
	return slices.DeleteFunc(slices.Compact(apis), func(api string) bool { return api == "" })
}

func (o Options) suits(g Group) bool {
	return g.Runs == Anywhere || o.Browser == (g.Runs == OnBrowsers)
}

// groups returns the chosen groups, less what they cannot use.
func (o Options) groups() []Group {
	return slices.DeleteFunc(Groups(), func(g Group) bool {
		return !o.suits(g) || slices.Contains(o.Skip, g.Name) ||
			len(o.Groups) > 0 && !slices.Contains(o.Groups, g.Name) || slices.Contains(o.Without, g.needs)
	})
}

// Programs returns a generator of programs. The options must be valid.
func Programs(o Options) *rapid.Generator[Program] {
	groups := o.groups()
	for i := range groups {
		groups[i].forms = slices.DeleteFunc(groups[i].forms, func(f form) bool { return slices.Contains(o.Without, f.needs) })
	}
	bit := rapid.Bool()
	return rapid.Custom(func(t *rapid.T) Program {
		// rapid's integers favour small values, which would starve the later forms. Its bits are fair.
		return write(groups, func(n int) int {
			width, drawn := bits.Len(uint(n-1))+2, 0
			for range width {
				if drawn <<= 1; bit.Draw(t, "bit") {
					drawn++
				}
			}
			return drawn * n >> width
		})
	})
}

// Numbered returns program number n of the series that a seed stands for.
func Numbered(programs *rapid.Generator[Program], seed uint64, n int) Program {
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads the series of neighbouring seeds apart
	return programs.Example(int(seed*goldenRatio + uint64(n)))
}
