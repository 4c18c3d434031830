//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

#define LANE_BYTES  2
#define ADD         VPADDW
#define SHIFT_LEFT  VPSLLVW
#define SHIFT_RIGHT VPSRLVW
#define NONZERO     VPTESTMW
#define ZERO        VPTESTNMW
#define COMPRESS    VPCOMPRESSW
#define MASK_TO_INT KMOVD
#define SPREAD_SIGN VPSRAW $15,

// func expandAVX512Half(parents, children *level, first int, s *step)
TEXT ·expandAVX512Half(SB), NOSPLIT, $0-32
	MOVQ parents+0(FP), parentLevel
	MOVQ children+8(FP), childLevel
	MOVQ first+16(FP), at
	MOVQ s+24(FP), thisStep

#include "avx512_amd64.h"
