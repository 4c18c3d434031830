package backtrack

import (
	"context"
	"iter"
	"runtime/debug"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

// A Run is a search in progress, made by [Search.Start] or [Search.Resume]. It
// works only while a loop over [Run.Solutions] does, and holds no goroutine, so
// it needs no closing. It is for one goroutine at a time.
type Run struct {
	board    Board
	path     []choice // one per open row, and an empty one for the complete board
	depth    int      // path[:depth] have their queens on the board
	examined bool     // path[depth] has its line, or its solution was reported
	allowed  int      // the untried square of path[depth] that the constraint has allowed, or -1
	stats    Stats
	first    *Board

	lastNode, lastSolution uint64 // where the limits fall
	checkFrom              uint64 // the first node that may be refused or past the limit

	search      Search // not first: the loop is quicker with the board there
	status      Status
	err         error
	watch       halt.Watch
	walking     bool
	inHeuristic bool // inside the strategy, the order or the constraint, whose panics become errors
}

// Start prepares a search of b without taking a step.
func (s Search) Start(b *Board) (*Run, error) {
	if err := b.checkSearchable(); err != nil {
		return nil, err
	}
	return s.start(b), nil
}

func (s Search) start(b *Board) *Run {
	if s.Strategy == nil {
		s.Strategy = RowOrder{}
	}
	if _, ok := s.Order.(Ascending); ok {
		s.Order = nil // the same order, without ranking
	}
	r := &Run{search: s, board: b.copy(), path: make([]choice, b.numOpen()+1), allowed: -1}
	r.board.searching = true
	r.board.squares.KeepCounts()
	for i := range r.path {
		r.path[i].untried = legal.NewSet(b.size)
		if i > 0 {
			r.path[i].above, r.path[i-1].below = &r.path[i-1], &r.path[i]
		}
	}
	return r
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
	byDepth := make([]uint64, len(r.path)-1)
	for i := range byDepth {
		byDepth[i] = r.path[i].nodes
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
	if r.checkStarted() == nil {
		r.supervise(ctx, func() Status { return r.walk(yield) })
	}
}

// supervise runs steps of the search, and records how they ended.
func (r *Run) supervise(ctx context.Context, steps func() Status) {
	r.status, r.err = Failed, checkContext(ctx)
	if r.walking {
		r.err = errorf(ErrInvalid, "a loop over this run's solutions is already under way")
	}
	if r.err != nil {
		return
	}
	r.walking, r.watch = true, halt.New(ctx)
	r.stopAt(limit(r.stats.Nodes, r.search.MaxNodes))
	r.lastSolution = limit(r.stats.Solutions, r.search.MaxSolutions)
	defer func() {
		r.walking = false
		if r.inHeuristic { // it never returned: a panic if there is one to recover, else a Goexit
			r.inHeuristic = false
			culprit := "the strategy or the order"
			if r.search.Constraint != nil {
				culprit = "the strategy, the order or the constraint"
			}
			r.status, r.err = Failed, errorf(ErrStrategy, "%s called runtime.Goexit", culprit)
			if value := recover(); value != nil {
				r.err = errorf(ErrStrategy, "%s panicked: %v\n\n%s", culprit, value, debug.Stack())
			}
		}
	}()

	r.status = Paused // as a callback sees it
	if ctx.Err() != nil {
		r.status = Canceled
	} else {
		r.status = steps()
	}
	switch r.status {
	case Stopped:
		r.err = ErrNodeLimit
	case Canceled:
		r.err = ctx.Err()
	case Failed:
		r.err = r.lineError()
	default:
		r.err = nil
	}
}

func (r *Run) stopAt(lastNode uint64) {
	if r.lastNode, r.checkFrom = lastNode, lastNode; r.search.Constraint != nil {
		r.checkFrom = 0
	}
}

func (r *Run) lineError() error {
	line := r.path[r.depth].line
	if r.board.hasIndex(line.Index) {
		return errorf(ErrStrategy, "the strategy chose %v, which already has a queen", line)
	}
	return errorf(ErrStrategy, "the strategy chose %v, which is off a board of size %d", line, r.board.size)
}
