package backtrack_test

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/naive"
)

func savedAfter(search backtrack.Search, b *backtrack.Board, nodes uint64) backtrack.SavedSearch {
	search.MaxNodes = nodes
	run := must(search.Start(b))
	drain(run)
	return throughJSON(run.Save())
}

// hole refuses the squares near its center.
type hole struct {
	Center square
	Radius float64
	Name   string
	_      struct{}
	Flags  [2]bool
}

func (h hole) Allows(_ *backtrack.Board, s square) bool {
	rows, cols := s.Row-h.Center.Row, s.Col-h.Center.Col
	return float64(rows*rows+cols*cols) > h.Radius*h.Radius
}

// corner refuses a square of the top row. When its file was saved, Note had the tag backtrack:"-".
type corner struct{ In struct{ Col, Note int } }

func (c corner) Allows(_ *backtrack.Board, s square) bool { return s != square{0, c.In.Col} }

var (
	pond      = hole{Center: square{7, 4}, Radius: 1.5, Name: "pond", Flags: [2]bool{true}}
	centerOut = backtrack.OrderFunc(backtrack.CenterOut{}.Rank)
	twoBans   = banning{[]square{{0, 0}, {5, 2}}}
)

func savedFile(name string) backtrack.SavedSearch {
	return load[backtrack.SavedSearch]("testdata/search" + name + ".json")
}

// The files in testdata are as users have them. They must never be regenerated.
func TestSavedSearchesOfEveryReleaseOpen(t *testing.T) {
	t.Parallel()
	board := load[*backtrack.Board]("testdata/board-v1.json")
	expect(t, "board", parse("n = 12\nletting init = [[3,5]]\nletting blocks = [[1,1],[12,3]]"), board)
	arcs, given := backtrack.ArcConsistency{}, parse("_, _, _, _, 1, _, _, _, _, _, _, _")
	for name, c := range map[string]struct {
		board  *backtrack.Board
		search backtrack.Search
	}{
		"-v1": {empty(8), backtrack.Search{}},
		"-shuffled-v1": {board,
			backtrack.Search{Strategy: backtrack.MRVLines{}, Order: backtrack.Shuffled{Seed: 7}}},
		"-constraint-v1": {empty(8),
			backtrack.Search{Strategy: backtrack.MRV{}, Constraint: backtrack.ForwardChecking{}}},
		"-refusing-v1":  {empty(8), backtrack.Search{Constraint: arcs}},
		"-inference-v1": {empty(9), backtrack.Search{Constraint: avoiding{square{0, 6}}, Inference: arcs}},
		"-own-inference-v1": {given,
			backtrack.Search{Strategy: backtrack.MRV{}, Inference: knightMovesAndArcs, Rules: "x"}},
		"-plain-v1": {empty(9), backtrack.Search{Order: &backtrack.Shuffled{Seed: 3}, Constraint: pond}},
		"-slice-v1": {empty(8), backtrack.Search{
			Order: centerOut, Constraint: backtrack.AllOf(twoBans, avoiding{square{7, 7}}), Rules: "x",
		}},
		"-tagged-v1": {empty(8), backtrack.Search{Constraint: &corner{struct{ Col, Note int }{2, 5}}, Rules: "x"}},
		"-v2": {given, backtrack.Search{
			Strategy: backtrack.MRVLines{}, Constraint: pond, Inference: knightMoves, Rules: "amazons",
		}},
	} {
		text := must(os.ReadFile("testdata/search" + name + ".json"))
		var compact bytes.Buffer
		check(json.Compact(&compact, text))
		expect(t, name+" marshaled again", compact.String(), string(must(json.Marshal(savedFile(name)))))

		whole := must(c.search.Start(c.board))
		all := drain(whole)
		run := must(c.search.Resume(ctx, c.board, savedFile(name)))
		run = must(c.search.Resume(ctx, c.board, throughJSON(run.Save())))
		delivered := run.Result().Solutions
		expect(t, name+": the other solutions", all[delivered:], drain(run))
		expect(t, name+": result", whole.Result(), run.Result())
	}
}

