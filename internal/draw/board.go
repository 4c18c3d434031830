package draw

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Square is a place on a board.
type Square struct{ Row, Col int }

func (s Square) String() string { return fmt.Sprintf("(%d,%d)", s.Row, s.Col) }

// A Cell is what stands on a square.
type Cell byte

// These are the kinds of Cell. A Given queen is part of the puzzle, and a Found queen was added by
// a search or an answer. The last three kinds mark faults in an answer.
const (
	Empty Cell = iota
	Given
	Found
	Blocked
	Misplaced // Misplaced is a queen on a blocked square, or two queens on one square.
	Lost      // Lost is a given queen that the answer lacks.
	Unfilled  // Unfilled is an empty square in a row that should have a queen.
)

// IsQueen reports whether a queen stands on the cell.
func (c Cell) IsQueen() bool { return c == Given || c == Found || c == Misplaced }

// A cellStyle says how to show a kind of cell: its name in the legend, its character on a terminal,
// and its SVG picture. The picture fits a square of side 1 centered on the origin.
type cellStyle struct{ name, character, picture string }

const (
	crown         = `<path d="M-.27 .2L-.36-.2L-.16-.01L0-.33L.16-.01L.36-.2L.27 .2ZM-.27 .27H.27V.35H-.27Z" `
	wholeSquare   = `<rect x="-.5" y="-.5" width="1" height="1" `
	blockedSquare = wholeSquare + `fill="#aab2bb"/>`
	cross         = `<path d="M-.2-.2L.2 .2M.2-.2L-.2 .2" stroke-width=".07" `
	ring          = `<circle r=".45" fill="none" stroke-width=".07" stroke="` + attackColor + `" `
	disc          = `<circle r=".46" fill="` + ink + `"/>`
	redFill       = `fill="` + attackColor + `" `
	attackColor   = "#d1242f"
)

var cellStyles = [...]cellStyle{
	Empty:     {"", "·", ""},
	Given:     {"given", "♕", disc + crown + `transform="scale(.8)" fill="` + paper + `"/>`},
	Found:     {"found", "♛", crown + `fill="` + blue + `"/>`},
	Blocked:   {"blocked", "#", blockedSquare + cross + `stroke="` + muted + `"/>`},
	Misplaced: {"on a blocked or taken square", "♛", blockedSquare + crown + redFill + `/>` + ring + `/>`},
	Lost:      {"given, but missing", "·", crown + `opacity=".25"/>` + ring + `stroke-dasharray=".14 .09"/>`},
	Unfilled:  {"row without a queen", "·", wholeSquare + redFill + `opacity=".18"/>`},
}

// A Board is a square grid of cells, indexed by row and then by column.
type Board [][]Cell

func (b Board) has(kind Cell) bool {
	return slices.ContainsFunc(b, func(row []Cell) bool { return slices.Contains(row, kind) })
}

// Unicode returns a boxed grid for a terminal.
func (b Board) Unicode() string {
	rule := strings.Repeat("─", 2*len(b)+1)
	var text strings.Builder
	text.WriteString("┌" + rule + "┐\n")
	for _, row := range b {
		text.WriteString("│ ")
		for _, cell := range row {
			text.WriteString(cellStyles[cell].character + " ")
		}
		text.WriteString("│\n")
	}
	return text.String() + "└" + rule + "┘\n"
}

// attacks returns SVG path data that joins each queen to the next queen on the same row, column or
// diagonal.
func (b Board) attacks() string {
	var path strings.Builder
	// last holds the latest queen seen on each ray, which is a row, a column or a diagonal.
	last := map[[2]int]Square{}
	for row, cells := range b {
		for col, cell := range cells {
			if !cell.IsQueen() {
				continue
			}
			for direction, ray := range [4]int{row, col, row - col, row + col} {
				key := [2]int{direction, ray}
				if other, ok := last[key]; ok {
					fmt.Fprintf(&path, "M%d.5 %d.5L%d.5 %d.5", other.Col, other.Row, col, row)
				}
				last[key] = Square{row, col}
			}
		}
	}
	return path.String()
}

const attackStyle = `stroke="` + attackColor + `" stroke-linecap="round" opacity=".8"`

// Boards returns the SVG of one or more boards.
func Boards(title string, boards []Board) string {
	size := float64(len(slices.MaxFunc(boards, func(a, b Board) int { return len(a) - len(b) })))
	cell := min(44, max(5, math.Floor(640/size)))
	labels := 0.0 // labels is the space taken by the row and column numbers.
	if len(boards) > 1 {
		cell = min(24, max(4, math.Floor(128/size)))
	} else if cell >= 16 {
		labels = 20
	}
	perRow := int(math.Ceil(math.Sqrt(float64(len(boards)))))
	pitch := size*cell + labels + margin
	left, top := margin+labels, header+labels

	var c canvas
	everyRow := slices.Concat(boards...)
	c.defineCells(everyRow)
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
	legendEnd := c.cellKeys(left, legendY, everyRow, Given, Found, Blocked)
	hasAttacks := slices.ContainsFunc(boards, func(b Board) bool { return b.attacks() != "" })
	if hasAttacks {
		legendEnd = c.key(legendEnd, legendY, `<path d="M-8 0H8" stroke-width="3" `+attackStyle+`/>`, "attack")
	}
	for _, fault := range []Cell{Misplaced, Lost, Unfilled} {
		if everyRow.has(fault) {
			legendY += 26
			legendEnd = max(legendEnd, c.cellKeys(left, legendY, everyRow, fault))
		}
	}
	return c.finish(title, max(legendEnd, margin+float64(perRow)*pitch), legendY+margin)
}

// defineCells writes the SVG definitions of the checkered pattern, of a found queen, and of every
// other kind of cell that appears in b.
func (c *canvas) defineCells(b Board) {
	c.add(`<defs><pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">` +
		`<rect width="2" height="2" fill="#f7f1e3"/><path d="M1 0h1v1h-1zM0 1h1v1h-1z" fill="#e0cfa9"/></pattern>`)
	for kind := Given; kind <= Unfilled; kind++ {
		if kind == Found || b.has(kind) {
			c.add(`<g id="cell%d" transform="translate(.5 .5)">%s</g>`, kind, cellStyles[kind].picture)
		}
	}
	c.add(`</defs>`)
}

func (c *canvas) numberLines(size int, x, y, cell float64) {
	for i := range size {
		if i%labelStep(size-1, cell) == 0 {
			c.text(x+(float64(i)+0.5)*cell, y-7, "middle", muted, strconv.Itoa(i))
		}
		c.text(x-6, y+(float64(i)+0.5)*cell+4, "end", muted, strconv.Itoa(i))
	}
}

// cellKeys writes a legend entry for each of the given kinds of cell that appears in b. It returns
// the x at which the next entry may start.
func (c *canvas) cellKeys(x, y float64, b Board, kinds ...Cell) float64 {
	for _, kind := range kinds {
		if b.has(kind) {
			x = c.key(x, y, `<g transform="scale(20)">`+cellStyles[kind].picture+`</g>`, cellStyles[kind].name)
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
	if attacks := b.attacks(); attacks != "" {
		c.add(`<path d="%s" stroke-width=".09" %s/>`, attacks, attackStyle)
	}
	c.add(`<rect width="%d" height="%[1]d" fill="none" stroke="%s" stroke-width="%.3f"/></g>`, len(b), muted, 1/cell)
}
