package read

import (
	"fmt"
	"slices"
	"strings"
)

var csplibKey = pattern(`(?i)^\s*(?:letting\s+)?(init|blocks|diags|numdiags)(?:\s*[=:]|\s+be\b)`)

func isCSPLib(lines []line) bool {
	return len(lines) > 0 && csplibKey().MatchString(head(lines[0].text))
}

// A statement is the lines from one key up to the next.
type statement []line

// readCSPLib reads the parameter files of CSPLib problems 79 and 80.
func (r *reader) readCSPLib(lines []line) error {
	statements := map[string]statement{}
	var key string
	for _, l := range lines {
		if match := csplibKey().FindStringSubmatch(head(l.text)); match != nil {
			key, l.text = strings.ToLower(match[1]), l.text[len(match[0]):]
			if statements[key] != nil {
				return l.fail("gives %s a second time", key)
			}
		}
		statements[key] = append(statements[key], l)
	}
	if err := r.startStated(lines[0], statements["diags"] != nil); err != nil {
		return err
	}
	if err := statements["init"].pairs(r.board.Queen); err != nil {
		return err
	}
	err := statements["blocks"].pairs(func(row, col int) error {
		if min(row, col) < 1 || max(row, col) > r.size {
			return fmt.Errorf("blocks count from 1 to %d", r.size)
		}
		return r.board.Block(row-1, col-1)
	})
	if err != nil {
		return err
	}
	return r.readDiagonals(statements["numdiags"], statements["diags"])
}

// readDiagonals blocks the first numdiags diagonals, or all if it is absent.
func (r *reader) readDiagonals(numdiags, diags statement) error {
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
	err := diags.pairs(func(k, kind int) error {
		if k < 0 || k > 2*r.size-2 || kind != 0 && kind != 1 {
			return fmt.Errorf("a diagonal is a number from 0 to %d, then 0 or 1", 2*r.size-2)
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
	for row := range r.size {
		col := k - row
		if kind == 0 {
			col = row + k - (r.size - 1)
		}
		if col < 0 || col >= r.size {
			continue
		}
		if err := r.board.Block(row, col); err != nil {
			return err
		}
	}
	return nil
}

// pairs hands each pair of a statement such as [[1,2], [3,4],] to use.
func (s statement) pairs(use func(a, b int) error) error {
	var pair []int
	depth, lists := 0, 0
	for _, l := range s {
		for text := l.text; text != ""; {
			end := strings.IndexFunc(text, isSeparator)
			if end < 0 {
				end = len(text)
			}
			end = max(end, 1) // a separator is a token of its own
			token := text[:end]
			text = text[end:]
			switch {
			case slices.Contains([]string{"[", "(", "{"}, token):
				if depth++; depth == 1 {
					lists++
				}
				if depth > 2 || lists > 1 {
					return l.fail("has a bracket too many: expected [[a,b], [c,d], ...]")
				}
			case slices.Contains([]string{"]", ")", "}"}, token):
				if depth--; depth < 0 || depth == 1 && len(pair) != 2 {
					return l.fail("closes something that is not a pair of numbers")
				}
				if depth == 1 {
					if err := use(pair[0], pair[1]); err != nil {
						return l.blameItem(fmt.Sprintf("[%d,%d]", pair[0], pair[1]), err)
					}
				}
				pair = pair[:0]
			case isSeparator(rune(token[0])):
			case depth != 2:
				return l.fail("has %s outside a pair: expected [[a,b], [c,d], ...]", short(token))
			default:
				n, err := l.integer(token)
				if err != nil {
					return err
				}
				pair = append(pair, n)
			}
		}
	}
	if len(s) > 0 && (depth > 0 || lists == 0) {
		return s[len(s)-1].fail("ends before its list does")
	}
	return nil
}
