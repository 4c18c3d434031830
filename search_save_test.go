package backtrack_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

func savedAfter(search backtrack.Search, b *backtrack.Board, nodes uint64) backtrack.SavedSearch {
	search.MaxNodes = nodes
	run := must(search.Start(b))
	drain(run)
	return throughJSON(run.Save())
}

// The files in testdata are as users have them. They must never be regenerated.
func TestSavedSearchesOfVersion1Open(t *testing.T) {
	t.Parallel()
	run := must(backtrack.Search{}.Resume(ctx, empty(8), load[backtrack.SavedSearch]("testdata/search-v1.json")))
	expect(t, "other solutions", naive.Empty(8).Solutions()[10:], drain(run))
	expect(t, "nodes", 2056, run.Result().Nodes)

	board := load[*backtrack.Board]("testdata/board-v1.json")
	expect(t, "board", parse("n = 12\nletting init = [[3,5]]\nletting blocks = [[1,1],[12,3]]"), board)
	search := backtrack.Search{Strategy: backtrack.MRVLines{}, Order: backtrack.Shuffled{Seed: 7}}
	run = must(search.Resume(ctx, board, load[backtrack.SavedSearch]("testdata/search-shuffled-v1.json")))
	drain(run)
	expect(t, "result", must(search.Run(ctx, board)), run.Result())

	search = backtrack.Search{Strategy: backtrack.MRV{}, Constraint: backtrack.ForwardChecking{}}
	run = must(search.Resume(ctx, empty(8), load[backtrack.SavedSearch]("testdata/search-constraint-v1.json")))
	drain(run)
	expect(t, "result with a constraint", must(search.Run(ctx, empty(8))), run.Result())
}

func TestResumeRefusesAnotherSearch(t *testing.T) {
	t.Parallel()
	blocked := empty(8)
	check(blocked.Block(square{Row: 7, Col: 7}))
	rowFunc := backtrack.Search{Strategy: backtrack.StrategyFunc(backtrack.RowOrder{}.Next)}
	mrvFunc := backtrack.Search{Strategy: backtrack.StrategyFunc(backtrack.MRV{}.Next)}
	seeded := func(seed uint64) backtrack.Search { return backtrack.Search{Order: backtrack.Shuffled{Seed: seed}} }
	seededFunc := func(seed uint64) backtrack.Search {
		return backtrack.Search{Order: backtrack.OrderFunc(backtrack.Shuffled{Seed: seed}.Rank)}
	}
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
		{words: "other choices", saved: rowFunc, resume: mrvFunc},
		{words: "other choices", saved: mrvFunc, resume: rowFunc},
		{words: "other choices", saved: seededFunc(1), resume: seededFunc(2)},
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

func TestResumeStopsItsReplayWhenTheContextEnds(t *testing.T) {
	t.Parallel()
	var calls int
	onCall := func() {}
	search := backtrack.Search{Strategy: backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		calls++
		onCall()
		return backtrack.RowOrder{}.Next(b)
	})}
	saved := savedAfter(search, empty(8), 1000)
	for _, cancelAt := range []int{20, 100, 190} { // all past the saved path, which has 8 nodes at most
		ctx, cancel := context.WithCancel(ctx)
		calls = 0
		onCall = func() {
			if calls == cancelAt {
				cancel()
			}
		}
		wantError(t, errOf(search.Resume(ctx, empty(8), saved)), context.Canceled, "")
		if calls > cancelAt+1 {
			t.Errorf("canceled in call %d, but the strategy had %d", cancelAt, calls)
		}
		cancel()
	}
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
		future := strings.Replace(text, `"version": 1`, `"version": 2`, 1)
		wantError(t, into.UnmarshalJSON([]byte(future)), backtrack.ErrInvalid, "has version 2")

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
		{noKnights, backtrack.ConstraintFunc(forward.Allows), "other choices"},
		{ // Equal data in one member says nothing about the function in the other.
			backtrack.AllOf(avoiding{square{0, 6}}, noKnights),
			backtrack.AllOf(avoiding{square{0, 6}}, backtrack.ConstraintFunc(forward.Allows)),
			"other choices",
		},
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
	one, other := avoiding{square{0, 6}}, avoiding{square{0, 7}} // The first 200 nodes do not get to either.
	for _, pair := range [][2]backtrack.Search{
		{{Constraint: one}, {Constraint: other}},
		{{Constraint: &one}, {Constraint: &other}},
		{{Constraint: backtrack.AllOf(noKnights, one)}, {Constraint: backtrack.AllOf(noKnights, other)}},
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

func TestASavedSearchWithAnInferenceOpens(t *testing.T) {
	t.Parallel()
	search := backtrack.Search{Constraint: avoiding{square{0, 6}}, Inference: backtrack.ArcConsistency{}}
	run := must(search.Resume(ctx, empty(9), load[backtrack.SavedSearch]("testdata/search-inference-v1.json")))
	drain(run)
	expect(t, "result", must(search.Run(ctx, empty(9))), run.Result())
}

// counted counts its calls, which is state and not a part of its rule.
type counted struct {
	backtrack.Constraint
	calls int
}

func (c *counted) Allows(b *backtrack.Board, s square) bool {
	c.calls++
	return c.Constraint.Allows(b, s)
}

func TestResumeIgnoresOnlyTheFieldsThatAreState(t *testing.T) {
	t.Parallel()
	with := func(rule backtrack.Constraint) backtrack.Search {
		return backtrack.Search{Constraint: &counted{Constraint: rule}}
	}
	saved := savedAfter(with(avoiding{square{0, 7}}), empty(8), 300)
	must(with(avoiding{square{0, 7}}).Resume(ctx, empty(8), saved))
	other := with(avoiding{square{0, 6}})
	wantError(t, errOf(other.Resume(ctx, empty(8), saved)), backtrack.ErrMismatch, "other values")

	saved = savedAfter(with(backtrack.ForwardChecking{}), empty(8), 300)
	_, err := with(backtrack.ArcConsistency{}).Resume(ctx, empty(8), saved)
	wantError(t, err, backtrack.ErrMismatch, "other values")
}

// farRight looks for the solution whose last queen is furthest to the right.
type farRight struct{ best int }

func (f *farRight) Allows(b *backtrack.Board, s square) bool {
	return s.Row < b.Size()-1 || s.Col > f.best
}

func (f *farRight) search() backtrack.Search {
	keep := func(e backtrack.Event) { f.best = e.Board.Columns()[e.Board.Size()-1] }
	return backtrack.Search{Strategy: bottomUp{}, Constraint: f, OnSolution: keep}
}

func TestBranchAndBoundResumesWithItsBound(t *testing.T) {
	t.Parallel()
	board := parse("_, _, 4, _, _, _, _, _, _")
	bound := &farRight{best: -1}
	saved := savedAfter(bound.search(), board, 300)
	_, err := (&farRight{best: -1}).search().Resume(ctx, board, saved)
	wantError(t, err, backtrack.ErrMismatch, "other values")
	run := must((&farRight{best: bound.best}).search().Resume(ctx, board, saved))
	drain(run)
	expect(t, "result", must((&farRight{best: -1}).search().Run(ctx, board)), run.Result())
}
