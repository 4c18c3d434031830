// This file, in OpenCL C 1.2, counts the placements of the queens on one color of squares, for
// every term of a box. Package colors explains boxes and colors. As in that package, a color's
// "listed" rows have their queens in even columns, and its "streamed" rows have them in odd
// columns. A set of even columns is called u, and a set of odd columns v.
//
// Nearly all the work of backtracking is in its last two levels, so the kernel does not search
// those levels. It places all but two of a color's queens. It then counts the ways to add the last
// two queens for 32 placements at once, with a few ANDs and a popcount.
//
// The terms:
//
//   family  Sets of streamed rows that share all but two rows. The shared rows are the core,
//           and each member's own two rows are called a and b.
//   pass    The work for one set of listed rows, one set of even columns, and one family.
//   unit    A set of odd columns that lacks only the columns of the last two queens.
//   batch   Up to 32 placements that use the columns of one unit.
//   plane   A word for one diagonal, with a bit set for each placement of a batch that
//           leaves the diagonal free.
//
// A work-group does one pass at a time:
//
//   1. It places the queens of the listed rows and of the core, breadth first. Each row
//      has a level, which holds all the placements up to that row.
//   2. It sorts the last level into batches.
//   3. Each thread transposes a batch into planes.
//   4. For a square in row a and one in row b, the AND of four planes marks the
//      placements with room for both. The number of those placements is added to the table.
//
// A pass that does not fit in the work-group's scratch memory is cut into pieces. Its first queen
// is pinned to each of its columns in turn, and if the pieces are still too large, the next queen
// is pinned too. Nothing reaches the table before step 4, so a piece that overflows can simply be
// dropped.
//
// Columns are numbered within their parity, and diagonals within their color. The host defines
// SIZE, THREADS, LOCAL_WORDS, LEVEL, BATCHES and FREE (see layout.go). FREE is the number of open
// odd columns that are not in a unit. The types from Status to Job must agree with job.go.

#define MAX_SETS 32
#define MAX_UNITS 6436
#define MULTIPLY_THREADS 32
#define ALL_MEMORY (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

typedef struct {
	uint work; // the work done in this launch
	uint passesBegun, passesDone;
	uint mayOverflow;
} Status;

// Progress records how far a work-group has got. It is kept from one launch to the next.
typedef struct {
	uint isBusy, pass;
	uint fullest;     // no unit has had more placements in this pass
	uint pinned;      // the number of queens that are pinned
	uint untried[32]; // for each pinned queen, its column and the columns still to try
} Progress;

typedef struct {
	uint core, size;
	uchar a[MAX_SETS], b[MAX_SETS]; // each member's own two rows, with a > b
	uchar index[MAX_SETS];          // each member's index among the sets of streamed rows
} Family;

typedef struct {
	uint numListed, numStreamed, numU, numV, numUnits, numFamilies, oddCols;
	uint mostInAUnit; // no cell can overflow if no unit has more placements than this in a pass
	uint listed[MAX_SETS], u[MAX_SETS];
	uint legal[2][32]; // by the parity of the columns, and by row
	Family families[MAX_SETS];
	ushort unit[MAX_UNITS]; // the columns of each unit
	short place[1 << 15];   // for each set of columns, its index as a unit or as a v, or else -1
} Job;

// Scratch is a work-group's memory. A placement is stored as the falling (x) and rising (y)
// diagonals that it leaves free.
typedef struct {
	uint2 batches[BATCHES][32];  // the k-th batch of a unit is at k * numUnits + unit
	uint2 placements[2][LEVEL];  // this level and the next
	ushort used[2][LEVEL];       // each placement's columns, of the parity being filled
	uint list[BATCHES];          // for each batch in use, its index * 64 + its length
} Scratch;

// Piece is the state that the threads of a work-group share while they work on one piece.
typedef struct {
	uint isBegun, overflowed;
	uint lengths[32]; // the number of placements in each level
	uint choices;     // the columns of the first queen that is not pinned
	uint numBatches, fullest;
} Piece;

// falling and rising return the diagonals through a row's first column of the given parity. For
// each later column of that parity, add one.
static int falling(int row, int parity) { return (SIZE - 1 - row + parity) >> 1; }
static int rising(int row, int parity) { return (row + parity) >> 1; }

static uint lowestOf(uint set) { return set & -set; }
static int firstOf(uint set) { return 31 - clz(lowestOf(set)); }

