package read

import "slices"

// A tableHeader says what each column of a table of moves holds.
type tableHeader struct {
	columns  []sense
	hasPegs  bool // there are columns for from and to, so the others can be left out
	isUsual  bool // they stand as in a table without a header
	labelled []moveWord
}

// moveCells cuts a row at its bars, or else at its delimiters. If it has none, each word is a cell.
func moveCells(words []moveWord) (cells [][]moveWord) {
	if countSense(words, saysComma) == 0 {
		for i, w := range words {
			if w.sense < saysPeg {
				cells = append(cells, words[i:i+1])
			}
		}
		return cells
	}
	hasBars := slices.ContainsFunc(words, func(w moveWord) bool { return w.text == "|" })
	start := 0
	for i, w := range words {
		if w.sense == saysComma && (w.text == "|" || !hasBars) {
			cells = append(cells, words[start:i])
			start = i + 1
		}
	}
	return append(cells, words[start:])
}

// headerOf returns a header without columns unless the line names some, and holds no value.
func headerOf(words []moveWord) tableHeader {
	mayBeValue := func(w moveWord) bool { return w.isSet() || mayBePegOrArrow(w.text) && !w.isOneOf("id", "no", "to") }
	if slices.ContainsFunc(words, mayBeValue) {
		return tableHeader{}
	}
	var columns []sense
	for _, cell := range moveCells(words) {
		if len(cell) > 3 {
			return tableHeader{}
		}
		columns = append(columns, columnOf(cell))
	}
	from, to := slices.Index(columns, saysFrom), slices.Index(columns, saysTo)
	hasPegs := from >= 0 && to >= 0 && !slices.Contains(columns[to+1:], saysTo)
	isHeader := hasPegs || countSense(words, saysStep)+countSense(words, saysDisk)+countSense(words, saysMove) > 0
	if countSense(words, saysComma) == 0 {
		isHeader = hasPegs && !slices.Contains(columns[1:], saysNothing) // else it is a sentence
	}
	if !isHeader {
		return tableHeader{}
	}
	isUsual := !hasPegs || to == from+1 && slices.Index(columns, saysDisk) < from
	return tableHeader{columns: columns, hasPegs: hasPegs, isUsual: isUsual}
}

func columnOf(cell []moveWord) sense {
	hasFrom, hasTo := countSense(cell, saysFrom) > 0, countSense(cell, saysTo) > 0
	switch {
	case hasFrom && hasTo:
		return saysNothing
	case hasFrom:
		return saysFrom
	case hasTo:
		return saysTo
	case countSense(cell, saysDisk) > 0:
		return saysDisk
	case len(cell) == 0 || cell[0].isOneOf("step", "move", "no"):
		return saysStep
	case cell[0].isOneOf("start"), senseOfKey(cell[0].text) == saysFrom:
		return saysFrom
	case cell[0].isOneOf("end"), senseOfKey(cell[0].text) == saysTo:
		return saysTo
	case cell[0].isOneOf("size"):
		return saysDisk
	}
	return saysNothing
}

// label puts before each cell the word that its column stands for. A row of another
// width is left as it is, and fits only if the header changes nothing.
func (h *tableHeader) label(words []moveWord) (_ []moveWord, fits bool) {
	if h.columns == nil || countSense(words, saysValue) == 0 {
		return words, true
	}
	cells := moveCells(words)
	if len(cells) != len(h.columns) {
		return words, h.isUsual
	}
	h.labelled = h.labelled[:0]
	for i, column := range h.columns {
		cell := cells[i]
		switch {
		case column == saysStep && len(cell) == 1 && cell[0].number >= 0:
			continue
		case column == saysFrom, column == saysTo, column == saysDisk:
			h.labelled = append(h.labelled, moveWord{sense: column, peg: -1, number: -1})
		case h.hasPegs:
			continue
		}
		h.labelled = append(h.labelled, cell...)
	}
	return h.labelled, countPegs(h.labelled) > 0
}
