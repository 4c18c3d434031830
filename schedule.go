package backtrack

// This file decides when the trials of a Comparison run, and on how many cores.

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// A comparisonJob is the trials of one contender on one board.
type comparisonJob struct {
	contender Contender
	board     *Board // board is nil for an empty board, which is made when it is needed.
	sample    Sample // sample shares its Trials and Times with the report.

	// On an empty board, the whole result of the first trial, including its solution, also goes
	// into a Series. These fields point to its place there.
	whole     *Result
	wholeTime *time.Duration
}

// effort returns a rough cost, by which jobs are sorted. Finding all solutions costs about as much
// as finding the first solution on a board of twice the size.
func (j comparisonJob) effort() int {
	switch {
	case j.sample.All:
		return 2 * j.sample.Size
	case j.contender.MinConflicts && j.sample.Size > 1 && j.sample.Size < 4:
		return MaxSize + 1 // There is no solution, so min-conflicts will use up all its steps.
	}
	return j.sample.Size - j.board.NumQueens()
}

// runJobs runs all the jobs, cheapest first. It returns the first failure, or the context's error
// if the context cut a search short.
func (c Comparison) runJobs(ctx context.Context, jobs []comparisonJob, workers int) error {
	slices.SortStableFunc(jobs, func(a, b comparisonJob) int { return a.effort() - b.effort() })
	if c.Timed || workers == 1 {
		return c.runSideBySide(ctx, jobs, 1)
	}
	var safe, users []comparisonJob
	for _, job := range jobs {
		if c.Workers > 1 || job.contender.isBuiltIn() {
			safe = append(safe, job)
		} else {
			users = append(users, job)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return c.runSideBySide(ctx, users, 1) })
	group.Go(func() error { return c.runSideBySide(ctx, safe, workers) })
	return group.Wait()
}

// runSideBySide starts the trials of some jobs in order, and keeps at most the given number of
// workers busy.
func (c Comparison) runSideBySide(ctx context.Context, jobs []comparisonJob, workers int) error {
	group, ctx := errgroup.WithContext(ctx)
	idle := semaphore.NewWeighted(int64(workers))
	for _, job := range jobs {
		share := c.shareOf(job, workers, len(jobs)*c.Trials)
		for trial := range c.Trials {
			if err := idle.Acquire(ctx, int64(share)); err != nil {
				return cmp.Or(group.Wait(), err)
			}
			group.Go(func() error {
				err := c.runTrial(ctx, job, trial, share)
				if err == nil { // After a failure no other trial should start.
					idle.Release(int64(share))
				}
				return err
			})
		}
	}
	return group.Wait()
}

// shareOf returns how many workers one trial gets. A search for all solutions of a large board
// takes longer than all the smaller searches together, so it gets all the workers.
func (c Comparison) shareOf(job comparisonJob, workers, trials int) int {
	const largeSize, manyNodes = 12, 1_000_000
	isLong := job.sample.All && job.sample.Size >= largeSize && limit(0, c.MaxNodes) >= manyNodes
	switch {
	case !job.contender.isSearch() || !job.contender.isBuiltIn():
		return 1
	case isLong && c.Trials < workers:
		return workers
	}
	return max(workers/trials, 1)
}

// runTrial runs one trial and stores its result in the report. An error means that the comparison
// must end.
func (c Comparison) runTrial(ctx context.Context, job comparisonJob, trial, workers int) error {
	t := Trial{Board: job.board, Seed: c.Seed + uint64(trial), MaxNodes: c.MaxNodes, All: job.sample.All}
	if t.Board == nil {
		t.Board = emptyBoard(job.sample.Size)
	}
	began := time.Now()
	result, err := job.contender.try(ctx, t, workers)
	took := time.Since(began)
	switch result.Status {
	case Failed:
		return fmt.Errorf("%s at %s: %w", job.contender.Name, job.sample.Name, err)
	case Canceled:
		return err
	case Stopped: // A report of many capped searches keeps memory only for the depths that they reached.
		result.NodesByDepth = withoutLastZeros(result.NodesByDepth)
	}
	job.sample.Trials[trial] = Result{Stats: result.Stats, Status: result.Status}
	if c.Timed {
		job.sample.Times[trial] = took
	}
	if trial == 0 && job.whole != nil {
		*job.whole = result
		if c.Timed {
			*job.wholeTime = took
		}
	}
	return nil
}
