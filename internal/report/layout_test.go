package report

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/orderchk/orderchk/oracle"
)

func rowsOf(separator string, outputs ...string) []row {
	var rows []row
	for _, output := range outputs {
		output, tag, _ := strings.Cut(output, "#")
		rows = append(rows, row{lineItems(strings.Split(output, separator)), tag})
	}
	return rows
}

func TestLayout(t *testing.T) {
	for name, c := range map[string]struct {
		rows    []row
		columns int
		want    string
	}{
		"wide characters line up": {rowsOf(" ", "開始 タイマー b 終", "開始 b タイマー 終", "開始 b c 終"), 60, `
開始 ─┬→ タイマー → b ───┬→ 終
      └→ b ─┬→ タイマー ─┤
            └→ c ────────┘`},
		"one is the start of another": {rowsOf(" ", "a b", "a#late"), 60, `
a ─┬→ b
   └→ (ends)   late`},
		"unclear lines are quoted": {rowsOf("|", "| x", " x|a → b"), 60, `
┌→ "" → " x"
└→ " x" → "a → b"`},
		"sections": {rowsOf("|", "s|first line|second line|e", "s|second line|first line|e"), 31, `
these all start with
  s
then they differ
  ┌→ first line → second line
  └→ second line → first line
and they all end with
  e`},
		"columns": {rowsOf("|", "one|two|three|four|five", "two|one|four|five|three"), 20, `
order 1   order 2
│ one     │ two
│ two     │ one
│ three   │ four
│ four    │ five
│ five    │ three`},
		"repeats": {rowsOf("", "z", "wz", "wwwwwwwwwz"), 20, `
1. z
2. w → z
3. w ×9 → z`},
		"letters": {rowsOf("|", "one one one|two two two", "two two two|one one one", "two two two|3"), 20, `
1. A B
2. B A
3. B C

A = one one one
B = two two two
C = 3`},
		"variation": {rowsOf(" ", "a b c d e", "a c b d e#late"), 20, `
1  a
2  b
3  c
4  d
5  e

late, in place of output lines 2 to 3:
2  c
3  b`},
	} {
		got := "\n" + strings.Join(Style{}.layout(c.rows, c.columns), "\n")
		if diff := cmp.Diff(c.want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestColourChangesNothingElse(t *testing.T) {
	escape := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for seed := range 500 {
		all := someOutputs().Example(seed)
		if seed%2 == 0 {
			all[len(all)-1] += "#tag"
		}
		rows, columns := rowsOf("", all...), 10+seed%40
		want := strings.Join(Style{}.layout(rows, columns), "\n")
		got := strings.Join(Style{Colour: true}.layout(rows, columns), "\n")
		if escape.ReplaceAllString(got, "") != want {
			t.Fatalf("%q in %d columns:\n%s\nbut without colour:\n%s", all, columns, got, want)
		}
	}
}

func TestLongListKeepsItsNumbers(t *testing.T) {
	var lines []string
	for i := range 1000 {
		lines = append(lines, fmt.Sprint("n", i+1))
	}
	want := []string{"   1  n1", "   2  n2", "      (996 more lines; --json has them all)", " 999  n999", "1000  n1000"}
	if diff := cmp.Diff(want, Style{}.list(lineItems(lines), 1, 4)); diff != "" {
		t.Error(diff)
	}
}

func TestReadable(t *testing.T) {
	for digits, want := range map[string]string{
		"0": "0", "999": "999", "1000": "1,000", "20922789888000": "20,922,789,888,000",
		"788657" + strings.Repeat("0", 369): "7.88… × 10^374",
	} {
		if got := readable(digits); got != want {
			t.Errorf("readable(%s) = %s, want %s", digits, got, want)
		}
	}
}

func TestProgressLine(t *testing.T) {
	got := progressLine(oracle.Progress{States: 5_000_000, Elapsed: 2500 * time.Millisecond, Memory: 300 << 20})
	if want := "searching for 2 s: 5,000,000 states, 2,000,000 a second, 300 MiB (Ctrl-C to stop)"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
