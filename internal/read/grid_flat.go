package read

// A grid with all its rows on one line, such as 0 1 0 0 0 0 0 1 1 0 0 0 0 0 1 0.

import (
	"math"
	"strings"
)

// isFlatGrid needs the number of squares to be that of the size, if one is known.
// Otherwise a board must be 3 wide or more, and have from one queen to all.
func isFlatGrid(sample []line, s settings) bool {
	text := sample[0].text
	if len(sample) > 1 && (!sample[1].afterGap && !s.several || len(sample[1].text) != len(text)) {
		return false
	}
	if s.marks() == "" && strings.ContainsAny(text, digits[2:]) {
		return false
	}
	if countKind(text, opening) > 1 || strings.Contains(text, ";") || strings.Contains(text, "_") && s.Size == 0 {
		return false
	}
	squares := s.usualSymbols(squaresOf(text))
	if strings.Trim(squares, squareMarks) != "" {
		return false
	}
	width := int(math.Sqrt(float64(len(squares))))
	isOneByOne := countItems(text) == 1 || countItems(text) == len(squares)
	queens := strings.Count(squares, "1") + strings.Count(squares, "Q") + strings.Count(squares, "q")
	switch {
	case len(text) > maxSampleBytes-maxProse: // the sample is cut off
		return isOneByOne && queens > 1 && len(sample) == 1
	case width*width != len(squares) || !isOneByOne || len(sample) == len(squares):
		return false
	case s.Size > 0:
		return width == s.Size && width > 1
	}
	return width >= 3 && queens <= width && (queens > 1 || queens == 1 && !s.FromOne)
}

func (r *reader) readFlatGrid(lines []line) error {
	l := lines[0]
	squares := r.usualSymbols(squaresOf(l.text))
	width := int(math.Sqrt(float64(len(squares))))
	if width*width != len(squares) {
		return l.fail("has %d squares, which make no square board", len(squares))
	}
	rows := make([]line, width)
	for i := range rows {
		rows[i] = l.with(data, squares[i*width:][:width])
	}
	return r.readRows(rows)
}

// flatMatrix spells as squares the numbers that looked like a list, because they are
// on a line each or the size stands in front. No list that is nearly legal has only
// zeros and ones. It returns "" if they are no matrix.
func (r *reader) flatMatrix(values []int32) string {
	width := int(math.Sqrt(float64(len(values))))
	if len(values) == width*width+1 && int(values[0]) == width {
		values = values[1:]
	}
	if width < 3 || len(values) != width*width || r.hasSize() && r.Size != width {
		return ""
	}
	var squares []byte
	queens := 0
	for _, value := range values {
		if value != 0 && value != 1 {
			return ""
		}
		squares = append(squares, byte('0'+value))
		queens += int(value)
	}
	if queens < 2 || queens > width {
		return ""
	}
	return string(squares)
}
