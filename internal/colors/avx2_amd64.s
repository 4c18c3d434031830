//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// kernel.go says what each function does.

#define BROADCAST(word, x, y) \
	MOVQ         $word, AX; \
	VMOVQ        AX, x; \
	VPBROADCASTQ x, y

#define to   DI
#define from SI
#define todo CX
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

// TRANSPOSE takes eight vectors, and its masks from Y13 to Y15.
#define TRANSPOSE(at, far, mid, near) \
	VMOVDQU 0(at), Y0; VMOVDQU 32(at), Y1; VMOVDQU 64(at), Y2; VMOVDQU 96(at), Y3; \
	VMOVDQU 128(at), Y4; VMOVDQU 160(at), Y5; VMOVDQU 192(at), Y6; VMOVDQU 224(at), Y7; \
	EXCHANGE(Y0, Y4, far, Y13); EXCHANGE(Y1, Y5, far, Y13); EXCHANGE(Y2, Y6, far, Y13); EXCHANGE(Y3, Y7, far, Y13); \
	EXCHANGE(Y0, Y2, mid, Y14); EXCHANGE(Y1, Y3, mid, Y14); EXCHANGE(Y4, Y6, mid, Y14); EXCHANGE(Y5, Y7, mid, Y14); \
	EXCHANGE(Y0, Y1, near, Y15); EXCHANGE(Y2, Y3, near, Y15); EXCHANGE(Y4, Y5, near, Y15); EXCHANGE(Y6, Y7, near, Y15)

#define STORE(a, b, c, d, e, f, g, h, at, step) \
	VMOVDQU a, (0*step)(at); VMOVDQU b, (1*step)(at); VMOVDQU c, (2*step)(at); VMOVDQU d, (3*step)(at); \
	VMOVDQU e, (4*step)(at); VMOVDQU f, (5*step)(at); VMOVDQU g, (6*step)(at); VMOVDQU h, (7*step)(at)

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
	TRANSPOSE(from, 32, 16, 8)
	STORE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, to, 256)
	STORE(zero, zero, zero, zero, zero, zero, zero, zero, from, 32)
	ADDQ $256, from
	ADDQ $32, to
	DECQ todo
	JNE  slot

	MOVQ out+0(FP), to
	MOVQ bytes+16(FP), todo
	BROADCAST(0x0f0f0f0f0f0f0f0f, X13, Y13)
	BROADCAST(0x3333333333333333, X14, Y14)
	BROADCAST(0x5555555555555555, X15, Y15)

byte:
	TRANSPOSE(to, 4, 2, 1)
	STORE(Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, to, 32)
	ADDQ $256, to
	DECQ todo
	JNE  byte
	VZEROUPPER
	RET

#define VECTOR(index, base, r) \
	MOVBLZX index, r; \
	SHLL    $5, r; \
	ADDQ    base, r

// func allowAVX2(out *layer, in *planes, rows []rowView, cols int)
TEXT ·allowAVX2(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), to
	MOVQ in+8(FP), from
	MOVQ rows_base+16(FP), BX
	MOVQ rows_len+24(FP), todo
	MOVQ cols+40(FP), DX
	SHLQ $5, DX

row:
	VECTOR(rowView_square(BX), to, R8)
	VECTOR(rowView_falling(BX), from, R9)
	VECTOR(rowView_rising(BX), from, R10)
	XORL AX, AX

col:
	VMOVDQU 32(R9)(AX*2), Y0
	VPAND   32(R10)(AX*2), Y0, Y0
	VMOVDQU Y0, (R8)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, DX
	JLT     col
	ADDQ    $rowView__size, BX
	DECQ    todo
	JNE     row
	VZEROUPPER
	RET

#define firstLayer BX
#define lastLayer  R13
#define sum        Y2
#define nibble     Y14
#define onesOf     Y15

DATA nibbleOnes<>+0(SB)/8, $0x0302020102010100
DATA nibbleOnes<>+8(SB)/8, $0x0403030203020201
GLOBL nibbleOnes<>(SB), RODATA|NOPTR, $16

// SQUARES loads where a leaf's vectors are in a layer, in words. FITS is their AND.
#define SQUARE(i, r) MOVBLZX i(from), r; SHLL $2, r
#define SQUARES3     SQUARE(0, R8); SQUARE(1, R9); SQUARE(2, R10)
#define SQUARES4     SQUARES3; SQUARE(3, R11)
#define SQUARES5     SQUARES4; SQUARE(4, R12)
#define FITS3(at)    VMOVDQU (at)(R8*8), Y0; VPAND (at)(R9*8), Y0, Y0; VPAND (at)(R10*8), Y0, Y0
#define FITS4(at)    FITS3(at); VPAND (at)(R11*8), Y0, Y0
#define FITS5(at)    FITS4(at); VPAND (at)(R12*8), Y0, Y0

