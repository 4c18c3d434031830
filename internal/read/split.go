package read

// This file finds the boards in a text that is a log, or holds several.

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// hasBoundary reports whether lines that read as one board may be several: a size,
// a caption or a rule stands inside it, or it breaks the rules after one whole list.
func hasBoundary(lines []line, isIllegal bool) bool {
	first, isParted := slices.IndexFunc(lines, isData), false
	for _, l := range lines[first+1:] {
		if l.kind == data && !isBlank(l) && (isParted || isIllegal && isWholeList(lines[first])) {
			return first >= 0
		}
		isParted = isParted || l.kind == size || l.kind == caption && !strings.ContainsAny(l.text, "Qq")
	}
	return false
}

// isWholeList reports whether a line has each number from 0 or 1 once, and at least four.
func isWholeList(l line) bool {
	var numbers []int
	for _, token := range tokens(line{text: head(l.text)}) {
		n, _ := strconv.Atoi(token) // anything else is a repeated 0
		numbers = append(numbers, n)
	}
	slices.Sort(numbers)
	return len(numbers) >= 4 && isCount(numbers)
}

// withHeadings puts the last lines above one board above the next too, if that has none of its own.
func withHeadings(pieces iter.Seq[[]line]) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		var heading []line
		for piece := range pieces {
			above := piece[:max(0, slices.IndexFunc(piece, isBoard))]
			if above = slices.DeleteFunc(slices.Clone(above[max(0, len(above)-3):]), func(l line) bool { return l.kind == size }); len(above) > 0 {
				heading = above
			} else if piece != nil {
				piece = slices.Concat(heading, piece)
			}
			if !yield(piece) {
				return
			}
		}
	}
}

// split yields the lines of each board, with the prose above it. It yields
// nothing if that is just what it was given, and nil for a piece that is too long.
func split(lines []line, o Options) iter.Seq[[]line] {
	return func(yield func([]line) bool) {
		lines = withoutBlankRows(lines)
		var p piece
		from, isChanged := 0, false
		isLog := slices.ContainsFunc(lines[:min(len(lines), 1000)], func(l line) bool { return l.kind == buried || l.kind == data && standsAlone(l, o) })
		for i := range lines {
			isChanged = loosen(lines[i:], isLog) || isChanged
			l := lines[i]
			switch {
			case p.rows == 0 || !p.endsBefore(l, o):
			case isDigits(strings.TrimSpace(l.text)) && !slices.ContainsFunc(lines[i+1:], func(l line) bool { return isData(l) || l.kind == buried }): // a count, or a judge's closing 0
				lines[i].kind, isChanged = prose, true
			default:
				if !yieldLists(lines[from:p.end], o, yield) {
					return
				}
				from, p = p.end, piece{alone: p.alone && !l.afterBlank && strings.Contains(l.text, ",")}
			}
			if p.add(lines[i], i, o); i-from > MaxWordLines {
				yield(nil)
				return
			}
		}
		yieldLists(lines[from:], o, func(piece []line) bool {
			return len(piece) == 0 || len(piece) == len(lines) && !isChanged && &piece[0] == &lines[0] || yield(piece)
		})
	}
}

// withoutBlankRows takes a spreadsheet's empty rows for blank lines, unless blank cells may be squares.
func withoutBlankRows(lines []line) []line {
	isMarked := func(l line) bool { return l.kind == data && strings.ContainsAny(l.text, emptyMarks+digits[2:]) }
	if !slices.ContainsFunc(lines, isEmptyRow) || !slices.ContainsFunc(lines, isMarked) {
		return lines
	}
	kept, afterBlank := lines[:0], false
	for _, l := range lines {
		l.afterBlank = l.afterBlank || afterBlank
		// Under a lone number, it is an empty cell of a list.
		isCell := len(kept) > 0 && len(kept[len(kept)-1].text) < 5 && isDigits(strings.Trim(kept[len(kept)-1].text, ",;")) && strings.ContainsAny(l.text, ",;")
		if afterBlank = isEmptyRow(l) && !isCell; !afterBlank {
			kept = append(kept, l)
		}
	}
	return kept
}

