package backtrack

import (
	"cmp"
	"slices"
	"time"
)

// A Report is the outcome of a [Comparison].
type Report struct {
	Series []Series // There is one series for each contender, in order.

	// Samples is nil unless the comparison had Boards or several Trials. The samples are ordered by
	// board: first the sizes for all solutions, then the sizes for the first solution, and then the
	// Boards. A sample is left out if the context ended before all its trials did.
	Samples []Sample

	Timed bool // Timed is copied from the comparison. If it is true, the tables include times.
}

// A Series holds one contender's searches of the empty boards.
type Series struct {
	Name string

	// All holds the searches for all solutions, and First the searches for the first solution.
	// Element i is the first trial on the empty board of size i+1. Its status is [Stopped] if it
	// was capped by MaxNodes, [Canceled] if the context ended first, and [Paused] if the contender
	// skipped it. All is nil if the contender cannot find all solutions. The NodesByDepth of a
	// capped search ends at the deepest level that the search reached.
	All, First []Result

	// SumAll and SumFirst are the totals of All and of First, including the work of the capped
	// searches.
	SumAll, SumFirst Stats

	// UnfinishedAll and UnfinishedFirst count the searches of All and of First that did not finish.
	// Unless such a count is 0, the sum that goes with it is only a lower bound.
	UnfinishedAll, UnfinishedFirst int

	// TimesAll and TimesFirst hold the time of each search in All and in First. They are nil unless
	// the comparison was Timed.
	TimesAll, TimesFirst []time.Duration
}

// series returns the first trial on each empty board, by contender.
func (c Comparison) series(jobs []comparisonJob) []Series {
	series := make([]Series, len(c.Contenders))
	for i, contender := range c.Contenders {
		series[i].Name = contender.Name
		if !contender.MinConflicts {
			series[i].All = []Result{}
		}
	}
	for _, job := range jobs {
		if s := &series[job.entry]; job.about.All {
			s.All, s.TimesAll = append(s.All, job.trials[0].Result), c.appendTime(s.TimesAll, job.trials[0])
		} else if job.board == nil {
			s.First, s.TimesFirst = append(s.First, job.trials[0].Result), c.appendTime(s.TimesFirst, job.trials[0])
		}
	}
	for i := range series {
		series[i].addUp()
	}
	return series
}

func (c Comparison) appendTime(times []time.Duration, trial timedResult) []time.Duration {
	if !c.Timed {
		return nil
	}
	return append(times, trial.took)
}

// A timedResult is one trial, or the sum of several. The zero value stands for a
// search that was not run.
type timedResult struct {
	Result
	took time.Duration
}

// at returns the searches of one size.
func (s Series) at(size int) (all, first timedResult) {
	at := func(results []Result, times []time.Duration) (r timedResult) {
		if size <= len(results) {
			r.Result = results[size-1]
		}
		if size <= len(times) {
			r.took = times[size-1]
		}
		return r
	}
	return at(s.All, s.TimesAll), at(s.First, s.TimesFirst)
}

// sums returns the totals of All and of First, each in the form of a single search. A total counts
// as finished only if every search in it has finished.
func (s Series) sums() (all, first timedResult) {
	total := func(results []Result, stats Stats, times []time.Duration) timedResult {
		switch {
		case anyHas(results, Canceled) || anyHas(results, Paused):
			return timedResult{}
		case anyHas(results, Stopped):
			return timedResult{Result: Result{Status: Stopped}}
		}
		return timedResult{Result{Stats: stats, Status: Exhausted}, sum(times)}
	}
	if s.All != nil {
		all = total(s.All, s.SumAll, s.TimesAll)
	}
	return all, total(s.First, s.SumFirst, s.TimesFirst)
}

func (s *Series) addUp() {
	if anyHas(s.All, Paused) && !slices.ContainsFunc(s.All, func(r Result) bool { return r.Status.wasMade() }) {
		s.All, s.TimesAll = nil, nil
	}
	s.SumAll, s.UnfinishedAll = sumStats(s.All)
	s.SumFirst, s.UnfinishedFirst = sumStats(s.First)
}

func sumStats(results []Result) (sum Stats, unfinished int) {
	for _, r := range results {
		sum = sum.plus(r.Stats)
		if !r.Status.isFinished() {
			unfinished++
		}
	}
	return sum, unfinished
}

