package backtrack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"
)

// MaxTrials limits a [Comparison]: its trials, times its boards and sizes.
const MaxTrials = 1_000_000

// A Comparison runs several contenders on the same boards: the empty ones from
// size 1 up, your own, or both.
type Comparison struct {
	Contenders []Contender
	MaxAll     int      // the largest size for which to find all solutions
	MaxFirst   int      // the largest size for which to find the first
	Boards     []*Board // other boards on which to find the first

	// Pools, if set, has a name for each of Boards. Boards of one name share a Sample.
	Pools []string

	// Trials is how often to make each search; 0 is once. Trial t, from 0, has
	// the seed Seed+t, which is added to that of a [Shuffled] order.
	Trials int
	Seed   uint64

	// Vary, if set, returns the contender to use for one search. It can seed a
	// random heuristic of your own, and is called on the caller's goroutine.
	Vary func(c Contender, seed uint64) Contender

	// MaxNodes caps each search; 0 is no cap, or [DefaultMaxSteps] for
	// min-conflicts. A capped search has the status [Stopped], and is no error.
	MaxNodes uint64

	// Workers limits how many searches run at once; 0 is one for each core. Set
	// it to 1 if a strategy or an order has state of its own.
	Workers int
}

// A Contender is a named way to search.
type Contender struct {
	Name     string
	Strategy Strategy // nil is RowOrder
	Order    Order    // nil is Ascending

	Constraint Constraint // nil refuses no square

	// MinConflicts takes the place of those three. Its steps count as nodes,
	// and it sits out the searches for all solutions.
	MinConflicts bool
}

// Run makes every search, the small ones first. If ctx ends, it returns what
// has finished beside the context's error. If a search fails, it stops the others
// and returns an empty report. A strategy or an order that calls
// [runtime.Goexit], as a test's Fatal does, fails with [ErrStrategy].
func (c Comparison) Run(ctx context.Context) (Report, error) {
	c.Trials = cmp.Or(c.Trials, 1)
	workers, err := c.check(ctx)
	if err != nil {
		return Report{}, err
	}
	report, jobs := c.prepare()
	slices.SortStableFunc(jobs, func(a, b comparisonJob) int { return a.effort() - b.effort() })
	err = c.runJobs(ctx, jobs, workers)
	if err != nil && !errors.Is(err, ctx.Err()) {
		return Report{}, err
	}

	for i, s := range report.Series {
		report.Series[i].SumAll = sumStats(s.All)
		report.Series[i].SumFirst = sumStats(s.First)
	}
	if c.Pools != nil {
		report.Samples = c.pooled(report.Samples)
	}
	report.Samples = slices.DeleteFunc(report.Samples, func(s Sample) bool { return anyHas(s.Trials, Canceled) })
	if len(c.Boards) == 0 && c.Trials == 1 {
		report.Samples = nil
	}
	return report, err
}

// pooled joins each contender's samples of a pool, in the place of the first.
func (c Comparison) pooled(samples []Sample) []Sample {
	type key struct {
		pool      string
		contender int
	}
	places := map[key]int{}
	firstBoard := len(samples) - len(c.Boards)*len(c.Contenders)
	pooled := slices.Clone(samples[:firstBoard])
	for i, s := range samples[firstBoard:] {
		k := key{c.Pools[s.Board], i % len(c.Contenders)}
		if _, ok := places[k]; !ok {
			places[k] = len(pooled)
			pooled = append(pooled, Sample{Name: k.pool, Contender: s.Contender, Board: s.Board, Size: s.Size})
		}
		pool := &pooled[places[k]]
		pool.Trials = append(pool.Trials, s.Trials...)
		pool.Pooled++
	}
	return pooled
}

// A comparisonJob is the trials of one contender on one board.
type comparisonJob struct {
	contender Contender
	board     *Board  // nil for an empty one, which is made when it is needed
	sample    Sample  // shares its Trials with the report
	whole     *Result // where the first trial goes with its solution; may be nil
}

// effort ranks jobs. All solutions cost about as much as the first at twice the size.
func (j comparisonJob) effort() int {
	switch {
	case j.sample.All:
		return 2 * j.sample.Size
	case j.contender.MinConflicts && j.sample.Size > 1 && j.sample.Size < 4:
		return MaxSize + 1 // it will use up all its steps
	}
	return j.sample.Size - j.board.NumQueens()
}

