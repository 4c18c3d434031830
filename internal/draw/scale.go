package draw

import (
	"iter"
	"math"
	"strconv"
	"strings"
)

// A Count is the number of nodes that one search needed.
type Count struct {
	Nodes   uint64
	Capped  bool // The search hit the node limit, so the true number is unknown.
	Missing bool // The search was not run, or was canceled.
}

// A logScale is a logarithmic axis with a step for each power of ten. If necessary, it has an extra
// step at the bottom for counts of 0, and an extra step at the top for searches that hit the node
// limit.
type logScale struct{ below, decades, above int }

func newLogScale(counts []Count) logScale {
	s := logScale{decades: 1}
	for _, n := range counts {
		if n.Missing {
			continue
		}
		switch {
		case n.Capped:
			s.above = 1
		case n.Nodes == 0:
			s.below = 1
		default:
			s.decades = max(s.decades, len(strconv.FormatUint(n.Nodes-1, 10)))
		}
	}
	return s
}

// place returns the position of n along the axis, from 0 to 1.
func (s logScale) place(n Count) float64 {
	switch {
	case n.Capped:
		return 1
	case n.Nodes == 0:
		return 0
	}
	return s.at(math.Log10(float64(n.Nodes)))
}

func (s logScale) at(exponent float64) float64 {
	return (float64(s.below) + exponent) / float64(s.steps())
}

func (s logScale) steps() int { return s.below + s.decades + s.above }

// ticks yields the position and the label of each step of the axis.
func (s logScale) ticks() iter.Seq2[float64, string] {
	return func(yield func(float64, string) bool) {
		for exponent := -s.below; exponent <= s.decades+s.above; exponent++ {
			if !yield(s.at(float64(exponent)), s.label(exponent)) {
				return
			}
		}
	}
}

func (s logScale) label(exponent int) string {
	switch {
	case exponent < 0:
		return "0"
	case exponent > s.decades:
		return "capped"
	}
	thousands := [...]string{"", "k", "M", "G", "T", "P", "E"}
	return "1" + strings.Repeat("0", exponent%3) + thousands[exponent/3]
}
