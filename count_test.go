package backtrack_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/colors"
	"github.com/backtrack/backtrack/internal/lanes"
	"github.com/backtrack/backtrack/internal/naive"
)

func total(c backtrack.Counter, b *backtrack.Board) uint64 {
	return must(must(c.Count(ctx, b)).Total())
}

// A kernel is one of those that count the tasks of a plan.
type kernel struct {
	plan, name string
	supported  bool
}

func (k kernel) String() string { return k.plan + "-" + k.name }

func (k kernel) counter(workers int) backtrack.Counter {
	return backtrack.WithKernel(backtrack.Counter{Plan: k.plan, Workers: workers}, k.name)
}

func kernels() (all []kernel) {
	for _, k := range lanes.Kernels() {
		all = append(all, kernel{"plan-1", k.Name, k.Supported})
	}
	for _, k := range colors.Kernels() {
		all = append(all, kernel{"plan-2", k.Name, k.Supported})
	}
	return all
}

func forEachKernel(t *testing.T, test func(*testing.T, backtrack.Counter)) {
	for _, k := range kernels() {
		t.Run(k.String(), func(t *testing.T) {
			if !k.supported {
				t.Skip("this processor cannot run the kernel")
			}
			t.Parallel()
			test(t, k.counter(0))
		})
	}
}

func checkPublishedCounts(t *testing.T, c backtrack.Counter, from, to int) {
	for size := from; size <= to; size++ {
		c.Unique = false
		expect(t, fmt.Sprint("total of N=", size), totals[size], total(c, empty(size)))
		c.Unique = true
		expect(t, fmt.Sprint("unique of N=", size), uniques[size], total(c, empty(size)))
	}
}

func TestCountEmptyBoards(t *testing.T) {
	t.Parallel()
	forEachKernel(t, func(t *testing.T, c backtrack.Counter) {
		if c.Plan == "plan-2" {
			checkPublishedCounts(t, c, 0, byEffort(15, 16, 18))
		} else {
			checkPublishedCounts(t, c, 0, 15)
		}
	})
}

func TestCountLargeEmptyBoards(t *testing.T) {
	t.Parallel()
	long(t)
	forEachKernel(t, func(t *testing.T, c backtrack.Counter) {
		if c.Plan == "plan-2" {
			checkPublishedCounts(t, c, 19, 20)
		} else {
			checkPublishedCounts(t, c, 16, 19)
		}
	})
}

func TestCountAgreesWithSearch(t *testing.T) {
	t.Parallel()
	// The kernels of a plan meet the same boards, so each board is searched once.
	var searches sync.Map
	searched := func(b *backtrack.Board) uint64 {
		search, _ := searches.LoadOrStore(b.String(), sync.OnceValue(func() uint64 {
			return must(backtrack.Search{Strategy: backtrack.MRV{}}.Run(ctx, b)).Solutions
		}))
		return search.(func() uint64)()
	}
	forEachKernel(t, func(t *testing.T, c backtrack.Counter) {
		cases := 160
		if c.Plan == "plan-2" {
			cases = costly(cases)
		}
		forAll(t, cases, func(random *rand.Rand) string {
			p := naive.Random(random, 12)
			if random.IntN(2) == 0 {
				size := pick(random, []int{16, 17, 18, 19, 20, 31, 32, 33, 64, 65})
				if c.Plan == "plan-2" {
					size = 16 + random.IntN(15)
				}
				p = nearlySolved(random, size, min(size-4, 8+random.IntN(9))).Block(random, random.IntN(4*size))
			}
			c.Workers = random.IntN(3)
			board := boardOf(p)
			return cmp.Or(diff(board.String(), searched(board), total(c, board)),
				diff("Count", searched(board), must(backtrack.Count(ctx, board))))
		})
	})
}

func TestCountAHugeBoardWithTenOpenRows(t *testing.T) {
	t.Parallel()
	p := nearlySolved(rand.New(rand.NewPCG(1, 0)), 2550, 10)
	expect(t, "total", uint64(len(p.Solutions())), must(backtrack.Count(ctx, boardOf(p))))
}

func TestCountSeesADeadColumnAtOnce(t *testing.T) {
	t.Parallel()
	b := empty(32)
	for row := range 32 {
		check(b.Block(square{Row: row, Col: 20}))
	}
	expect(t, "total", 0, must(backtrack.Count(ctx, b)))
}

