package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/runner"
)

// runtimeFlags are for a command that really runs programs.
type runtimeFlags struct {
	Runtime    string `placeholder:"'CMD {}'" help:"The command that runs a program, with {} for its file, or chromium or firefox. No shell reads it."`
	RunTimeout bound  `placeholder:"D" default:"10s" help:"Count a run as a hang after this long."`
	Jobs       count  `placeholder:"N" help:"How many runs to make at once. Default: one for each core, up to 4."`
}

// defaultJobs is modest because runs that compete for a core seldom show the fast orders.
const defaultJobs = 4

func (f *runtimeFlags) jobs() int {
	if f.Jobs > 0 {
		return min(int(f.Jobs), 4*runtime.NumCPU())
	}
	return min(runtime.GOMAXPROCS(0), defaultJobs)
}

// open returns the runtime that the flags name, and a function that ends it. No run outlasts
// timeout, the limit on a search. host is the model that was asked for, if any.
func (f *runtimeFlags) open(ctx context.Context, name, host string, timeout bound) (conform.Runtime, func(), error) {
	if f.Runtime == "" {
		return nil, nil, usageError(name, "name the runtime, as in --runtime 'node {}' or --runtime chromium")
	}
	command, err := runner.ParseCommand(f.Runtime)
	if err != nil {
		return nil, nil, usageError(name, "--runtime: %v", err)
	}
	limit := time.Duration(1<<63 - 1)
	for _, b := range []bound{f.RunTimeout, timeout} {
		if b.limit != nil {
			limit = min(limit, *b.limit)
		}
	}
	if limit == 0 {
		return nil, nil, usageError(name, "a time limit of 0 leaves no time to run; for no limit, give %q", anyValue)
	}
	if !namesBrowser(command) {
		return runner.Runtime{Command: command, Timeout: limit}, func() {}, nil
	}
	if host != "" && host != oracle.Browser {
		return nil, nil, usageError(name, "%s is compared with --host browser, not %s", command[0], host)
	}
	browser, err := runner.StartBrowser(ctx, strings.TrimSuffix(command[0], "-esr"))
	if err != nil {
		return nil, nil, runtimeError(err)
	}
	browser.Timeout = limit
	return browser, func() { _ = browser.Close() }, nil // at worst its profile stays among the temporary files
}

// namesBrowser reports whether a command is just the name of a browser, with or without {}.
func namesBrowser(command runner.Command) bool {
	return len(command) == 2 && command[1] == runner.Placeholder && slices.Contains(append(runner.Browsers(), "firefox-esr"), command[0])
}

// untilTerminated returns a context that also ends when the process is asked to, so that it can stop its runs first.
func untilTerminated(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP, os.Interrupt)
}

// runtimeError words an error from a runtime.
func runtimeError(err error) error {
	if errors.Is(err, runner.ErrNotFound) {
		return &lang.Diagnostic{Kind: lang.Input, Message: err.Error(), Help: "give --runtime a command that is on PATH, or its full path"}
	}
	if unusable, ok := errors.AsType[*conform.UnusableError](err); ok {
		return fmt.Errorf("%s: %w", unusable.Kind, err)
	}
	return err
}

// replayCommand returns a verify command that runs a failure again. program is its last arguments.
func (f *runtimeFlags) replayCommand(host string, failure *conform.Failure, program ...string) string {
	words := []string{"orderchk", "verify", "--runtime", f.Runtime, "--host", host}
	if failure.Timing > conform.Steered {
		words = append(words, "--timing", fmt.Sprint(failure.Timing))
	}
	words = append(words, program...)
	for i, word := range words {
		words[i] = shellWord(word)
	}
	return strings.Join(words, " ")
}

// shellWord quotes a word for a POSIX shell.
func shellWord(word string) string {
	switch {
	case word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./=:,") == "":
		return word
	case strings.Contains(word, "'") && !strings.ContainsAny(word, "\"$`\\!"):
		return `"` + word + `"`
	default:
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
}

// conclude prints the failures and problems of a report and its last line, or else its JSON, and returns its status.
// unit is what the counts of failures count.
func (s *session) conclude(ctx context.Context, r *conform.Report, unit string) status {
	result, verdict := answered, "PASSED"
	if len(r.Problems) > 0 || ctx.Err() != nil {
		result, verdict = unknown, "INCOMPLETE"
	}
	if len(r.Failures) > 0 {
		result, verdict = broken, "FAILED"
	}
	if s.json {
		s.emit(struct {
			*conform.Report
			Complete bool `json:"complete"`
		}{r, len(r.Problems) == 0 && ctx.Err() == nil})
		return result
	}
	for i, f := range r.Failures {
		s.say("VIOLATION %d: %s, in %s\n\n%s\n", i+1, f.File, lang.Plural(f.Count, unit), &f)
	}
	for _, p := range r.Problems {
		where := ""
		if p.File != "" {
			where = p.File + ": "
		}
		s.say("%s: %s%s\n", strings.ToUpper(strings.ReplaceAll(string(p.Kind), "-", " ")), where, p.Message)
		if p.Source != "" {
			s.say("  in %s, such as:\n\n    %s\n", lang.Plural(p.Count, unit), strings.ReplaceAll(strings.TrimSpace(p.Source), "\n", "\n    "))
		}
		s.say("\n")
	}
	summary := tally(r)
	if ctx.Err() != nil {
		summary += ", interrupted"
	}
	s.say("%s on the model of %s: %s\n", verdict, r.Host, summary)
	return result
}

func tally(r *conform.Report) string {
	text := fmt.Sprintf("%s, %s, %s", lang.Plural(r.Programs, "program"), lang.Plural(r.Runs, "run"), lang.Plural(len(r.Failures), "violation"))
	if len(r.Problems) > 0 {
		text += ", " + lang.Plural(len(r.Problems), "other problem")
	}
	return text
}

// say prints text that may hold a program's or a runtime's own words.
func (s *session) say(format string, args ...any) {
	s.meter.Clear()
	lines := strings.Split(fmt.Sprintf(format, args...), "\n")
	for i, line := range lines {
		lines[i] = lang.Printable(line)
	}
	fmt.Fprint(s.out, strings.Join(lines, "\n"))
}

// showProgress returns a function that shows a report's tally: on a terminal all the time, and in a log now and then.
func (s *session) showProgress() func(*conform.Report) {
	const logPeriod = 30 * time.Second
	started, logged := time.Now(), time.Now()
	return func(r *conform.Report) {
		line := fmt.Sprintf("running for %d s: %s", time.Since(started)/time.Second, tally(r))
		if !s.meter.ShowText(line+" (Ctrl-C to stop)") && time.Since(logged) > logPeriod {
			logged = time.Now()
			fmt.Fprintln(os.Stderr, line)
		}
	}
}
