package hosting

import (
	"encoding/binary"
	"slices"

	"github.com/orderchk/orderchk/semantics"
	"github.com/orderchk/orderchk/semantics/clock"
)

type codecMode uint8

const (
	saving codecMode = iota
	loading
	collecting
)

// A Codec walks the state in one of three modes, so that one list of fields serves them all.
type Codec struct {
	mode     codecMode
	data     []byte
	values   []value
	instants []clock.Instant  // when loading
	live     []*clock.Instant // when collecting
}

// Collect drops from a clock every instant that transfer does not pass.
func (c *Codec) Collect(time *clock.Clock, transfer func(*Codec)) {
	*c = Codec{mode: collecting, live: c.live[:0], data: c.data}
	transfer(c)
	time.Collect(c.live)
}

// Save appends one string for all the numbers that transfer passes, and then its values.
// If timed, the string includes the clock, which must just have been collected.
func (c *Codec) Save(saved []value, time *clock.Clock, timed bool, transfer func(*Codec)) []value {
	at := len(saved)
	*c = Codec{mode: saving, live: c.live, data: c.data[:0], values: append(saved, semantics.Undefined)}
	if c.Flag(&timed); timed {
		c.data = time.Append(c.data)
	}
	transfer(c)
	c.values[at] = semantics.String(string(c.data))
	return c.values
}

// Load undoes Save, and returns the values that follow.
func (c *Codec) Load(saved []value, time *clock.Clock, transfer func(*Codec)) []value {
	*c = Codec{mode: loading, live: c.live, data: append(c.data[:0], saved[0].Str()...), values: saved[1:]}
	whole := c.data
	var timed bool
	if c.Flag(&timed); timed {
		c.instants, c.data = time.Decode(c.data)
	} else {
		time.Reset()
	}
	transfer(c)
	c.data = whole
	return c.values
}

// Loading reports whether the state is being loaded.
func (c *Codec) Loading() bool { return c.mode == loading }

// Number transfers an integer.
func Number[T ~int | ~int64](c *Codec, n *T) {
	switch c.mode {
	case saving:
		c.data = binary.AppendVarint(c.data, int64(*n))
	case loading:
		read, size := binary.Varint(c.data)
		*n, c.data = T(read), c.data[size:]
	}
}

// Each transfers a list, which must be empty before it is loaded.
func Each[T any](c *Codec, list *[]T, transfer func(*T)) {
	n := len(*list)
	if Number(c, &n); c.mode == loading {
		*list = slices.Grow(*list, n)[:n]
	}
	for i := range *list {
		transfer(&(*list)[i])
	}
}

// Flag transfers a boolean.
func (c *Codec) Flag(b *bool) {
	n := 0
	if *b {
		n = 1
	}
	Number(c, &n)
	*b = n == 1
}

// Value transfers a value of the program.
func (c *Codec) Value(v *value) {
	switch c.mode {
	case saving:
		c.values = append(c.values, *v)
	case loading:
		*v, c.values = c.values[0], c.values[1:]
	}
}

// Instant transfers an instant, which may be nil.
func (c *Codec) Instant(i **clock.Instant) {
	index := -1
	if *i != nil {
		index = (*i).Index()
	}
	switch Number(c, &index); {
	case c.mode == loading && index >= 0:
		*i = &c.instants[index]
	case c.mode == collecting && *i != nil:
		c.live = append(c.live, *i)
	}
}

// Term transfers a time.
func (c *Codec) Term(t *clock.Term) {
	c.Instant(&t.At)
	Number(c, &t.Offset)
}
