//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "loops_amd64.h"

// kernel.go says what each function does. A vector takes two registers.

#define BROADCAST(word, x, y) \
	MOVQ         $word, AX; \
	VMOVQ        AX, x; \
	VPBROADCASTQ x, y

#define zero Y12

// func filterAVX2(kept, list []placement, queen diagonals) int
TEXT ·filterAVX2(SB), NOSPLIT, $0-64
	MOVQ         kept_base+0(FP), to
	MOVQ         list_base+24(FP), from
	MOVQ         list_len+32(FP), todo
	VPBROADCASTQ queen+48(FP), Y15
	VPXOR        zero, zero, zero
	LEAQ         ·keepOrder(SB), R8
	XORL         DX, DX // how many are kept
	SUBQ         $4, todo
	JLT          rest

four:
	VMOVDQU   (from), Y0
	VPANDN    Y15, Y0, Y1
	VPCMPEQQ  zero, Y1, Y1
	VMOVMSKPD Y1, AX
	SHLL      $5, AX
	VMOVDQU   (R8)(AX*1), Y1
	VPERMD    Y0, Y1, Y0
	VMOVDQU   Y0, (to)(DX*8)
	POPCNTL   AX, AX
	ADDQ      AX, DX
	ADDQ      $32, from
	SUBQ      $4, todo
	JGE       four

rest:
	ADDQ $4, todo
	JEQ  done

one:
	MOVQ (from), AX
	MOVQ AX, (to)(DX*8)
	NOTQ AX
	ANDQ queen+48(FP), AX
	CMPQ AX, $1
	ADCQ $0, DX
	ADDQ $8, from
	DECQ todo
	JNE  one

done:
	MOVQ DX, ret+56(FP)
	VZEROUPPER
	RET

#define EXCHANGE(a, b, shift, mask) \
	VPSRLQ $shift, a, Y8; \
	VPXOR  b, Y8, Y8; \
	VPAND  mask, Y8, Y8; \
	VPXOR  Y8, b, b; \
	VPSLLQ $shift, Y8, Y8; \
	VPXOR  Y8, a, a

// TRANSPOSE loads and transposes one half of each of eight vectors. Its masks are in Y13 to Y15.
#define TRANSPOSE(at, far, mid, near) \
	VMOVDQU 0(at), Y0; VMOVDQU 64(at), Y1; VMOVDQU 128(at), Y2; VMOVDQU 192(at), Y3; \
	VMOVDQU 256(at), Y4; VMOVDQU 320(at), Y5; VMOVDQU 384(at), Y6; VMOVDQU 448(at), Y7; \
	EXCHANGE(Y0, Y4, far, Y13); EXCHANGE(Y1, Y5, far, Y13); EXCHANGE(Y2, Y6, far, Y13); EXCHANGE(Y3, Y7, far, Y13); \
	EXCHANGE(Y0, Y2, mid, Y14); EXCHANGE(Y1, Y3, mid, Y14); EXCHANGE(Y4, Y6, mid, Y14); EXCHANGE(Y5, Y7, mid, Y14); \
	EXCHANGE(Y0, Y1, near, Y15); EXCHANGE(Y2, Y3, near, Y15); EXCHANGE(Y4, Y5, near, Y15); EXCHANGE(Y6, Y7, near, Y15)

#define STORE(a, b, c, d, e, f, g, h, at, step) \
	VMOVDQU a, (0*step)(at); VMOVDQU b, (1*step)(at); VMOVDQU c, (2*step)(at); VMOVDQU d, (3*step)(at); \
	VMOVDQU e, (4*step)(at); VMOVDQU f, (5*step)(at); VMOVDQU g, (6*step)(at); VMOVDQU h, (7*step)(at)

#define HALF_OF_SLOT \
	TRANSPOSE(from, 32, 16, 8); \
	STORE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, to, 512); \
	STORE(zero, zero, zero, zero, zero, zero, zero, zero, from, 64); \
	ADDQ $32, from; \
	ADDQ $32, to

#define HALF_OF_BYTE \
	TRANSPOSE(to, 4, 2, 1); \
	STORE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, to, 64); \
	ADDQ $32, to

// func transposeAVX2(out *planes, in *slots, bytes int)
TEXT ·transposeAVX2(SB), NOSPLIT, $0-24
	MOVQ  out+0(FP), to
	MOVQ  in+8(FP), from
	MOVQ  $8, todo
	VPXOR zero, zero, zero
	BROADCAST(0x00000000ffffffff, X13, Y13)
	BROADCAST(0x0000ffff0000ffff, X14, Y14)
	BROADCAST(0x00ff00ff00ff00ff, X15, Y15)

slot:
	HALF_OF_SLOT; HALF_OF_SLOT
	ADDQ $(7*64), from
	DECQ todo
	JNE  slot

	MOVQ out+0(FP), to
	MOVQ bytes+16(FP), todo
	BROADCAST(0x0f0f0f0f0f0f0f0f, X13, Y13)
	BROADCAST(0x3333333333333333, X14, Y14)
	BROADCAST(0x5555555555555555, X15, Y15)

byte:
	HALF_OF_BYTE; HALF_OF_BYTE
	ADDQ $(7*64), to
	DECQ todo
	JNE  byte
	VZEROUPPER
	RET

#define BOTH_HALF(half) \
	VMOVDQU (64+half)(R9)(AX*2), Y0; \
	VPAND   (64+half)(R10)(AX*2), Y0, Y0; \
	VMOVDQU Y0, half(R8)(AX*1)

