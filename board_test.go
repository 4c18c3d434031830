package backtrack_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

func TestBadChangesAreNamedAndChangeNothing(t *testing.T) {
	t.Parallel()
	for _, size := range []int{8, 200} {
		b := empty(size)
		check(b.Place(square{Row: 2, Col: 3}))
		check(b.Block(square{Row: 0, Col: 0}))
		before := b.Clone()
		for words, s := range map[string]square{
			"(2,3) already has a queen":                 {Row: 2, Col: 3},
			"queen on (2,3) attacks (2,7) along row 2":  {Row: 2, Col: 7},
			"(2,3) attacks (5,3) along column 3":        {Row: 5, Col: 3},
			"(2,3) attacks (4,1) along a diagonal":      {Row: 4, Col: 1},
			"queen on (2,3) attacks (0,1) along a diag": {Row: 0, Col: 1},
		} {
			err := b.Place(s)
			wantError(t, err, backtrack.ErrIllegal, words)
			var attack backtrack.Attack
			if !errors.As(err, &attack) || attack != (backtrack.Attack{A: square{Row: 2, Col: 3}, B: s}) {
				t.Errorf("got %#v", err)
			}
		}
		wantError(t, b.Place(square{}), backtrack.ErrIllegal, "(0,0) stands on a blocked square")
		var fault backtrack.Fault
		expect(t, "the error is a Fault", true, errors.As(b.Place(square{}), &fault))
		expect(t, "fault", backtrack.Fault{Kind: backtrack.FaultBlocked}, fault)
		wantError(t, b.Block(square{Row: 2, Col: 3}), backtrack.ErrIllegal, "has a queen")
		wantError(t, b.Remove(square{Row: 2, Col: 4}), backtrack.ErrIllegal, "has no queen")
		for _, change := range []func(square) error{b.Place, b.Remove, b.Block, b.Unblock} {
			wantError(t, change(square{Row: -1}), backtrack.ErrInvalid, "row -1 is off")
			wantError(t, change(square{Col: size}), backtrack.ErrInvalid, fmt.Sprintf("column %d is off", size))
		}
		wantError(t, b.UnmarshalText([]byte("0, 0")), backtrack.ErrIllegal, "attacks")
		wantError(t, errOf(b.PositionList()), backtrack.ErrInvalid, "is open")
		expect(t, "board", before, b)
	}
}

func TestEqualSeesEveryDifference(t *testing.T) {
	t.Parallel()
	boards := []*backtrack.Board{
		nil, empty(0), empty(2), empty(3),
		parse("Q.\n.."), parse(".Q\n.."), parse("#.\n.."), parse(".#\n.."), parse("Q.\n.#"),
	}
	for i, a := range boards {
		for j, b := range boards {
			if got := a.Equal(b.Clone()); got != (i == j) {
				t.Errorf("Equal is %v for %q and %q", got, a, b)
			}
		}
	}
}

func TestUnblockLeavesNoTrace(t *testing.T) {
	t.Parallel()
	b := empty(4)
	check(b.Block(square{}))
	check(b.Unblock(square{}))
	expect(t, "text", "_, _, _, _", b.String())
	expect(t, "nodes to solve it", 0, must(backtrack.Solve(ctx, b)).Nodes)
}

func TestResultsShareNoBoard(t *testing.T) {
	t.Parallel()
	first := square{Row: 0, Col: 1}
	given := parse("1, 3, 0, 2")
	check(must(backtrack.Solve(ctx, given)).Solution.Remove(first))
	expect(t, "the caller's board", "1, 3, 0, 2", given.List())

	run := must(backtrack.Search{}.Start(empty(4)))
	drain(run)
	check(run.Result().Solution.Remove(first))
	expect(t, "the run's solution", "1, 3, 0, 2", run.Result().Solution.List())
}

