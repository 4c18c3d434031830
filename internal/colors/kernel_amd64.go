//go:build !purego

package colors

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	return []Kernel{{
		Name:          "avx2",
		Supported:     cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT,
		filter:        filterAVX2,
		transpose:     transposeAVX2,
		allow:         allowAVX2,
		stream:        streamAVX2,
		widen:         widenAVX2,
		multiply:      multiplyAVX2,
		filterCost:    150,
		transposeCost: 30_000,
	}}
}

//go:noescape
func filterAVX2(kept, list []placement, queen diagonals) int

//go:noescape
func transposeAVX2(out *planes, in *slots, bytes int)

//go:noescape
func allowAVX2(out *layer, in *planes, rows []rowView, cols int)

//go:noescape
func streamAVX2(table []counters, leaves []leaf, allows []layer, squares int) int

//go:noescape
func widenAVX2(out []cells, in []counters, weights *cells, keep uint32)

//go:noescape
func multiplyAVX2(first []cells, second []counters) uint64

// keepOrder stands in for the compress instruction that AVX2 lacks. For each
// mask of words to keep, it lists the halves of those words.
var keepOrder = [16][8]uint32{ //nolint:unused // read by the assembly
	{}, {0, 1}, {2, 3}, {0, 1, 2, 3},
	{4, 5}, {0, 1, 4, 5}, {2, 3, 4, 5}, {0, 1, 2, 3, 4, 5},
	{6, 7}, {0, 1, 6, 7}, {2, 3, 6, 7}, {0, 1, 2, 3, 6, 7},
	{4, 5, 6, 7}, {0, 1, 4, 5, 6, 7}, {2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7},
}
