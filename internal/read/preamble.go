package read

import (
	"strings"
)

var (
	// "n = 8", "letting n be 8", "Size: 8x8" or "8x8".
	statedSize = pattern(`(?i)^\s*(?:(?:letting\s+)?(?:n|(?:board\s+)?size)(?:\s*[=:]|\s+be\b|\s)\s*(-?\d+)(?:\s*x\s*(\d+))?|(\d+)\s*x\s*(\d+))(?:\s*[;:]|\s*,(?:\s|$)|\s|$)`)
	// "Solution 1:", "queens =" and the like, in front of the board itself.
	caption = pattern(`(?i)^\s*(?:(?:given|first|the)\s+)?(?:given|queens?|q|solution|board|columns|cols|grid|fen|position)(?:\s*#?\d+)?\s*:?[:=]\s*`)
	// Any other name, if what follows is plainly a list.
	listCaption = pattern(`^\s*[A-Za-z][\w ]{0,30}[:=]\s*([\[(<]+\s*(?:[\d_"'-]|None|null)|(?:(?:-?\d+|_),\s*){2})`)
)

// preamble takes the stated size, the captions, and the prose above and below
// the board out of lines.
func (r *reader) preamble(lines []line) ([]line, error) {
	unwrapArrayCall(lines)
	kept := lines[:0]
	for _, l := range lines {
		l.text = withoutCaption(l.text)
		if match := statedSize().FindStringSubmatch(head(l.text)); match != nil {
			if err := r.stateSize(l, match[1]+match[3], match[2]+match[4]); err != nil {
				return nil, err
			}
			l.text = strings.TrimSpace(l.text[len(match[0]):])
			l.text = withoutCaption(l.text)
		}
		switch {
		case l.text == "":
		case strings.HasPrefix(l.text, "#") && isTitle(l.text):
			r.prose = append(r.prose, l)
		default:
			kept = append(kept, l)
		}
	}
	for len(kept) > 0 && isTitle(kept[0].text) {
		title := kept[0]
		r.prose, kept = append(r.prose, title), kept[1:]
		if len(kept) > 1 && kept[0].text == strings.Repeat("-", len(title.text)) && len(kept[1].text) != len(title.text) {
			kept = kept[1:] // an underline, and no row of the grid
		}
	}
	for len(kept) > 0 && isTitle(kept[len(kept)-1].text) {
		r.prose, kept = append(r.prose, kept[len(kept)-1]), kept[:len(kept)-1]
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
		len(second) == 1 && (countTokens(second...) > 1 || !isList(second))
}

// withoutCaption drops the words that introduce a board on the same line.
func withoutCaption(text string) string {
	text = text[len(caption().FindString(head(text))):]
	if at := listCaption().FindStringSubmatchIndex(head(text)); at != nil && !namesBlocks().MatchString(text[:at[2]]) && !csplibKey().MatchString(head(text)) {
		text = text[at[2]:]
	}
	if list := strings.TrimSpace(text); strings.HasPrefix(list, "<") && strings.HasSuffix(list, ">") {
		return "[" + list[1:len(list)-1] + "]"
	}
	return text
}

// unwrapArrayCall drops the array(...) that numpy puts around a list.
func unwrapArrayCall(lines []line) {
	for i, l := range lines {
		start := strings.Index(head(l.text), "array([")
		if start < 0 {
			continue
		}
		lines[i].text = strings.TrimSuffix(strings.TrimSuffix(l.text[:start], "np."), "numpy.") + l.text[start+len("array("):]
		for j := i; j < len(lines); j++ {
			if end := strings.LastIndex(lines[j].text, "]"); end >= 0 && strings.HasSuffix(lines[j].text, ")") {
				lines[j].text = lines[j].text[:end+1]
				break
			}
		}
		return
	}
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
