//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

#define LANE_BYTES  4
#define ADD         VPADDD
#define SHIFT_LEFT  VPSLLVD
#define SHIFT_RIGHT VPSRLVD
#define NONZERO     VPTESTMD
#define ZERO        VPTESTNMD
#define COMPRESS    VPCOMPRESSD
#define MASK_TO_INT KMOVW
#define SPREAD_SIGN VPSRAD $31,

// func expandAVX512(parents, children *level, first int, s *step)
TEXT ·expandAVX512(SB), NOSPLIT, $0-32
	MOVQ parents+0(FP), parentLevel
	MOVQ children+8(FP), childLevel
	MOVQ first+16(FP), at
	MOVQ s+24(FP), thisStep

#include "avx512_amd64.h"
