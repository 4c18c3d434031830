package solve

import (
	"math/bits"

	"github.com/backtrack/backtrack/internal/scramble"
)

// These constants were tuned by measurement.
const (
	// Probes are wasted on a board that has no solution. So until the weights converge, a probe
	// follows only the first, second, fourth and eighth attempts at a proof, and every attempt from
	// number probeAlwaysFrom on.
	probeAlwaysFrom = 16

	// Placing a queen changes the weights of the other squares, so a probe works in stages and
	// updates the weights after each stage. A stage fills a fraction of the open rows: a half in
	// the first probe, a quarter in the second, and so on.
	maxHalvings    = 5
	sweepsPerStage = 2
	minStageRows   = 4

	// With more open rows than this, a short search does not get out of a dead end.
	maxEndgameRows = 64

	// If a probe ends with at most a quarter of its rows unfilled, repair takes over and gets
	// stepsPerRow steps for each open row of the board.
	nearlyDoneParts = 4
	stepsPerRow     = 10
)

// A weighing is the method that uses the weights of the squares (see weights.go). In each turn it
// tries to prove that there is no solution. It then runs a probe, which is a short search that
// tries each line's squares in a random order that favors heavy squares.
type weighing struct {
	board  Board
	meter  *meter
	seed   uint64
	sparse *sparseSearch // receives the weights after the first turn; may be nil

	whole *weights // the weights of the given board
	left  *weights // the weights of the part that the probe has not filled
	probe *denseSearch
	last  method // the probe or its repair, whichever ran last

	proofs, probes uint64 // how many of each have been tried
}

// run tries a proof, and then a probe if one is due. The argument nodes limits only the probe's
// last stage.
func (w *weighing) run(nodes uint64) Outcome {
	w.proofs++
	isFirst := w.proofs == 1
	if isFirst {
		w.whole = newWeights(w.board, w.meter)
	}
	if w.whole == nil {
		return Halted
	}
	if outcome := w.whole.tryProof(); outcome != Undecided {
		return outcome
	}
	if isFirst && w.sparse != nil {
		w.sparse.restartWith(w.whole.of)
	}
	isDue := bits.OnesCount64(w.proofs) == 1 || w.proofs >= probeAlwaysFrom
	if !isDue && !w.whole.isSettled() {
		return Undecided
	}

	outcome := w.tryProbe(nodes)
	w.last = w.probe
	if outcome == Solved || outcome == Halted {
		return outcome
	}
	// An outcome of Impossible proves nothing here. The probe's order changed while it ran, so the
	// probe may have missed squares.
	return w.repairProbe()
}

// repairProbe hands the queens of a probe that has nearly finished to repair.
func (w *weighing) repairProbe() Outcome {
	open := w.board.numOpen()
	if left := open - len(w.probe.path); left > open/nearlyDoneParts || open <= maxEndgameRows || w.sparse != nil {
		return Undecided
	}
	r := newRepair(w.board, w.meter, scramble.Word(w.seed)+w.probes)
	r.weights = w.whole
	w.last = r
	if outcome := r.fill(func() Outcome { return r.adopt(w.probe.board) }); outcome != Undecided {
		return outcome
	}
	return r.run(uint64(open) * stepsPerRow)
}

func (w *weighing) queen(i int) (row, col int) { return w.last.queen(i) }

func (w *weighing) tryProbe(nodes uint64) Outcome {
	w.probes++
	if w.left == nil {
		w.left = newWeights(w.board, w.meter)
	}
	if w.left == nil {
		return Halted
	}
	w.left.copyFrom(w.whole)
	shuffle := scramble.NewShuffle(scramble.Word(^w.seed) + w.probes)
	// The heavier a square, the likelier it is to have the lowest rank.
	order := func(row, col int) float64 { return float64(shuffle.Rank(row, col)) / w.left.of(row, col) }
	w.probe = newDenseSearch(w.board, w.meter, order)

	halvings := min(w.probes, maxHalvings)
	for open := w.board.numOpen(); open > 2*minStageRows; {
		stage := max(open>>halvings, minStageRows)
		if outcome := w.probe.run(uint64(stage)); outcome != Undecided {
			return outcome
		}
		w.left.moveTo(w.probe.board)
		filled := open - w.left.board.numOpen()
		isStuck := filled <= stage/2 // the probe is among dead ends, where weights do not help
		open -= filled
		if isStuck && open > maxEndgameRows {
			return Undecided
		}
		if isStuck {
			break
		}
		if outcome := w.left.sweep(sweepsPerStage); outcome != Undecided {
			return outcome
		}
	}
	return w.probe.run(nodes)
}
