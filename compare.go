package backtrack

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"
)

// A Comparison runs several strategies on the empty boards from size 1 up.
type Comparison struct {
	Contenders []Contender
	MaxAll     int // the largest size for which to find all solutions
	MaxFirst   int // the largest size for which to find the first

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
}

// Run makes every search, and returns an empty report if one fails or ctx ends.
// The first failure stops the other searches. A strategy or an order that calls
// [runtime.Goexit], as a test's Fatal does, fails with [ErrStrategy].
func (c Comparison) Run(ctx context.Context) (Report, error) {
	workers, err := c.check(ctx)
	if err != nil {
		return Report{}, err
	}
	series := make([]Series, len(c.Contenders))
	for i, contender := range c.Contenders {
		series[i] = Series{Name: contender.Name, All: make([]Result, c.MaxAll), First: make([]Result, c.MaxFirst)}
	}

	jobs := c.jobs(series)
	group, ctx := errgroup.WithContext(ctx)
	for range workers {
		group.Go(func() error {
			for job := range jobs {
				if err := job.run(ctx); err != nil {
					return err
				}
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}

	for i := range series {
		series[i].SumAll, series[i].SumFirst = sumStats(series[i].All), sumStats(series[i].First)
	}
	return Report{series}, nil
}

// A comparisonJob is one search of a comparison, and the place for its result.
type comparisonJob struct {
	contender    Contender
	size         int
	maxSolutions uint64
	result       *Result
}

// jobs queues the searches that fill series. Long ones go first, so that the
// workers finish together.
func (c Comparison) jobs(series []Series) <-chan comparisonJob {
	jobs := make(chan comparisonJob, len(c.Contenders)*(c.MaxAll+c.MaxFirst))
	for size := c.MaxAll; size > 0; size-- {
		for i, contender := range c.Contenders {
			jobs <- comparisonJob{contender: contender, size: size, result: &series[i].All[size-1]}
		}
	}
	for size := c.MaxFirst; size > 0; size-- {
		for i, contender := range c.Contenders {
			jobs <- comparisonJob{contender: contender, size: size, maxSolutions: 1, result: &series[i].First[size-1]}
		}
	}
	close(jobs)
	return jobs
}

// run searches on a goroutine of its own. A strategy that calls runtime.Goexit
// would otherwise end the worker, which errgroup takes for success.
func (j comparisonJob) run(ctx context.Context) error {
	search := Search{Strategy: j.contender.Strategy, Order: j.contender.Order, Constraint: j.contender.Constraint, MaxSolutions: j.maxSolutions}
	r, done := search.start(emptyBoard(j.size)), make(chan struct{})
	go func() {
		defer close(done)
		r.proceed(ctx, nil)
	}()
	<-done
	if err := r.Err(); err != nil {
		return fmt.Errorf("%s at N=%d: %w", j.contender.Name, j.size, err)
	}
	*j.result = r.Result()
	return nil
}

func (c Comparison) check(ctx context.Context) (workers int, err error) {
	if err := checkContext(ctx); err != nil {
		return 0, err
	}
	if len(c.Contenders) == 0 {
		return 0, errorf(ErrInvalid, "the comparison has no contenders")
	}
	if err := checkRange("the largest size for all solutions", c.MaxAll, 0, MaxSearchSize); err != nil {
		return 0, err
	}
	if err := checkRange("the largest size for a first solution", c.MaxFirst, 0, MaxSearchSize); err != nil {
		return 0, err
	}
	if c.MaxAll == 0 && c.MaxFirst == 0 {
		return 0, errorf(ErrInvalid, "there is nothing to compare: both largest sizes are 0")
	}
	return numWorkers(c.Workers)
}

func sumStats(results []Result) Stats {
	var sum Stats
	for _, r := range results {
		sum.Nodes += r.Nodes
		sum.Backtracks += r.Backtracks
		sum.DeadEnds += r.DeadEnds
		sum.Solutions += r.Solutions
	}
	return sum
}
