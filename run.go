package backtrack

import (
	"context"
	"iter"
	"math"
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
	allowed  int      // the untried square of path[depth] that the constraint has allowed, or noIndex
	refusing bool     // it has refused each square of path[depth] so far, and is not through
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

// noIndex stands for no square of a line.
const noIndex = -1

// Start prepares a search of b without taking a step.
func (s Search) Start(b *Board) (*Run, error) {
	if err := checkConstraint(s.Constraint, b); err != nil {
		return nil, err
	}
	return s.start(b)
}

// start also takes Unique on any board, so that every saved search still opens.
func (s Search) start(b *Board) (*Run, error) {
	if err := b.checkSearchable(); err != nil {
		return nil, err
	}
	if s.Strategy == nil {
		s.Strategy = RowOrder{}
	}
	if _, ok := s.Order.(Ascending); ok {
		s.Order = nil // the same order, without ranking
	}
	r := &Run{search: s, board: b.copy(), path: make([]choice, b.numOpen()+1), allowed: noIndex}
	r.board.owner = r
	r.board.squares.KeepCounts()
	for i := range r.path {
		r.path[i].untried = legal.NewSet(b.size)
		if i > 0 {
			r.path[i].above = &r.path[i-1]
			r.path[i-1].below = &r.path[i]
		}
	}
	return r, nil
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
		if r.inHeuristic { // it never returned
			r.inHeuristic = false
			r.status = Failed
			r.err = r.heuristicError(recover())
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

// limit returns the count at which an allowance runs out. An allowance of 0 never does.
func limit(used, allowance uint64) uint64 {
	if allowance == 0 || allowance > math.MaxUint64-used {
		return math.MaxUint64
	}
	return used + allowance
}

func (r *Run) stopAt(lastNode uint64) {
	r.lastNode = lastNode
	r.checkFrom = lastNode
	if r.search.Constraint != nil {
		r.checkFrom = 0
	}
}

// heuristicError takes what recover returned, which is nil after a Goexit.
func (r *Run) heuristicError(panicked any) error {
	culprit := "the strategy or the order"
	if r.search.Constraint != nil {
		culprit = "the strategy, the order or the constraint"
	}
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

// Line returns the line that the search is filling: the one that Square was chosen
// for, or in OnDeadEnd the one that has no square. Call it before the callback returns.
func (e Event) Line() Line {
	if e.Board == nil || e.Board.owner == nil {
		return Line{}
	}
	r := e.Board.owner
	if r.depth > 0 && (!r.examined || r.board.IsSolved()) {
		return r.path[r.depth-1].line
	}
	return r.path[r.depth].line
}

// The rest is what walk calls.

func (r *Run) lastQueenEvent() Event {
	e := Event{Stats: r.stats, Depth: r.depth, Board: &r.board}
	if r.depth > 0 {
		e.Square = r.path[r.depth-1].queen
	}
	return e
}

// reportSolution hands out the complete board, and says whether and why to stop.
func (r *Run) reportSolution(yield func(*Board) bool) (_ Status, stop bool) {
	r.examined = true
	r.stats.Solutions++
	if r.first == nil {
		r.first = r.board.Clone()
	}
	if r.search.OnSolution != nil {
		r.search.OnSolution(r.lastQueenEvent())
	}
	wantsMore := true
	if yield != nil {
		wantsMore = yield(r.board.Clone())
	}
	switch {
	case r.stats.Solutions == r.lastSolution:
		return Solved, true
	case !wantsMore:
		return Paused, true
	}
	return Canceled, r.watch.EndedNow()
}

func (r *Run) allows(s Square) bool {
	if r.search.Constraint == nil {
		return true
	}
	r.inHeuristic = true
	allowed := r.search.Constraint.Allows(&r.board, s)
	r.inHeuristic = false
	return allowed
}

// dropRefused drops untried squares until the constraint allows the next, or
// none is left, or the context ends. A line is a dead end if it refuses them all.
func (r *Run) dropRefused(c *choice) (canceled bool) {
	if c.untried.Len() == r.board.NumLegal(c.line) {
		r.refusing = true
	}
	for !c.untried.Empty() {
		index := r.pop(c)
		if index == noIndex {
			return true
		}
		c.untried.Flip(index) // it is untried until it is refused, in case the constraint panics
		if r.allows(c.line.square(index)) {
			r.allowed = index
			r.refusing = false
			return false
		}
		c.untried.Flip(index)
		canceled := r.reportRefusal(c, index)
		if canceled {
			return true
		}
	}
	return false
}

// reportRefusal also counts the dead end, if this refusal makes one. It does that
// first, so that a callback that saves or stops the search cannot lose it.
func (r *Run) reportRefusal(c *choice, index int) (canceled bool) {
	before := r.stats
	isDeadEnd := r.refusing && c.untried.Empty()
	if isDeadEnd {
		r.refusing = false
		r.stats.DeadEnds++
	}
	if r.search.OnRefuse != nil {
		r.search.OnRefuse(Event{before, c.line.square(index), r.depth + 1, &r.board})
		canceled = r.watch.EndedNow()
	}
	if isDeadEnd && r.search.OnDeadEnd != nil {
		r.search.OnDeadEnd(r.lastQueenEvent())
		canceled = r.watch.EndedNow()
	}
	return canceled
}

// pop removes and returns the next untried square in order, or noIndex if the context ends first.
func (r *Run) pop(c *choice) int {
	r.allowed = noIndex
	switch {
	case r.search.Order != nil:
		return r.popBest(c)
	case r.watch.Ended():
		return noIndex
	}
	return c.untried.Pop()
}

// popBest removes and returns the untried square of lowest rank. Ranking a long
// line can be slow, so it returns noIndex if the context ends first.
func (r *Run) popBest(c *choice) int {
	if r.allowed != noIndex { // an order that is random would not give it again
		c.untried.Flip(r.allowed)
		return r.allowed
	}
	best, bestRank := noIndex, 0
	for i := range c.untried.All() {
		if r.watch.Ended() {
			return noIndex
		}
		r.inHeuristic = true
		rank := r.search.Order.Rank(&r.board, c.line, c.line.square(i))
		r.inHeuristic = false
		if best == noIndex || rank < bestRank {
			best, bestRank = i, rank
		}
	}
	c.untried.Flip(best)
	return best
}
