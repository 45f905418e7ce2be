package oracle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/metrics"
	"time"
)

// Progress says how far a search has come.
type Progress struct {
	States  int64
	Elapsed time.Duration
	Memory  int64 // bytes of heap and stack in use
}

// A budget stops the question in hand when its time or memory has run out.
type budget struct {
	options    *Options
	cancelled  func() error
	started    time.Time
	nextMemory time.Duration
	nextReport time.Duration
	states     int64
	maxStates  int64 // 0 for no limit
	lifted     bool
	handedTo   *budget // takes over once an aside is over
}

const (
	memoryInterval = 10 * time.Millisecond
	reportInterval = 100 * time.Millisecond
)

func (p *Program) startBudget(ctx context.Context) {
	*p.budget = budget{options: &p.options, cancelled: ctx.Err, started: time.Now(), nextMemory: memoryInterval}
}

func (b *budget) poll(states int) error {
	if b.handedTo != nil {
		return b.handedTo.poll(states)
	}
	if b.lifted {
		return nil
	}
	b.states += int64(states)
	elapsed, timeout := time.Since(b.started), cmp.Or(b.options.Timeout, DefaultTimeout)
	switch err := b.cancelled(); {
	case errors.Is(err, context.Canceled):
		return errors.New("the search was interrupted")
	case err != nil:
		return errors.New("the search ran out of time")
	case elapsed > timeout:
		return fmt.Errorf("the search reached its time limit of %v", timeout)
	case b.maxStates > 0 && b.states > b.maxStates:
		return ErrTooLarge
	case elapsed < b.nextMemory:
		return nil
	}
	b.nextMemory = elapsed + memoryInterval
	memory, limit := memoryInUse(), cmp.Or(b.options.MaxMemory, DefaultMaxMemory)
	if memory > limit {
		// Some of it may be garbage. The margin keeps a nearly full heap from being collected at every poll.
		if runtime.GC(); memoryInUse() > limit-limit/8 {
			return fmt.Errorf("the search reached its memory limit of %d MiB", limit>>20)
		}
	}
	if b.options.Progress != nil && elapsed >= b.nextReport {
		b.nextReport = elapsed + reportInterval
		b.options.Progress(Progress{States: b.states, Elapsed: elapsed, Memory: memory})
	}
	return nil
}

func memoryInUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() + samples[1].Value.Uint64())
}
