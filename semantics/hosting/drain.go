package hosting

// A DrainSlice measures a step, to end it in mid-drain so that the search can see an
// endless drain repeat. That stores the state, so the jobs must first have cost more
// than its size: what the step has read, and what any one callback or job has built.
type DrainSlice struct {
	jobs          int
	cut           bool
	began, latest int // the machine's Effects at the start of the step, and before the latest job
	burst         int // the most effects of one callback or job
}

// NewDrainSlice starts to measure a step.
func NewDrainSlice(m *machine) DrainSlice { return DrainSlice{began: m.Effects, latest: m.Effects} }

// Cut ends the step before its next job, where a host knows that many runs will meet.
func (s *DrainSlice) Cut() { s.cut = true }

// Over counts a job, and reports whether the step should end before it.
func (s *DrainSlice) Over(m *machine) bool {
	const leastJobs, leastBursts = 1024, 16
	s.jobs, s.burst, s.latest = s.jobs+1, max(s.burst, m.Effects-s.latest), m.Effects
	return s.cut || s.jobs > max(leastJobs, m.Thawed()) && m.Effects-s.began+s.jobs > leastBursts*s.burst
}
