package read

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var colorCode = pattern("\x1b\\[[0-9;]*m")

// Plain returns text as UTF-8 with \n line ends, and with the characters that
// editors and terminals put in place of plain ones turned back.
func Plain(text string) string {
	text = colorCode().ReplaceAllString(decode(text), "")
	text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "…", "...").Replace(text)
	return strings.Map(plainRune, text)
}

// clean returns the lines of text that can hold part of a board.
func clean(text string) []line {
	var lines []line
	number := 0
	for text := range strings.SplitSeq(Plain(text), "\n") {
		number++
		text = strings.Trim(withoutComment(strings.TrimLeft(text, "> ")), " ")
		if text != "" && !isFence(text) {
			lines = append(lines, line{number, text})
		}
	}
	return lines
}

// decode tells the encoding by its byte order mark, or by where the zero bytes
// fall, and takes whatever is not Unicode for Windows-1252.
func decode(text string) string {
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
	punctuation := map[byte]rune{0x85: '…', 0x91: '‘', 0x92: '’', 0x93: '“', 0x94: '”', 0x95: '•', 0x96: '–', 0x97: '—'}
	var decoded strings.Builder
	for _, b := range []byte(text) {
		if c, ok := punctuation[b]; ok {
			decoded.WriteRune(c)
		} else {
			decoded.WriteRune(rune(b))
		}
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
	case c >= ' ' && c <= '~', c == '\n', c == '\t':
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
	case strings.ContainsRune("·•∙⋅・□◻☐⬜", c):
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

// withoutComment cuts a line at //, % or $, and at a # that words follow or a list precedes.
func withoutComment(text string) string {
	for _, mark := range []string{"//", "%", "$"} {
		if i := strings.Index(text, mark); i == 0 || i > 0 && text[i-1] == ' ' {
			if rest := text[i+len(mark):]; i == 0 && (rest == "" || rest[0] == ' ') || isProse(rest) {
				text = text[:i]
			}
		}
	}
	if i := strings.LastIndex(text, " # "); i >= 0 && (isProse(text[i:]) && !isProse(text[:i]) || strings.HasSuffix(strings.TrimSpace(text[:i]), "]")) {
		text = text[:i]
	}
	return text
}

// isFence reports whether a line only sets text off: a code fence or a double rule.
func isFence(text string) bool {
	text = strings.TrimSpace(text)
	for _, fence := range []string{"```", "~~~", `"""`, "'''"} {
		if rest, ok := strings.CutPrefix(text, fence); ok {
			language := strings.TrimLeft(rest, fence+" ")
			return !strings.ContainsFunc(language, func(c rune) bool { return !unicode.IsLetter(c) })
		}
	}
	return strings.HasPrefix(text, "==") && strings.Trim(text, "=") == "" || strings.EqualFold(text, "<pre>") || strings.EqualFold(text, "</pre>")
}
