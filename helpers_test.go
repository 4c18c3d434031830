package backtrack_test

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	gocmp "github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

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
	if d := gocmp.Diff(want, got, cmpopts.EquateEmpty()); d != "" {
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

// Generators and shrinkers for gopter. A shrinker offers its boldest cuts first,
// and gopter goes on from the first that still fails.

// generator makes a gopter generator of what draw returns. To shrink a value it
// asks simpler, which lists the value's simpler neighbors and leaves it unchanged.
func generator[T any](simpler func(T) []T, draw func(*rand.Rand) T) gopter.Gen {
	shrinker := func(value any) gopter.Shrink {
		candidates := simpler(value.(T))
		return func() (any, bool) {
			if len(candidates) == 0 {
				return nil, false
			}
			next := candidates[0]
			candidates = candidates[1:]
			return next, true
		}
	}
	return func(parameters *gopter.GenParameters) *gopter.GenResult {
		return gopter.NewGenResult(draw(rand.New(rand.NewPCG(parameters.NextUint64(), 0))), shrinker)
	}
}

// forEach is forAll over generated values, and shrinks the one that fails. The
// property's other random choices start from one seed all the while.
func forEach[T any](t *testing.T, cases int, values gopter.Gen, property func(T, *rand.Rand) string) {
	t.Helper()
	checkProperty(t, cases, propertyOf(values, property))
}

// forAll checks a property on seeded random cases. The property returns what is wrong, or "".
func forAll(t *testing.T, cases int, property func(random *rand.Rand) string) {
	t.Helper()
	checkProperty(t, cases, prop.ForAllNoShrink(func(seed uint64) string {
		return property(rand.New(rand.NewPCG(seed, 0)))
	}, gen.UInt64().WithLabel("seed")))
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

func propertyOf[T any](values gopter.Gen, property func(T, *rand.Rand) string) gopter.Prop {
	return prop.ForAll(func(value T, seed uint64) string {
		return property(value, rand.New(rand.NewPCG(seed, 0)))
	}, values, gen.UInt64().WithShrinker(gopter.NoShrinker).WithLabel("seed"))
}

func checkProperty(t *testing.T, cases int, property gopter.Prop) {
	t.Helper()
	if testing.Short() {
		cases = cases/8 + 1
	}
	if result := runProperty(cases, property); !result.Passed() {
		var report strings.Builder
		for _, arg := range result.Args {
			fmt.Fprintln(&report, strings.TrimSpace(arg.Label+" "+arg.ArgFormatted))
		}
		if result.Error != nil {
			fmt.Fprintf(&report, "%v\n%s", result.Error, result.ErrorStack)
		}
		faults := strings.Join(result.Labels, "\n")
		t.Fatalf("%v after %d cases, on\n%s%s", result.Status, result.Succeeded, &report, faults)
	}
}

// costly is the number of cases for a property that is slow to check: a plain run
// takes only the first quarter. Under -short, checkProperty cuts every property.
func costly(cases int) int { return byEffort(cases, cases/4, cases) }

func runProperty(cases int, property gopter.Prop) *gopter.TestResult {
	parameters := gopter.DefaultTestParametersWithSeed(1850)
	parameters.MinSuccessfulTests = cases
	return property.Check(parameters)
}

func randomSearch(random *rand.Rand) backtrack.Search {
	return backtrack.Search{Strategy: pick(random, strategies), Order: pick(random, orders)}
}

// erratic chooses lines and ranks squares differently every time it is asked.
type erratic struct{ *rand.Rand }

func (e erratic) Next(b *backtrack.Board) backtrack.Line {
	return pick(e.Rand, slices.AppendSeq(slices.Collect(b.OpenRows()), b.OpenCols()))
}

func (e erratic) Rank(*backtrack.Board, backtrack.Line, square) int { return e.Int() }

// nearlySolved returns a solution of any size with some of its rows opened.
func nearlySolved(random *rand.Rand, size, open int) puzzle {
	p := naive.Empty(size)
	p.Columns = must(backtrack.Solver{Seed: random.Uint64()}.Solve(ctx, empty(size))).Solution.Columns()
	for _, row := range random.Perm(size)[:open] {
		p.Columns[row] = -1
	}
	return p
}

func withGivenQueens(size int, seed uint64) puzzle {
	return naive.Empty(size).Place(rand.New(rand.NewPCG(seed, 0)), 100)
}

// withOpenRows opens some rows of a solution: of the formula's if the seed is 0.
func withOpenRows(size, open int, seed uint64) puzzle {
	p := puzzle{Columns: must(backtrack.Solver{Seed: seed}.Solve(ctx, empty(size))).Solution.Columns()}
	for _, row := range rand.New(rand.NewPCG(seed, 1)).Perm(size)[:open] {
		p.Columns[row] = -1
	}
	return p
}

// puzzlesUpTo generates boards that are small enough to search to the end.
func puzzlesUpTo(maxSize int) gopter.Gen {
	return generator(simplerPuzzles, func(random *rand.Rand) puzzle { return naive.Random(random, maxSize) })
}

// isQuickToSearch keeps shrinking from opening a nearly solved board so far
// that its tree has no end in sight.
func isQuickToSearch(p puzzle) bool {
	open := len(p.Columns) - len(p.Queens())
	return open <= 9 || open <= 14 && 2*open <= len(p.Columns)
}

// crop returns the part of p that has the given size and top left corner.
func crop(p puzzle, top, left, size int) puzzle {
	part := naive.Empty(size)
	isInside := func(s naive.Square) bool {
		row, col := s.Row-top, s.Col-left
		return min(row, col) >= 0 && max(row, col) < size
	}
	for _, s := range p.Queens() {
		if isInside(s) {
			part.Columns[s.Row-top] = s.Col - left
		}
	}
	for s := range p.Blocked {
		if isInside(s) {
			part.Blocked[naive.Square{Row: s.Row - top, Col: s.Col - left}] = true
		}
	}
	return part
}

// simplerPuzzles lists the corners of p, then p with fewer blocked squares, then with a queen less.
func simplerPuzzles(p puzzle) (candidates []puzzle) {
	for size := range len(p.Columns) {
		cut := len(p.Columns) - size
		candidates = append(candidates,
			crop(p, 0, 0, size), crop(p, 0, cut, size),
			crop(p, cut, 0, size), crop(p, cut, cut, size),
		)
	}
	blocks := p.Blocks()
	for length := len(blocks); length > len(blocks)/64; length /= 2 {
		for chunk := range slices.Chunk(blocks, length) {
			fewer := p.Clone()
			for _, s := range chunk {
				delete(fewer.Blocked, s)
			}
			candidates = append(candidates, fewer)
		}
	}
	for _, queen := range p.Queens() {
		fewer := p.Clone()
		fewer.Columns[queen.Row] = -1
		candidates = append(candidates, fewer)
	}
	return candidates
}

// A layout is a position of the Tower of Hanoi in plain terms.
type layout struct {
	pegs  int
	pegOf []int // by disk, the smallest first
}

func randomLayout(random *rand.Rand, disks, pegs int) layout {
	l := layout{pegs, make([]int, disks)}
	for i := range l.pegOf {
		l.pegOf[i] = random.IntN(pegs)
	}
	return l
}

func towerLayout(disks, pegs, on int) layout { return layout{pegs, slices.Repeat([]int{on}, disks)} }

func (l layout) stacks() [][]int {
	stacks := make([][]int, l.pegs)
	for i, peg := range slices.Backward(l.pegOf) {
		stacks[peg] = append(stacks[peg], i+1)
	}
	return stacks
}

func (l layout) position() *backtrack.Position { return must(backtrack.NewPosition(l.stacks())) }
func (l layout) String() string                { return fmt.Sprint(l.stacks()) }

func (l layout) withoutDisk(i int) layout {
	return layout{l.pegs, slices.Concat(l.pegOf[:i], l.pegOf[i+1:])}
}

// simpler lists l with a disk less, then without an empty last peg, then with a disk on a lower peg.
func (l layout) simpler() (candidates []layout) {
	for i := range l.pegOf {
		candidates = append(candidates, l.withoutDisk(i))
	}
	if l.pegs > 3 && !slices.Contains(l.pegOf, l.pegs-1) {
		candidates = append(candidates, layout{l.pegs - 1, l.pegOf})
	}
	for i, peg := range l.pegOf {
		for lower := range peg {
			moved := layout{l.pegs, slices.Clone(l.pegOf)}
			moved.pegOf[i] = lower
			candidates = append(candidates, moved)
		}
	}
	return candidates
}

// A journey is two layouts of the same disks and pegs.
type journey struct{ start, goal layout }

func randomJourney(random *rand.Rand, disks int) journey {
	return journey{randomLayout(random, disks, 3), randomLayout(random, disks, 3)}
}

func towerJourney(random *rand.Rand, disks, pegs int) journey {
	ends := random.Perm(pegs)
	return journey{towerLayout(disks, pegs, ends[0]), towerLayout(disks, pegs, ends[1])}
}

// simpler only takes disks away, so that a tower stays a tower.
func (j journey) simpler() (candidates []journey) {
	for i := range j.start.pegOf {
		candidates = append(candidates, journey{j.start.withoutDisk(i), j.goal.withoutDisk(i)})
	}
	return candidates
}

func (j journey) String() string { return fmt.Sprint(j.start, " to ", j.goal) }

func TestFailuresShrink(t *testing.T) {
	t.Parallel()
	failIf := func(isWrong bool) string {
		if isWrong {
			return "wrong"
		}
		return ""
	}
	expectSmallest := func(want string, property gopter.Prop) {
		t.Helper()
		expect(t, "smallest failure", want, runProperty(10, property).Args[0].ArgFormatted)
	}

	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		return nearlySolved(random, 70, 14).Block(random, 200)
	})
	expectSmallest("{size 1, queens [], blocked [(0,0)]}", propertyOf(puzzles, func(p puzzle, _ *rand.Rand) string {
		return failIf(len(p.Blocked) > 0)
	}))

	layouts := generator(layout.simpler, func(random *rand.Rand) layout { return randomLayout(random, 20, 6) })
	expectSmallest("[[2 1] [] []]", propertyOf(layouts, func(l layout, _ *rand.Rand) string {
		return failIf(len(l.pegOf) >= 2)
	}))

	journeys := generator(journey.simpler, func(random *rand.Rand) journey { return randomJourney(random, 64) })
	expectSmallest("[[1] [] []] to [[] [] [1]]", propertyOf(journeys, func(j journey, _ *rand.Rand) string {
		endsOnTheRight := func(disk int) bool { return j.goal.pegOf[disk-1] == 2 }
		return failIf(slices.ContainsFunc(j.start.stacks()[0], endsOnTheRight))
	}))
}