#define ONES_BY_BYTE(result) \
	VPSRLW  $4, Y0, Y1; \
	VPAND   nibble, Y0, Y0; \
	VPAND   nibble, Y1, Y1; \
	VPSHUFB Y0, onesOf, Y0; \
	VPSHUFB Y1, onesOf, Y1; \
	VPADDB  Y0, Y1, result

// The last three arguments are labels.
#define STREAM(SQUARES, FITS, nextLeaf, nextLayer, add) \
	PCALIGN $64; \
nextLeaf: \
	MOVWLZX (const_rowShift/8)(from), DX; \
	SHLL    $5, DX; \
	SQUARES; \
	FITS(firstLayer); \
	ONES_BY_BYTE(sum); \
	MOVQ    lastLayer, AX; \
	CMPQ    AX, firstLayer; \
	JEQ     add; \
nextLayer: \
	FITS(AX); \
	ONES_BY_BYTE(Y0); \
	VPADDB Y0, sum, sum; \
	SUBQ   $const_layerBytes, AX; \
	CMPQ   AX, firstLayer; \
	JNE    nextLayer; \
add: \
	VPADDB    (to)(DX*1), sum, sum; \
	VMOVDQU   sum, (to)(DX*1); \
	VPMOVMSKB sum, AX; \
	TESTL     AX, AX; \
	JNE       done; \
	ADDQ      $8, from; \
	DECQ      todo; \
	JNE       nextLeaf; \
	JMP       done

// func streamAVX2(table []counters, leaves []leaf, allows []layer, squares int) int
TEXT ·streamAVX2(SB), NOSPLIT, $0-88
	MOVQ           table_base+0(FP), to
	MOVQ           leaves_base+24(FP), from
	MOVQ           leaves_len+32(FP), todo
	MOVQ           allows_base+48(FP), firstLayer
	MOVQ           allows_len+56(FP), lastLayer
	DECQ           lastLayer
	IMULQ          $const_layerBytes, lastLayer
	ADDQ           firstLayer, lastLayer
	VBROADCASTI128 nibbleOnes<>(SB), onesOf
	BROADCAST(0x0f0f0f0f0f0f0f0f, X14, nibble)
	CMPQ           squares+72(FP), $4
	JEQ            leaf4
	JGT            leaf5
	STREAM(SQUARES3, FITS3, leaf3, layer3, add3)
	STREAM(SQUARES4, FITS4, leaf4, layer4, add4)
	STREAM(SQUARES5, FITS5, leaf5, layer5, add5)

done:
	MOVQ leaves_len+32(FP), AX
	SUBQ todo, AX
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET

// Counters and weights both fit 15 bits, so VPMADDWD is their product.
#define WIDEN(i) \
	VPMOVZXBD (8*i)(from), Y0; \
	VPMADDWD  (32*i)(BX), Y0, Y0; \
	VPAND     (32*i)(to), Y14, Y1; \
	VPADDD    Y1, Y0, Y0; \
	VMOVDQU   Y0, (32*i)(to)

// func widenAVX2(out []cells, in []counters, weights *cells, keep uint32)
TEXT ·widenAVX2(SB), NOSPLIT, $0-60
	MOVQ         out_base+0(FP), to
	MOVQ         in_base+24(FP), from
	MOVQ         in_len+32(FP), todo
	MOVQ         weights+48(FP), BX
	MOVL         keep+56(FP), AX
	VMOVD        AX, X14
	VPBROADCASTD X14, Y14
	VPXOR        zero, zero, zero

row:
	WIDEN(0); WIDEN(1); WIDEN(2); WIDEN(3)
	VMOVDQU zero, (from)
	ADDQ    $32, from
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

// func multiplyAVX2(first []cells, second []counters) uint64
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-56
	MOVQ  first_base+0(FP), BX
	MOVQ  second_base+24(FP), from
	MOVQ  second_len+32(FP), todo
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR zero, zero, zero

row:
	MULTIPLY(0); MULTIPLY(1); MULTIPLY(2); MULTIPLY(3)
	VMOVDQU zero, (from)
	ADDQ    $32, from
	ADDQ    $128, BX
	DECQ    todo
	JNE     row

	VPADDQ       Y1, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDQ       X1, X0, X0
	VPSRLDQ      $8, X0, X1
	VPADDQ       X1, X0, X0
	VMOVQ        X0, ret+48(FP)
	VZEROUPPER
	RET
