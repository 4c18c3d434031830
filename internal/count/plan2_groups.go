package count

import (
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/colors"
)

// A group is sets of lines of one parity and size, which mostly have the same
// central lines. An engine gains by that, but need not.
type group []colors.Share

const groupSize = 32

// ends returns the first and the last of some lines.
func ends(all colors.Lines) (first, last int) {
	return bits.TrailingZeros32(uint32(all)), bits.Len32(uint32(all)) - 1
}

// reverse mirrors a set within all the lines of its parity.
func reverse(set, all colors.Lines) colors.Lines {
	first, last := ends(all)
	return colors.Lines(bits.Reverse32(uint32(set))) >> (31 - last - first)
}

// centrality has a digit for each line and its mirror image, the most central
// first: how many of the two are in the set.
func centrality(set, all colors.Lines) (key uint32) {
	first, last := ends(all)
	for place := uint32(1); first <= last; place *= 3 {
		key += place * uint32(set>>first&1+set>>last&1)
		first += 2
		last -= 2
	}
	return key
}

// subsets returns the sets of the open lines among all, by size, the most central first.
func subsets(open, all colors.Lines) [][]colors.Lines {
	open &= all
	keyed := make([]uint64, 0, 1<<open.Len())
	for set := open; len(keyed) < cap(keyed); set = (set - 1) & open {
		keyed = append(keyed, uint64(^centrality(set, all))<<32|uint64(set))
	}
	slices.Sort(keyed)
	bySize := make([][]colors.Lines, open.Len()+1)
	for _, key := range keyed {
		set := colors.Lines(key)
		bySize[set.Len()] = append(bySize[set.Len()], set)
	}
	return bySize
}

// cut joins small groups, in order, while they fit one.
func cut(small []group) (groups []group) {
	for _, g := range small {
		if len(groups) == 0 || len(groups[len(groups)-1])+len(g) > groupSize {
			groups = append(groups, make(group, 0, groupSize))
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], g...)
	}
	return groups
}

func singly(sets []colors.Lines) []group {
	small := make([]group, len(sets))
	for i, set := range sets {
		small[i] = group{{Lines: set, Weight: 1}}
	}
	return small
}

// withReverses puts each set with its reverse.
func withReverses(sets []colors.Lines, all colors.Lines) (small []group) {
	for _, set := range sets {
		if other := reverse(set, all); set < other {
			small = append(small, group{{Lines: set, Weight: 1}, {Lines: other, Weight: 1}})
		} else if set == other {
			small = append(small, group{{Lines: set, Weight: 1}})
		}
	}
	return small
}

// firstOnly lets the first set of each small group stand for the rest.
func firstOnly(small []group) []group {
	for i, g := range small {
		small[i] = group{{Lines: g[0].Lines, Weight: uint8(len(g))}}
	}
	return small
}

// cutWithComplements is cut for sets that have half of all the lines. The
// complements of a group's sets are a group too, and it returns which.
func cutWithComplements(small []group, all colors.Lines) (groups []group, complement []int) {
	others := func(set colors.Lines) colors.Lines { return all ^ set }
	var central, mixed []group // the rest are the complements of the central ones
	for _, g := range small {
		own, other := centrality(g[0].Lines, all), centrality(others(g[0].Lines), all)
		if own > other {
			central = append(central, g)
		} else if own == other { // its reverse is its complement
			mixed = append(mixed, g)
		}
	}
	// The last central group would be short, so its sets join their complements.
	paired := cut(central)
	sets := 0
	if last := len(paired) - 1; last >= 0 {
		sets = len(paired[last])
		paired = paired[:last]
	}
	for i := len(central) - 1; sets > 0; i-- {
		mixed = slices.Insert(mixed, 0, slices.Concat(central[i], central[i].mapped(others)))
		sets -= len(central[i])
	}
	groups = cut(mixed)
	for i := range groups {
		complement = append(complement, i)
	}
	for _, g := range slices.Backward(paired) {
		complement = append(complement, len(groups)+1, len(groups))
		groups = append(groups, g.mapped(others), g)
	}
	return groups, complement
}

func (g group) mapped(f func(colors.Lines) colors.Lines) group {
	g = slices.Clone(g)
	for i := range g {
		g[i].Lines = f(g[i].Lines)
	}
	return g
}
