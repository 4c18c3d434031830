package backtrack

// Several workers search one tree, and leave the caller's Run just as one worker would
// have left it. The tree is cut into tasks, which follow each other in depth-first order.
//
// The workers share a scout, a Run that walks only the top of the tree. A free worker moves the
// scout on until it comes to a line that is deep enough. The untried squares of that line, with
// their subtrees, are the worker's next task, and the scout skips them. This code is in crew.go.
//
// The scout and the workers record their moves in logs called journals; see journal.go. The caller
// reads the tasks in order, and moves its own Run along by their journals. This replay needs no
// searching, and calls no heuristic. At each solution the Run is where one worker would have
// brought it, so OnSolution can call Save, and the caller can break out of a loop over Solutions.
// If the node limit falls within a journal, the caller stops the workers and searches that last
// stretch itself.

import (
	"context"
	"iter"
	"math"
	"sync"
)

func (s Search) checkWorkers() error {
	if s.Workers > 1 && (s.OnNode != nil || s.OnBacktrack != nil || s.OnRefuse != nil || s.OnDeadEnd != nil) {
		return errorf(ErrInvalid, "of the callbacks, only OnSolution can be used with %d workers", s.Workers)
	}
	return checkRange("the number of workers", s.Workers, 0, math.MaxInt)
}

// walkWithWorkers is walk on several goroutines.
func (r *Run) walkWithWorkers(ctx context.Context, yield func(*Board) bool) Status {
	// The caller searches the first nodes alone. So a small search starts no goroutine, and the run
	// records those nodes, by which Resume later recognizes the heuristics.
	lastNode := r.lastNode
	r.stopAt(min(lastNode, limit(r.stats.Nodes, openingNodes)))
	status := r.walk(yield)
	r.stopAt(lastNode)
	if status != Stopped || r.stats.Nodes == lastNode {
		return status
	}
	status = r.followWorkers(ctx, yield)
	if status != Stopped {
		return status
	}
	return r.walk(yield)
}

// followWorkers starts the workers, and replays their journals in order. It returns Stopped if the
// node limit falls in the next stretch. All the workers have ended by the time it returns.
func (r *Run) followWorkers(ctx context.Context, yield func(*Board) bool) Status {
	const mostWorkers = 1024
	workers := min(r.search.Workers, mostWorkers)
	c := newCrew(r, workers)
	c.notesEverySolution = yield != nil || r.search.OnSolution != nil || r.search.MaxSolutions > 0

	var group sync.WaitGroup
	defer group.Wait()
	working, stop := context.WithCancel(ctx)
	defer stop()
	for range workers {
		group.Add(1)
		go func() {
			defer group.Done()
			c.work(working)
		}()
	}

	for task := range received(ctx, c.tasks) {
		for j := range received(ctx, task) {
			status, isOver := r.replay(j, yield)
			if isOver {
				return status
			}
			c.spare.Put(j)
		}
	}
	return Canceled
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
