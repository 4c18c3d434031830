package backtrack_test

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

type (
	square = backtrack.Square
	puzzle = naive.Puzzle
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

func boardOf(p puzzle) *backtrack.Board {
	b := must(backtrack.FromColumns(p.Columns))
	for s := range p.Blocked {
		check(b.Block(square(s)))
	}
	return b
}

// diff says how got differs from want, or "".
func diff[T any](what string, want, got T) string {
	switch any(want).(type) {
	case []int, [][]int, []string, []backtrack.Move:
		// Diff is slow on long lists, and these have no Equal method to exercise.
		if reflect.DeepEqual(want, got) {
			return ""
		}
	}
	if d := cmp.Diff(want, got, cmpopts.EquateEmpty()); d != "" {
		return fmt.Sprintf("%s (-want +got):\n%s", what, d)
	}
	return ""
}

func expect[T any](t *testing.T, what string, want, got T) {
	t.Helper()
	if d := diff(what, want, got); d != "" {
		t.Error(d)
	}
}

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

// noLeaks fails the test if it ends with more goroutines than it began with.
// Such a test cannot be parallel, nor can one that counts allocations.
func noLeaks(t *testing.T) {
	time.Sleep(time.Millisecond) // Under WebAssembly, the runtime keeps a goroutine from the first sleep on.
	before := runtime.NumGoroutine()
	t.Cleanup(func() {
		for wait := 0; runtime.NumGoroutine() > before; wait++ {
			if wait == 5000 {
				t.Fatalf("%d goroutines are left over", runtime.NumGoroutine()-before)
			}
			time.Sleep(time.Millisecond)
		}
	})
}

// stopAfter is a context that ends once it has been asked often enough, which
// cuts a count at a point that no clock decides.
type stopAfter struct {
	context.Context
	asks *int
}

func (s stopAfter) Done() <-chan struct{} { return make(chan struct{}) }

func (s stopAfter) Err() error {
	*s.asks--
	if *s.asks < 0 {
		return context.Canceled
	}
	return nil
}

// byEffort returns one of three values: for -short, for a plain run, and for a
// run with BACKTRACK_SLOW, which adds what is slow and seldom fails.
func byEffort[T any](short, plain, slow T) T {
	switch {
	case testing.Short():
		return short
	case os.Getenv("BACKTRACK_SLOW") == "":
		return plain
	}
	return slow
}

// slow skips a test that takes seconds and seldom fails, unless it was asked for.
func slow(t *testing.T) {
	if byEffort(true, true, false) {
		t.Skip("set BACKTRACK_SLOW=1, without -short, to run this slow test")
	}
}

// long skips a test that takes minutes, unless it was asked for.
func long(t *testing.T) {
	if os.Getenv("BACKTRACK_LONG") == "" {
		t.Skip("set BACKTRACK_LONG=1 to run this long test")
	}
}

var (
	strategies = []backtrack.Strategy{
		backtrack.RowOrder{}, backtrack.MRV{}, backtrack.MRVLines{}, backtrack.RightToLeft{},
	}
	orders = []backtrack.Order{
		backtrack.Ascending{}, backtrack.Descending{}, backtrack.CenterOut{},
		backtrack.LeastConstraining{}, backtrack.Shuffled{Seed: 7},
	}
	constraints = []backtrack.Constraint{
		nil, nil, nil, backtrack.ForwardChecking{}, backtrack.ArcConsistency{}, noKnights,
		backtrack.AllOf(noKnights, backtrack.ForwardChecking{}),
	}
	inferences = []backtrack.Inference{
		nil, nil, nil, backtrack.ForwardChecking{}, backtrack.ArcConsistency{}, knightMoves, knightMovesAndArcs,
	}

	// From the OEIS, by N from 0: A000170 and A002562 (with 1 for N=0).
	totals = []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184,
		14772512, 95815104, 666090624, 4968057848, 39029188884}
	uniques = []uint64{1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053,
		1846955, 11977939, 83263591, 621012754, 4878666808}
)

// dataFile reads boards or answers that are not part of the module; see
// docs/development.md. The boards are from CSPLib problems 79 and 80 (CC BY 4.0):
// Gent, Jefferson and Nightingale, "Complexity of n-Queens Completion", JAIR 59.
func dataFile(t testing.TB, name string) string {
	dir := os.Getenv("BACKTRACK_DATA")
	if dir == "" {
		t.Skip("set BACKTRACK_DATA to the folder with the published boards to run this")
	}
	return string(must(os.ReadFile(filepath.Join(dir, name))))
}

// dataRows returns the rows of a table, without its heading.
func dataRows(t testing.TB, name string) (rows [][]string) {
	for line := range strings.Lines(dataFile(t, name)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func dataArchive(t testing.TB, name string) map[string]string {
	files := map[string]string{}
	archive := tar.NewReader(must(gzip.NewReader(strings.NewReader(dataFile(t, name)))))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		check(err)
		files[filepath.Base(header.Name)] = string(must(io.ReadAll(archive)))
	}
}
