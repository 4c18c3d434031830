package backtrack

// Several workers search one tree, and leave the caller's Run just as one worker would
// have left it. The tree is cut into tasks, which follow each other in depth-first order.
//
// The workers share a scout, a Run that walks only the top of the tree. A free worker moves the
// scout on until it comes to a line that is deep enough. The untried squares of that line, with
// their subtrees, are the worker's next task, and the scout skips them.
//
// The scout and the workers record their moves in logs called journals; see search_journal.go. The
// caller reads the tasks in order, and moves its own Run along by their journals. This replay needs
// no searching, and calls no hook. At each solution the Run is where one worker would have
// brought it, so OnSolution can call Save, and the caller can break out of a loop over Solutions.
// If the node limit falls within a journal, the caller stops the workers and searches that last
// stretch itself.
//
// Measured times decide how finely the work is cut. That affects how long a search takes, but never
// its result.

import (
	"context"
	"iter"
	"math"
	"sync"
	"time"
)

// These constants limit how far the workers can run ahead of the caller.
const (
	tasksPerWorker  = 4
	journalsPerTask = 32
)

// A pace says how the work of a search is cut. Tests set one, to cut small searches finely.
type pace struct {
	alone   time.Duration // The caller searches for this long before it starts the workers.
	journal time.Duration // A journal should take about this long, and a task a few times as long.
}

func usualPace() pace { return pace{alone: time.Millisecond, journal: time.Millisecond} }

func (s Search) checkWorkers() error {
	if s.Workers > 1 && s.hasStepCallback() {
		return errorf(ErrInvalid, "of the callbacks, only OnSolution can be used with %d workers", s.Workers)
	}
	return checkRange("the number of workers", s.Workers, 0, math.MaxInt)
}

// walkWithWorkers searches on several goroutines, and delivers the solutions.
func (r *Run) walkWithWorkers(ctx context.Context, yield func(*Board) bool) outcome {
	// The caller searches alone at first. So a small search, or a loop that takes only the next few
	// solutions, starts no workers whose work ahead would be thrown away.
	began := time.Now()
	why := r.deliverEach(r.apart(func() outcome {
		why := r.advance(1)
		for stride := uint64(2); why == paused && time.Since(began) < r.pace.alone; stride *= 2 {
			why = r.advance(stride)
		}
		return why
	}), yield)
	if why != paused {
		return why
	}
	if why := r.followWorkers(ctx, yield); why != nodeLimit {
		return why
	}
	return r.deliverEach(r.apart(r.walk), yield)
}

// apart returns a function that calls walk, on another goroutine if walk calls hooks of the user's.
// So runtime.Goexit in a hook fails a search with several workers, at whichever node it comes.
func (r *Run) apart(walk func() outcome) func() outcome {
	if !r.search.hasOwnHook() {
		return walk
	}
	return func() (why outcome) {
		aside(func() { r.guard(&why, walk) })
		return why
	}
}

// followWorkers starts the workers, and replays their journals in order. The outcome is nodeLimit if
// the limit falls in the next stretch. All the workers have ended by the time it returns.
func (r *Run) followWorkers(ctx context.Context, yield func(*Board) bool) outcome {
	const mostWorkers = 1024
	workers := min(r.search.Workers, mostWorkers)
	var group sync.WaitGroup
	defer group.Wait()
	working, stop := context.WithCancel(ctx)
	defer stop()

	c := &crew{
		tasks:              make(chan task, tasksPerWorker*workers),
		spare:              sync.Pool{New: func() any { return new(journal) }},
		journalTime:        r.pace.journal,
		notesEverySolution: yield != nil || r.search.OnSolution != nil || r.search.MaxSolutions > 0,
		taskDepth:          max(r.depth, 1),
	}
	c.scout = c.newWalker(working, r)
	for range workers {
		group.Add(1)
		go func() {
			defer group.Done()
			c.work(working)
		}()
	}

	for task := range received(ctx, c.tasks) {
		for j := range received(ctx, task) {
			if why := r.replay(j, yield); why != goOn {
				return why
			}
			c.spare.Put(j)
		}
	}
	return canceled
}

// A task is one stretch of the search. Its channel delivers the journals of that stretch in order.
type task = chan *journal

// A crew holds the state that the workers of one search share.
type crew struct {
	tasks       chan task
	spare       sync.Pool // spare holds journals that the caller has finished with, for reuse.
	journalTime time.Duration

	// notesEverySolution makes the workers record every solution. If it is false, they record the
	// first solution of each task and only count the others.
	notesEverySolution bool

	scouting sync.Mutex
	scout    *walker
	isDone   bool // isDone is true once the scout has finished or failed.

	sizing    sync.Mutex
	taskDepth int           // A line at this depth or deeper becomes a task.
	finished  int           // finished counts the tasks that have ended since taskDepth was last reviewed.
	spent     time.Duration // spent is the total time that those tasks took.
}

