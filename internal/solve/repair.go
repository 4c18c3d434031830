package solve

// Repair is a local search that takes about linear time.
//
// The queens on the board never attack each other. First, each open row tries free columns at
// random, and takes one whose diagonals are free (repair_fill.go). A few rows find no such column,
// and wait. In each later step, a waiting row takes a square anyway and evicts the queens that
// attack that square, and the rows of those queens wait in turn.
//
// Each row has an eviction cost, which rises every time its queen is evicted, and a new queen goes
// where the evictions cost least. So rows that are hard to fill keep their squares, and easy rows
// move out of their way.

import (
	"math"
	"math/rand/v2"

	"github.com/backtrack/backtrack/internal/legal"
)

const (
	fillTries     = 128 // how many free columns a row tries in the first fill
	sampleSize    = 8   // how many legal columns a waiting row samples, if it has many
	maxListedCols = 256 // with at most this many open columns, a row considers them all
	decayPeriod   = 10  // the costs fall by a tenth after this many steps per row
)

// A rowID is an open row's place in repair.rows.
type rowID int32

const noRow rowID = 0

type repair struct {
	board  Board
	meter  *meter
	random *rand.Rand

	rows    []openRow         // indexed by rowID; the entry for noRow has no cost
	cols    []int32           // the open columns, shuffled
	free    []int32           // the columns without a queen, one for each waiting row
	freeAt  []int32           // for each column, its index in free
	holders [numKinds][]rowID // the row that occupies each column, rising and falling diagonal
	waiting []rowID           // the rows without a queen
	lists   map[rowID][]int32 // the legal columns of the rows that have few
	sample  []int32
	steps   uint64
	weights *weights // nil unless the repair finishes a probe; see repair_probe.go
}

type openRow struct {
	index, col int32
	cost       uint32 // the cost of evicting the row's queen
}

func newRepair(b Board, m *meter, seed uint64) *repair {
	return &repair{board: b, meter: m, random: rand.New(rand.NewPCG(seed, 0)), lists: map[rowID][]int32{}}
}

// run takes up to the given number of steps. The first call fills the board beforehand. The outcome
// is Impossible only if run comes across a line with no legal square.
func (r *repair) run(steps uint64) Outcome {
	outcome := Undecided
	if r.rows == nil {
		outcome = r.fill(r.fillRows)
	}
	// Listing a column takes longer on a wider board, so column steps are rarer there.
	columnPeriod := uint64(max(256, r.board.Size/16))
	for ; outcome == Undecided && steps > 0 && len(r.waiting) > 0; steps-- {
		outcome = r.step()
		if outcome == Undecided && r.steps%columnPeriod == 0 && len(r.waiting) > 0 {
			outcome = r.columnStep()
		}
	}
	switch {
	case outcome != Undecided:
		return outcome
	case len(r.waiting) == 0:
		return Solved
	}
	return r.columnStep()
}

func (r *repair) queen(i int) (row, col int) {
	queen := r.rows[i+1]
	return int(queen.index), int(queen.col)
}

// step gives a waiting row its queen.
func (r *repair) step() Outcome {
	place := r.random.IntN(len(r.waiting))
	id := r.waiting[place]
	var col int32
	if r.weights != nil {
		col = r.drawByWeight(id)
	} else {
		col = r.cheapest(id)
	}
	if col < 0 {
		r.meter.DeadEnds++
		return Impossible
	}
	if r.meter.isSpent() {
		return Halted
	}
	r.place(place, col)
	return Undecided
}

// place puts a queen in column col of the row r.waiting[place], and evicts the queens that the new
// queen attacks.
func (r *repair) place(place int, col int32) {
	id := r.waiting[place]
	r.meter.countNode(len(r.rows) - 1 - len(r.waiting))

	for kind, line := range r.board.linesOf(int(r.rows[id].index), int(col)) {
		if other := r.holders[kind][line]; other != noRow {
			r.evict(other)
		}
	}
	r.rows[id].col = col
	r.setHolder(id, id)
	r.waiting = removeAt(r.waiting, place)
	r.takeFree(col)

	r.steps++
	if r.steps%uint64(decayPeriod*len(r.rows)) == 0 {
		r.decay()
	}
}

