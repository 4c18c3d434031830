package draw

// This file draws the animation of a search. SVG cannot change text without a script. So every
// frame's caption and marks are drawn on one tall strip, and the strip jumps behind a window that
// shows one frame at a time. Each row's queen is a single shape that jumps from square to square,
// and the dots on the squares that it attacks move with it.

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Film is a search as a sequence of frames, ready to be animated.
type Film struct {
	Title  string
	Start  Board
	Frames []Frame // There must be at least one frame.
	Notice string  // Notice says how the search ended.

	// IsLocal is true for a local search, such as min-conflicts. Its queens may attack each other,
	// so attacked squares are not marked.
	IsLocal bool
}

// A Frame is one moment of a Film.
type Frame struct {
	On, Off  []Square // These queens are placed and removed in this frame.
	Line     *Line    // Line is the row or column to be filled next, or nil.
	Refused  []Square // The constraint refused these squares when the search tried them.
	RuledOut []Square // The constraint would refuse these squares of the open rows.
	Struck   []Square // The inference removed these squares until a frame of lower Depth.
	Depth    int      // The search has this many queens on the board.
	// Attackers counts the queens that attack each square of the chosen row. A count is negative
	// where no queen may go.
	Attackers []int
	Fate      Fate
	Counter   string // Counter shows the work done so far.
	Caption   string
}

// A Line is a row or a column.
type Line struct {
	Index int
	IsCol bool
}

const (
	refusedMark = `<path d="M-.25-.25L.25 .25M.25-.25L-.25 .25" ` +
		`stroke="` + purple + `" stroke-width=".12" stroke-linecap="round"/>`
	ruledOutStyle = `fill="` + purple + `" opacity=".3"`
	struckStyle   = `fill="` + red + `" opacity=".35"`
)

var fateColors = [...]string{Inner: blue, DeadEnd: red, Solution: green}

// Text returns a line for each frame.
func (f Film) Text() string {
	var text canvas
	text.add("%s %v", f.Frames[0].Caption, f.Frames[0].On)
	for _, frame := range f.Frames[1:] {
		text.add("%s", frame.Caption)
	}
	text.add("%s", f.Notice)
	return text.String()
}

// SVG returns a picture that plays the film in a loop. A viewer that cannot
// animate shows the first frame.
func (f Film) SVG() string {
	size := len(f.Start)
	cell := min(44, max(3, math.Floor(600/float64(size))))
	left, top := margin+20.0, header+20.0
	side := float64(size) * cell
	starts, end := f.timing()
	// The film lasts about a minute, unless that would make it tediously slow or too fast to
	// follow.
	tickSeconds := min(0.6, max(0.1, 60/float64(end)))
	animate := func(t track) string { return t.animation(end, tickSeconds, jumps) }

	var c canvas
	c.defineCells(f.Start)
	c.board(f.Start, left, top, cell)
	if cell >= 16 {
		c.numberLines(size, left, top, cell)
	}
	c.window("board", left, top, side, side)
	c.add(`<g transform="scale(%.0f)">`, cell)
	f.strikes(&c, starts, animate)
	f.queens(&c, starts, animate)
	c.add(`</g></g>`)

	const pad = 4 // This leaves room for an outline at the board's edge.
	width := max(side, textWidth(f.Notice, 12))
	pitch := side + 56 // pitch is the distance between two frames on the strip.
	var strip track
	var frames canvas
	for i, frame := range f.Frames {
		strip.at(starts[i], 0, -float64(i)*pitch)
		frames.add(`<g transform="translate(%d %.0f)">`, pad, pad+float64(i)*pitch)
		frames.frame(frame, side, cell)
		frames.add(`</g>`)
		width = max(width, textWidth(frame.Caption, 12))
	}
	c.window("frame", left-pad, top-pad, width+2*pad, pitch)
	c.add("<g>%s\n%s</g></g>", animate(strip), frames.String())

	x, y := f.legend(&c, left-2, top+pitch+16)
	c.text(left, y+24, "start", muted, f.Notice)
	return c.finish(f.Title, max(x, left+width+margin), y+24+margin)
}

