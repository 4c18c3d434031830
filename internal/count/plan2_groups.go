package count

import (
	"math/bits"
	"slices"

	"github.com/backtrack/backtrack/internal/colors"
)

// A group holds sets of lines of one parity and one size. Most of its sets have the same central
// lines. An engine can use that to share work between the sets, but does not have to.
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

// centrality returns a sort key for a set. The key has a base-3 digit for each pair of a line and
// its mirror image, which says how many of the two are in the set. The most central pair has the
// most significant digit.
func centrality(set, all colors.Lines) (key uint32) {
	first, last := ends(all)
	for place := uint32(1); first <= last; place *= 3 {
		key += place * uint32(set>>first&1+set>>last&1)
		first += 2
		last -= 2
	}
	return key
}

// subsets returns every subset of the open lines in all, indexed by size. The subsets of each size
// are sorted with the most central first.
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

// cut concatenates small groups, in order, into groups of at most groupSize sets.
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

// withReverses returns small groups that each hold a set and its reverse, or only the set if it is
// its own reverse.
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

// firstOnly reduces each small group to its first set, with a weight that stands for the whole
// group.
func firstOnly(small []group) []group {
	for i, g := range small {
		small[i] = group{{Lines: g[0].Lines, Weight: uint8(len(g))}}
	}
	return small
}

// cutWithComplements is like cut, for sets that hold exactly half of the lines in all. It forms the
// groups so that the complements of a group's sets are also a group. For each group, complement
// holds the index of that other group, which may be the group itself.
func cutWithComplements(small []group, all colors.Lines) (groups []group, complement []int) {
	others := func(set colors.Lines) colors.Lines { return all ^ set }
	var central, mixed []group // the rest are the complements of the central ones
	for _, g := range small {
		own, other := centrality(g[0].Lines, all), centrality(others(g[0].Lines), all)
		if own > other {
			central = append(central, g)
		} else if own == other { // the set is as central as its complement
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
