//go:build !purego

package colors

// Every arm64 processor has NEON. The kernel has been checked under emulation
// and never timed, so its costs are a guess between those of the other two.
func vectorKernels() []Kernel {
	k := portable()
	k.Name = "neon"
	k.transpose = transposeNEON
	k.stream = streamNEON
	k.filterCost = 150
	k.transposeCost = 40_000
	return []Kernel{k}
}

//go:noescape
func transposeNEON(out *planes, in *slots, bytes int)

//go:noescape
func streamNEON(table []counters, leaves []leaf, allows []layer, squares int) int
