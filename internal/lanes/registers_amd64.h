// These are the general-purpose registers of both kernels. A position in a level is an index of a
// placement, not a byte offset.
#define parentLevel SI
#define childLevel  DI
#define thisStep    DX
#define at          R8  // the next parent to read
#define end         R9  // past the last parent
#define kept        R10 // where the next parent that stays goes
#define born        R11 // where the next child goes
#define aheadEnd    R12 // past the last row ahead
#define rowAhead    BX

// LOAD_PLACES sets end, kept, born and aheadEnd. The registers parentLevel, childLevel, at and
// thisStep must be set already.
#define LOAD_PLACES \
	MOVQ level_len(parentLevel), end; \
	MOVQ at, kept; \
	MOVQ level_len(childLevel), born; \
	MOVQ step_numAhead(thisStep), aheadEnd; \
	LEAQ step_ahead(thisStep)(aheadEnd*rowView__size), aheadEnd

#define STORE_LENGTHS \
	MOVQ kept, level_len(parentLevel); \
	MOVQ born, level_len(childLevel)
