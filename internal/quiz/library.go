package quiz

import (
	"embed"
	"slices"
	"strconv"
	"strings"
	"sync"
)

//go:embed idioms/*.txt
var idiomFiles embed.FS

// An idiom is a few ways to write one idea. A phrase is an idiom without topics, which others use as @name.
type idiom struct {
	name     string
	topics   []string
	level    int // of the questions that it makes by itself
	variants []variant
}

type variant struct {
	host  string // "node", "browser" or empty for both
	lines []string
}

// on returns the variants that can run on a family of hosts.
func (i *idiom) on(family string) []variant {
	return slices.DeleteFunc(slices.Clone(i.variants), func(v variant) bool { return v.host != "" && v.host != family })
}

type library struct {
	idioms  []*idiom
	phrases map[string]*idiom
}

var loadLibrary = sync.OnceValue(func() *library {
	l := &library{phrases: map[string]*idiom{}}
	files, _ := idiomFiles.ReadDir("idioms") // embedded, so neither read can fail
	for _, file := range files {
		text, _ := idiomFiles.ReadFile("idioms/" + file.Name())
		for _, section := range strings.Split("\n"+string(text), "\n== ")[1:] {
			if i := parseIdiom(section); strings.HasPrefix(i.name, "@") {
				l.phrases[i.name] = i
			} else {
				l.idioms = append(l.idioms, i)
			}
		}
	}
	return l
})

// parseIdiom reads "name: topic topic, level N, host" and the variants below it.
func parseIdiom(section string) *idiom {
	header, body, _ := strings.Cut(section, "\n")
	name, details, _ := strings.Cut(header, ": ")
	topics, details, _ := strings.Cut(details, ", level ")
	level, host, _ := strings.Cut(details, ", ")
	i := &idiom{name: name, topics: strings.Fields(topics), variants: []variant{{host: host}}}
	i.level, _ = strconv.Atoi(level) // a phrase has none
	for line := range strings.SplitSeq(body, "\n") {
		switch last := &i.variants[len(i.variants)-1]; {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "-- "):
			i.variants = append(i.variants, variant{host: line[len("-- "):]})
		case line == "--":
			i.variants = append(i.variants, variant{host: host})
		default:
			last.lines = append(last.lines, line)
		}
	}
	i.variants = slices.DeleteFunc(i.variants, func(v variant) bool { return len(v.lines) == 0 })
	return i
}
