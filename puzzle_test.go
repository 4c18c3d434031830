package backtrack_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
)

func TestAUniformDrawIsFair(t *testing.T) {
	each := uint64(40)
	if testing.Short() {
		each = 15
	}
	for _, text := range []string{"8", "_, _, _, _, 2, _, _, _, _", "n = 8\nblocks = [[1,1], [1,4], [2,7], [5,5], [8,3]]"} {
		board, drawn := parse(text), map[string]float64{}
		solutions := drain(must(backtrack.Search{}.Start(board)))
		for seed := range each * uint64(len(solutions)) {
			drawn[fmt.Sprint(must(backtrack.Solver{Seed: seed, Uniform: true}.Solve(ctx, board)).Solution.Columns())]++
		}
		chiSquare, freedom := 0.0, float64(len(solutions)-1)
		for _, solution := range solutions {
			chiSquare += math.Pow(drawn[fmt.Sprint(solution)]-float64(each), 2) / float64(each)
		}
		// Too even would be no draw either.
		if len(drawn) != len(solutions) || math.Abs(chiSquare-freedom) > 3.5*math.Sqrt(2*freedom) {
			t.Errorf("%q: %d of %d solutions came, with a chi-square of %.0f", text, len(drawn), len(solutions), chiSquare)
		}
	}
}

func TestAUniformDrawCompletesTheBoard(t *testing.T) {
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		board, solutions := p.board(), p.solutions()
		result := must(backtrack.Solver{Seed: random.Uint64(), Uniform: true}.Solve(ctx, board))
		isOne := slices.ContainsFunc(solutions, func(s []int) bool { return slices.Equal(s, result.Solution.Columns()) })
		return diff("solved", len(solutions) > 0, isOne && result.Status == backtrack.Solved) +
			diff("exhausted", len(solutions) == 0, result.Status == backtrack.Exhausted) + diff("board", p.board(), board)
	})
	soon, cancel := context.WithTimeout(ctx, 10*time.Millisecond)
	defer cancel()
	result, err := backtrack.Solver{Uniform: true}.Solve(soon, empty(40))
	wantError(t, err, context.DeadlineExceeded, "")
	expect(t, "status", backtrack.Canceled, result.Status)
	wantError(t, errOf(backtrack.Solver{Uniform: true, MaxNodes: 1}.Solve(ctx, empty(4))), backtrack.ErrInvalid, "MaxNodes")
}

func TestUniqueKeepsTheLeastImageOfEach(t *testing.T) {
	for size := range 11 {
		var want [][]int
		for solution := range must(backtrack.Search{}.Start(empty(size))).Solutions(ctx) {
			if solution.Equal(solution.Canonical()) {
				want = append(want, solution.Columns())
			}
		}
		expect(t, "number", uniques[size], uint64(len(want)))
		expect(t, "in row order", want, drain(must(backtrack.Search{Constraint: backtrack.Unique{}}.Start(empty(size)))))
		for _, strategy := range strategies {
			search := backtrack.Search{Strategy: strategy, Order: backtrack.CenterOut{}, Constraint: backtrack.Unique{}}
			expect(t, "in any order", want, sorted(drain(must(search.Start(empty(size))))))
		}
	}
	all, unique := must(backtrack.Search{}.Run(ctx, empty(10))), must(backtrack.Search{Constraint: backtrack.Unique{}}.Run(ctx, empty(10)))
	expect(t, "it prunes", true, 5*unique.Nodes < 2*all.Nodes)
}

func TestExplainBlamesNoQueenNeedlessly(t *testing.T) {
	forEach(t, 500, puzzlesUpTo(9), func(p puzzle, _ *rand.Rand) string {
		board := p.board()
		blamed := must(backtrack.Solver{}.Explain(ctx, board))
		if isDead := len(p.solutions()) == 0; !isDead || blamed == nil {
			return diff("blamed", isDead, blamed != nil)
		}
		core := puzzle{blamed.Columns(), p.blocked}
		fault := diff("completions", nil, core.solutions()) + diff("board", p.board(), board) + diff("blocks", board.Blocked(), blamed.Blocked())
		for _, queen := range core.queens() {
			without := core.clone()
			if without.columns[queen.Row] = -1; p.columns[queen.Row] != queen.Col || len(without.solutions()) == 0 {
				fault += fmt.Sprint(queen, " is blamed wrongly")
			}
		}
		return fault
	})
	dead := parse("0, 2, 4, 1, _, _, _, _")
	// The limit is enough for any one of its boards, but not for them all.
	most := uint64(0)
	for removed := range 1 << 4 {
		board := dead.Clone()
		for row, col := range dead.Columns()[:4] {
			if removed>>row&1 != 0 {
				check(board.Remove(square{Row: row, Col: col}))
			}
		}
		most = max(most, must(backtrack.Solve(ctx, board)).Nodes)
	}
	blamed, err := backtrack.Solver{MaxNodes: most}.Explain(ctx, dead)
	wantError(t, err, backtrack.ErrNodeLimit, "")
	expect(t, "completions", 0, must(backtrack.Count(ctx, blamed)))
	wantError(t, errOf(backtrack.Solver{}.Explain(ctx, nil)), backtrack.ErrInvalid, "nil")
}

func TestAppendColumnsDoesNotAllocate(t *testing.T) {
	board, columns := parse("1, _, 0, _"), make([]int, 1, 5)
	expect(t, "allocations", 0, testing.AllocsPerRun(5, func() { columns = board.AppendColumns(columns[:1]) }))
	expect(t, "columns", []int{0, 1, -1, 0, -1}, columns)
}
