//go:build !purego

package colors

import "golang.org/x/sys/cpu"

func vectorKernels() []Kernel {
	x86 := &cpu.X86
	hasAVX2 := x86.HasAVX2 && x86.HasPOPCNT
	// The stream loop needs the per-byte popcount of AVX-512 BITALG. The processors that lack it
	// are also the ones that lower their clock speed for wide vectors.
	hasAVX512 := hasAVX2 && x86.HasAVX512F && x86.HasAVX512BW && x86.HasAVX512DQ && x86.HasAVX512BITALG
	return []Kernel{{
		Name:          "avx512",
		Supported:     hasAVX512,
		filter:        filterAVX512,
		transpose:     transposeAVX512,
		allow:         allowAVX512,
		stream:        streamAVX512,
		widen:         widenAVX512,
		multiply:      multiplyAVX512,
		filterCost:    150,
		transposeCost: 50_000,
	}, {
		Name:          "avx2",
		Supported:     hasAVX2,
		filter:        filterAVX2,
		transpose:     transposeAVX2,
		allow:         allowAVX2,
		stream:        streamAVX2,
		widen:         widenAVX2,
		multiply:      multiplyAVX2,
		filterCost:    120,
		transposeCost: 40_000,
	}}
}

//go:noescape
func filterAVX512(kept, list []placement, queen diagonals) int

//go:noescape
func transposeAVX512(out *planes, in *slots, bytes int)

//go:noescape
func allowAVX512(out *layer, in *planes, rows []rowView, cols int)

//go:noescape
func streamAVX512(table []counters, leaves []leaf, allows []layer, squares int) int

//go:noescape
func widenAVX512(out []cells, in []counters, half int, weights *cells)

//go:noescape
func multiplyAVX512(first []cells, second []counters, half int) uint64

//go:noescape
func filterAVX2(kept, list []placement, queen diagonals) int

//go:noescape
func transposeAVX2(out *planes, in *slots, bytes int)

//go:noescape
func allowAVX2(out *layer, in *planes, rows []rowView, cols int)

//go:noescape
func streamAVX2(table []counters, leaves []leaf, allows []layer, squares int) int

//go:noescape
func widenAVX2(out []cells, in []counters, half int, weights *cells)

//go:noescape
func multiplyAVX2(first []cells, second []counters, half int) uint64

// keepOrder replaces the compress instruction that AVX2 lacks. For each mask of 64-bit words to
// keep, it lists the indexes of the 32-bit halves of those words.
var keepOrder = [16][8]uint32{ //nolint:unused // read by the assembly
	{}, {0, 1}, {2, 3}, {0, 1, 2, 3},
	{4, 5}, {0, 1, 4, 5}, {2, 3, 4, 5}, {0, 1, 2, 3, 4, 5},
	{6, 7}, {0, 1, 6, 7}, {2, 3, 6, 7}, {0, 1, 2, 3, 6, 7},
	{4, 5, 6, 7}, {0, 1, 4, 5, 6, 7}, {2, 3, 4, 5, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7},
}
