package backtrack

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/draw"
)

// WriteAnimation writes an SVG that plays the search on the board, in a loop. Runs and rounds are
// played in turn.
//
// The animation shades the squares that the inference has struck out. To shade what the constraint
// rules out in every open row, WriteAnimation asks the constraint about each legal square again. If
// an answer differs from the one given during the search, as happens in branch and bound, only the
// squares that were refused during the search are shaded.
func (t *Trace) WriteAnimation(w io.Writer) error {
	if err := t.check(); err != nil {
		return err
	}
	isNoNode := func(m moment) bool { return m.isTakenBack || m.pass != "" }
	nodes := len(slices.DeleteFunc(slices.Clone(t.moments[1:]), isNoNode))
	if err := checkRange("the number of nodes or steps to animate", nodes, 0, MaxAnimationNodes); err != nil {
		return err
	}
	if t.isLocal {
		return writeString(w, t.localFilm().SVG())
	}
	ruledOut := t.ruledOut()
	film := t.emptyFilm()
	pass := ""
	for i, m := range t.moments {
		frame := m.frame()
		if pass = cmp.Or(m.pass, pass); pass != "" {
			frame.Counter = pass + ": " + frame.Counter
		}
		frame.RuledOut = drawSquares(ruledOut[i])
		frame.Depth = m.queens()
		for _, s := range m.struck {
			frame.Struck = append(frame.Struck, draw.Square{Row: int(s.Row), Col: int(s.Col)})
		}
		film.Frames = append(film.Frames, frame)
	}
	return writeString(w, film.SVG())
}

func (t *Trace) emptyFilm() draw.Film {
	return draw.Film{Title: t.Title, Start: t.board.givenCells(), Notice: t.notice, IsLocal: t.isLocal}
}

func drawSquares(squares []Square) (drawn []draw.Square) {
	for _, s := range squares {
		drawn = append(drawn, draw.Square(s))
	}
	return drawn
}

// frame returns the frame of the animation that shows a moment, which is one placement or removal
// of a queen; see search_trace.go.
func (m moment) frame() draw.Frame {
	frame := draw.Frame{Line: (*draw.Line)(m.line), Refused: drawSquares(m.refused), Fate: m.fate}
	frame.Counter = draw.Plural(m.stats.Nodes, "node") + ", " + draw.Plural(m.stats.Solutions, "solution")
	switch {
	case m.depth == 0:
		frame.Caption = strings.TrimSpace("start " + m.pass)
	case m.isTakenBack:
		frame.Off = []draw.Square{draw.Square(m.queen)}
		frame.Caption = fmt.Sprint("take back ", m.queen)
	default:
		frame.On = []draw.Square{draw.Square(m.queen)}
		frame.Caption = fmt.Sprint("place ", m.queen)
	}
	switch {
	case m.fate == draw.Solution:
		frame.Caption += "; solved"
	case m.fate == draw.DeadEnd:
		frame.Caption += fmt.Sprintf("; %v is a dead end", *m.line)
	case m.folded.Nodes > 0:
		frame.Caption += "; " + draw.Plural(m.folded.Nodes, "node") + " below"
	}
	return frame
}

// ruledOut returns, for each moment, the legal squares that the constraint refuses. Every list is
// empty if the constraint's answers differ from those that it gave during the search, or if it
// panics when it runs without the search's callbacks.
func (t *Trace) ruledOut() (ruledOut [][]Square) {
	ruledOut = make([][]Square, len(t.moments))
	if t.constraint == nil || t.board.size > MaxRuledOutSize {
		return ruledOut
	}
	defer func() {
		if recover() != nil {
			clear(ruledOut)
		}
	}()
	if !t.askAgain(ruledOut) {
		clear(ruledOut)
	}
	return ruledOut
}

// askAgain plays the trace on a board and fills ruledOut. It reports whether the constraint gives
// the answers that it gave in the search.
func (t *Trace) askAgain(ruledOut [][]Square) (agrees bool) {
	b := t.board.Clone()
	b.isLent = true
	byDepth := make([][]Square, b.size+1)
	for i, m := range t.moments {
		switch {
		case m.isTakenBack:
			b.squares.RestoreStrikes()
			b.lift(m.queen)
		case m.depth > 0 && slices.Contains(byDepth[m.depth-1], m.queen):
			return false
		default:
			if m.depth > 0 {
				b.put(m.queen)
			}
			b.squares.BeginStrikes()
			b.squares.StrikeAll(m.struck)
			byDepth[m.depth] = refusedSquares(b, t.constraint)
		}
		ruledOut[i] = byDepth[m.queens()]
		for _, s := range m.refused {
			if !slices.Contains(ruledOut[i], s) {
				return false
			}
		}
	}
	return true
}

func refusedSquares(b *Board, c Constraint) (refused []Square) {
	for row := range b.OpenRows() {
		for s := range b.LegalSquares(row) {
			if !c.Allows(b, s) {
				refused = append(refused, s)
			}
		}
	}
	return refused
}
