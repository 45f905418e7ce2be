package clock

import (
	"iter"
	"slices"
)

// A Case names a part of the valuations, while a host works out what can happen next.
// A host numbers its cases from 1, and ends with [Clock.Keep].
type Case int

const (
	// Main is the case that holds everything between decisions.
	Main Case = 0

	scratch   Case = -1
	discarded Case = -2
)

func (c *Clock) each(in Case) iter.Seq[*zone] {
	return func(yield func(*zone) bool) {
		for _, z := range c.zones {
			if z.in == in && !yield(z) {
				return
			}
		}
	}
}

// Has reports whether a case has any valuation.
func (c *Clock) Has(in Case) bool {
	return slices.ContainsFunc(c.zones, func(z *zone) bool { return z.in == in })
}

// Copy adds the valuations of one case to another.
func (c *Clock) Copy(from, to Case) {
	for z := range c.each(from) {
		c.zones = append(c.zones, z.copyTo(to))
	}
}

// Move empties one case into another.
func (c *Clock) Move(from, to Case) {
	for z := range c.each(from) {
		z.in = to
	}
}

// Keep makes one case the main one, and drops the others.
func (c *Clock) Keep(in Case) {
	c.zones = slices.DeleteFunc(c.zones, func(z *zone) bool { return z.in != in })
	c.Move(in, Main)
}

// Mark sets a flag that the valuations of a case carry with them, to remember a
// difference that is unlikely to matter without branching on it.
func (c *Clock) Mark(in Case, marked bool) {
	for z := range c.each(in) {
		z.marked = marked
	}
}

// Marked reports whether any valuation of a case is marked.
func (c *Clock) Marked(in Case) bool {
	return slices.ContainsFunc(c.zones, func(z *zone) bool { return z.in == in && z.marked })
}

// SplitMarked moves the marked valuations of one case to another.
func (c *Clock) SplitMarked(from, to Case) {
	for z := range c.each(from) {
		if z.marked {
			z.in = to
		}
	}
}

// most returns the most that a - b can be in z.
func (c *Clock) most(z *zone, a, b Term) int64 {
	_, x := c.span(a.At)
	y, _ := c.span(b.At)
	bound := z.at(x, y)
	if a.At.order != 0 && a.At.order <= b.At.order {
		bound = min(bound, 0)
	}
	return sum(bound, a.Offset-b.Offset)
}

// Most returns the most that a - b can be, which may be [Unbounded].
func (c *Clock) Most(in Case, a, b Term) int64 {
	bound := int64(-Unbounded)
	for z := range c.each(in) {
		bound = max(bound, c.most(z, a, b))
	}
	return bound
}

// Must reports whether a <= b throughout a case.
func (c *Clock) Must(in Case, a, b Term) bool { return c.Most(in, a, b) <= 0 }

// Can reports whether some valuation of a case has a <= b for every b at once.
func (c *Clock) Can(in Case, a Term, others ...Term) bool {
	for z := range c.each(in) {
		// Bounds that all start at a cannot contradict each other, only the zone.
		if !slices.ContainsFunc(others, func(b Term) bool { return c.most(z, b, a) < 0 }) {
			return true
		}
	}
	return false
}

// Likely reports whether a <= b in the middle of their range, which is where an idle machine tends to be.
func (c *Clock) Likely(in Case, a, b Term) bool {
	high, low := c.Most(in, a, b), -c.Most(in, b, a)
	switch {
	case high == Unbounded:
		return low <= 0
	case low == -Unbounded:
		return high <= 0
	default:
		return low+high <= 0
	}
}

// Split moves the valuations with a <= b from one case to another.
func (c *Clock) Split(from, to Case, a, b Term) {
	for z := range c.each(from) {
		switch {
		case c.most(z, a, b) <= 0:
			z.in = to
		case c.most(z, b, a) >= 0:
			c.materialise(a.At)
			c.materialise(b.At)
			part := z.copyTo(to)
			part.constrain(a.At.slot, b.At.slot, b.Offset-a.Offset)
			z.constrain(b.At.slot, a.At.slot, a.Offset-b.Offset-1)
			c.zones = append(c.zones, part)
		}
	}
}

// Assume drops the valuations of a case that do not have a <= b.
func (c *Clock) Assume(in Case, a, b Term) {
	for z := range c.each(in) {
		switch {
		case c.most(z, a, b) <= 0:
		case c.most(z, b, a) < 0:
			z.in = discarded
		default:
			c.materialise(a.At)
			c.materialise(b.At)
			z.constrain(a.At.slot, b.At.slot, b.Offset-a.Offset)
		}
	}
	c.zones = slices.DeleteFunc(c.zones, func(z *zone) bool { return z.in == discarded })
}

// Join replaces zones with their union wherever that is a zone too. It changes no valuation.
func (c *Clock) Join() {
	joined := c.zones[:0]
	for _, z := range c.zones {
		for i := 0; i < len(joined); i++ {
			if c.absorb(z, joined[i]) {
				joined, i = slices.Delete(joined, i, i+1), -1
			}
		}
		joined = append(joined, z)
	}
	c.zones = joined
}