func TestAVersion1SearchOpensWithABoundThatHasTightened(t *testing.T) {
	t.Parallel()
	board := parse("_, _, 4, _, _, _, _, _, _")
	run := must((&farRight{best: 2}).search().Resume(ctx, board, savedFile("-bound-v1")))
	drain(run)
	expect(t, "result", must((&farRight{best: -1}).search().Run(ctx, board)), run.Result())
}

func TestAVersion1SearchThatHadNotBegunChecksTheGivenQueens(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Constraint: avoiding{square{0, 0}}}
	run := must(search.Resume(ctx, parse("0, _, _, _, _, _, _, _"), savedFile("-unbegun-v1")))
	expect(t, "solutions", nil, drain(run))
	expect(t, "counts", backtrack.Stats{DeadEnds: 1}, run.Result().Stats)
}

func TestARandomOrderIsRefusedBesideABoundOfVersion1(t *testing.T) {
	t.Parallel()
	resume := func(order backtrack.OrderFunc) error {
		search := (&farRight{best: 8}).search()
		search.Order = order
		return errOf(search.Resume(ctx, empty(9), savedFile("-bound-order-v1")))
	}
	check(resume(centerOut))
	random := erratic{rand.New(rand.NewPCG(1, 0))}
	for range 100 {
		wantError(t, resume(random.Rank), backtrack.ErrMismatch, "other choices")
	}
}

func TestAVersion1SearchRefusesOtherHooks(t *testing.T) {
	t.Parallel()
	resume := func(name string, size int, search backtrack.Search) error {
		return errOf(search.Resume(ctx, empty(size), savedFile(name)))
	}
	deeper := pond
	deeper.Radius++
	search := backtrack.Search{Order: &backtrack.Shuffled{Seed: 3}, Constraint: deeper}
	wantError(t, resume("-plain-v1", 9, search), backtrack.ErrMismatch, "other values")
	search = backtrack.Search{Order: &backtrack.Shuffled{Seed: 4}, Constraint: pond}
	wantError(t, resume("-plain-v1", 9, search), backtrack.ErrMismatch, "the order had other values")
	wantError(t, resume("-v1", 9, backtrack.Search{}), backtrack.ErrMismatch, "another board")

	search = backtrack.Search{Order: centerOut, Constraint: backtrack.AllOf(twoBans, avoiding{square{7, 7}})}
	wantError(t, resume("-slice-v1", 8, search), backtrack.ErrInvalid, "Search.Rules")
	search.Rules = "x"
	random := erratic{rand.New(rand.NewPCG(1, 0))}
	for range 100 {
		search.Order = backtrack.OrderFunc(random.Rank)
		wantError(t, resume("-slice-v1", 8, search), backtrack.ErrMismatch, "other choices")
	}
	search.Order = backtrack.OrderFunc(backtrack.Descending{}.Rank)
	wantError(t, resume("-slice-v1", 8, search), backtrack.ErrMismatch, "other choices")
	search.Order, search.Constraint = centerOut, backtrack.AllOf(twoBans, avoiding{square{7, 6}})
	wantError(t, resume("-slice-v1", 8, search), backtrack.ErrMismatch, "other values")

	// The file has no values, so its first nodes are all that tells this inference from another.
	search = backtrack.Search{Strategy: backtrack.MRV{}, Inference: knightMoves, Rules: "x"}
	_, err := search.Resume(ctx, parse("_, _, _, _, 1, _, _, _, _, _, _, _"), savedFile("-own-inference-v1"))
	wantError(t, err, backtrack.ErrMismatch, "other choices")
}

