package count

import (
	"iter"
	"slices"
	"sort"

	"github.com/backtrack/backtrack/internal/colors"
)

// Plan2 names every rule in this file and in plan2_groups.go, and the scatter
// that it shares with plan-1. They are frozen.
const Plan2 = "plan-2"

const maxPlan2Size = 30

// plan2 cuts up the sum of package colors. A term of it is four sets of lines
// for the dark queens: even rows x, odd rows y, even columns u and odd columns v.
//
// The size of x fixes the sizes of the other three, and is called a split. In
// each split, the sets of each kind are cut into groups. A box is one group
// each of x, y and u, with every v, and a task is a box or a piece of one. It
// says which terms to add and what each weighs, and nothing about how.
//
// On an empty board the symmetries carry groups to groups. Of the images of
// four groups only the greatest is counted, and weighs as many as they are.
type plan2 struct {
	board *Board
	shortcuts
	runs   []run
	boxes  uint64
	turnOf func(box uint64) uint64
	pieces uint64 // into how many each group of rows is cut again
}

// shortcuts are the symmetries in use. Tests turn them off.
type shortcuts struct{ flips, transposition bool }

// A run is the boxes of one group of x, which meets the first so many groups of y and of u.
type run struct {
	*split
	x, numY, numU int
	firstTurn     uint64
}

func newPlan2(b *Board, parts int, s shortcuts) *plan2 {
	p := &plan2{board: b, shortcuts: s, pieces: 1}
	for _, split := range p.splits() {
		for x := range split.xs {
			r := run{split, x, len(split.ys), len(split.us), p.boxes}
			if split.complement != nil && split.complement[x] > x {
				continue
			}
			if p.transposition {
				r.numU = x + 1
			}
			if p.flips && b.Size%2 == 0 {
				r.numY = x + 1
			}
			p.runs = append(p.runs, r)
			p.boxes += uint64(r.numY * r.numU)
		}
	}
	p.turnOf = scatter(p.boxes)
	// Whole boxes are the quickest, but too long on the largest boards, and too
	// few on small ones to make even parts.
	if b.Size >= 24 || parts > 1 && p.boxes < 1024 {
		p.pieces = 2
	}
	return p
}

func (p *plan2) Name() string  { return Plan2 }
func (p *plan2) Tasks() uint64 { return p.boxes * p.pieces * p.pieces }

// A split is the groups for one number of dark queens in even rows.
type split struct {
	xs, ys, us, vs []group
	weight         uint8
	complement     []int // by group, if flipping the board keeps the split: the group of the other lines
}

// splits returns at least one, since the open rows and columns can be paired.
func (p *plan2) splits() (splits []*split) {
	size := p.board.Size
	rows, cols := p.board.Squares.OpenMasks()
	even, odd := colors.Even&(1<<size-1), colors.Odd&(1<<size-1)
	xs, ys := subsets(colors.Lines(rows), even), subsets(colors.Lines(rows), odd)
	us, vs := xs, ys
	if cols != rows {
		us, vs = subsets(colors.Lines(cols), even), subsets(colors.Lines(cols), odd)
	}
	for a := range min(len(xs), len(us)) {
		// The light queens fill the other even columns and the other odd rows.
		b := a - len(us) + len(ys)
		if b < 0 || b >= len(vs) {
			continue
		}
		s := &split{weight: 1}
		switch {
		case !p.flips:
			s.xs, s.ys = cut(singly(xs[a])), cut(singly(ys[b]))
			s.us, s.vs = cut(singly(us[a])), cut(singly(vs[b]))
		case size%2 == 1:
			// A flip reverses x and y, and a mirror u and v. So one of a set and
			// its reverse will do for x, and for u.
			s.xs = cut(firstOnly(withReverses(xs[a], even)))
			s.ys = cut(withReverses(ys[b], odd))
			s.us, s.vs = s.xs, s.ys
		case 4*a > size:
			continue // a flip swaps the colors, and so this split with a lower one
		default:
			if 4*a == size {
				s.xs, s.complement = cutWithComplements(withReverses(xs[a], even), even)
			} else {
				s.xs = cut(withReverses(xs[a], even))
				s.weight = 2
			}
			for _, g := range s.xs {
				s.ys = append(s.ys, g.mapped(func(l colors.Lines) colors.Lines { return l << 1 }))
			}
			s.us, s.vs = s.xs, s.ys
		}
		splits = append(splits, s)
	}
	return splits
}

// weight returns how many times the groups x, y, u and v count.
func (p *plan2) weight(s *split, groups [4]int) uint8 {
	images := append(make([][4]int, 0, Symmetries), groups)
	add := func(image func(x, y, u, v int) [4]int) {
		for _, g := range images {
			images = append(images, image(g[0], g[1], g[2], g[3]))
		}
	}
	if p.transposition {
		add(func(x, y, u, v int) [4]int { return [4]int{u, v, x, y} })
	}
	if p.flips && p.board.Size%2 == 0 { // a half turn
		add(func(x, y, u, v int) [4]int { return [4]int{y, x, v, u} })
	}
	if other := s.complement; other != nil { // a mirror
		add(func(x, y, u, v int) [4]int { return [4]int{other[x], other[y], other[v], other[u]} })
	}
	same := 0
	for _, image := range images {
		order := slices.Compare(image[:], groups[:])
		if order > 0 {
			return 0
		}
		if order == 0 {
			same++
		}
	}
	return uint8(len(images)/same) * s.weight
}

// box returns the terms of a task.
func (p *plan2) box(task uint64) colors.Box {
	turn := p.turnOf(task % p.boxes)
	later := sort.Search(len(p.runs), func(i int) bool { return p.runs[i].firstTurn > turn })
	r := p.runs[later-1]
	y, u := int(turn-r.firstTurn)/r.numU, int(turn-r.firstTurn)%r.numU
	// Each round of the boxes takes another piece of each.
	round := task/p.boxes + turn
	piece := func(g group, i uint64) group {
		n := uint64(len(g))
		i %= p.pieces
		return g[n*i/p.pieces : n*(i+1)/p.pieces]
	}
	box := colors.Box{EvenRows: piece(r.xs[r.x], round), OddRows: piece(r.ys[y], round/p.pieces), EvenCols: r.us[u]}
	for v, g := range r.vs {
		if weight := p.weight(r.split, [4]int{r.x, y, u, v}); weight > 0 {
			for _, share := range g {
				box.OddCols = append(box.OddCols, colors.Share{Lines: share.Lines, Weight: weight})
			}
		}
	}
	return box
}

// openings yields the boards on which a task counts the symmetric solutions of
// an empty board. The columns of the top few queens are the digits of a number,
// and the tasks take those numbers in turn.
func (p *plan2) openings(task uint64) iter.Seq[*Board] {
	size, tasks := uint64(p.board.Size), p.Tasks()
	rows, numbers := 0, uint64(1)
	for ; numbers < tasks && rows < p.board.Size; rows++ {
		numbers *= size
	}
	return func(yield func(*Board) bool) {
		for number := scatter(tasks)(task); number < numbers; number += tasks {
			b := p.opening(number, rows)
			if b == nil {
				continue
			}
			if !yield(b) {
				return
			}
		}
	}
}

// opening returns the board of a number, or nil if its queens attack each other.
func (p *plan2) opening(digits uint64, rows int) *Board {
	b := p.board.clone()
	base := uint64(b.Size)
	for row := range rows {
		queen := square{row, int(digits % base)}
		if !b.isLegal(queen) {
			return nil
		}
		b.flip(queen)
		digits /= base
	}
	return b
}
