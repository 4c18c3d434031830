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
	nodes := t.nodes + len(t.steps)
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
		if pass = cmp.Or(m.Name, pass); pass != "" {
			frame.Counter = pass + ": " + frame.Counter
		}
		frame.RuledOut = ruledOut[i]
		film.Frames = append(film.Frames, frame)
	}
	return writeString(w, film.SVG())
}

func (t *Trace) emptyFilm() draw.Film {
	return draw.Film{Title: t.Title, Start: t.board.givenCells(), Notice: t.notice, IsLocal: t.isLocal}
}

// frame returns the frame of the animation that shows a moment, which is one placement or removal
// of a queen; see search_trace.go.
func (m moment) frame() draw.Frame {
	frame := draw.Frame{Line: (*draw.Line)(m.line), Refused: m.refused, Depth: m.queens(), Fate: m.Fate}
	for _, s := range m.struck {
		frame.Struck = append(frame.Struck, draw.Square{Row: int(s.Row), Col: int(s.Col)})
	}
	frame.Counter = draw.Plural(m.stats.Nodes, "node") + ", " + draw.Plural(m.stats.Solutions, "solution")
	switch {
	case m.Depth == 0:
		frame.Caption = strings.TrimSpace("start " + m.Name)
	case m.isTakenBack:
		frame.Off = []draw.Square{m.Square}
		frame.Caption = fmt.Sprint("take back ", m.Square)
	default:
		frame.On = []draw.Square{m.Square}
		frame.Caption = fmt.Sprint("place ", m.Square)
	}
	switch {
	case m.Fate == draw.Solution:
		frame.Caption += "; solved"
	case m.Fate == draw.DeadEnd:
		frame.Caption += fmt.Sprintf("; %v is a dead end", *m.line)
	case m.Folded.Nodes > 0:
		frame.Caption += "; " + draw.Plural(m.Folded.Nodes, "node") + " below"
	}
	return frame
}

// ruledOut plays the trace on a board, and maps the index of each moment to the legal squares that
// the constraint refuses. It returns nil if the constraint's answers differ from those that it gave
// during the search, or if it panics when it runs without the search's callbacks.
func (t *Trace) ruledOut() map[int][]draw.Square {
	if t.constraint == nil || t.board.size > MaxRuledOutSize {
		return nil
	}
	defer func() { _ = recover() }()
	ruledOut := map[int][]draw.Square{}
	b := t.board.Clone()
	b.isLent = true
	byDepth := make([][]draw.Square, b.size+1)
	for i, m := range t.moments {
		switch {
		case m.isTakenBack:
			b.squares.RestoreStrikes()
			b.lift(Square(m.Square))
		case m.Depth > 0 && slices.Contains(byDepth[m.Depth-1], m.Square):
			return nil
		default:
			if m.Depth > 0 {
				b.put(Square(m.Square))
			}
			b.squares.BeginStrikes()
			b.squares.StrikeAll(m.struck)
			byDepth[m.Depth] = refusedSquares(b, t.constraint)
		}
		ruledOut[i] = byDepth[m.queens()]
		for _, s := range m.refused {
			if !slices.Contains(ruledOut[i], s) {
				return nil
			}
		}
	}
	return ruledOut
}

func refusedSquares(b *Board, c Constraint) (refused []draw.Square) {
	for row := range b.OpenRows() {
		for s := range b.LegalSquares(row) {
			if !c.Allows(b, s) {
				refused = append(refused, draw.Square(s))
			}
		}
	}
	return refused
}
