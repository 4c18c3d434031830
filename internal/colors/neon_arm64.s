//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// kernel.go says what each function does. A vector takes four registers.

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

// TRANSPOSE_QUARTER transposes one quarter of each of eight vectors. Its masks are in V29 to V31.
#define TRANSPOSE_QUARTER(a, b, c, d, e, f, g, h, far, mid, near) \
	EXCHANGE(a, e, far, V29); EXCHANGE(b, f, far, V29); EXCHANGE(c, g, far, V29); EXCHANGE(d, h, far, V29); \
	EXCHANGE(a, c, mid, V30); EXCHANGE(b, d, mid, V30); EXCHANGE(e, g, mid, V30); EXCHANGE(f, h, mid, V30); \
	EXCHANGE(a, b, near, V31); EXCHANGE(c, d, near, V31); EXCHANGE(e, f, near, V31); EXCHANGE(g, h, near, V31)

// TRANSPOSE loads and transposes 32 bytes of each of eight vectors.
#define TRANSPOSE(at, far, mid, near) \
	FLDPQ 0(at), (F0, F1); FLDPQ 64(at), (F2, F3); FLDPQ 128(at), (F4, F5); FLDPQ 192(at), (F6, F7); \
	FLDPQ 256(at), (F8, F9); FLDPQ 320(at), (F10, F11); FLDPQ 384(at), (F12, F13); FLDPQ 448(at), (F14, F15); \
	TRANSPOSE_QUARTER(V0, V2, V4, V6, V8, V10, V12, V14, far, mid, near); \
	TRANSPOSE_QUARTER(V1, V3, V5, V7, V9, V11, V13, V15, far, mid, near)

// STORE stores the result of TRANSPOSE, and advances the pointer "at" by 32 bytes.
#define STORE(at, step) \
	FSTPQ.P (F0, F1), step(at); FSTPQ.P (F2, F3), step(at); \
	FSTPQ.P (F4, F5), step(at); FSTPQ.P (F6, F7), step(at); \
	FSTPQ.P (F8, F9), step(at); FSTPQ.P (F10, F11), step(at); \
	FSTPQ.P (F12, F13), step(at); FSTPQ.P (F14, F15), step(at); \
	SUB $(8*step-32), at

#define CLEAR(at) VST1.P [V20.B16, V21.B16, V22.B16, V23.B16], 64(at)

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
	STORE(to, 512)
	ADD $32, from, R4
	TRANSPOSE(R4, 32, 16, 8)
	STORE(to, 512)
	CLEAR(from); CLEAR(from); CLEAR(from); CLEAR(from); CLEAR(from); CLEAR(from); CLEAR(from); CLEAR(from)
	SUBS $1, todo
	BNE  slot

	MOVD out+0(FP), to
	MOVD bytes+16(FP), todo
	BROADCAST(0x0f0f0f0f0f0f0f0f, V29)
	BROADCAST(0x3333333333333333, V30)
	BROADCAST(0x5555555555555555, V31)

byte:
	TRANSPOSE(to, 4, 2, 1)
	STORE(to, 64)
	TRANSPOSE(to, 4, 2, 1)
	STORE(to, 64)
	ADD  $(7*64), to
	SUBS $1, todo
	BNE  byte
	RET

#define firstLayer R4
#define endLayer   R5
#define thisLayer  R6
#define layerStep  R7
#define row        R8

// SQUARES3 and SQUARES4 load the offsets of a leaf's vectors within a layer. FITS3 and FITS4 leave
// the AND of those vectors in V0 to V3.
#define SQUARE(i, r) MOVHU (leaf_squares+2*i)(from), r
#define SQUARES3     SQUARE(0, R10); SQUARE(1, R11); SQUARE(2, R12)
#define SQUARES4     SQUARES3; SQUARE(3, R13)

#define AND_WITH(square) \
	ADD  square, thisLayer, R3; \
	VLD1 (R3), [V8.B16, V9.B16, V10.B16, V11.B16]; \
	VAND V8.B16, V0.B16, V0.B16; VAND V9.B16, V1.B16, V1.B16; \
	VAND V10.B16, V2.B16, V2.B16; VAND V11.B16, V3.B16, V3.B16

#define FITS3 \
	ADD  R10, thisLayer, R3; \
	VLD1 (R3), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	AND_WITH(R11); AND_WITH(R12)

#define FITS4 FITS3; AND_WITH(R13)

#define COUNT(fits, sum) VCNT fits.B16, fits.B16; VADD fits.B16, sum.B16, sum.B16

// STREAM is the loop over the leaves. Its last two arguments are labels. The counters of the leaf's
// row are in V4 to V7.
#define STREAM(SQUARES, FITS, nextLeaf, nextLayer) \
nextLeaf: \
	MOVWU leaf_row(from), row; \
	ADD   to, row; \
	VLD1  (row), [V4.B16, V5.B16, V6.B16, V7.B16]; \
	SQUARES; \
	MOVD  firstLayer, thisLayer; \
nextLayer: \
	FITS; \
	COUNT(V0, V4); COUNT(V1, V5); COUNT(V2, V6); COUNT(V3, V7); \
	ADD   layerStep, thisLayer; \
	CMP   endLayer, thisLayer; \
	BNE   nextLayer; \
	VST1  [V4.B16, V5.B16, V6.B16, V7.B16], (row); \
	VORR  V4.B16, V5.B16, V0.B16; \
	VORR  V6.B16, V7.B16, V1.B16; \
	VORR  V0.B16, V1.B16, V0.B16; \
	VMOV  V0.D[0], R3; \
	VMOV  V0.D[1], R9; \
	ORR   R9, R3; \
	TST   $0x8080808080808080, R3; \
	BNE   done; \
	ADD   $leaf__size, from; \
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
	STREAM(SQUARES3, FITS3, leaf3, layer3)
	STREAM(SQUARES4, FITS4, leaf4, layer4)

done:
	MOVD leaves_len+32(FP), R3
	SUB  todo, R3
	MOVD R3, ret+80(FP)
	RET
