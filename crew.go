package backtrack

// This is the workers' side of workers.go. The clock decides here how finely
// the work is cut, which changes how long a search takes and nothing else.

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// The workers run ahead of the caller by at most so many tasks, and by so many journals in each.
const (
	tasksPerWorker  = 4
	journalsPerTask = 32
)

// A task is the journals of one stretch of the search, in order.
type task = chan *journal

// A crew is what the workers of one search share.
type crew struct {
	tasks chan task
	spare sync.Pool // The caller has finished with these journals.

	journalTime        time.Duration // A journal should cover about this long, and a task a few times as long.
	notesEverySolution bool          // Otherwise a worker only counts the solutions of a task after its first.

	scouting sync.Mutex
	scout    *walker
	isDone   bool // The scout has finished or failed.

	sizing    sync.Mutex
	taskDepth int           // A line at this depth or deeper is a task.
	finished  int           // This many tasks have finished since that depth was last reviewed,
	spent     time.Duration // and they took this long in all.
}

func newCrew(r *Run, workers int) *crew {
	c := &crew{
		tasks:       make(chan task, tasksPerWorker*workers),
		spare:       sync.Pool{New: func() any { return new(journal) }},
		journalTime: cmp.Or(r.journalTime, time.Millisecond),
		taskDepth:   max(r.depth, 1),
	}
	c.scout = c.newWalker(r)
	return c
}

// A walker is the scout or a worker: a Run that writes journals.
type walker struct {
	*Run
	crew    *crew
	journal *journal
	stride  uint64 // The next journal should cover about this many nodes.

	floor       int   // The walker does not go above this depth.
	notedDepth  int   // The walker was at this depth when it last wrote in its journal,
	notedStats  Stats // and it had these counts.
	hasSolution bool  // The current task has one in its journals.
}

// newWalker returns a walker that stands where a run does.
func (c *crew) newWalker(at *Run) *walker {
	w := &walker{Run: at.search.heuristics().newRun(at.origin()), crew: c, stride: 64}
	w.opening.count = openingNodes // Only the caller's run needs one,
	w.first = &w.board             // or a copy of the first solution.
	w.search.OnSolution = w.noteSolution
	if w.search.Inference != nil {
		w.strikeAgain(at.board.squares.Struck(0))
	}
	w.moveTo(at)
	return w
}

// work takes one task after another, until the scout has finished or the context ends.
func (c *crew) work(ctx context.Context) {
	ctx, stop := context.WithCancel(ctx) // With a context of its own, a worker polls it without contention.
	defer stop()
	var w *walker // It is made when it is first needed, since a large board takes much memory.
	for wantsMore := true; wantsMore; {
		t := make(task, journalsPerTask)
		var hasLine bool
		wantsMore = c.moveScout(ctx, t, func(scout *Run) {
			if w == nil {
				w = c.newWalker(scout)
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

// moveScout queues a task, and starts it with the scout's next journal. If the scout gets to a
// line that is deep enough, takeLine is called with it. It reports whether there may be more tasks.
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
	c.isDone = true // It stays so if a heuristic calls runtime.Goexit.
	status := s.writeJournal(ctx, t, func() Status {
		// With room for no node, or for one, walk stops at the next line that has a square to try.
		for node := range s.stride + 1 {
			s.stopAt(s.stats.Nodes + min(node, 1))
			if status := s.walk(nil); status != Stopped {
				return status
			}
			if s.depth >= taskDepth {
				return Paused
			}
		}
		return Stopped
	})
	if status == Paused {
		takeLine(s.Run)
		s.path[s.depth].untried.Clear()
	}
	c.isDone = status != Paused && status != Stopped
	return !c.isDone
}

// finishLine searches the rest of the line that the walker stands at, and reports whether it got through.
func (w *walker) finishLine(ctx context.Context, t task) bool {
	line := w.path[w.depth]
	above := line.above
	line.above = nil // So walk takes this line for the root.
	defer func() { line.above = above }()
	w.floor, w.hasSolution = w.depth, false

	status := Stopped
	for status == Stopped {
		status = w.writeJournal(ctx, t, func() Status {
			w.stopAt(w.stats.Nodes + w.stride)
			if status := w.walk(nil); status != Exhausted {
				return status
			}
			return Paused // Only the scout can exhaust the tree.
		})
	}
	return status == Paused
}

// writeJournal takes some steps, and sends their journal, even if a heuristic calls runtime.Goexit.
func (w *walker) writeJournal(ctx context.Context, t task, steps func() Status) (status Status) {
	began := time.Now()
	w.journal = w.crew.spare.Get().(*journal)
	w.journal.clear()
	defer func() {
		w.noteProgress(false)
		w.journal.status, w.journal.err = w.status, w.err
		if !send(ctx, t, w.journal) {
			status = Canceled
		}
	}()
	w.supervise(ctx, steps)

	switch took := time.Since(began); {
	case took > 2*w.crew.journalTime:
		w.stride = max(w.stride/2, 1)
	case took < w.crew.journalTime/2 && w.status == Stopped:
		w.stride = min(2*w.stride, 1<<20) // The bound is for a clock that is too coarse.
	}
	return w.status
}

// resize takes the time of a finished task, and moves the depth of later tasks so that they take a few journals each.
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
