package colors

import (
	"cmp"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// A joiner counts the pairs of placements of one color that share no diagonal.
type joiner struct {
	// The vectors come first, where they are aligned.
	planes planes
	allows [maxLayers]layer

	*Board
	kernel Kernel
	watch  *halt.Watch

	Color
	listGuide, streamGuide guide
	tree

	byCols [halfLanes][]diagonals     // what the placements being listed take
	lists  [MaxSize/2 + 1][]placement // the list, and what is left of it at each depth of the tree
	slots  []placement                // all zero between two uses

	table   []counters // by streamed rows and streamed columns; all zero between two uses
	listing int        // the first of the two sets of listed rows that the table is for
	counted bool       // anything has been streamed for them
	deliver delivery
}

// A delivery takes an installment of the table, and zeroes it. Found has the table's
// rows from row on, for the sets of listed rows listing and listing+1, if there is a second.
type delivery func(listing, row int, found []counters)

// join delivers the tables of c.
func (j *joiner) join(c Color, deliver delivery) {
	j.Color = c
	j.deliver = deliver
	tableRows := len(c.Streamed.Rows) * len(c.Streamed.Cols)
	j.table = slices.Grow(j.table[:0], tableRows)[:tableRows]
	j.listGuide.leadTo(c.Listed.Cols)
	j.streamGuide.leadTo(c.Streamed.Cols)
	j.limit = cmp.Or(j.leafLimit, max(1<<20, 96*tableRows)) // each flush costs a pass over the table

	sets := make([]rowSet, len(c.Streamed.Rows))
	for i, rows := range c.Streamed.Rows {
		sets[i] = rowSet{rows, uint32(i * len(c.Streamed.Cols))}
	}
	j.grow(j.newFork(sets), noSquares, 0, 0, 0)
	j.flush()
}

// flush counts the pairs of each list with the leaves grown so far, and then
// frees all the nodes but those that are still growing.
func (j *joiner) flush() {
	growing := j.closePath()
	if j.numLeaves > 0 {
		// Queens that all the leaves have can filter the list as it is made.
		trunk, taken := 0, diagonals(0)
		for ; j.nodes[trunk].children == 1; trunk++ {
			taken |= j.nodes[trunk+1].queen
		}
		for i := 0; i < len(j.Listed.Rows); i += 2 {
			j.listing = i
			j.counted = false
			j.visit(trunk, j.list(j.Listed.Rows[i:min(i+2, len(j.Listed.Rows))], taken), 1)
			if j.counted {
				j.deliver(i, 0, j.table)
			}
		}
	}
	j.nodes = append(j.nodes[:0], growing...)
	j.numLeaves = 0
}

// visit joins a node with the placements that its queens leave in the list.
func (j *joiner) visit(at int, list []placement, depth int) {
	if len(list) == 0 || j.watch.Ended() {
		return
	}
	n := &j.nodes[at]
	if !j.shouldFilter(n, int64(len(list))) {
		j.stream(n, list)
		return
	}
	j.lists[depth] = slices.Grow(j.lists[depth][:0], len(list))
	kept := j.lists[depth][:len(list)]
	for child := at + 1; child < int(n.next); child = int(j.nodes[child].next) {
		length := j.kernel.filter(kept, list, j.nodes[child].queen)
		j.visit(child, kept[:length], depth+1)
	}
}

// shouldFilter weighs a shorter list for each leaf against a list to make and
// transpose for each child.
func (j *joiner) shouldFilter(n *node, listed int64) bool {
	saved := int64(n.end-n.first) * listed
	cost := int64(n.children) * (j.kernel.filterCost*listed + j.kernel.transposeCost)
	return n.children > 0 && (n.fork.numRows > maxLeafRows || saved >= cost)
}

// stream transposes a list, and streams a node's leaves past it.
func (j *joiner) stream(n *node, list []placement) {
	layers := deal(j.slots, list)
	for layers < 0 {
		j.slots = make([]placement, 2*len(j.slots)+maxLayers*layerSlots)
		layers = deal(j.slots, list)
	}
	for some := range slices.Chunk(j.slots[:layers*layerSlots], maxLayers*layerSlots) {
		allows := j.allows[:len(some)/layerSlots]
		for i := range allows {
			j.kernel.transpose(&j.planes, (*slots)(some[i*layerSlots:]), max(1, (2*j.Size+7)/8))
			if len(n.fork.rows) > 0 {
				j.kernel.allow(&allows[i], &j.planes, n.fork.rows, j.Size/2)
			}
			allows[i][anywhere] = j.planes[0]
		}
		for at := int(n.first); at < int(n.end); {
			leaves := j.run(at, int(n.end))
			last := j.kernel.stream(j.table, leaves, allows, max(n.fork.numRows, minLeafRows))
			if last < len(leaves) {
				full := leaves[last].tableRow()
				j.deliver(j.listing, full, j.table[full:][:1])
			}
			at += min(last+1, len(leaves))
		}
	}
	j.counted = true
}

// deal puts each placement in the next slot of its lane, and returns how many
// layers that takes, or -1 if there are too few.
//
//go:noinline
func deal(layers, list []placement) int {
	var at, highest uint
	previous := uint(lanes)
	for _, p := range list {
		offset := p.offset()
		at += lanes
		if offset != previous {
			at = offset
		}
		if at >= uint(len(layers)) {
			return -1
		}
		layers[at] = p | 1
		previous = offset
		highest = max(highest, at)
	}
	return int(highest/layerSlots + 1)
}
