package backtrack

import (
	"fmt"
	"slices"
)

// Stats counts the work of a search. It holds no clock, so equal searches have
// equal Stats.
type Stats struct {
	Nodes      uint64 // queens placed; the starting board and its queens are not nodes
	Backtracks uint64 // queens taken back
	DeadEnds   uint64 // chosen lines that had no square to try
	Solutions  uint64 // complete boards reached
}

func (s Stats) plus(other Stats) Stats {
	return Stats{
		Nodes:      s.Nodes + other.Nodes,
		Backtracks: s.Backtracks + other.Backtracks,
		DeadEnds:   s.DeadEnds + other.DeadEnds,
		Solutions:  s.Solutions + other.Solutions,
	}
}

func (s Stats) minus(other Stats) Stats {
	return Stats{
		Nodes:      s.Nodes - other.Nodes,
		Backtracks: s.Backtracks - other.Backtracks,
		DeadEnds:   s.DeadEnds - other.DeadEnds,
		Solutions:  s.Solutions - other.Solutions,
	}
}

// A Result is what a search has found and why it ended. Its counts hold even
// when the search returns an error.
type Result struct {
	Stats
	Status       Status
	Solution     *Board   // the first solution, or nil
	NodesByDepth []uint64 // element d counts the nodes at depth d+1
}

// A Status says why a search ended. Only [Exhausted] proves that there are no
// more solutions.
type Status int

// The reasons for a search to end.
const (
	Paused    Status = iota // it has not begun, or the loop over its solutions was left
	Solved                  // it reached its limit of solutions, which is 1 for First and Solve
	Exhausted               // it searched the whole tree, and may have found solutions there
	Stopped                 // it needed more than MaxNodes; the error is ErrNodeLimit
	Canceled                // its context ended; the error is the context's
	Failed                  // its input or its strategy was at fault; the error says how
)

var statusNames = []string{"paused", "solved", "exhausted", "stopped", "canceled", "failed"}

// String returns the name of the constant in lower case.
func (s Status) String() string {
	if s < 0 || int(s) >= len(statusNames) {
		return fmt.Sprintf("Status(%d)", int(s))
	}
	return statusNames[s]
}

// MarshalText returns [Status.String].
func (s Status) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Status) UnmarshalText(text []byte) error {
	i := slices.Index(statusNames, string(text))
	if i < 0 || s == nil {
		return errorf(ErrInvalid, "there is no status %q", text)
	}
	*s = Status(i)
	return nil
}