// mostCentral returns the row nearest the center. Central queens attack the most squares, so
// placing them first keeps the levels short.
static int mostCentral(uint rows) {
	const uint upperHalf = rows & ((1u << SIZE / 2) - 1);
	const uint lowerHalf = rows ^ upperHalf;
	const int above = 31 - clz(upperHalf);
	const int below = firstOf(lowerHalf);
	if (upperHalf == 0) return below;
	if (lowerHalf == 0) return above;
	return above + below > SIZE - 1 ? above : below;
}

static uint passesPerFamily(global const Job *job) { return job->numU * job->numListed; }

// beginPiece starts the work-group's next piece, unless the launch has used its budget or no pass
// is left. Only one thread calls it.
static void beginPiece(global const Job *job, global Scratch *s, global Progress *p, global Status *status,
		local Piece *piece, uint budget) {
	piece->isBegun = atomic_add(&status->work, 0) < budget;
	if (piece->isBegun && !p->isBusy) {
		p->pass = atomic_inc(&status->passesBegun);
		p->isBusy = p->pass < passesPerFamily(job) * job->numFamilies;
		p->fullest = 0;
		piece->isBegun = p->isBusy;
	}
	for (int depth = 0; depth < 32; depth++) piece->lengths[depth] = 0;
	piece->lengths[0] = 1;
	piece->overflowed = 0;
	piece->numBatches = 0;
	piece->fullest = 0;
	s->placements[0][0] = (uint2)(~0u);
	s->used[0][0] = 0;
}

// endPiece pins one more queen if the piece overflowed, and otherwise moves on to the next piece.
// Only one thread calls it.
static void endPiece(global const Job *job, global Progress *p, global Status *status, local Piece *piece,
		uint members) {
	uint work = job->numUnits + piece->numBatches * members * FREE * FREE;
	for (int depth = 0; depth < 32; depth++) work += piece->lengths[depth];
	atomic_add(&status->work, work / 1024 + 1);

	if (piece->overflowed) {
		p->untried[p->pinned] = piece->choices;
		p->pinned++;
		return;
	}
	p->fullest += piece->fullest;
	if (p->fullest > job->mostInAUnit) status->mayOverflow = 1;
	for (; p->pinned > 0; p->pinned--) {
		global uint *untried = &p->untried[p->pinned - 1];
		*untried &= *untried - 1;
		if (*untried != 0) return;
	}
	p->isBusy = 0;
	atomic_inc(&status->passesDone);
}

// addToBatch does step 2 for one placement. The array filled counts the placements of each unit.
static void addToBatch(global const Job *job, global Scratch *s, local Piece *piece, local uint *filled,
		uint2 placement, uint used) {
	const int unit = job->place[used];
	if (unit < 0) return;
	const uint slot = atomic_inc(&filled[unit]);
	const uint batch = slot / 32 * job->numUnits + unit;
	if (batch >= BATCHES) {
		piece->overflowed = 1;
		return;
	}
	s->batches[batch][slot % 32] = placement;
}

// placeQueens does step 1. It fills the listed rows in evenCols, and then the core in odd columns.
static void placeQueens(global const Job *job, global Scratch *s, global const Progress *p, local Piece *piece,
		local uint *filled, uint listed, uint evenCols, uint core) {
	const uint me = get_local_id(0);
	const uint pinned = p->pinned;
	if (me == 0 && (listed | core) == 0) addToBatch(job, s, piece, filled, (uint2)(~0u), 0);
	for (int depth = 0; (listed | core) != 0; depth++) {
		const int parity = listed == 0;
		const int row = mostCentral(parity ? core : listed);
		listed &= ~(1u << row);
		core &= ~(1u << row);
		const bool isLast = (listed | core) == 0;
		const uint kept = parity || listed != 0 ? ~0u : 0; // the even columns are forgotten once they are full
		const int f = falling(row, parity), r = rising(row, parity);
		const int from = depth % 2, to = 1 - from;
		const uint length = piece->lengths[depth] <= LEVEL ? piece->lengths[depth] : 0;
		uint cols = job->legal[parity][row] & (parity ? job->oddCols : evenCols);
		if (depth < pinned) cols &= lowestOf(p->untried[depth]);
		if (depth == pinned && me == 0) { // there is only one placement so far
			const uint2 only = s->placements[from][0];
			piece->choices = cols & ~s->used[from][0] & only.x >> f & only.y >> r;
		}

		for (uint i = me; i < length; i += THREADS) {
			const uint2 placement = s->placements[from][i];
			const uint used = s->used[from][i];
			uint legal = cols & ~used & placement.x >> f & placement.y >> r;
			if (isLast) {
				for (; legal != 0; legal &= legal - 1) {
					const uint queen = lowestOf(legal);
					const uint2 attacks = (uint2)(queen << f, queen << r);
					addToBatch(job, s, piece, filled, placement ^ attacks, (used | queen) & kept);
				}
				continue;
			}
			uint at = atomic_add(&piece->lengths[depth + 1], popcount(legal));
			if (at + popcount(legal) > LEVEL) {
				piece->overflowed = 1;
				break;
			}
			for (; legal != 0; legal &= legal - 1, at++) {
				const uint queen = lowestOf(legal);
				s->placements[to][at] = placement ^ (uint2)(queen << f, queen << r);
				s->used[to][at] = (used | queen) & kept;
			}
		}
		barrier(ALL_MEMORY);
	}
}