func (r *repair) takeFree(col int32) {
	place := r.freeAt[col]
	moved := r.free[len(r.free)-1]
	r.free = removeAt(r.free, int(place))
	r.freeAt[moved] = place
}

// removeAt removes list[place] by moving the last element there.
func removeAt[T rowID | int32](list []T, place int) []T {
	last := len(list) - 1
	list[place] = list[last]
	return list[:last]
}

// decay lowers every row's cost by about a tenth, so that old costs do not keep queens in place for
// ever.
func (r *repair) decay() {
	for id := 1; id < len(r.rows); id++ {
		r.rows[id].cost -= (r.rows[id].cost - 1) / 10
	}
}

// setHolder records holder as the occupant of the column and diagonals of the queen in row id.
func (r *repair) setHolder(id, holder rowID) {
	for kind, line := range r.board.linesOf(int(r.rows[id].index), int(r.rows[id].col)) {
		r.holders[kind][line] = holder
	}
}

func (r *repair) evict(id rowID) {
	row := &r.rows[id]
	r.setHolder(id, noRow)
	row.cost++
	r.waiting = append(r.waiting, id)
	r.freeAt[row.col] = int32(len(r.free))
	r.free = append(r.free, row.col)
	r.meter.Backtracks++
}

// cheapest returns the candidate column in which a row's queen would cause the cheapest evictions.
// It breaks ties at random, and returns -1 if the row has no legal square at all.
func (r *repair) cheapest(id rowID) int32 {
	row := r.rows[id].index
	best := int32(-1)
	least := uint64(math.MaxUint64)
	ties := 0
	for _, col := range r.candidates(id) {
		switch cost := r.costOf(row, col); {
		case cost < least:
			best, least = col, cost
			ties = 1
		case cost == least:
			ties++
			if r.random.IntN(ties) == 0 {
				best = col
			}
		}
	}
	return best
}

// costOf is the cost of evicting the queens that attack a square from other rows.
func (r *repair) costOf(row, col int32) (cost uint64) {
	for kind, line := range r.board.linesOf(int(row), int(col)) {
		cost += uint64(r.rows[r.holders[kind][line]].cost)
	}
	return cost
}

// candidates returns the columns that a waiting row considers. If the row has few legal columns, it
// returns all of them. Otherwise it returns a sample of the row's legal columns, followed by a
// sample of those that are also free.
func (r *repair) candidates(id rowID) []int32 {
	if list, ok := r.lists[id]; ok {
		return list
	}
	row := int(r.rows[id].index)
	tries := max(64, r.board.Size/64) // this many tries take about as long as listing the row
	r.sample = r.sample[:0]
	r.sampleFrom(r.cols, row, tries, sampleSize)
	if len(r.sample) == sampleSize && len(r.cols) > maxListedCols {
		r.sampleFrom(r.free, row, fillTries, 2*sampleSize)
		return r.sample
	}

	cols := r.board.Legal(legal.Rows, row)
	list := make([]int32, 0, cols.Len())
	for col := range cols.All() {
		list = append(list, int32(col))
	}
	r.lists[id] = list
	return list
}

// sampleFrom tests up to tries consecutive entries of cols, from a random start. It appends the
// columns that are legal in the row to r.sample, and stops when the sample has enough columns.
func (r *repair) sampleFrom(cols []int32, row, tries, enough int) {
	at := r.random.IntN(len(cols))
	tries = min(tries, len(cols))
	for ; tries > 0 && len(r.sample) < enough; tries-- {
		at++
		if at == len(cols) {
			at = 0
		}
		if r.board.IsLegal(row, int(cols[at])) {
			r.sample = append(r.sample, cols[at])
		}
	}
}
