package lanes

import "slices"

// A level holds partial placements, with one array for each of their masks so
// that a vector load fills its lanes directly.
type level struct {
	free    masks // the columns without a queen
	left    masks // the squares of this level's row attacked along one diagonal
	right   masks // the squares attacked along the other diagonal
	untried masks // the row's legal squares that have not been tried; never empty
	len     int
	_       [56]byte // padding, so that every level starts on a cache line
}

// capacity is the most placements that a level can hold. It is a power of two, so that masking an
// index lets the compiler omit the bounds check.
const capacity = 2048

// masks holds one mask of each placement in a level. It is padded, because arrays that lie a
// multiple of 4096 bytes apart would conflict in the cache.
type masks [capacity + 48]uint32

// A step describes the move from one open row to the next.
type step struct {
	next     rowView    // the children's row, seen from the parents' row
	ahead    [5]rowView // some rows after that, seen from the children's row
	numAhead int
	unseen   uint32 // no columns if ahead is all the remaining rows, else all columns
}

// A rowView describes a row as seen from an earlier row.
type rowView struct {
	gap   uint32 // the distance between the two rows
	legal uint32
}

// An expandFunc expands the placements in parents from index first on. For each one, it makes a
// child that has one more queen, on the parent's lowest untried square.
//
// Parents that still have untried squares stay in their level, packed together. Children that have
// a legal square in their row are appended to children. A kernel may also drop any child or square
// that has no completion. Two such cases are worth detecting:
//
//   - A child leaves one of the rows ahead without a legal square.
//   - No later row can reach a free column, so the child's own row must take it.
//     If there are two such columns, the child has no completion.
//
// A kernel may write one vector past the end of either level.
type expandFunc func(parents, children *level, first int, s *step)

// A Kernel is an expandFunc for one kind of processor.
type Kernel struct {
	Name      string
	Supported bool // whether this processor can run the kernel

	expand expandFunc
}

// Kernels returns the kernels in this build, the fastest first.
func Kernels() []Kernel {
	return append(vectorKernels(), Kernel{Name: "portable", Supported: true, expand: expandPortable})
}

// ChooseKernel returns the kernel with the given name, if this processor supports one. Otherwise it
// returns the fastest kernel that this processor supports.
func ChooseKernel(name string) Kernel {
	kernels := slices.DeleteFunc(Kernels(), func(k Kernel) bool { return !k.Supported })
	return kernels[max(0, slices.IndexFunc(kernels, func(k Kernel) bool { return k.Name == name }))]
}

// expandPortable is the kernel in plain Go, and handles one placement at a time. To pack its
// results without branching, it always stores a result and then advances the index by 0 or 1.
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
