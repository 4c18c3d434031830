//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "registers_amd64.h"

// kernel.go says what a kernel does.

#define free      Z0
#define left      Z1
#define right     Z2
#define untried   Z3
#define queen     Z4
#define reachable Z5 // the columns that some later row can take
#define tmp       Z6
#define tmp2      Z7
#define allOnes   Z8
#define nextGap   Z9
#define nextLegal Z10
#define unseen    Z11
#define viable    K1
#define chosen    K2

// Truth tables for VPTERNLOGD c, b, a, which writes a.
#define C_WITHOUT_A_OR_B $0x02
#define A_OR_B_AND_C     $0xf8 // a | (b & c)
#define A_AND_B_OR_C     $0xe0 // a & (b | c)

// Compressing into a register and storing it whole is far faster on AMD than
// compressing into memory. Merging into the source avoids a false dependency.
#define PACK_ONE(v, keep, to, place, field) \
	VMOVDQA64   v, tmp; \
	VPCOMPRESSD v, keep, tmp; \
	VMOVDQU64   tmp, field(to)(place*4)

#define PACK(keep, to, place) \
	PACK_ONE(free, keep, to, place, level_free); \
	PACK_ONE(left, keep, to, place, level_left); \
	PACK_ONE(right, keep, to, place, level_right); \
	PACK_ONE(untried, keep, to, place, level_untried); \
	KMOVW   keep, AX; \
	POPCNTL AX, AX; \
	ADDQ    AX, place

// func expandAVX512(parents, children *level, first int, s *step)
TEXT ·expandAVX512(SB), NOSPLIT, $0-32
	MOVQ parents+0(FP), parentLevel
	MOVQ children+8(FP), childLevel
	MOVQ first+16(FP), at
	MOVQ s+24(FP), thisStep
	LOAD_PLACES
	VPTERNLOGD   $0xff, allOnes, allOnes, allOnes
	VPBROADCASTD (step_next+rowView_gap)(thisStep), nextGap
	VPBROADCASTD (step_next+rowView_legal)(thisStep), nextLegal
	VPBROADCASTD step_unseen(thisStep), unseen

	// Lanes past the end get no untried square, and so no child.
	VPXORD    tmp, tmp, tmp
	VMOVDQU64 tmp, level_untried(parentLevel)(end*4)

vector:
	VMOVDQU64 level_free(parentLevel)(at*4), free
	VMOVDQU64 level_left(parentLevel)(at*4), left
	VMOVDQU64 level_right(parentLevel)(at*4), right
	VMOVDQU64 level_untried(parentLevel)(at*4), untried
	VPTESTMD  untried, untried, viable

	// Take the lowest square, and keep the parents that have more.
	VPADDD   allOnes, untried, tmp
	VPANDND  untried, tmp, queen
	VPANDD   untried, tmp, untried
	VPTESTMD untried, untried, chosen
	PACK(chosen, parentLevel, kept)

	// Place the queen and move to the next row.
	VPXORD      queen, free, free
	VPORD       queen, left, left
	VPORD       queen, right, right
	VPSLLVD     nextGap, left, left
	VPSRLVD     nextGap, right, right
	VPANDD      nextLegal, free, tmp
	VMOVDQA64   left, untried
	VPTERNLOGD  C_WITHOUT_A_OR_B, tmp, right, untried

	// Every row ahead needs a square.
	VMOVDQA64 unseen, reachable
	LEAQ      step_ahead(thisStep), rowAhead
	CMPQ      rowAhead, aheadEnd
	JEQ       columns

ahead:
	VPBROADCASTD rowView_gap(rowAhead), tmp2
	VPSLLVD      tmp2, left, tmp
	VPSRLVD      tmp2, right, tmp2
	VPTERNLOGD   C_WITHOUT_A_OR_B, free, tmp2, tmp
	VPBROADCASTD rowView_legal(rowAhead), tmp2
	VPTESTMD     tmp, tmp2, viable, viable
	VPTERNLOGD   A_OR_B_AND_C, tmp, tmp2, reachable
	ADDQ         $rowView__size, rowAhead
	CMPQ         rowAhead, aheadEnd
	JNE          ahead

columns:
	// If no later row can take a free column, the next row must take it. A child with two such
	// columns is dropped. If there is no such column, subtracting 1 from the empty mask sets the
	// top bit, which the shift spreads into a mask that allows every square.
	VPANDND     free, reachable, tmp
	VPADDD      allOnes, tmp, tmp2
	VPTESTNMD   tmp, tmp2, viable, viable
	VPSRAD      $31, tmp2, tmp2
	VPTERNLOGD  A_AND_B_OR_C, tmp, tmp2, untried
	VPTESTMD    untried, untried, viable, viable
	PACK(viable, childLevel, born)

	ADDQ $16, at
	CMPQ at, end
	JLT  vector

	STORE_LENGTHS
	VZEROUPPER
	RET
