//go:build !purego

package lanes

import (
	"math/bits"

	"golang.org/x/sys/cpu"
)

func vectorKernels() []Kernel {
	x86 := &cpu.X86
	return []Kernel{
		{Name: "avx512", Supported: x86.HasAVX512F && x86.HasAVX512BW && x86.HasPOPCNT, expand: expandAVX512},
		{Name: "avx2", Supported: x86.HasAVX2 && x86.HasPOPCNT, expand: expandAVX2},
	}
}

//go:noescape
func expandAVX512(parents, children *level, first int, s *step)

//go:noescape
func expandAVX2(parents, children *level, first int, s *step)

// packOrder replaces the compress instruction that AVX2 lacks. For each mask of lanes to keep, the
// bytes of the entry list the indexes of those lanes.
var packOrder = func() (orders [256]uint64) { //nolint:unused // read by the assembly
	for keep := 1; keep < len(orders); keep++ {
		orders[keep] = orders[keep&(keep-1)]<<8 | uint64(bits.TrailingZeros(uint(keep)))
	}
	return orders
}()