#define BOTH BOTH_HALF(0); BOTH_HALF(32)

// func allowAVX2(out *layer, in *planes, rows []rowView, cols int)
TEXT ·allowAVX2(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), to
	MOVQ in+8(FP), from
	MOVQ rows_base+16(FP), BX
	MOVQ rows_len+24(FP), todo
	MOVQ cols+40(FP), DX
	ALLOW(BOTH)
	VZEROUPPER
	RET

#define nibble Y14
#define onesOf Y15

DATA nibbleOnes<>+0(SB)/8, $0x0302020102010100
DATA nibbleOnes<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleOnes<>(SB), RODATA|NOPTR, $16

// Y0 and Y1 hold the slots that are compatible with the leaf, and Y2 and Y3 hold the count.
#define AND_WITH(at, r) VPAND at(firstLayer)(r*1), Y0, Y0; VPAND (at+32)(firstLayer)(r*1), Y1, Y1
#define LOAD(at, r)     VMOVDQU at(firstLayer)(r*1), Y0; VMOVDQU (at+32)(firstLayer)(r*1), Y1
#define FITS3(at)       LOAD(at, R8); AND_WITH(at, R9); AND_WITH(at, R10)
#define FITS4(at)       FITS3(at); AND_WITH(at, R11)

#define ONES_BY_BYTE(y, result) \
	VPSRLW  $4, y, Y4; \
	VPAND   nibble, y, y; \
	VPAND   nibble, Y4, Y4; \
	VPSHUFB y, onesOf, y; \
	VPSHUFB Y4, onesOf, Y4; \
	VPADDB  y, Y4, result

#define COUNT_FIRST ONES_BY_BYTE(Y0, Y2); ONES_BY_BYTE(Y1, Y3)
#define COUNT_MORE  ONES_BY_BYTE(Y0, Y0); ONES_BY_BYTE(Y1, Y1); VPADDB Y0, Y2, Y2; VPADDB Y1, Y3, Y3

#define ADD_TO_ROW \
	VPADDB    (to)(DX*1), Y2, Y2; \
	VPADDB    32(to)(DX*1), Y3, Y3; \
	VMOVDQU   Y2, (to)(DX*1); \
	VMOVDQU   Y3, 32(to)(DX*1); \
	VPOR      Y2, Y3, Y3; \
	VPMOVMSKB Y3, AX; \
	TESTL     AX, AX

// func streamAVX2(table []counters, leaves []leaf, allows []layer, squares int) int
TEXT ·streamAVX2(SB), NOSPLIT, $0-88
	MOVQ           table_base+0(FP), to
	MOVQ           leaves_base+24(FP), from
	MOVQ           leaves_len+32(FP), todo
	MOVQ           allows_base+48(FP), firstLayer
	MOVQ           allows_len+56(FP), layers
	VBROADCASTI128 nibbleOnes<>(SB), onesOf
	BROADCAST(0x0f0f0f0f0f0f0f0f, X14, nibble)
	MOVQ           squares+72(FP), AX
	STREAM_ALL
	MOVQ           AX, ret+80(FP)
	VZEROUPPER
	RET

// Counters and weights both fit in 15 bits, so VPMADDWD computes their product.
#define WIDEN(i) \
	VPMOVZXBD (8*i)(from), Y0; \
	VPMADDWD  (32*i)(BX), Y0, Y0; \
	VPADDD    (32*i)(to), Y0, Y0; \
	VMOVDQU   Y0, (32*i)(to)

// func widenAVX2(out []cells, in []counters, half int, weights *cells)
TEXT ·widenAVX2(SB), NOSPLIT, $0-64
	MOVQ  out_base+0(FP), to
	MOVQ  in_base+24(FP), from
	MOVQ  in_len+32(FP), todo
	MOVQ  half+48(FP), AX
	TO_HALF
	MOVQ  weights+56(FP), BX
	VPXOR zero, zero, zero

row:
	WIDEN(0); WIDEN(1); WIDEN(2); WIDEN(3)
	VMOVDQU zero, (from)
	ADDQ    $64, from
	ADDQ    $128, to
	DECQ    todo
	JNE     row
	VZEROUPPER
	RET

// The even cells are summed in Y0, and the odd ones in Y1.
#define MULTIPLY(i) \
	VPMOVZXBD (8*i)(from), Y2; \
	VPMULUDQ  (32*i)(BX), Y2, Y3; \
	VPSRLQ    $32, Y2, Y2; \
	VMOVSHDUP (32*i)(BX), Y4; \
	VPMULUDQ  Y4, Y2, Y2; \
	VPADDQ    Y3, Y0, Y0; \
	VPADDQ    Y2, Y1, Y1

// func multiplyAVX2(first []cells, second []counters, half int) uint64
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-64
	MOVQ  first_base+0(FP), BX
	MOVQ  second_base+24(FP), from
	MOVQ  second_len+32(FP), todo
	MOVQ  half+48(FP), AX
	TO_HALF
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR zero, zero, zero

row:
	MULTIPLY(0); MULTIPLY(1); MULTIPLY(2); MULTIPLY(3)
	VMOVDQU zero, (from)
	ADDQ    $64, from
	ADDQ    $128, BX
	DECQ    todo
	JNE     row

	VPADDQ       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, ret+56(FP)
	VZEROUPPER
	RET
