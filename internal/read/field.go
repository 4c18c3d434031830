package read

// A line is made of fields, and a field is a value, a mark, a square or a word.
// These are the small questions that every form asks about one.

import (
	"iter"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	digits  = "0123456789"
	spaces  = " \t"
	quotes  = `"'`
	openers = "[({"
	closers = "])}"

	openRow  = -1
	maxValue = 999_999_999 // It is past every limit, and it fits a Square.
)

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isOpener(c byte) bool { return c == '[' || c == '(' || c == '{' }
func isCloser(c byte) bool { return c == ']' || c == ')' || c == '}' }

func isSeparator(c rune) bool {
	switch c {
	case ' ', '\t', ',', ';', '|', '"', '\'', '[', ']', '(', ')', '{', '}':
		return true
	}
	return false
}

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return text != ""
}

// unquote drops the spaces and the quotes around a field.
func unquote(field string) string {
	if field != "" && field[0] > '\'' && field[len(field)-1] > '\'' {
		return field // Most fields have none, and this is quicker.
	}
	return strings.Trim(field, spaces+quotes)
}

// fields yields what stands between the separators of any kind.
func fields(text string) iter.Seq[string] { return strings.FieldsFuncSeq(text, isSeparator) }

func countFields(text string) (count int) {
	for range fields(text) {
		count++
	}
	return count
}

// value reads a whole number, which may be written as 3.0, or a word for an open row.
func value(field string) (n int, ok bool) {
	const longest = 40 // NumPy writes 1 as 1.000000000000000000e+00.
	switch {
	case len(field) <= 9 && isDigits(field):
		n, _ = strconv.Atoi(field)
		return n, true
	case field == "" || len(field) > longest:
		return 0, false
	case !isDigit(field[0]) && field[0] != '-':
		return openRow, meansOpen(field)
	}
	number, err := strconv.ParseFloat(field, 64)
	isWhole := err == nil && number == math.Trunc(number) && !strings.ContainsAny(field, "xX_")
	if !isWhole || math.Abs(number) > maxValue {
		return 0, false
	}
	return int(number), true
}

func meansOpen(field string) bool {
	words := []string{"_", "?", "null", "nil", "none", "nan", "na", "n/a", "#n/a"}
	return len(field) <= len("null") && slices.Contains(words, strings.ToLower(field))
}

func isValue(field string) bool {
	_, ok := value(field)
	return ok
}

// separatorOf returns the separator of a list or of a row. A space stands for any white space.
func separatorOf(text string) string {
	for _, separator := range [...]string{",", ";", "|"} {
		if strings.Contains(text, separator) {
			return separator
		}
	}
	// A tab at the edge may be an indent, so it separates only in a row that has little else.
	inner := strings.TrimSpace(text)
	if strings.Contains(inner, "\t") || len(inner) <= 2 && strings.Count(text, "\t") > 1 {
		return "\t"
	}
	return " "
}

// split yields the parts of a list or of a row, without their quotes.
func split(text, separator string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, isSpaced := 0, separator == " "
		for end := 0; end <= len(text); end++ {
			if end < len(text) && text[end] != separator[0] && (text[end] != '\t' || !isSpaced) {
				continue
			}
			if (end > start || !isSpaced) && !yield(unquote(text[start:end])) {
				return
			}
			start = end + 1
		}
	}
}

// withoutFrame drops the bars at the ends of a table's row.
func withoutFrame(text string) string {
	if !strings.Contains(text, "|") {
		return text
	}
	return strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(text), "|"), "|")
}
