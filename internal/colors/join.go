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

	color
	listGuide, streamGuide guide
	tree

	byLane [lanes][]placement
	lists  [MaxSize/2 + 1][]placement // the list, and what is left of it at each depth of the tree
	slots  []slots                    // all zero between two uses

	table   []counters // by streamed rows and streamed columns; all zero between two uses
	listing int        // which set of listed rows the table is for
	counted bool       // anything has been streamed for them
	deliver delivery
}

// A delivery takes an installment of the table for one set of listed rows, and
// zeroes it. Found is the table from one of its rows on.
type delivery func(listing, row int, found []counters)

// join delivers the tables of c.
func (j *joiner) join(c color, deliver delivery) {
	j.color = c
	j.deliver = deliver
	tableRows := len(c.streamed.rows) * len(c.streamed.cols)
	j.table = slices.Grow(j.table[:0], tableRows)[:tableRows]
	j.listGuide.leadTo(c.listed.cols)
	j.streamGuide.leadTo(c.streamed.cols)
	j.limit = cmp.Or(j.leafLimit, max(1<<20, 96*tableRows)) // each flush costs a pass over the table

	sets := make([]rowSet, len(c.streamed.rows))
	for i, rows := range c.streamed.rows {
		sets[i] = rowSet{rows, uint32(i * len(c.streamed.cols))}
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
		for i, rows := range j.listed.rows {
			j.listing = i
			j.counted = false
			j.visit(trunk, j.list(rows, taken), 1)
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
		j.slots = make([]slots, 2*len(j.slots)+maxLayers)
		layers = deal(j.slots, list)
	}
	for some := range slices.Chunk(j.slots[:layers], maxLayers) {
		allows := j.allows[:len(some)]
		for i := range allows {
			j.kernel.transpose(&j.planes, &some[i], max(1, (2*j.Size+7)/8))
			if len(n.fork.rows) > 0 {
				j.kernel.allow(&allows[i], &j.planes, n.fork.rows, j.Size/2)
			}
			allows[i][anywhere] = j.planes[0]
		}
		for at := int(n.first); at < int(n.end); {
			leaves := j.run(at, int(n.end))
			last := j.kernel.stream(j.table, leaves, allows, max(n.fork.numRows, minLeafRows))
			if last < len(leaves) {
				full := leaves[last].row()
				j.deliver(j.listing, full, j.table[full:][:1])
			}
			at += min(last+1, len(leaves))
		}
	}
	j.counted = true
}

// deal puts each placement in the next slot of its lane, and returns how many
// layers that takes, or -1 if there are too few. The list is in order of lanes.
//
//go:noinline
func deal(layers []slots, list []placement) int {
	var slot, highest uint
	previous := -1
	for _, p := range list {
		lane := p.lane()
		slot++
		if lane != previous {
			slot = 0
		}
		if slot/8 >= uint(len(layers)) {
			return -1
		}
		layers[slot/8][slot%8][lane] = p
		previous = lane
		highest = max(highest, slot)
	}
	return int(highest/8 + 1)
}
