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

// A Run is a search in progress, made by [Search.Start] or [Search.Resume]. It
// works only during a loop over [Run.Solutions], and holds no goroutine between
// loops, so it needs no closing. Use it from one goroutine at a time.
type Run struct {
	board    Board
	path     []*choice // The path has a level for each depth that the search has reached, from the root.
	depth    int       // The levels path[:depth] have their queens on the board.
	stage    stage     // The stage is that of path[depth].
	openRows int       // The starting board has this many.
	stats    Stats
	first    *Board

	// allowed is the untried square of path[depth] that the constraint has just allowed, or noIndex.
	allowed int
	// refusing is true while the constraint has refused every square tried so far in that line.
	refusing bool

	lastNode, lastSolution uint64 // The limits fall on these.
	checkFrom              uint64 // From this node on, the loop calls checkBeforeNode.

	search      Search // This is not the first field, since the loop is quicker with the board there.
	status      Status
	err         error
	watch       halt.Watch
	walking     bool
	inHeuristic bool // The user's strategy, order, constraint or inference is running, so a panic is theirs.

	strike    func(Square) // This is r.strikeSquare, which is made only once.
	inferring inferring
	opening   opening

	journalTime time.Duration // Tests set it, to cut the work of several workers more or less finely.
}

// A stage says how much the search knows about the board as it stands.
type stage uint8

const (
	unexamined stage = iota // The search has yet to choose a line or to report a solution.
	examined                // It has done that.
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
		s.Order = nil // That is the same order, without the cost of ranking.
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

// Solutions searches on from where the run stands, and yields each solution as
// a board that is the caller's to keep. After a break, a limit or the end of
// ctx, a new loop goes on from there. Check [Run.Err] after each loop.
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

// proceed walks on until something stops the search.
func (r *Run) proceed(ctx context.Context, yield func(*Board) bool) {
	switch {
	case r.checkStarted() != nil:
	case r.search.Workers > 1:
		r.supervise(ctx, func() Status { return r.walkWithWorkers(ctx, yield) })
	default:
		r.supervise(ctx, func() Status { return r.walk(yield) })
	}
}

// supervise runs steps of the search, and records how they ended.
// If the steps fail, they may set r.err to say why.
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
		if r.inHeuristic { // It never returned.
			r.inHeuristic = false
			r.status = Failed
			r.err = panicError(r.search.culprits(), recover())
		}
	}()

	r.status = Paused // This is what a callback sees.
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

// limit returns the count at which an allowance runs out. An allowance of 0 never does.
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

// panicError takes what recover returned, which is nil after a Goexit.
func panicError(culprit string, panicked any) error {
	if panicked == nil {
		return errorf(ErrStrategy, "%s called runtime.Goexit", culprit)
	}
	return errorf(ErrStrategy, "%s panicked: %v\n\n%s", culprit, panicked, debug.Stack())
}

func (r *Run) lineError() error {
	line := r.path[r.depth].line
	if r.board.hasIndex(line.Index) {
		return errorf(ErrStrategy, "the strategy chose %v, which already has a queen", line)
	}
	return errorf(ErrStrategy, "the strategy chose %v, which is off a board of size %d", line, r.board.size)
}
