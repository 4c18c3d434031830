package main

import (
	"context"
	"fmt"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/cmd/backtrack/internal/draw"
)

// filmSearch makes a frame of each queen placed or taken back. What the search
// then decides about that board is added to the same frame.
func filmSearch(ctx context.Context, search backtrack.Search, board *backtrack.Board) (draw.Film, error) {
	frames := []draw.Frame{{Counter: searchCounter(backtrack.Stats{}), Caption: "start"}}
	last := func() *draw.Frame { return &frames[len(frames)-1] }
	var lines []backtrack.Line // the chosen one at each depth
	var deadEnds uint64
	noteDeadEnd := func(stats backtrack.Stats) {
		if stats.DeadEnds > deadEnds {
			last().Fate, deadEnds = draw.DeadEnd, stats.DeadEnds
			last().Caption += fmt.Sprintf("; %v is a dead end", *last().Line)
		}
	}

	strategy, constraint := search.Strategy, search.Constraint
	search.Strategy = backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		line := strategy.Next(b)
		lines, last().Line = append(lines[:b.NumQueens()-board.NumQueens()], line), &line
		return line
	})
	if constraint != nil {
		search.Constraint = backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
			allowed := constraint.Allows(b, s)
			if !allowed {
				last().Refused = append(last().Refused, s)
			}
			return allowed
		})
	}
	search.OnNode = func(e backtrack.Event) {
		frames = append(frames, draw.Frame{On: []backtrack.Square{e.Square}, Counter: searchCounter(e.Stats), Caption: fmt.Sprint("place ", e.Square)})
	}
	search.OnBacktrack = func(e backtrack.Event) {
		noteDeadEnd(e.Stats)
		line := lines[e.Depth-1]
		frames = append(frames, draw.Frame{Off: []backtrack.Square{e.Square}, Line: &line, Counter: searchCounter(e.Stats), Caption: fmt.Sprint("take back ", e.Square)})
	}
	search.OnSolution = func(e backtrack.Event) {
		last().Fate, last().Counter = draw.Solution, searchCounter(e.Stats)
		last().Caption += "; solved"
	}

	result, err := search.Run(ctx, board)
	noteDeadEnd(result.Stats)
	return draw.Film{Start: cells(board, board), Frames: frames, Notice: searchNotice(result, err)}, err
}

func searchCounter(stats backtrack.Stats) string {
	return plural(stats.Nodes, "node") + ", " + plural(stats.Solutions, "solution")
}

// filmMinConflicts makes a frame of the first arrangement, and one of each step.
func filmMinConflicts(ctx context.Context, m backtrack.MinConflicts, board *backtrack.Board) (draw.Film, backtrack.Result, error) {
	frames := []draw.Frame{{Counter: plural(0, "step"), Caption: "start"}}
	var first []int
	m.OnStep = func(step backtrack.Step) {
		if step.Number == 1 {
			first = append(first, step.Columns...)
			first[step.From.Row] = step.From.Col
		}
		row, move := backtrack.Row(step.From.Row), fmt.Sprintf("move %v to %v", step.From, step.To)
		if step.From == step.To {
			move = fmt.Sprint("keep ", step.From)
		}
		frames[len(frames)-1].Line = &row
		frames = append(frames, draw.Frame{
			On: []backtrack.Square{step.To}, Counter: plural(step.Number, "step"), Caption: move + "; " + plural(uint64(step.Conflicts), "conflict"),
		})
	}
	result, err := m.Solve(ctx, board)

	notice := "cut off after " + plural(result.Nodes, "step")
	if result.Status == backtrack.Stopped && result.Nodes == 0 {
		notice = err.Error()
	} else if err == nil {
		notice, frames[len(frames)-1].Fate = "solved in "+plural(result.Nodes, "step"), draw.Solution
	}
	if first == nil {
		first = result.Solution.Columns()
	}
	for row, col := range first {
		if board.IsOpen(backtrack.Row(row)) {
			frames[0].On = append(frames[0].On, backtrack.Square{Row: row, Col: col})
		}
	}
	return draw.Film{Start: cells(board, board), Frames: frames, Notice: notice}, result, err
}
