//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "loops_amd64.h"

// kernel.go says what each function does. A vector is one register.

#define zero Z12

// The truth tables for VPTERNLOGQ x, y, z.
#define ALL_THREE $0x80 // x & y & z
#define SELECT    $0xd8 // y where x is set, else z

#define BROADCAST(word, z) MOVQ $word, AX; VPBROADCASTQ AX, z

// KEEP appends the placements in Z0 that K1 selects and that leave the queen's diagonals free.
#define KEEP \
	VPANDNQ       Z15, Z0, Z1; \
	VPTESTNMQ     Z1, Z1, K1, K2; \
	VPCOMPRESSQ.Z Z0, K2, Z0; \
	KMOVB         K2, AX; \
	POPCNTL       AX, AX; \
	VMOVDQU64     Z0, K1, (to)(DX*8); \
	ADDQ          AX, DX

// func filterAVX512(kept, list []placement, queen diagonals) int
TEXT ·filterAVX512(SB), NOSPLIT, $0-64
	MOVQ         kept_base+0(FP), to
	MOVQ         list_base+24(FP), from
	MOVQ         list_len+32(FP), todo
	VPBROADCASTQ queen+48(FP), Z15
	XORL         DX, DX // how many are kept
	KXNORB       K1, K1, K1
	SUBQ         $8, todo
	JLT          rest

eight:
	VMOVDQU64 (from), Z0
	KEEP
	ADDQ      $64, from
	SUBQ      $8, todo
	JGE       eight

rest:
	ADDQ        $8, todo
	MOVL        $1, AX
	SHLL        todo, AX
	DECL        AX
	KMOVB       AX, K1
	VMOVDQU64.Z (from), K1, Z0
	KEEP
	MOVQ        DX, ret+56(FP)
	VZEROUPPER
	RET

#define EXCHANGE(a, b, shift, mask, others) \
	VPSRLQ     $shift, a, Z8; \
	VPSLLQ     $shift, b, Z9; \
	VPTERNLOGQ SELECT, mask, Z8, b; \
	VPTERNLOGQ SELECT, others, Z9, a

// MASKS sets Z13 to Z15, and their complements in Z16 to Z18.
#define MASKS(far, mid, near) \
	BROADCAST(far, Z13); BROADCAST(mid, Z14); BROADCAST(near, Z15); \
	BROADCAST(~far, Z16); BROADCAST(~mid, Z17); BROADCAST(~near, Z18)

// TRANSPOSE loads and transposes eight vectors.
#define TRANSPOSE(at, far, mid, near) \
	VMOVDQU64 0(at), Z0; VMOVDQU64 64(at), Z1; VMOVDQU64 128(at), Z2; VMOVDQU64 192(at), Z3; \
	VMOVDQU64 256(at), Z4; VMOVDQU64 320(at), Z5; VMOVDQU64 384(at), Z6; VMOVDQU64 448(at), Z7; \
	EXCHANGE(Z0, Z4, far, Z13, Z16); EXCHANGE(Z1, Z5, far, Z13, Z16); \
	EXCHANGE(Z2, Z6, far, Z13, Z16); EXCHANGE(Z3, Z7, far, Z13, Z16); \
	EXCHANGE(Z0, Z2, mid, Z14, Z17); EXCHANGE(Z1, Z3, mid, Z14, Z17); \
	EXCHANGE(Z4, Z6, mid, Z14, Z17); EXCHANGE(Z5, Z7, mid, Z14, Z17); \
	EXCHANGE(Z0, Z1, near, Z15, Z18); EXCHANGE(Z2, Z3, near, Z15, Z18); \
	EXCHANGE(Z4, Z5, near, Z15, Z18); EXCHANGE(Z6, Z7, near, Z15, Z18)

#define STORE(a, b, c, d, e, f, g, h, at, step) \
	VMOVDQU64 a, (0*step)(at); VMOVDQU64 b, (1*step)(at); VMOVDQU64 c, (2*step)(at); VMOVDQU64 d, (3*step)(at); \
	VMOVDQU64 e, (4*step)(at); VMOVDQU64 f, (5*step)(at); VMOVDQU64 g, (6*step)(at); VMOVDQU64 h, (7*step)(at)

// func transposeAVX512(out *planes, in *slots, bytes int)
TEXT ·transposeAVX512(SB), NOSPLIT, $0-24
	MOVQ   out+0(FP), to
	MOVQ   in+8(FP), from
	MOVQ   $8, todo
	VPXORQ zero, zero, zero
	MASKS(0x00000000ffffffff, 0x0000ffff0000ffff, 0x00ff00ff00ff00ff)

slot:
	TRANSPOSE(from, 32, 16, 8)
	STORE(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, to, 512)
	STORE(zero, zero, zero, zero, zero, zero, zero, zero, from, 64)
	ADDQ $512, from
	ADDQ $64, to
	DECQ todo
	JNE  slot

	MOVQ out+0(FP), to
	MOVQ bytes+16(FP), todo
	MASKS(0x0f0f0f0f0f0f0f0f, 0x3333333333333333, 0x5555555555555555)

