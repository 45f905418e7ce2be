package explore

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"
)

// A toy is a system small enough to enumerate by brute force: routines of
// instructions over a few counters. Routine 0 is the first step.
type toy [][]instruction

type instruction struct {
	Op  string
	Arg int
}

const counters = 3

// A toyWorld is what a routine can do. The search and the brute force each provide one.
type toyWorld interface {
	Choose(n int) int
	Print(line string)
	Pending() bool
	get(counter int) int
	put(counter, value int)
	start(routine int, pooled bool)
}

func (t toy) run(routine int, w toyWorld) Ending {
	skip := false
	for _, in := range t[routine] {
		if skip {
			skip = false
			continue
		}
		switch in.Op {
		case "print":
			w.Print("line " + strconv.Itoa(in.Arg))
		case "show":
			w.Print("value " + strconv.Itoa(w.get(in.Arg)))
		case "add":
			w.put(in.Arg, w.get(in.Arg)+1)
		case "double":
			w.put(in.Arg, w.get(in.Arg)*2)
		case "if-odd":
			skip = w.get(in.Arg)%2 == 0
		case "if-reaches":
			w.put(0, w.get(0)+1)
			skip = w.get(0) != in.Arg
		case "if-last":
			skip = w.Pending()
		case "maybe":
			skip = w.Choose(2) == 1
		case "spawn", "pool":
			w.start(in.Arg, in.Op == "pool")
		case "next-job":
			if w.put(0, w.get(0)+1); w.get(0)+in.Arg < len(t) {
				w.start(w.get(0)+in.Arg, true)
			}
		case "crash":
			return "crash"
		}
	}
	return ""
}

func (t toy) Start(step *Step) (Ending, error) {
	return t.step(0, &storedWorld{step, map[int]int{0: 0, 1: 0, 2: 0}})
}

func (t toy) Resume(step *Step, task string) (Ending, error) {
	if task != "" {
		return t.step(int(task[0]), &storedWorld{step, map[int]int{}})
	}
	if step.Pending() {
		return "", ErrBlocked
	}
	return "done", nil
}

func (t toy) step(routine int, w *storedWorld) (Ending, error) {
	ending := t.run(routine, w)
	for counter := range counters {
		if value, ok := w.written[counter]; ok {
			w.Write(0, uint32(counter), []byte(strconv.Itoa(value)), nil)
		}
	}
	return ending, nil
}

type storedWorld struct {
	*Step
	written map[int]int
}

func (w *storedWorld) get(counter int) int {
	value, ok := w.written[counter]
	if !ok {
		value, _ = strconv.Atoi(w.Read(0, uint32(counter)))
	}
	return value
}

func (w *storedWorld) put(counter, value int)         { w.written[counter] = value }
func (w *storedWorld) start(routine int, pooled bool) { w.Spawn([]byte{byte(routine)}, nil, pooled) }

// A plainWorld is one run, which shares nothing with any other.
type plainWorld struct {
	choices, arities []int
	lines            []string
	values           [counters]int
	tasks            []instruction
}

func (w *plainWorld) Choose(n int) int {
	if w.arities = append(w.arities, n); len(w.arities) > len(w.choices) {
		w.choices = append(w.choices, 0)
	}
	return w.choices[len(w.arities)-1]
}

func (w *plainWorld) Print(line string)      { w.lines = append(w.lines, line) }
func (w *plainWorld) Pending() bool          { return len(w.tasks) > 0 }
func (w *plainWorld) get(counter int) int    { return w.values[counter] }
func (w *plainWorld) put(counter, value int) { w.values[counter] = value }

func (w *plainWorld) start(routine int, pooled bool) {
	w.tasks = append(w.tasks, instruction{strconv.FormatBool(pooled), routine})
}

func spell(lines []string, ending Ending) string {
	return strings.Join(append(slices.Clone(lines), string(ending)), ",")
}

// bruteForce returns every outcome of t, sorted, or nil if it has more than maxRuns schedules.
func (t toy) bruteForce(threads, maxRuns int) []string {
	outcomes := map[string]bool{}
	var choices []int
	for range maxRuns {
		w := &plainWorld{choices: choices}
		ending := t.run(0, w)
		for ending == "" && len(w.tasks) > 0 {
			var ready []int
			busy := 0
			for i, task := range w.tasks {
				if busy += count(task.Op == "true"); task.Op == "false" || threads == 0 || busy <= threads {
					ready = append(ready, i)
				}
			}
			i := ready[w.Choose(len(ready))]
			routine := w.tasks[i].Arg
			w.tasks = slices.Delete(w.tasks, i, i+1)
			ending = t.run(routine, w)
		}
		if ending == "" {
			ending = "done"
		}
		outcomes[spell(w.lines, ending)] = true
		for choices = w.choices; len(choices) > 0 && choices[len(choices)-1]+1 == w.arities[len(choices)-1]; {
			choices = choices[:len(choices)-1]
		}
		if len(choices) == 0 {
			return slices.Sorted(maps.Keys(outcomes))
		}
		choices[len(choices)-1]++
	}
	return nil
}

// toys draws workers that are chains of routines. Most are nearly independent, since
// that is where a reduction is tempted to be wrong.
var toys = rapid.Custom(func(t *rapid.T) toy {
	program := toy{nil}
	workers := rapid.IntRange(1, 4).Draw(t, "workers")
	spawn := rapid.SampledFrom([]string{"spawn", "pool", "pool"})
	join := rapid.Bool().Draw(t, "join")
	if rapid.IntRange(0, 3).Draw(t, "pool") == 3 {
		return workerPool(t, workers+1)
	}
	for range workers {
		program[0] = append(program[0], instruction{spawn.Draw(t, "how"), len(program)})
		if rapid.IntRange(0, 7).Draw(t, "twin") == 7 {
			program[0] = append(program[0], instruction{spawn.Draw(t, "how"), len(program)})
		}
		for steps := rapid.IntRange(1, 3).Draw(t, "steps"); steps > 0; steps-- {
			var body []instruction
			if rapid.Bool().Draw(t, "prints") {
				body = append(body, instruction{"print", len(program)})
			}
			for rapid.IntRange(0, 4).Draw(t, "more") == 4 {
				body = append(body, instructions.Draw(t, "instruction"))
			}
			if steps > 1 {
				body = append(body, instruction{spawn.Draw(t, "how"), len(program) + 1})
			} else if join {
				body = append(body, instruction{"if-reaches", workers}, instruction{"print", 0})
			}
			program = append(program, body)
		}
	}
	return program
})

var instructions = rapid.Custom(func(t *rapid.T) instruction {
	ops := []string{"print", "show", "add", "double", "if-odd", "if-last", "maybe", "crash"}
	return instruction{rapid.SampledFrom(ops).Draw(t, "op"), rapid.IntRange(0, counters-1).Draw(t, "arg")}
})

// workerPool draws jobs that each start the next one not yet taken, with a few flaws in their symmetry.
func workerPool(t *rapid.T, workers int) toy {
	program := toy{nil}
	for job := range workers + rapid.IntRange(0, 2).Draw(t, "jobs") {
		if job < workers {
			program[0] = append(program[0], instruction{"pool", job + 1})
		}
		body := []instruction{{"print", job + 1}, {"next-job", workers}}
		for rapid.IntRange(0, 5).Draw(t, "flaw") == 5 {
			flaw := instructions.Draw(t, "instruction")
			flaw.Arg = max(flaw.Arg, 1) // counter 0 hands out the jobs
			body = slices.Insert(body, rapid.IntRange(0, len(body)).Draw(t, "at"), flaw)
		}
		program = append(program, body)
	}
	return program
}
