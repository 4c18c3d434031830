package read

import (
	"cmp"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

var colorCode = pattern("\x1b\\[[0-9;]*m")

// Plain returns text as UTF-8 with \n line ends, and with the characters that
// editors and terminals put in place of plain ones turned back.
func Plain(text string) string { return plain(text, "") }

// plain leaves the characters of keep as they are, for a grid to tell apart.
func plain(text, keep string) string {
	text = Decode(text)
	if strings.Contains(text, "\x1b[") {
		text = colorCode().ReplaceAllString(text, "")
	}
	for _, pair := range [][2]string{{"\r\r\n", "\n"}, {"\r\n", "\n"}, {"…", "..."}} {
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	if keep == "" {
		return strings.Map(plainRune, text)
	}
	return strings.Map(func(c rune) rune {
		if plainRune(c) >= 0 && strings.ContainsRune(keep, c) {
			return c
		}
		return plainRune(c)
	}, text)
}

// Decode tells the encoding by its byte order mark, or by where the zero bytes
// fall, and takes whatever is not Unicode for Windows-1252.
func Decode(text string) string {
	head := []byte(text[:min(4, len(text))] + "....")
	switch {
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