func TestCountSeesThatAShapeIsDead(t *testing.T) {
	t.Parallel()
	// A count that has begun on the tasks would never end.
	soon, cancel := context.WithTimeout(ctx, 5*time.Minute)
	defer cancel()
	for _, shape := range naive.Shapes() {
		if !shape.IsDead {
			continue
		}
		for _, size := range []int{28, 40} {
			board := boardOf(shape.Puzzle(size))
			var parts []backtrack.Tally
			for part := range 2 {
				parts = append(parts, throughJSON(must(backtrack.Counter{Part: part, Parts: 2}.Count(soon, board))))
			}
			expect(t, shape.Name, 0, must(backtrack.Merge(parts...)))
		}
	}
}

func countParts(c backtrack.Counter, b *backtrack.Board, parts int) []backtrack.Tally {
	tallies := make([]backtrack.Tally, parts)
	for part := range tallies {
		c.Part, c.Parts = part, parts
		tallies[part] = throughJSON(must(c.Count(ctx, b)))
	}
	return tallies
}

func TestPartsAddUpAndDoNotDependOnKernelOrWorkers(t *testing.T) {
	t.Parallel()
	supported := slices.DeleteFunc(kernels(), func(k kernel) bool { return !k.supported })
	forAll(t, costly(40), func(random *rand.Rand) string {
		board := boardOf(naive.Empty(14).Place(random, random.IntN(2)).Block(random, 10))
		unique := false
		switch random.IntN(3) {
		case 0:
			board = empty(random.IntN(14))
			unique = random.IntN(2) == 0
		case 1:
			board = boardOf(nearlySolved(random, 40, 16))
		}
		parts := 1 + random.IntN(12)
		k := pick(random, supported)
		if board.Size() > 30 {
			k.plan = "plan-1"
		}
		held := k.counter(1)
		held.Unique = unique
		one := countParts(backtrack.Counter{Unique: unique, Plan: k.plan}, board, parts)
		other := countParts(held, board, parts)
		want := must(backtrack.Search{Strategy: backtrack.MRV{}}.Run(ctx, board)).Solutions
		if unique {
			want = uniques[board.Size()]
		}
		// Merge refuses two tallies of one part whose sums differ.
		both := slices.Concat(one, other)
		random.Shuffle(len(both), func(i, j int) { both[i], both[j] = both[j], both[i] })
		return cmp.Or(
			diff("merged", want, must(backtrack.Merge(one...))),
			diff("merged twice", want, must(backtrack.Merge(both...))),
		)
	})
}

func TestAStoppedCountGoesOn(t *testing.T) {
	t.Parallel()
	forAll(t, costly(16), func(random *rand.Rand) string {
		wide := boardOf(nearlySolved(random, 40, 17))
		board := pick(random, []*backtrack.Board{empty(13), empty(15), parse("n = 15; c7"), wide})
		counter := backtrack.Counter{Workers: 1, Unique: board.NumQueens() == 0}
		var tally backtrack.Tally
		for patience := 1; tally.Progress() < 1; patience++ {
			if _, err := tally.Total(); err == nil {
				return "an unfinished count has a total"
			}
			asks := random.IntN(10 * patience)
			tally, _ = counter.Resume(stopAfter{ctx, &asks}, board, throughJSON(tally))
		}
		return diff("total", total(counter, board), must(tally.Total()))
	})
}

func TestProgressRisesFromZeroToOne(t *testing.T) {
	noLeaks(t)
	var seen []backtrack.Tally
	counter := backtrack.WithKernel(backtrack.Counter{}, "portable")
	counter.OnProgress = func(tally backtrack.Tally) { seen = append(seen, tally) }
	size := byEffort(14, 15, 17)
	total(counter, empty(size))
	// Reports come by the clock, so a quick count has none but its first and last.
	for len(seen) < 3 && size < 19 && !testing.Short() {
		size++
		seen = nil
		total(counter, empty(size))
	}
	byProgress := func(a, b backtrack.Tally) int { return cmp.Compare(a.Progress(), b.Progress()) }
	if seen[0].Progress() != 0 || seen[len(seen)-1].Progress() != 1 || !slices.IsSortedFunc(seen, byProgress) {
		t.Errorf("progress went %v", seen)
	}
	midway := throughJSON(seen[len(seen)/2])
	resumed := must(backtrack.Counter{}.Resume(ctx, empty(size), midway))
	expect(t, "total from midway", totals[size], must(resumed.Total()))
}

