package count

// A border is the queens on the four edges of a board. Every solution has a border, and rotating or
// reflecting the solution does the same to its border. The rotations and reflections of a border
// are its images, and together they form a class. It is enough to count the completions of one
// border in each class, and to multiply by the number of images.
type border struct {
	top, bottom int8 // the columns of the queens in the first and last row
	left, right int8 // the rows of the queens in the first and last column
	images      int8 // the number of different borders in the class
}

// borderClasses returns one border of each class, for a size from 4 to 32.
// Borders that take about as long to count are neighbors, so that an even
// sample of the list is a fair share of the work.
func borderClasses(size int) []border {
	var classes, cornered []border
	last := int8(size - 1)
	for left := range last + 1 {
		// In the cheapest image of a class, the left and right queens are on average no higher than
		// the middle row.
		for right := last - left; right <= last; right++ {
			for top := range last + 1 {
				for bottom := range last + 1 {
					b := border{top: top, bottom: bottom, left: left, right: right}
					b.images = b.imagesIfCheapest(last)
					if b.images == 0 || !b.isLegal(size) {
						continue
					}
					if top%last == 0 || bottom%last == 0 { // a corner queen leaves one more row open
						cornered = append(cornered, b)
					} else {
						classes = append(classes, b)
					}
				}
			}
		}
	}
	return append(classes, cornered...)
}

// imagesIfCheapest returns the size of b's class, or 0 if another image costs less.
func (b border) imagesIfCheapest(last int8) int8 {
	cost, same := b.cost(last), int8(0)
	for range 2 {
		b = border{top: b.left, bottom: b.right, left: b.top, right: b.bottom} // flip about the diagonal
		for range 2 {
			b = border{top: b.bottom, bottom: b.top, left: last - b.left, right: last - b.right} // upside down
			for range 2 {
				b = border{top: last - b.top, bottom: last - b.bottom, left: b.right, right: b.left} // mirrored
				if other := b.cost(last); other < cost {
					return 0
				} else if other == cost {
					same++
				}
			}
		}
	}
	return Symmetries / same
}

// cost ranks the images of a border. It is lowest for the image that is quickest to count from the
// top row down, which is the one whose left and right queens are nearest the middle row, and then
// lowest on the board. Different borders never have the same cost.
func (b border) cost(last int8) int {
	left, right, edge := int(b.left), int(b.right), int(last)
	offCenter := abs(2*left-edge) + abs(2*right-edge)
	return offCenter<<21 | (63-left-right)<<15 | left<<10 | int(b.top)<<5 | int(b.bottom)
}

// queens returns the squares of the four queens. A queen in a corner appears twice.
func (b border) queens(size int) [4]square {
	return [4]square{{0, int(b.top)}, {size - 1, int(b.bottom)}, {int(b.left), 0}, {int(b.right), size - 1}}
}

func (b border) isLegal(size int) bool {
	queens := b.queens(size)
	for i, p := range queens {
		for _, q := range queens[:i] {
			if p != q && (p.row == q.row || p.col == q.col || abs(p.row-q.row) == abs(p.col-q.col)) {
				return false
			}
		}
	}
	return true
}

func (b border) placeOn(empty *Board) {
	for _, s := range b.queens(empty.Size) {
		if empty.isLegal(s) {
			empty.flip(s)
		}
	}
}

func abs(x int) int { return max(x, -x) }
