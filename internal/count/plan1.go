package count

import (
	"math"
	"math/big"
	"math/bits"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/scramble"
)

// Plan1 is the name of the plan that this file and plan1_border.go define. Saved counts depend on
// its rules, so they must never change. That is why the plan has its own code for estimating a
// tree. Tests pin its tasks by a digest.
const Plan1 = "plan-1"

// plan1 distributes its tasks down a search tree. It never lists the tasks, so there may be
// trillions of them.
//
// The tree has one root, the board itself, unless the board is empty and has a size from
// minBorderSize to maxBorderSize. Then there is a root for each class of borders (see
// plan1_border.go). The children of a node are the legal squares of one line. A node deals its
// tasks to its children in rotation, like cards. If a node has fewer tasks than children, its first
// task counts all the completions of the node, and its other tasks are empty.
type plan1 struct {
	board   *Board
	borders []border                // nil if the board itself is the root
	split   func(*Board) legal.Line // chooses the line below each node
	tasks   uint64
	turnOf  func(task uint64) uint64 // gives a task's position in the deal

	usesLanes bool // whether the lanes engine counts the tasks; this does not affect what the tasks are
}

const (
	minBorderSize = 9  // on a smaller board, listing the borders takes longer than counting
	maxBorderSize = 32 // also the largest board whose tasks are sized for the lanes engine
)

// newPlan1 returns plan-1 for b. If the watch ends first, the plan is meaningless.
func newPlan1(b *Board, watch *halt.Watch) *plan1 {
	p := &plan1{board: b, split: tightestLine, tasks: 1, usesLanes: suitsLanes(b, watch)}
	switch {
	case b.numOpen() < minBorderSize:
	case b.Empty && b.Size <= maxBorderSize:
		p.borders, p.split = borderClasses(b.Size), topRow // the order that the lanes engine uses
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

// tasksFor returns the number of tasks for a search tree with the given number of nodes. It makes
// each task just large enough to be worth setting up. Once there are plenty of tasks, it lets them
// grow to 128 times that size before it adds more.
func tasksFor(nodes uint64, size int) uint64 {
	const plenty = 1 << 14
	nodesPerTask := uint64(1 << 9)
	if size <= maxBorderSize {
		nodesPerTask = 1 << 15
	}
	return max(1, min(nodes/nodesPerTask, plenty), nodes/(128*nodesPerTask))
}

// task returns the board that task i counts, and the number of symmetric boards that it stands for.
// The board is nil if the task is empty, or if the watch ends first.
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

func topRow(b *Board) legal.Line {
	return legal.Line{Axis: legal.Rows, Index: b.Squares.FirstOpenRow()}
}

func tightestLine(b *Board) legal.Line { return b.Squares.TightestLine() }

func (b *Board) nthLegal(l legal.Line, n int) square {
	indexes := b.legalSquares(l)
	for range n {
		indexes.Pop()
	}
	row, col := l.Square(indexes.Pop())
	return square{row, col}
}

// treeSize estimates the number of nodes in a search that always branches on the tightest line. It
// caches the result.
func (b *Board) treeSize(watch *halt.Watch) uint64 {
	if b.nodes == 0 {
		b.nodes = estimateNodes(b, tightestLine, watch)
	}
	return b.nodes
}

// estimateNodes returns Knuth's estimate of the size of a search tree. It follows random paths from
// the root, and takes the number of nodes at each level to be the product of the numbers of choices
// above that level. It uses only integers, so the result is the same on every platform.
func estimateNodes(start *Board, split func(*Board) legal.Line, watch *halt.Watch) uint64 {
	const ceiling = math.MaxUint64 >> 8
	open := uint64(start.numOpen())
	paths := min(4*open, 128, 1+20_000/(open+1)) // take few paths if they are short or very long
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
			random = scramble.Word(random)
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

// scatter returns a permutation of the numbers below tasks. It spreads any range of consecutive
// numbers evenly, so that the range is a fair sample of the whole. The permutation multiplies by a
// stride near tasks/1.618 that has no common factor with tasks.
func scatter(tasks uint64) func(uint64) uint64 {
	stride, _ := bits.Mul64(tasks, 0x9e3779b97f4a7c15)
	for new(big.Int).GCD(nil, nil, big.NewInt(int64(tasks)), big.NewInt(int64(stride))).Int64() != 1 {
		stride++
	}
	return func(i uint64) uint64 {
		high, low := bits.Mul64(i, stride)
		return bits.Rem64(high, low, tasks)
	}
}
