package backtrack

import (
	"encoding/json"
	"fmt"
)

// A Fault is one reason that an answer is not a solution. [Board.Check] and [Answer.Faults]
// yield a Fault for each reason except an [Attack], and both marshal to JSON with a "kind".
// So a program can mark the square, or word the message itself.
// A Fault is an error of the kind [ErrIllegal].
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

// MarshalJSON writes A and B, and the kind "attack", which distinguishes an Attack from a [Fault].
func (a Attack) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Kind string `json:"kind"`
		A, B Square
	}{"attack", a.A, a.B})
}
