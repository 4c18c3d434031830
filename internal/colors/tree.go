package colors

import "slices"

// A leaf is a streamed placement. It records only the squares of its last four queens, so any
// earlier queens must have filtered the list already. The squares and the row are stored as byte
// offsets, which saves the stream loop a shift for each.
type leaf struct {
	squares [maxLeafRows]uint16 // offsets in a layer, starting with the last queen's
	row     uint32              // an offset in the table, which identifies the rows and columns
}

const (
	minLeafRows = 3 // with this few rows left, more filtering never saves time
	maxLeafRows = 4

	maxTableRows = 1 << 16 // this many rows take 4 MB
)

func (l *leaf) square(i int) square { return square(l.squares[i] / vectorBytes) }
func (l *leaf) tableRow() int       { return int(l.row / vectorBytes) }

// A trail holds the last four squares of a placement that is being built, packed in a word:
//
//	 63         48 47         32 31         16 15          0
//	+-------------+-------------+-------------+-------------+
//	| fourth last | third last  | second last |    last     |
//	+-------------+-------------+-------------+-------------+
type trail uint64

const noSquares = trail(anywhere) * vectorBytes * 0x0001_0001_0001_0001

func (t trail) then(s square) trail { return t<<16 | trail(s)*vectorBytes }

func (t trail) inRow(row uint32) leaf {
	return leaf{[maxLeafRows]uint16{uint16(t), uint16(t >> 16), uint16(t >> 32), uint16(t >> 48)}, row * vectorBytes}
}

// A fork stands for the sets of streamed rows that begin with the same rows. It says which row each
// set fills next. That order does not depend on the columns of the queens.
type fork struct {
	row     rowView   // the last row that the sets have in common
	numRows int       // how many rows each set has left
	rows    []rowView // the union of the rows that the sets have left
	forks   []*fork   // the branches, if more than minLeafRows rows are left
	ends    []ending  // otherwise, the remaining rows of each set
}

// An ending is the last rows of one set.
type ending struct {
	rows     []rowView
	tableRow uint32 // where the set's rows of the table begin
}

type rowSet struct {
	rows     Lines
	tableRow uint32
}

func (b *Board) newFork(sets []rowSet) *fork {
	var all Lines
	for _, set := range sets {
		all |= set.rows
	}
	f := &fork{numRows: sets[0].rows.Len(), rows: b.centerOut(all)}
	if f.numRows <= minLeafRows {
		for _, set := range sets {
			f.ends = append(f.ends, ending{b.centerOut(set.rows), set.tableRow})
		}
		return f
	}
	for len(sets) > 0 {
		row := b.bestRow(all, sets)
		var with, without []rowSet
		for _, set := range sets {
			if set.rows>>row&1 == 0 {
				without = append(without, set)
			} else {
				with = append(with, rowSet{set.rows ^ 1<<row, set.tableRow})
			}
		}
		next := b.newFork(with)
		next.row = b.view(row)
		f.forks = append(f.forks, next)
		sets = without
	}
	return f
}

// bestRow chooses the row to fill next. It prefers a row that many sets share, and a central row,
// because a central queen filters out more of the list.
func (b *Board) bestRow(rows Lines, sets []rowSet) (best int) {
	for most := 0; rows != 0; rows &= rows - 1 {
		row, sharing := rows.first(), 0
		for _, set := range sets {
			sharing += int(set.rows >> row & 1)
		}
		view := b.view(row)
		if score := sharing * (b.Size + 1 - view.offCenter()); score > most {
			best, most = row, score
		}
	}
	return best
}

// A node stands for the streamed placements that begin with the same queens. Nodes are stored in
// preorder, so the leaves below a node are consecutive.
type node struct {
	queen      diagonals // the diagonals of the last of those queens
	fork       *fork
	first, end int32 // the range of the leaves below the node
	next       int32 // the index of the first node after this subtree
	children   int32
}

// A tree holds the streamed placements that have been generated since the last flush. On a large
// board, the whole tree would not fit in memory.
type tree struct {
	nodes []node
	path  []int32 // the nodes that are still growing, from the root
	limit int     // the size at which the tree is flushed

	leaves []leaf

	leafLimit int // tests set this to override limit
}

// size returns the memory that the tree takes, measured in leaves. A node is as large as three
// leaves.
func (t *tree) size() int { return len(t.leaves) + 3*len(t.nodes) }

// grow adds the node for a partial placement, and the subtree below it. The placement ends with the
// squares of l, and occupies the columns used and the diagonals taken. The argument queen holds the
// diagonals of its last queen.
func (j *joiner) grow(f *fork, l trail, queen diagonals, used Lines, taken diagonals) {
	depth := len(j.path)
	j.path = append(j.path, int32(len(j.nodes)))
	j.nodes = append(j.nodes, node{queen: queen, fork: f, first: int32(len(j.leaves))})
	for _, end := range f.ends {
		j.addLeaves(end.rows, l, end.tableRow, used, taken)
	}
	for _, next := range f.forks {
		untried := j.streamGuide.next(used) & next.row.safe(taken)
		for ; untried != 0 && !j.watch.Ended(); untried &= untried - 1 {
			col := untried.first()
			queen := next.row.crossAt(col)
			j.grow(next, l.then(next.row.squareAt(col)), queen, used|1<<col, taken|queen)
			if j.size() > j.limit {
				j.flush()
			}
		}
	}
	j.close(depth)
	j.path = j.path[:depth]
}

// close ends the growing node at a depth, and drops it if it has no leaf.
func (t *tree) close(depth int) {
	at := t.path[depth]
	n := &t.nodes[at]
	n.end = int32(len(t.leaves))
	n.next = int32(len(t.nodes))
	if n.first == n.end {
		t.nodes = t.nodes[:at]
	} else if depth > 0 {
		t.nodes[t.path[depth-1]].children++
	}
}

// closePath ends all the growing nodes. It returns empty copies of them, from which the tree goes
// on growing after the flush.
func (t *tree) closePath() []node {
	growing := make([]node, len(t.path))
	for depth, at := range slices.Backward(t.path) {
		growing[depth] = node{queen: t.nodes[at].queen, fork: t.nodes[at].fork}
		t.close(depth)
		t.path[depth] = int32(depth)
	}
	return growing
}

// addLeaves fills the last rows of one set in every possible way, and appends the leaves to
// j.leaves.
func (j *joiner) addLeaves(rows []rowView, l trail, tableRow uint32, used Lines, taken diagonals) {
	g := &j.streamGuide
	if len(rows) == 0 {
		j.leaves = append(j.leaves, l.inRow(tableRow+g.index(used)))
		return
	}
	for cols := g.next(used) & rows[0].safe(taken); cols != 0; cols &= cols - 1 {
		l := l.then(rows[0].squareAt(cols.first()))
		used, taken := used|cols.lowest(), taken|rows[0].crossAt(cols.first())
		if len(rows) != 2 {
			j.addLeaves(rows[1:], l, tableRow, used, taken)
			continue
		}
		// Fill the last row here, to save a recursive call.
		leaves := j.leaves
		for cols := g.next(used) & rows[1].safe(taken); cols != 0; cols &= cols - 1 {
			whole := l.then(rows[1].squareAt(cols.first()))
			leaves = append(leaves, whole.inRow(tableRow+g.index(used|cols.lowest())))
		}
		j.leaves = leaves
	}
}
