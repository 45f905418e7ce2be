package post

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/orderchk/orderchk/oracle"
)

// Readings returns the outputs that pasted text may stand for, the most literal first.
// The others do without what people put around an output: blank lines, "//" in front,
// a heading such as "Output:", and the command that printed it.
func Readings(text string) [][]string {
	literal := splitLines(text)
	readings := [][]string{literal}
	if lines, ok := uncomment(literal); ok {
		readings = append(readings, commentReadings(lines)...)
	} else {
		lines = tidy(literal)
		// Outside a comment, "result: 3" is what a program printed.
		if len(lines) > 0 && (runsNode(lines[0]) || strings.HasSuffix(lines[0], ":")) {
			readings = append(readings, tidy(withoutHeading(lines)), withoutHeading(literal))
		}
		readings = append(readings, lines)
	}
	if fed := withLineFeeds(text); fed != text {
		readings = append(readings, Readings(fed)...)
	}
	return distinct(readings)
}

// withLineFeeds converts a text whose lines all end in a bare carriage return. Every offset stays the same.
func withLineFeeds(text string) string {
	if strings.Contains(text, "\n") {
		return text
	}
	return strings.ReplaceAll(text, "\r", "\n")
}

// commentReadings returns what the text of some comments may stand for. A comment
// is written, not pasted, so it may also quote its lines or list them in a row.
func commentReadings(lines []string) [][]string {
	plain := tidy(withoutHeading(tidy(lines)))
	bare := each(plain, func(line string) string { return withoutArrow(strings.TrimSpace(line)) })
	readings := [][]string{lines, tidy(lines), plain, withoutHeading(lines), bare, each(bare, unquote)}
	if len(bare) == 1 {
		for _, separator := range []string{"→", "->", ",", " "} {
			items := each(strings.Split(bare[0], separator), strings.TrimSpace)
			readings = append(readings, items, each(items, unquote))
		}
	}
	return readings
}

func splitLines(text string) []string {
	lines := []string{}
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	}
	return lines
}

// uncomment takes "//" and one space from the front of each line, if all but the blank ones have it.
func uncomment(lines []string) ([]string, bool) {
	var texts []string
	for _, line := range tidy(lines) {
		if !isComment(line) && line != "" {
			return nil, false
		}
	}
	for _, line := range lines {
		if _, text, ok := strings.Cut(line, "//"); ok {
			texts = append(texts, strings.TrimPrefix(text, " "))
		}
	}
	return texts, len(texts) > 0
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }

// tidy drops the spaces at the ends of lines, and the blank lines around them all.
func tidy(lines []string) []string {
	lines = each(lines, func(line string) string { return strings.TrimRightFunc(line, unicode.IsSpace) })
	for len(lines) > 0 && lines[0] == "" {
		lines = lines[1:]
	}
	for len(lines) > 0 && lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// withoutHeading drops a first line such as "Output:" or "$ node main.js". Of "Output: 3" it keeps the 3.
func withoutHeading(lines []string) []string {
	if len(lines) == 0 {
		return lines
	}
	rest, ok := cutHeading(lines[0])
	switch {
	case runsNode(lines[0]), ok && rest == "":
		return lines[1:]
	case ok:
		return append([]string{rest}, lines[1:]...)
	default:
		return lines
	}
}

// cutHeading returns what follows a heading that announces an output, if line starts with one.
func cutHeading(line string) (rest string, ok bool) {
	heading, rest, hasColon := strings.Cut(strings.Replace(line, "：", ":", 1), ":")
	words := strings.Fields(strings.ToLower(heading))
	const mostWords = 4 // as in "The output will be:"
	if len(words) > mostWords || !hasColon && len(words) > 2 {
		return "", false
	}
	named := false
	for _, word := range words {
		if namesOutput(word) {
			named = true
		} else if !slices.Contains(strings.Fields("the this it is be will expected actual console in order"), word) {
			return "", false
		}
	}
	return strings.TrimSpace(rest), named
}

// namesOutput reports whether a word in lower case announces an output.
func namesOutput(word string) bool {
	const words = "output outputs print prints printed logs logged result results " +
		"输出 输出结果 打印 打印结果 结果 运行结果 执行结果 出力 結果 実行結果 출력 결과 salida saída sortie ausgabe вывод"
	return slices.Contains(strings.Fields(words), word)
}

// command returns what follows a shell's prompt, if line has one.
func command(line string) (string, bool) {
	for _, prompt := range []string{"$ ", "% ", "❯ "} {
		if rest, ok := strings.CutPrefix(line, prompt); ok {
			return strings.TrimSpace(rest), true
		}
	}
	return "", false
}

func runsNode(line string) bool {
	rest, _ := command(line)
	words := strings.Fields(strings.TrimPrefix(line, "> "))
	return strings.HasPrefix(rest, "node ") || len(words) == 2 && words[0] == "node" && strings.HasSuffix(words[1], "js")
}

func withoutArrow(line string) string {
	for _, arrow := range []string{"=>", "->", "→", ">"} {
		if rest, ok := strings.CutPrefix(line, arrow+" "); ok {
			return strings.TrimSpace(rest)
		}
	}
	return line
}

func unquote(line string) string {
	if last := len(line) - 1; last > 0 && line[0] == line[last] && (line[0] == '"' || line[0] == '\'') {
		return line[1:last]
	}
	return line
}

func each(lines []string, change func(string) string) []string {
	changed := make([]string, len(lines))
	for i, line := range lines {
		changed[i] = change(line)
	}
	return changed
}

func distinct(readings [][]string) [][]string {
	var kept [][]string
	for _, reading := range readings {
		if !slices.ContainsFunc(kept, func(other []string) bool { return slices.Equal(reading, other) }) {
			kept = append(kept, reading)
		}
	}
	return kept
}

// Judge checks the first of the readings that is not impossible. If they all are, it
// picks the one that is closest to what p prints. Any error is an *[oracle.Error].
func Judge(ctx context.Context, p *oracle.Program, readings [][]string, relative bool) (oracle.Claim, *oracle.Judgement, error) {
	var closest oracle.Claim
	var verdict *oracle.Judgement
	most := -1
	for i, lines := range readings {
		if relative && i > 0 && len(lines) == 0 {
			continue // it would be true of anything
		}
		claim := oracle.Claim{Lines: lines, Relative: relative}
		j, err := p.Check(ctx, claim)
		if err != nil || j.Verdict != oracle.Impossible {
			return claim, j, err
		}
		// Of readings that share as many lines with a run, the one with the least else is the likeliest.
		shared := countShared(lines, j.Counterexample.Lines)
		if len(lines) > 0 && !slices.ContainsFunc(lines, func(line string) bool { return !isNumber(line) }) {
			shared = max(shared, 1) // wrong numbers are still plainly an output
		}
		if shared > most || shared == most && size(lines) < size(closest.Lines) {
			closest, verdict, most = claim, j, shared
		}
	}
	return closest, verdict, nil
}

func size(lines []string) int { return len(strings.Join(lines, "\n\n\n")) }

// countShared returns how many of lines are among printed.
func countShared(lines, printed []string) int {
	known := make(map[string]bool, len(printed))
	for _, line := range printed {
		known[line] = true
	}
	shared := 0
	for _, line := range lines {
		if known[line] {
			shared++
		}
	}
	return shared
}
