package solve_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/solve"
)

func TestTheDenseSearchMakesTheTreeOfMRVLines(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 200 {
		size := 2 + random.IntN(9)
		tracker := legal.New(size)
		if round%2 == 0 {
			tracker = legal.NewWide(size)
		}
		board, _ := backtrack.NewBoard(size)
		for i := range random.IntN(2*size + 2) {
			s := backtrack.Square{Row: random.IntN(size), Col: random.IntN(size)}
			switch {
			case i == 1 && board.IsLegal(s):
				_ = board.Place(s)
				tracker.FlipQueen(s.Row, s.Col)
			case board.IsLegal(s):
				_ = board.Block(s)
				tracker.FlipBlock(s.Row, s.Col)
			}
		}

		result, _ := backtrack.Search{Strategy: backtrack.MRVLines{}}.First(t.Context(), board)
		want := solve.Work{
			Nodes: result.Nodes, Backtracks: result.Backtracks, DeadEnds: result.DeadEnds,
			NodesByDepth: result.NodesByDepth,
		}
		got, outcome := solve.SearchDensely(solve.Board{Tracker: &tracker, Size: size})
		if diff := cmp.Diff(want, got); diff != "" || (outcome == solve.Solved) != (result.Solution != nil) {
			t.Fatalf("outcome %d on\n%v\n%s", outcome, board, diff)
		}
	}
}
