package read

import "strings"

var (
	algebraicSquare = pattern(`^(?i)q?([a-z])(\d+)$`)
	otherFENFields  = pattern(`^(?i)\s*(?:[wb](?:\s+(?:-|[kq]+)(?:\s+(?:-|[a-z]\d+)(?:\s+\d+){0,2}(\s+[a-z][^;]*;.*)?)?)?)?$`)
	isPosition      = pattern(`^\s*[\w#]+(?:/[\w#]+){3,} [wb] `)
)

func isAlgebraic(lines []line) bool {
	for l, token := range tokens(lines...) {
		// A grid's labels may be c0 or r1, but then it has squares too.
		return algebraicSquare().MatchString(token) && !hasGridSquares(lines) &&
			(len(lines) == 1 || !strings.HasPrefix(strings.ToLower(token), "c0") || !isColumnLabels(l.text))
	}
	return false
}

func hasGridSquares(lines []line) bool {
	for _, token := range tokens(sample(lines)...) {
		if strings.Trim(token, ".-_#Qq01:") == "" {
			return true
		}
	}
	return false
}

// readAlgebraic reads squares such as b4 or Qd5. Rank 1 is the bottom row.
func (r *reader) readAlgebraic(lines []line) error {
	if len(lines) > 1 && r.Size > 1 && countTokens(lines[0]) == r.Size && countTokens(lines[1]) == r.Size {
		return lines[1].fail("seems to start a second board")
	}
	if err := r.checkHeading(writeBlocks); err != nil {
		return err
	} else if err := r.startStated(lines[0], false); err != nil {
		return err
	}
	for l, token := range tokens(lines...) {
		if strings.EqualFold(token, "and") {
			continue
		}
		match := algebraicSquare().FindStringSubmatch(strings.TrimSuffix(token, "."))
		if match == nil {
			return l.fail("has %s, which is no square such as b4", short(token))
		}
		rank, err := l.integer(match[2])
		if err != nil {
			return err
		}
		file := int(strings.ToLower(match[1])[0] - 'a')
		if rank < 1 || rank > r.Size || file >= r.Size {
			return l.fail("has %s, which is off a board of size %d", token, r.Size)
		}
		if err := l.blameItem(token, r.board.Queen(r.Size-rank, file)); err != nil {
			return err
		}
	}
	return nil
}

func isFEN(lines []line) bool { return len(lines) == 1 && strings.Contains(lines[0].text, "/") }

// readFEN reads the first field of a FEN or EPD record, of any size.
func (r *reader) readFEN(l line) error {
	record := strings.Trim(strings.NewReplacer(" / ", "/", "/ ", "/", "\t", " ").Replace(l.text), "\"'`")
	field, rest, _ := strings.Cut(record, " ")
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
			rank, col = rest, col+min(gap, size+1)
			continue
		}
		symbol := firstRune(rank)
		if col < size {
			if err := r.putSymbol(l, symbol, row, col); err != nil {
				return err
			}
		}
		rank, col = rank[len(symbol):], col+1
	}
	if col != size {
		return l.fail("has %d ranks, but rank %d does not have %d squares", size, size-row, size)
	}
	return nil
}
