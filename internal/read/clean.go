package read

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var colorCode = pattern("\x1b\\[[0-9;]*m")

// Plain returns text as UTF-8 with \n line ends, and with the characters that
// editors and terminals put in place of plain ones turned back.
func Plain(text string) string { return plain(text, Options{}) }

func plain(text string, o Options) string {
	if text = Decode(text); strings.Contains(text, "\x1b[") {
		text = colorCode().ReplaceAllString(text, "")
	}
	for _, pair := range [][2]string{{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"…", "..."}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	if o.marks() != "" {
		text = respell(text, o)
	}
	return strings.Map(plainRune, text)
}

// respell puts the usual symbols in place of the user's marks, in each run of
// characters that has only squares. Digits wait until a grid has lost its labels.
func respell(text string, o Options) string {
	usual := func(c rune) rune {
		if c >= '0' && c <= '9' {
			return c
		}
		return plainRune(o.meaning(c))
	}
	var respelled strings.Builder
	for text != "" {
		end := strings.IndexFunc(text, func(c rune) bool { return usual(c) == '\n' || isSeparator(usual(c)) })
		if end < 0 {
			end = len(text)
		}
		run := text[:max(end, len(firstRune(text)))]
		if text = text[len(run):]; strings.Trim(strings.Map(usual, run), squareMarks) == "" {
			run = strings.Map(usual, run)
		}
		respelled.WriteString(run)
	}
	return respelled.String()
}

// meaning returns the usual symbol for one of the user's marks, and any other as it is.
func (o Options) meaning(c rune) rune {
	for i, marks := range [...]string{o.Queen, o.Blocked, o.Empty} {
		if strings.ContainsRune(marks, c) && plainRune(c) >= 0 {
			return rune("Q#."[i])
		}
	}
	return c
}

// CheckMarks refuses a mark that has two meanings, or that separates squares.
func (o Options) CheckMarks() error {
	for _, c := range o.marks() {
		sets := slices.DeleteFunc([]string{o.Queen, o.Blocked, o.Empty}, func(marks string) bool { return !strings.ContainsRune(marks, c) })
		if len(sets) > 1 && plainRune(c) >= 0 {
			return fmt.Errorf("the mark %q is given two meanings", c)
		} else if isSeparator(plainRune(c)) || unicode.IsSpace(c) {
			return fmt.Errorf("%q separates squares, so it cannot be a mark; write the marks side by side", c)
		}
	}
	return nil
}

// Decode tells the encoding by its byte order mark, or by where the zero bytes
// fall, and takes whatever is not Unicode for Windows-1252.
func Decode(text string) string {
	switch head := []byte(text[:min(4, len(text))] + "...."); {
	case head[2] == 0 && head[3] == 0:
		return decodeUnits(text, 4, binary.LittleEndian)
	case head[0] == 0 && head[1] == 0:
		return decodeUnits(text, 4, binary.BigEndian)
	case head[0] == 0xff && head[1] == 0xfe, head[1] == 0:
		return decodeUnits(text, 2, binary.LittleEndian)
	case head[0] == 0xfe && head[1] == 0xff, head[0] == 0:
		return decodeUnits(text, 2, binary.BigEndian)
	case utf8.ValidString(text):
		return text
	}
	punctuation := [256]rune{0x85: '…', 0x91: '‘', 0x92: '’', 0x93: '“', 0x94: '”', 0x95: '•', 0x96: '–', 0x97: '—'}
	var decoded strings.Builder
	decoded.Grow(2 * len(text))
	for _, b := range []byte(text) {
		decoded.WriteRune(cmp.Or(punctuation[b], rune(b)))
	}
	return decoded.String()
}

func decodeUnits(text string, width int, order binary.ByteOrder) string {
	data := []byte(text)
	var units []uint16
	for ; len(data) >= width; data = data[width:] {
		if width == 2 {
			units = append(units, order.Uint16(data))
		} else {
			units = utf16.AppendRune(units, rune(order.Uint32(data)))
		}
	}
	if strings.TrimSpace(string(data)) != "" {
		units = append(units, utf8.RuneError) // half a character: let a reader refuse it
	}
	return string(utf16.Decode(units))
}

// plainRune maps c to the ASCII character it stands for, or to -1 to drop it.
func plainRune(c rune) rune {
	switch {
	case c > 0x1a && c < 0x85, c <= '\n', c > '»' && c <= unicode.MaxLatin1 && c != '×':
		return c
	case c <= unicode.MaxLatin1 && !strings.ContainsRune("\r\v\f\x1a\u0085\u00a0\u00ad«»·×", c):
		return c
	case strings.ContainsRune("\r\v\f\u0085\u2028\u2029", c):
		return '\n'
	case unicode.IsSpace(c):
		return ' '
	case c == 0x1a, unicode.In(c, unicode.Cf, unicode.Variation_Selector):
		return -1
	case c >= '！' && c <= '～':
		return c - '！' + '!'
	case c == '−', unicode.Is(unicode.Pd, c):
		return '-'
	case unicode.Is(unicode.Quotation_Mark, c):
		return '"'
	case strings.ContainsRune("♛♕👑👸", c):
		return 'Q'
	case strings.ContainsRune("·•∙⋅・□◻☐⬜⭘▢⬚", c):
		return '.'
	case c == '×':
		return 'x'
	case strings.ContainsRune("│┃║", c):
		return '|'
	case c >= '─' && c <= '╿':
		return '+'
	}
	return c
}
