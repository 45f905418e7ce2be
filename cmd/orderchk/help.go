package main

import (
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/orderchk/orderchk/internal/report"
)

const exitCodes = `Exit codes:
  0  answered; for a claim, it is guaranteed
  1  a claim is not guaranteed, or a runtime broke the model
  2  bad input or usage
  3  unknown: a limit stopped the search
`

// printHelp describes a command. The default command's help is also the program's.
func printHelp(w io.Writer, width int, c command, flags []*kong.Flag) {
	all := commands()
	if c.name == all[0].name {
		fmt.Fprintf(w, "orderchk says in which orders a JavaScript program can print, without running it.\n\n")
		fmt.Fprintf(w, "Usage: orderchk [%s] %s\n       orderchk COMMAND --help\n\nCommands:\n", c.name, c.usage)
		var rows [][2]string
		for _, each := range all {
			rows = append(rows, [2]string{each.name, each.summary})
		}
		printColumns(w, width, rows)
	} else {
		fmt.Fprintf(w, "%s\n\nUsage: orderchk %s %s\n", c.summary, c.name, c.usage)
	}
	fmt.Fprintf(w, "\nExamples:\n  %s\n\nFlags:\n", strings.ReplaceAll(c.examples, "\n", "\n  "))
	var rows [][2]string
	for _, flag := range flags {
		if !flag.Hidden {
			rows = append(rows, describeFlag(flag))
		}
	}
	printColumns(w, width, append(rows, [2]string{"    --version", "Print the version."}, [2]string{"-h, --help", "Print this help."}))
	fmt.Fprint(w, "\n", exitCodes)
}

func describeFlag(flag *kong.Flag) [2]string {
	name, help := "    --"+flag.Name, flag.Help
	if flag.Short != 0 {
		name = fmt.Sprintf("-%c, --%s", flag.Short, flag.Name)
	}
	if !flag.IsBool() {
		name += " " + strings.TrimSuffix(flag.FormatPlaceHolder(), ",...")
	}
	if flag.Default != "" {
		help += " Default: " + flag.Default + "."
	}
	return [2]string{name, help}
}

func printColumns(w io.Writer, width int, rows [][2]string) {
	left := 0
	for _, row := range rows {
		left = max(left, len(row[0]))
	}
	for _, row := range rows {
		for _, line := range report.Wrap(row[1], width-left-4) {
			fmt.Fprintf(w, "  %-*s  %s\n", left, row[0], line)
			row[0] = ""
		}
	}
}

// version returns what the Go tool recorded: a tag, or the time and hash of the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
