package backtrack

import (
	"fmt"
	"slices"

	"golang.org/x/exp/constraints"
)

// Stats counts the work of a search. It records no times, so equal searches have equal Stats.
type Stats struct {
	Nodes      uint64 // Nodes counts the queens placed. The starting board and its queens are not nodes.
	Backtracks uint64 // Backtracks counts the queens taken back.
	DeadEnds   uint64 // DeadEnds counts lines with no square to try, and boards that inference ruled out.
	Solutions  uint64 // Solutions counts the complete boards reached.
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

// A Result is what a search has found and why it ended. Its counts are valid even when the search
// returns an error.
type Result struct {
	Stats
	Status       Status
	Solution     *Board   // Solution is the first solution found, or nil.
	NodesByDepth []uint64 // NodesByDepth[d] counts the nodes at depth d+1.
}

// A Status says why a search ended. Only [Exhausted] proves that there are no
// more solutions.
type Status int

// These are the reasons for a search to end.
const (
	Paused    Status = iota // The search has not begun, or the caller left the loop over its solutions.
	Solved                  // The search reached its limit of solutions, which is 1 for First and Solve.
	Exhausted               // The search covered the whole tree, and may have found solutions there.
	Stopped                 // The search needed more than MaxNodes nodes. The error is ErrNodeLimit.
	Canceled                // The context ended. The error is the context's.
	Failed                  // The input or a hook was at fault. The error says how.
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

func sum[T constraints.Integer](numbers []T) (total T) {
	for _, n := range numbers {
		total += n
	}
	return total
}