func TestResumeRefusesAnotherSearch(t *testing.T) {
	t.Parallel()
	blocked := empty(8)
	check(blocked.Block(square{Row: 7, Col: 7}))
	seeded := func(seed uint64) backtrack.Search { return backtrack.Search{Order: backtrack.Shuffled{Seed: seed}} }
	for _, c := range []struct {
		words         string
		saved, resume backtrack.Search
		board         *backtrack.Board
	}{
		{words: "another board", board: empty(9)},
		{words: "another board", board: blocked},
		{words: "another board", board: parse("n = 8; a1")},
		{words: "backtrack.RowOrder, not backtrack.MRV", resume: backtrack.Search{Strategy: backtrack.MRV{}}},
		{words: "not backtrack.Descending", resume: backtrack.Search{Order: backtrack.Descending{}}},
		{words: "Shuffled(1), not backtrack.Shuffled(2)", saved: seeded(1), resume: seeded(2)},
		{words: "Shuffled(1), not backtrack.Shuffled(0)", saved: seeded(1),
			resume: backtrack.Search{Order: new(backtrack.Shuffled)}},
		{words: `Rules "", not "amazons (`, resume: backtrack.Search{Rules: "amazons"}},
	} {
		if c.board == nil {
			c.board = empty(8)
		}
		for nodes := uint64(20); nodes < 2200; nodes += 97 {
			_, err := c.resume.Resume(ctx, c.board, savedAfter(c.saved, empty(8), nodes))
			wantError(t, err, backtrack.ErrMismatch, c.words)
		}
	}
	saved := savedAfter(backtrack.Search{}, empty(8), 50)
	must(backtrack.Search{Strategy: &backtrack.RowOrder{}, Order: backtrack.Ascending{}}.Resume(ctx, empty(8), saved))
	_, err := backtrack.Search{}.Resume(ctx, empty(8), backtrack.SavedSearch{})
	wantError(t, err, backtrack.ErrInvalid, "empty")
	canceled, cancel := context.WithCancel(ctx)
	cancel()
	wantError(t, errOf(backtrack.Search{}.Resume(canceled, empty(8), saved)), context.Canceled, "")
}

func TestACallbackMaySave(t *testing.T) {
	t.Parallel()
	var run *backtrack.Run
	var saves []backtrack.SavedSearch
	save := func(backtrack.Event) { saves = append(saves, run.Save()) }
	run = must(backtrack.Search{OnNode: save, OnBacktrack: save, OnSolution: save}.Start(empty(6)))
	drain(run)
	for _, saved := range saves {
		resumed := must(backtrack.Search{}.Resume(ctx, empty(6), saved))
		drain(resumed)
		expect(t, "result", run.Result(), resumed.Result())
	}
}

func TestASaveInOnSolutionCountsThatSolutionAsDelivered(t *testing.T) {
	t.Parallel()
	var run *backtrack.Run
	var saves []backtrack.SavedSearch
	save := func(backtrack.Event) { saves = append(saves, run.Save()) }
	run = must(backtrack.Search{OnSolution: save}.Start(empty(6)))
	all := drain(run)
	for i, saved := range saves {
		expect(t, "the rest", all[i+1:], drain(must(backtrack.Search{}.Resume(ctx, empty(6), saved))))
	}
}

func TestResumeCallsOnlyTheInference(t *testing.T) {
	t.Parallel()
	calls, onInfer := map[string]int{}, func() {}
	search := backtrack.Search{
		Strategy: backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
			calls["strategy"]++
			return backtrack.RowOrder{}.Next(b)
		}),
		Order: backtrack.OrderFunc(func(*backtrack.Board, backtrack.Line,
			square) int {
			calls["order"]++
			return 0
		}),
		Constraint: backtrack.ConstraintFunc(func(*backtrack.Board,
			square) bool {
			calls["constraint"]++
			return true
		}),
		Inference: backtrack.InferenceFunc(func(*backtrack.Board, square,
			func(square)) {
			calls["inference"]++
			onInfer()
		}),
		OnNode: func(backtrack.Event) { calls["callback"]++ },
		Rules:  "none",
	}
	board := parse("_, _, _, 0, _, _, _, _, _, _, _, 9")
	saved := savedAfter(search, board, 3)
	clear(calls)
	must(search.Resume(ctx, board, saved))
	expect(t, "calls", map[string]int{"inference": 2 + 3}, calls)

	stopped, cancel := context.WithCancel(ctx)
	defer cancel()
	clear(calls)
	onInfer = func() {
		if calls["inference"] == 3 {
			cancel()
		}
	}
	wantError(t, errOf(search.Resume(stopped, board, saved)), context.Canceled, "")
	expect(t, "calls until the cancel", 3, calls["inference"])
}