byte:
	TRANSPOSE(to, 4, 2, 1)
	STORE(Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, to, 64)
	ADDQ $512, to
	DECQ todo
	JNE  byte
	VZEROUPPER
	RET

#define BOTH \
	VMOVDQU64 64(R9)(AX*2), Z0; \
	VPANDQ    64(R10)(AX*2), Z0, Z0; \
	VMOVDQU64 Z0, (R8)(AX*1)

// func allowAVX512(out *layer, in *planes, rows []rowView, cols int)
TEXT ·allowAVX512(SB), NOSPLIT, $0-48
	MOVQ out+0(FP), to
	MOVQ in+8(FP), from
	MOVQ rows_base+16(FP), BX
	MOVQ rows_len+24(FP), todo
	MOVQ cols+40(FP), DX
	ALLOW(BOTH)
	VZEROUPPER
	RET

// Z0 holds the slots that are compatible with the leaf, and Z2 holds the count.
#define FITS3(at) \
	VMOVDQU64  at(firstLayer)(R8*1), Z0; \
	VMOVDQU64  at(firstLayer)(R9*1), Z1; \
	VPTERNLOGQ ALL_THREE, at(firstLayer)(R10*1), Z1, Z0

#define FITS4(at)   FITS3(at); VPANDQ at(firstLayer)(R11*1), Z0, Z0
#define COUNT_FIRST VPOPCNTB Z0, Z2
#define COUNT_MORE  VPOPCNTB Z0, Z0; VPADDB Z0, Z2, Z2

#define ADD_TO_ROW \
	VPADDB    (to)(DX*1), Z2, Z2; \
	VMOVDQU64 Z2, (to)(DX*1); \
	VPMOVB2M  Z2, K1; \
	KORTESTQ  K1, K1

// func streamAVX512(table []counters, leaves []leaf, allows []layer, squares int) int
TEXT ·streamAVX512(SB), NOSPLIT, $0-88
	MOVQ table_base+0(FP), to
	MOVQ leaves_base+24(FP), from
	MOVQ leaves_len+32(FP), todo
	MOVQ allows_base+48(FP), firstLayer
	MOVQ allows_len+56(FP), layers
	MOVQ squares+72(FP), AX
	STREAM_ALL
	MOVQ AX, ret+80(FP)
	VZEROUPPER
	RET

// Counters and weights both fit in 15 bits, so VPMADDWD computes their product.
#define WIDEN(i, weights) \
	VPMOVZXBD (16*i)(from), Z0; \
	VPMADDWD  weights, Z0, Z0; \
	VPADDD    (64*i)(to), Z0, Z0; \
	VMOVDQU32 Z0, (64*i)(to)

// func widenAVX512(out []cells, in []counters, half int, weights *cells)
TEXT ·widenAVX512(SB), NOSPLIT, $0-64
	MOVQ      out_base+0(FP), to
	MOVQ      in_base+24(FP), from
	MOVQ      in_len+32(FP), todo
	MOVQ      half+48(FP), AX
	TO_HALF
	MOVQ      weights+56(FP), BX
	VMOVDQU32 0(BX), Z14
	VMOVDQU32 64(BX), Z15
	VPXORQ    zero, zero, zero

row:
	WIDEN(0, Z14); WIDEN(1, Z15)
	VMOVDQU Y12, (from)
	ADDQ    $64, from
	ADDQ    $128, to
	DECQ    todo
	JNE     row
	VZEROUPPER
	RET

// The even cells are summed in Z0, and the odd ones in Z1.
#define MULTIPLY(i) \
	VPMOVZXBD (16*i)(from), Z2; \
	VPMULUDQ  (64*i)(BX), Z2, Z3; \
	VPSRLQ    $32, Z2, Z2; \
	VMOVSHDUP (64*i)(BX), Z4; \
	VPMULUDQ  Z4, Z2, Z2; \
	VPADDQ    Z3, Z0, Z0; \
	VPADDQ    Z2, Z1, Z1

// func multiplyAVX512(first []cells, second []counters, half int) uint64
TEXT ·multiplyAVX512(SB), NOSPLIT, $0-64
	MOVQ   first_base+0(FP), BX
	MOVQ   second_base+24(FP), from
	MOVQ   second_len+32(FP), todo
	MOVQ   half+48(FP), AX
	TO_HALF
	VPXORQ Z0, Z0, Z0
	VPXORQ Z1, Z1, Z1
	VPXORQ zero, zero, zero

row:
	MULTIPLY(0); MULTIPLY(1)
	VMOVDQU Y12, (from)
	ADDQ    $64, from
	ADDQ    $128, BX
	DECQ    todo
	JNE     row

	VPADDQ        Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDQ        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDQ        X1, X0, X0
	VPSRLDQ       $8, X0, X1
	VPADDQ        X1, X0, X0
	VMOVQ         X0, ret+56(FP)
	VZEROUPPER
	RET
