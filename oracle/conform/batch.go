package conform

import (
	"context"
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/orderchk/orderchk/oracle/gen"
	"github.com/orderchk/orderchk/oracle/runner"
)

//go:embed js/batch.js
var batchScript string

// A trial is one run of a generated program.
type trial struct {
	subject
	isolation gen.Isolation
	timing    Timing

	result runner.Result
	shared bool // it ran in a process with others
}

// A batcher runs trials in as few processes as their isolation allows.
type batcher struct {
	runtime Runtime
	most    gen.Isolation // the least isolation that gets a process of its own
	runs    atomic.Int64
	// setbacks counts the batches in a row that finished no trial.
	setbacks atomic.Int32
}

const (
	// trialsInTurn keeps a batch well within the time limit of one run.
	trialsInTurn = 64
	// mostSetbacks is when a runtime is taken to be unable to run batches.
	mostSetbacks = 3
)

// run fills in the result of each trial.
func (b *batcher) run(ctx context.Context, trials []*trial) error {
	var by [gen.Alone + 1][]*trial
	for _, t := range trials {
		if t.isolation >= b.most {
			by[gen.Alone] = append(by[gen.Alone], t)
		} else {
			by[t.isolation] = append(by[t.isolation], t)
		}
	}
	err := b.together(ctx, by[gen.Together])
	if err == nil {
		err = b.inTurn(ctx, by[gen.InTurn])
	}
	if err == nil {
		err = b.alone(ctx, by[gen.Alone]...)
	}
	return err
}

func (b *batcher) alone(ctx context.Context, trials ...*trial) (err error) {
	for _, t := range trials {
		if t.result, err = b.runtime.Run(ctx, t.perturbed(t.timing, false)); err != nil {
			return err
		}
		t.shared = false
		b.runs.Add(1)
	}
	return nil
}

// together starts all the programs at once. Promise jobs are first in, first out, so those of
// one program keep their order among any others. That needs no event loop.
func (b *batcher) together(ctx context.Context, trials []*trial) error {
	if len(trials) <= 1 {
		return b.alone(ctx, trials...)
	}
	var script strings.Builder
	for i, t := range trials {
		fmt.Fprintf(&script, "((console) => {\n%s})({ log: (...args) => console.log('#%d ' + args.join(' ')) });\n", t.program.Source, i)
	}
	result, err := b.runtime.Run(ctx, runner.Program{Source: script.String()})
	if err != nil {
		return err
	}
	outputs := demultiplex(result.Lines, len(trials))
	if result.Status != runner.Exited || result.Exit != 0 || len(outputs[len(trials)-1]) == 0 {
		// Halving finds the program that is to blame.
		if err := b.together(ctx, trials[:len(trials)/2]); err != nil {
			return err
		}
		return b.together(ctx, trials[len(trials)/2:])
	}
	for i, t := range trials {
		b.finish(t, outputs[i])
	}
	return nil
}

// inTurn runs one program after another. One that does not finish is run again alone.
func (b *batcher) inTurn(ctx context.Context, trials []*trial) error {
	for len(trials) > 1 && b.setbacks.Load() < mostSetbacks {
		batch := trials[:min(len(trials), trialsInTurn)]
		result, err := b.runtime.Run(ctx, runner.Program{Source: scriptInTurn(batch)})
		if err != nil {
			return err
		}
		done := 0
		for _, lines := range demultiplex(result.Lines, len(batch)) {
			// An empty line ends a program's output.
			if len(lines) == 0 || lines[len(lines)-1] != "" {
				break
			}
			b.finish(batch[done], lines[:len(lines)-1])
			done++
		}
		if b.setbacks.Add(1); done > 0 {
			b.setbacks.Store(0)
		}
		if done < len(batch) {
			if err := b.alone(ctx, batch[done]); err != nil {
				return err
			}
			done++
		}
		trials = trials[done:]
	}
	return b.alone(ctx, trials...)
}

func scriptInTurn(batch []*trial) string {
	var programs strings.Builder
	for _, t := range batch {
		fmt.Fprintf(&programs, "[[%s], (console) => {\n%s}],\n", t.settings(t.timing), t.program.Source)
	}
	return "const inTurn = " + prelude(seededScript+batchScript+"return inTurn;", programs.String(), false) + ";\ninTurn([\n" + programs.String() + "]);\n"
}

func (b *batcher) finish(t *trial, lines []string) {
	t.result, t.shared = runner.Result{Lines: lines}, true
	b.runs.Add(1)
}

// demultiplex sorts lines such as "#3 text" by their program.
func demultiplex(lines []string, programs int) [][]string {
	outputs := make([][]string, programs)
	for _, line := range lines {
		tag, text, _ := strings.Cut(line, " ")
		if i, err := strconv.ParseUint(strings.TrimPrefix(tag, "#"), 10, 31); err == nil && int(i) < programs {
			outputs[i] = append(outputs[i], text)
		}
	}
	return outputs
}
