package backtrack

import (
	"cmp"
	"context"
	"iter"
	"math"
	"runtime/debug"

	"github.com/backtrack/backtrack/internal/halt"
)

// A Run is a search in progress, made by [Search.Start] or [Search.Resume]. It searches only during
// a loop over [Run.Solutions], and holds no goroutine between loops, so it needs no closing. Use it
// from one goroutine at a time.
type Run struct {
	cursor // The cursor is the first field, so that a hook gets the board at the run's own address.

	// These fields hold what the search has found.
	stats Stats
	first *Board // first is the first solution, or nil.

	// These fields say when the search loop must return.
	lastNode, lastSolution uint64 // The limits stop the search at these counts.
	pauseAt                uint64 // A call of advance pauses the search at this node.
	checkFrom              uint64 // From this node on, the loop calls checkBeforeNode.
	watch                  halt.Watch

	// These fields serve the calls of the hooks.
	search    Search
	popsFirst bool // popsFirst is true if there is no order and no constraint to ask about a square.
	inHook    bool // inHook is true while a hook runs, so that a panic can be blamed on it.
	inferring inferring
	strike    func(Square) // strike is r.strikeSquare, stored so that it is allocated only once.

	// These fields describe the current or the last loop over the solutions.
	isBusy bool
	cause  error // cause is the error that endWith was given.
	status Status
	err    error

	resumedPath []savedLevel // resumedPath is the path of the saved search that the run began from.
	pace        pace
}

// An outcome says why a step of the search returned. Users see a [Status] instead.
type outcome uint8

const (
	goOn          outcome = iota // Nothing stops the search.
	atSolution                   // The board is a solution, which is counted but not yet delivered.
	paused                       // The allowance of nodes that advance was given is used up.
	leftLoop                     // The user left the loop over the solutions.
	solutionLimit                // The search has delivered MaxSolutions solutions.
	nodeLimit                    // The search needs more than MaxNodes nodes.
	exhausted                    // The tree has nothing left to try.
	canceled                     // The context has ended.
	failed                       // The user's code is at fault, and Run.cause says how.
)

// Start prepares a search of b without taking a step.
func (s Search) Start(b *Board) (*Run, error) {
	if err := cmp.Or(b.checkSearchable(), checkConstraint(s.Constraint, b), s.checkWorkers()); err != nil {
		return nil, err
	}
	return s.newRun(b), nil
}

// newRun is Start for a search and a board that have been checked.
func (s Search) newRun(b *Board) *Run {
	if s.Strategy == nil {
		s.Strategy = RowOrder{}
	}
	r := &Run{cursor: newCursor(s, b), search: s, pace: usualPace()}
	r.setOrder(s.Order)
	if s.Inference != nil {
		r.strike = r.strikeSquare
	}
	return r
}

// restore gives a resumed run the counts and the first solution of the saved search.
func (r *Run) restore(state *searchState, first *Board) {
	r.stats = Stats{DeadEnds: state.DeadEnds, Solutions: state.Solutions}
	for depth, nodes := range state.NodesByDepth {
		r.addNodes(depth, nodes)
		r.stats.Nodes += nodes
	}
	r.stats.Backtracks = r.stats.Nodes - uint64(r.depth)
	r.first, r.resumedPath = first, state.Path
}

// credit adds the work that a worker has done for the run.
func (r *Run) credit(work Stats) { r.stats = r.stats.plus(work) }

func (r *Run) setOrder(order Order) {
	if kindOf(order).isAscending {
		order = nil // A nil order is ascending too, without the cost of ranking.
	}
	r.search.Order = order
	r.popsFirst = order == nil && r.search.Constraint == nil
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
	return Result{Stats: r.stats, Status: r.status, Solution: r.first.Clone(), NodesByDepth: r.nodesByDepth()}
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
	if r.checkStarted() != nil {
		return
	}
	r.supervise(ctx, func() outcome {
		if r.search.Workers > 1 {
			return r.walkWithWorkers(ctx, yield)
		}
		return r.deliverEach(r.walk, yield)
	})
}

// deliverEach calls walk again and again, and delivers each solution that it comes to.
func (r *Run) deliverEach(walk func() outcome, yield func(*Board) bool) (why outcome) {
	for why == goOn {
		why = walk()
		if why == atSolution {
			why = r.deliver(yield)
		}
	}
	return why
}

