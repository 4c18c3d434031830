package backtrack_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

var ctx = context.Background()

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func errOf[T any](_ T, err error) error { return err }

func empty(size int) *backtrack.Board    { return must(backtrack.NewBoard(size)) }
func parse(text string) *backtrack.Board { return must(backtrack.ParseBoard(text)) }

func wantError(t *testing.T, err, kind error, words string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), words) {
		t.Errorf("got error %q, want %q of the kind %q", err, words, kind)
	}
}

// throughJSON returns what value is after saving and loading.
func throughJSON[T any](value T) (loaded T) {
	check(json.Unmarshal(must(json.Marshal(value)), &loaded))
	return loaded
}

func load[T any](path string) (loaded T) {
	check(json.Unmarshal(must(os.ReadFile(path)), &loaded))
	return loaded
}

// drain returns the columns of each solution that one loop over run yields.
func drain(run *backtrack.Run) (solutions [][]int) {
	for solution := range run.Solutions(ctx) {
		solutions = append(solutions, solution.Columns())
	}
	return solutions
}

func sorted(solutions [][]int) [][]int {
	slices.SortFunc(solutions, slices.Compare)
	return solutions
}

// long skips a test that takes minutes, unless it was asked for.
func long(t *testing.T) {
	if os.Getenv("BACKTRACK_LONG") == "" {
		t.Skip("set BACKTRACK_LONG=1 to run this long test")
	}
}

var (
	strategies = []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}, backtrack.MRVLines{}, backtrack.RightToLeft{}}
	orders     = []backtrack.Order{
		backtrack.Ascending{}, backtrack.Descending{}, backtrack.CenterOut{}, backtrack.LeastConstraining{}, backtrack.Shuffled{Seed: 7},
	}

	// From the OEIS, by N from 0: A000170 and A002562 (with 1 for N=0).
	totals = []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
		14772512, 95815104, 666090624, 4968057848, 39029188884}
	uniques = []uint64{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053,
		1846955, 11977939, 83263591, 621012754, 4878666808}
)
