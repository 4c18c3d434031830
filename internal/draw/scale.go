package draw

import (
	"iter"
	"math"
	"strconv"
	"strings"
)

// A Count is the nodes of one search.
type Count struct {
	Nodes   uint64
	Capped  bool // it needed more, and nobody knows how many
	Missing bool // it was not made, or was cut short
}

// A logScale has a step for each power of ten. Where there is need, one more
// below them is for 0, and one above them for capped searches.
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

// place returns where n lies, from 0 to 1.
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
	return (float64(s.below) + exponent) / float64(s.below+s.decades+s.above)
}

// ticks yields the place and the label of each step.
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