// deliver passes the solution on the board to OnSolution and to yield.
func (r *Run) deliver(yield func(*Board) bool) outcome {
	if r.first == nil {
		r.first = r.board.Clone()
	}
	if r.search.OnSolution != nil {
		r.search.OnSolution(r.lastQueenEvent(r.path[max(r.depth-1, 0)].line))
	}
	wantsMore := yield == nil || yield(r.board.Clone())
	switch {
	case r.stats.Solutions == r.lastSolution:
		return solutionLimit
	case !wantsMore:
		return leftLoop
	case r.watch.EndedNow():
		return canceled
	}
	return goOn
}

// supervise calls steps, which advances the search, and turns its outcome into the status and the
// error that the user sees.
func (r *Run) supervise(ctx context.Context, steps func() outcome) {
	r.status, r.err = Failed, checkContext(ctx)
	if r.isBusy {
		r.err = errorf(ErrInvalid, "a loop over this run's solutions is already under way")
	}
	if r.err != nil {
		return
	}
	r.begin(ctx)
	r.isBusy, r.status = true, Paused // A callback that asks for the Result sees this status.
	why := canceled
	defer func() { // This also runs after runtime.Goexit in a hook, or a panic in a callback.
		r.isBusy = false
		r.status, r.err = r.conclude(ctx, why)
	}()
	if ctx.Err() == nil {
		why = leftLoop
		r.guard(&why, steps)
	}
}

// begin gives the run a context, and starts its limits afresh.
func (r *Run) begin(ctx context.Context) {
	r.watch = halt.New(ctx)
	r.lastNode = limit(r.stats.Nodes, r.search.MaxNodes)
	r.lastSolution = limit(r.stats.Solutions, r.search.MaxSolutions)
	r.pauseAt, r.checkFrom, r.cause = math.MaxUint64, 0, nil
	r.forgetAllowed() // The constraint is asked again, since its bound may have tightened.
}

// limit returns the count at which an allowance runs out. An allowance of 0 means no limit.
func limit(used, allowance uint64) uint64 {
	if allowance == 0 || allowance > math.MaxUint64-used {
		return math.MaxUint64
	}
	return used + allowance
}

// placeNoMore lowers the node limit to the nodes so far. A callback may call it.
func (r *Run) placeNoMore() { r.lastNode, r.checkFrom = r.stats.Nodes, 0 }

// endWith returns why, and records the error that the user should get for it.
func (r *Run) endWith(why outcome, err error) outcome {
	r.cause = err
	return why
}

func (r *Run) conclude(ctx context.Context, why outcome) (Status, error) {
	switch why {
	case solutionLimit:
		return Solved, nil
	case exhausted:
		return Exhausted, nil
	case nodeLimit:
		return Stopped, cmp.Or(r.cause, ErrNodeLimit)
	case canceled:
		return Canceled, ctx.Err()
	case failed:
		return Failed, r.cause
	}
	return Paused, nil
}

// guard calls steps, and stores its outcome in why. If a hook panics or calls runtime.Goexit, the
// outcome is failed. It is stored and not returned, because after Goexit nothing returns.
func (r *Run) guard(why *outcome, steps func() outcome) {
	defer func() {
		if r.inHook {
			r.inHook = false
			*why = r.endWith(failed, panicError(r.search.culprits(), recover()))
		}
	}()
	*why = steps()
}

// aside calls f on a goroutine of its own and waits for it, so that the caller's goroutine survives
// if f calls runtime.Goexit.
func aside(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		f()
	}()
	<-done
}

// panicError returns the error for user code that did not return. The argument panicked is the
// result of recover, which is nil after runtime.Goexit.
func panicError(culprit string, panicked any) error {
	if panicked == nil {
		return errorf(ErrStrategy, "%s called runtime.Goexit", culprit)
	}
	return errorf(ErrStrategy, "%s panicked: %v\n\n%s", culprit, panicked, debug.Stack())
}

// A driver is a way to walk the tree of a search, in one pass or in several.
type driver struct {
	search Search
	name   string // name is "" for a plain depth-first search.

	// walk advances the run until it comes to a solution or must stop. It calls announce with the
	// name of each pass, such as "run 1", as that pass begins.
	walk func(r *Run, announce func(pass string)) outcome
}

// start prepares a run with one worker.
func (d driver) start(b *Board) (*Run, error) {
	d.search.Workers = min(d.search.Workers, 1)
	return d.search.Start(b)
}

func (d driver) drive(ctx context.Context, r *Run, announce func(pass string)) {
	r.supervise(ctx, func() outcome {
		return r.deliverEach(func() outcome { return d.walk(r, announce) }, nil)
	})
}

func (d driver) solve(ctx context.Context, b *Board) (Result, error) {
	r, err := d.start(b)
	if err != nil {
		return Result{Status: Failed}, err
	}
	d.drive(ctx, r, func(string) {})
	return r.Result(), r.Err()
}
