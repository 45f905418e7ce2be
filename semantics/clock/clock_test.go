package clock

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/orderchk/orderchk/internal/testkit"
)

func TestMain(m *testing.M) { testkit.SeededMain(m, 400) }

// A world is one concrete valuation, with the latest instant and the step's start.
type world struct {
	latest, start int64
	reads         [maxReads]int64
}

const maxReads = 6

// concrete is a clock that lists its valuations.
type concrete struct {
	stall  int64
	worlds map[world]bool
}

func (c *concrete) step(next func(w world, emit func(world))) {
	worlds := map[world]bool{}
	for w := range c.worlds {
		next(w, func(w world) { worlds[w] = true })
	}
	c.worlds = worlds
}

func (c *concrete) advance(then func(*world)) {
	c.step(func(w world, emit func(world)) {
		for ; w.latest <= w.start+c.stall; w.latest++ {
			later := w
			then(&later)
			emit(later)
		}
	})
}

// After any operations, each difference of two reads takes exactly the values that it does in a list of all valuations.
func TestClockEqualsAListOfValuations(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		stall := rapid.IntRange(0, 2).Draw(t, "stall")
		c, want := New(stall, 0), concrete{int64(stall), map[world]bool{{}: true}}
		reads, count := map[int]*Instant{}, 0
		var live []int
		pick := func() int { return rapid.SampledFrom(live).Draw(t, "read") }
		offset := func() int64 { return rapid.Int64Range(-2, 4).Draw(t, "offset") }

		for range 16 {
			switch op := rapid.IntRange(0, 7).Draw(t, "op"); {
			case (op < 3 || len(live) == 0) && count < maxReads:
				reads[count], live = c.Read(), append(live, count)
				want.advance(func(w *world) { w.reads[count] = w.latest })
				count++
			case op == 3:
				c.Begin()
				want.advance(func(w *world) { w.start = w.latest })
			case op == 4:
				x, ms := pick(), offset()
				c.Wait(Main, reads[x].Plus(ms))
				want.step(func(w world, emit func(world)) {
					w.start = max(w.start, w.reads[x]+ms)
					emit(w)
				})
			case op == 5: // cut one value out, which leaves a set that is not convex
				x, y, ms := pick(), pick(), offset()
				if c.Must(Main, reads[x].Plus(0), reads[y].Plus(ms)) && c.Must(Main, reads[y].Plus(ms), reads[x].Plus(0)) {
					continue
				}
				c.Split(Main, 1, reads[x].Plus(1), reads[y].Plus(ms))
				c.Split(Main, 1, reads[y].Plus(ms+1), reads[x].Plus(0))
				c.Keep(1)
				want.step(func(w world, emit func(world)) {
					if w.reads[x] != w.reads[y]+ms {
						emit(w)
					}
				})
			default: // drop a read, and store the rest
				if dead := pick(); op == 6 && len(live) > 1 {
					live = slices.DeleteFunc(live, func(x int) bool { return x == dead })
					if rapid.Bool().Draw(t, "release") {
						c.Release(reads[dead])
						continue
					}
				}
				roundTrip(c, live, reads)
			}
		}
		for _, x := range live {
			for _, y := range live {
				compareDifferences(t, c, want, reads, x, y)
			}
		}
	})
}

func roundTrip(c *Clock, live []int, reads map[int]*Instant) {
	var kept []*Instant
	for _, x := range live {
		kept = append(kept, reads[x])
	}
	c.Collect(kept)
	instants, _ := c.Decode(c.Append(nil))
	for _, x := range live {
		reads[x] = &instants[reads[x].Index()]
	}
}

func compareDifferences(t *rapid.T, c *Clock, want concrete, reads map[int]*Instant, x, y int) {
	possible := map[int64]bool{}
	for w := range want.worlds {
		possible[w.reads[x]-w.reads[y]] = true
	}
	const widest = 40
	for d := int64(-widest); d <= widest; d++ {
		c.Copy(Main, 1)
		c.Assume(1, reads[x].Plus(0), reads[y].Plus(d))
		c.Assume(1, reads[y].Plus(d), reads[x].Plus(0))
		if c.Has(1) != possible[d] {
			t.Fatalf("read %d - read %d can be %d: got %v", x, y, d, c.Has(1))
		}
		c.Keep(Main)
	}
}

func TestReadsThatAreNeverComparedTakeNoRoom(t *testing.T) {
	c := New(1, 0)
	var reads []*Instant
	for range 10_000 {
		reads = append(reads, c.Read())
	}
	c.Collect(reads)
	if size := len(c.Append(nil)); size > 32 {
		t.Errorf("the clock takes %d bytes", size)
	}
	if a, b := reads[3000].Plus(0), reads[7000].Plus(0); c.Most(Main, b, a) != 1 || c.Most(Main, a, b) != 0 {
		t.Errorf("two reads of one step are from %d to %d ms apart, want 0 to 1", -c.Most(Main, a, b), c.Most(Main, b, a))
	}
}
