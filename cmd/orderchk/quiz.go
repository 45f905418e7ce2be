package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/orderchk/orderchk/internal/quiz"
	"github.com/orderchk/orderchk/lang"
	"github.com/orderchk/orderchk/oracle"
)

func quizCommand() command {
	return command{
		name: "quiz", usage: "[flags]", action: &quizAction{},
		summary: "Write interview questions with proven answers, or ask them in the terminal.",
		examples: `orderchk quiz --format drill
orderchk quiz --count 20 --seed 7 --level 3 --topic await,timers > quiz.md
orderchk quiz --kind mixed --host browser --format html > quiz.html
orderchk quiz --from puzzle.js`,
	}
}

type quizAction struct {
	Count  *count   `placeholder:"N" help:"How many questions. Default: 10."`
	Seed   *uint64  `placeholder:"N" help:"The same seed gives the same quiz. By default one is picked, and shown."`
	Level  *int     `placeholder:"1..5" help:"How hard the questions are. By default they rise through the levels."`
	Topic  []string `placeholder:"TOPIC" help:"sync, timers, promises, await, thenables, nexttick, io, errors, closures, generators or dom. Repeatable. By default all."`
	Kind   string   `placeholder:"KIND" default:"prints" enum:"prints,possible,before,mixed" help:"prints (what does this print?), possible (which of these are possible?), before (is A always before B?) or mixed."`
	Host   []string `placeholder:"HOST" help:"Where the programs run: ${hosts}. Repeatable. By default node, and browser for those that need one."`
	From   *string  `placeholder:"FILE" help:"Ask about the program in FILE, or on standard input if it is -."`
	Module bool     `help:"Treat FILE as an ES module. Otherwise its extension decides, then its syntax."`
	Format string   `placeholder:"FORMAT" default:"markdown" enum:"markdown,md,json,html,anki,drill" help:"markdown, json, html (a page to print, with a key), anki (text to import) or drill (ask here)."`
	JSON   bool     `name:"json" help:"The same as --format json."`
}

const (
	defaultQuestions = 10
	// pickedSeeds keeps a seed that nobody chose short enough to type.
	pickedSeeds = 1_000_000
)

// Validate is called by kong.
func (a *quizAction) Validate() error {
	switch {
	case a.Level != nil && (*a.Level < 1 || *a.Level > quiz.MaxLevel):
		return fmt.Errorf("--level: the levels go from 1 to %d", quiz.MaxLevel)
	case a.From != nil && (a.Count != nil && *a.Count != 1 || a.Level != nil || len(a.Topic) > 0):
		return errors.New("--from asks about one program, so it takes no --count, --level or --topic")
	case a.From == nil && a.Module:
		return errors.New("--module needs --from")
	case a.From != nil && *a.From == "-" && a.Format == "drill":
		return errors.New("a drill reads your answers from standard input, so --from needs a file")
	case a.JSON && !slices.Contains([]string{"markdown", "json"}, a.Format):
		return fmt.Errorf("give --json or --format %s, not both", a.Format)
	}
	return a.programFlags().Validate()
}

// programFlags assumes nothing, since a question states no assumptions.
func (a *quizAction) programFlags() *programFlags {
	return &programFlags{Host: a.Host, Module: a.Module, Timeout: bound{limit: new(oracle.DefaultTimeout)}, MaxMemory: oracle.DefaultMaxMemory}
}

func (a *quizAction) run(ctx context.Context, s *session) (status, error) {
	s.json = s.json || a.Format == "json"
	seed := *cmp.Or(a.Seed, new(rand.Uint64N(pickedSeeds)))
	if a.From != nil {
		return a.askAbout(ctx, s, *a.From, seed)
	}
	questions, err := quiz.Generate(ctx, quiz.Options{
		Count: int(*cmp.Or(a.Count, new(count(defaultQuestions)))), Seed: seed, Level: *cmp.Or(a.Level, new(0)),
		Topics: a.Topic, Hosts: a.Host, Kind: quiz.Kind(a.Kind),
	})
	switch {
	case ctx.Err() != nil:
		return unknown, nil
	case err != nil:
		return badInput, usageError("quiz", "%v", err)
	}
	return answered, a.show(ctx, s, questions)
}

// askAbout writes a question for each host that was asked for, or else for the first that suits the program.
func (a *quizAction) askAbout(ctx context.Context, s *session, path string, seed uint64) (status, error) {
	in, err := s.read(path)
	if err != nil {
		return s.refuse(in.place, err), nil
	}
	flags, questions := a.programFlags(), quiz.Quiz{Seed: seed}
	hosts := flags.hosts(in)
	if len(a.Host) == 0 {
		hosts = hosts[:1]
	}
	for _, in.Host = range hosts {
		var q quiz.Question
		p, err := s.compile(flags, in, in.Host)
		if err == nil {
			q, err = quiz.From(ctx, p, quiz.Kind(a.Kind), seed)
		}
		if why, ok := errors.AsType[*quiz.Unaskable](err); ok {
			return a.decline(s, in.place, why), nil
		}
		if err != nil {
			return s.refuse(in.place, err), nil
		}
		questions.Questions = append(questions.Questions, q)
	}
	return answered, a.show(ctx, s, questions)
}

// decline says why a program makes no question.
func (a *quizAction) decline(s *session, at place, why *quiz.Unaskable) status {
	if s.meter.Clear(); s.json {
		s.emit(struct {
			place
			Questions []quiz.Question `json:"questions"`
			*quiz.Unaskable
		}{at, []quiz.Question{}, why})
	} else {
		fmt.Fprintln(s.out, lang.Printable(fmt.Sprintf("%s on %s: %s", at.File, at.Host, why.Reason)))
		if why.Verdict == oracle.Racy && a.Kind == string(quiz.Prints) {
			fmt.Fprintln(s.out, "  help: try --kind possible or --kind before")
		}
	}
	if why.Verdict == oracle.Unknown {
		return unknown
	}
	return broken
}

func (a *quizAction) show(ctx context.Context, s *session, questions quiz.Quiz) error {
	s.meter.Clear()
	switch {
	case s.json:
		s.emit(questions)
	case a.Format == "drill":
		quiz.Drill(ctx, os.Stdin, os.Stdout, s.printer.Style, questions)
	case a.Format == "md":
		return quiz.Write(s.out, quiz.Markdown, questions)
	default:
		return quiz.Write(s.out, quiz.Format(a.Format), questions)
	}
	return nil
}
