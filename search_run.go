package backtrack

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"runtime/debug"
	"strings"
	"time"

	"github.com/backtrack/backtrack/internal/halt"
)

// A Run is a search in progress, made by [Search.Start] or [Search.Resume]. It searches only during
// a loop over [Run.Solutions], and holds no goroutine between loops, so it needs no closing. Use it
// from one goroutine at a time.
type Run struct {
	board    Board
	path     []*choice // path has a level for each depth that the search has reached, root first.
	depth    int       // The levels path[:depth] have their queens on the board.
	stage    stage     // stage says how far the search has got with the board at path[depth].
	openRows int       // openRows is the number of open rows on the starting board.
	stats    Stats
	first    *Board // first is the first solution found, or nil.

	// allowed is the untried square of path[depth] that the constraint has just allowed, or noIndex.
	allowed int
	// refusing is true while the constraint has refused every square tried so far in that line.
	refusing bool

	lastNode, lastSolution uint64 // The limits stop the search at these counts.
	checkFrom              uint64 // From this node on, the loop calls checkBeforeNode.

	// search is not the first field, because the loop is faster when board is.
	search  Search
	status  Status
	err     error
	watch   halt.Watch
	walking bool
	// inHeuristic is true while a strategy, an order, a constraint or an inference is running, so
	// that a panic can be blamed on that code.
	inHeuristic bool

	strike    func(Square) // strike is r.strikeSquare, stored so that it is allocated only once.
	inferring inferring
	opening   opening

	// Tests set journalTime to control how finely the work of several workers is cut.
	journalTime time.Duration
}

// A stage says how much the search knows about the board as it stands.
type stage uint8

const (
	unexamined stage = iota // The search has yet to choose a line or to report a solution.
	examined                // The search has chosen a line or reported a solution.
	unchecked               // The inference has yet to finish, or the given queens have yet to be checked.
	refuted                 // The board is a dead end, which has yet to be counted.
)

// Start prepares a search of b without taking a step.
func (s Search) Start(b *Board) (*Run, error) {
	if err := cmp.Or(b.checkSearchable(), checkConstraint(s.Constraint, b), s.checkWorkers()); err != nil {
		return nil, err
	}
	if s.Strategy == nil {
		s.Strategy = RowOrder{}
	}
	if _, ok := s.Order.(Ascending); ok {
		s.Order = nil // A nil order is ascending too, without the cost of ranking.
	}
	return s.newRun(b), nil
}

// newRun is Start for a search and a board that have been checked.
func (s Search) newRun(b *Board) *Run {
	r := &Run{search: s, board: b.copy(), openRows: b.numOpen(), allowed: noIndex}
	r.board.owner = r
	r.board.squares.KeepCounts()
	r.deepen()
	if s.Inference != nil {
		r.strike = r.strikeSquare
		r.board.squares.UndoStrikesWithQueens()
		r.board.squares.BeginStrikes() // The first group is for the given queens.
	}
	if b.NumQueens() > 0 && (s.Inference != nil || s.Constraint != nil) {
		r.stage = unchecked
	}
	return r
}

// heuristics returns s without its limits, workers and callbacks.
func (s Search) heuristics() Search {
	return Search{Strategy: s.Strategy, Order: s.Order, Constraint: s.Constraint, Inference: s.Inference}
}

// Solutions continues the search from where the run stands, and yields each solution as a board
// that is the caller's to keep. After a break, a limit or the end of ctx, a new loop continues
// where the previous one stopped. Check [Run.Err] after each loop.
func (r *Run) Solutions(ctx context.Context) iter.Seq[*Board] {
	return func(yield func(*Board) bool) { r.proceed(ctx, yield) }
}

