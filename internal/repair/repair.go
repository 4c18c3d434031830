// Package repair looks for a solution by local search, in about linear time.
//
// The queens on the board never attack each other. First each open row tries
// free columns at random, and takes one whose diagonals are free. A few rows
// find none. Each of those then takes a square anyway, and evicts the queens
// that it meets there, whose rows wait their turn. A row gains weight each time
// it is evicted, and a queen goes where it evicts the least weight, so hard rows
// get their squares and easy ones move.
package repair

import (
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/legal"
	"github.com/backtrack/backtrack/internal/meter"
)

const (
	fillTries  = 128 // free columns that a row tries at first
	sampleSize = 8   // legal columns that a waiting row looks at, if it has many
	forgetting = 10  // steps for each row, after which the weights lose a tenth
)

// A Repair can be run a little at a time. It refers to the open rows by their
// place in rows plus one, so that 0 is no row.
type Repair struct {
	board  *legal.Tracker // never changed
	size   int
	meter  *meter.Meter
	random *rand.Rand

	rows      []row
	cols      []int32           // the open columns, shuffled
	free      []int32           // those without a queen
	freeAt    []int32           // by column: its place in free
	holders   [3][]int32        // by column, rising and falling diagonal: the row that has it
	waiting   []int32           // the rows without a queen
	lists     map[int32][]int32 // the legal columns of the rows that have few
	sample    []int32
	legalCols legal.Set
	steps     uint64
}

type row struct {
	index, col int32
	weight     uint32
}

// New returns a repair that has yet to begin. The board must not change.
func New(board *legal.Tracker, size int, seed uint64, m *meter.Meter) *Repair {
	return &Repair{board: board, size: size, meter: m, random: rand.New(rand.NewPCG(seed, 0)), lists: map[int32][]int32{}, legalCols: legal.NewSet(size)}
}

// Run goes on for so many steps. Its first call fills the board before that. It
// proves that there is no solution only if it meets a line with no legal square.
func (r *Repair) Run(steps uint64) meter.Outcome {
	if r.rows == nil && !r.fill() {
		return meter.Halted
	}
	for ; steps > 0 && len(r.waiting) > 0; steps-- {
		if outcome := r.step(); outcome != meter.Undecided {
			return outcome
		}
	}
	switch {
	case len(r.waiting) == 0:
		return meter.Solved
	case r.board.Count(legal.Cols, int(r.free[r.random.IntN(len(r.free))])) == 0:
		r.meter.DeadEnds++
		return meter.Impossible
	}
	return meter.Undecided
}

// step gives a waiting row its queen.
func (r *Repair) step() meter.Outcome {
	i := r.random.IntN(len(r.waiting))
	id := r.waiting[i]
	col := r.cheapest(id)
	if col < 0 {
		r.meter.DeadEnds++
		return meter.Impossible
	}
	if !r.meter.Place(len(r.rows) - 1 - len(r.waiting)) {
		return meter.Halted
	}
	for k, line := range r.linesOf(r.rows[id].index, col) {
		if other := r.holders[k][line]; other != 0 {
			r.evict(other)
		}
	}
	r.rows[id].col = col
	r.mark(id, id)

	last := len(r.waiting) - 1 // as many columns are free as rows wait
	r.waiting[i], r.waiting = r.waiting[last], r.waiting[:last]
	at, moved := r.freeAt[col], r.free[last]
	r.free[at], r.freeAt[moved], r.free = moved, at, r.free[:last]

	// Old weights would freeze the board.
	if r.steps++; r.steps%uint64(forgetting*len(r.rows)) == 0 {
		for id := 1; id < len(r.rows); id++ {
			r.rows[id].weight -= (r.rows[id].weight - 1) / 10
		}
	}
	return meter.Undecided
}

// Queen returns the i-th queen of the solution.
func (r *Repair) Queen(i int) (row, col int) { return int(r.rows[i+1].index), int(r.rows[i+1].col) }

func (r *Repair) linesOf(row, col int32) [3]int32 {
	return [3]int32{col, row + col, row - col + int32(r.size)}
}

// mark gives the lines of a row's queen to holder.
func (r *Repair) mark(id, holder int32) {
	for k, line := range r.linesOf(r.rows[id].index, r.rows[id].col) {
		r.holders[k][line] = holder
	}
}

func (r *Repair) evict(id int32) {
	row := &r.rows[id]
	r.mark(id, 0)
	row.weight++
	r.freeAt[row.col] = int32(len(r.free))
	r.waiting, r.free = append(r.waiting, id), append(r.free, row.col)
	r.meter.Backtracks++
}

// cheapest returns the column where a row evicts the least weight, at random on
// a tie, or -1 if the row has no legal square at all.
func (r *Repair) cheapest(id int32) int32 {
	row := r.rows[id].index
	best, least, ties := int32(-1), uint64(math.MaxUint64), 0
	for _, col := range r.candidates(id) {
		var cost uint64
		for k, line := range r.linesOf(row, col) {
			cost += uint64(r.rows[r.holders[k][line]].weight)
		}
		if cost < least {
			best, least, ties = col, cost, 1
		} else if cost == least {
			if ties++; r.random.IntN(ties) == 0 {
				best = col
			}
		}
	}
	return best
}

// candidates returns all the legal columns of a row that has few. For any
// other it returns a sample of them, and another of the free ones.
func (r *Repair) candidates(id int32) []int32 {
	if list, ok := r.lists[id]; ok {
		return list
	}
	row, sample := int(r.rows[id].index), r.sample[:0]
	some := func(cols []int32, tries, enough int) {
		at := r.random.IntN(len(cols))
		for tries = min(tries, len(cols)); tries > 0 && len(sample) < enough; tries-- {
			if at++; at == len(cols) {
				at = 0
			}
			if r.board.IsLegal(row, int(cols[at])) {
				sample = append(sample, cols[at])
			}
		}
	}
	// Listing the row takes about as long as this many tries.
	if some(r.cols, max(64, r.size/64), sampleSize); len(sample) == sampleSize && len(r.cols) > 256 {
		some(r.free, fillTries, 2*sampleSize)
		r.sample = sample
		return sample
	}
	r.board.Fill(&r.legalCols, legal.Rows, row)
	list := make([]int32, 0, r.legalCols.Len())
	for col := range r.legalCols.All() {
		list = append(list, int32(col))
	}
	r.lists[id] = list
	return list
}