// loosen reads the first line as one of a log: it has a list buried in it, or may be skipped.
// It reports whether that changed it.
func loosen(lines []line, isLog bool) bool {
	was := lines[0].kind
	switch l := &lines[0]; {
	case len(lines) > 1 && lines[1].kind == buried:
		*l, lines[1].kind = l.with(label, strings.Replace(l.text, lines[1].text, "...", 1)), data
		if !strings.ContainsFunc(l.text, unicode.IsLetter) {
			l.kind = caption
		}
	case l.kind == data && (isLogEntry(*l) || isLog && isRemark(*l)):
		l.kind = prose
	}
	return lines[0].kind != was
}

// isLogEntry reports whether a line is such as "nodes: 40", however many numbers
// it has, or is a name, an index or a reply on its own.
func isLogEntry(l line) bool {
	text := strings.Trim(l.text, "> \t.")
	if slices.Contains([]string{"true", "false", "no", "q"}, text) ||
		strings.HasPrefix(text, "[[") && isDigits(strings.Trim(text, "[]")) || !isDigits(text) && isDigits(strings.Trim(text, "No. #:)")) {
		return true
	}
	hasName := false
	for part := range strings.SplitSeq(strings.ReplaceAll(head(text), "=", ":"), ":") {
		if hasName {
			return !isCSPLib(l) && !isPosition().MatchString(head(text)) && !strings.ContainsAny(text, "[{") && !hasThousands(text)
		}
		part = strings.TrimRight(part, " \t")
		hasName = len(part)-len(strings.TrimRightFunc(part, unicode.IsLetter)) >= 3
	}
	return false
}

// isRemark reports whether a line beside a list is such as "OK", "3 ms" or "0.01", and no part of any board.
func isRemark(l line) bool {
	text, numbers := strings.TrimSpace(l.text), 0
	if len(text) > 100 || strings.ContainsAny(text, ",/|[](){}#") || strings.Contains(text, "..") {
		return false
	}
	for _, token := range tokens(l) {
		if isInteger(token) || len(token) == 1 && strings.Contains(squareMarks, token) {
			numbers++
		}
	}
	if !hasWords(text) {
		return numbers == 0 && strings.Count(text, ".") == 1 && isDigits(strings.Replace(text, ".", "", 1))
	}
	return numbers < 2 && !isColumnLabels(text) && !isEntry().MatchString(text) && !namesSquares().MatchString(text)
}

// A piece is what has been seen of one board.
type piece struct {
	last          line
	end           int // the index after its last line
	rows, depth   int // its lines, and its open brackets
	sized, parted bool
	alone         bool // it has a line that is a board by itself
}

func (p *piece) add(l line, index int, o Options) {
	switch l.kind {
	case size:
		p.sized, p.end = true, index+1
	case prose, label, caption:
		p.parted = true
	case comment:
		p.parted = p.parted || l.number > p.last.number && p.depth == 0 && l.text[0] == '#'
	case data, object:
		if p.rows == 0 || p.isOnlyASize() {
			p.alone = p.alone || standsAlone(l, o)
		}
		p.last, p.end, p.parted = l, index+1, false
		p.rows, p.depth = p.rows+1, p.depth+countAny(l.text, "[({")-countAny(l.text, "])}")
	}
}

func (p *piece) isOnlyASize() bool { return p.rows == 1 && isDigits(strings.TrimSpace(p.last.text)) }

