// Package draw makes pictures and tables from plain data. Each SVG is self-contained: it loads no
// font or script, and it has its own white background, so that it looks the same on a dark page.
package draw

import (
	"fmt"
	"math"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The colors differ in lightness as well as in hue, for print and for color-blind readers.
const (
	paper  = "#ffffff"
	ink    = "#1f2328"
	muted  = "#59636e"
	faint  = "#d1d9e0"
	blue   = "#0b5cad"
	red    = "#c2410c"
	green  = "#15703a"
	purple = "#7b3fbf"
	margin = 20
	header = 48 // The title takes this much height.
)

var palette = []string{blue, red, green, purple, "#946300", "#0b7f8a", "#b3246b", muted}

// A canvas collects the elements of one picture.
type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) {
	fmt.Fprintf(&c.Builder, format, args...)
	c.WriteByte('\n')
}

// text writes words at (x, y). The anchor, which is "start", "middle" or "end", says which part of
// the text lies at x.
func (c *canvas) text(x, y float64, anchor, color, words string) {
	c.add(`<text x="%.1f" y="%.1f" text-anchor="%s" fill="%s">%s</text>`, x, y, anchor, color, escape(words))
}

// key writes one entry of a legend: a symbol, which must be centered on the origin, and then some
// words. It returns the x at which the next entry may start.
func (c *canvas) key(x, y float64, symbol, words string) float64 {
	c.add(`<g transform="translate(%.1f %.1f)">%s</g>`, x+10, y-4, symbol)
	c.text(x+26, y, "start", ink, words)
	return x + 26 + textWidth(words, 12) + 12
}

// finish returns the complete SVG document: the background, the title, and everything that was
// drawn on c.
func (c *canvas) finish(title string, width, height float64) string {
	width = max(width, 2*margin+textWidth(title, 15))
	var page canvas
	const font = `font-family="Helvetica, Arial, sans-serif" font-size="12"`
	size := fmt.Sprintf(`width="%.0[1]f" height="%.0[2]f" viewBox="0 0 %.0[1]f %.0[2]f"`, width, height)
	page.add(`<svg xmlns="http://www.w3.org/2000/svg" %s role="img" %s>`, size, font)
	page.add(`<title>%s</title>`, escape(title))
	card := fmt.Sprintf(`x="0.5" y="0.5" width="%.0f" height="%.0f" rx="8"`, width-1, height-1)
	page.add(`<rect %s fill="%s" stroke="%s"/>`, card, paper, faint)
	page.add(`<text x="%d" y="30" font-size="15" font-weight="bold" fill="%s">%s</text>`, margin, ink, escape(title))
	return page.String() + c.String() + "</svg>\n"
}

// textWidth estimates the width of words at a font size. The estimate is generous, since the viewer
// chooses the actual font.
func textWidth(words string, size float64) float64 {
	return 0.6 * size * float64(utf8.RuneCountInString(words))
}

// labelStep returns how many numbers apart the labels of a horizontal axis must be, so that they do
// not run together. The numbers go up to last, and are the given distance apart.
func labelStep(last int, distance float64) int {
	const gap = 5
	return int(math.Ceil((textWidth(fmt.Sprint(last), 12) + gap) / distance))
}

// escape makes words safe to use as the text of an XML element. Importing html or encoding/xml to
// do this would add 60 KB or more to programs that draw nothing.
func escape(words string) string {
	words = strings.ReplaceAll(printable(words), "&", "&amp;")
	words = strings.ReplaceAll(words, "<", "&lt;")
	return strings.ReplaceAll(words, ">", "&gt;")
}

// printable replaces control characters, and the other characters that XML forbids, with U+FFFD.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) || c == 0xfffe || c == 0xffff {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}

// Plural returns a number followed by a noun in the right form, such as "1 node" or "2 nodes".
func Plural(n uint64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
