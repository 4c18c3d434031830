package naive

// A Shape is a regular pattern of blocked squares, such as a person might draw. It can be scaled to
// any even board size of 40 or more.
type Shape struct {
	Name   string
	IsDead bool                   // IsDead is true if the board has no solution.
	IsOpen func(n, r, c int) bool // IsOpen reports whether row r, column c is unblocked at size n.
}

// Puzzle returns the shape as a puzzle of the given size.
func (s Shape) Puzzle(size int) Puzzle {
	p := Empty(size)
	for row := range size {
		for col := range size {
			if !s.IsOpen(size, row, col) {
				p.Blocked[Square{row, col}] = true
			}
		}
	}
	return p
}

// off returns the distance of a row or column from the middle of the board, in half squares.
func off(n, line int) int { return abs(2*line - n + 1) }

func radiusSquared(n, r, c int) int { return off(n, r)*off(n, r) + off(n, c)*off(n, c) }

func abs(x int) int { return max(x, -x) }

// between reports whether a row or column lies between low and high percent of the size n.
func between(n, line, low, high int) bool { return low*n < 100*line && 100*line < high*n }

// Shapes returns the fifteen shapes whose solving times the documentation reports.
func Shapes() []Shape {
	return []Shape{
		{"hole", false, func(n, r, c int) bool { return 100*max(off(n, r), off(n, c)) >= 48*n }},
		{"off-center", false, func(n, r, c int) bool { return !between(n, r, 15, 60) || !between(n, c, 30, 75) }},
		{"cross", false, func(n, r, c int) bool { return min(r, n-1-r) >= n/4 || min(c, n-1-c) >= n/4 }},
		{"disc", false, func(n, r, c int) bool { return 10*radiusSquared(n, r, c) <= 11*n*n }},
		{"ring", false, func(n, r, c int) bool { return 10*radiusSquared(n, r, c) >= 3*n*n }},
		{"diamond", false, func(n, r, c int) bool { return 10*(off(n, r)+off(n, c)) >= 6*n }},
		{"ell", false, func(n, r, c int) bool { return 10*max(r, c) >= 4*n }},
		{"band", false, func(n, r, c int) bool { return 100*abs(r-c) <= 65*n }},
		{"stripes", false, func(_, r, c int) bool { return (r+c)%5 != 0 }},

		{"narrow", true, func(n, r, c int) bool { return abs(r-c) < n/2-1 }},
		{"halves", true, func(n, r, c int) bool { return (r < n/2) == (c < n/2) }},
		{"corner", true, func(n, r, c int) bool { return max(r, c) > n/2 }},
		{"pigeons", true, func(n, r, c int) bool { return r >= n/2 || c < n/2-1 }},
		{"wedge", true, func(n, r, c int) bool { return r >= n/2 || abs(r-c) < n/4-1 }},
		{"dark", true, func(_, r, c int) bool { return (r+c)%2 == 0 }},
	}
}

// MoreShapes returns twelve more shapes.
func MoreShapes() []Shape {
	return []Shape{
		{"two-holes", false, func(n, r, c int) bool {
			return !between(n, r, 30, 70) || !between(n, c, 10, 35) && !between(n, c, 65, 90)
		}},
		{"windows", false, func(n, r, c int) bool { return r*5/n%2 == 0 || c*5/n%2 == 0 }},
		{"saltire", false, func(n, r, c int) bool { return 10*abs(off(n, r)-off(n, c)) >= n }},
		{"tee", false, func(n, r, c int) bool { return 3*r < 2*n || 2*off(n, c) < n }},
		{"stairs", false, func(n, r, c int) bool { return c*8/n <= r*8/n+4 }},
		{"lattice", false, func(_, r, c int) bool { return r%3 != 0 || c%3 != 0 }},
		{"target", false, func(n, r, c int) bool { return 6*max(off(n, r), off(n, c))/n != 3 }},
		{"chevron", false, func(n, r, c int) bool { return (r+off(n, c)/2)*6/n != 3 }},

		{"comb", true, func(_, r, c int) bool { return c%2 == 1 || r%2 == 1 && r != 1 }},
		{"pocket", true, func(_, r, c int) bool { return r >= 12 || c < 11 }},
		{"frame", true, func(n, r, c int) bool { return 10*max(off(n, r), off(n, c)) >= 6*n }},
		{"hourglass", true, func(n, r, c int) bool { return off(n, c) <= off(n, r) }},
	}
}

// Tiles returns a chessboard pattern of large open and blocked tiles. At small sizes the board has
// no solution. Only a search can show that, because the board could be filled if fractions of
// queens were allowed.
func Tiles() Shape {
	return Shape{Name: "tiles", IsOpen: func(n, r, c int) bool { return (r*8/n+c*8/n)%2 == 0 }}
}
