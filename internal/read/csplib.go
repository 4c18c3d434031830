package read

// The parameter files of CSPLib's problems 79 and 80 give lists of pairs under fixed keys.
// The queens of init count from 0, and the squares of blocks from 1.

import (
	"strings"

	"github.com/backtrack/backtrack/internal/legal"
)

var setting = pattern(`^\s*(?:letting )?(init|blocks|diags|numdiags)\s*(?:=|be )\s*`)

// isCSPLib reports whether a line sets a key. If pairs are expected, a bare "blocks =" is only a label.
func isCSPLib(text string, o *Options) bool {
	return strings.HasPrefix(text, "letting ") ||
		o.Pairs == "" && text >= "a" && setting().MatchString(startOf(text)) // Every key is in lower case.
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
	var diagonals [][2]int
	for _, key := range [...]string{"init", "blocks", "diags"} {
		for _, l := range pairLines(settings[key]) {
			switch pair, ok := parsePair(l.text); {
			case strings.HasPrefix(l.text, "[") && countFields(l.text) == 0: // The list is empty.
			case !ok:
				return Board{}, notAPair(l)
			case key == "init":
				b.addQueen(&l, pair[0], pair[1])
			case key == "blocks" && (min(pair[0], pair[1]) < 1 || max(pair[0], pair[1]) > b.Size):
				return Board{}, refuse(l.number, "has [%d,%d]: blocks count from 1 to %d", pair[0], pair[1], b.Size)
			case key == "blocks":
				b.listBlock(pair[0]-1, pair[1]-1)
			case b.Size > MaxGridSize:
				return Board{}, tooManyRows(l.number, MaxGridSize)
			case pair[0] > 2*b.Size-2 || pair[1] > 1:
				const format = "has [%d,%d]: a diagonal is a number from 0 to %d, then 0 or 1"
				return Board{}, refuse(l.number, format, pair[0], pair[1], 2*b.Size-2)
			default:
				diagonals = append(diagonals, pair)
			}
		}
	}
	return b, b.blockDiagonals(diagonals, settings["numdiags"])
}

// blockDiagonals blocks the first numdiags diagonals, or all of them.
func (b *Board) blockDiagonals(diagonals [][2]int, numdiags []line) error {
	if numdiags != nil {
		text := strings.Trim(joined(numdiags, " "), spaces+";()")
		count, ok := value(text)
		if !ok || count < 0 || count > len(diagonals) {
			return refuse(numdiags[0].number, "gives numdiags as %s, but %d are listed", show(text), len(diagonals))
		}
		diagonals = diagonals[:count]
	}
	if len(diagonals) > 0 {
		b.drawn = legal.NewSet(b.Size * b.Size)
	}
	isDone := map[[2]int]bool{}
	for _, diagonal := range diagonals {
		k, kind := diagonal[0], diagonal[1]
		for row := 0; row < b.Size && !isDone[diagonal]; row++ {
			col := [2]int{row + k - (b.Size - 1), k - row}[kind]
			if col >= 0 && col < b.Size && !b.drawn.Has(row*b.Size+col) {
				b.drawn.Flip(row*b.Size + col)
			}
		}
		isDone[diagonal] = true
	}
	return nil
}