func TestLimits(t *testing.T) {
	t.Parallel()
	wantError(t, errOf(backtrack.NewBoard(-1)), backtrack.ErrInvalid, "size is -1")
	wantError(t, errOf(backtrack.NewBoard(backtrack.MaxSize+1)), backtrack.ErrTooLarge, "limit is 5000000")
	wantError(t, errOf(backtrack.FromColumns([]int{-2})), backtrack.ErrInvalid, "column -2 is off")
	wantError(t, errOf(empty(backtrack.MaxGridSize+1).Grid()), backtrack.ErrTooLarge, "limit is 4000")

	huge := empty(backtrack.MaxSearchSize + 1)
	check(huge.Block(square{Row: 5, Col: 20_000}))
	wantError(t, errOf(backtrack.Search{}.Run(ctx, huge)), backtrack.ErrTooLarge, "limit is 20000")
	tooOpen := boardOf(withOpenRows(200_000, 11_000, 0))
	wantError(t, errOf(backtrack.Search{}.Run(ctx, tooOpen)), backtrack.ErrTooLarge, "limit is 10737")
	expect(t, "Solve has no such limit", true, naive.IsSolution(must(backtrack.Solve(ctx, huge)).Solution.Columns()))
	wantError(t, errOf(backtrack.Count(ctx, huge)), backtrack.ErrTooLarge, "limit is 20000")
	expect(t, "too large for a grid, as text", huge, parse(huge.String()))

	one := make([]backtrack.Contender, 1)
	for _, c := range []backtrack.Comparison{
		{},
		{Contenders: one, MaxAll: -1},
		{Contenders: one, MaxFirst: -1},
		{Contenders: one},
		{Contenders: one, MaxAll: 1, Workers: -1},
	} {
		wantError(t, errOf(c.Run(ctx)), backtrack.ErrInvalid, "")
	}
}

func TestNilBoardsAreRefused(t *testing.T) {
	t.Parallel()
	var b *backtrack.Board
	for _, err := range []error{
		b.Place(square{}), b.UnmarshalText([]byte("4")), errOf(backtrack.Search{}.First(ctx, b)),
		errOf(backtrack.Search{}.Start(b)), errOf(backtrack.Solve(ctx, b)), errOf(backtrack.Count(ctx, b)),
	} {
		wantError(t, err, backtrack.ErrInvalid, "board is nil")
	}
	expect(t, "solutions of the zero board", 1, must(backtrack.Search{}.Run(ctx, new(backtrack.Board))).Solutions)
}

// TestNilAndZeroValuesNeverPanic calls every method with zero arguments, and
// runs the iterators that come back.
func TestNilAndZeroValuesNeverPanic(t *testing.T) {
	t.Parallel()
	called := 0
	for _, value := range []any{
		(*backtrack.Board)(nil), new(backtrack.Board), (*backtrack.Run)(nil), new(backtrack.Run),
		(*backtrack.Position)(nil), new(backtrack.Position), (*backtrack.Hanoi)(nil), new(backtrack.Hanoi),
		new(backtrack.SavedSearch), new(backtrack.Tally), backtrack.Search{}, backtrack.Solver{}, backtrack.Counter{},
		backtrack.Comparison{}, backtrack.Report{}, backtrack.Status(-1), backtrack.Attack{}, new(backtrack.ParseError),
		backtrack.RowOrder{}, backtrack.RightToLeft{}, backtrack.MRV{}, backtrack.MRVLines{}, backtrack.Ascending{},
		backtrack.Descending{}, backtrack.CenterOut{}, backtrack.LeastConstraining{}, backtrack.Shuffled{},
		backtrack.ForwardChecking{}, backtrack.ArcConsistency{}, backtrack.Unique{},
		backtrack.MinConflicts{}, backtrack.Sample{}, (*backtrack.Trace)(nil), new(backtrack.Trace), backtrack.Event{},
		backtrack.Estimate{}, backtrack.Answer{}, backtrack.Picture{}, new(square),
	} {
		v := reflect.ValueOf(value)
		for i := range v.NumMethod() {
			name := v.Type().Method(i).Name
			if v.Kind() == reflect.Pointer && v.IsNil() && strings.HasPrefix(name, "Marshal") {
				continue // these take a value, and encoders pass over a nil pointer
			}
			t.Run(v.Type().String()+"."+name, func(*testing.T) {
				method := v.Method(i)
				args := make([]reflect.Value, method.Type().NumIn())
				for j := range args {
					args[j] = reflect.Zero(method.Type().In(j))
				}
				if method.Type().IsVariadic() {
					args = args[:len(args)-1]
				}
				for _, result := range method.Call(args) {
					if result.Kind() != reflect.Func {
						continue
					}
					for item := range result.Seq() {
						if err, _ := item.Interface().(error); !errors.Is(err, backtrack.ErrInvalid) {
							called++
						}
					}
				}
			})
		}
	}
	expect(t, "items yielded by zero values", 0, called)
	check(new(backtrack.Hanoi).Write(io.Discard, backtrack.NotationList))
}

