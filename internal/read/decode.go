package read

// Editors, terminals, chat windows and programming languages dress the same text in many
// ways. This file undresses it, so that the others see UTF-8, \n, and one symbol for each thing.

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// pattern compiles a regular expression when it is first used.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// decoder follows a byte order mark, and takes a text without one for UTF-8.
func decoder() transform.Transformer { return encodings.BOMOverride(transform.Nop) }

// Plain returns text as UTF-8, with plain line ends, spaces, quotes and symbols. It leaves the given
// marks as they are.
func Plain(text, marks string) string {
	text, _, _ = transform.String(decoder(), text)                 // A decoder replaces bad bytes, and does not fail.
	text = strings.ReplaceAll(withoutColors(text), "\r\r\n", "\n") // Python's csv module writes that on Windows.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "…", "...")
	return strings.Map(func(c rune) rune {
		if c >= ' ' && c < utf8.RuneSelf || c == '\n' || plainRune(c) >= 0 && strings.ContainsRune(marks, c) {
			return c
		}
		return plainRune(c)
	}, text)
}

// plainRune returns the character that c stands for, or -1 if it is invisible.
func plainRune(c rune) rune {
	switch {
	case strings.ContainsRune("\r\f\v\u0085\u2028\u2029", c):
		return '\n'
	case c < utf8.RuneSelf && c != '\x1a': // DOS ends a file with that one.
		return c
	case strings.ContainsRune("♛♕👑👸", c):
		return 'Q'
	case strings.ContainsRune("·•∙⋅・□◻☐⬜⭘▢⬚", c):
		return '.'
	case strings.ContainsRune("│┃║", c):
		return '|'
	case c >= '─' && c <= '╿':
		return '+'
	case c >= '！' && c <= '～':
		return c - '！' + '!'
	case c == '×':
		return 'x'
	case c == '−', unicode.Is(unicode.Dash, c):
		return '-'
	case unicode.IsSpace(c):
		return ' '
	case unicode.Is(unicode.Quotation_Mark, c):
		return '"'
	case c == '\x1a', unicode.In(c, unicode.Cf, unicode.Variation_Selector):
		return -1
	}
	return c
}

// isGarbled reports whether text has what is left of bytes in another encoding.
func isGarbled(text string) bool {
	return strings.Contains(text, "\x00") || strings.Contains(text, "\uFFFD")
}

// A dressing is something around a board that says nothing about its squares.
type dressing struct {
	sign    string // A text without it needs no closer look.
	pattern func() *regexp.Regexp
	plain   string
}

func (d dressing) remove(text string) string {
	if !strings.Contains(text, d.sign) {
		return text
	}
	return d.pattern().ReplaceAllString(text, d.plain)
}

var (
	withoutColors  = dressing{"\x1b[", pattern("\x1b\\[[0-9;]*m"), ""}.remove
	withoutQuoting = dressing{">", pattern(`^ *(>+( |$))+`), ""}.remove
	typeArgument   = dressing{"=", pattern(`,? *\w+=['"]?\pL[\w.]*['"]?\)$`), ")"} // dtype=int8)

	dressings = []dressing{
		{"- ", pattern("^- ([`*[(]|\\pL\\pL)"), "$1"}, // - an item in Markdown
		{"* ", pattern("^\\* ([`[(]|\\*\\*|\\pL\\pL)"), "$1"},
		{"`", pattern("`"), " "},
		{`"`, pattern(`"([[(][^"]*[])])"`), "$1"}, // "[1, 3, 0, 2]" in a cell of a table
		{`'`, pattern(`'([[(][^']*[])])'`), "$1"},
		{"**", pattern(`\*\*([^*]*(\pL\pL|\d)[^*]*)\*\*`), " $1 "},
		{"**Q**", pattern(`\| *\*\*Q\*\*`), "| Q"},
		{"<", pattern(`<(?:\pL[\w.]+ ([[({][^<>]*)|([^<>]*))>`), "[$1$2]"}, // <Node (1, 3, 0, 2)>
		{"np.", pattern(`np\.\w+\((-?[\d.]+)\)`), "$1"},                    // np.int64(3)
		typeArgument,
		{"(", pattern(`\pL[\w.]+\((?:\w+=|'\w', ?|\d+\.\.\d+, ?)([[({])`), "($1"}, // array1d(1..8, [
		{"(", pattern(`\pL[\w.]+\(([[({"'])`), "($1"},                             // array([
		{"(", pattern(`\pL[\w.]*\((( *-?\d+,){2}.*\))$`), "($1"},                  // c(2, 4, 1, 3)
		{"[,", pattern(`\[,(\d+)\]`), "$1"},                                       // R labels a column as [,1],
		{",] ", pattern(`^\[(\d+),\] ([^[]*)$`), "$1 $2"},                         // and a row as [1,].
	}
	isCellsInBrackets = pattern(`^(\[.\] ?){2,}$`)
)

// undress takes the dressings off a line, and never drops a value.
func undress(text string) string {
	const longest = 1 << 18 // Patterns are slow, so only the ends of a longer line are looked at.
	if tail := len(text) - maxLabel; len(text) > longest {
		return undress(startOf(text)) + text[maxLabel:tail] + typeArgument.remove(text[tail:])
	}
	for _, d := range dressings {
		text = d.remove(text)
	}
	if len(text) > 2 && text[2] == ']' && isCellsInBrackets().MatchString(text) {
		return strings.NewReplacer("] [", "|", "][", "|", "[", "|", "]", "|").Replace(text)
	}
	return text
}
