package backtrack

// This file is the workers' side of a parallel search; workers.go gives the overview. The scout
// walks the top of the tree and hands out subtrees as tasks. The scout and the workers record their
// moves in journals, which the caller replays.
//
// Measured times decide how finely the work is cut. That affects how long a search takes, but never
// its result.

import (
	"cmp"
	"context"
	"sync"
	"time"
)

// These constants limit how far the workers can run ahead of the caller.
const (
	tasksPerWorker  = 4
	journalsPerTask = 32
)

// A task is one stretch of the search. Its channel delivers the journals of that stretch in order.
type task = chan *journal

// A crew holds the state that the workers of one search share.
type crew struct {
	tasks chan task
	spare sync.Pool // spare holds journals that the caller has finished with, for reuse.

	// journalTime is about how long a journal should take. A task should take a few times as long.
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
	notedDepth  int   // notedDepth is the walker's depth when it last wrote in its journal.
	notedStats  Stats // notedStats holds the walker's counts at that time.
	hasSolution bool  // hasSolution is true once the current task has recorded a solution.
}

// newWalker returns a walker at the same point of the search as the given run.
func (c *crew) newWalker(at *Run) *walker {
	w := &walker{Run: at.search.heuristics().newRun(at.origin()), crew: c, stride: 64}
	// Only the caller's run records its first nodes and copies the first solution,
	// so a walker is set up as if it had done both.
	w.opening.count = openingNodes
	w.first = &w.board
	w.search.OnSolution = w.noteSolution
	if w.search.Inference != nil {
		w.strikeAgain(at.board.squares.Struck(0))
	}
	w.moveTo(at)
	return w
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
	c.isDone = true // isDone stays true if a heuristic calls runtime.Goexit.
	status := s.writeJournal(ctx, t, func() Status {
		// The first turn allows no node, and each later turn allows one. Either way, walk stops at
		// the next line that has a square to try.
		for node := range s.stride + 1 {
			s.stopAt(s.stats.Nodes + min(node, 1))
			status := s.walk(nil)
			if status != Stopped {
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

// finishLine searches the rest of the line that the walker stands at, and reports whether it
// reached the end of the line.
func (w *walker) finishLine(ctx context.Context, t task) bool {
	line := w.path[w.depth]
	above := line.above
	line.above = nil // This makes walk treat the line as the root.
	defer func() { line.above = above }()
	w.floor, w.hasSolution = w.depth, false

	status := Stopped
	for status == Stopped {
		status = w.writeJournal(ctx, t, func() Status {
			w.stopAt(w.stats.Nodes + w.stride)
			status := w.walk(nil)
			if status != Exhausted {
				return status
			}
			return Paused // Only the scout can exhaust the tree.
		})
	}
	return status == Paused
}

// writeJournal runs steps, and sends a journal of the walker's moves to the task. It sends the
// journal even if a heuristic calls runtime.Goexit.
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
		w.stride = min(2*w.stride, 1<<20) // The upper bound guards against a clock that is too coarse.
	}
	return w.status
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
