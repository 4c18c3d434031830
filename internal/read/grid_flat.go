package read

// A flat grid has all its squares in one row, or in one column. It is easily mistaken for a list
// or for one row of a larger grid, so without a size it has to be large enough and have a queen.

import (
	"math"
	"strings"

	"github.com/backtrack/backtrack/internal/legal"
)

func cutFlatGrids(lines []line, o *Options) pieces {
	isSmall := len(lines) < 9 && len(lines[0].text) < 9 && o.Size == 0 && !startsWithBracket(lines[0])
	if o.Pairs != "" || isSmall || !o.looksLikeRow(sample(lines, 8)) {
		return nil
	}
	grids := innerLists(lines)
	if grids == nil {
		isColumn := isColumn(lines)
		grids = cutBefore(lines, func(int) bool { return !isColumn })
	}
	_, second := firstTwo(grids)
	for piece := range grids {
		b, err := readFlatGrid(piece, o)
		isLargeEnough := b.Size >= 3 && len(b.Queens) > 0 && (second == nil || b.isFull())
		if err != nil || len(b.Queens) > b.Size || o.Size <= 1 && !isLargeEnough {
			return nil
		}
	}
	return grids
}

// readFlatGrid needs no message, since cutFlatGrids takes only what it can read.
func readFlatGrid(lines []line, o *Options) (Board, error) {
	text := strings.TrimSuffix(strings.Trim(joined(lines, " "), openers+closers+" "), ",")
	count := countCells(text)
	size := int(math.Sqrt(float64(count)))
	if size == 0 || size*size != count || size > MaxGridSize || o.Size != 0 && size != o.Size {
		return Board{}, ErrNoBoard
	}
	g := picture{Board: Board{Size: size, drawn: legal.NewSet(count), restsOn: lineIsWhole}, o: o}
	i := 0
	for cell := range row(text).cells {
		if cell == "" || !g.add(&lines[0], i/size, i%size, cell) || g.seen['_'] != 0 && g.seen['1'] != 0 {
			return Board{}, ErrNoBoard // A line with both _ and 1 is a list.
		}
		i++
	}
	if g.isFull() {
		g.restsOn = noConvention
	}
	return g.finish(lines[0].number)
}
