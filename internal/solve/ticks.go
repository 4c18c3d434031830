package solve

// The methods share the running time. Reading a clock would make the result differ between runs, so
// time is estimated from the number of nodes. The unit is the tick, which is a few nanoseconds.
// These costs were measured, and only need to be right within a factor of two.
const (
	stepTicks      = 64   // a step of repair, on any board
	sparseRowTicks = 1.25 // a node of the sparse search, for each open row
	denseRowTicks  = 2    // a node of the dense search, for each open row
	wordTicks      = 4    // reading 64 squares of the board
	squareTicks    = 1    // a legal square, in a sweep
	lineTicks      = 4    // a line, in a sweep, whether it is open or not
)

func (b Board) sparseNodeTicks() float64 { return sparseRowTicks * float64(b.numOpen()) }
func (b Board) denseNodeTicks() float64  { return float64(denseRowTicks * b.numOpen()) }
func (b Board) readRowTicks() float64    { return float64(wordTicks * (b.Size/64 + 1)) }

// sweepRowTicks returns the cost of a sweep (see weights.go) for each open row. The density is the
// fraction of the row's squares in open columns that are legal.
func (b Board) sweepRowTicks(density float64) float64 {
	open := float64(b.numOpen())
	lines := 5 * b.Size // the columns and the diagonals
	return float64(squareTicks*density*open) + b.readRowTicks() + float64(lineTicks*lines)/open
}
