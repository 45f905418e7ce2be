package timing

// An Entry records what a run does with a clock, for working out real times that suit the run.
// Readings are numbered from 0, in the order they are taken.
type Entry struct {
	Kind           EntryKind
	Earlier, Later int
	MS             int
}

// EntryKind says what an [Entry] records.
type EntryKind uint8

// The kinds of entry.
const (
	Read       EntryKind = iota // the next reading is taken
	Short                       // less than MS lay between Earlier and Later
	Long                        // MS or more did
	WaitedWall                  // a busy-wait on Date lasted until MS after Earlier
	WaitedFine                  // the same, on performance.now
)

func (tm *Time) record(kind EntryKind, test clockTest) {
	if tm.Journal != nil {
		tm.Journal(Entry{kind, tm.readings[test.earlier].serial, tm.readings[test.later].serial, int(test.ms)})
	}
}

// keepSerials numbers the readings just loaded as they were when saved. A journal follows one run, so they are the same ones.
func (tm *Time) keepSerials(saved []reading) {
	if tm.Journal == nil {
		return
	}
	for i := range min(len(saved), len(tm.readings)) {
		tm.readings[i].serial = saved[i].serial
	}
}