func TestMergeAndResumeRefusals(t *testing.T) {
	t.Parallel()
	parts := countParts(backtrack.Counter{}, empty(10), 6)
	wantError(t, errOf(backtrack.Merge()), backtrack.ErrIncomplete, "not begun")
	wantError(t, errOf(parts[0].Total()), backtrack.ErrIncomplete, "missing parts of 6: 1-5")
	_, err := backtrack.Merge(parts[1], parts[1], parts[4])
	wantError(t, err, backtrack.ErrIncomplete, "missing parts of 6: 0, 2-3, 5")

	var unfinished backtrack.Tally
	keepFirst := func(tally backtrack.Tally) { unfinished = cmp.Or(unfinished, tally) }
	must(backtrack.Counter{Part: 2, Parts: 6, OnProgress: keepFirst}.Count(ctx, empty(10)))
	_, err = backtrack.Merge(parts[0], parts[1], unfinished, parts[3], parts[4], parts[5])
	wantError(t, err, backtrack.ErrIncomplete, "unfinished parts of 6: 2 (0% done)")
	expect(t, "with an older tally too", 724, must(backtrack.Merge(append(parts, unfinished)...)))

	for words, other := range map[string]backtrack.Tally{
		"size 11, not 10":   countParts(backtrack.Counter{}, empty(11), 6)[0],
		"other queens":      countParts(backtrack.Counter{}, parse("n = 10; b1"), 6)[0],
		"up to symmetry":    countParts(backtrack.Counter{Unique: true}, empty(10), 6)[0],
		"part 0/5, not 0/6": countParts(backtrack.Counter{}, empty(10), 5)[0],
		"follows plan-0":    backtrack.Altered(parts[0], "plan-0", "0"),
	} {
		wantError(t, errOf(backtrack.Merge(parts[0], other)), backtrack.ErrMismatch, words)
		kept, err := backtrack.Counter{Parts: 6}.Resume(ctx, empty(10), other)
		wantError(t, err, backtrack.ErrMismatch, words)
		expect(t, "the tally comes back", true, kept == other)
	}
	_, err = backtrack.Counter{Parts: 6}.Resume(ctx, empty(10), parts[1])
	wantError(t, err, backtrack.ErrMismatch, "part 1/6, not 0/6")
	_, err = backtrack.Merge(parts[0], backtrack.Altered(parts[0], "", "1"))
	wantError(t, err, backtrack.ErrMismatch, "different sums")

	for _, c := range []backtrack.Counter{{Workers: -1}, {Part: 1}, {Part: -1, Parts: 2}, {Parts: -2}, {Unique: true}} {
		wantError(t, errOf(c.Count(ctx, parse("_, _, 1, _"))), backtrack.ErrInvalid, "")
	}

	nearlyFull := backtrack.Altered(unfinished, "", "18446744073709551612")
	parts[2] = must(backtrack.Counter{Part: 2, Parts: 6}.Resume(ctx, empty(10), nearlyFull))
	wantError(t, errOf(backtrack.Merge(parts...)), backtrack.ErrTooLarge, "64 bits")
	parts[2] = throughJSON(parts[2])
	expect(t, "total past 64 bits", "18446744073709552336", must(backtrack.MergeBig(parts...)).String())

	unique := must(backtrack.Counter{Unique: true}.Count(ctx, empty(10)))
	_, err = backtrack.Altered(unique, "", "739").Total()
	wantError(t, err, backtrack.ErrMismatch, "multiple of 8, and this one leaves 3")
}

func TestATotalThatFourDoesNotDivideIsRefused(t *testing.T) {
	t.Parallel()
	totalWithSum := func(c backtrack.Counter, b *backtrack.Board, sum string) (uint64, error) {
		return backtrack.Altered(must(c.Count(ctx, b)), "", sum).Total()
	}
	for sum, words := range map[string]string{"5": "leaves 1", "6": "leaves 2", "3": "leaves 3"} {
		wantError(t, errOf(totalWithSum(backtrack.Counter{}, empty(6), sum)), backtrack.ErrMismatch, words)
	}
	expect(t, "a smaller board", 10, must(totalWithSum(backtrack.Counter{}, empty(5), "10")))
	expect(t, "a board with a queen", 5, must(totalWithSum(backtrack.Counter{}, parse("n = 8; a1"), "5")))
	expect(t, "up to symmetry", 1, must(totalWithSum(backtrack.Counter{Unique: true}, empty(6), "8")))
}