func TestChangedFilesAreRefused(t *testing.T) {
	t.Parallel()
	for path, into := range map[string]json.Unmarshaler{
		"testdata/search-v1.json": new(backtrack.SavedSearch), "testdata/count-v1.json": new(backtrack.Tally),
	} {
		text := string(must(os.ReadFile(path)))
		for i, c := range []byte(text) {
			if c >= '0' && c <= '9' || c >= 'a' && c <= 'z' {
				edited := text[:i] + string(rune(c^1)) + text[i+1:]
				wantError(t, into.UnmarshalJSON([]byte(edited)), backtrack.ErrInvalid, "")
			}
			if strings.TrimSpace(text[i:]) != "" {
				wantError(t, into.UnmarshalJSON([]byte(text[:i])), backtrack.ErrInvalid, "not a whole")
			}
		}
		for _, other := range []string{"[]", "8"} {
			wantError(t, into.UnmarshalJSON([]byte(other)), backtrack.ErrInvalid, "not a JSON object")
		}
		future := strings.Replace(text, `"version": 1`, `"version": 3`, 1)
		wantError(t, into.UnmarshalJSON([]byte(future)), backtrack.ErrInvalid, "has version 3")

		var rewritten map[string]any // as another tool would: other spacing, sorted keys
		check(json.Unmarshal([]byte(text), &rewritten))
		check(into.UnmarshalJSON(must(json.Marshal(rewritten))))
	}
}

func TestResumeRefusesAnotherConstraint(t *testing.T) {
	t.Parallel()
	forward, arcs := backtrack.ForwardChecking{}, backtrack.ArcConsistency{}
	for _, c := range []struct {
		saved, resume backtrack.Constraint
		words         string
	}{
		{nil, forward, "the constraint nil, not backtrack.ForwardChecking"},
		{forward, nil, "backtrack.ForwardChecking, not nil"},
		{forward, arcs, "not backtrack.ArcConsistency"},
	} {
		saved := savedAfter(backtrack.Search{Constraint: c.saved}, empty(8), 50)
		_, err := backtrack.Search{Constraint: c.resume}.Resume(ctx, empty(8), saved)
		wantError(t, err, backtrack.ErrMismatch, c.words)
	}
}

// avoiding refuses one square.
type avoiding struct{ Square square }

func (a avoiding) Allows(_ *backtrack.Board, s square) bool { return s != a.Square }

func (a avoiding) Infer(_ *backtrack.Board, _ square, strike func(square)) { strike(a.Square) }

func TestResumeTellsValuesOfOneTypeApart(t *testing.T) {
	t.Parallel()
	one, other := avoiding{square{0, 6}}, avoiding{square{0, 7}}
	for _, pair := range [][2]backtrack.Search{
		{{Constraint: one}, {Constraint: other}},
		{{Constraint: backtrack.AllOf(noKnights, one), Rules: "a"},
			{Constraint: backtrack.AllOf(noKnights, other), Rules: "a"}},
		{{Constraint: guarded{avoiding: one}}, {Constraint: guarded{avoiding: other}}},
		{{Inference: one}, {Inference: other}},
	} {
		saved := savedAfter(pair[0], empty(10), 300)
		wantError(t, errOf(pair[1].Resume(ctx, empty(10), saved)), backtrack.ErrMismatch, "other values")
		run := must(pair[0].Resume(ctx, empty(10), saved))
		drain(run)
		expect(t, "result", must(pair[0].Run(ctx, empty(10))), run.Result())
	}
	saved := savedAfter(backtrack.Search{Inference: backtrack.ArcConsistency{}}, empty(8), 300)
	wantError(t, errOf(backtrack.Search{}.Resume(ctx, empty(8), saved)), backtrack.ErrMismatch, "inference")
}

