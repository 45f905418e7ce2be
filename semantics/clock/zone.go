package clock

import "slices"

// Unbounded is the bound of a difference that nothing limits.
const Unbounded = 1 << 60

// A zone is a convex set of integer solutions, as a difference-bound matrix that
// is always closed: every entry is the tightest bound that the others imply.
type zone struct {
	size   int
	bounds []int64 // at(x, y) is the most that x - y can be
	in     Case
	marked bool
}

func sum(a, b int64) int64 {
	if a == Unbounded || b == Unbounded {
		return Unbounded
	}
	return a + b
}

func (z *zone) at(x, y int) int64       { return z.bounds[x*z.size+y] }
func (z *zone) set(x, y int, max int64) { z.bounds[x*z.size+y] = max }
func (z *zone) row(x int) []int64       { return z.bounds[x*z.size : (x+1)*z.size] }

func (z *zone) copyTo(in Case) *zone {
	return &zone{size: z.size, bounds: slices.Clone(z.bounds), in: in, marked: z.marked}
}

// constrain adds x - y <= limit, and reports whether any solution is left.
func (z *zone) constrain(x, y int, limit int64) bool {
	if sum(z.at(y, x), limit) < 0 {
		return false
	}
	fromY := z.row(y)
	for i := range z.size {
		row := z.row(i)
		toY := sum(row[x], limit)
		if toY >= row[y] {
			continue
		}
		for j, rest := range fromY {
			if rest != Unbounded && toY+rest < row[j] {
				row[j] = toY + rest
			}
		}
	}
	return true
}

// capBy replaces the upper bounds of x with x <= y + slack, which must be weaker.
func (z *zone) capBy(x, y int, slack int64) {
	for i := range z.size {
		z.set(x, i, sum(slack, z.at(y, i)))
	}
	z.set(x, x, 0)
}

// floorBy replaces the lower bounds of x with x >= y - slack, which must be weaker.
func (z *zone) floorBy(x, y int, slack int64) {
	for i := range z.size {
		z.set(i, x, sum(z.at(i, y), slack))
	}
	z.set(x, x, 0)
}

func (z *zone) forget(x int) {
	z.capBy(x, x, Unbounded)
	z.floorBy(x, x, Unbounded)
}

// assign sets x to y + plus. They may be the same unknown.
func (z *zone) assign(x, y int, plus int64) {
	for i := range z.size {
		if i != x {
			z.set(x, i, sum(z.at(y, i), plus))
			z.set(i, x, sum(z.at(i, y), -plus))
		}
	}
}

// grow adds an unknown that nothing constrains.
func (z *zone) grow() {
	n := z.size
	bounds := make([]int64, (n+1)*(n+1))
	for x := range n {
		copy(bounds[x*(n+1):], z.row(x))
	}
	z.size, z.bounds = n+1, bounds
	z.forget(n)
}

// project keeps only the given unknowns, in the given order.
func (z *zone) project(kept []int) {
	bounds := make([]int64, 0, len(kept)*len(kept))
	for _, x := range kept {
		row := z.row(x)
		for _, y := range kept {
			bounds = append(bounds, row[y])
		}
	}
	z.size, z.bounds = len(kept), bounds
}

// onlyBetween reports whether before <= x <= after is all that the zone says about x,
// leaving aside the slots whose instants have become implicit.
func (z *zone) onlyBetween(before, x, after int, slots []*Instant) bool {
	for y := range z.size {
		if y != x && slots[y].slot != implicit && (z.at(x, y) != z.at(after, y) || z.at(y, x) != z.at(y, before)) {
			return false
		}
	}
	return true
}

// An entry is a place in a matrix.
type entry struct{ x, y int32 }

// A joiner holds the memory for joining zones.
type joiner struct{ ours, theirs []entry }

// absorb makes z the union of z and other if that is a zone, and reports whether it is.
//
// The smallest zone around both has a point outside both just if that point can
// break one bound of z and one bound of other at once.
func (j *joiner) absorb(z, other *zone) bool {
	if z.in != other.in || z.marked != other.marked {
		return false
	}
	j.ours, j.theirs = j.ours[:0], j.theirs[:0] // the bounds that are tighter in z, and in other
	for x := range z.size {
		row := other.row(x)
		for y, bound := range z.row(x) {
			switch e := (entry{int32(x), int32(y)}); {
			case bound < row[y]:
				if breaksBoth(z, other, e, j.theirs) {
					return false
				}
				j.ours = append(j.ours, e)
			case bound > row[y]:
				if breaksBoth(other, z, e, j.ours) {
					return false
				}
				j.theirs = append(j.theirs, e)
			}
		}
	}
	for _, e := range j.ours {
		z.set(int(e.x), int(e.y), other.at(int(e.x), int(e.y)))
	}
	return true
}

// breaksBoth reports whether a point of the hull of a and b can break a's bound at e, and one of b's bounds.
func breaksBoth(a, b *zone, e entry, bounds []entry) bool {
	hull := func(x, y int32) int64 { return max(a.at(int(x), int(y)), b.at(int(x), int(y))) }
	broken := a.at(int(e.x), int(e.y)) + 1
	for _, f := range bounds {
		if broken+b.at(int(f.x), int(f.y))+1 <= sum(hull(e.x, f.y), hull(f.x, e.y)) {
			return true
		}
	}
	return false
}