static void listBatches(global const Job *job, global Scratch *s, local Piece *piece, local const uint *filled) {
	const uint numUnits = job->numUnits;
	uint fullest = 0;
	for (uint unit = get_local_id(0); unit < numUnits; unit += THREADS) {
		fullest = max(fullest, filled[unit]);
		uint batch = unit;
		for (int left = filled[unit]; left > 0; left -= 32, batch += numUnits) {
			s->list[atomic_inc(&piece->numBatches)] = batch * 64 + min(left, 32);
		}
	}
	atomic_max(&piece->fullest, fullest);
}

// TRADE is one round of a bit-matrix transposition. It swaps blocks of bits between every two words
// whose indexes differ by `apart`. It is a macro so that every index is a constant, which lets the
// words stay in registers.
#define TRADE(words, apart, mask)                                        \
	_Pragma("unroll") for (int i = 0; i < 32; i++) {                     \
		if ((i & apart) == 0) {                                          \
			const uint2 a = words[i], b = words[i + apart];              \
			words[i] = bitselect(b << apart, a, (uint2)mask);            \
			words[i + apart] = bitselect(b, a >> apart, (uint2)mask);    \
		}                                                                \
	}

// transpose does step 3. A thread's planes are stored THREADS words apart, first those of the
// falling diagonals and then those of the rising ones.
static void transpose(global const uint4 *batch, uint length, local uint *planes) {
	uint2 words[32];
#pragma unroll
	for (int i = 0; i < 16; i++) {
		const uint4 two = 2 * i < length ? batch[i] : (uint4)0;
		words[2 * i] = two.xy;
		words[2 * i + 1] = two.zw;
	}
	TRADE(words, 16, 0x0000ffff)
	TRADE(words, 8, 0x00ff00ff)
	TRADE(words, 4, 0x0f0f0f0f)
	TRADE(words, 2, 0x33333333)
	TRADE(words, 1, 0x55555555)
	const uint inUse = ~0u >> (32 - length);
#pragma unroll
	for (int i = 0; i < SIZE; i++) {
		planes[i * THREADS] = words[i].x & inUse;
		planes[(SIZE + i) * THREADS] = words[i].y;
	}
}

// roomFor returns a bit for each placement of the batch that has room for a queen in the given row
// and odd column.
static uint roomFor(global const Job *job, local const uint *planes, int row, int col) {
	if ((job->legal[1][row] >> col & 1) == 0) return 0;
	return planes[(falling(row, 1) + col) * THREADS] & planes[(SIZE + rising(row, 1) + col) * THREADS];
}

#define PAIR(i, k) (i * (i - 1) / 2 + k) // numbers the pairs with k < i