func (p *piece) endsBefore(l line, o Options) bool {
	switch {
	case l.kind == size:
		return p.sized || p.parted || l.afterBlank
	case l.kind == object:
		return p.last.kind != object || strings.HasPrefix(strings.TrimSpace(l.text), "{")
	case l.kind != data || l.continues:
		return false
	case p.isOnlyASize() && !l.afterBlank:
		return false
	case p.parted || p.last.kind == object:
		return true
	case p.depth > 0: // a list goes on, unless it was never closed
		return p.alone && strings.ContainsAny(l.text, "[({")
	case strings.HasSuffix(p.last.text, ",") && !l.afterBlank && (p.rows > 1 || !isWholeList(p.last)):
		return false
	}
	isNextSize := isDigits(strings.TrimSpace(l.text)) && len(p.last.text) > len(l.text)+1
	return p.alone || p.rows > 1 && (l.afterBlank && !isCSPLib(l) || isNextSize) || standsAlone(l, o)
}

// standsAlone reports whether a line looks like a whole board, not a row of one.
func standsAlone(l line, o Options) bool {
	l.text = strings.TrimSpace(head(l.text))
	count, zeros, longest := 0, 0, 0
	large := strings.ContainsAny(l.text, digits) && strings.ContainsAny(l.text, "_nN") && strings.Contains(l.text, ",") // it has what no matrix has
	for _, token := range tokens(l) {
		count, longest, large = count+1, max(longest, len(token)), large || isInteger(token) && token >= "2" || token == "-1"
		if token == "0" {
			zeros++
		}
	}
	switch lines := []line{l}; {
	case strings.Contains(l.text, "/") || countAny(l.text[:min(2, len(l.text))], "[(") == 2 && countAny(l.text, "[(") == countAny(l.text, "])"):
		return true
	case isFacts(l.text):
		return strings.Count(l.text, "(") == o.Size && !namesBlocks(l.text)
	case count < 3 || isColumnLabels(l.text) || hasEmptyField(l.text):
		return false
	case !large: // as in [".Q.", "...", "..."]
		return longest == count && strings.ContainsAny(l.text, `"'`) || isAlgebraic(lines)
	default:
		return o.isDictionary(lines) || countAny(l.text, "[({") <= 1 && (zeros < 2 || o.FromOne) && isList(lines, o)
	}
}

// buriedList returns the list that a line has among its words, or "". Since logs
// are full of numbers, it must have four or more, none larger than their count
// unless it goes on in the next line. It may have several zeros.
func buriedList(text string, o Options) string {
	list := text
	if end := strings.LastIndex(text, "]") + 1; countTokens(line{text: head(text[strings.LastIndex(text[:end], "[")+1 : end])}) >= 4 {
		list = text[:end]
	}
	list = list[strings.LastIndexAny(head(list), ":=")+1:]
	if start := strings.Index(list, "["); start >= 0 {
		list = list[start:]
	} else {
		list = strings.TrimRight(list[max(0, strings.IndexAny(list, digits+"({-")):], ".")
	}
	l := line{text: list}
	count := countTokens(l)
	for _, token := range tokens(l) {
		if n, err := strconv.Atoi(wholePart(token)); !isOpenRow(token) && (err != nil || n > count && !strings.HasSuffix(list, ",")) {
			return ""
		}
	}
	if o.FromOne = true; count < 4 || list == text || !standsAlone(l, o) || namesBlocks(head(text)) || isCSPLib(line{text: text}) {
		return ""
	}
	return list
}

// yieldLists yields a piece, or each of its lists if those are boards.
func yieldLists(lines []line, o Options, yield func([]line) bool) bool {
	from := max(0, slices.IndexFunc(lines, isData))
	to := len(lines)
	for to > from && lines[to-1].kind != data {
		to--
	}
	lists := innermostLists(lines[from:to])
	if len(lists) < 2 || !standsAlone(lists[0], o) {
		return yield(lines)
	}
	above := lines[:from]
	for i, list := range lists {
		piece := append(slices.Clip(above), list)
		if above = nil; i == len(lists)-1 {
			piece = append(piece, lines[to:]...)
		}
		if !yield(piece) {
			return false
		}
	}
	return true
}
