package explore

// An owner is named after the task that makes it, so that its name does not depend on the
// schedule. Two things would still tell equal states apart:
//
//   - After a join, the task that goes on is whichever came last. So a task that is the last to
//     hold an owner names what it makes after that owner, as any of the others would have.
//   - A task holds names, so a loop that hands a new owner to each next task would make
//     new names for ever. So after some generations its names start over.
//
// Soundness: any name will do that no living owner has.

// An ownerName says who made an owner.
type ownerName struct {
	maker
	ordinal, kind, attempt uint32
}

// A maker is a task, or the owner that a task was the last to hold.
type maker struct{ task, owner uint32 }

// A lineage places an owner in a chain in which each was made by a task that held the one before.
type lineage struct {
	generation int
	founder    maker // whose names the chain goes back to
}

const (
	// foundingGeneration is late enough for workers that started together to have owners of their own.
	foundingGeneration = 3
	lastGeneration     = 18
)

// Name returns an owner that does not exist, which depends on the running task,
// on kind, and on how many names the step has asked for.
func (st *Step) Name(kind uint32) uint32 {
	s := st.space
	if len(st.named) == 0 {
		st.maker, st.lineage = st.descent()
	}
	for name := (ownerName{st.maker, uint32(len(st.named)), kind, 0}); ; name.attempt++ {
		id, known := s.ownerIDs[name]
		if !known {
			id = s.newOwner()
			s.ownerIDs[name], s.owners[id].lineage = id, st.lineage
		}
		if !st.Alive(id) {
			st.named = append(st.named, id)
			return id
		}
	}
}

// descent returns what the step names its owners after, and their lineage.
func (st *Step) descent() (by maker, l lineage) {
	owners, refs := st.space.owners, st.task.refs
	for _, id := range refs {
		if held := owners[id].lineage; held.generation > l.generation {
			l = held
		}
	}
	if l.generation == lastGeneration {
		return l.founder, lineage{foundingGeneration, l.founder}
	}
	by = maker{task: st.task.id}
	for _, id := range refs {
		if owners[id].generation == l.generation && st.equals(owners[id].count, 1) {
			by = maker{owner: id}
			break
		}
	}
	if l.generation++; l.generation <= foundingGeneration {
		l.founder = by
	}
	return by, l
}
