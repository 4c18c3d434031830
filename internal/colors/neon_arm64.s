//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// kernel.go says what each function does. A vector takes two registers.

#define to   R0
#define from R1
#define todo R2

#define BROADCAST(word, v) \
	MOVD $word, R3; \
	VDUP R3, v.D2

#define EXCHANGE(a, b, shift, mask) \
	VUSHR $shift, a.D2, V16.D2; \
	VSHL  $shift, b.D2, V17.D2; \
	VBIT  mask.B16, V16.B16, b.B16; \
	VBIF  mask.B16, V17.B16, a.B16

// TRANSPOSE_HALF takes one half of eight vectors, and its masks from V29 to V31.
#define TRANSPOSE_HALF(a, b, c, d, e, f, g, h, far, mid, near) \
	EXCHANGE(a, e, far, V29); EXCHANGE(b, f, far, V29); EXCHANGE(c, g, far, V29); EXCHANGE(d, h, far, V29); \
	EXCHANGE(a, c, mid, V30); EXCHANGE(b, d, mid, V30); EXCHANGE(e, g, mid, V30); EXCHANGE(f, h, mid, V30); \
	EXCHANGE(a, b, near, V31); EXCHANGE(c, d, near, V31); EXCHANGE(e, f, near, V31); EXCHANGE(g, h, near, V31)

#define TRANSPOSE(at, far, mid, near) \
	FLDPQ 0(at), (F0, F1); FLDPQ 32(at), (F2, F3); FLDPQ 64(at), (F4, F5); FLDPQ 96(at), (F6, F7); \
	FLDPQ 128(at), (F8, F9); FLDPQ 160(at), (F10, F11); FLDPQ 192(at), (F12, F13); FLDPQ 224(at), (F14, F15); \
	TRANSPOSE_HALF(V0, V2, V4, V6, V8, V10, V12, V14, far, mid, near); \
	TRANSPOSE_HALF(V1, V3, V5, V7, V9, V11, V13, V15, far, mid, near)

// STORE moves at on by eight steps.
#define STORE(at, step) \
	FSTPQ.P (F0, F1), step(at); FSTPQ.P (F2, F3), step(at); FSTPQ.P (F4, F5), step(at); FSTPQ.P (F6, F7), step(at); \
	FSTPQ.P (F8, F9), step(at); FSTPQ.P (F10, F11), step(at); FSTPQ.P (F12, F13), step(at); FSTPQ.P (F14, F15), step(at)

#define CLEAR_TWO(at) VST1.P [V20.B16, V21.B16, V22.B16, V23.B16], 64(at)

// func transposeNEON(out *planes, in *slots, bytes int)
TEXT ·transposeNEON(SB), NOSPLIT, $0-24
	MOVD  out+0(FP), to
	MOVD  in+8(FP), from
	MOVD  $8, todo
	VMOVI $0, V20.B16
	VMOVI $0, V21.B16
	VMOVI $0, V22.B16
	VMOVI $0, V23.B16
	BROADCAST(0x00000000ffffffff, V29)
	BROADCAST(0x0000ffff0000ffff, V30)
	BROADCAST(0x00ff00ff00ff00ff, V31)

slot:
	TRANSPOSE(from, 32, 16, 8)
	STORE(to, 256)
	CLEAR_TWO(from); CLEAR_TWO(from); CLEAR_TWO(from); CLEAR_TWO(from)
	SUB  $(8*256-32), to
	SUBS $1, todo
	BNE  slot

	MOVD out+0(FP), to
	MOVD bytes+16(FP), todo
	BROADCAST(0x0f0f0f0f0f0f0f0f, V29)
	BROADCAST(0x3333333333333333, V30)
	BROADCAST(0x5555555555555555, V31)

byte:
	TRANSPOSE(to, 4, 2, 1)
	STORE(to, 32)
	SUBS $1, todo
	BNE  byte
	RET

#define firstLayer R4
#define endLayer   R5
#define thisLayer  R6
#define layerStep  R7
#define row        R8

// SQUARES loads a leaf's squares. FITS leaves the AND of their vectors in V0 and V1.
#define SQUARE(i, r) MOVBU i(from), r
#define SQUARES3     SQUARE(0, R10); SQUARE(1, R11); SQUARE(2, R12)
#define SQUARES4     SQUARES3; SQUARE(3, R13)
#define SQUARES5     SQUARES4; SQUARE(4, R14)

#define LOAD(square, low, high) ADD square<<5, thisLayer, R3; FLDPQ (R3), (low, high)
#define AND_WITH(square)        LOAD(square, F2, F3); VAND V2.B16, V0.B16, V0.B16; VAND V3.B16, V1.B16, V1.B16
#define FITS3                   LOAD(R10, F0, F1); AND_WITH(R11); AND_WITH(R12)
#define FITS4                   FITS3; AND_WITH(R13)
#define FITS5                   FITS4; AND_WITH(R14)

// The last two arguments are labels. The row's counters are in V4 and V5.
#define STREAM(SQUARES, FITS, nextLeaf, nextLayer) \
nextLeaf: \
	MOVHU (const_rowShift/8)(from), row; \
	ADD   row<<5, to, row; \
	FLDPQ (row), (F4, F5); \
	SQUARES; \
	MOVD  firstLayer, thisLayer; \
nextLayer: \
	FITS; \
	VCNT  V0.B16, V0.B16; \
	VCNT  V1.B16, V1.B16; \
	VADD  V0.B16, V4.B16, V4.B16; \
	VADD  V1.B16, V5.B16, V5.B16; \
	ADD   layerStep, thisLayer; \
	CMP   endLayer, thisLayer; \
	BNE   nextLayer; \
	FSTPQ (F4, F5), (row); \
	VORR  V4.B16, V5.B16, V0.B16; \
	VMOV  V0.D[0], R3; \
	VMOV  V0.D[1], R9; \
	ORR   R9, R3; \
	TST   $0x8080808080808080, R3; \
	BNE   done; \
	ADD   $8, from; \
	SUBS  $1, todo; \
	BNE   nextLeaf; \
	B     done

// func streamNEON(table []counters, leaves []leaf, allows []layer, squares int) int
TEXT ·streamNEON(SB), NOSPLIT, $0-88
	MOVD table_base+0(FP), to
	MOVD leaves_base+24(FP), from
	MOVD leaves_len+32(FP), todo
	MOVD allows_base+48(FP), firstLayer
	MOVD allows_len+56(FP), endLayer
	MOVD $const_layerBytes, layerStep
	MADD layerStep, firstLayer, endLayer, endLayer
	MOVD squares+72(FP), R3
	CMP  $4, R3
	BEQ  leaf4
	BGT  leaf5
	STREAM(SQUARES3, FITS3, leaf3, layer3)
	STREAM(SQUARES4, FITS4, leaf4, layer4)
	STREAM(SQUARES5, FITS5, leaf5, layer5)

done:
	MOVD leaves_len+32(FP), R3
	SUB  todo, R3
	MOVD R3, ret+80(FP)
	RET
