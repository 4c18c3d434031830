package read

// A number on a line of its own may be a size, the digits of a list, a value in a column,
// or the number of boards beside it. It is never dropped unless it is accounted for.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// loneDigits returns the digits of a line that has nothing else, not even blank cells. Otherwise it returns "".
func loneDigits(l line) string {
	text := unquote(l.text)
	if !isDigits(text) || l.index() > 0 || strings.Count(l.text, "\t") > 1 {
		return ""
	}
	return text
}

// isLoneNumber reports whether a line is a number, and not a list with a digit for each row.
func isLoneNumber(l line, size int) bool {
	text := loneDigits(l)
	return isValue(text) && l.label == "" && len(text) != size
}

// isColumn reports whether lines are a list with one value to a line.
func isColumn(lines []line) bool {
	widest := len(strconv.Itoa(len(lines)))
	return len(lines) > 1 && !slices.ContainsFunc(lines, func(l line) bool {
		text := unquote(strings.TrimRight(l.text, ",;"))
		return text != "" && !isValue(text) || len(text) > widest && isDigits(text)
	})
}

// setNumbersApart marks the numbers in a run that are no part of a board. A number is
// a part of one in a column, in brackets, or next to a row of the same width.
func setNumbersApart(run []line, o *Options) {
	if len(run) < 2 {
		return
	}
	// A spreadsheet pads a size with empty cells, as in "4,,,".
	size := strings.TrimRight(run[0].text, ",;\t")
	if size != "1" && isDigits(size) && size == strconv.Itoa(cmp.Or(headingWidth(run[1], o), countCells(run[0].text))) {
		run[0].text = size
	}
	isSmall := func(l line) bool { n, _ := value(l.text); return n <= len(run) }
	if isColumn(run) && (!run[1].afterRule || slices.ContainsFunc(run, isSmall)) {
		return
	}
	isLikeAbove := func(i int) bool {
		isAlike := i > 0 && i < len(run) && !run[i].afterRule && len(run[i-1].text) == len(run[i].text)
		return isAlike && !isLetter(run[i-1].text[0]) && !isLetter(run[i].text[0]) && !isOpener(run[i].text[0])
	}
	depth := 0
	for i, l := range run {
		text := loneDigits(l)
		isRow := len(text) > 1 && (text[0] == '0' || len(text) == o.Size || len(text) > 3 && o.isMarks(text))
		if depth == 0 && text != "" && isLoneNumber(l, 0) && !isRow && !isLikeAbove(i) && !isLikeAbove(i+1) {
			run[i].kind = numberLine
		}
		depth += bracketBalance(l.text)
	}
}

// A ledger checks that each lone number is the size of the board next to it, or
// the count of the boards up to the number before or after it, or of all of them.
type ledger struct {
	numbers          []loneNumber
	boards, lastSize int // The ledger has seen this many boards, and the last had this size.
}

type loneNumber struct {
	line, value int
	mayBeCount  bool // mayBeCount is false if the text calls the number a size.
	isSize      bool // isSize is true if a board next to the number has that size.
	boardsAbove int
}

func (n *ledger) add(line int32, value int, mayBeCount bool) {
	isSize := n.boards > 0 && value == n.lastSize
	n.numbers = append(n.numbers, loneNumber{int(line), value, mayBeCount, isSize, n.boards})
}

// justAbove returns the latest number, or 0 if a board has come since.
func (n *ledger) justAbove() int {
	if last := len(n.numbers) - 1; last >= 0 && n.numbers[last].boardsAbove == n.boards {
		return n.numbers[last].value
	}
	return 0
}

func (n *ledger) count(r *Reading) {
	for i := len(n.numbers) - 1; i >= 0 && n.numbers[i].boardsAbove == n.boards; i-- {
		n.numbers[i].isSize = n.numbers[i].isSize || r.Err != nil || r.Size == n.numbers[i].value
	}
	n.boards, n.lastSize = n.boards+1, r.Size
}

// close yields a refusal for each number that is still unexplained at the end of the text.
func (n *ledger) close(yield func(Reading) bool) {
	const format = "has %d, which is neither the size nor the number of the boards beside it"
	all := slices.Concat([]loneNumber{{}}, n.numbers, []loneNumber{{boardsAbove: n.boards}})
	for i, number := range n.numbers {
		counts := []int{n.boards, number.boardsAbove - all[i].boardsAbove, all[i+2].boardsAbove - number.boardsAbove}
		isCount := number.mayBeCount && number.value > 0 && slices.Contains(counts, number.value)
		if !number.isSize && !isCount && !yield(refused(refuse(number.line, format, number.value))) {
			return
		}
	}
}

func cutSizeAlone(lines []line, _ *Options) pieces {
	text := loneDigits(lines[0])
	return wholeIf(len(lines) == 1 && text != "" && text[0] != '0', lines)
}

func readSize(lines []line, o *Options) (Board, error) {
	at, text := lines[0].number, unquote(lines[0].text)
	size, ok := value(text)
	switch {
	case o.IsAnswer && len(text) > 3 && int(slices.Max([]byte(text))-'0') <= len(text):
		const format = "has only the number %.30s, which is an answer only if each digit is a column"
		return Board{}, refuse(at, format, text).settledBy(sizeOf(len(text)))
	case o.IsAnswer:
		return Board{}, refuse(at, "has only the number %.30s, but an answer has to say where the queens are", text)
	case !ok:
		return Board{}, tooLargeANumber(at, text)
	}
	return Board{Size: size, restsOn: nothingIsPlaced}, nil
}

// cutDigitStrings takes digits for a list if an option says so, or if they are a solution.
// The size form then fits a solution too, and the two disagree.
func cutDigitStrings(lines []line, o *Options) pieces {
	text := loneDigits(lines[0])
	if text == "" || len(text) > len(digits) || len(lines) > 1 && (isColumn(lines) || isMatrix(lines, o)) {
		return nil
	}
	if len(text) == o.Size || listOptions.areGiven(o) || text == "0" || o.Size != 0 && len(lines) > 1 {
		return slices.Chunk(lines, 1)
	}
	b, _ := readDigits(lines[:1], o)
	return wholeIf(len(lines) > 1 || !o.IsAnswer && b.Size > 1 && isSolution(b.Size, b.Queens), lines)
}

func readDigits(lines []line, o *Options) (Board, error) {
	at, text := lines[0].number, unquote(lines[0].text)
	switch {
	case !isDigits(text) || len(text) > len(digits):
		return Board{}, refuse(at, "is not a string of up to ten digits like the first: %s", quote(text))
	case len(lines) > 1:
		const format = "has %s, which may be a size or a digit for each row"
		return Board{}, refuse(at, format, text).because(errNoSize).settledBy(sizeOf(len(text)))
	}
	var values []int32
	for _, digit := range text {
		values = append(values, digit-'0')
	}
	return fromValues(values, lines, o), nil
}
