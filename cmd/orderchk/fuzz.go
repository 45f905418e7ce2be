package main

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/orderchk/orderchk/internal/report"
	"github.com/orderchk/orderchk/oracle/conform"
	"github.com/orderchk/orderchk/oracle/gen"
)

func fuzzCommand() command {
	return command{
		name: "fuzz", usage: "[flags] --runtime 'CMD {}'", action: &fuzzAction{},
		summary: "Run generated programs on a runtime, and shrink those that leave the model.",
		examples: `orderchk fuzz --runtime 'node {}'
orderchk fuzz --runtime firefox --groups xhr,timers
orderchk fuzz --runtime 'qjs {}' --groups promises --programs 5000
orderchk fuzz --runtime 'bun {}' --seed 7 --programs 2000 --shard 1/4`,
	}
}

// seriesFlags select generated programs.
type seriesFlags struct {
	Groups []string `placeholder:"GROUP" help:"Use only these feature groups, separated by commas: ${groups}."`
	Skip   []string `placeholder:"GROUP" help:"Leave out these feature groups."`
}

// Validate is called by kong.
func (f *seriesFlags) Validate() error {
	return gen.CheckNames(slices.Concat(f.Groups, f.Skip)) // whether they suit the runtime is known only later
}

type fuzzAction struct {
	runtimeFlags
	Programs count   `placeholder:"N" default:"200" help:"How many programs to generate."`
	Seed     *uint64 `placeholder:"N" help:"Selects the programs and their timings. Default: a new one, which the report gives."`
	seriesFlags
	Shard   shard  `placeholder:"I/N" default:"1/1" help:"Run only every Nth program, from the Ith. The N shards of a seed make up its campaign."`
	Runs    count  `placeholder:"N" default:"2" help:"How many timings to try for each program that uses the event loop."`
	NoBatch bool   `help:"Give each run a process of its own."`
	Host    string `placeholder:"HOST" help:"The model to compare with: ${hosts}. Default: the runtime's own version if it is one of these, or else node."`
	Timeout bound  `default:"any" hidden:""` // as in verify, it also limits a run
	JSON    bool   `name:"json" help:"Print the report as one JSON object."`
}

// A shard is one of several equal parts of a campaign.
type shard struct{ index, of int }

func (s *shard) UnmarshalText(text []byte) error {
	var rest string
	if n, _ := fmt.Sscanf(string(text), "%d/%d%s", &s.index, &s.of, &rest); n != 2 || s.index < 1 || s.index > s.of || s.of > 1<<20 {
		return fmt.Errorf("%q is not a shard such as 1/4", text)
	}
	return nil
}

// newSeeds keeps a seed short enough to type.
const newSeeds = 1_000_000

func (a *fuzzAction) run(ctx context.Context, s *session) (status, error) {
	switch {
	case a.Runs == 0:
		return badInput, usageError("fuzz", "--runs must be at least 1")
	case int(a.Programs) < a.Shard.index:
		return badInput, usageError("fuzz", "--programs %d leaves nothing to run", a.Programs)
	case a.Shard.of > 1 && a.Seed == nil:
		return badInput, usageError("fuzz", "--shard needs a --seed that all the shards share")
	}
	ctx, stop := untilTerminated(ctx)
	defer stop()
	rt, end, err := a.open(ctx, "fuzz", a.Host, a.Timeout)
	if err != nil {
		return badInput, err
	}
	defer end()
	if a.Seed == nil {
		a.Seed = new(rand.Uint64N(newSeeds))
	}
	r, err := conform.Fuzz(ctx, rt, conform.Options{
		Host: a.Host, Groups: a.Groups, Skip: a.Skip, Seed: *a.Seed, Programs: int(a.Programs), Shard: a.Shard.index - 1, Shards: a.Shard.of,
		Runs: int(a.Runs), Jobs: a.jobs(), NoBatch: a.NoBatch, Progress: s.showProgress(),
	})
	if r == nil || err != nil && ctx.Err() == nil {
		return badInput, runtimeError(err)
	}
	for i := range r.Failures {
		f := &r.Failures[i]
		f.Replay = a.replayCommand(r.Host, f, generatedArguments(f)...)
	}
	if !s.json {
		s.sayRules(r)
	}
	return s.conclude(ctx, r, "program"), nil
}

// generatedArguments gives verify a generated program, and the assumptions that it was written under.
func generatedArguments(f *conform.Failure) []string {
	var words []string
	if strings.HasSuffix(f.File, ".mjs") {
		words = append(words, "--module")
	}
	if strings.Contains(f.Source, "fs.") || strings.Contains(f.Source, ".missing") {
		words = append(words, "--no-io-errors", "--missing", gen.MissingFiles)
	}
	return append(words, "-e", strings.Join(strings.Fields(f.Source), " "))
}

func (s *session) sayRules(r *conform.Report) {
	var used, unused []string
	for _, name := range slices.Sorted(maps.Keys(r.Rules)) {
		if r.Rules[name] > 0 {
			used = append(used, name)
		} else {
			unused = append(unused, name)
		}
	}
	s.say("Seed %d exercised %d of %d rules.\n", r.Seed, len(used), len(r.Rules))
	for i, names := range [][]string{used, unused} {
		label := [...]string{"exercised", "missed"}[i]
		for _, line := range report.Wrap(strings.Join(names, " "), s.printer.Width-len("  exercised  ")) {
			if line != "" {
				s.say("  %-9s  %s\n", label, line)
			}
			label = ""
		}
	}
	s.say("\n")
}
