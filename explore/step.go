package explore

import "errors"

// A Step is a system's view of the current state while it runs one step. Writes
// and new tasks take effect when the step is over.
//
// Cells have an owner and a field. A system may read only cells that exist, and
// which cells an owner has must follow from the contents of those that it has.
type Step struct {
	space *Space
	task  *task

	choices []int32 // replayed, then extended with zeros
	arities []int32

	lines   []*line
	writes  []write
	spawns  []*task
	named   []uint32
	maker   maker // see name.go
	lineage lineage
	polls   int
	counts  []countChange
	probes  []probe // of all the step's alternatives
	reading uint32  // stamps the words in probes
	writing uint32  // stamps the words in writes and counts
}

type write struct{ word, value uint32 }

func (st *Step) begin(t *task, choices []int32) {
	st.task, st.choices, st.polls = t, choices, 0
	st.arities, st.lines, st.writes = st.arities[:0], st.lines[:0], st.writes[:0]
	st.spawns, st.named, st.counts = st.spawns[:0], st.named[:0], st.counts[:0]
	st.writing++
}

// run runs the step, and reports whether it can happen.
func (st *Step) run(system System) (ending Ending, possible bool) {
	var err error
	if st.task == st.space.start {
		ending, err = system.Start(st)
	} else {
		ending, err = system.Resume(st, st.task.bytes)
	}
	if err != nil && !errors.Is(err, ErrBlocked) {
		panic(stop{err})
	}
	return ending, err == nil
}

// nextChoices returns the choices that follow those of the step just run, or false after the last.
func (st *Step) nextChoices() ([]int32, bool) {
	for i := len(st.arities) - 1; i >= 0; i-- {
		if st.choices[i]++; st.choices[i] < st.arities[i] {
			return st.choices[:i+1], true
		}
	}
	return nil, false
}

// Choose returns a number below n. The step is run again for each.
func (st *Step) Choose(n int) int {
	if st.arities = append(st.arities, int32(n)); len(st.arities) > len(st.choices) {
		st.choices = append(st.choices, 0)
	}
	return int(st.choices[len(st.arities)-1])
}

// Print adds a line to the step's output.
func (st *Step) Print(text string) { st.lines = append(st.lines, st.space.outputs.line(text)) }

// Poll lets the search stop a long step, by a panic that the system must let through.
// A system calls it at a steady rate, so it also measures how much work a step is.
func (st *Step) Poll() {
	st.polls++
	st.space.poll()
}

// Read returns the content of a cell as the step found it.
func (st *Step) Read(owner, field uint32) string {
	return st.space.data[st.read(st.space.cell(owner, field))].bytes
}

// Write sets a cell to data, which refers to the owners in refs. Empty data removes it.
// Equal data must have equal refs, and a step writes a cell at most once.
func (st *Step) Write(owner, field uint32, data []byte, refs []uint32) {
	s := st.space
	word := s.cell(owner, field)
	if s.data[st.read(word)].bytes != string(data) {
		st.set(word, s.internDatum(data, refs))
	}
}

// Alive reports whether an owner existed when the step began.
func (st *Step) Alive(owner uint32) bool { return !st.equals(st.space.owners[owner].count, 0) }

// Spawn adds a pending task, whose data is not empty. Pooled tasks wait in order for a thread.
func (st *Step) Spawn(data []byte, refs []uint32, pooled bool) {
	st.spawns = append(st.spawns, st.space.internTask(data, refs, pooled))
}

// Pending reports whether the state has a task other than the running one.
func (st *Step) Pending() bool {
	return !st.equals(pendingWord, uint32(count(st.task != st.space.own)))
}

func (st *Step) read(word uint32) uint32 {
	value, info := st.space.values[word], &st.space.words[word]
	if value != 0 && info.read != st.reading {
		info.read = st.reading
		st.probes = append(st.probes, probe{word, wholeWord, value})
	}
	return value
}

func (st *Step) equals(word, operand uint32) bool {
	p := probe{word: word, operand: operand}
	p.result = p.measure(st.space.values)
	if n := len(st.probes); n == 0 || st.probes[n-1] != p {
		st.probes = append(st.probes, p)
	}
	return p.result == 1
}

func (st *Step) set(word, value uint32) {
	if info := &st.space.words[word]; info.written == st.writing {
		st.writes[info.position].value = value
	} else {
		info.written, info.position = st.writing, int32(len(st.writes))
		st.writes = append(st.writes, write{word, value})
	}
}