// countPairs does step 4 for one batch. The argument used holds the columns of the batch's unit.
static void countPairs(global const Job *job, global const Family *family, local const uint *planes, uint used,
		global uint *table) {
	int cols[FREE];
	uint rest = job->oddCols & ~used;
#pragma unroll
	for (int i = 0; i < FREE; i++) {
		cols[i] = firstOf(rest);
		rest &= rest - 1;
	}
	int vs[FREE * (FREE - 1) / 2];
#pragma unroll
	for (int i = 1; i < FREE; i++) {
#pragma unroll
		for (int k = 0; k < FREE; k++) {
			if (k < i) vs[PAIR(i, k)] = job->place[used | 1 << cols[i] | 1 << cols[k]];
		}
	}

	for (uint member = 0; member < family->size; member++) {
		const int a = family->a[member], b = family->b[member];
		const int apart = (a - b) / 2; // queens in a and b share a diagonal if this far apart
		uint inA[FREE], inB[FREE];
#pragma unroll
		for (int i = 0; i < FREE; i++) {
			inA[i] = roomFor(job, planes, a, cols[i]);
			inB[i] = roomFor(job, planes, b, cols[i]);
		}
		global uint *cells = table + family->index[member] * job->numV;
#pragma unroll
		for (int i = 1; i < FREE; i++) {
#pragma unroll
			for (int k = 0; k < FREE; k++) {
				if (k >= i) continue;
				const uint found = popcount(inA[i] & inB[k]) + popcount(inA[k] & inB[i]);
				const int v = vs[PAIR(i, k)];
				if ((found != 0) & (v >= 0) & (cols[i] - apart != cols[k])) atomic_add(cells + v, found);
			}
		}
	}
}

// countColor adds one color's counts to a table, until it has done its budget of work or no pass is
// left. The table is indexed by u, then listed rows, then streamed rows, then v.
kernel __attribute__((reqd_work_group_size(THREADS, 1, 1)))
void countColor(global const Job *restrict job, global Scratch *scratches, global Progress *progresses,
		global uint *table, global Status *status, uint budget) {
	local Piece piece;
	local uint words[LOCAL_WORDS]; // a count for each unit in steps 1 and 2, and then the planes
	global Scratch *s = scratches + get_group_id(0);
	global Progress *p = progresses + get_group_id(0);
	const uint me = get_local_id(0);
	const uint numUnits = job->numUnits;
	for (;;) {
		barrier(ALL_MEMORY); // PoCL 3.1 hangs if the loop does not start with a barrier
		if (me == 0) beginPiece(job, s, p, status, &piece, budget);
		for (uint unit = me; unit < numUnits; unit += THREADS) words[unit] = 0;
		barrier(ALL_MEMORY);
		if (!piece.isBegun) return;

		global const Family *family = &job->families[p->pass / passesPerFamily(job)];
		const uint uAndListed = p->pass % passesPerFamily(job);
		const uint listed = job->listed[uAndListed % job->numListed];
		const uint evenCols = job->u[uAndListed / job->numListed];
		placeQueens(job, s, p, &piece, words, listed, evenCols, family->core);
		barrier(ALL_MEMORY);

		if (!piece.overflowed) listBatches(job, s, &piece, words);
		barrier(ALL_MEMORY);

		global uint *cells = table + (ulong)uAndListed * job->numStreamed * job->numV;
		for (uint i = me; i < piece.numBatches; i += THREADS) {
			const uint batch = s->list[i] / 64, length = s->list[i] % 64;
			transpose((global const uint4 *)s->batches[batch], length, words + me);
			countPairs(job, family, words + me, job->unit[batch % numUnits], cells);
		}
		barrier(ALL_MEMORY);

		if (me == 0) endPiece(job, p, status, &piece, family->size);
	}
}

// multiply computes, for each u, set of even rows x and set of odd rows y, the weighted sum over v
// of the dark count times the light count. It also clears both tables. The low and high 32 bits of
// the products are summed separately, so that neither sum can exceed 2^48.
kernel __attribute__((reqd_work_group_size(MULTIPLY_THREADS, 1, 1)))
void multiply(global uint *dark, global uint *light, global const uchar *weights, global ulong2 *sums,
		uint numX, uint numY, uint numV, uint cellMask) {
	local ulong2 parts[MULTIPLY_THREADS];
	const uint me = get_local_id(0);
	const uint term = get_group_id(0);
	const uint y = term % numY, x = term / numY % numX, u = term / numY / numX;
	dark += (ulong)term * numV;
	light += (ulong)((u * numY + y) * numX + x) * numV; // the light color's listed rows are y, not x
	ulong2 sum = 0;
	for (uint v = me; v < numV; v += MULTIPLY_THREADS) {
		const ulong product = (ulong)(dark[v] & cellMask) * (light[v] & cellMask);
		sum += (ulong2)(product & 0xffffffff, product >> 32) * (ulong)weights[v];
		dark[v] = 0;
		light[v] = 0;
	}
	parts[me] = sum;
	barrier(CLK_LOCAL_MEM_FENCE);
	if (me == 0) {
		for (int i = 1; i < MULTIPLY_THREADS; i++) sum += parts[i];
		sums[term] = sum;
	}
}
