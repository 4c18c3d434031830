package backtrack

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/backtrack/backtrack/internal/read"
)

// An Answer is an arrangement of queens as someone hands it in. Unlike a [Board], it may break the
// rules. Answer{Board: b} turns a legal board into an Answer.
type Answer struct {
	Board  *Board   // Board gives the size and the blocked squares, and may have queens.
	Queens []Square // Queens are additional queens, which may break the rules.

	Line  int      // Line is the line of the text on which the answer starts, as in a Reading.
	Notes []string // Notes describe the lines that were skipped, as in a Reading.
}

// Answer is [Parser.Parse] for an arrangement that may break the rules.
// A lone number is not read as a size here, since an answer has to place queens.
func (p Parser) Answer(text string) (Answer, error) {
	return finishAnswer(read.Only(p.readings(text, true)))
}

// Answers is [Parser.All] for arrangements that may break the rules. A text that
// is blank, or JSON that lists no solutions, yields nothing.
func (p Parser) Answers(text string) iter.Seq2[Answer, error] {
	return func(yield func(Answer, error) bool) {
		readings := p.readings(text, true)
		hasBoard := false
		for reading := range readings {
			if !hasBoard && errors.Is(reading.Err, read.ErrNoBoard) && holdsNoBoard(readings) {
				return
			}
			hasBoard = true
			if !yield(finishAnswer(reading)) {
				return
			}
		}
	}
}

func holdsNoBoard(readings iter.Seq[read.Reading]) bool {
	for reading := range readings {
		if !errors.Is(reading.Err, read.ErrNoBoard) {
			return false
		}
	}
	return true
}

// finishAnswer builds an Answer from what the reader found. It lists the queens in Queens and does
// not place them on the board, since they may break the rules.
func finishAnswer(r read.Reading) (Answer, error) {
	answer := Answer{Line: r.Line, Notes: r.Notes}
	board, err := boardWithoutQueens(&r)
	if err != nil {
		return answer, err
	}
	if most := min(int64(r.Size)*int64(r.Size), MaxSize); int64(len(r.Queens)) > most {
		return answer, ruleError(r.Line, errorf(ErrTooLarge, "there are more than %d queens", most))
	}
	answer.Board = board
	answer.Queens = slices.Grow(answer.Queens, len(r.Queens))
	for _, queen := range r.Queens {
		answer.Queens = append(answer.Queens, Square{int(queen.Row), int(queen.Col)})
	}
	return answer, nil
}

// legalBoard returns a board with all the queens, or nil if that breaks a rule.
func (a Answer) legalBoard() *Board {
	board := a.Board.Clone()
	for _, queen := range a.Queens {
		if !board.IsLegal(queen) {
			return nil
		}
		board.put(queen)
	}
	return board
}

func (a Answer) withSize(size int) Answer {
	if a.Board == nil {
		a.Board = emptyBoard(size)
	}
	return a
}

func (a Answer) allQueens() []Square { return append(a.Board.queens(), a.Queens...) }

// Faults yields a [Fault] for each queen that is off the board or on a blocked square, and then
// each [Attack]. An open row does not count as a fault here.
func (a Answer) Faults() iter.Seq[error] { return a.faults(nil) }

// faults is like Faults, but also treats the blocked squares of puzzle as blocked. The puzzle may
// be nil.
func (a Answer) faults(puzzle *Board) iter.Seq[error] {
	return func(yield func(error) bool) {
		queens := a.allQueens()
		for _, s := range queens {
			var fault error
			switch {
			case !a.Board.has(s):
				fault = Fault{Kind: FaultOffBoard, Square: s, Size: a.Board.Size()}
			case a.Board.IsBlocked(s) || puzzle.IsBlocked(s):
				fault = Fault{Kind: FaultBlocked, Square: s}
			default:
				continue
			}
			if !yield(fault) {
				return
			}
		}
		if a.legalBoard() != nil {
			return // No queens attack each other, and legalBoard finds that out faster than Attacks.
		}
		for attack := range Attacks(queens) {
			if !yield(attack) {
				return
			}
		}
	}
}

