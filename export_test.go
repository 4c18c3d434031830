package backtrack

import (
	"cmp"
	"context"
	"time"

	"github.com/backtrack/backtrack/internal/legal"
)

// Widened returns a copy of b that takes the wide path whatever its size.
func Widened(b *Board) *Board {
	wide := &Board{size: b.size, squares: legal.NewWide(b.size)}
	for _, s := range b.queens() {
		wide.put(s)
	}
	for _, s := range b.Blocked() {
		wide.block(s)
	}
	return wide
}

// WithKernel returns c held to one kernel.
func WithKernel(c Counter, kernel string) Counter {
	c.kernel = kernel
	return c
}

// Altered returns t with another plan name, unless that is "", and another sum.
func Altered(t Tally, plan, sum string) Tally {
	state := *t.state
	state.Plan = cmp.Or(plan, state.Plan)
	if err := state.Sum.UnmarshalText([]byte(sum)); err != nil {
		panic(err)
	}
	return Tally{&state}
}

// Overrun returns t with one more task begun.
func Overrun(t Tally) Tally {
	state := *t.state
	state.Next++
	return Tally{&state}
}

// SetJournalTime makes the workers of a run start at once, and cut their work into pieces of about
// that long.
func SetJournalTime(r *Run, d time.Duration) { r.pace = pace{journal: d} }

// RunAtOnce is Search.Run, except that the workers start at once, however small the search is.
func RunAtOnce(ctx context.Context, s Search, b *Board) (Result, error) {
	r, err := s.Start(b)
	if err != nil {
		return Result{Status: Failed}, err
	}
	SetJournalTime(r, 20*time.Microsecond)
	r.proceed(ctx, nil)
	return r.Result(), r.Err()
}

// WalkByCopies places some queens, each by a new walker that takes over from the one before.
func WalkByCopies(ctx context.Context, r *Run, nodes int) *Board {
	for range nodes {
		r = new(crew).newWalker(ctx, r).Run
		r.advance(1)
	}
	return r.board.Clone()
}
