package backtrack

import (
	"math"
	"math/bits"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
)

// planName stands for every rule in this file and in border.go. A saved count
// is a set of task numbers, which mean something under those rules only. To
// change one, add a plan with a new name and keep this one.
const planName = "plan-1"

// A plan cuts a count into numbered tasks. It depends on the board alone, and
// finds any task from its number, so there may be trillions.
//
// The tasks are shared out down a tree. Its top nodes are the roots: the board
// itself, or for an empty board its classes of borders. Below them, a node's
// children are the legal squares of one line. A node deals its tasks to its
// children in turn, until it has fewer tasks than children. Its first task then
// counts all its completions, and its others are empty.
type plan struct {
	board   *Board
	borders []border // nil if the board itself is the root
	split   Strategy // chooses the line below each node
	tasks   uint64
	stride  uint64 // scatters the tasks, so that every run of them is a fair sample
}

const (
	minBorderSize = 9 // below this, listing the borders takes longer than counting
	maxTasks      = 1 << 52
)

// newPlan returns false if the watch ends first.
func newPlan(b *Board, watch *halt.Watch) (*plan, bool) {
	p := &plan{board: b, split: MRVLines{}, tasks: 1}
	switch {
	case b.numOpen() < minBorderSize:
	case b.isEmpty() && b.size <= lanes.Width:
		p.borders, p.split = borderClasses(b.size), RowOrder{} // the order that the lanes take anyway
		p.tasks = uint64(len(p.borders))
		if b.size > 20 {
			// Each size takes about eight times as long as the one before.
			p.tasks *= 2 << (3 * (b.size - 20))
		}
	default:
		nodes, ok := estimateNodes(b, p.split, watch)
		if !ok {
			return nil, false
		}
		p.tasks = tasksFor(nodes, b.size)
	}
	p.tasks = min(p.tasks, maxTasks)
	p.stride = goldenStride(p.tasks)
	return p, true
}

// tasksFor makes tasks just large enough to be worth setting up, and lets them
// grow a hundredfold once there are plenty.
func tasksFor(nodes uint64, size int) uint64 {
	const plenty = 1 << 14
	nodesPerTask := uint64(1 << 9)
	if size <= lanes.Width {
		nodesPerTask = 1 << 15
	}
	return max(1, min(nodes/nodesPerTask, plenty), nodes/(128*nodesPerTask))
}

// goldenStride returns a number near tasks/1.618 that shares no factor with tasks.
func goldenStride(tasks uint64) uint64 {
	stride, _ := bits.Mul64(tasks, 0x9e3779b97f4a7c15)
	for ; ; stride++ {
		a, b := tasks, stride
		for b != 0 {
			a, b = b, a%b
		}
		if a == 1 {
			return stride
		}
	}
}

// task returns the board that task i counts, and how many boards that stands
// for. The board is nil if the task is empty, or if the watch ends first.
func (p *plan) task(i uint64, watch *halt.Watch) (b *Board, weight uint64) {
	high, low := bits.Mul64(i, p.stride)
	turn, turns := bits.Rem64(high, low, p.tasks), p.tasks
	deal := func(children int) int {
		n := uint64(children)
		child := turn % n
		turn, turns = turn/n, (turns-child+n-1)/n
		return int(child)
	}

	b, weight = p.board.Clone(), 1
	if p.borders != nil {
		root := p.borders[deal(len(p.borders))]
		root.placeOn(b)
		weight = uint64(root.images)
	}
	b.squares.KeepCounts()
	for turns > 1 && b.numOpen() > 0 {
		line := p.split.Next(b)
		children := b.NumLegal(line)
		if children == 0 || watch.Ended() {
			return nil, 0
		}
		if uint64(children) > turns {
			break
		}
		b.put(b.nthLegal(line, deal(children)))
	}
	if turn > 0 {
		return nil, 0
	}
	return b, weight
}

func (b *Board) nthLegal(l Line, n int) (s Square) {
	for s = range b.LegalSquares(l) {
		if n--; n < 0 {
			break
		}
	}
	return s
}

// estimateNodes is Knuth's estimate of the size of a search tree: along a random
// path, a level has about as many nodes as the product of the choices above it.
// It uses integers, to be the same everywhere, and returns false if the watch
// ends first.
func estimateNodes(start *Board, strategy Strategy, watch *halt.Watch) (uint64, bool) {
	const ceiling = math.MaxUint64 >> 8
	open := uint64(start.numOpen())
	paths := min(4*open, 128, 1+20_000/(open+1)) // few if they are short, or very long
	b := start.Clone()
	b.squares.KeepCounts()
	var sum, random uint64
	var placed []Square
	for range paths {
		var nodes uint64
		for width := uint64(1); b.numOpen() > 0 && nodes < ceiling; {
			if watch.Ended() {
				return 0, false
			}
			line := strategy.Next(b)
			choices := uint64(b.NumLegal(line))
			if choices == 0 {
				break
			}
			width = min(width, ceiling/choices) * choices
			nodes = min(nodes+width, ceiling)
			random = scramble(random)
			placed = append(placed, b.nthLegal(line, int(random%choices)))
			b.put(placed[len(placed)-1])
		}
		for ; len(placed) > 0; placed = placed[:len(placed)-1] {
			b.lift(placed[len(placed)-1])
		}
		sum += nodes
	}
	return sum / max(paths, 1), true
}
