package backtrack_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

// The figures are from an independent program that keeps its domains in bit masks.
func TestInferencesCountAsTheTextbookDoes(t *testing.T) {
	t.Parallel()
	for size, want := range map[int][]uint64{
		4:  {16, 8, 16, 8, 10, 5, 10, 5},
		6:  {130, 27, 118, 27, 44, 11, 44, 11},
		8:  {1724, 88, 1360, 75, 768, 20, 738, 20},
		9:  {7031, 34, 5399, 25, 3137, 15, 2961, 13},
		11: {127441, 40, 85939, 60, 41267, 16, 37213, 27},
	} {
		var got []uint64
		for _, inference := range []backtrack.Inference{backtrack.ForwardChecking{}, backtrack.ArcConsistency{}} {
			for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}} {
				search := backtrack.Search{Strategy: strategy, Inference: inference}
				got = append(got, must(search.Run(ctx, empty(size))).Nodes, must(search.First(ctx, empty(size))).Nodes)
			}
		}
		expect(t, fmt.Sprint("nodes at N=", size), want, got)
	}
}

func areAmazons(columns []int) bool {
	for row, col := range columns {
		for other := row + 1; other < len(columns); other++ {
			if area := (other - row) * (columns[other] - col); area == 2 || area == -2 {
				return false
			}
		}
	}
	return true
}

// The given queens are held to the rule too.
func TestARuleFindsExactlyTheSolutionsThatKeepIt(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		p := naive.Empty(10)
		p.Columns = pick(random, [][]int{{2, 5, 8, 0, 3, 6, 9, 1, 4, 7}, {0, 2, 5, 7, 9, 4, 8, 1, 3, 6}})
		for _, row := range random.Perm(10)[:random.IntN(10)] {
			p.Columns[row] = -1
		}
		return p
	})
	forEach(t, 150, puzzles, func(p puzzle, random *rand.Rand) string {
		want := slices.DeleteFunc(p.Solutions(), func(columns []int) bool { return !areAmazons(columns) })
		board := boardOf(p)
		if random.IntN(2) == 0 {
			board = backtrack.Widened(board)
		}
		for _, rule := range []backtrack.Search{
			{Constraint: noKnights}, {Constraint: backtrack.AllOf(backtrack.ArcConsistency{}, noKnights)},
			{Inference: knightMoves}, {Inference: knightMovesAndArcs},
		} {
			rule.Strategy, rule.Order = pick(random, strategies), pick(random, orders)
			got := sorted(drain(must(rule.Start(board))))
			hits := must(rule.Estimate(ctx, board, 5, 0)).Hits
			if d := diff("solutions", want, got); d != "" || len(want) == 0 && hits > 0 {
				return fmt.Sprintf("%+v: %d hits; %s", rule, hits, d)
			}
		}
		return ""
	})
	result := must(backtrack.Search{Constraint: noKnights}.Run(ctx, parse("1, 3, 0, 2")))
	expect(t, "a complete board that breaks the rule", backtrack.Stats{DeadEnds: 1}, result.Stats)
}

func TestAConstraintSeesEachGivenQueenBesideAllTheOthers(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(8), func(p puzzle, _ *rand.Rand) string {
		want, got := map[square][]int{}, map[square][]int{}
		for _, queen := range p.Queens() {
			others := slices.Clone(p.Columns)
			others[queen.Row] = -1
			want[square(queen)] = others
		}
		record := backtrack.ConstraintFunc(func(b *backtrack.Board, s square) bool {
			isGiven := p.Columns[s.Row] == s.Col
			if isGiven && errors.Is(b.Place(s), backtrack.ErrInvalid) { // The board must be read-only.
				got[s] = b.Columns()
			}
			return isGiven
		})
		must(backtrack.Search{Constraint: record}.Run(ctx, boardOf(p)))
		return diff("boards", want, got)
	})
}

