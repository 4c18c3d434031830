package read

import (
	"fmt"
	"slices"
	"strings"
)

var csplibKey = pattern(`(?i)^\s*(?:letting\s+)?(init|blocks|diags|numdiags)(?:\s*[=:]|\s+be\b)`)

func isCSPLib(l line) bool { return hasWords(l.text) && csplibKey().MatchString(head(l.text)) }

// readCSPLib reads the parameter files of CSPLib problems 79 and 80.
func (r *reader) readCSPLib(lines []line) error {
	lines = slices.Clone(lines)
	statements := map[string][]line{} // the lines from each key up to the next
	for end, i := len(lines), len(lines)-1; i >= 0; i-- {
		if l := lines[i]; isCSPLib(l) {
			match := csplibKey().FindStringSubmatch(head(l.text))
			key := strings.ToLower(match[1])
			if again := statements[key]; again != nil {
				return again[0].fail("gives %s a second time", key)
			}
			lines[i].text = l.text[len(match[0]):]
			if statements[key], end = lines[i:end], i; key != "numdiags" && countAny(lines[i].text+lines[min(i+1, len(lines)-1)].text, "[({") == 0 {
				return l.fail("ends before its list does")
			}
		}
	}
	if err := r.startStated(lines[0], statements["diags"] != nil); err != nil {
		return err
	}
	if err := eachPair(statements["init"], func(_ line, row, col int) error { return r.board.Queen(row, col) }); err != nil {
		return err
	}
	err := eachPair(statements["blocks"], func(_ line, row, col int) error {
		if min(row, col) < 1 || max(row, col) > r.Size {
			return fmt.Errorf("blocks count from 1 to %d", r.Size)
		}
		return r.board.Block(row-1, col-1)
	})
	if err != nil {
		return err
	}
	return r.readDiagonals(statements["numdiags"], statements["diags"])
}

// readDiagonals blocks the first numdiags diagonals, or all if it is absent.
func (r *reader) readDiagonals(numdiags, diags []line) error {
	wanted, listed := -1, 0
	if numdiags != nil {
		var err error
		at := numdiags[0]
		if wanted, err = at.integer(strings.Trim(at.text, " \t;,")); err != nil {
			return err
		}
		if wanted < 0 || len(numdiags) > 1 {
			return at.fail("must give numdiags as one number, 0 or more")
		}
	}
	done := map[[2]int]bool{}
	err := eachPair(diags, func(_ line, k, kind int) error {
		if k < 0 || k > 2*r.Size-2 || kind != 0 && kind != 1 {
			return fmt.Errorf("a diagonal is a number from 0 to %d, then 0 or 1", 2*r.Size-2)
		}
		if listed++; wanted >= 0 && listed > wanted || done[[2]int{k, kind}] {
			return nil
		}
		done[[2]int{k, kind}] = true
		return r.blockDiagonal(k, kind)
	})
	if err == nil && listed < wanted {
		return numdiags[0].fail("gives numdiags as %d, but %d are listed", wanted, listed)
	}
	return err
}

func (r *reader) blockDiagonal(k, kind int) error {
	for row := range r.Size {
		col := k - row
		if kind == 0 {
			col = row + k - (r.Size - 1)
		}
		if col < 0 || col >= r.Size {
			continue
		}
		if err := r.board.Block(row, col); err != nil {
			return err
		}
	}
	return nil
}
