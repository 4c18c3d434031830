package backtrack_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"
	"github.com/leanovate/gopter/gen"

	"github.com/backtrack/backtrack"
)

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
	p := state.(model).clone()
	switch hasQueen := p.columns[c.Row] == c.Col; {
	case c.kind == place && p.allows(c.Row, c.Col):
		p.columns[c.Row] = c.Col
	case c.kind == remove && hasQueen:
		p.columns[c.Row] = -1
	case c.kind == block && !hasQueen:
		p.blocked[c.square] = true
	case c.kind == unblock:
		delete(p.blocked, c.square)
	default:
		return model{puzzle: p, refused: true}
	}
	return model{puzzle: p}
}

func (c change) PostCondition(state commands.State, result commands.Result) *gopter.PropResult {
	want, got := state.(model), result.(outcome)
	var fault string
	switch {
	case want.refused && !errors.Is(got.err, backtrack.ErrIllegal), !want.refused && got.err != nil:
		fault = fmt.Sprint("the error is ", got.err)
	case !slices.Equal(want.columns, got.board.Columns()) || !slices.Equal(want.blocks(), got.board.Blocked()):
		fault = fmt.Sprint("the board has columns ", got.board.Columns(), " and blocked ", got.board.Blocked())
	default:
		fault = cmp.Or(diff("queens", len(want.queens()), got.board.NumQueens()), disagreement(got.board))
	}
	return gopter.NewPropResult(fault == "", fmt.Sprintf("after %v, on %v: %s", c, want, fault))
}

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
	s := square{Row: random.IntN(len(p.columns)), Col: random.IntN(len(p.columns))}
	if marked := append(p.queens(), p.blocks()...); len(marked) > 0 && random.IntN(2) == 0 {
		s = pick(random, marked)
	}
	return change{pick(random, []changeKind{place, place, remove, block, unblock}), s}
}

// gopter shrinks the changes but not the board that they start from, so the
// smallest boards go first.
func TestChangesAgreeWithTheModel(t *testing.T) {
	for size := 1; size <= 6; size++ {
		for _, isWide := range []bool{false, true} {
			checkProperty(t, 20, commands.Prop(&commands.ProtoCommands{
				InitialStateGen: gen.Const(model{puzzle: emptyPuzzle(size)}),
				NewSystemUnderTestFunc: func(commands.State) commands.SystemUnderTest {
					if isWide {
						return backtrack.Widened(empty(size))
					}
					return empty(size)
				},
				GenCommandFunc: func(state commands.State) gopter.Gen {
					return generator(func(random *rand.Rand) change { return randomChange(random, state.(model).puzzle) })
				},
			}))
		}
	}
}
