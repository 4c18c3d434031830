package draw

import (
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
		switch {
		case n.Missing: // The axis needs no room for it.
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

// ticks calls draw with the position and the label of each step of the axis.
func (s logScale) ticks(draw func(place float64, label string)) {
	if s.below > 0 {
		draw(0, "0")
	}
	thousands := [...]string{"", "k", "M", "G", "T", "P", "E"}
	for exponent := range s.decades + 1 {
		draw(s.at(float64(exponent)), "1"+strings.Repeat("0", exponent%3)+thousands[exponent/3])
	}
	if s.above > 0 {
		draw(1, "capped")
	}
}
