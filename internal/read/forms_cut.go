package read

import (
	"iter"
	"slices"
	"strings"
)

// A block is cut into boards, since only a form knows where its board ends.

// boardsOf yields a reader for each board of the blocks, ready to read.
func boardsOf(blocks []block, s settings) iter.Seq[*reader] {
	return func(yield func(*reader) bool) {
		for i, b := range blocks {
			for isFirst := true; isFirst || len(b.body) > 0; isFirst = false {
				r := b.cutBoard(s, i == len(blocks)-1)
				for _, part := range r.split() {
					if !yield(part) {
						return
					}
				}
			}
		}
	}
}

// cutBoard takes the first board off a block, with the lines that go with it.
func (b *block) cutBoard(s settings, isLast bool) *reader {
	r := &reader{settings: s, caption: b.caption}
	if startsWithSize(b.body) {
		r.sizes = []line{b.body[0].with(size, "n="+strings.TrimSpace(b.body[0].text))}
		b.body = b.body[1:]
	}
	if len(b.body) > 0 {
		b.cutBody(r)
	}
	if isLast && isCountOfBoards(b.body, s) {
		at, _ := slices.BinarySearchFunc(b.skipped, b.body[0].number, compareNumber)
		b.skipped = slices.Insert(b.skipped, at, b.body[0].with(prose, b.body[0].text))
		b.body = nil
	}

	cutBefore := func(lines *[]line) []line {
		n := len(*lines)
		if len(b.body) > 0 {
			n, _ = slices.BinarySearchFunc(*lines, r.body[len(r.body)-1].number+1, compareNumber)
		}
		before := (*lines)[:n:n]
		*lines = (*lines)[n:]
		return before
	}
	r.sizes = append(cutBefore(&b.sizes), r.sizes...)
	r.skipped = cutBefore(&b.skipped)
	if len(r.body) > 0 && (len(r.skipped) == 0 || r.skipped[0].number > r.body[0].number) {
		r.skipped = slices.Concat(b.heading, r.skipped)
	}
	return r
}

// cutBody finds the form of the first board, and where it ends.
func (b *block) cutBody(r *reader) {
	s := r.settings
	if stated := slices.Concat(r.sizes, b.sizes[:min(len(b.sizes), 1)]); s.Size == 0 && len(stated) > 0 {
		s.Size, _, _ = sizeIn(stated[0]) // an error comes again
	}
	b.dropEmptyRowsAboveAList(s)
	r.form = formOf(b.body, s)
	start := 0
	for !r.form.keepsTabs && isBlank(b.body[start]) {
		start++
	}
	end := start + 1
	if r.form.extent != nil {
		end = start + r.form.extent(b.body[start:], s)
	}
	if every(b.body[end:], isBlank) {
		end = len(b.body)
	}
	r.body = b.body[:end:end]
	b.body = b.body[end:]
	b.dropEmptyRows(s)
}

// emptyRows counts those at the start, up to a gap.
func (b *block) emptyRows() int {
	if len(b.body) == 0 || !isEmptyRow(b.body[0]) {
		return 0
	}
	return countUntil(b.body, func(next line) bool { return next.afterGap || !isEmptyRow(next) })
}

// dropEmptyRows drops those that a spreadsheet saved below a board, unless they
// are an empty grid, or start a grid.
func (b *block) dropEmptyRows(s settings) {
	n := b.emptyRows()
	if n == 0 || s.isSquare(b.body[:n]) {
		return
	}
	if n == len(b.body) || !formOf(b.body[n:], s).isGrid {
		b.body = b.body[n:]
	}
}

// dropEmptyRowsAboveAList drops those that a spreadsheet has below a title.
func (b *block) dropEmptyRowsAboveAList(s settings) {
	n := b.emptyRows()
	if n > 0 && n < len(b.body) && isWholeList(b.body[n].text, s) && !s.isSquare(b.body[:n]) {
		b.body = b.body[n:]
	}
}

func compareNumber(l line, number int32) int { return int(l.number - number) }

// startsWithSize reports whether the first line is a number on its own that is
// not the start of a column of numbers, a row of a matrix, or column labels.
func startsWithSize(lines []line) bool {
	if len(lines) < 2 || !isLoneNumber(lines[0]) {
		return false
	}
	number, next := strings.TrimSpace(lines[0].text), strings.TrimSpace(head(lines[1].text))
	isAsWide := len(number) >= 3 && len(number) == len(next[strings.LastIndexAny(next, " |")+1:])
	if number[0] == '0' || next == "" || isAsWide {
		return false
	}
	value := strings.TrimFunc(next, isSeparator)
	return countItems(next) != 1 || !isInteger(value) && !isNothing(value)
}

// split returns a reader for each of the boards that r has side by side.
func (r *reader) split() []*reader {
	if r.form.parts == nil {
		return []*reader{r}
	}
	parts := r.form.parts(filled(r.body), r.settings)
	if len(parts) == 0 {
		return []*reader{r}
	}
	readers := make([]*reader, len(parts))
	for i := range parts {
		part := *r
		part.body = parts[i : i+1]
		part.form = formOf(part.body, r.settings)
		part.skipped = slices.Clip(r.skipped)
		readers[i] = &part
	}
	return readers
}

// apartFromSize returns a size that has a blank line on each side as a board of its
// own, and the rest as another, in their order. It returns nil if there is no such size.
func (r *reader) apartFromSize() []*reader {
	if len(r.sizes) != 1 || len(r.body) == 0 || !r.sizes[0].afterBlank {
		return nil
	}
	stated := r.sizes[0]
	alone := &reader{settings: r.settings, sizes: r.sizes}
	alone.doubt("line %d is read as an empty board, since it is not the size of the board beside it", stated.number)
	rest := *r
	rest.sizes = nil
	switch {
	case stated.number > r.body[len(r.body)-1].number:
		return []*reader{&rest, alone}
	case stated.number+1 < r.body[0].number:
		return []*reader{alone, &rest}
	}
	return nil
}
