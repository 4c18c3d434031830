package lanes

// A level holds partial placements, with one array for each of their masks so
// that a vector load fills its lanes directly.
type level struct {
	free    masks // the columns without a queen
	left    masks // the squares of this level's row attacked along one diagonal
	right   masks // and along the other
	untried masks // its legal squares that have had no turn; never none
	len     int
	_       [56]byte // so that the next level starts a cache line too
}

// capacity is a power of two, so that masking an index spares its bounds check.
const capacity = 2048

// masks has some slack, since arrays 4096 bytes apart would fight over the cache.
type masks [capacity + 48]uint32

// A step describes the move from one open row to the next.
type step struct {
	next     rowView    // the children's row, seen from the parents'
	ahead    [5]rowView // some rows after that, seen from the children's
	numAhead int
	unseen   uint32 // no columns if ahead is all the remaining rows, else all columns
}

type rowView struct {
	gap   uint32 // rows apart
	legal uint32
}

// An expandFunc gives each placement of parents from index first on a queen on
// its lowest untried square.
//
// Parents that have squares left stay, packed in place. Children that have a
// legal square in their row are appended to children. A kernel may also drop
// any child or square that has no completion, and these are worth finding:
//
//   - a child that leaves one of the rows ahead without a square;
//   - a free column that no later row can reach, which the child's own row must
//     take. If there are two, the child is dead.
//
// A kernel may write one vector past the end of either level.
type expandFunc func(parents, children *level, first int, s *step)

// A Kernel is an expandFunc for one kind of processor.
type Kernel struct {
	Name      string
	Supported bool // on this processor

	expand expandFunc
}

// Kernels returns the kernels in this build, the fastest first.
func Kernels() []Kernel {
	return append(vectorKernels(), Kernel{Name: "portable", Supported: true, expand: expandPortable})
}

// expandPortable has one lane. It packs without branching: it always stores,
// and advances the index by 0 or 1.
func expandPortable(parents, children *level, first int, s *step) {
	const index = capacity - 1
	kept, born := first, children.len
	gap, legal := s.next.gap%Width, s.next.legal
	for i := first; i < parents.len; i++ {
		free, left, right := parents.free[i&index], parents.left[i&index], parents.right[i&index]
		untried := parents.untried[i&index]
		rest := untried & (untried - 1)
		queen := untried ^ rest

		at := kept & index
		parents.free[at], parents.left[at], parents.right[at], parents.untried[at] = free, left, right, rest
		kept += isNonzero(rest)

		free, left, right = free^queen, (left|queen)<<gap, (right|queen)>>gap
		untried = legal & free &^ (left | right)
		at = born & index
		children.free[at], children.left[at], children.right[at], children.untried[at] = free, left, right, untried
		born += isNonzero(untried)
	}
	parents.len, children.len = kept, born
}

func isNonzero(x uint32) int { return int(-uint64(x) >> 63) }
