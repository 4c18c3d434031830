package read

// The parameter files of CSPLib problems 79 and 80.

import (
	"fmt"
	"slices"
	"strings"
)

var csplibKey = pattern(`(?i)^\s*(?:letting\s+)?(init|blocks|diags|numdiags)(?:\s*[=:]|\s+be\b)`)

func claimsCSPLib(text string, _ settings) bool {
	first, _ := cutToken(strings.TrimSpace(head(text)))
	return first.text != "" && strings.ContainsAny(first.text[:1], "libdnLIBDN") && csplibKey().MatchString(head(text))
}

func isCSPLib(sample []line, s settings) bool { return claimsCSPLib(sample[0].text, s) }

// csplibExtent ends at a gap, unless a statement or an open list goes on after it.
func csplibExtent(lines []line, s settings) int {
	depth := depthChange(lines[0].text)
	for n := 1; n < len(lines); n++ {
		next := lines[n]
		isOfAStatement := depth > 0 || claimsCSPLib(next.text, s) || startsWith(next.text, opening)
		if (next.afterGap || isLoneNumber(next)) && !isOfAStatement {
			return n
		}
		depth += depthChange(next.text)
	}
	return len(lines)
}

// statementsOf returns the lines from each key up to the next, without the key.
func statementsOf(lines []line) (map[string][]line, error) {
	statements := map[string][]line{}
	for len(lines) > 0 {
		n := countUntil(lines, func(l line) bool { return claimsCSPLib(l.text, settings{}) })
		statement := slices.Clone(lines[:n])
		lines = lines[n:]
		match := csplibKey().FindStringSubmatch(head(statement[0].text))
		key := strings.ToLower(match[1])
		statement[0].text = statement[0].text[len(match[0]):]
		switch {
		case statements[key] != nil:
			return nil, statement[0].fail("gives %s a second time", key)
		case key != "numdiags" && !anyHas(statement[:min(n, 2)], "[({"):
			return nil, statement[0].fail("ends before its list does")
		}
		statements[key] = statement
	}
	return statements, nil
}

func (r *reader) readCSPLib(lines []line) error {
	statements, err := statementsOf(lines)
	if err != nil {
		return err
	}
	if err := r.startStated(lines[0], statements["diags"] != nil); err != nil {
		return err
	}
	err = eachPair(statements["init"], func(_ line, row, col int) error { return r.board.Queen(row, col) })
	if err != nil {
		return err
	}
	err = eachPair(statements["blocks"], func(_ line, row, col int) error {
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
		wanted, err = at.integer(strings.Trim(at.text, " \t;,"))
		if err != nil {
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
		listed++
		if wanted >= 0 && listed > wanted || done[[2]int{k, kind}] {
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
