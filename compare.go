package backtrack

import (
	"context"
	"fmt"
	"sync/atomic"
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
}

// Run makes every search, and returns an empty report if one fails or ctx ends.
func (c Comparison) Run(ctx context.Context) (Report, error) {
	workers, err := c.check(ctx)
	if err != nil {
		return Report{}, err
	}
	series := make([]Series, len(c.Contenders))
	for i, contender := range c.Contenders {
		series[i] = Series{Name: contender.Name, All: make([]Result, c.MaxAll), First: make([]Result, c.MaxFirst)}
	}

	// Long searches go first, so that the workers finish together.
	var jobs []func(context.Context) error
	for _, goal := range []struct {
		largest   int
		solutions uint64
	}{{c.MaxAll, 0}, {c.MaxFirst, 1}} {
		for size := goal.largest; size > 0; size-- {
			for i, contender := range c.Contenders {
				results := series[i].All
				if goal.solutions == 1 {
					results = series[i].First
				}
				search := Search{Strategy: contender.Strategy, Order: contender.Order, MaxSolutions: goal.solutions}
				jobs = append(jobs, func(ctx context.Context) (err error) {
					if results[size-1], err = search.Run(ctx, emptyBoard(size)); err != nil {
						return fmt.Errorf("%s at N=%d: %w", contender.Name, size, err)
					}
					return nil
				})
			}
		}
	}
	var taken atomic.Int64
	if err := <-startWorkers(ctx, workers, func(ctx context.Context) error {
		for i := taken.Add(1) - 1; i < int64(len(jobs)); i = taken.Add(1) - 1 {
			if err := jobs[i](ctx); err != nil {
				return err
			}
		}
		return nil
	}); err != nil {
		return Report{}, err
	}

	for i := range series {
		series[i].SumAll, series[i].SumFirst = sumStats(series[i].All), sumStats(series[i].First)
	}
	return Report{series}, nil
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
