package read

// The first field of a FEN or EPD record, of any size: 1Q2/4/4/4 w - - 0 1.

import (
	"slices"
	"strings"
)

var (
	position       = pattern(`^\s*[\w#]+(?:/[\w#]+){3,} [wb] `)
	otherFENFields = pattern(
		`^(?i)\s*(?:[wb](?:\s+(?:-|[kq]+)(?:\s+(?:-|[a-z]\d+)(?:\s+\d+){0,2}(\s+[a-z][^;]*;.*)?)?)?)?$`)
	isOfAGame = pattern(`^\s*(\*|1-0|0-1|1/2-1/2|1\..*)\s*$`)
)

func claimsFEN(text string, _ settings) bool {
	return strings.Contains(head(text), "/") && position().MatchString(head(text))
}

func isFEN(sample []line, _ settings) bool {
	first := head(sample[0].text)
	return strings.Contains(first, "/") && !strings.Contains(strings.ToLower(first), "n/a")
}

// fenExtent takes in what a game has after its position.
func fenExtent(lines []line, _ settings) int {
	if len(lines) > 1 && claimsFEN(lines[0].text, settings{}) && isOfAGame().MatchString(head(lines[1].text)) {
		return 2
	}
	return 1
}

func (r *reader) readFEN(lines []line) error {
	if len(lines) > 1 && !slices.Contains([]string{"*", "1-0", "0-1", "1/2-1/2"}, lines[1].text) {
		return lines[1].fail("follows a position, and moves are not played: give the position alone")
	}
	l := lines[0]
	record := strings.Trim(strings.NewReplacer(" / ", "/", "/ ", "/", "\t", " ").Replace(l.text), "\"'`")
	field, rest, _ := strings.Cut(record, " ")
	field = r.respell(field, false)
	others := otherFENFields().FindStringSubmatch(head(rest))
	if !strings.Contains(field, "/") || others == nil {
		return l.fail("has a / but is not one FEN record, such as 1Q2/4/4/4 w - - 0 1")
	}
	if operations := others[1]; operations != "" {
		r.skipped = append(r.skipped, l.with(comment, operations))
	}
	if strings.ContainsAny(field, digits) && strings.ContainsAny(field, "._-") {
		return l.fail("mixes FEN's numbers of empty squares with marks for them")
	}
	size := strings.Count(field, "/") + 1
	if err := r.start(l, size, false); err != nil {
		return err
	}
	row := 0
	for rank := range strings.SplitSeq(field, "/") {
		if err := r.readRank(l, rank, row, size); err != nil {
			return err
		}
		row++
	}
	return nil
}

func (r *reader) readRank(l line, rank string, row, size int) error {
	col := 0
	for rank != "" && col <= size {
		if rest := strings.TrimLeft(rank, digits); rest != rank {
			if rank[0] == '0' {
				return l.fail("has a 0 in rank %d, where FEN has a number of empty squares", size-row)
			}
			gap, err := l.integer(rank[:len(rank)-len(rest)])
			if err != nil {
				return err
			}
			rank = rest
			col += min(gap, size+1)
			continue
		}
		symbol := firstRune(rank)
		if col < size {
			if err := r.putSymbol(l, symbol, row, col); err != nil {
				return err
			}
		}
		rank = rank[len(symbol):]
		col++
	}
	if col != size {
		return l.fail("has %d ranks, but rank %d does not have %d squares", size, size-row, size)
	}
	return nil
}
