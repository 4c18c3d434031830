package solve

// The methods share the time. A clock would make the result differ between runs,
// so time is reckoned from the nodes, in ticks of a few nanoseconds. The figures
// are measured, and need only be right within a factor of two.
const (
	stepTicks      = 64   // a step of repair, on any board
	sparseRowTicks = 1.25 // a node of the sparse search, for each open row
	denseRowTicks  = 2    // and one of the dense search
	wordTicks      = 4    // reading 64 squares of the board
	squareTicks    = 1    // a legal square, in a sweep
	lineTicks      = 4    // a line, in a sweep, whether it is open or not
)

func (b Board) sparseNodeTicks() float64 { return sparseRowTicks * float64(b.numOpen()) }
func (b Board) denseNodeTicks() float64  { return float64(denseRowTicks * b.numOpen()) }
func (b Board) readRowTicks() float64    { return float64(wordTicks * (b.Size/64 + 1)) }

// sweepRowTicks is an open row's part of a sweep, if that share of its squares
// in open columns is legal.
func (b Board) sweepRowTicks(density float64) float64 {
	open := float64(b.numOpen())
	lines := 5 * b.Size // the columns and the diagonals
	return float64(squareTicks*density*open) + b.readRowTicks() + float64(lineTicks*lines)/open
}
