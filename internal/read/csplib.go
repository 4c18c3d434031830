package read

// The parameter files of CSPLib's problems 79 and 80 give lists of pairs under fixed keys.
// The queens of init count from 0, and the squares of blocks from 1.

import (
	"cmp"
	"strings"
)

var setting = pattern(`^\s*(?:letting )?(init|blocks|diags|numdiags)\s*(?:=|be )\s*`)

// isCSPLib reports whether a line sets a key. If pairs are expected, a bare "blocks =" is only a label.
func isCSPLib(text string, o *Options) bool {
	return strings.HasPrefix(text, "letting ") ||
		o.Pairs == "" && text[0] >= 'a' && setting().MatchString(startOf(text))
}

func cutCSPLib(lines []line, o *Options) pieces {
	return wholeIf(lines[0].kind == programLine && isCSPLib(strings.TrimSpace(lines[0].text), o), lines)
}

func readCSPLib(lines []line, o *Options) (Board, error) {
	settings := map[string][]line{}
	for piece := range cutBefore(lines, func(i int) bool { return lines[i].kind == programLine }) {
		match := setting().FindStringSubmatch(startOf(piece[0].text))
		if match == nil || settings[match[1]] != nil {
			const why = "sets a key twice, or one that is not init, blocks, diags or numdiags"
			return Board{}, refuse(piece[0].number, why)
		}
		// The extra brackets let a list start on the line below its key.
		first, last := piece[0].with("("+piece[0].text[len(match[0]):]), piece[len(piece)-1].with(")")
		settings[match[1]] = append(append([]line{first}, piece[1:]...), last)
	}
	if o.Size == 0 {
		return Board{}, needsSize(lines[0].number)
	}
	b := Board{Size: o.Size}
	queensErr := eachPair(settings["init"], func(at *line, row, col int) error {
		b.addQueen(at, row, col)
		return nil
	})
	blocksErr := eachPair(settings["blocks"], func(at *line, row, col int) error {
		if min(row, col) < 1 || max(row, col) > b.Size {
			return refuse(at.number, "has [%d,%d]: blocks count from 1 to %d", row, col, b.Size)
		}
		b.listBlock(row-1, col-1)
		return nil
	})
	return b, cmp.Or(queensErr, blocksErr, b.blockDiagonals(settings["diags"], settings["numdiags"]))
}

// eachPair hands on each pair of a list of pairs.
func eachPair(lines []line, use func(at *line, first, second int) error) error {
	if lines == nil {
		return nil
	}
	groups := innerLists(lines)
	if groups == nil {
		return refuse(lines[0].number, "does not start a whole list of pairs in brackets")
	}
	for group := range groups {
		text := joined(group, " ")
		if pair, ok := parsePair(text); ok {
			if err := use(&group[0], pair[0], pair[1]); err != nil {
				return err
			}
		} else if countFields(text) > 0 || text[0] != '[' {
			return refuse(group[0].number, "has %s, which is not a pair of numbers", quote(text))
		}
	}
	return nil
}

// blockDiagonals blocks the first numdiags diagonals, or all of them.
func (b *Board) blockDiagonals(diags, numdiags []line) error {
	if diags != nil && b.Size > MaxGridSize {
		return tooManyRows(diags[0].number, MaxGridSize)
	}
	countText := strings.Trim(joined(numdiags, " "), spaces+";()")
	wanted, isNumber := value(countText)
	listed, isDone := 0, map[[2]int]bool{}
	err := eachPair(diags, func(at *line, k, kind int) error {
		if k > 2*b.Size-2 || kind > 1 {
			const format = "has [%d,%d]: a diagonal is a number from 0 to %d, then 0 or 1"
			return refuse(at.number, format, k, kind, 2*b.Size-2)
		}
		listed++
		for row := 0; row < b.Size && !isDone[[2]int{k, kind}] && (numdiags == nil || listed <= wanted); row++ {
			if col := [2]int{row + k - (b.Size - 1), k - row}[kind]; col >= 0 && col < b.Size {
				b.drawBlock(row, col)
			}
		}
		isDone[[2]int{k, kind}] = true
		return nil
	})
	if err == nil && numdiags != nil && (!isNumber || wanted < 0 || wanted > listed) {
		return refuse(numdiags[0].number, "gives numdiags as %s, but %d are listed", show(countText), listed)
	}
	return err
}
