package count

import (
	"iter"
	"slices"
	"sort"

	"github.com/backtrack/backtrack/internal/colors"
)

// Plan2 is the name of the plan that this file and plan2_groups.go define, together with the
// function scatter in plan1.go. Saved counts depend on its rules, so they must never change.
const Plan2 = "plan-2"

const maxPlan2Size = 30

// plan2 divides the sum that package colors computes. That package counts the queens on dark
// squares and on light squares separately. Each term of its sum is given by four sets of lines for
// the dark queens: even rows x, odd rows y, even columns u and odd columns v.
//
// The size of x determines the sizes of the other three sets, and the terms with one size of x are
// called a split. Within a split, the sets of each kind are divided into groups. A box combines one
// group each of x, y and u with every v, and a task is a box or a piece of a box. A task says which
// terms to add and what weight each has, but not how to compute them.
//
// On an empty board, each symmetry maps groups to groups. Among the symmetric images of a
// combination of four groups, only the lexicographically greatest is counted. Its weight is the
// number of distinct images.
type plan2 struct {
	board *Board
	shortcuts
	runs   []run
	boxes  uint64
	turnOf func(box uint64) uint64 // gives a box's position in the order of the runs
	pieces uint64                  // the number of pieces into which each group of rows is divided
}

// shortcuts are the symmetries in use. Tests turn them off.
type shortcuts struct{ flips, transposition bool }

// A run holds the boxes that combine one group of x with the first numY groups of y and the first
// numU groups of u.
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
	// Whole boxes are the fastest to count. But on the largest boards a whole box takes too long,
	// and small boards have too few boxes to make parts of equal size.
	if b.Size >= 24 || parts > 1 && p.boxes < 1024 {
		p.pieces = 2
	}
	return p
}

func (p *plan2) Name() string  { return Plan2 }
func (p *plan2) Tasks() uint64 { return p.boxes * p.pieces * p.pieces }

// A split holds the groups for one number of dark queens in even rows.
type split struct {
	xs, ys, us, vs []group
	weight         uint8

	// complement is nil unless flipping the board maps the split to itself. Then complement[i]
	// is the index of the group that holds the complements of the sets in group i.
	complement []int
}

// splits returns the splits of the board. There is always at least one, because the board has as
// many open rows as open columns.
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
			// Turning the board upside down reverses x and y, and mirroring it reverses u and v. So
			// for x and for u, one set can stand for both itself and its reverse.
			s.xs = cut(firstOnly(withReverses(xs[a], even)))
			s.ys = cut(withReverses(ys[b], odd))
			s.us, s.vs = s.xs, s.ys
		case 4*a > size:
			continue // a flip swaps the colors, which maps this split to a lower one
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

// weight returns the weight of a combination of groups of x, y, u and v. The weight is 0 if a
// symmetric image of the combination is counted in its place.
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

// Box returns the terms of a task.
func (p *plan2) Box(task uint64) colors.Box {
	turn := p.turnOf(task % p.boxes)
	later := sort.Search(len(p.runs), func(i int) bool { return p.runs[i].firstTurn > turn })
	r := p.runs[later-1]
	y, u := int(turn-r.firstTurn)/r.numU, int(turn-r.firstTurn)%r.numU
	// The tasks go through all the boxes several times, and take a different piece of each box in
	// each round.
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

// openings yields the boards on which a task counts the symmetric solutions of an empty board. Each
// board has queens in the top few rows. The columns of those queens are the digits of a number, and
// the numbers are dealt to the tasks in rotation.
func (p *plan2) openings(task uint64) iter.Seq[*Board] {
	size, tasks := uint64(p.board.Size), p.Tasks()
	rows, numbers := 0, uint64(1)
	for ; numbers < tasks && rows < p.board.Size; rows++ {
		numbers *= size
	}
	return func(yield func(*Board) bool) {
		for number := scatter(tasks)(task); number < numbers; number += tasks {
			if b := p.opening(number, rows); b != nil && !yield(b) {
				return
			}
		}
	}
}

// opening returns the board whose top rows have queens in the columns that the digits give, in base
// Size. It returns nil if those queens attack each other.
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