// Check yields each reason that an answer does not solve b, and nothing if it does.
// Each reason is a [Fault] or an [Attack].
//
// A solution has b's size and a queen in every row, breaks no rule, keeps b's queens and avoids b's
// blocked squares. An answer without a Board is taken to have b's size.
func (b *Board) Check(answer Answer) iter.Seq[error] {
	return func(yield func(error) bool) {
		if b == nil {
			yield(errNoBoard())
			return
		}
		answer := answer.withSize(b.size)
		if size := answer.Board.size; size != b.size {
			yield(Fault{Kind: FaultWrongSize, Square: nowhere(), Size: size, PuzzleSize: b.size})
			return
		}
		for fault := range answer.faults(b) {
			if !yield(fault) {
				return
			}
		}
		isFilled := make([]bool, b.size)
		isKept := make([]bool, b.size)
		for _, s := range answer.allQueens() {
			if b.has(s) {
				isFilled[s.Row] = true
				isKept[s.Row] = isKept[s.Row] || b.hasQueen(s)
			}
		}
		for row := range b.size {
			var fault error
			given, isGiven := b.Queen(Row(row))
			switch {
			case isGiven && !isKept[row]:
				fault = Fault{Kind: FaultMissingGiven, Square: given}
			case !isFilled[row]:
				fault = Fault{Kind: FaultOpenRow, Square: Square{row, -1}}
			default:
				continue
			}
			if !yield(fault) {
				return
			}
		}
	}
}

// CheckAll grades a list that should hold every solution of b once, in any order. It calls onFault,
// unless that is nil, with each fault that [Board.Check] finds and for each repeat; the answers are
// numbered from 1. Then it counts b's solutions, and returns how many of them the list lacks. An
// answer of size 0 is skipped unless b has size 0 too, since [] is how programs print that they
// have no solution.
func (b *Board) CheckAll(
	ctx context.Context, answers iter.Seq[Answer], onFault func(number int, fault error),
) (missing uint64, err error) {
	if err := cmp.Or(checkContext(ctx), b.checkSearchable()); err != nil {
		return 0, err
	}
	if answers == nil {
		answers = slices.Values([]Answer{})
	}
	if onFault == nil {
		onFault = func(int, error) {}
	}
	// numberOf maps the List of each solution to the number of the first answer that gave it.
	numberOf := map[string]int{}
	number := 0
	for answer := range answers {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		number++
		answer = answer.withSize(b.size)
		if answer.Board.size == 0 && b.size > 0 {
			continue
		}
		isSolution := true
		for fault := range b.Check(answer) {
			isSolution = false
			onFault(number, fault)
			if err := ctx.Err(); err != nil {
				return 0, err
			}
		}
		if !isSolution {
			continue
		}
		list := answer.legalBoard().List()
		if first, isRepeat := numberOf[list]; isRepeat {
			onFault(number, Fault{Kind: FaultRepeat, Square: nowhere(), Earlier: first})
		} else {
			numberOf[list] = number
		}
	}
	total, err := Count(ctx, b)
	if err != nil {
		return 0, err
	}
	return total - uint64(len(numberOf)), nil
}

// rays returns numbers that identify the row, the column and the two diagonals through s.
func (s Square) rays() [4]int { return [4]int{s.Row, s.Col, s.Row - s.Col, s.Row + s.Col} }

// Attacks yields each pair of queens that attack each other, whether or not a third stands between
// them, with A before B in the slice. It is meant for arrangements that a [Board] would refuse, and
// takes time linear in the number of queens plus the number of pairs.
func Attacks(queens []Square) iter.Seq[Attack] {
	return func(yield func(Attack) bool) {
		earlier := map[[2]int][]Square{}
		for _, b := range queens {
			for direction, ray := range b.rays() {
				key := [2]int{direction, ray}
				for _, a := range earlier[key] {
					if a == b && direction > 0 {
						continue // Two queens on one square share all four rays, but are only one pair.
					}
					if !yield(Attack{a, b}) {
						return
					}
				}
				earlier[key] = append(earlier[key], b)
			}
		}
	}
}

