package solve

import (
	"context"
	"testing"

	"github.com/backtrack/backtrack/internal/naive"
)

// A countdown is a context that ends at a chosen point of the work, with no clock.
type countdown struct {
	context.Context
	pollsLeft int
}

func (c *countdown) Done() <-chan struct{} { return make(chan struct{}) }

func (c *countdown) Err() error {
	c.pollsLeft--
	if c.pollsLeft < 0 {
		return context.Canceled
	}
	return nil
}

func TestACancelAnywhereGivesNoFalseVerdict(t *testing.T) {
	t.Parallel()
	options := Options{Seed: 1, MaxNodes: 200_000, MaxSearchRows: 20_000}
	halted := 0
	for _, shape := range naive.Shapes() {
		b := shaped(shape, 80)
		whole := Run(t.Context(), b, options).Outcome
		for polls := 0; polls < 100; polls += 1 + polls/20 {
			outcome := Run(&countdown{t.Context(), polls}, b, options).Outcome
			if outcome == Halted {
				halted++
			} else if outcome != whole {
				t.Errorf("%s, canceled at poll %d: got %v, want %v", shape.Name, polls, outcome, whole)
			}
			if !shape.IsDead && IsDead(&countdown{t.Context(), polls}, b, 1e9) {
				t.Errorf("%s, canceled at poll %d, is called dead", shape.Name, polls)
			}
		}
	}
	if halted == 0 {
		t.Error("no run was canceled")
	}
}

// Fractions of queens fill N=3, so there is no proof, and the probe runs out of squares.
func TestAProbeThatFindsNothingProvesNothing(t *testing.T) {
	t.Parallel()
	b := emptyBoard(3)
	w := &weighing{board: b, meter: newMeter(b)}
	if outcome := w.run(1000); outcome != Undecided || w.probes != 1 {
		t.Errorf("got %v after %d probes", outcome, w.probes)
	}
}