func TestSavingLeavesARandomRunAsItWas(t *testing.T) {
	t.Parallel()
	walk := func(saves bool) [][]int {
		var run *backtrack.Run
		random := erratic{rand.New(rand.NewPCG(1, 0))}
		search := backtrack.Search{Strategy: random, Order: random}
		if saves {
			search.OnSolution = func(backtrack.Event) { run.Save() }
		}
		run = must(search.Start(empty(7)))
		return drain(run)
	}
	expect(t, "solutions in order", walk(false), walk(true))
}

func TestUniqueDoesNotResumeOnABoardThatIsNotEmpty(t *testing.T) {
	t.Parallel()
	saved := load[backtrack.SavedSearch]("testdata/search-unique-v1.json")
	_, err := backtrack.Search{Constraint: backtrack.Unique{}}.Resume(ctx, parse("_, 0, _, _, _, _, _, _"), saved)
	wantError(t, err, backtrack.ErrInvalid, "empty boards only")
}

// guarded is a plain value whose other methods must not be called.
type guarded struct{ avoiding }

func (guarded) MarshalText() ([]byte, error) { panic("Save called a method") }
func (guarded) String() string               { panic("Save called a method") }

// banning refuses some squares.
type banning struct{ Squares []square }

func (b banning) Allows(_ *backtrack.Board, s square) bool { return !slices.Contains(b.Squares, s) }

// holding is avoiding with one more field.
type holding[T any] struct {
	avoiding
	_ T
}

func TestARuleThatIsNotPlainNeedsAName(t *testing.T) {
	t.Parallel()
	for _, search := range []backtrack.Search{
		{Constraint: noKnights}, {Inference: knightMoves}, {Constraint: &avoiding{}}, {Constraint: banning{}},
		{Constraint: backtrack.AllOf(backtrack.Unique{}, avoiding{}, noKnights)},
		{Constraint: holding[*backtrack.Board]{}}, {Constraint: holding[time.Time]{}}, {Inference: holding[error]{}},
		{Constraint: holding[[1]map[int]int]{}}, {Inference: holding[chan int]{}}, {Inference: holding[uintptr]{}},
	} {
		search.MaxNodes = 20
		run := must(search.Start(empty(8)))
		drain(run)
		unnamed := run.Save()
		wantError(t, errOf(json.Marshal(unnamed)), backtrack.ErrInvalid, "Search.Rules")

		named, other := search, search
		long := strings.Repeat("a long name ", 9)
		named.Rules, other.Rules = long+"\xff", long+"\xfe"
		saved := savedAfter(named, empty(8), 20)
		must(named.Resume(ctx, empty(8), saved))
		wantError(t, errOf(named.Resume(ctx, empty(8), unnamed)), backtrack.ErrInvalid, "Search.Rules")
		wantError(t, errOf(search.Resume(ctx, empty(8), saved)), backtrack.ErrInvalid, "Search.Rules")
		wantError(t, errOf(other.Resume(ctx, empty(8), saved)), backtrack.ErrMismatch, "Rules")
	}
	builtIn := backtrack.Search{Constraint: &backtrack.Unique{}, Inference: &backtrack.ArcConsistency{}}
	must(builtIn.Resume(ctx, empty(8), savedAfter(builtIn, empty(8), 20)))
}

// caching writes to a map whenever it is asked.
type caching struct {
	lock *sync.Mutex
	seen map[square]int
}

func (c caching) Allows(_ *backtrack.Board, s square) bool {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.seen[s]++
	return true
}

