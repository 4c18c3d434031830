package backtrack_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/backtrack/backtrack"
)

// The published figures are from CSPLib problem 79: solvable boards in 1,000, with 20 open rows.
func TestRandomQueensReproduceThePublishedPhaseTransition(t *testing.T) {
	t.Parallel()
	const boards = 1000
	for size, published := range map[int]float64{60: 919, 73: 588, 84: 284, 108: 47} {
		solvable := 0.0
		for seed := range uint64(boards) {
			board := must(backtrack.Generator{Queens: size - 20, Seed: seed}.Board(ctx, size))
			solvable += float64(must(backtrack.Solve(ctx, board)).Solutions)
		}
		t.Logf("N=%d: %v solvable", size, solvable)
		errorOfDifference := math.Sqrt(2 * published * (1 - published/boards))
		if math.Abs(solvable-published) > 3*errorOfDifference {
			t.Errorf("N=%d: %v boards are solvable, and %v were published", size, solvable, published)
		}
	}
}

func TestGeneratedBoardsAreAsAsked(t *testing.T) {
	t.Parallel()
	forAll(t, 200, func(random *rand.Rand) string {
		size := 4 + random.IntN(8)
		g := backtrack.Generator{Queens: random.IntN(size + 1), Seed: random.Uint64()}
		g.Blocked = random.IntN(size*size - g.Queens + 1)
		b := must(g.Board(ctx, size))
		got := []int{b.Size(), b.NumQueens(), len(b.Blocked())}
		return diff("size, queens and blocked squares", []int{size, g.Queens, g.Blocked}, got) +
			diff("a second time", b, must(g.Board(ctx, size))) + diff("after saving", b, throughJSON(b))
	})
}

func TestSquaresAreDrawnEvenly(t *testing.T) {
	t.Parallel()
	const size, each = 4, 400
	times := map[string]float64{}
	for seed := range uint64(size * size * each) {
		times[must(backtrack.Generator{Queens: 1, Seed: seed}.Board(ctx, size)).List()]++
		times[fmt.Sprint(must(backtrack.Generator{Blocked: 1, Seed: seed}.Board(ctx, size)).Blocked())]++
	}
	expect(t, "different boards", 2*size*size, len(times))
	for board, n := range times {
		if math.Abs(n-each) > 4*math.Sqrt(each) {
			t.Errorf("%s came %v times", board, n)
		}
	}
}

func TestAUniquePuzzleNeedsEachOfItsQueens(t *testing.T) {
	t.Parallel()
	forAll(t, 100, func(random *rand.Rand) string {
		size := pick(random, []int{0, 1, 4, 5, 6, 8, 12, 20})
		blocked := random.IntN(2) * random.IntN(size*size-size+1)
		g := backtrack.Generator{Unique: true, Blocked: blocked, Seed: random.Uint64()}
		b := must(g.Board(ctx, size))
		upToTwo := func() uint64 {
			return must(backtrack.Search{Strategy: backtrack.MRV{}, MaxSolutions: 2}.Run(ctx, b)).Solutions
		}
		if upToTwo() != 1 || len(b.Blocked()) != g.Blocked {
			return fmt.Sprint("this is not as asked: ", b)
		}
		for row := range size {
			if queen, ok := b.Queen(backtrack.Row(row)); ok {
				check(b.Remove(queen))
				if upToTwo() != 2 {
					return fmt.Sprint(queen, " is needless on ", b)
				}
				check(b.Place(queen))
			}
		}
		return ""
	})
}

func TestImpossibleBoardsAreRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		backtrack.Generator
		size  int
		words string
	}{
		{backtrack.Generator{Unique: true}, 3, "no board of size 3"},
		{backtrack.Generator{Unique: true, Queens: 2}, 8, "cannot be chosen"},
		{backtrack.Generator{Unique: true, Blocked: 57}, 8, "the most is 56"},
		{backtrack.Generator{Queens: 2}, 2, "the most is 1"},
		{backtrack.Generator{Queens: 1, Blocked: 16}, 4, "the most is 15"},
		{backtrack.Generator{Queens: -1}, 4, "at least 0"},
	} {
		wantError(t, errOf(c.Board(ctx, c.size)), backtrack.ErrInvalid, c.words)
	}
	unique := backtrack.Generator{Unique: true}
	wantError(t, errOf(unique.Board(ctx, backtrack.MaxUniqueSize+1)), backtrack.ErrTooLarge, "limit")
}

func TestTooManyRandomQueensAreGivenUp(t *testing.T) {
	t.Parallel()
	slow(t)
	wantError(t, errOf(backtrack.Generator{Queens: 200}.Board(ctx, 200)), backtrack.ErrInvalid, "seldom fit")
}