// Result returns the counts so far and the reason that the last loop ended.
func (r *Run) Result() Result {
	if r.checkStarted() != nil {
		return Result{Status: Failed}
	}
	byDepth := make([]uint64, r.openRows)
	for i, c := range r.path[:min(r.openRows, len(r.path))] {
		byDepth[i] = c.nodes
	}
	return Result{Stats: r.stats, Status: r.status, Solution: r.first.Clone(), NodesByDepth: byDepth}
}

// Err returns the error that ended the last loop over [Run.Solutions], if any.
func (r *Run) Err() error {
	if err := r.checkStarted(); err != nil {
		return err
	}
	return r.err
}

func (r *Run) checkStarted() error {
	if r == nil || r.path == nil {
		return errorf(ErrInvalid, "the run was not made by Start or Resume")
	}
	return nil
}

// proceed continues the search until something stops it. It passes each solution to yield, unless
// yield is nil.
func (r *Run) proceed(ctx context.Context, yield func(*Board) bool) {
	switch {
	case r.checkStarted() != nil:
	case r.search.Workers > 1:
		r.supervise(ctx, func() Status { return r.walkWithWorkers(ctx, yield) })
	default:
		r.supervise(ctx, func() Status { return r.walk(yield) })
	}
}

// supervise calls steps, which advances the search, and records the outcome in r.status and r.err.
// It sets up the limits and the context first, and turns a panic in a heuristic into an error. If
// steps fails, it may set r.err to an ErrStrategy that says why.
func (r *Run) supervise(ctx context.Context, steps func() Status) {
	r.status = Failed
	r.err = checkContext(ctx)
	if r.walking {
		r.err = errorf(ErrInvalid, "a loop over this run's solutions is already under way")
	}
	if r.err != nil {
		return
	}
	r.watch = halt.New(ctx)
	r.stopAt(limit(r.stats.Nodes, r.search.MaxNodes))
	r.lastSolution = limit(r.stats.Solutions, r.search.MaxSolutions)
	r.walking = true
	defer func() {
		r.walking = false
		if r.inHeuristic { // A heuristic panicked or called runtime.Goexit.
			r.inHeuristic = false
			r.status = Failed
			r.err = panicError(r.search.culprits(), recover())
		}
	}()

	r.status = Paused // A callback that asks for the Result sees this status.
	if ctx.Err() != nil {
		r.status = Canceled
	} else {
		r.status = steps()
	}
	switch {
	case r.status == Stopped:
		r.err = ErrNodeLimit
	case r.status == Canceled:
		r.err = ctx.Err()
	case r.status != Failed:
		r.err = nil
	case !errors.Is(r.err, ErrStrategy):
		r.err = r.lineError()
	}
}

// limit returns the count at which an allowance runs out. An allowance of 0 means no limit.
func limit(used, allowance uint64) uint64 {
	if allowance == 0 || allowance > math.MaxUint64-used {
		return math.MaxUint64
	}
	return used + allowance
}

// culprits names the parts of a search that may have panicked.
func (s Search) culprits() string {
	parts := []string{"the strategy", "the order"}
	if s.Constraint != nil {
		parts = append(parts, "the constraint")
	}
	if s.Inference != nil {
		parts = append(parts, "the inference")
	}
	last := len(parts) - 1
	return strings.Join(parts[:last], ", ") + " or " + parts[last]
}

// panicError returns the error for user code that did not return. The argument panicked is the
// result of recover, which is nil after runtime.Goexit.
func panicError(culprit string, panicked any) error {
	if panicked == nil {
		return errorf(ErrStrategy, "%s called runtime.Goexit", culprit)
	}
	return errorf(ErrStrategy, "%s panicked: %v\n\n%s", culprit, panicked, debug.Stack())
}

// lineError returns the error for a strategy that chose a line that is not open.
func (r *Run) lineError() error {
	line := r.path[r.depth].line
	if r.board.hasIndex(line.Index) {
		return errorf(ErrStrategy, "the strategy chose %v, which already has a queen", line)
	}
	return errorf(ErrStrategy, "the strategy chose %v, which is off a board of size %d", line, r.board.size)
}
