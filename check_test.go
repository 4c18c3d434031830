package backtrack_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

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
