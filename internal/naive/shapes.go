package naive

// A Shape is a board as a person would draw it, at any even size from 40.
type Shape struct {
	Name   string
	IsDead bool
	IsOpen func(n, r, c int) bool // for the square in row r and column c, at size n
}

// Puzzle returns the shape at one size.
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

// off is how far a line is from the middle, in half squares.
func off(n, line int) int { return abs(2*line - n + 1) }

func radiusSquared(n, r, c int) int { return off(n, r)*off(n, r) + off(n, c)*off(n, c) }

func abs(x int) int { return max(x, -x) }

// between reports whether a line is between two percentages of the size.
func between(n, line, low, high int) bool { return low*n < 100*line && 100*line < high*n }

// Shapes are the fifteen that the manual times.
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

// MoreShapes are a dozen others.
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

// Tiles is a chessboard of blocks. Fractions of queens can fill it, so only a
// search shows that it is dead at small sizes.
func Tiles() Shape {
	return Shape{Name: "tiles", IsOpen: func(n, r, c int) bool { return (r*8/n+c*8/n)%2 == 0 }}
}
