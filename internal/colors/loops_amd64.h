// What the kernels for x86 share: names for registers, and the loops around their vectors.

#define to         DI
#define from       SI
#define todo       CX
#define firstLayer BX
#define layers     R13

// TO_HALF moves from on to the half of its row that AX names.
#define TO_HALF SHLQ $5, AX; ADDQ AX, from

#define VECTOR(index, base, r) \
	MOVBLZX index, r; \
	SHLL    $6, r; \
	ADDQ    base, r

// ALLOW takes the rows in BX and the number of columns in DX. BOTH sets the vector
// at (R8)(AX*1) to the AND of those at 64(R9)(AX*2) and 64(R10)(AX*2).
#define ALLOW(BOTH) \
	SHLQ $6, DX; \
row: \
	VECTOR(rowView_square(BX), to, R8); \
	VECTOR(rowView_falling(BX), from, R9); \
	VECTOR(rowView_rising(BX), from, R10); \
	XORL AX, AX; \
col: \
	BOTH; \
	ADDQ $64, AX; \
	CMPQ AX, DX; \
	JLT  col; \
	ADDQ $rowView__size, BX; \
	DECQ todo; \
	JNE  row

// SQUARES loads where a leaf's vectors are in a layer. The leaves end at from, and
// todo counts their bytes up to zero.
#define SQUARE(i, r) MOVWLZX (leaf_squares+2*i)(from)(todo*1), r
#define SQUARES3     SQUARE(0, R8); SQUARE(1, R9); SQUARE(2, R10)
#define SQUARES4     SQUARES3; SQUARE(3, R11)

// Each kernel defines the steps of the stream:
//
//	FITS3, FITS4  the AND of those vectors in the layer so many bytes past the first
//	COUNT_FIRST   counts the bits of that, byte by byte
//	COUNT_MORE    likewise, and adds to the count
//	ADD_TO_ROW    adds the count to the row at (to)(DX*1); not zero if one reaches 128

#define LAYER(FITS, i, add) CMPQ layers, $i; JEQ add; FITS((i*const_layerBytes)); COUNT_MORE

// The last two arguments are labels.
#define STREAM(SQUARES, FITS, nextLeaf, add) \
	PCALIGN $64; \
nextLeaf: \
	MOVL leaf_row(from)(todo*1), DX; \
	SQUARES; \
	FITS(0); \
	COUNT_FIRST; \
	LAYER(FITS, 1, add); LAYER(FITS, 2, add); LAYER(FITS, 3, add); LAYER(FITS, 4, add); \
	LAYER(FITS, 5, add); LAYER(FITS, 6, add); LAYER(FITS, 7, add); \
add: \
	ADD_TO_ROW; \
	JNE  done; \
	ADDQ $leaf__size, todo; \
	JNE  nextLeaf; \
	JMP  done

// STREAM_ALL takes the number of leaves in todo, and of squares in AX. It leaves
// in AX how many it has passed.
#define STREAM_ALL \
	IMUL3Q $leaf__size, todo, R12; \
	ADDQ   R12, from; \
	MOVQ   R12, todo; \
	NEGQ   todo; \
	CMPQ   AX, $4; \
	JEQ    leaf4; \
	STREAM(SQUARES3, FITS3, leaf3, add3); \
	STREAM(SQUARES4, FITS4, leaf4, add4); \
done: \
	LEAQ (R12)(todo*1), AX; \
	XORL DX, DX; \
	MOVL $leaf__size, R12; \
	DIVL R12
