//go:build !purego

package colors

// vectorKernels returns the NEON kernel, which every arm64 processor supports. The kernel has been
// checked under emulation but never timed, so its costs are guesses, based on the x86 kernels.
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
