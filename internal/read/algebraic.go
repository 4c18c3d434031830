package read

// Squares as chess names them, such as b4 or Qd5. Rank 1 is the bottom row.

import (
	"strings"
)

var algebraicSquare = pattern(`^(?i)q?([a-z])(\d+)$`)

func isAlgebraic(sample []line, _ settings) bool {
	first, _ := cutToken(strings.TrimLeftFunc(head(sample[0].text), isSeparator))
	if first.text == "" || !isLetter(first.text[0]) || !algebraicSquare().MatchString(first.text) {
		return false
	}
	// A grid's labels may be c0 or r1, but then it has squares too.
	for _, text := range items(sample[:min(len(sample), 3)]...) {
		if strings.Trim(text, squareMarks+":") == "" {
			return false
		}
	}
	return len(sample) == 1 || !strings.EqualFold(first.text, "c0") || !isColumnLabels(sample[0].text)
}

// algebraicExtent takes a line with a queen for every row as a board by itself.
func algebraicExtent(lines []line, s settings) int {
	isFull := func(l line) bool { return s.Size > 1 && countItems(l.text) == s.Size }
	if isFull(lines[0]) {
		return 1
	}
	if s.several && strings.HasPrefix(lines[0].text, "[") {
		return untilClosed(lines)
	}
	return countUntil(lines, func(next line) bool {
		return s.endsSquares(next) || isFull(next) || next.afterGap && !isAlgebraic([]line{next}, s)
	})
}

func algebraicParts(lines []line, s settings) []line {
	if !strings.HasPrefix(lines[0].text, "[") || !s.several {
		return nil
	}
	return listParts(lines, s)
}

func (r *reader) readAlgebraic(lines []line) error {
	if err := r.checkHeading(writeBlocks); err != nil {
		return err
	}
	if err := r.startStated(lines[0], false); err != nil {
		return err
	}
	r.doubtBlank(lines)
	for l, name := range items(lines...) {
		if strings.EqualFold(name, "and") {
			continue
		}
		match := algebraicSquare().FindStringSubmatch(strings.TrimSuffix(name, "."))
		if match == nil {
			return l.fail("has %s, which is no square such as b4", short(name))
		}
		rank, err := l.integer(match[2])
		if err != nil {
			return err
		}
		file := int(strings.ToLower(match[1])[0] - 'a')
		if rank < 1 || rank > r.Size || file >= r.Size {
			return l.fail("has %s, which is off a board of size %d", name, r.Size)
		}
		if err := l.blameItem(name, r.board.Queen(r.Size-rank, file)); err != nil {
			return err
		}
	}
	return nil
}
