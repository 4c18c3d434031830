package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
)

func ExampleMinConflicts() {
	board, _ := backtrack.NewBoard(8)
	watch := func(s backtrack.Step) { fmt.Println(s.From, "->", s.To, "leaves", s.Conflicts) }
	result, _ := backtrack.MinConflicts{Seed: 48, OnStep: watch}.Solve(context.Background(), board)
	fmt.Println(result.Solution, "in", result.Nodes, "steps")
	// Output:
	// (1,0) -> (1,0) leaves 2
	// (3,5) -> (3,0) leaves 2
	// (1,0) -> (1,7) leaves 0
	// 4, 7, 3, 0, 2, 5, 1, 6 in 3 steps
}

// attackers counts the other rows' queens that attack a square.
func attackers(columns []int, s square) (n int) {
	for row, col := range columns {
		if row != s.Row && (col == s.Col || row+col == s.Row+s.Col || row-col == s.Row-s.Col) {
			n++
		}
	}
	return n
}

func TestMinConflictsTakesTextbookSteps(t *testing.T) {
	var steps, worse int
	forAll(t, 300, func(random *rand.Rand) string {
		p := randomPuzzle(random, 9)
		var fault string
		var before []int
		var last uint64
		m := backtrack.MinConflicts{Seed: random.Uint64(), MaxSteps: 300, OnStep: func(s backtrack.Step) {
			pairs, least := 0, len(p.columns)
			for i, col := range s.Columns {
				pairs += attackers(s.Columns, square{Row: i, Col: col})
				if p.columns[i] != col && !p.allows(i, col) {
					fault = fmt.Sprintf("%+v has a queen on a forbidden square", s)
				}
				if p.allows(s.To.Row, i) {
					least = min(least, attackers(s.Columns, square{Row: s.To.Row, Col: i}))
				}
			}
			if before != nil && before[s.From.Row] != s.From.Col || s.Columns[s.From.Row] != s.To.Col ||
				s.Number != last+1 || 2*s.Conflicts != pairs || attackers(s.Columns, s.From) == 0 {
				fault = fmt.Sprintf("%+v after %v", s, before)
			}
			if steps++; attackers(s.Columns, s.To) > least {
				if worse++; attackers(s.Columns, s.From) > least {
					fault = fmt.Sprintf("%+v passed over a better square", s)
				}
			}
			before, last = slices.Clone(s.Columns), s.Number
		}}
		result, err := m.Solve(ctx, p.board())
		if result.Status == backtrack.Solved {
			fault = cmp.Or(fault, p.fault(result.Solution))
		} else if result.Status != backtrack.Stopped || !errors.Is(err, backtrack.ErrNodeLimit) || last%300 != 0 {
			fault = fmt.Sprintf("%+v, %v", result, err)
		}
		m.OnStep = nil
		again, _ := m.Solve(ctx, p.board())
		return cmp.Or(fault, diff("steps", last, result.Nodes), diff("a second run", result, again))
	})
	if worse == 0 || worse > steps/8 {
		t.Errorf("%d of %d steps were for the worse", worse, steps)
	}
}

func TestMinConflictsSolvesEmptyBoards(t *testing.T) {
	for _, size := range []int{0, 1, 4, 5, 6, 7, 8, 9, 100, 3000} {
		for seed := range uint64(20) {
			result := must(backtrack.MinConflicts{Seed: seed, MaxSteps: 5000}.Solve(ctx, empty(size)))
			expect(t, fmt.Sprint("N=", size), "", emptyPuzzle(size).fault(result.Solution))
		}
	}
}

func TestMinConflictsNeverClaimsThatThereIsNoSolution(t *testing.T) {
	for text, steps := range map[string]uint64{"3": 50, "Q...\n..##\n....\n....": 0} {
		result, err := backtrack.MinConflicts{MaxSteps: 50}.Solve(ctx, parse(text))
		wantError(t, err, backtrack.ErrNodeLimit, "")
		expect(t, text, backtrack.Result{Stats: backtrack.Stats{Nodes: steps}, Status: backtrack.Stopped}, result)
	}
	wantError(t, errOf(backtrack.MinConflicts{}.Solve(ctx, nil)), backtrack.ErrInvalid, "nil")

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	result, err := backtrack.MinConflicts{OnStep: func(backtrack.Step) { cancel() }}.Solve(ctx, empty(3))
	wantError(t, err, context.Canceled, "")
	expect(t, "canceled", backtrack.Result{Stats: backtrack.Stats{Nodes: 1}, Status: backtrack.Canceled}, result)
}