// window opens a group that shows only what is drawn within a rectangle.
func (c *canvas) window(id string, x, y, width, height float64) {
	c.add(`<clipPath id="%s"><rect width="%.0f" height="%.0f"/></clipPath>`, id, width, height)
	c.add(`<g transform="translate(%.0f %.0f)" clip-path="url(#%s)">`, x, y, id)
}

// timing returns the tick at which each frame starts, and the tick at which the film ends. A tick
// is the animation's unit of time.
func (f Film) timing() (starts []int, end int) {
	for i, frame := range f.Frames {
		starts = append(starts, end)
		end++
		rests := i == 0 || i == len(f.Frames)-1 || frame.Fate == Solution
		if rests {
			end += restTicks / 2
		}
	}
	return starts, end
}

// strikes draws the squares that the inference removed in each frame. The squares stay on the board
// until the search takes back the queen that caused their removal.
func (f Film) strikes(c *canvas, starts []int, animate func(track) string) {
	offstage := -2 * float64(len(f.Start)+1)
	for i, frame := range f.Frames {
		if len(frame.Struck) == 0 {
			continue
		}
		var t track
		t.at(0, offstage, offstage)
		t.at(starts[i], 0, 0)
		end := slices.IndexFunc(f.Frames[i:], func(later Frame) bool { return later.Depth < frame.Depth })
		if end >= 0 {
			t.at(starts[i+end], offstage, offstage)
		}
		c.add(`<g transform="translate(%s)">`, t.places[0])
		c.shade(frame.Struck, 1, struckStyle)
		c.add(`%s</g>`, animate(t))
	}
}

// queens draws the moving queens, and then the dots on the squares that they attack. It uses
// coordinates in which a square has side 1.
func (f Film) queens(c *canvas, starts []int, animate func(track) string) {
	size := len(f.Start)
	// A queen that is not in play waits so far off the board that none of its attacks reaches the
	// board.
	offstage := -2 * float64(size+1)
	tracks := make([]track, size)
	for row := range size {
		tracks[row].at(0, offstage, offstage)
	}
	for i, frame := range f.Frames {
		for _, s := range frame.Off {
			tracks[s.Row].at(starts[i], offstage, offstage)
		}
		for _, s := range frame.On {
			tracks[s.Row].at(starts[i], float64(s.Col), float64(s.Row))
		}
	}

	drawOnTracks := func(shape string) {
		for _, t := range tracks {
			c.add(`<g transform="translate(%s)"><use href="#%s"/>%s</g>`, t.places[0], shape, animate(t))
		}
	}
	drawOnTracks(fmt.Sprint("cell", Found))
	if f.IsLocal {
		return
	}
	c.defineAttacks(size)
	for row, cells := range f.Start {
		if col := slices.Index(cells, Given); col >= 0 {
			c.add(`<use href="#attacks" x="%d" y="%d"/>`, col, row)
		}
	}
	drawOnTracks("attacks")
}

// defineAttacks defines a shape with a dot on each square that a queen attacks. The dots are dashes
// of zero length with round ends.
func (c *canvas) defineAttacks(size int) {
	style := fmt.Sprintf(`fill="none" stroke="%s" stroke-width=".24" stroke-linecap="round"`, attackColor)
	straight := fmt.Sprintf("M1 0h%dM-1 0h-%[1]dM0 1v%[1]dM0-1v-%[1]d", size)
	diagonal := fmt.Sprintf("M1 1l%d %[1]dM-1 1l-%[1]d %[1]dM1-1l%[1]d-%[1]dM-1-1l-%[1]d-%[1]d", size)
	c.add(`<defs><g id="attacks" transform="translate(.5 .5)" %s>`, style)
	c.add(`<path d="%s" stroke-dasharray="0 1"/>`, straight)
	c.add(`<path d="%s" stroke-dasharray="0 %.6f"/></g></defs>`, diagonal, math.Sqrt2)
}

