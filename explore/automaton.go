package explore

import "slices"

// An Automaton is the language of a space's outcomes as a deterministic automaton
// over lines. State 0 is the first. It is built as it is asked about, and keeps
// what it has built, so asking again is cheap.
type Automaton struct {
	space    *Space
	nodes    map[fingerprint]*node
	states   []*automatonState
	stateIDs map[fingerprint]uint32
	closing  int
}

// A State is what can follow one output.
type State struct {
	Arcs    []Arc
	Endings []Ending // Forever here means with nothing more printed
}

// An Arc is a line that can come next.
type Arc struct {
	Line string
	To   uint32
}

type automatonState struct {
	State
	kernel []position // nil once State is filled in
}

// A position is a node that a run reaches once it has printed rest.
type position struct {
	node *node
	rest *output
}

// A node is a state of the space, or an ending.
type node struct {
	key      fingerprint
	place    int32
	ending   Ending
	expanded bool
	edges    []position
	closing  int
}

// Automaton returns the automaton of s, with nothing built yet.
func (s *Space) Automaton() *Automaton {
	a := &Automaton{space: s, nodes: map[fingerprint]*node{}, stateIDs: map[fingerprint]uint32{}}
	a.intern([]position{{node: &node{}}})
	return a
}

// State returns a state, by a number that is 0 or came from an [Arc].
func (a *Automaton) State(id uint32) (State, error) {
	state := a.states[id]
	if state.kernel == nil {
		return state.State, nil
	}
	err := guard(func() { a.build(state) })
	return state.State, err
}

func (a *Automaton) intern(kernel []position) uint32 {
	var key fingerprint
	for _, p := range kernel {
		key = key.plus(p.node.key.scramble(p.rest.number()))
	}
	id, known := a.stateIDs[key]
	if !known {
		id = uint32(len(a.states))
		a.stateIDs[key], a.states = id, append(a.states, &automatonState{kernel: kernel})
	}
	return id
}

func (a *Automaton) expand(n *node) {
	s := a.space
	if s.places[n.place].distance > horizon {
		n.ending = Cut
		return
	}
	s.goTo(n.place)
	for _, m := range s.moves(nil) {
		key := s.keyAfter(m)
		if m.ending != "" {
			key = endingHash(m.ending)
		}
		if a.nodes[key] == nil {
			a.nodes[key] = &node{key: key, place: s.mark(n.place, m), ending: m.ending, expanded: m.ending != ""}
		}
		n.edges = append(n.edges, position{a.nodes[key], m.output})
	}
}

func (a *Automaton) build(state *automatonState) {
	var (
		built   State
		closure []*node
		lines   []*line
		kernels = map[*line][]position{}
		seen    = map[position]bool{}
	)
	a.closing++
	for stack := slices.Clone(state.kernel); len(stack) > 0; {
		p := stack[0]
		if stack = stack[1:]; p.rest != nil {
			if !seen[p] {
				if seen[p] = true; kernels[p.rest.first] == nil {
					lines = append(lines, p.rest.first)
				}
				kernels[p.rest.first] = append(kernels[p.rest.first], position{p.node, p.rest.rest})
			}
			continue
		}
		n := p.node
		if n.closing == a.closing {
			continue
		}
		if !n.expanded {
			a.expand(n)
			n.expanded = true
		}
		a.space.visited()
		n.closing, closure, stack = a.closing, append(closure, n), append(stack, n.edges...)
		if n.ending != "" && !slices.Contains(built.Endings, n.ending) {
			built.Endings = append(built.Endings, n.ending)
		}
	}
	if fallsSilent(closure) {
		built.Endings = append(built.Endings, Forever)
	}
	for _, l := range lines {
		built.Arcs = append(built.Arcs, Arc{l.text, a.intern(kernels[l])})
	}
	state.State, state.kernel = built, nil
}

// fallsSilent reports whether some of a closure's nodes move among themselves, with no way to print or end.
func fallsSilent(closure []*node) bool {
	trapped := map[*node]bool{}
	sources := map[*node][]*node{}
	var free []*node
	for _, n := range closure {
		if len(n.edges) == 0 || slices.ContainsFunc(n.edges, func(p position) bool { return p.rest != nil }) {
			free = append(free, n)
			continue
		}
		trapped[n] = true
		for _, p := range n.edges {
			sources[p.node] = append(sources[p.node], n)
		}
	}
	for i := 0; i < len(free); i++ {
		for _, n := range sources[free[i]] {
			if trapped[n] {
				delete(trapped, n)
				free = append(free, n)
			}
		}
	}
	return len(trapped) > 0
}

// Outside returns a run of other whose outcome is not in the automaton, or nil.
func (a *Automaton) Outside(other *Space) (*Run, error) { return other.Find(stranger{a}) }

// A stranger is a monitor that follows an automaton, and wants the runs that leave it.
type stranger struct{ *Automaton }

const strayed = Rejected - 1

func (m stranger) Sees(string) bool { return true }

func (m stranger) Next(state uint32, line string) uint32 {
	if state != strayed {
		for _, arc := range m.must(state).Arcs {
			if arc.Line == line {
				return arc.To
			}
		}
		if slices.Contains(m.must(state).Endings, Cut) {
			panic(stop{ErrHorizon})
		}
	}
	return strayed
}

func (m stranger) Accepts(state uint32, ending Ending, repeats bool) bool {
	if state == strayed {
		return true
	}
	return !repeats && ending != Cut && !slices.Contains(m.must(state).Endings, ending)
}

// must is State inside a search, which an error stops.
func (a *Automaton) must(id uint32) State {
	state, err := a.State(id)
	if err != nil {
		panic(stop{err})
	}
	return state
}