// A Fault is one reason that an answer is not a solution. [Board.Check] and [Answer.Faults]
// yield a Fault for each reason except an [Attack], and both marshal to JSON with a "kind".
// So a program can mark the square, or word the message itself.
// A Fault is an error of the kind [ErrIllegal]. [Board.Place] returns one for a blocked square.
type Fault struct {
	Kind FaultKind `json:"kind"`

	// Square is where the fault lies. For an open row, Col is -1. For a fault of the whole answer,
	// both Row and Col are -1.
	Square Square `json:"square"`

	// Size is the answer's size. It is set for FaultOffBoard and FaultWrongSize.
	Size int `json:"size,omitempty"`
	// PuzzleSize is the size that the answer should have. It is set for FaultWrongSize.
	PuzzleSize int `json:"puzzle_size,omitempty"`
	// Earlier is the number of the first answer with the same solution. It is set for FaultRepeat.
	Earlier int `json:"earlier,omitempty"`
}

// A FaultKind says what is wrong. Its values are the same in every release.
type FaultKind string

// These are the kinds of [Fault].
const (
	FaultOffBoard     FaultKind = "off-board"     // A queen is not on the board.
	FaultBlocked      FaultKind = "blocked"       // A queen stands on a blocked square.
	FaultMissingGiven FaultKind = "missing-given" // The answer lacks a queen of the puzzle.
	FaultOpenRow      FaultKind = "open-row"      // A row has no queen.
	FaultWrongSize    FaultKind = "wrong-size"    // The answer has another size than the puzzle.
	FaultRepeat       FaultKind = "repeat"        // Board.CheckAll has seen the same solution before.
)

// nowhere returns the Square for a fault that concerns the whole answer.
func nowhere() Square { return Square{-1, -1} }

// Error says in English what is wrong.
func (f Fault) Error() string {
	switch f.Kind {
	case FaultOffBoard:
		return fmt.Sprintf("the queen on %v is off a board of size %d", f.Square, f.Size)
	case FaultBlocked:
		return fmt.Sprintf("the queen on %v stands on a blocked square", f.Square)
	case FaultMissingGiven:
		return fmt.Sprintf("the given queen on %v is missing", f.Square)
	case FaultOpenRow:
		return fmt.Sprintf("row %d has no queen", f.Square.Row)
	case FaultWrongSize:
		return fmt.Sprintf("the board has size %d, not %d", f.Size, f.PuzzleSize)
	case FaultRepeat:
		return fmt.Sprintf("it repeats board %d", f.Earlier)
	}
	return fmt.Sprintf("there is a fault of the kind %q on %v", f.Kind, f.Square)
}

// Unwrap returns [ErrIllegal].
func (Fault) Unwrap() error { return ErrIllegal }

// An Attack is two queens that share a row, a column or a diagonal. It is also the error, of the
// kind [ErrIllegal], for placing a queen on B when the queen on A attacks that square.
type Attack struct{ A, B Square }

// Error names the two queens and what they share.
func (a Attack) Error() string {
	shared := "a diagonal"
	switch {
	case a.A == a.B:
		return fmt.Sprintf("square %v already has a queen", a.A)
	case a.A.Row == a.B.Row:
		shared = Row(a.A.Row).String()
	case a.A.Col == a.B.Col:
		shared = Col(a.A.Col).String()
	}
	return fmt.Sprintf("the queen on %v attacks %v along %s", a.A, a.B, shared)
}

// Unwrap returns [ErrIllegal].
func (a Attack) Unwrap() error { return ErrIllegal }

// MarshalJSON writes {"kind":"attack","a":[2,0],"b":[3,0]}. The kind distinguishes an Attack from
// a [Fault].
func (a Attack) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind string `json:"kind"`
		A    Square `json:"a"`
		B    Square `json:"b"`
	}{"attack", a.A, a.B})
}
