package runner

import (
	_ "embed"
	"path/filepath"
	"strings"
)

//go:embed preload.cjs
var preloadScript string

// What preload.cjs writes around the program's standard error.
const (
	stderrBegin = "\x00<stderr>\x00"
	stderrEnd   = "\x00</stderr>\x00"
)

// preloadEnv returns the variables that, added to env, make a runtime load the script at path
// and print neither warnings nor colours.
func preloadEnv(env []string, path string) []string {
	path = filepath.ToSlash(path)
	return []string{
		extend(env, "NODE_OPTIONS", "--require "+quoteIfNeeded(path)), // Node and Deno
		extend(env, "BUN_OPTIONS", "--preload="+strings.ReplaceAll(path, " ", `\ `)),
		"NODE_NO_WARNINGS=1",
		"NO_COLOR=1",
	}
}

// quoteIfNeeded writes a path for NODE_OPTIONS. Node 10 takes quotes there as part of the path.
func quoteIfNeeded(path string) string {
	if !strings.ContainsAny(path, ` "`) {
		return path
	}
	return `"` + strings.ReplaceAll(path, `"`, `\"`) + `"`
}

// extend returns the variable key with option in front of the value it has in env.
func extend(env []string, key, option string) string {
	previous := ""
	for _, variable := range env {
		if value, ok := strings.CutPrefix(variable, key+"="); ok {
			previous = " " + value
		}
	}
	return key + "=" + option + previous
}

// unmark separates what the program wrote into the lines of both streams, and standard output.
func unmark(marked string) (lines []string, stdout string) {
	var both, out strings.Builder
	for marked != "" {
		var plain, diverted string
		plain, marked, _ = strings.Cut(marked, stderrBegin)
		diverted, marked, _ = strings.Cut(marked, stderrEnd)
		out.WriteString(plain)
		both.WriteString(plain)
		both.WriteString(diverted)
	}
	for line := range strings.Lines(both.String()) {
		lines = append(lines, strings.TrimSuffix(line, "\n"))
	}
	return lines, out.String()
}