// The inference strikes squares by a hash of each queen, so a test can tell what should be struck on any board.
func TestStrikesLastUntilTheirQueenIsTakenBack(t *testing.T) {
	t.Parallel()
	isStruckBy := func(queen, s square) bool { return (7*queen.Row+3*queen.Col+5*s.Row+s.Col*s.Col)%23 == 0 }
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(8) == 0 {
			return naive.Empty(66).Block(random, 50)
		}
		return naive.Random(random, 9)
	})
	forEach(t, 60, puzzles, func(p puzzle, random *rand.Rand) string {
		search, board, fault := randomSearch(random), boardOf(p), ""
		search.MaxNodes = uint64(1500 / (1 + board.Size()))
		search.Inference = backtrack.InferenceFunc(func(b *backtrack.Board, queen square, strike func(square)) {
			for row := range b.OpenRows() {
				for col := -1; col <= b.Size(); col++ {
					if s := (square{row.Index, col}); isStruckBy(queen, s) {
						strike(s)
					}
				}
			}
		})
		look := func(e backtrack.Event) {
			clone, want := e.Board.Clone(), p.Clone()
			want.Columns = clone.Columns()
			queens := want.Queens()
			for row := range clone.OpenRows() {
				left := slices.DeleteFunc(slices.Collect(clone.LegalSquares(row)), func(s square) bool {
					strikes := func(queen naive.Square) bool { return isStruckBy(square(queen), s) }
					return slices.ContainsFunc(queens, strikes)
				})
				legal := slices.Collect(e.Board.LegalSquares(row))
				if !slices.Equal(left, legal) || len(left) != e.Board.NumLegal(row) {
					fault = fmt.Sprint("the legal squares of ", row, " on ", clone)
				}
			}
			if !boardOf(want).Equal(clone) || !slices.Equal(board.Blocked(), e.Board.Blocked()) {
				fault = "strikes show as blocked squares"
			}
		}
		search.OnNode, search.OnBacktrack = look, look
		_, _ = search.Run(ctx, board)
		return cmp.Or(fault, diff("the caller's board", boardOf(p), board))
	})
}

func TestLookingAheadDoesNotAllocatePerNode(t *testing.T) {
	for _, size := range []int{30, 70} {
		for _, search := range []backtrack.Search{
			{Constraint: backtrack.ForwardChecking{}}, {Constraint: backtrack.ArcConsistency{}},
			{Inference: backtrack.ForwardChecking{}}, {Inference: backtrack.ArcConsistency{}},
		} {
			search.MaxNodes = 2000
			run := must(search.Start(empty(size)))
			if allocations := testing.AllocsPerRun(1, func() { drain(run) }); allocations > 20 {
				t.Errorf("N=%d, %+v: %v allocations in 2000 nodes", size, search, allocations)
			}
		}
	}
}

func TestAMisbehavingInference(t *testing.T) {
	t.Parallel()
	result, err := backtrack.Search{Inference: backtrack.InferenceFunc(nil)}.Run(ctx, empty(4))
	wantError(t, err, backtrack.ErrStrategy, "the inference panicked")
	expect(t, "status", backtrack.Failed, result.Status)

	var kept func(square)
	search := backtrack.Search{
		Inference: backtrack.InferenceFunc(func(_ *backtrack.Board, queen square, strike func(square)) {
			kept = strike
			strike(queen)
		}),
		OnNode: func(backtrack.Event) { kept(square{7, 3}) },
	}
	expect(t, "solutions after strikes that do not count", 92, must(search.Run(ctx, empty(8))).Solutions)
}

func TestATraceWithAnInferenceIsThatOfTheSearch(t *testing.T) {
	t.Parallel()
	animation := func(search backtrack.Search) string {
		trace := must(search.Trace(ctx, empty(6)))
		expect(t, "result", must(search.Run(ctx, empty(6))), trace.Result)
		var svg strings.Builder
		check(trace.WriteAnimation(&svg))
		return svg.String()
	}
	const shading = "struck out"
	withStrikes := animation(backtrack.Search{Inference: backtrack.ArcConsistency{}})
	expect(t, "shading", true, strings.Contains(withStrikes, shading))
	expect(t, "shading without strikes", false, strings.Contains(animation(backtrack.Search{}), shading))
}

func TestAnEventKeepsItsLine(t *testing.T) {
	t.Parallel()
	var events []backtrack.Event
	var want, got []backtrack.Line
	keep := func(e backtrack.Event) { events, want = append(events, e), append(want, e.Line()) }
	search := backtrack.Search{Strategy: backtrack.MRVLines{}, OnNode: keep, OnDeadEnd: keep, OnBacktrack: keep}
	must(search.Run(ctx, empty(7)))
	for _, e := range events {
		got = append(got, e.Line())
	}
	expect(t, "lines", want, got)
}