func (c *canvas) frame(f Frame, side, cell float64) {
	c.shade(f.RuledOut, cell, ruledOutStyle)
	if f.Attackers != nil {
		c.numberSquares(f.Line.Index, f.Attackers, cell)
	}
	outline := func(x, y, width, height float64) {
		style := f.Fate.outline(min(3, cell/4))
		c.add(`<rect x="%.0f" y="%.0f" width="%.0f" height="%.0f" %s/>`, x, y, width, height, style)
	}
	switch {
	case f.Line != nil && f.Line.IsCol:
		outline(float64(f.Line.Index)*cell, 0, cell, side)
	case f.Line != nil:
		outline(0, float64(f.Line.Index)*cell, side, cell)
	case f.Fate == Solution:
		outline(0, 0, side, side)
	}
	for _, s := range f.Refused {
		x := (float64(s.Col) + 0.5) * cell
		y := (float64(s.Row) + 0.5) * cell
		c.add(`<use href="#refused" transform="translate(%.1f %.1f) scale(%.0f)"/>`, x, y, cell)
	}
	c.add(`<text y="%.0f" font-size="15" font-weight="bold" fill="%s">%s</text>`, side+24, ink, escape(f.Counter))
	c.text(0, side+42, "start", fateColors[f.Fate], f.Caption)
}

func (c *canvas) shade(squares []Square, cell float64, style string) {
	if len(squares) == 0 {
		return
	}
	var path strings.Builder
	for _, s := range squares {
		fmt.Fprintf(&path, "M%d %dh1v1h-1z", s.Col, s.Row)
	}
	c.add(`<path d="%s" transform="scale(%.0f)" %s/>`, path.String(), cell, style)
}

// numberSquares writes a number on each square of a row. Each number has a white outline, so that
// it can be read on top of a queen.
func (c *canvas) numberSquares(row int, numbers []int, cell float64) {
	const style = `text-anchor="middle" font-weight="bold" paint-order="stroke" stroke-linejoin="round"`
	c.add(`<g transform="translate(0 %.1f)" font-size="%.1f" fill="%s" stroke="%s" stroke-width="%.1f" %s>`,
		(float64(row)+0.68)*cell, cell/2, ink, paper, cell/10, style)
	for col, n := range numbers {
		if n >= 0 {
			c.add(`<text x="%g">%d</text>`, (float64(col)+0.5)*cell, n)
		}
	}
	c.add(`</g>`)
}

func (f Fate) outline(width float64) string {
	style := fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%.1f"`, fateColors[f], width)
	if f == DeadEnd {
		style += ` stroke-dasharray="6 3"`
	}
	return style
}

// legend draws the legend, and returns its right and bottom edges. The marks of a constraint and of
// an inference go on a second line.
func (f Film) legend(c *canvas, left, y float64) (right, bottom float64) {
	const box = `<rect x="-8" y="-8" width="16" height="16" `
	x := c.key(left, y, box+Inner.outline(2)+`/>`, "line chosen next")
	if f.IsLocal {
		x = c.key(x, y, `<text y="4" text-anchor="middle" font-weight="bold">2</text>`, "attackers")
	} else {
		x = c.key(x, y, `<circle r="5" fill="`+attackColor+`"/>`, "attacked")
	}
	right = c.cellKeys(x, y, f.Start, Given, Blocked)

	x = left
	if slices.ContainsFunc(f.Frames, func(frame Frame) bool { return len(frame.Struck) > 0 }) {
		x = c.key(x, y+24, box+struckStyle+`/>`, "struck out")
	}
	if slices.ContainsFunc(f.Frames, func(frame Frame) bool { return len(frame.RuledOut) > 0 }) {
		x = c.key(x, y+24, box+ruledOutStyle+`/>`, "ruled out")
	}
	if slices.ContainsFunc(f.Frames, func(frame Frame) bool { return len(frame.Refused) > 0 }) {
		x = c.key(x, y+24, `<g transform="scale(24)"><g id="refused">`+refusedMark+`</g></g>`, "refused")
	}
	if x > left {
		y += 24
	}
	return max(right, x), y
}