// The race detector fails this test if Save reads the map.
func TestSaveIsSafeBesideWorkers(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Constraint: caching{new(sync.Mutex), map[square]int{}}, Rules: "all", Workers: 3}
	run := must(search.Start(empty(9)))
	backtrack.SetJournalTime(run, time.Microsecond)
	var saved backtrack.SavedSearch
	for range run.Solutions(ctx) {
		if run.Result().Solutions <= 300 {
			saved = run.Save()
		}
	}
	expect(t, "the other solutions", 52, len(drain(must(search.Resume(ctx, empty(9), saved)))))
}

// A forgetful inference strikes out the squares that it has seen finished on a board. That is sound,
// and a new one knows nothing.
type forgetful map[string][]square

func (f forgetful) learn(e backtrack.Event) {
	f[e.Board.List()] = append(f[e.Board.List()], e.Square)
}

func (f forgetful) Infer(b *backtrack.Board, _ square, strike func(square)) {
	for _, s := range f[b.List()] {
		strike(s)
	}
}

func TestAResumedSearchMeetsEverySolutionOnce(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(6) == 0 {
			return nearlySolved(random, 70, 14)
		}
		return naive.Empty(5+random.IntN(4)).Place(random, random.IntN(2)).Block(random, random.IntN(4))
	}).SuchThat(isQuickToSearch)
	forEach(t, costly(600), puzzles, func(p puzzle, random *rand.Rand) string {
		board := boardOf(p)
		rule := backtrack.Search{Constraint: pick(random, constraints), Inference: pick(random, inferences), Rules: "r"}
		want := sorted(drain(must(rule.Start(board))))
		memory, hasMemory := forgetful{}, rule.Inference == nil

		var got [][]int
		var run *backtrack.Run
		for run == nil || run.Result().Status != backtrack.Exhausted {
			// Each sitting has another strategy and another order, under the same names.
			search, choices := rule, randomSearch(random)
			search.Workers = random.IntN(4)
			if search.Workers < 2 && random.IntN(2) == 0 {
				learner := weightedDegree{make([]int, board.Size())}
				choices.Strategy = pick(random, []backtrack.Strategy{erratic{random}, learner})
				choices.Order, search.OnDeadEnd, search.OnBacktrack = erratic{random}, learner.learn, memory.learn
			}
			if hasMemory {
				search.Inference = pick(random, []forgetful{memory, nil})
			}
			search.Strategy = backtrack.StrategyFunc(choices.Strategy.Next)
			search.Order = backtrack.OrderFunc(choices.Order.Rank)
			search.MaxNodes, search.MaxSolutions = 1+random.Uint64N(40), random.Uint64N(3)
			if run == nil {
				run = must(search.Start(board))
			} else {
				run = must(search.Resume(ctx, board, throughJSON(run.Save())))
			}
			backtrack.SetJournalTime(run, time.Microsecond)
			got = append(got, drain(run)...)
		}
		stats := run.Result().Stats
		return cmp.Or(
			diff("solutions", want, sorted(got)),
			diff("count", uint64(len(want)), stats.Solutions),
			diff("backtracks", stats.Nodes, stats.Backtracks),
		)
	})
}

func TestATightenedInferenceDropsTheSubtreeOfAStruckQueen(t *testing.T) {
	t.Parallel()
	all := naive.Empty(8).Solutions()
	const delivered = 30
	for row := 1; row < 7; row++ {
		queen := square{row, all[delivered-1][row]}
		want := slices.DeleteFunc(slices.Clone(all[delivered:]), func(s []int) bool { return s[row] == queen.Col })
		emptyLastRow := func(_ *backtrack.Board, placed square, strike func(square)) {
			for col := 0; placed == queen && col < 8; col++ {
				strike(square{7, col})
			}
		}
		for _, tightened := range []backtrack.InferenceFunc{avoiding{queen}.Infer, emptyLastRow} {
			loose := backtrack.InferenceFunc(backtrack.ForwardChecking{}.Infer)
			run := must(backtrack.Search{Inference: loose, Rules: "bound", MaxSolutions: delivered}.Start(empty(8)))
			drain(run)
			run = must(backtrack.Search{Inference: tightened, Rules: "bound"}.Resume(ctx, empty(8), run.Save()))
			expect(t, fmt.Sprint("solutions without ", queen), want, drain(run))
		}
	}
}