func TestAGameSavesItsStateByValueOrByPointer(t *testing.T) {
	t.Parallel()
	type game struct {
		Board    backtrack.Board
		Position backtrack.Position
		Nothing  *backtrack.Board
		Result   backtrack.Result
	}
	saved := game{
		Board:    *parse("#.\nQ."),
		Position: *must(backtrack.NewTower(2, 3, 1)),
		Result:   must(backtrack.Solve(ctx, empty(4))),
	}
	loaded := throughJSON(saved)
	expect(t, "board", &saved.Board, &loaded.Board)
	expect(t, "position", &saved.Position, &loaded.Position)
	expect(t, "nil board", nil, loaded.Nothing)
	expect(t, "result", saved.Result, loaded.Result)
	wantError(t, new(backtrack.Status).UnmarshalText([]byte("done")), backtrack.ErrInvalid, `no status "done"`)
}

func TestAppendColumnsDoesNotAllocate(t *testing.T) {
	board, columns := parse("1, _, 0, _"), make([]int, 1, 5)
	allocations := testing.AllocsPerRun(5, func() { columns = board.AppendColumns(columns[:1]) })
	expect(t, "allocations", 0, allocations)
	expect(t, "columns", []int{0, 1, -1, 0, -1}, columns)
}

// A model is what a board should be after some changes.
type model struct {
	puzzle
	refused bool // the rules forbade the last change
}

type changeKind string

const (
	place   changeKind = "Place"
	remove  changeKind = "Remove"
	block   changeKind = "Block"
	unblock changeKind = "Unblock"
)

// A change is a gopter command: one call of a Board's method, legal or not.
type change struct {
	kind changeKind
	square
}

// An outcome is a board just after a change, and the change's error.
type outcome struct {
	board *backtrack.Board
	err   error
}

func (c change) String() string { return fmt.Sprint(string(c.kind), c.square) }

func (change) PreCondition(commands.State) bool { return true }

func (c change) Run(system commands.SystemUnderTest) commands.Result {
	b := system.(*backtrack.Board)
	methods := map[changeKind]func(square) error{place: b.Place, remove: b.Remove, block: b.Block, unblock: b.Unblock}
	return outcome{b, methods[c.kind](c.square)}
}

func (c change) NextState(state commands.State) commands.State {
	p := state.(model).Clone()
	hasQueen := p.Columns[c.Row] == c.Col
	switch {
	case c.kind == place && p.Allows(c.Row, c.Col):
		p.Columns[c.Row] = c.Col
	case c.kind == remove && hasQueen:
		p.Columns[c.Row] = -1
	case c.kind == block && !hasQueen:
		p.Blocked[naive.Square(c.square)] = true
	case c.kind == unblock:
		delete(p.Blocked, naive.Square(c.square))
	default:
		return model{puzzle: p, refused: true}
	}
	return model{puzzle: p}
}

func (c change) PostCondition(state commands.State, result commands.Result) *gopter.PropResult {
	want, got := state.(model), result.(outcome)
	columns, blocked := got.board.Columns(), got.board.Blocked()
	var fault string
	switch {
	case want.refused && !errors.Is(got.err, backtrack.ErrIllegal), !want.refused && got.err != nil:
		fault = fmt.Sprint("the error is ", got.err)
	case !slices.Equal(want.Columns, columns) || !slices.EqualFunc(want.Blocks(), blocked, isSameSquare):
		fault = fmt.Sprint("the board has columns ", columns, " and blocked ", blocked)
	default:
		fault = cmp.Or(diff("queens", len(want.Queens()), got.board.NumQueens()), disagreement(got.board))
	}
	return gopter.NewPropResult(fault == "", fmt.Sprintf("after %v, on %v: %s", c, want, fault))
}

func isSameSquare(a naive.Square, b square) bool { return square(a) == b }

func (c change) simpler() (candidates []change) {
	for row := range c.Row {
		candidates = append(candidates, change{c.kind, square{Row: row, Col: c.Col}})
	}
	for col := range c.Col {
		candidates = append(candidates, change{c.kind, square{Row: c.Row, Col: col}})
	}
	return candidates
}