func TestATallyCountsTheTasksOfItsPart(t *testing.T) {
	t.Parallel()
	var inParts uint64
	for _, part := range countParts(backtrack.Counter{Plan: "plan-1"}, empty(12), 7) {
		done, all := part.Tasks()
		expect(t, "done", all, done)
		inParts += all
	}
	var first backtrack.Tally
	keepFirst := func(tally backtrack.Tally) { first = cmp.Or(first, tally) }
	must(backtrack.Counter{Plan: "plan-1", OnProgress: keepFirst}.Count(ctx, empty(12)))
	done, all := first.Tasks()
	expect(t, "at the start", []uint64{0, inParts}, []uint64{done, all})

	done, all = load[backtrack.Tally]("testdata/count-v1.json").Tasks()
	expect(t, "with one pending", []uint64{1223, 2310}, []uint64{done, all})
}

func TestACountKeepsToOnePlan(t *testing.T) {
	t.Parallel()
	board := empty(15)
	older := countParts(backtrack.Counter{Plan: "plan-1"}, board, 2)
	newer := countParts(backtrack.Counter{}, board, 2)
	plans := []string{older[0].Plan(), newer[0].Plan(), backtrack.Tally{}.Plan()}
	expect(t, "plans", []string{"plan-1", "plan-2", ""}, plans)

	_, err := backtrack.Merge(older[0], newer[1])
	wantError(t, err, backtrack.ErrMismatch, "-plan")
	_, err = backtrack.Counter{Parts: 2, Plan: "plan-2"}.Resume(ctx, board, older[0])
	wantError(t, err, backtrack.ErrMismatch, "follows plan-1, not plan-2")
	_, err = backtrack.Counter{Parts: 2}.Resume(ctx, empty(40), newer[0])
	wantError(t, err, backtrack.ErrMismatch, "size 15, not 40")
	_, err = backtrack.Counter{Plan: "2"}.Count(ctx, board)
	wantError(t, err, backtrack.ErrInvalid, `no plan "2"; this release has plan-1 and plan-2`)
	_, err = backtrack.Counter{Plan: "plan-2"}.Count(ctx, empty(31))
	wantError(t, err, backtrack.ErrInvalid, "goes up to 30")
}

// The files in testdata are as users have them. They must never be regenerated:
// they also pin which boards the tasks of each kind of plan stand for.
func TestCheckpointsOfVersion1Open(t *testing.T) {
	t.Parallel()
	tally := must(backtrack.Counter{}.Resume(ctx, empty(15), load[backtrack.Tally]("testdata/count-v1.json")))
	expect(t, "total", totals[15], must(tally.Total()))

	tally = must(backtrack.Counter{}.Resume(ctx, empty(17), load[backtrack.Tally]("testdata/count-v1-plan-2.json")))
	expect(t, "total by plan-2", totals[17], must(tally.Total()))

	type savedPart struct {
		Board       *backtrack.Board
		Part, Parts int
		Unique      bool
		Tally       backtrack.Tally
	}
	for _, c := range load[[]savedPart]("testdata/parts-v1.json") {
		counter := backtrack.Counter{Part: c.Part, Parts: c.Parts, Unique: c.Unique, Plan: c.Tally.Plan()}
		again := must(counter.Count(ctx, c.Board))
		expect(t, "part", string(must(c.Tally.MarshalJSON())), string(must(again.MarshalJSON())))
	}
}

func TestAnInconsistentTallyIsRefused(t *testing.T) {
	t.Parallel()
	text := must(json.Marshal(backtrack.Overrun(must(backtrack.Counter{}.Count(ctx, empty(10))))))
	wantError(t, json.Unmarshal(text, new(backtrack.Tally)), backtrack.ErrInvalid, "do not fit together")
}

func TestATallyOpensWithAnySpacing(t *testing.T) {
	t.Parallel()
	saved := must(json.Marshal(must(backtrack.Counter{}.Count(ctx, parse("_, 3, _, _, _, _, _, _")))))
	for _, comma := range []string{"\n,\n", "\t,\t\t\r\n\r\n"} {
		var tally backtrack.Tally
		check(json.Unmarshal([]byte(strings.ReplaceAll(string(saved), ",", comma)), &tally))
		expect(t, "saved again", string(saved), string(must(json.Marshal(tally))))
	}
}