// prepare returns the report with no search finished, and the jobs that fill it.
func (c Comparison) prepare() (report Report, jobs []comparisonJob) {
	unfinished := func(n int) []Result { return slices.Repeat([]Result{{Status: Canceled}}, n) }
	for _, contender := range c.Contenders {
		series := Series{Name: contender.Name, First: unfinished(c.MaxFirst)}
		if !contender.MinConflicts {
			series.All = unfinished(c.MaxAll)
		}
		report.Series = append(report.Series, series)
	}
	add := func(sample Sample, board *Board) {
		for i, contender := range c.Contenders {
			sample.Contender = contender.Name
			sample.Trials = unfinished(c.Trials)
			job := comparisonJob{contender: contender, board: board, sample: sample}
			switch {
			case sample.All && contender.MinConflicts:
				continue
			case sample.All:
				job.whole = &report.Series[i].All[sample.Size-1]
			case board == nil:
				job.whole = &report.Series[i].First[sample.Size-1]
			}
			report.Samples = append(report.Samples, sample)
			jobs = append(jobs, job)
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
	return report, jobs
}

// runJobs returns the first failure, or the context's error if that cut a search short.
func (c Comparison) runJobs(ctx context.Context, jobs []comparisonJob, workers int) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel() // Vary may panic
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers)
	for _, job := range jobs {
		for trial := range c.Trials {
			if ctx.Err() != nil {
				failure := group.Wait()
				return cmp.Or(failure, ctx.Err())
			}
			seed := c.Seed + uint64(trial)
			contender := c.seeded(job.contender, seed)
			group.Go(func() error {
				result, err := contender.try(ctx, job, seed, c.MaxNodes)
				return job.record(trial, result, err)
			})
		}
	}
	return group.Wait()
}

// seeded returns the contender to use for one search.
func (c Comparison) seeded(contender Contender, seed uint64) Contender {
	switch order := contender.Order.(type) {
	case Shuffled:
		contender.Order = Shuffled{order.Seed + seed}
	case *Shuffled:
		order = cmp.Or(order, &Shuffled{})
		contender.Order = Shuffled{order.Seed + seed}
	}
	if c.Vary != nil {
		return c.Vary(contender, seed)
	}
	return contender
}

// record puts a trial in the report, or returns why the comparison must end.
func (j comparisonJob) record(trial int, result Result, err error) error {
	switch result.Status {
	case Failed:
		return fmt.Errorf("%s at %s: %w", j.contender.Name, j.sample.Name, err)
	case Canceled:
		return err
	}
	if trial == 0 && j.whole != nil {
		*j.whole = result
	}
	j.sample.Trials[trial] = Result{Stats: result.Stats, Status: result.Status}
	return nil
}

// try makes one search, on a goroutine of its own. A strategy that calls
// runtime.Goexit would otherwise end the worker, which errgroup takes for success.
func (c Contender) try(ctx context.Context, job comparisonJob, seed, maxNodes uint64) (Result, error) {
	board := job.board
	if board == nil {
		board = emptyBoard(job.sample.Size)
	}
	if c.MinConflicts && !job.sample.All {
		return MinConflicts{Seed: seed, MaxSteps: maxNodes}.Solve(ctx, board)
	}
	search := Search{Strategy: c.Strategy, Order: c.Order, Constraint: c.Constraint, MaxNodes: maxNodes}
	if !job.sample.All {
		search.MaxSolutions = 1
	}
	r, err := search.Start(board)
	if err != nil {
		return Result{Status: Failed}, err
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.proceed(ctx, nil)
	}()
	<-done
	return r.Result(), r.Err()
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

func (c Contender) check(boards []*Board) error {
	if c.MinConflicts {
		if c.Strategy != nil || c.Order != nil || c.Constraint != nil {
			return errorf(ErrInvalid, "%s: min-conflicts takes no strategy, order or constraint", c.Name)
		}
		return nil
	}
	for i, board := range boards {
		if err := cmp.Or(board.checkSearchable(), checkConstraint(c.Constraint, board)); err != nil {
			return fmt.Errorf("board %d: %w", i+1, err)
		}
	}
	return nil
}
