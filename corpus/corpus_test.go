package corpus

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEveryCaseHasAnAnswerOnItsHost(t *testing.T) {
	cases, err := All()
	if err != nil {
		t.Fatal(err)
	}
	if len(cases) == 0 {
		t.Fatal("no case is embedded")
	}
	for _, c := range cases {
		host := "node"
		if strings.HasPrefix(c.Name, "browser/") {
			host = "browser"
		}
		if _, ok := c.Answer(host); !ok {
			t.Errorf("%s has answers only for %v", c.Name, c.Hosts())
		}
	}
}

func TestLoadUnknownName(t *testing.T) {
	if _, err := Load("node/no-such-case"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v, want fs.ErrNotExist", err)
	}
}

func TestParse(t *testing.T) {
	got, err := Parse("set/name", []byte(`Two lines
of reason.
-- main.mjs --
code
-- node20 node22 --
b, a
a => exit 3
-- node26 (at least) --
b, a
c
`))
	if err != nil {
		t.Fatal(err)
	}
	a := Outcome{Lines: []string{"a"}, End: Exit, Exit: 3}
	ba := Outcome{Lines: []string{"b", "a"}, End: Done}
	c := Outcome{Lines: []string{"c"}, End: Done}
	want := Case{
		Name: "set/name", Reason: "Two lines of reason.", File: "main.mjs", Source: "code\n",
		answers: map[string]Answer{
			"node20": {Outcomes: []Outcome{a, ba}, Exact: true},
			"node22": {Outcomes: []Outcome{a, ba}, Exact: true},
			"node26": {Outcomes: []Outcome{ba, c}},
			"node":   {Outcomes: []Outcome{a, ba, c}},
		},
	}
	if diff := cmp.Diff(want, got, cmp.AllowUnexported(Case{})); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if hosts := got.Hosts(); !slices.Equal(hosts, []string{"node", "node20", "node22", "node26"}) {
		t.Errorf("Hosts() = %v", hosts)
	}
	answer, _ := got.Answer("node22")
	if !answer.Lists([]string{"a"}, 3) || answer.Lists([]string{"a"}, 0) || answer.Lists([]string{"c"}, 0) {
		t.Errorf("Lists disagrees with %v", answer.Outcomes)
	}
}

func TestParseRefuses(t *testing.T) {
	const start = "Why.\n-- main.js --\n"
	for text, want := range map[string]string{
		"-- main.js --\n-- node --\na":           "want a reason",
		"Why.\n-- main.ts --\n-- node --\na":     "want main.js",
		start:                                    "at least one answer",
		start + "-- deno --\na":                  `unknown host "deno"`,
		start + "-- node --\na\n-- node24 --\nb": "node24 already has an answer",
		start + "-- node --\n":                   "no outcome",
		start + "-- node --\na\na => done 0":     "listed twice",
		start + "-- node --\na,":                 "a line is missing",
		start + "-- node --\n\"a\" b":            "want a comma",
		start + "-- node --\n\"a":                "not a well-formed quoted string",
		start + "-- node --\na => crash 1":       "want one of",
		start + "-- node --\na => exit one":      "not a number",
	} {
		if _, err := Parse("bad", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want an error with %q", text, err, want)
		}
	}
}

func TestOutcomeText(t *testing.T) {
	for text, outcome := range map[string]Outcome{
		`a b, c`:                       {Lines: []string{"a b", "c"}, End: Done},
		`=> done 0`:                    {End: Done},
		`a => done 13`:                 {Lines: []string{"a"}, End: Done, Exit: 13},
		`"", " a", "[ 1, 2 ]"`:         {Lines: []string{"", " a", "[ 1, 2 ]"}, End: Done},
		`"-- a --"`:                    {Lines: []string{"-- a --"}, End: Done},
		`"\"", "k => v" => uncaught 1`: {Lines: []string{`"`, "k => v"}, End: Uncaught, Exit: 1},
	} {
		if got := outcome.String(); got != text {
			t.Errorf("%#v is written %s, want %s", outcome, got, text)
		}
		if got, err := parseOutcome(text); err != nil || !cmp.Equal(got, outcome) {
			t.Errorf("%s is read as %#v, %v", text, got, err)
		}
	}
}
