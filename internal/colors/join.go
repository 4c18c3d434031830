package colors

import (
	"cmp"
	"slices"

	"github.com/backtrack/backtrack/internal/halt"
)

// A joiner counts the placements of one color. To do so, it counts the pairs of a listed placement
// and a streamed placement that share no diagonal.
type joiner struct {
	// The vectors are the first fields so that they are aligned.
	planes planes
	allows [maxLayers]layer

	*Board
	kernel Kernel
	watch  *halt.Watch

	Color
	listGuide, streamGuide guide
	tree

	byCols [halfLanes][]diagonals     // the placements being listed, by set of columns
	lists  [MaxSize/2 + 1][]placement // the list, as filtered at each depth of the tree
	slots  []placement                // the dealt list; all zero between uses

	table   []counters // indexed by streamed rows, then streamed columns; all zero between uses
	listing int        // the first of the two sets of listed rows that the table is for
	deliver delivery
}

// A delivery is a function that consumes an installment of the table, and zeroes it. The slice
// found holds the rows of the table from index row on. Its counts are for the set of listed rows
// with the index listing, and for the next set if there is one.
type delivery func(listing, row int, found []counters)

// join counts the placements of c, and passes the counts to deliver in installments.
func (j *joiner) join(c Color, deliver delivery) {
	const usualLimit = 1 << 20
	j.Color = c
	j.deliver = deliver
	tableRows := len(c.Streamed.Rows) * len(c.Streamed.Cols)
	j.table = slices.Grow(j.table[:0], tableRows)[:tableRows]
	j.listGuide.leadTo(c.Listed.Cols)
	j.streamGuide.leadTo(c.Streamed.Cols)
	j.limit = cmp.Or(j.leafLimit, max(usualLimit, 96*tableRows)) // each flush costs a pass over the table
	if j.limit > usualLimit && cap(j.leaves) < j.limit {         // Growing so far by append would delay a cancellation.
		j.leaves = halt.Make[leaf](j.watch, j.limit*5/4)[:0]
	}

	sets := make([]rowSet, len(c.Streamed.Rows))
	for i, rows := range c.Streamed.Rows {
		sets[i] = rowSet{rows, uint32(i * len(c.Streamed.Cols))}
	}
	j.grow(j.newFork(sets), noSquares, 0, 0, 0)
	j.flush()
}

// flush joins every list with the leaves that have been grown so far. It then frees all the nodes
// except those that are still growing.
func (j *joiner) flush() {
	growing := j.closePath()
	if len(j.leaves) > 0 {
		// The queens that all the leaves have in common can filter the list while it is built.
		trunk, taken := 0, diagonals(0)
		for ; j.nodes[trunk].children == 1; trunk++ {
			taken |= j.nodes[trunk+1].queen
		}
		for i := 0; i < len(j.Listed.Rows) && !j.watch.Ended(); i += 2 {
			j.listing = i
			j.visit(trunk, j.list(j.Listed.Rows[i:min(i+2, len(j.Listed.Rows))], taken), 1)
			j.deliver(i, 0, j.table)
		}
	}
	j.nodes = append(j.nodes[:0], growing...)
	j.leaves = j.leaves[:0]
}

// visit joins the leaves below the node at index at with a list. The list must already be filtered
// by the queens of that node.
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

// shouldFilter reports whether to filter the list again for each child of n. Filtering gives every
// leaf a shorter list, but costs a new list and a transposition for each child. It is required
// while more rows are left than a leaf has room for.
func (j *joiner) shouldFilter(n *node, listed int64) bool {
	saved := int64(n.end-n.first) * listed
	cost := int64(n.children) * (j.kernel.filterCost*listed + j.kernel.transposeCost)
	return n.children > 0 && (n.fork.numRows > maxLeafRows || saved >= cost)
}

// stream transposes a list, and counts the placements in it that are compatible with each leaf of
// n.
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
			leaves := j.leaves[at:n.end]
			last := j.kernel.stream(j.table, leaves, allows, max(n.fork.numRows, minLeafRows))
			if last < len(leaves) {
				full := leaves[last].tableRow()
				j.deliver(j.listing, full, j.table[full:][:1])
			}
			at += last + 1
		}
	}
}

// deal puts each placement of the list in the next free slot of its lane. It returns the number of
// layers that it used, or -1 if the slice layers is too short.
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