// work takes one task after another, until the scout has finished or the context ends.
func (c *crew) work(ctx context.Context) {
	// Each worker has a context of its own, so that it can poll without contention.
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var w *walker // The walker is made only when needed, since a large board takes much memory.
	for wantsMore := true; wantsMore; {
		t := make(task, journalsPerTask)
		var hasLine bool
		wantsMore = c.moveScout(ctx, t, func(scout *Run) {
			if w == nil {
				w = c.newWalker(ctx, scout)
			}
			w.moveTo(scout)
			hasLine = true
		})
		began := time.Now()
		if hasLine {
			wantsMore = w.finishLine(ctx, t)
		}
		close(t)
		c.resize(time.Since(began))
	}
}

// moveScout queues a task, and starts it with the scout's next journal. If the scout gets to a line
// that is deep enough, moveScout calls takeLine with the scout. The result reports whether there
// may be more tasks.
func (c *crew) moveScout(ctx context.Context, t task, takeLine func(scout *Run)) bool {
	c.scouting.Lock()
	defer c.scouting.Unlock()
	if c.isDone || !send(ctx, c.tasks, t) {
		return false
	}
	c.sizing.Lock()
	taskDepth := c.taskDepth
	c.sizing.Unlock()

	s := c.scout
	s.hasSolution = false
	c.isDone = true // isDone stays true if a hook calls runtime.Goexit.
	why := s.writeJournal(ctx, t, func(nodes uint64) outcome {
		why := s.advance(0)
		for ; why == paused && s.depth < taskDepth && nodes > 0; nodes-- {
			why = s.advance(1)
		}
		return why
	})
	if why == paused && s.depth >= taskDepth {
		takeLine(s.Run)
		s.dropLine()
	}
	c.isDone = why != paused
	return !c.isDone
}

// finishLine searches the rest of the line that the walker stands at, and reports whether it
// reached the end of the line.
func (w *walker) finishLine(ctx context.Context, t task) bool {
	w.floor, w.hasSolution = w.depth, false
	why := paused
	for why == paused {
		why = w.writeJournal(ctx, t, func(nodes uint64) outcome {
			if why := w.advanceBelow(w.floor, nodes); why != exhausted {
				return why
			}
			return goOn // Only the scout can exhaust the tree.
		})
	}
	return why == goOn
}

// writeJournal lets the walker advance by a stride of nodes, and sends a journal of its moves to the
// task. It sends the journal even if a hook calls runtime.Goexit.
func (w *walker) writeJournal(ctx context.Context, t task, advance func(nodes uint64) outcome) (why outcome) {
	began, last := time.Now(), w.stats.Nodes+w.stride
	w.journal = w.crew.spare.Get().(*journal)
	w.journal.clear()
	defer func() {
		w.noteProgress(false)
		w.journal.end, w.journal.err = why, w.cause
		if !send(ctx, t, w.journal) {
			why = canceled
		}
	}()
	w.guard(&why, func() outcome {
		for {
			if why := advance(last - w.stats.Nodes); why != atSolution {
				return why
			}
			w.noteSolution()
		}
	})

	switch took := time.Since(began); {
	case took > 2*w.crew.journalTime:
		w.stride = max(w.stride/2, 1)
	case took < w.crew.journalTime/2 && w.stats.Nodes == last:
		w.stride = min(2*w.stride, 1<<20) // The upper bound guards against a clock that is too coarse.
	}
	return why
}

// resize records how long a finished task took, and adjusts taskDepth so that later tasks fill a
// few journals each.
func (c *crew) resize(took time.Duration) {
	const sample = 8
	c.sizing.Lock()
	defer c.sizing.Unlock()
	c.finished++
	c.spent += took
	switch {
	case c.spent > sample*journalsPerTask/2*c.journalTime || took > journalsPerTask*c.journalTime:
		c.taskDepth++
	case c.finished < sample:
		return
	case c.spent < sample*c.journalTime:
		c.taskDepth = max(c.taskDepth-1, 1)
	}
	c.finished, c.spent = 0, 0
}

// received yields the values of a channel, until it is closed or the context ends.
func received[T any](ctx context.Context, from <-chan T) iter.Seq[T] {
	return func(yield func(T) bool) {
		for {
			select {
			case value, ok := <-from:
				if !ok || ctx.Err() != nil || !yield(value) {
					return
				}
			case <-ctx.Done():
				return
			}
		}
	}
}

// send sends value on the channel. It reports false if the context ends before the channel has
// room.
func send[T any](ctx context.Context, to chan<- T, value T) bool {
	select {
	case to <- value:
		return true
	case <-ctx.Done():
		return false
	}
}
