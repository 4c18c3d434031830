package read

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	// "n = 8", "letting n be 8", "Size: 8x8" or "8x8".
	statedSize = regexp.MustCompile(`(?i)^\s*(?:(?:letting\s+)?(?:n|(?:board\s+)?size)(?:\s*[=:]|\s+be\b|\s)\s*(-?\d+)(?:\s*x\s*(\d+))?|(\d+)\s*x\s*(\d+))(?:\s*[,;:]|\s|$)`)
	// "Solution 1:", "queens =" and the like, in front of the board itself.
	caption = regexp.MustCompile(`(?i)^\s*(?:(?:given|first|the)\s+)?(?:given|queens?|q|solution|board|columns|cols|grid|fen|position)(?:\s*#?\d+)?\s*:?[:=]\s*`)

	namesSquares = regexp.MustCompile(`(?i)\b[a-z]\d+\b|\d\s*,\s*-?\d|\d\s+-?\d+\s+-?\d|[.q#]{4}`)
	namesBlocks  = regexp.MustCompile(`(?i)(block|forbid|exclu)\w*(\s+\w+){0,2}\s*[:=]`)
)

// maxTitle is the length past which a line is never prose.
const maxTitle = 1000

// preamble takes the stated size, the captions, and the prose above and below
// the board out of lines.
func (r *reader) preamble(lines []line) ([]line, error) {
	kept := lines[:0]
	for _, l := range lines {
		l.text = l.text[len(caption.FindString(head(l.text))):]
		if match := statedSize.FindStringSubmatch(head(l.text)); match != nil {
			if err := r.stateSize(l, match[1]+match[3], match[2]+match[4]); err != nil {
				return nil, err
			}
			l.text = strings.TrimSpace(l.text[len(match[0]):])
			l.text = l.text[len(caption.FindString(head(l.text))):]
		}
		switch {
		case l.text == "":
		case strings.HasPrefix(l.text, "#") && isTitle(l.text):
			r.titles = append(r.titles, l)
		default:
			kept = append(kept, l)
		}
	}
	for len(kept) > 0 && isTitle(kept[0].text) {
		title := kept[0]
		r.titles, kept = append(r.titles, title), kept[1:]
		if len(kept) > 1 && kept[0].text == strings.Repeat("-", len(title.text)) && len(kept[1].text) != len(title.text) {
			kept = kept[1:] // an underline, and no row of the grid
		}
	}
	for len(kept) > 0 && isTitle(kept[len(kept)-1].text) {
		r.titles, kept = append(r.titles, kept[len(kept)-1]), kept[:len(kept)-1]
	}

	if len(kept) > 1 && !r.hasSize() && startsWithSize(kept) {
		return kept[1:], r.stateSize(kept[0], strings.TrimSpace(kept[0].text), "")
	}
	return kept, nil
}

// startsWithSize reports whether the first line is a number on its own that is
// not the start of a column of numbers, a row of a matrix, or column labels.
func startsWithSize(lines []line) bool {
	first, second := strings.TrimSpace(lines[0].text), filled(lines[1:2])
	return isDigits(first) && first[0] != '0' && (len(first) < 3 || len(first) != len(lines)-1) &&
		len(second) == 1 && len(first) < len(second[0].text) && (countTokens(second...) > 1 || !isList(second))
}

func head(text string) string { return text[:min(len(text), maxTitle)] }

func (r *reader) stateSize(l line, rows, cols string) error {
	size, err := l.integer(rows)
	switch {
	case err != nil:
		return err
	case cols != "" && cols != rows:
		return l.fail("gives the size as %sx%s, but a board is square", rows, cols)
	case r.hasSize() && size != r.size:
		return l.fail("gives the size as %d, but line %d gave %d", size, r.sizeLine.number, r.size)
	}
	r.size, r.sizeLine = size, l
	return nil
}

func isTitle(text string) bool {
	return isProse(text) && !csplibKey.MatchString(text) && !isColumnLabels(text)
}

// isProse reports whether text is too wordy to be a row or a list with a slip
// of the pen in it: it has a real word, and more letters than squares and numbers.
func isProse(text string) bool {
	if len(text) > maxTitle {
		return false
	}
	letters, longest := 0, 0
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(c rune) bool { return !unicode.IsLetter(c) }) {
		if slices.Contains(openRowWords, word) || slices.Contains([]string{"true", "false", "row", "and"}, word) {
			continue
		}
		n := 0
		for _, c := range word {
			switch {
			case c > unicode.MaxLatin1:
				n += 2 // a word in many scripts is two characters
			case !strings.ContainsRune("qxo", c):
				n++
			}
		}
		letters += n
		if n >= 2 {
			longest = max(longest, len(word))
		}
	}
	numbers := len(strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsDigit(c) }))
	return longest >= 3 && letters > numbers+strings.Count(text, ".")
}

// checkTitles refuses prose that names squares, where passing over it could
// give another board than the writer meant.
func (r *reader) checkTitles(bodyListsSquares bool) error {
	for _, l := range r.titles {
		switch {
		case !namesSquares.MatchString(l.text):
		case namesBlocks.MatchString(l.text):
			return l.fail("seems to list blocked squares: write them as # in a grid, or use the JSON form")
		case bodyListsSquares && r.hasSize() && !strings.HasPrefix(l.text, "#"):
			return l.fail("mixes words and squares: put the squares on a line of their own, or start a comment with #")
		}
	}
	return nil
}
