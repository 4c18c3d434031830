package count

import (
	"math"
	"math/bits"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// Plan1 names every rule in this file and in plan1_border.go. They are frozen,
// so the plan has its own copy of each, even where the library has the same.
const Plan1 = "plan-1"

// plan1 shares its tasks out down a search tree, so there may be trillions.
//
// The top nodes are the roots: the board itself, or for an empty board its
// classes of borders. Below them, a node's children are the legal squares of
// one line. A node deals its tasks to its children in turn, until it has fewer
// tasks than children. Its first task then counts all its completions, and its
// others are empty.
type plan1 struct {
	board   *Board
	borders []border          // nil if the board itself is the root
	split   func(*Board) line // chooses the line below each node
	tasks   uint64
	turnOf  func(task uint64) uint64

	engine engine // no part of the plan
}

const (
	minBorderSize = 9  // below this, listing the borders takes longer than counting
	maxBorderSize = 32 // and the widest board whose tasks are sized for lanes
)

// newPlan1 returns a plan that means nothing if the watch ends first.
func newPlan1(b *Board, watch *halt.Watch) *plan1 {
	p := &plan1{board: b, split: tightestLine, tasks: 1}
	switch {
	case b.numOpen() < minBorderSize:
	case b.Empty && b.Size <= maxBorderSize:
		p.borders, p.split = borderClasses(b.Size), topRow // the order that the lanes take anyway
		p.tasks = uint64(len(p.borders))
		if b.Size > 20 {
			// Each size takes about eight times as long as the one before.
			p.tasks *= 2 << (3 * (b.Size - 20))
		}
	default:
		p.tasks = tasksFor(b.treeSize(watch), b.Size)
	}
	p.tasks = min(p.tasks, 1<<52)
	p.turnOf = scatter(p.tasks)
	return p
}

func (p *plan1) Name() string  { return Plan1 }
func (p *plan1) Tasks() uint64 { return p.tasks }

// tasksFor makes tasks just large enough to be worth setting up, and lets them
// grow a hundredfold once there are plenty.
func tasksFor(nodes uint64, size int) uint64 {
	const plenty = 1 << 14
	nodesPerTask := uint64(1 << 9)
	if size <= maxBorderSize {
		nodesPerTask = 1 << 15
	}
	return max(1, min(nodes/nodesPerTask, plenty), nodes/(128*nodesPerTask))
}

// task returns the board that task i counts, and how many boards that stands
// for. The board is nil if the task is empty, or if the watch ends first.
func (p *plan1) task(i uint64, watch *halt.Watch) (b *Board, weight uint64) {
	turn, turns := p.turnOf(i), p.tasks
	deal := func(children int) int {
		n := uint64(children)
		child := turn % n
		turn, turns = turn/n, (turns-child+n-1)/n
		return int(child)
	}

	b, weight = p.board.clone(), 1
	if p.borders != nil {
		root := p.borders[deal(len(p.borders))]
		root.placeOn(b)
		weight = uint64(root.images)
	}
	for turns > 1 && b.numOpen() > 0 {
		line := p.split(b)
		children := b.numLegal(line)
		if children == 0 || watch.Ended() {
			return nil, 0
		}
		if uint64(children) > turns {
			break
		}
		b.flip(b.nthLegal(line, deal(children)))
	}
	if turn > 0 {
		return nil, 0
	}
	return b, weight
}

func topRow(b *Board) line {
	for row := range b.Squares.Open(legal.Rows).All() {
		return line{legal.Rows, row}
	}
	return line{}
}

// tightestLine returns the open line with the fewest legal squares. On a tie a
// row goes before a column, then the lower index.
func tightestLine(b *Board) line {
	if l, ok := shortLine(b); ok {
		return l
	}
	best, fewest := line{}, math.MaxInt
	for _, axis := range [2]int{legal.Rows, legal.Cols} {
		for index := range b.Squares.Open(axis).All() {
			n := b.Squares.Count(axis, index)
			if n == 0 {
				return line{axis, index}
			}
			if n < fewest {
				best, fewest = line{axis, index}, n
			}
		}
	}
	return best
}

// shortLine is tightestLine from bit masks. It reports false on a wide board,
// or if every line has more than three squares.
func shortLine(b *Board) (_ line, ok bool) {
	var once, twice, thrice uint64 // the columns with at least that many legal squares
	best := math.MaxInt            // a row's squares, and below them its index
	rows, cols := b.Squares.OpenMasks()
	for ; rows != 0; rows &= rows - 1 {
		row := bits.TrailingZeros64(rows)
		squares := b.Squares.RowMask(row)
		best = min(best, bits.OnesCount64(squares)<<6|row)
		thrice |= twice & squares
		twice |= once & squares
		once |= squares
	}
	for count, enough := range [...]uint64{once, twice, thrice} {
		if short := cols &^ enough; best>>6 > count && short != 0 {
			return line{legal.Cols, bits.TrailingZeros64(short)}, true
		}
	}
	return line{legal.Rows, best & 63}, best>>6 <= 3
}

func (b *Board) nthLegal(l line, n int) square {
	indexes := b.legalSquares(l)
	for range n {
		indexes.Pop()
	}
	return l.square(indexes.Pop())
}

// treeSize estimates the nodes of a search along the tightest lines, once.
func (b *Board) treeSize(watch *halt.Watch) uint64 {
	if !b.estimated {
		b.nodes = estimateNodes(b, tightestLine, watch)
		b.estimated = true
	}
	return b.nodes
}

// estimateNodes is Knuth's estimate of the size of a search tree: along a random
// path, a level has about as many nodes as the product of the choices above it.
// It uses integers, to be the same everywhere.
func estimateNodes(start *Board, split func(*Board) line, watch *halt.Watch) uint64 {
	const ceiling = math.MaxUint64 >> 8
	open := uint64(start.numOpen())
	paths := min(4*open, 128, 1+20_000/(open+1)) // few if they are short, or very long
	b := start.clone()
	var sum, random uint64
	placed := make([]square, 0, open)
	for range paths {
		var nodes uint64
		for width := uint64(1); b.numOpen() > 0 && nodes < ceiling; {
			if watch.Ended() {
				return 0
			}
			line := split(b)
			choices := uint64(b.numLegal(line))
			if choices == 0 {
				break
			}
			width = min(width, ceiling/choices) * choices
			nodes = min(nodes+width, ceiling)
			random = splitMix(random)
			placed = append(placed, b.nthLegal(line, int(random%choices)))
			b.flip(placed[len(placed)-1])
		}
		for ; len(placed) > 0; placed = placed[:len(placed)-1] {
			b.flip(placed[len(placed)-1])
		}
		sum += nodes
	}
	return sum / max(paths, 1)
}

// splitMix is the SplitMix64 hash.
func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// scatter returns a shuffle of the numbers below tasks in which every run is a
// fair sample: it steps by a number near tasks/1.618 that shares no factor with it.
func scatter(tasks uint64) func(uint64) uint64 {
	stride, _ := bits.Mul64(tasks, 0x9e3779b97f4a7c15)
	for ; ; stride++ {
		a, b := tasks, stride
		for b != 0 {
			a, b = b, a%b
		}
		if a == 1 {
			break
		}
	}
	return func(i uint64) uint64 {
		high, low := bits.Mul64(i, stride)
		return bits.Rem64(high, low, tasks)
	}
}
