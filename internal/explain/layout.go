package explain

import (
	"cmp"
	"slices"

	"github.com/clipperhouse/displaywidth"
)

// A layered drawing in the manner of Sugiyama: an edge gets a bend in each layer that it crosses,
// each layer is sorted by where its neighbours are, and then boxes move towards their neighbours.

// Sizes, in pixels.
const (
	fontSize   = 14
	charWidth  = 0.61 * fontSize // a little more than that of the usual monospace fonts
	boxHeight  = 30
	boxPadding = 12
	layerGap   = 34
	boxGap     = 24
	raceGap    = 56
	margin     = 16
)

// A box is a node, or a bend if it has no width.
type box struct {
	x, width     float64 // x is its middle
	layer        int
	group        int // the boxes of a race share one, and stay together
	above, below []*box
}

func (b *box) top() float64 { return margin + float64(b.layer)*(boxHeight+layerGap) }

// A layout is where everything goes.
type layout struct {
	boxes         []*box   // by node
	paths         [][]*box // by edge
	layers        [][]*box
	width, height float64
}

func (g *Graph) layout() *layout {
	l := &layout{}
	for _, n := range g.Nodes {
		l.boxes = append(l.boxes, l.add(n.Layer, float64(displaywidth.String(n.Label()))*charWidth+2*boxPadding))
	}
	for _, race := range g.Races {
		for _, member := range race {
			l.boxes[member].group = l.boxes[race[0]].group
		}
	}
	for _, e := range g.Edges {
		path := []*box{l.boxes[e.From]}
		for layer := g.Nodes[e.From].Layer + 1; layer < g.Nodes[e.To].Layer; layer++ {
			path = append(path, l.add(layer, 0))
		}
		path = append(path, l.boxes[e.To])
		for i, b := range path[1:] {
			path[i].below, b.above = append(path[i].below, b), append(b.above, path[i])
		}
		l.paths = append(l.paths, path)
	}
	l.arrange()
	return l
}

func (l *layout) add(layer int, width float64) *box {
	for len(l.layers) <= layer {
		l.layers = append(l.layers, nil)
	}
	b := &box{width: width, layer: layer, group: len(l.layers[layer])}
	l.layers[layer] = append(l.layers[layer], b)
	return b
}

func (l *layout) arrange() {
	const sweeps = 4
	above, below := func(b *box) []*box { return b.above }, func(b *box) []*box { return b.below }
	for range sweeps {
		for _, layer := range l.layers {
			settle(layer, above)
		}
		for _, layer := range slices.Backward(l.layers) {
			settle(layer, below)
		}
	}
	for _, layer := range l.layers {
		settle(layer, above)
	}
	var left, right float64
	for i, b := range slices.Concat(l.layers...) {
		if i == 0 {
			left, right = b.x, b.x
		}
		left, right = min(left, b.x-b.width/2), max(right, b.x+b.width/2)
	}
	for _, b := range slices.Concat(l.layers...) {
		b.x += margin - left
	}
	l.width, l.height = right-left+2*margin, max(0, float64(len(l.layers))*(boxHeight+layerGap)-layerGap)+2*margin
}

// settle sorts a layer by the middles of its neighbours, and puts each box as near to that as the others let it.
func settle(layer []*box, neighbours func(*box) []*box) {
	wanted := map[*box]float64{}
	sums, sizes := map[int]float64{}, map[int]float64{}
	for _, b := range layer {
		if wanted[b] = b.x; len(neighbours(b)) > 0 {
			wanted[b] = 0
			for _, n := range neighbours(b) {
				wanted[b] += n.x / float64(len(neighbours(b)))
			}
		}
		sums[b.group], sizes[b.group] = sums[b.group]+wanted[b], sizes[b.group]+1
	}
	// Within a race the order stays, since only neighbours there are known to race.
	slices.SortStableFunc(layer, func(a, b *box) int {
		return cmp.Or(cmp.Compare(sums[a.group]/sizes[a.group], sums[b.group]/sizes[b.group]), a.group-b.group)
	})
	// Without the room that boxes need, this is fitting a rising sequence: pool neighbours that would cross.
	type pool struct{ sum, size float64 }
	var pools []pool
	offsets := make([]float64, len(layer))
	for i, b := range layer {
		if i > 0 {
			offsets[i] = offsets[i-1] + distance(layer[i-1], b)
		}
		p := pool{wanted[b] - offsets[i], 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].size > p.sum/p.size; last-- {
			p, pools = pool{p.sum + pools[last].sum, p.size + pools[last].size}, pools[:last]
		}
		pools = append(pools, p)
	}
	i := 0
	for _, p := range pools {
		for range int(p.size) {
			layer[i].x = p.sum/p.size + offsets[i]
			i++
		}
	}
}

// distance returns how far apart the middles of two neighbours must be.
func distance(a, b *box) float64 {
	gap := float64(boxGap)
	if a.group == b.group {
		gap = raceGap
	}
	return a.width/2 + gap + b.width/2
}
