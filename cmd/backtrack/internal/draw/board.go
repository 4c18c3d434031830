package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Limits on a picture of boards.
const (
	MaxBoardSize = 200
	MaxBoards    = 100
)

// A Cell is what stands on a square.
type Cell byte

// The kinds of Cell.
const (
	Empty Cell = iota
	Given
	Found
	Blocked
)

// A Board is its rows of cells.
type Board [][]Cell

func (b Board) has(kind Cell) bool {
	return slices.ContainsFunc(b, func(row []Cell) bool { return slices.Contains(row, kind) })
}

// Unicode returns a boxed grid for a terminal.
func (b Board) Unicode() string {
	symbols := [...]string{Empty: "·", Given: "♕", Found: "♛", Blocked: "#"}
	rule := strings.Repeat("─", 2*len(b)+1)
	var text strings.Builder
	text.WriteString("┌" + rule + "┐\n")
	for _, row := range b {
		text.WriteString("│ ")
		for _, cell := range row {
			text.WriteString(symbols[cell] + " ")
		}
		text.WriteString("│\n")
	}
	return text.String() + "└" + rule + "┘\n"
}

// The symbols, for a square of side 1 around the origin.
var cellSymbols = func() [4]string {
	const crown = `M-.27 .2L-.36-.2L-.16-.01L0-.33L.16-.01L.36-.2L.27 .2ZM-.27 .27H.27V.35H-.27Z`
	return [...]string{
		Given: fmt.Sprintf(`<circle r=".46" fill="%s"/>`, ink) +
			fmt.Sprintf(`<path d="%s" transform="scale(.8)" fill="%s"/>`, crown, paper),
		Found: fmt.Sprintf(`<path d="%s" fill="%s"/>`, crown, blue),
		Blocked: fmt.Sprintf(`<rect x="-.5" y="-.5" width="1" height="1" fill="#aab2bb"/>`+
			`<path d="M-.2-.2L.2 .2M.2-.2L-.2 .2" stroke="%s" stroke-width=".07"/>`, muted),
	}
}()

// Boards returns the SVG of one or more boards of one size.
func Boards(title string, boards []Board) string {
	size := float64(len(boards[0]))
	cell := min(44, max(5, math.Floor(640/size)))
	labels := 0.0 // the room for the numbers of rows and columns
	if len(boards) > 1 {
		cell = min(24, max(4, math.Floor(128/size)))
	} else if cell >= 16 {
		labels = 20
	}
	perRow := int(math.Ceil(math.Sqrt(float64(len(boards)))))
	pitch := size*cell + labels + margin
	left, top := margin+labels, header+labels

	var c canvas
	c.defineCells()
	for i, board := range boards {
		x := left + float64(i%perRow)*pitch
		y := top + float64(i/perRow)*pitch
		c.board(board, x, y, cell)
	}
	if labels > 0 {
		c.numberLines(len(boards[0]), left, top, cell)
	}

	rows := (len(boards)-1)/perRow + 1
	legendY := header + float64(rows)*pitch + 8
	legendEnd := c.cellKeys(left, legendY, boards[0])
	return c.finish(title, max(legendEnd, margin+float64(perRow)*pitch), legendY+margin)
}

func (c *canvas) defineCells() {
	c.add(`<defs><pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">` +
		`<rect width="2" height="2" fill="#f7f1e3"/><path d="M1 0h1v1h-1zM0 1h1v1h-1z" fill="#e0cfa9"/></pattern>`)
	for kind, symbol := range cellSymbols[Given:] {
		c.add(`<g id="cell%d" transform="translate(.5 .5)">%s</g>`, kind+int(Given), symbol)
	}
	c.add(`</defs>`)
}

func (c *canvas) numberLines(size int, x, y, cell float64) {
	for i := range size {
		c.text(x+(float64(i)+0.5)*cell, y-7, "middle", muted, strconv.Itoa(i))
		c.text(x-6, y+(float64(i)+0.5)*cell+4, "end", muted, strconv.Itoa(i))
	}
}

// cellKeys writes the legend for the kinds of cell that b has.
func (c *canvas) cellKeys(x, y float64, b Board) float64 {
	for kind, name := range [...]string{Given: "given", Found: "found", Blocked: "blocked"} {
		if name != "" && b.has(Cell(kind)) {
			x = c.key(x, y, `<g transform="scale(20)">`+cellSymbols[kind]+`</g>`, name)
		}
	}
	return x
}

func (c *canvas) board(b Board, x, y, cell float64) {
	c.add(`<g transform="translate(%.0f %.0f) scale(%.0f)">`, x, y, cell)
	c.add(`<rect width="%d" height="%[1]d" fill="url(#squares)"/>`, len(b))
	for row, cells := range b {
		for col, kind := range cells {
			if kind != Empty {
				c.add(`<use href="#cell%d" x="%d" y="%d"/>`, kind, col, row)
			}
		}
	}
	c.add(`<rect width="%d" height="%[1]d" fill="none" stroke="%s" stroke-width="%.3f"/></g>`, len(b), muted, 1/cell)
}
