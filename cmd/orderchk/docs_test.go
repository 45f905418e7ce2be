package main

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestDocs runs the commands in the console blocks of the README and the docs. docs/cli.md says how to write one.
func TestDocs(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need sh")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	readme, _ := filepath.Glob("../../README.md")
	for _, page := range append(readme, pages...) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			if runPage(t, page) == 0 && filepath.Base(page) == "cli.md" {
				t.Error("no example was found")
			}
		})
	}
}

// An example is a command in a console block, and the output below it.
type example struct {
	command    string
	start, end int // the output's lines in the page
}

// examples treats a fenced block with title=NAME as if it were the output of `cat NAME`.
func examples(lines []string) []example {
	var found []example
	fence, console, open := "", false, false
	for i, line := range lines {
		marks := line[:len(line)-len(strings.TrimLeft(line, "`"))]
		command, isCommand := strings.CutPrefix(line, "$ ")
		switch {
		case fence == "" && len(marks) >= 3:
			fence, console = marks, strings.TrimSpace(line[len(marks):]) == "console"
			if _, name, titled := strings.Cut(line, " title="); titled {
				found, open = append(found, example{"cat " + strings.TrimSpace(name), i + 1, i + 1}), true
			}
		case fence != "" && strings.TrimSpace(line) == fence:
			fence, console, open = "", false, false
		case console && isCommand:
			found, open = append(found, example{strings.TrimSpace(command), i + 1, i + 1}), true
		case open && line != "\n":
			found[len(found)-1].end = i + 1
		}
	}
	return found
}

func runPage(t *testing.T, page string) (ran int) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("../../docs")); err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(strings.Lines(string(text)))
	rewritten, shift, exit := slices.Clone(lines), 0, 0
	for _, e := range examples(lines) {
		want := strings.Join(lines[e.start:e.end], "")
		command := strings.Replace(e.command, "go run ./cmd/orderchk", "orderchk", 1)
		word, rest, _ := strings.Cut(command, " ")
		var got string
		switch {
		case word == "cat" && !strings.HasPrefix(rest, "docs/"):
			if err := os.WriteFile(filepath.Join(dir, filepath.Base(rest)), []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		case command == "echo $?":
			got = fmt.Sprintln(exit)
		case word == "orderchk" || word == "printf" || word == "cat":
			got, exit = shell(t, dir, command)
		default:
			continue
		}
		if ran++; matches(want, got) {
			continue
		}
		if !*update {
			t.Errorf("line %d: $ %s\n--- the page says\n%s--- but it prints\n%s", e.start, e.command, want, got)
		}
		rewritten = slices.Replace(rewritten, e.start+shift, e.end+shift, got)
		shift += 1 - (e.end - e.start)
	}
	if *update && !slices.Equal(lines, rewritten) {
		if err := os.WriteFile(page, []byte(strings.Join(rewritten, "")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return ran
}

func shell(t *testing.T, dir, command string) (output string, exit int) {
	t.Helper()
	var out bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "sh", "-c", command)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.Env = dir, &out, &out, append(os.Environ(), "COLUMNS=100")
	if err := cmd.Run(); err != nil {
		if _, exited := errors.AsType[*exec.ExitError](err); !exited {
			t.Fatal(err)
		}
	}
	return out.String(), cmd.ProcessState.ExitCode()
}

// matches lets a line of three dots in want stand for any number of lines.
func matches(want, got string) bool {
	pattern := "^"
	for line := range strings.Lines(want) {
		if strings.TrimSpace(line) == "..." {
			pattern += `(?:.*\n)*`
		} else {
			pattern += regexp.QuoteMeta(line)
		}
	}
	return regexp.MustCompile(pattern + "$").MatchString(got)
}
