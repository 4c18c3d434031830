package backtrack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// MaxTrials limits the size of a [Comparison]: its Trials times the number of its boards and sizes.
const MaxTrials = 1_000_000

// A Comparison runs several contenders on the same boards, and reports the work of each. It can use
// the empty boards from size 1 up, your own boards, or both.
type Comparison struct {
	Contenders []Contender
	MaxAll     int      // All solutions are found on the empty boards up to this size.
	MaxFirst   int      // The first solution is found on the empty boards up to this size.
	Boards     []*Board // The first solution is found on each of these boards.

	// Pools, if set, has a name for each of Boards. Boards with the same name form a pool, and each
	// contender's trials on a pool are reported as one [Sample].
	Pools []string

	// Trials is how many times each search is made; 0 means once. Trial t, counted
	// from 0, has the seed Seed+t, which is added to the seed of a [Shuffled] order.
	Trials int
	Seed   uint64

	// MaxNodes caps each search. 0 means no cap, or [DefaultMaxSteps] for
	// min-conflicts. A capped search has the status [Stopped], and is not an error.
	MaxNodes uint64

	// Workers limits how many cores are used. With 0, contenders that are made only of this
	// package's types use every core. Those that contain your own code run one at a time and in a
	// fixed order, so that code may have state. By setting Workers above 1 you promise that your
	// code is safe for concurrent use, and its trials then run concurrently too.
	Workers int

	// Timed adds the time of each search to the report. The searches then run one at a time on one
	// core, whatever Workers says. Without Timed, a report is the same on every run.
	Timed bool
}

// Run runs every search, starting with the small ones. If ctx ends, it returns what has finished
// along with the context's error. If a contender fails, Run stops the others and returns an empty
// report, with an error that names the contender. A contender that panics or calls
// [runtime.Goexit], as a test's Fatal does, fails with [ErrStrategy].
func (c Comparison) Run(ctx context.Context) (Report, error) {
	c.Trials = cmp.Or(c.Trials, 1)
	workers, err := c.check(ctx)
	if err != nil {
		return Report{}, err
	}
	jobs := c.jobs()
	err = c.runJobs(ctx, slices.Clone(jobs), workers)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return Report{}, err
	}
	report := Report{Series: c.series(jobs), Timed: c.Timed}
	if len(c.Boards) > 0 || c.Trials > 1 {
		report.Samples = c.samples(jobs)
	}
	return report, err
}

// A comparisonJob is the trials of one contender on one board. The jobs are the one record of a
// comparison, from which both parts of its report are built.
type comparisonJob struct {
	Contender
	entry  int    // entry is the contender's index in the comparison.
	board  *Board // board is nil for an empty board, which is made when it is needed.
	about  Sample // about names the board and the goal, and has no trials.
	trials []timedResult
}

// jobs returns the jobs in the order of the report. Each trial is marked Canceled until it has run.
func (c Comparison) jobs() (jobs []comparisonJob) {
	add := func(about Sample, board *Board) {
		for entry, contender := range c.Contenders {
			if !about.All || !contender.MinConflicts {
				about.Contender = contender.Name
				trials := slices.Repeat([]timedResult{{Result: Result{Status: Canceled}}}, c.Trials)
				jobs = append(jobs, comparisonJob{contender, entry, board, about, trials})
			}
		}
	}
	for size := 1; size <= c.MaxAll; size++ {
		add(Sample{Name: fmt.Sprint("N=", size), Board: -1, Size: size, All: true}, nil)
	}
	for size := 1; size <= c.MaxFirst; size++ {
		add(Sample{Name: fmt.Sprint("N=", size), Board: -1, Size: size}, nil)
	}
	for i, board := range c.Boards {
		add(Sample{Name: fmt.Sprint("board ", i+1), Board: i, Size: board.size}, board)
	}
	return jobs
}

func (c Comparison) check(ctx context.Context) (workers int, err error) {
	searches := c.MaxAll + c.MaxFirst + len(c.Boards)
	trials := fmt.Sprintf("for %d boards and sizes, the number of trials", searches)
	canFindAll := slices.ContainsFunc(c.Contenders, func(c Contender) bool { return !c.MinConflicts })
	err = cmp.Or(
		checkContext(ctx),
		checkRange("the largest size for all solutions", c.MaxAll, 0, MaxSearchSize),
		checkRange("the largest size for a first solution", c.MaxFirst, 0, MaxSearchSize),
		checkRange(trials, c.Trials, 1, MaxTrials/max(searches, 1)),
	)
	switch {
	case err != nil:
		return 0, err
	case len(c.Contenders) == 0:
		return 0, errorf(ErrInvalid, "the comparison has no contenders")
	case searches == 0:
		return 0, errorf(ErrInvalid, "there is nothing to compare: both largest sizes are 0, and there are no boards")
	case searches == c.MaxAll && !canFindAll:
		return 0, errorf(ErrInvalid, "there is nothing to compare: min-conflicts cannot find all solutions")
	case slices.Contains(c.Boards, nil):
		return 0, errNoBoard()
	case c.Pools != nil && len(c.Pools) != len(c.Boards):
		return 0, errorf(ErrInvalid, "there are %d names of pools for %d boards", len(c.Pools), len(c.Boards))
	}
	for _, contender := range c.Contenders {
		if err := contender.check(c.Boards); err != nil {
			return 0, err
		}
	}
	return numWorkers(c.Workers)
}

// effort returns a rough cost, by which jobs are sorted. Finding all solutions costs about as much
// as finding the first solution on a board of twice the size.
func (j comparisonJob) effort() int {
	switch {
	case j.about.All:
		return 2 * j.about.Size
	case j.MinConflicts && j.about.Size > 1 && j.about.Size < 4:
		return MaxSize + 1 // There is no solution, so min-conflicts will use up all its steps.
	}
	return j.about.Size - j.board.NumQueens()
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
		if c.Workers > 1 || job.isBuiltIn() {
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
	isLong := job.about.All && job.about.Size >= largeSize && limit(0, c.MaxNodes) >= manyNodes
	switch {
	case !job.isSearch() || !job.isBuiltIn():
		return 1
	case isLong && c.Trials < workers:
		return workers
	}
	return max(workers/trials, 1)
}

// runTrial runs one trial and stores its result in the job. An error means that the comparison
// must end.
func (c Comparison) runTrial(ctx context.Context, job comparisonJob, trial, workers int) error {
	t := Trial{Board: job.board, Seed: c.Seed + uint64(trial), MaxNodes: c.MaxNodes, All: job.about.All}
	if t.Board == nil {
		t.Board = emptyBoard(job.about.Size)
	}
	began := time.Now()
	result, err := job.try(ctx, t, workers)
	took := time.Since(began)
	switch result.Status {
	case Failed:
		return fmt.Errorf("%s at %s: %w", job.Name, job.about.Name, err)
	case Canceled:
		return err
	case Stopped: // A report of many capped searches keeps memory only for the depths that they reached.
		result.NodesByDepth = withoutLastZeros(result.NodesByDepth)
	}
	if trial > 0 || job.board != nil { // Only the first trial on an empty board goes into a Series whole.
		result = Result{Stats: result.Stats, Status: result.Status}
	}
	job.trials[trial] = timedResult{result, took}
	return nil
}
