//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

// This kernel follows the same steps as avx512_amd64.s. AVX2 has no mask registers, so a lane that
// must be dropped is marked by all ones in the register "dead".

#define free      Y0
#define left      Y1
#define right     Y2
#define untried   Y3
#define queen     Y4
#define reachable Y5
#define tmp       Y6
#define tmp2      Y7
#define allOnes   Y8
#define nextGap   Y9
#define nextLegal Y10
#define unseen    Y11
#define zero      Y12
#define dead      Y13
#define orders    CX

#define PACK_ONE(v, to, place, field) \
	VPERMD  v, tmp2, tmp; \
	VMOVDQU tmp, field(to)(place*4)

// PACK stores the lanes that are zero in drop.
#define PACK(drop, to, place) \
	VMOVMSKPS drop, AX; \
	XORL      $0xff, AX; \
	VPMOVZXBD (orders)(AX*8), tmp2; \
	PACK_ONE(free, to, place, level_free); \
	PACK_ONE(left, to, place, level_left); \
	PACK_ONE(right, to, place, level_right); \
	PACK_ONE(untried, to, place, level_untried); \
	POPCNTL   AX, AX; \
	ADDQ      AX, place

#define DEAD_IF_ZERO(v) \
	VPCMPEQD zero, v, tmp2; \
	VPOR     tmp2, dead, dead

// func expandAVX2(parents, children *level, first int, s *step)
TEXT ·expandAVX2(SB), NOSPLIT, $0-32
	MOVQ parents+0(FP), parentLevel
	MOVQ children+8(FP), childLevel
	MOVQ first+16(FP), at
	MOVQ s+24(FP), thisStep
	LOAD_PLACES
	LEAQ         ·packOrder(SB), orders
	VPXOR        zero, zero, zero
	VPCMPEQD     allOnes, allOnes, allOnes
	VPBROADCASTD (step_next+rowView_gap)(thisStep), nextGap
	VPBROADCASTD (step_next+rowView_legal)(thisStep), nextLegal
	VPBROADCASTD step_unseen(thisStep), unseen

	// Lanes past the end get no untried square, and so no child.
	VMOVDQU zero, level_untried(parentLevel)(end*4)

vector:
	VMOVDQU  level_free(parentLevel)(at*4), free
	VMOVDQU  level_left(parentLevel)(at*4), left
	VMOVDQU  level_right(parentLevel)(at*4), right
	VMOVDQU  level_untried(parentLevel)(at*4), untried
	VPCMPEQD zero, untried, dead

	// Take the lowest square, and keep the parents that have more.
	VPADDD   allOnes, untried, tmp
	VPANDN   untried, tmp, queen
	VPAND    untried, tmp, untried
	VPCMPEQD zero, untried, tmp
	PACK(tmp, parentLevel, kept)

	// Place the queen and move to the next row.
	VPXOR   queen, free, free
	VPOR    queen, left, left
	VPOR    queen, right, right
	VPSLLVD nextGap, left, left
	VPSRLVD nextGap, right, right
	VPOR    left, right, tmp
	VPAND   nextLegal, free, untried
	VPANDN  untried, tmp, untried

	// Every row ahead needs a square.
	VMOVDQA unseen, reachable
	LEAQ    step_ahead(thisStep), rowAhead
	CMPQ    rowAhead, aheadEnd
	JEQ     columns

ahead:
	VPBROADCASTD rowView_gap(rowAhead), tmp2
	VPSLLVD      tmp2, left, tmp
	VPSRLVD      tmp2, right, tmp2
	VPOR         tmp2, tmp, tmp
	VPBROADCASTD rowView_legal(rowAhead), tmp2
	VPAND        free, tmp2, tmp2
	VPANDN       tmp2, tmp, tmp
	VPOR         tmp, reachable, reachable
	DEAD_IF_ZERO(tmp)
	ADDQ         $rowView__size, rowAhead
	CMPQ         rowAhead, aheadEnd
	JNE          ahead

columns:
	// If no later row can take a free column, the next row must take it. A child with two such
	// columns is dropped.
	VPANDN   free, reachable, tmp
	VPADDD   allOnes, tmp, tmp2
	VPAND    tmp, tmp2, queen
	VPCMPEQD zero, queen, queen
	VPSRAD   $31, tmp2, tmp2
	VPOR     tmp2, tmp, tmp
	VPAND    queen, untried, untried
	VPAND    tmp, untried, untried
	DEAD_IF_ZERO(untried)
	PACK(dead, childLevel, born)

	ADDQ $8, at
	CMPQ at, end
	JLT  vector

	STORE_LENGTHS
	VZEROUPPER
	RET
