package backtrack_test

import (
	"math/rand/v2"
	"testing"

	"github.com/backtrack/backtrack"
)

func TestSolveConstructsEmptyBoards(t *testing.T) {
	sizes := []int{0, 1, 1_000_000, 1_000_003, 1_000_004, 1_000_005}
	for size := 4; size <= 2000; size++ {
		sizes = append(sizes, size)
	}
	for _, size := range sizes {
		result := must(backtrack.Solve(ctx, empty(size)))
		if result.Solution.Size() != size || !isSolution(result.Solution.Columns()) || size > 1 && result.Nodes > 0 {
			t.Fatalf("N=%d: wrong after %d nodes", size, result.Nodes)
		}
	}
}

func withGivenQueens(size int, seed uint64) puzzle {
	return emptyPuzzle(size).place(rand.New(rand.NewPCG(seed, 0)), 100)
}

func checkCompletions(t *testing.T, size int, seeds uint64) {
	for seed := range seeds {
		p := withGivenQueens(size, seed)
		columns := must(backtrack.Solve(ctx, p.board())).Solution.Columns()
		for row, given := range p.columns {
			if given >= 0 && columns[row] != given {
				t.Fatalf("seed %d: the queen of row %d moved", seed, row)
			}
		}
		if !isSolution(columns) {
			t.Fatalf("seed %d: not a solution", seed)
		}
	}
}

func TestSolveCompletesLargeBoards(t *testing.T) { checkCompletions(t, 1000, 10) }

func TestSolveCompletesManyLargeBoards(t *testing.T) {
	long(t)
	checkCompletions(t, 1000, 500)
	checkCompletions(t, 10_000, 20)
}

// pigeonholes returns a board with no solution, and no short proof of that.
func pigeonholes() *backtrack.Board {
	b := empty(24)
	for row := range 24 {
		for col := range 24 {
			if row%2 == 0 && col%2 == 0 || row == 1 && col%2 == 0 { // thirteen rows share twelve columns
				check(b.Block(square{Row: row, Col: col}))
			}
		}
	}
	return b
}

func TestEachRestartSearchesAnotherTree(t *testing.T) {
	const probeNodes = 2*24 + 100
	b, before, seen := pigeonholes(), make([]uint64, 24), map[[24]uint64]bool{}
	for probe := uint64(1); probe <= 8; probe++ {
		result, _ := backtrack.Solver{MaxNodes: probe * probeNodes}.Solve(ctx, b)
		var shape [24]uint64
		for depth, nodes := range result.NodesByDepth {
			shape[depth] = nodes - before[depth]
		}
		if seen[shape] {
			t.Fatalf("probe %d repeats an earlier one: %v", probe, shape)
		}
		before, seen[shape] = result.NodesByDepth, true
	}
}

// The same solver and board give the same result, so the schedule is pinned.
func TestTheRestartScheduleIsFixed(t *testing.T) {
	want := backtrack.Stats{Nodes: 83406, Backtracks: 83305, DeadEnds: 24243}
	expect(t, "stats", want, must(backtrack.Solve(ctx, pigeonholes())).Stats)
}

func TestRestartsCostAProofLittle(t *testing.T) {
	b := pigeonholes()
	plain := must(backtrack.Search{Strategy: backtrack.MRVLines{}}.Run(ctx, b))
	solved := must(backtrack.Solve(ctx, b))
	expect(t, "status", backtrack.Exhausted, solved.Status)
	if plain.Nodes < 50_000 || solved.Nodes < plain.Nodes || solved.Nodes > plain.Nodes*105/100 {
		t.Errorf("the proof takes %d nodes alone and %d with restarts", plain.Nodes, solved.Nodes)
	}
	for _, limit := range []uint64{1, 148, 149, 20_000, solved.Nodes - 1} {
		result, err := backtrack.Solver{MaxNodes: limit}.Solve(ctx, b)
		wantError(t, err, backtrack.ErrNodeLimit, "")
		expect(t, "nodes", limit, result.Nodes)
	}
	expect(t, "with just enough nodes", solved, must(backtrack.Solver{MaxNodes: solved.Nodes}.Solve(ctx, b)))
}

func TestMRVCenterOutSolvesAThousandQueens(t *testing.T) {
	result := must(backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.CenterOut{}}.First(ctx, empty(1000)))
	expect(t, "valid", true, isSolution(result.Solution.Columns()))
	expect(t, "nodes, as an independent solver in C counts them", 1047, result.Nodes)
}
