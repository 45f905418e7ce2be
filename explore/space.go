package explore

import (
	"errors"
	"math"
	"slices"
)

// A Space is the state space of one system. What it learns in one search speeds up
// the next. It is not safe for concurrent use.
type Space struct {
	system  System
	options Options
	state
	trail

	// What the words of a state mean.
	words    []wordInfo
	owners   []owner
	ownerIDs map[ownerName]uint32

	// Everything is interned, and named by its position.
	data      []datum
	datumIDs  map[string]uint32
	taskIDs   [2]map[string]*task // free, pooled
	start     *task
	own       *task // stands for the system's own move
	taskCount uint32
	outputs   outputs

	step      Step
	listing   uint32 // stamps the tasks whose moves have been listed
	revisions int    // how many cells have turned out to change
	unpolled  int
	quota     int // see relax.go
	learnt    int // steps that have really been run
	reduction reduction
	cyclic    bool
}

// A datum is the content of a cell or a task.
type datum struct {
	bytes string
	refs  []uint32 // owners
}

// A task is a datum that can be pending.
type task struct {
	memo   *memo
	listed uint32
	pooled bool
	local  bool // a search has relied on its step being local
	id     uint32
	hash   fingerprint
	datum
}

// An owner has cells, and lasts while something refers to it.
type owner struct {
	count uint32   // the word that counts the references
	cells []uint32 // words by field; 0 where there never was a cell
	lineage
}

// New returns the space of a system. Nothing runs until a search starts.
func New(system System, options Options) *Space {
	s := &Space{
		system: system, options: options,
		ownerIDs: map[ownerName]uint32{}, datumIDs: map[string]uint32{},
		data: []datum{{}}, taskIDs: [2]map[string]*task{{}, {}},
	}
	s.threads = options.Threads
	if s.threads == 0 {
		s.threads = math.MaxInt
	}
	s.step.space = s
	s.newWord(false) // pendingWord
	s.newOwner()
	s.start, s.own = s.newTask(datum{}, false), s.newTask(datum{}, false)
	s.tasks, s.values[pendingWord], s.sum = []*task{s.start}, 1, s.start.hash
	s.places = []place{{}}
	return s
}

// Cyclic reports whether a search has met a cycle.
func (s *Space) Cyclic() bool { return s.cyclic }

func (s *Space) newWord(cell bool) uint32 {
	s.words, s.values = append(s.words, wordInfo{cell: cell}), append(s.values, 0)
	return uint32(len(s.words) - 1)
}

func (s *Space) newOwner() uint32 {
	s.owners = append(s.owners, owner{count: s.newWord(false)})
	return uint32(len(s.owners) - 1)
}

func (s *Space) newTask(d datum, pooled bool) *task {
	s.taskCount++
	return &task{datum: d, pooled: pooled, id: s.taskCount, hash: hashNumbers(factTask, s.taskCount, 0)}
}

// cell returns the word that holds a cell.
func (s *Space) cell(ownerID, field uint32) uint32 {
	o := &s.owners[ownerID]
	for len(o.cells) <= int(field) {
		o.cells = append(o.cells, 0)
	}
	if o.cells[field] == 0 {
		o.cells[field] = s.newWord(true)
	}
	return o.cells[field]
}

func (s *Space) internDatum(data []byte, refs []uint32) uint32 {
	id, known := s.datumIDs[string(data)]
	if !known && len(data) > 0 {
		id = uint32(len(s.data))
		s.data = append(s.data, datum{string(data), slices.Clone(refs)})
		s.datumIDs[s.data[id].bytes] = id
	}
	return id
}

func (s *Space) internTask(data []byte, refs []uint32, pooled bool) *task {
	ids := s.taskIDs[count(pooled)]
	t := ids[string(data)]
	if t == nil {
		t = s.newTask(datum{string(data), slices.Clone(refs)}, pooled)
		ids[t.bytes] = t
	}
	return t
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// stop is the panic that carries an error out of a search.
type stop struct{ err error }

// These keep the cost of polling out of sight. Running a step takes far longer than recalling it.
const (
	statesPerPoll = 1 << 10
	stepsPerPoll  = 1 << 5
)

// visited accounts for one state.
func (s *Space) visited() {
	if s.unpolled++; s.unpolled >= statesPerPoll {
		s.poll()
	}
}

func (s *Space) poll() {
	states := s.unpolled
	s.spend(states)
	if s.unpolled = 0; s.options.Poll != nil {
		if err := s.options.Poll(states); err != nil {
			panic(stop{err})
		}
	}
}

// guard runs body, and returns the error that stopped it.
func guard(body func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case stop:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	body()
	return nil
}

// search runs walk from the first state, and again whenever a reduction proves to have been wrong.
func (s *Space) search(walk func()) error {
	for {
		kept := len(s.places)
		s.goTo(0)
		err := guard(walk)
		s.goTo(0)
		s.places = s.places[:kept]
		s.cyclic = s.cyclic || errors.Is(err, errCyclic)
		if s.reduction.used = false; !errors.Is(err, errRestart) {
			return err
		}
	}
}
