package backtrack

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/backtrack/backtrack/internal/draw"
	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/minconflicts"
)

// MinConflicts is local search, the textbook's alternative to backtracking. It starts with a queen
// in every row, some of which attack each other. Each step picks an attacked queen at random, and
// moves it to the square of its row that the fewest other queens attack. If it already stands there,
// one time in eight it moves at random. Given queens never move, and no queen goes on a square that
// is blocked or that a given queen attacks.
//
// Min-conflicts often needs only dozens of steps whatever the size, but it can never prove that
// there is no solution. A step takes time linear in the number of open rows.
type MinConflicts struct {
	Seed     uint64     // Seed drives the random choices. The same seed and board give the same steps.
	MaxSteps uint64     // MaxSteps limits the number of steps; 0 means DefaultMaxSteps.
	OnStep   func(Step) // OnStep is called after each step. It may be nil.
}

// DefaultMaxSteps is the step limit of a [MinConflicts] whose MaxSteps is 0. Without a limit,
// min-conflicts would run forever on a board that has no solution.
const DefaultMaxSteps = 1_000_000

// A Step is one move of [MinConflicts].
type Step struct {
	Number    uint64 // Number counts the steps from 1.
	From, To  Square // The queen moved from From to To. They are equal if it stayed where it was.
	Conflicts int    // Conflicts counts the pairs of queens that attack each other after the step.
	// Columns holds the column of each row's queen after the step. It is read-only, and valid until
	// the callback returns.
	Columns []int
}

// Solve moves queens until none is attacked. The result's Nodes field counts the steps; setting up
// the first arrangement does not count. If the steps run out, or if a row has no square to start
// on, the status is [Stopped] and the error [ErrNodeLimit].
func (m MinConflicts) Solve(ctx context.Context, b *Board) (Result, error) {
	if err := checkContext(ctx); err != nil {
		return Result{Status: Failed}, err
	}
	if b == nil {
		return Result{Status: Failed}, errNoBoard()
	}
	watch := halt.New(ctx)
	a := minconflicts.New(&b.withoutStrikes().squares, b.size, m.Seed, &watch)
	stuck := a.Fill()
	for steps := uint64(0); ; steps++ {
		result := Result{Stats: Stats{Nodes: steps}}
		switch {
		case watch.EndedNow():
			result.Status = Canceled
			return result, ctx.Err()
		case stuck != minconflicts.None:
			result.Status = Stopped
			return result, errorf(ErrNodeLimit, "min-conflicts has no legal square to start on in row %d", stuck)
		case a.Conflicts == 0:
			return result.withSolution(ctx, b, a.Queen)
		case steps == cmp.Or(m.MaxSteps, DefaultMaxSteps):
			result.Status = Stopped
			return result, ErrNodeLimit
		}

		row, from, to := a.Step()
		if to == minconflicts.None {
			return Result{Stats: result.Stats, Status: Canceled}, ctx.Err()
		}
		if m.OnStep != nil {
			m.OnStep(Step{steps + 1, Square{row, from}, Square{row, to}, a.Conflicts, a.Columns})
		}
	}
}

// Trace runs [MinConflicts.Solve] and records its steps. It stops after [MaxTraceNodes] steps at
// most.
func (m MinConflicts) Trace(ctx context.Context, b *Board) (*Trace, error) {
	if err := checkPictureSize(b.Size()); err != nil {
		return nil, err
	}
	title := fmt.Sprintf("%s, min-conflicts, seed %d", b.title(), m.Seed)
	t := &Trace{Title: title, board: b.Clone(), isLocal: true}
	recorded := MinConflicts{Seed: m.Seed, MaxSteps: min(cmp.Or(m.MaxSteps, MaxTraceNodes), MaxTraceNodes)}
	recorded.OnStep = func(step Step) {
		if step.Number == 1 {
			t.columns = slices.Clone(step.Columns)
			t.columns[step.From.Row] = step.From.Col
		}
		t.steps = append(t.steps, step)
		if m.OnStep != nil {
			m.OnStep(step)
		}
	}
	var err error
	t.Result, err = recorded.Solve(ctx, b)
	steps := draw.Plural(t.Result.Nodes, "step")
	switch {
	case t.Result.Status == Failed:
		return nil, err
	case err == nil:
		t.notice = "solved in " + steps
	case t.Result.Status == Stopped && t.Result.Nodes == 0: // A row had no square to start on.
		t.notice = err.Error()
	default:
		t.notice = "cut off after " + steps
	}
	if t.Result.Nodes == 0 {
		t.columns = t.Result.Solution.Columns()
	}
	return t, err
}

// localFilm returns the animation of a min-conflicts trace. It replays the steps in order to count
// the attackers of each square in the row that each step chooses.
func (t *Trace) localFilm() draw.Film {
	a := minconflicts.New(&t.board.squares, t.board.size, 0, new(halt.Watch))
	film := t.emptyFilm()
	frame := draw.Frame{Counter: "0 steps", Caption: "start"}
	for row, col := range t.columns {
		if t.board.IsOpen(Row(row)) {
			a.Put(row, col)
			frame.On = append(frame.On, draw.Square{Row: row, Col: col})
		}
	}
	for _, step := range t.steps {
		row := step.From.Row
		a.Lift(row)
		frame.Line, frame.Attackers = &draw.Line{Index: row}, slices.Repeat([]int{-1}, t.board.size)
		for s := range t.board.LegalSquares(Row(row)) {
			frame.Attackers[s.Col] = a.Attackers(row, s.Col)
		}
		film.Frames = append(film.Frames, frame)

		a.Put(row, step.To.Col)
		frame = draw.Frame{Counter: draw.Plural(step.Number, "step"), Caption: step.caption()}
		frame.On = []draw.Square{draw.Square(step.To)}
	}
	if t.Result.Status == Solved {
		frame.Fate = draw.Solution
	}
	film.Frames = append(film.Frames, frame)
	return film
}

func (s Step) caption() string {
	move := fmt.Sprintf("move %v to %v", s.From, s.To)
	if s.From == s.To {
		move = fmt.Sprint("keep ", s.From)
	}
	return move + "; " + draw.Plural(uint64(s.Conflicts), "conflict")
}
