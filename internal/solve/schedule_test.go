package solve

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack/internal/naive"
)

// tiles has no solution at sizes up to 24, and the weights cannot show that.
func tiles(size int) Board { return shaped(naive.Tiles(), size) }

func TestEachRestartSearchesAnotherTree(t *testing.T) {
	const probeNodes = 2*24 + 100
	b := tiles(24)
	before := make([]uint64, 24)
	seen := map[[24]uint64]bool{}
	for probe := uint64(1); probe <= numProbes; probe++ {
		after := solveWithin(b, 0, probe*probeNodes).NodesByDepth
		var shape [24]uint64
		for depth := range shape {
			shape[depth] = after[depth] - before[depth]
		}
		if seen[shape] {
			t.Fatalf("probe %d repeats an earlier one: %v", probe, shape)
		}
		seen[shape] = true
		before = after
	}
}

func TestRestartsCostAProofLittle(t *testing.T) {
	b := blockedAtRandom(44, 0.83, 1)
	weights := newWeights(b, newMeter(b))
	weights.sweep(sweepsPerProof)
	alone := newMeter(b)
	search := newSparseSearch(b, alone, [2][]int{})
	search.restartWith(weights.of)
	search.run(math.MaxUint64)
	whole := solve(b, 0)
	if whole.Outcome != Impossible {
		t.Errorf("the outcome is %d", whole.Outcome)
	}
	if alone.Nodes < 50_000 || whole.Nodes < alone.Nodes || whole.Nodes > alone.Nodes*105/100 {
		t.Errorf("the proof takes %d nodes alone and %d with the other methods", alone.Nodes, whole.Nodes)
	}
	for _, limit := range []uint64{1, 188, 189, 1600, 20_000, whole.Nodes - 1} {
		if got := solveWithin(b, 0, limit); got.Outcome != Halted || got.Nodes != limit {
			t.Errorf("with a limit of %d: outcome %d after %d nodes", limit, got.Outcome, got.Nodes)
		}
	}
	if diff := cmp.Diff(whole, solveWithin(b, 0, whole.Nodes)); diff != "" {
		t.Errorf("with just enough nodes: %s", diff)
	}
}

// The result is the same on every platform, which the other builds of the tests show.
func TestRepairIsRepeatable(t *testing.T) {
	digest := sha256.New()
	boards := []Board{withQueens(emptyBoard(2000), 100, 1), blockedAtRandom(100, 0.88, 1), emptyBoard(500)}
	for seed, b := range boards {
		result := solve(b, uint64(seed))
		_, _ = fmt.Fprintln(digest, result.Work)
		for i := range b.numOpen() {
			row, col := result.Queen(i)
			_, _ = fmt.Fprintln(digest, row, col)
		}
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:8]); got != "377d46d77dbfd7f6" {
		t.Errorf("the digest is %s", got)
	}
}

func TestABoardTooLargeToSearchGetsManyTurnsOfRepair(t *testing.T) {
	const size, nodesInATurn = 100, 2*100 + 100
	repairOnly := func(b Board) Result {
		return Run(context.Background(), b, Options{MaxNodes: math.MaxUint64, MaxSearchRows: size - 1})
	}
	// Row 0 is too long for the sparse search.
	sparse := blockedAtRandom(size, 0.86, 1)
	hard := repairOnly(boardWith(size, func(row, col int) bool { return row == 0 || sparse.IsLegal(row, col) }))
	if hard.Outcome != Solved || hard.Nodes < 5*nodesInATurn {
		t.Errorf("a hard board: outcome %d after %d nodes", hard.Outcome, hard.Nodes)
	}
	// Two rows want one column.
	dead := repairOnly(boardWith(size, func(row, col int) bool { return row > 1 || col == 9 }))
	if turns := dead.Nodes / nodesInATurn; dead.Outcome != Undecided || turns != 100 {
		t.Errorf("a dead board: outcome %d after %d turns", dead.Outcome, turns)
	}
}

func TestAColumnWithOneSquareIsFoundAtOnce(t *testing.T) {
	const size = 20_000
	for seed, row := range []int{size - 1, size / 2, 0} {
		b := emptyBoard(size)
		for other := range size {
			if other != row {
				b.FlipBlock(other, 7)
				b.NumBlocked++
			}
		}
		if result := solveWithin(b, uint64(seed), 2*size); result.Outcome != Solved {
			t.Errorf("with the square in row %d, the outcome is %d", row, result.Outcome)
		}
	}
}

func TestRepairFinishesTheProbesOfAStripedBoard(t *testing.T) {
	const size = 500
	for period, blocked := range map[int]int{3: 1, 6: 2} {
		b := boardWith(size, func(row, col int) bool { return (row+col)%period >= blocked })
		result := solveWithin(b, 0, 200_000)
		if result.Outcome != Solved {
			t.Fatalf("with the period %d, the outcome is %d", period, result.Outcome)
		}
		for i := range size {
			row, col := result.Queen(i)
			if !b.IsLegal(row, col) {
				t.Fatalf("the queen on %d,%d is not legal", row, col)
			}
			b.FlipQueen(row, col)
		}
	}
}
