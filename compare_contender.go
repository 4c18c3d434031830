package backtrack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// A Contender is one of the algorithms in a [Comparison]. It is a [Search] with the given
// hooks (a strategy, an order, a constraint and an inference), or min-conflicts, or a function
// of your own.
type Contender struct {
	Name string

	// These four fields mean the same as in a [Search], and each may be nil. All the trials share
	// one value of each, and call no callback. For a method that learns, use Run and [Trial.Search].
	Strategy   Strategy
	Order      Order
	Constraint Constraint
	Inference  Inference

	// MinConflicts makes the contender run [MinConflicts] instead of a search. Its steps count as
	// nodes, and it skips the trials that ask for all solutions.
	MinConflicts bool

	// Run, if set, is an algorithm of your own that runs instead of a search. It is called once for
	// each trial, and should return as [Search.Run] does: with the status [Solved] if it stopped at
	// a solution, [Exhausted] if it found all that there are, and with [ErrNodeLimit] if it reached
	// the trial's cap. To skip a trial, Run returns [errors.ErrUnsupported]. Any other error, or a
	// panic, ends the comparison.
	Run func(ctx context.Context, t Trial) (Result, error)
}

// A Trial is one search that a [Comparison] asks of a [Contender].
type Trial struct {
	Board    *Board // Board is the contender's own copy, which it may change.
	Seed     uint64 // Seed is for the contender's random choices.
	MaxNodes uint64 // MaxNodes caps the search, unless it is 0.
	All      bool   // All asks for every solution, and not only the first.
}

// Search runs s on the trial's board, as the trial asks: for all solutions or for the first, within
// the trial's cap, and with the trial's seed added to that of a [Shuffled] order. If s has a lower
// MaxNodes of its own, that limit applies.
//
// A contender's Run function that builds a search and returns this call gets fresh state and its own
// callbacks in every trial, which is what a method that learns needs.
func (t Trial) Search(ctx context.Context, s Search) (Result, error) {
	s.Order = withSeed(s.Order, func(seed uint64) uint64 { return seed + t.Seed })
	s.MaxNodes = min(limit(0, s.MaxNodes), limit(0, t.MaxNodes))
	s.MaxSolutions = 1
	if t.All {
		s.MaxSolutions = 0
	}
	return s.Run(ctx, t.Board)
}

func (c Contender) search() Search {
	return Search{Strategy: c.Strategy, Order: c.Order, Constraint: c.Constraint, Inference: c.Inference}
}

func (c Contender) isSearch() bool { return !c.MinConflicts && c.Run == nil }

func (c Contender) check(boards []*Board) error {
	hasHook := c.Strategy != nil || c.Order != nil || c.Constraint != nil || c.Inference != nil
	switch {
	case c.Run != nil && (hasHook || c.MinConflicts):
		return errorf(ErrInvalid, "%s: a contender with a Run function takes no other field but its name", c.Name)
	case c.MinConflicts && hasHook:
		return errorf(ErrInvalid, "%s: min-conflicts takes no strategy, order, constraint or inference", c.Name)
	case !c.isSearch():
		return nil
	}
	for i, board := range boards {
		if err := cmp.Or(board.checkSearchable(), checkConstraint(c.Constraint, board)); err != nil {
			return fmt.Errorf("board %d: %w", i+1, err)
		}
	}
	return nil
}

// isBuiltIn reports whether the contender runs none of the user's code.
func (c Contender) isBuiltIn() bool { return c.Run == nil && !c.search().hasOwnHook() }

// try runs one trial. A contender that is a search uses the given number of workers. The status is
// Paused if the contender skips the trial. The trial runs on a goroutine of its own, since the
// user's code may call runtime.Goexit.
func (c Contender) try(ctx context.Context, t Trial, workers int) (result Result, err error) {
	aside(func() {
		hasReturned := false
		defer func() {
			if !hasReturned {
				result, err = Result{Status: Failed}, panicError("the contender", recover())
			}
		}()
		result, err = c.run(ctx, t, workers)
		hasReturned = true
	})
	return result, err
}

func (c Contender) run(ctx context.Context, t Trial, workers int) (Result, error) {
	switch {
	case c.Run != nil:
		theirs := t
		theirs.Board = t.Board.Clone()
		result, err := c.Run(ctx, theirs)
		return t.judge(ctx, result, err)
	case c.MinConflicts:
		return MinConflicts{Seed: t.Seed, MaxSteps: t.MaxNodes}.Solve(ctx, t.Board)
	}
	search := c.search()
	search.Workers = workers
	return t.Search(ctx, search)
}

// judge checks what a user's Run function returned, and sets the status that corresponds to its
// error. It turns a result that would put a wrong figure in the report into a failure.
func (t Trial) judge(ctx context.Context, result Result, err error) (Result, error) {
	if result.Solution != nil || result.Status == Solved {
		result.Solutions = max(result.Solutions, 1)
	}
	var fault error
	if result.Solution != nil {
		for fault = range t.Board.Check(Answer{Board: result.Solution}) {
			break
		}
	}
	switch {
	case errors.Is(err, errors.ErrUnsupported):
		return Result{Status: Paused}, nil
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || result.Status == Canceled):
		return Result{Status: Canceled}, ctx.Err()
	case errors.Is(err, ErrNodeLimit), err == nil && result.Status == Stopped:
		result.Status = Stopped
		return result, ErrNodeLimit
	case err != nil:
	case fault != nil:
		err = errorf(ErrStrategy, "the contender's Solution does not solve the trial's board: %v", fault)
	case t.MaxNodes > 0 && result.Nodes > t.MaxNodes: // The others would have been capped there.
		return Result{Stats: result.Stats, Status: Stopped, NodesByDepth: result.NodesByDepth}, ErrNodeLimit
	case result.Status == Exhausted:
		return result, nil
	case !t.All && result.Solutions > 0:
		result.Status = Solved
		return result, nil
	case result.Status == Solved:
		err = errorf(ErrStrategy, "the trial wants all solutions, so its status must be exhausted and not solved; "+
			"a contender that finds only one should return errors.ErrUnsupported")
	default:
		err = errorf(ErrStrategy,
			"the contender returned no error, but its status is %v and not solved or exhausted", result.Status)
	}
	return Result{Status: Failed}, err
}