// randomChange often aims at a queen or a blocked square, which chance would seldom hit.
func randomChange(random *rand.Rand, p puzzle) change {
	s := square{Row: random.IntN(len(p.Columns)), Col: random.IntN(len(p.Columns))}
	if marked := append(p.Queens(), p.Blocks()...); len(marked) > 0 {
		if random.IntN(2) == 0 {
			s = square(pick(random, marked))
		}
	}
	return change{pick(random, []changeKind{place, place, remove, block, unblock}), s}
}

// gopter shrinks the changes but not the board that they start from, so the
// smallest boards go first.
func TestChangesAgreeWithTheModel(t *testing.T) {
	t.Parallel()
	for size := 1; size <= 6; size++ {
		for _, isWide := range []bool{false, true} {
			checkProperty(t, 20, commands.Prop(&commands.ProtoCommands{
				InitialStateGen: gen.Const(model{puzzle: naive.Empty(size)}),
				NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest {
					if isWide {
						return backtrack.Widened(empty(size))
					}
					return empty(size)
				},
				GenCommandFunc: func(state commands.State) gopter.Gen {
					return generator(change.simpler, func(random *rand.Rand) change {
						return randomChange(random, state.(model).puzzle)
					})
				},
			}))
		}
	}
}

// The answers have blocked squares of their own, several queens in a row, and queens off the board.
func TestCheckYieldsExactlyTheFaults(t *testing.T) {
	t.Parallel()
	forEach(t, 300, puzzlesUpTo(6), func(p puzzle, random *rand.Rand) string {
		size := len(p.Columns)
		own := naive.Empty(size).Block(random, size)
		answer := backtrack.Answer{Board: boardOf(own)}
		for _, given := range p.Queens()[:random.IntN(len(p.Queens())+1)] {
			answer.Queens = append(answer.Queens, square(given))
		}
		for range random.IntN(size + 2) {
			answer.Queens = append(answer.Queens, square{random.IntN(size + 1), random.IntN(size + 1)})
		}

		var want, got []backtrack.Fault
		for _, s := range answer.Queens {
			if max(s.Row, s.Col) == size {
				want = append(want, backtrack.Fault{Kind: backtrack.FaultOffBoard, Square: s, Size: size})
			} else if p.Blocked[naive.Square(s)] || own.Blocked[naive.Square(s)] {
				want = append(want, backtrack.Fault{Kind: backtrack.FaultBlocked, Square: s})
			}
		}
		for row, col := range p.Columns {
			if col >= 0 && !slices.Contains(answer.Queens, square{row, col}) {
				want = append(want, backtrack.Fault{Kind: backtrack.FaultMissingGiven, Square: square{row, col}})
			} else if !slices.ContainsFunc(answer.Queens, func(s square) bool { return s.Row == row && s.Col < size }) {
				want = append(want, backtrack.Fault{Kind: backtrack.FaultOpenRow, Square: square{row, -1}})
			}
		}
		for err := range boardOf(p).Check(answer) {
			var fault backtrack.Fault
			if errors.As(err, &fault) {
				got = append(got, throughJSON(fault))
			} else if attack := new(backtrack.Attack); !errors.As(err, attack) || throughJSON(*attack) != *attack {
				return fmt.Sprint("this is no fault and no attack: ", err)
			}
			if !errors.Is(err, backtrack.ErrIllegal) {
				return fmt.Sprint("this has the wrong kind: ", err)
			}
		}
		return diff("faults", want, got)
	})
}

func TestASquareHasTheJSONOfABoardsSquares(t *testing.T) {
	t.Parallel()
	var saved struct{ Queens []square }
	check(json.Unmarshal(must(json.Marshal(parse("1, 3, _, _"))), &saved))
	expect(t, "queens", []square{{0, 1}, {1, 3}}, saved.Queens)
	expect(t, "text", "[[0,1],[1,3]]", string(must(json.Marshal(saved.Queens))))

	for text, want := range map[string]square{
		"[ 2 , -1 ]": {2, -1}, `{"Row":2,"Col":3}`: {2, 3}, `{"col":3,"row":2}`: {2, 3}, "null": {7, 7},
	} {
		got := square{7, 7}
		check(got.UnmarshalJSON([]byte(text)))
		expect(t, text, want, got)
	}
	for _, text := range []string{
		"", "[]", "[1]", "[1,2,3]", "[1,null]", "[null,1]", "[1.5,2]", `["1",2]`, "[1,1e30]",
		`"a1"`, "3", `{"Row":"1"}`,
	} {
		wantError(t, new(square).UnmarshalJSON([]byte(text)), backtrack.ErrInvalid, "[row, column]")
	}
	wantError(t, (*square)(nil).UnmarshalJSON([]byte("[0,1]")), backtrack.ErrInvalid, "nil")
}

