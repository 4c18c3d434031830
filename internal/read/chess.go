package read

// Chess has two notations for a board: squares such as d4, and FEN. In both, rank 1 is the bottom row.

import (
	"slices"
	"strings"
)

// algebraicSquare reads d4 or Qd4. The file counts from 0 and the rank from 1.
func algebraicSquare(field string) (file, rank int, ok bool) {
	if len(field) > 2 && field[0]|0x20 == 'q' && isLetter(field[1]) {
		field = field[1:]
	}
	if len(field) < 2 || len(field) > 3 || !isLetter(field[0]) || !isDigits(field[1:]) {
		return 0, 0, false
	}
	rank, _ = value(field[1:])
	return int(field[0]|0x20) - 'a', rank, true
}

func cutAlgebraic(lines []line, o *Options) pieces {
	for field := range fields(sample(lines, 2)) {
		if _, _, ok := algebraicSquare(strings.TrimSuffix(field, ".")); !ok || isEntry(lines[0].text) {
			return nil
		}
		if len(lines) > 2 && headingWidth(lines[0], o) > 0 && o.looksLikeRow(lines[1].text) {
			return nil // The labels of a grid's columns may be c0, c1 and so on.
		}
		if lists := innerLists(lines); lists != nil {
			return lists
		}
		return afterFullLines(lines, o.Size, countFields)
	}
	return nil
}

func readAlgebraic(lines []line, o *Options) (Board, error) {
	b := Board{Size: o.Size}
	for i, l := range lines {
		for field := range fields(strings.TrimSuffix(l.text, ".")) {
			file, rank, ok := algebraicSquare(field)
			switch {
			case !ok:
				return Board{}, refuse(l.number, "has %s, which is no square such as d4", show(field))
			case b.Size == 0:
				return Board{}, needsSize(l.number)
			case rank < 1 || rank > b.Size || file >= b.Size:
				return Board{}, refuse(l.number, "has %s, which is off a board of size %d", field, b.Size)
			}
			b.addQueen(&lines[i], b.Size-rank, file)
		}
	}
	if !b.isFull() {
		b.restsOn = squaresAreQueens
	}
	return b, nil
}

// fenFields returns the ranks of a FEN or EPD record or of a PGN tag, and what follows them.
func fenFields(text string) (ranks, rest string) {
	text = strings.TrimPrefix(strings.TrimSpace(text), "[FEN ")
	ranks, rest, _ = strings.Cut(strings.Trim(text, openers+closers+quotes+",;"), " ")
	return ranks, rest
}

// isFEN reports whether a line starts with ranks. Words with a slash between them do not count.
func isFEN(text string) bool {
	ranks, rest := fenFields(text)
	side, _, _ := strings.Cut(rest, " ")
	hasRanks := strings.Contains(ranks, "/") && !meansOpen(ranks) && !strings.ContainsAny(ranks, ",;\t")
	return hasRanks && (side == "w" || side == "b" || rest == "" && !new(Options).hasWord(ranks))
}

func cutFEN(lines []line, _ *Options) pieces {
	if !isFEN(lines[0].text) {
		return nil
	}
	return slices.Chunk(lines, 1)
}

func readFEN(lines []line, o *Options) (Board, error) {
	at := &lines[0]
	if !isFEN(at.text) {
		return Board{}, refuse(at.number, "is not one FEN record: %s", quote(at.text))
	}
	ranks, _ := fenFields(at.text)
	if strings.ContainsAny(ranks, digits) && strings.ContainsAny(ranks, "._-") {
		return Board{}, refuse(at.number, "mixes FEN's numbers with the marks of a grid")
	}
	b := Board{Size: strings.Count(ranks, "/") + 1}
	if b.Size > MaxSize {
		return Board{}, tooManyRows(at.number, MaxSize)
	}
	row := 0
	for rank := range strings.SplitSeq(ranks, "/") {
		col, gap := 0, 0 // The gap is the number of empty squares that the latest digits spell.
		for _, mark := range rank {
			switch meaning := o.meaning(mark); {
			case mark == '0' && gap == 0:
				return Board{}, refuse(at.number, "has %.30s, which is no number of empty squares", rank)
			case mark >= '0' && mark <= '9':
				gap = min(10*gap+int(mark-'0'), b.Size+1)
				continue
			case meaning == 'Q':
				b.addQueen(at, row, col+gap)
			case meaning == '#':
				b.listBlock(row, col+gap)
			case meaning == 0:
				return Board{}, refuse(at.number, "has %s, which is no queen", show(string(mark)))
			}
			if col, gap = col+gap+1, 0; col > b.Size {
				break
			}
		}
		if col+gap != b.Size {
			const format = "has %d ranks, but rank %d does not have %d squares"
			return Board{}, refuse(at.number, format, b.Size, b.Size-row, b.Size)
		}
		row++
	}
	return b, nil
}