func anyHas(results []Result, status Status) bool {
	return slices.ContainsFunc(results, func(r Result) bool { return r.Status == status })
}

func (s Status) isFinished() bool { return s == Solved || s == Exhausted }

// wasMade reports whether a trial has figures to show. A trial that was skipped or canceled has
// none.
func (s Status) wasMade() bool { return s.isFinished() || s == Stopped }

// A Sample is the trials of one contender on one board, or on one pool of boards.
type Sample struct {
	Name      string // Name labels the board in tables, as in "N=8" or "board 1". You may change it.
	Contender string // Contender is the contender's name.
	Board     int    // Board is the index in Comparison.Boards, or -1 for an empty board.
	Size      int    // Size is the size of the board.
	All       bool   // All is true if the trials went on past the first solution.

	// Trials has the Stats and the Status of each trial that the contender took part in,
	// in the order of their seeds. Times has their times, if the comparison was Timed.
	Trials []Result
	Times  []time.Duration

	// Pooled is the number of boards in the pool, or 0 for a single board. In a pool, Board and
	// Size are those of its first board, and the Trials are ordered by board.
	Pooled int
}

// samples returns the trials that the contenders did not skip, by board or by pool. A pool takes the
// place of its first board.
func (c Comparison) samples(jobs []comparisonJob) []Sample {
	type key struct {
		pool  string
		entry int
	}
	samples, pools := []Sample{}, map[key]int{}
	for _, job := range jobs {
		trials := slices.DeleteFunc(job.trials, func(t timedResult) bool { return t.Status == Paused })
		if len(trials) == 0 {
			continue
		}
		place := len(samples)
		if job.board != nil && c.Pools != nil {
			job.about.Name = c.Pools[job.about.Board]
			k := key{job.about.Name, job.entry}
			if _, isBegun := pools[k]; !isBegun {
				pools[k] = place
			}
			place = pools[k]
		}
		if place == len(samples) {
			samples = append(samples, job.about)
		}
		s := &samples[place]
		if job.board != nil && c.Pools != nil {
			s.Pooled++
		}
		for _, t := range trials {
			s.Trials, s.Times = append(s.Trials, Result{Stats: t.Stats, Status: t.Status}), c.appendTime(s.Times, t)
		}
	}
	return slices.DeleteFunc(samples, func(s Sample) bool { return anyHas(s.Trials, Canceled) })
}

// Finished returns the number of trials that were not capped.
func (s Sample) Finished() (n int) {
	_, unfinished := sumStats(s.Trials)
	return len(s.Trials) - unfinished
}

// Solved returns the number of trials that finished with a solution.
func (s Sample) Solved() (n int) {
	for _, trial := range s.Trials {
		if trial.Status.isFinished() && trial.Solutions > 0 {
			n++
		}
	}
	return n
}

// ShareSolved returns [Sample.Solved] as a share of all the trials, from 0 to 1.
func (s Sample) ShareSolved() float64 { return float64(s.Solved()) / float64(max(len(s.Trials), 1)) }

// Percentile returns the fewest nodes within which p percent of the trials finished:
// 0 gives the best trial, 50 the median and 100 the worst. Capped trials rank after
// all the others. If the percentile falls on a capped trial, ok is false.
func (s Sample) Percentile(p int) (nodes uint64, ok bool) {
	return percentile(s.Trials, p, func(i int) uint64 { return s.Trials[i].Nodes })
}

// medianTime returns the median time of the trials. As in Percentile, capped trials rank last.
func (s Sample) medianTime() (_ time.Duration, ok bool) {
	return percentile(s.Trials[:min(len(s.Trials), len(s.Times))], 50, func(i int) time.Duration { return s.Times[i] })
}

func percentile[T cmp.Ordered](trials []Result, p int, figureOf func(trial int) T) (figure T, ok bool) {
	var finished []T
	for i, trial := range trials {
		if trial.Status.isFinished() {
			finished = append(finished, figureOf(i))
		}
	}
	slices.Sort(finished)
	p = min(max(p, 0), 100)
	rank := max(1, (p*len(trials)+99)/100) // This rounds up.
	if rank > len(finished) {
		return figure, false
	}
	return finished[rank-1], true
}

func (s Sample) goal() string {
	if s.All {
		return "all"
	}
	return "first"
}