func TestStoredFaultsOfEarlierReleasesOpen(t *testing.T) {
	t.Parallel()
	var attack backtrack.Attack
	check(json.Unmarshal([]byte(`{"kind":"attack","A":{"Row":2,"Col":0},"B":{"Row":3,"Col":1}}`), &attack))
	expect(t, "attack", `{"kind":"attack","a":[2,0],"b":[3,1]}`, string(must(json.Marshal(attack))))
	var fault backtrack.Fault
	check(json.Unmarshal([]byte(`{"kind":"off-board","square":{"Row":4,"Col":1},"size":4}`), &fault))
	expect(t, "fault", `{"kind":"off-board","square":[4,1],"size":4}`, string(must(json.Marshal(fault))))
}

func TestCheckAllStopsAmongEmptyAnswers(t *testing.T) {
	t.Parallel()
	canceled, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := func(yield func(backtrack.Answer) bool) {
		for n := 0; yield(backtrack.Answer{Board: empty(0)}); n++ {
			cancel()
			if n > 10 {
				t.Fatal("the answers are still being read")
			}
		}
	}
	wantError(t, errOf(empty(4).CheckAll(canceled, answers, nil)), context.Canceled, "")
}

func TestAPictureTakesAnAnswerWithoutABoard(t *testing.T) {
	t.Parallel()
	draw := func(board *backtrack.Board) string {
		answers := []backtrack.Answer{{Board: board, Queens: []square{{0, 1}, {1, 1}}}}
		var text strings.Builder
		check(backtrack.Picture{Puzzle: parse("1, _, _, _"), Answers: answers}.WriteSVG(&text))
		return text.String()
	}
	expect(t, "picture", draw(empty(4)), draw(nil))
}

func TestBlameNamesAMinimalSetOfThePlayersQueens(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		position := p.Clone().Place(random, min(len(p.Columns), 1+random.IntN(4)))
		blamed, err := backtrack.Solver{}.Blame(ctx, boardOf(p), boardOf(position))
		if len(p.Solutions()) == 0 {
			return diff("an unsolvable puzzle is an error", true, errors.Is(err, backtrack.ErrInvalid))
		}
		check(err)
		if len(position.Solutions()) > 0 {
			return diff("queens", nil, blamed)
		}
		for spared := -1; spared < len(blamed); spared++ {
			with := p.Clone()
			for i, queen := range blamed {
				if p.Columns[queen.Row] >= 0 || position.Columns[queen.Row] != queen.Col {
					return fmt.Sprint(queen, " is not the player's")
				}
				if i != spared {
					with.Columns[queen.Row] = queen.Col
				}
			}
			if (len(with.Solutions()) > 0) != (spared >= 0) {
				return fmt.Sprint(blamed, " is not a minimal set; see queen ", spared)
			}
		}
		return ""
	})
}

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

// The examples that write a file print nothing, so go test does not run them by itself.
func TestTheExamplesOfPicturesWriteTheirFiles(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("needs a working folder")
	}
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		example     func()
		file, title string
	}{
		{ExampleBoard_WriteSVG, "board.svg", "N=4"},
		{ExamplePicture_WriteSVG, "faults.svg", "What is wrong?"},
		{ExampleReport_WriteSVG, "report.svg", "Queens placed on an empty N×N board"},
		{ExampleHanoi_WriteSVG, "hanoi.svg", "4 disks in 15 moves"},
		{ExamplePosition_WriteSVG, "position.svg", "[[3],[2,1],[]]"},
		{ExampleTrace_WriteSVG, "tree.svg", "From the bottom up"},
		{ExampleTrace_WriteAnimation, "search.svg", "N=6, MRV, ForwardChecking"},
	} {
		c.example()
		if !strings.Contains(string(must(os.ReadFile(c.file))), "<title>"+c.title+"</title>") {
			t.Errorf("%s lacks the title %q", c.file, c.title)
		}
	}
	expect(t, "title", "N=8, min-conflicts, seed 48", must(backtrack.MinConflicts{Seed: 48}.Trace(ctx, empty(8))).Title)
}
