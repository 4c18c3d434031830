package backtrack_test

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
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
		wantError(t, b.Place(square{}), backtrack.ErrIllegal, "(0,0) is blocked")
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
		backtrack.Estimate{}, backtrack.Answer{}, backtrack.Picture{},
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
