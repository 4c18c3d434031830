package backtrack

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/backtrack/backtrack/internal/envelope"
	"github.com/backtrack/backtrack/internal/read"
)

// A savedCount is the JSON form of a countState. Its board does not go through
// [Board.UnmarshalJSON], since the board's JSON may be longer than MaxInputBytes.
type savedCount struct {
	Board *savedBoard `json:"board"`
	countState
}

type savedBoard struct {
	Version int             `json:"version"`
	Size    int             `json:"size"`
	Queens  json.RawMessage `json:"queens"`
	Blocked json.RawMessage `json:"blocked"`
}

var countFormat = envelope.Format{Name: "backtrack count", Newest: 1}

// MarshalJSON writes the tally with its board, a format version and a checksum. It takes time and
// memory linear in the number of blocked squares.
func (t Tally) MarshalJSON() ([]byte, error) {
	if t.state == nil {
		return []byte("null"), nil
	}
	// The board does not go through encoding/json, which would copy its squares several times.
	rest, err := json.Marshal(t.state)
	if err != nil {
		return nil, err
	}
	state := slices.Concat([]byte(`{"board":`), t.state.Board.json(), []byte(","), rest[1:])
	return countFormat.Seal(countFormat.Newest, state), nil
}

// UnmarshalJSON reads what MarshalJSON wrote, and returns an error if the data was altered.
func (t *Tally) UnmarshalJSON(data []byte) error {
	if t == nil {
		return errorf(ErrInvalid, "the tally is nil")
	}
	if string(data) == "null" {
		return nil
	}
	_, text, err := countFormat.Open(data)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	saved, err := envelope.Decode[savedCount](countFormat, text)
	if err != nil {
		return errorf(ErrInvalid, "%v", err)
	}
	state := saved.countState
	state.Board, err = saved.Board.build()
	if err != nil {
		return errorf(ErrInvalid, "%v", countFormat.NotWhole(err))
	}
	if !state.IsConsistent() {
		return errorf(ErrInvalid, "the tally's parts and tasks do not fit together")
	}
	t.state = &state
	return nil
}

func (s *savedBoard) build() (*Board, error) {
	if s == nil {
		return nil, errNoBoard()
	}
	if s.Version > read.JSONVersion {
		return nil, fmt.Errorf("its board has version %d; this release reads up to %d", s.Version, read.JSONVersion)
	}
	board, err := NewBoard(s.Size)
	if err != nil {
		return nil, err
	}
	if err := forEachSquare(s.Queens, board.Place); err != nil {
		return nil, err
	}
	return board, forEachSquare(s.Blocked, board.Block)
}

// forEachSquare calls use for each [row, column] pair in list, which must be valid JSON. It scans
// the text itself, since decoding millions of squares into a slice would take far more memory.
func forEachSquare(list json.RawMessage, use func(Square) error) error {
	const spaces = " \t\r\n"
	for pair := range bytes.SplitSeq(list, []byte("]")) {
		pair = bytes.TrimLeft(pair, ",["+spaces)
		if len(pair) == 0 {
			continue
		}
		var s read.Square
		if s.UnmarshalJSON(pair) != nil {
			return fmt.Errorf("%.20q is not a row and a column", pair)
		}
		if err := use(Square{int(s.Row), int(s.Col)}); err != nil {
			return err
		}
	}
	return nil
}
