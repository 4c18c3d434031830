package backtrack_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
)

// looksAhead is forward checking on a puzzle, and with arcs the rest of arc consistency.
func (p puzzle) looksAhead(arcs bool) bool {
	left := map[square]bool{}
	for row := range p.columns {
		for col := range p.columns {
			left[square{Row: row, Col: col}] = p.allows(row, col)
		}
	}
	// supported reports whether each other open row has a square left that s leaves alone.
	supported := func(s *square) bool {
		for row, given := range p.columns {
			found := given >= 0 || s != nil && s.Row == row
			for col := range p.columns {
				found = found || left[square{Row: row, Col: col}] && (s == nil || col != s.Col && row+col != s.Row+s.Col && row-col != s.Row-s.Col)
			}
			if !found {
				return false
			}
		}
		return true
	}
	for again := arcs; again; {
		again = false
		for s, ok := range left {
			if ok && !supported(&s) {
				left[s], again = false, true
			}
		}
	}
	return supported(nil)
}

// tree counts a search in row order that keeps a queen only if allowed says so.
func (p puzzle) tree(allowed func() bool, stats *backtrack.Stats) {
	row, before := slices.Index(p.columns, -1), stats.Nodes
	if row < 0 {
		stats.Solutions++
		return
	}
	for col := range p.columns {
		if p.allows(row, col) {
			if p.columns[row] = col; allowed() {
				stats.Nodes++
				stats.Backtracks++
				p.tree(allowed, stats)
			}
			p.columns[row] = -1
		}
	}
	if stats.Nodes == before {
		stats.DeadEnds++
	}
}

func TestLookingAheadAgreesWithANaiveSearch(t *testing.T) {
	forEach(t, 100, puzzlesUpTo(7), func(p puzzle, _ *rand.Rand) string {
		before := must(backtrack.Search{}.Run(ctx, p.board()))
		for i, constraint := range []backtrack.Constraint{backtrack.ForwardChecking{}, backtrack.ArcConsistency{}} {
			var want backtrack.Stats
			p.tree(func() bool { return p.looksAhead(i == 1) }, &want)
			got := must(backtrack.Search{Constraint: constraint}.Run(ctx, p.board()))
			if got.Stats != want || got.Nodes > before.Nodes || got.Solutions != before.Solutions {
				return fmt.Sprintf("%T: got %+v, want %+v, after %+v", constraint, got.Stats, want, before.Stats)
			}
			before = got
		}
		return ""
	})
}

func TestAConstraintWorksWithEveryStrategyAndOrder(t *testing.T) {
	forEach(t, 150, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		search, board := randomSearch(random), p.board()
		if random.IntN(3) == 0 {
			search = backtrack.Search{Strategy: erratic{random}, Order: erratic{random}}
		}
		if random.IntN(2) == 0 {
			board = backtrack.Widened(board)
		}
		// Refusing some squares must find what blocking them does.
		refused := p.clone().block(random, len(p.columns))
		for constraint, want := range map[backtrack.Constraint]puzzle{backtrack.ForwardChecking{}: p, backtrack.ArcConsistency{}: p, &refusing{refused}: refused} {
			search.Constraint = constraint
			if d := diff(fmt.Sprintf("%T", constraint), want.solutions(), sorted(drain(must(search.Start(board))))); d != "" {
				return d
			}
		}
		return ""
	})
}

type refusing struct{ puzzle }

func (r *refusing) Allows(b *backtrack.Board, s square) bool {
	if !b.IsLegal(s) {
		panic("asked about a square that is not legal")
	}
	return !r.blocked[s]
}

func TestARefusedSquareNeedsNoNode(t *testing.T) {
	search := backtrack.Search{Constraint: backtrack.ForwardChecking{}}
	whole := must(search.Run(ctx, empty(6)))
	search.MaxNodes = whole.Nodes
	expect(t, "with just enough nodes", whole, must(search.Run(ctx, empty(6))))
}

func TestACancelInAConstraintLosesNoDeadEnd(t *testing.T) {
	want := must(backtrack.Search{Constraint: noKnights}.Run(ctx, empty(8)))
	run := must(backtrack.Search{Constraint: noKnights}.Start(empty(8)))
	for patience := 0; run.Result().Status != backtrack.Exhausted; patience++ {
		asks := 2 + patience/50
		for range run.Solutions(stopAfter{ctx, &asks}) {
			t.Fatal("eight amazons have no solution")
		}
	}
	expect(t, "result", want, run.Result())
}

func TestResumeRefusesAnotherConstraint(t *testing.T) {
	forward, arcs := backtrack.ForwardChecking{}, backtrack.ArcConsistency{}
	for _, c := range []struct {
		saved, resume backtrack.Constraint
		words         string
	}{
		{nil, forward, "the constraint nil, not backtrack.ForwardChecking"},
		{forward, nil, "backtrack.ForwardChecking, not nil"},
		{forward, arcs, "not backtrack.ArcConsistency"},
		{noKnights, backtrack.ConstraintFunc(forward.Allows), "other choices"},
	} {
		saved := savedAfter(backtrack.Search{Constraint: c.saved}, empty(8), 50)
		wantError(t, errOf(backtrack.Search{Constraint: c.resume}.Resume(ctx, empty(8), saved)), backtrack.ErrMismatch, c.words)
	}
}

func TestAContenderMayHaveAConstraint(t *testing.T) {
	compare := func(c backtrack.Constraint) (backtrack.Report, error) {
		return backtrack.Comparison{Contenders: []backtrack.Contender{{Constraint: c}}, MaxAll: 10}.Run(ctx)
	}
	expect(t, "amazons up to N=10", 1+4, must(compare(noKnights)).Series[0].SumAll.Solutions)
	wantError(t, errOf(compare(backtrack.ConstraintFunc(nil))), backtrack.ErrStrategy, "the constraint panicked")
}