func TestALineIsFinishedIfATightenedInferenceStrikesAllThatWasNotRefused(t *testing.T) {
	t.Parallel()
	isTight := false
	strikeTheRest := func(_ *backtrack.Board, queen square, strike func(square)) {
		for col := 3; isTight && queen == (square{}) && col < 8; col++ {
			strike(square{1, col})
		}
	}
	search := backtrack.Search{
		Constraint: avoiding{square{1, 2}}, Inference: backtrack.InferenceFunc(strikeTheRest), Rules: "bound",
	}
	saved := savedAfter(search, empty(8), 1) // The queen is on (0,0), and (1,2) has been refused.
	isTight = true
	run := must(search.Resume(ctx, empty(8), saved))
	var file struct{ State struct{ Stage string } }
	check(json.Unmarshal(must(json.Marshal(run.Save())), &file))
	expect(t, "stage", "finished", file.State.Stage)
	expect(t, "solutions", drain(must(search.Start(empty(8)))), drain(run))
}

func TestASavedSearchGrowsOnlyWithItsPath(t *testing.T) {
	t.Parallel()
	for name, saved := range map[string]backtrack.SavedSearch{
		"many open rows": savedAfter(backtrack.Search{}, empty(5000), 3),
		"many strikes": savedAfter(backtrack.Search{Inference: knightMoves, Rules: strings.Repeat("x", 999)},
			empty(5000), 3),
		"a solution": savedAfter(backtrack.Search{}, boardOf(withOpenRows(5000, 3, 0)), 0),
	} {
		if text := must(json.Marshal(saved)); len(text) > 520 {
			t.Errorf("%s: %s", name, text)
		}
	}
}

func TestAStateThatFitsNoSearchIsRefused(t *testing.T) {
	t.Parallel()
	var file struct{ State json.RawMessage }
	check(json.Unmarshal(must(json.Marshal(savedAfter(backtrack.Search{}, empty(8), 200))), &file))
	for _, edit := range [][2]string{
		{`"line":1`, `"line":0`}, {`"line":1`, `"line":8`}, {`"queen":0`, `"queen":-1`}, {`"queen":0`, `"queen":99`},
		{`"done":[`, `"done":[64,`}, {`"open"`, `"ajar"`}, {`"first":[0`, `"first":[1`}, {`"first":[0,`, `"first":[`},
		{`"nodes_by_depth":[`, `"nodes_by_depth":[1,`},
	} {
		state := strings.Replace(string(file.State), edit[0], edit[1], 1)
		var saved backtrack.SavedSearch
		check(saved.UnmarshalJSON(envelope.Format{Name: "backtrack search"}.Seal(2, []byte(state))))
		wantError(t, errOf(backtrack.Search{}.Resume(ctx, empty(8), saved)), backtrack.ErrInvalid, "do not fit")
	}
}

// farRight looks for the solution whose last queen is furthest to the right.
type farRight struct{ best int }

func (f *farRight) Allows(b *backtrack.Board, s square) bool {
	return s.Row < b.Size()-1 || s.Col > f.best
}

func (f *farRight) search() backtrack.Search {
	keep := func(e backtrack.Event) { f.best = e.Board.Columns()[e.Board.Size()-1] }
	return backtrack.Search{Strategy: bottomUp{}, Constraint: f, OnSolution: keep, Rules: "far right"}
}

func TestBranchAndBoundResumesWithItsBound(t *testing.T) {
	t.Parallel()
	board := parse("_, _, 4, _, _, _, _, _, _")
	bound := &farRight{best: -1}
	saved := savedAfter(bound.search(), board, 300)
	run := must((&farRight{best: bound.best}).search().Resume(ctx, board, saved))
	drain(run)
	expect(t, "result", must((&farRight{best: -1}).search().Run(ctx, board)), run.Result())
}
