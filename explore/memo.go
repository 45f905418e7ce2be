package explore

import (
	"math"
	"slices"
)

// A step is run once for each combination of things that it reads, and remembered.
// Each task has a decision tree that asks the current state the questions the step
// asked, in the same order, and whose leaves hold the effects.
//
// Soundness: a step depends only on its task and on the answers that it gets, so
// equal answers give equal effects. It also reads every cell that it overwrites.
//
// Most cells never change: the functions and constants of a program. Questions about
// a cell that has had only one content in all effects so far are left out. That is
// right for every state that those effects can reach; when an effect gives the cell
// another content, the trees that left it out are dropped before the effect is used.

// wordInfo is what the space has learnt about one word of the state.
type wordInfo struct {
	cell    bool
	changes bool    // it has had more than one content
	first   uint32  // its only content, until it changes
	trusted []*task // whose trees leave it out

	read, written uint32 // see Step
	position      int32
}

// A probe is one question about a state, and the answer that it got.
type probe struct {
	word    uint32
	operand uint32 // what the word is compared with, or wholeWord to ask for its value
	result  uint32
}

const wholeWord = math.MaxUint32

func (p probe) measure(values []uint32) uint32 {
	value := values[p.word]
	if p.operand == wholeWord {
		return value
	}
	return uint32(count(value == p.operand))
}

// A memo is a node of a decision tree. A leaf has no children.
type memo struct {
	guards   []probe // questions that have had only one answer so far
	children []child // an open-addressed table by the answer to branch
	branch   probe
	size     uint32
	probes   []probe // of a leaf: all the questions on the way to it
	effects  []effect
}

type child struct {
	result uint32
	memo   *memo
}

func (n *memo) child(result uint32) *child {
	mask := uint32(len(n.children) - 1)
	for i := result * 0x9e3779b1 >> 12; ; i++ {
		if c := &n.children[i&mask]; c.result == result || c.memo == nil {
			return c
		}
	}
}

func (n *memo) adopt(result uint32, m *memo) {
	if n.size++; int(n.size)*4 > len(n.children)*3 {
		old := n.children
		n.children = make([]child, max(4, 2*len(old)))
		for _, c := range old {
			if c.memo != nil {
				*n.child(c.result) = c
			}
		}
	}
	*n.child(result) = child{result, m}
}

// recall returns the leaf that holds the effects of t in the current state.
func (s *Space) recall(t *task) *memo {
	values := s.values
	for n := t.memo; n != nil; n = n.child(n.branch.measure(values)).memo {
		for _, p := range n.guards {
			if p.measure(values) != p.result {
				return s.learn(t)
			}
		}
		if n.children == nil {
			return n
		}
	}
	return s.learn(t)
}

// learn runs every alternative of t in the current state, and remembers them together.
func (s *Space) learn(t *task) *memo {
	// A leaf usually has one effect and few probes, and is fastest to read in one piece.
	piece := new(struct {
		memo
		probes  [2]probe
		effects [1]effect
	})
	st, leaf := &s.step, &piece.memo
	leaf.effects = piece.effects[:0]
	st.reading++
	st.probes = st.probes[:0]
	for choices, more := st.choices[:0], true; more; choices, more = st.nextChoices() {
		if s.learnt++; s.learnt%stepsPerPoll == 0 {
			s.poll()
		}
		st.begin(t, choices)
		if ending, possible := st.run(s.system); possible {
			leaf.effects = append(leaf.effects, st.effect(ending))
		}
	}
	leaf.probes = slices.Clone(slices.DeleteFunc(st.probes, func(p probe) bool {
		info := &s.words[p.word]
		constant := info.cell && !info.changes
		if n := len(info.trusted); constant && (n == 0 || info.trusted[n-1] != t) {
			info.trusted = append(info.trusted, t)
		}
		return constant
	}))
	s.markLocal(leaf)
	if t.insert(leaf); len(leaf.guards) <= len(piece.probes) {
		leaf.guards = append(piece.probes[:0], leaf.guards...)
	}
	return leaf
}

func (t *task) insert(leaf *memo) {
	probes := leaf.probes
	if t.memo == nil {
		leaf.guards, t.memo = probes, leaf
		return
	}
	for link := &t.memo; ; {
		n, agreed := *link, 0
		for agreed < len(n.guards) && n.guards[agreed] == probes[agreed] {
			agreed++
		}
		if agreed < len(n.guards) {
			fork := &memo{guards: n.guards[:agreed], branch: n.guards[agreed]}
			fork.adopt(fork.branch.result, n)
			n.guards, *link, n = n.guards[agreed+1:], fork, fork
		}
		result := probes[agreed].result
		if probes = probes[agreed+1:]; n.child(result).memo == nil {
			leaf.guards = probes
			n.adopt(result, leaf)
			return
		}
		link = &n.child(result).memo
	}
}

// effect turns the step that has just run into its effect.
func (st *Step) effect(ending Ending) effect {
	s, t := st.space, st.task
	e := effect{task: t, ending: ending, output: s.outputs.list(st.lines)}
	e.weight = int32(1 + 48*min(st.polls, 2) + 7*min(len(st.lines), 160))
	if len(st.arities) > 0 {
		e.choices = slices.Clone(st.choices)
	}
	if ending != "" {
		return e
	}
	st.collect()
	e.changes = make([]change, 0, len(st.writes)+len(st.counts)+1)
	tasks := len(st.spawns)
	if t != s.own {
		e.delta, e.pooled = e.delta.minus(t.hash), -int32(count(t.pooled))
		tasks--
	}
	for _, spawned := range st.spawns {
		e.delta = e.delta.plus(spawned.hash)
		e.pooled += int32(count(spawned.pooled))
		e.spawns = append(e.spawns, spawned)
	}
	for _, w := range st.writes {
		if old := s.values[w.word]; old != w.value {
			e.delta = e.delta.plus(cellHash(w.word, w.value)).minus(cellHash(w.word, old))
			e.changes = append(e.changes, change{w.word, w.value - old})
			s.noteContent(w)
		}
	}
	for _, c := range st.counts {
		if c.delta != 0 {
			e.changes = append(e.changes, change{s.owners[c.owner].count, uint32(c.delta)})
		}
	}
	if tasks != 0 {
		e.changes = append(e.changes, change{pendingWord, uint32(tasks)})
	}
	return e
}

func cellHash(word, value uint32) fingerprint {
	if value == 0 {
		return fingerprint{}
	}
	return hashNumbers(factCell, word, value)
}

// noteContent drops the trees that took a cell to be constant, if w shows that it is not.
func (s *Space) noteContent(w write) {
	info := &s.words[w.word]
	if info.first == 0 {
		info.first = w.value
	}
	if info.changes || w.value == 0 || w.value == info.first {
		return
	}
	s.revisions++
	relied := false
	for _, t := range info.trusted {
		relied = relied || t.local
		t.memo, t.local = nil, false
	}
	if info.changes, info.trusted = true, nil; relied && s.reduction.used {
		panic(stop{errRestart})
	}
}
