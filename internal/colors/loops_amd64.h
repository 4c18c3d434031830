// This file holds what the x86 kernels share: register names, and the loops around their vector
// instructions.

#define to         DI
#define from       SI
#define todo       CX
#define firstLayer BX
#define layers     R13

// TO_HALF advances the pointer "from" to the half of its row that AX selects (0 or 1).
#define TO_HALF SHLQ $5, AX; ADDQ AX, from

#define VECTOR(index, base, r) \
	MOVBLZX index, r; \
	SHLL    $6, r; \
	ADDQ    base, r

// ALLOW is the loop of the function allow. It expects the rows in BX and the number of columns in
// DX. The macro BOTH must set the vector at (R8)(AX*1) to the AND of the vectors at 64(R9)(AX*2)
// and 64(R10)(AX*2).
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

// SQUARES3 and SQUARES4 load the offsets of a leaf's vectors within a layer. The register "from"
// points past the last leaf, and "todo" is a negative byte offset that counts up to zero.
#define SQUARE(i, r) MOVWLZX (leaf_squares+2*i)(from)(todo*1), r
#define SQUARES3     SQUARE(0, R8); SQUARE(1, R9); SQUARE(2, R10)
#define SQUARES4     SQUARES3; SQUARE(3, R11)

// Each kernel defines the steps of the stream:
//
//	FITS3, FITS4  compute the AND of the leaf's vectors in the layer at a given byte offset
//	COUNT_FIRST   counts the bits of that AND, byte by byte
//	COUNT_MORE    does the same, and adds the result to the count so far
//	ADD_TO_ROW    adds the count to the row at (to)(DX*1), and clears the zero flag
//	              if a counter reaches 128

#define LAYER(FITS, i, add) CMPQ layers, $i; JEQ add; FITS((i*const_layerBytes)); COUNT_MORE

// STREAM is the loop over the leaves. Its last two arguments are labels.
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

// STREAM_ALL expects the number of leaves in "todo" and the number of squares in AX. It leaves the
// result of the function stream in AX.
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
