package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// filmSearch makes a frame of each queen placed or taken back. What the search
// then decides about that board is added to the same frame.
func filmSearch(ctx context.Context, search backtrack.Search, board *backtrack.Board) (draw.Film, error) {
	r := &searchRecorder{
		strategy:   search.Strategy,
		constraint: search.Constraint,
		given:      board.NumQueens(),
		frames:     []draw.Frame{{Counter: searchCounter(backtrack.Stats{}), Caption: "start"}},
	}
	search.Strategy = backtrack.StrategyFunc(r.next)
	if search.Constraint != nil {
		search.Constraint = backtrack.ConstraintFunc(r.allows)
	}
	search.OnNode = r.place
	search.OnBacktrack = r.takeBack
	search.OnSolution = r.solved

	result, err := search.Run(ctx, board)
	r.noteDeadEnd(result.Stats)
	return draw.Film{Start: cells(board, board), Frames: r.frames, Notice: searchNotice(result, err)}, err
}

// A searchRecorder wraps the strategy and the constraint, since no event tells what they decide.
type searchRecorder struct {
	strategy   backtrack.Strategy
	constraint backtrack.Constraint
	given      int // queens on the board at the start
	frames     []draw.Frame
	lines      []backtrack.Line // the chosen one at each depth
	deadEnds   uint64           // those already marked
}

func (r *searchRecorder) last() *draw.Frame { return &r.frames[len(r.frames)-1] }

func (r *searchRecorder) next(b *backtrack.Board) backtrack.Line {
	line := r.strategy.Next(b)
	depth := b.NumQueens() - r.given
	r.lines = append(r.lines[:depth], line)
	r.last().Line = &line
	return line
}

func (r *searchRecorder) allows(b *backtrack.Board, s backtrack.Square) bool {
	allowed := r.constraint.Allows(b, s)
	if !allowed {
		frame := r.last()
		frame.Refused = append(frame.Refused, s)
	}
	return allowed
}

func (r *searchRecorder) place(e backtrack.Event) {
	r.frames = append(r.frames, draw.Frame{
		On:      []backtrack.Square{e.Square},
		Counter: searchCounter(e.Stats),
		Caption: fmt.Sprint("place ", e.Square),
	})
}

func (r *searchRecorder) takeBack(e backtrack.Event) {
	r.noteDeadEnd(e.Stats)
	line := r.lines[e.Depth-1]
	r.frames = append(r.frames, draw.Frame{
		Off:     []backtrack.Square{e.Square},
		Line:    &line,
		Counter: searchCounter(e.Stats),
		Caption: fmt.Sprint("take back ", e.Square),
	})
}

func (r *searchRecorder) solved(e backtrack.Event) {
	frame := r.last()
	frame.Fate = draw.Solution
	frame.Counter = searchCounter(e.Stats)
	frame.Caption += "; solved"
}

// noteDeadEnd marks the last frame if the search has met a dead end since it was made.
func (r *searchRecorder) noteDeadEnd(stats backtrack.Stats) {
	if stats.DeadEnds <= r.deadEnds {
		return
	}
	r.deadEnds = stats.DeadEnds
	frame := r.last()
	frame.Fate = draw.DeadEnd
	frame.Caption += fmt.Sprintf("; %v is a dead end", *frame.Line)
}

func searchCounter(stats backtrack.Stats) string {
	return plural(stats.Nodes, "node") + ", " + plural(stats.Solutions, "solution")
}

// A stepRecorder makes a frame of the first arrangement of min-conflicts, and one of each step.
type stepRecorder struct {
	frames []draw.Frame
	first  []int // the columns before the first step; nil until there is one
}

func newStepRecorder() *stepRecorder {
	return &stepRecorder{frames: []draw.Frame{{Counter: plural(0, "step"), Caption: "start"}}}
}

func (r *stepRecorder) step(step backtrack.Step) {
	if step.Number == 1 {
		r.first = slices.Clone(step.Columns)
		r.first[step.From.Row] = step.From.Col
	}
	row := backtrack.Row(step.From.Row)
	r.frames[len(r.frames)-1].Line = &row

	move := fmt.Sprintf("move %v to %v", step.From, step.To)
	if step.From == step.To {
		move = fmt.Sprint("keep ", step.From)
	}
	r.frames = append(r.frames, draw.Frame{
		On:      []backtrack.Square{step.To},
		Counter: plural(step.Number, "step"),
		Caption: move + "; " + plural(uint64(step.Conflicts), "conflict"),
	})
}

// film completes the frames, given how min-conflicts ended on the board.
func (r *stepRecorder) film(board *backtrack.Board, result backtrack.Result, err error) draw.Film {
	if r.first == nil {
		r.first = result.Solution.Columns()
	}
	start := &r.frames[0]
	for row, col := range r.first {
		if board.IsOpen(backtrack.Row(row)) {
			start.On = append(start.On, backtrack.Square{Row: row, Col: col})
		}
	}

	film := draw.Film{Start: cells(board, board), Frames: r.frames}
	switch {
	case err == nil:
		film.Notice = "solved in " + plural(result.Nodes, "step")
		film.Frames[len(film.Frames)-1].Fate = draw.Solution
	case result.Status == backtrack.Stopped && result.Nodes == 0: // it could not start
		film.Notice = err.Error()
	default:
		film.Notice = "cut off after " + plural(result.Nodes, "step")
	}
	return film
}
