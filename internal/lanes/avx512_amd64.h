// The body of the AVX-512 kernel, for either width of lane. kernel.go says what
// it does. The file that includes it names the instructions for its width.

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
	VMOVDQA64 v, tmp; \
	COMPRESS  v, keep, tmp; \
	VMOVDQU64 tmp, field(to)(place*LANE_BYTES)

#define PACK(keep, to, place) \
	PACK_ONE(free, keep, to, place, level_free); \
	PACK_ONE(left, keep, to, place, level_left); \
	PACK_ONE(right, keep, to, place, level_right); \
	PACK_ONE(untried, keep, to, place, level_untried); \
	MASK_TO_INT keep, AX; \
	POPCNTL     AX, AX; \
	ADDQ        AX, place

	LOAD_PLACES
	VPTERNLOGD   $0xff, allOnes, allOnes, allOnes
	VPBROADCASTD (step_next+rowView_gap)(thisStep), nextGap
	VPBROADCASTD (step_next+rowView_legal)(thisStep), nextLegal
	VPBROADCASTD step_unseen(thisStep), unseen

	// Lanes past the end get no untried square, and so no child.
	VPXORD    tmp, tmp, tmp
	VMOVDQU64 tmp, level_untried(parentLevel)(end*LANE_BYTES)

vector:
	VMOVDQU64 level_free(parentLevel)(at*LANE_BYTES), free
	VMOVDQU64 level_left(parentLevel)(at*LANE_BYTES), left
	VMOVDQU64 level_right(parentLevel)(at*LANE_BYTES), right
	VMOVDQU64 level_untried(parentLevel)(at*LANE_BYTES), untried
	NONZERO   untried, untried, viable

	// Take the lowest square, and keep the parents that have more.
	ADD     allOnes, untried, tmp
	VPANDND untried, tmp, queen
	VPANDD  untried, tmp, untried
	NONZERO untried, untried, chosen
	PACK(chosen, parentLevel, kept)

	// Place the queen and move to the next row.
	VPXORD      queen, free, free
	VPORD       queen, left, left
	VPORD       queen, right, right
	SHIFT_LEFT  nextGap, left, left
	SHIFT_RIGHT nextGap, right, right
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
	SHIFT_LEFT   tmp2, left, tmp
	SHIFT_RIGHT  tmp2, right, tmp2
	VPTERNLOGD   C_WITHOUT_A_OR_B, free, tmp2, tmp
	VPBROADCASTD rowView_legal(rowAhead), tmp2
	NONZERO      tmp, tmp2, viable, viable
	VPTERNLOGD   A_OR_B_AND_C, tmp, tmp2, reachable
	ADDQ         $rowView__size, rowAhead
	CMPQ         rowAhead, aheadEnd
	JNE          ahead

columns:
	// The next row must take the column that no later row can, and there must
	// be at most one. Subtracting 1 from no column gives all ones, top bit included.
	VPANDND     free, reachable, tmp
	ADD         allOnes, tmp, tmp2
	ZERO        tmp, tmp2, viable, viable
	SPREAD_SIGN tmp2, tmp2
	VPTERNLOGD  A_AND_B_OR_C, tmp, tmp2, untried
	NONZERO     untried, untried, viable, viable
	PACK(viable, childLevel, born)

	ADDQ $(64/LANE_BYTES), at
	CMPQ at, end
	JLT  vector

	STORE_LENGTHS
	VZEROUPPER
	RET
