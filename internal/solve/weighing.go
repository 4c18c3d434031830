package solve

import (
	"math/bits"

	"github.com/backtrack/backtrack/internal/scramble"
)

// Tuning, by measurement.
const (
	// Probes are wasted on a board that is dead. So until the factors settle, they
	// follow only the first try at a proof, the second, the fourth, the eighth, and
	// all from this one on.
	probeAlwaysFrom = 16

	// A queen changes what the other squares weigh, so a probe goes in stages, and
	// weighs them again after each. A stage fills a part of the open rows: a half in
	// the first probe, a quarter in the second, and so on.
	maxHalvings    = 5
	sweepsPerStage = 2
	minStageRows   = 4

	// With more open rows than this, a short search does not get out of a dead end.
	maxEndgameRows = 64

	// If a probe has at most a quarter of its rows left, repair gets so many steps for each row of the board.
	nearlyDoneParts = 4
	stepsPerRow     = 10
)

// A weighing is the method that uses the weights. It tries a proof, and then
// a probe: a short search that draws each line's squares by weight.
type weighing struct {
	board  Board
	meter  *meter
	seed   uint64
	sparse *sparseSearch // which is given the first weights; may be nil

	whole *weights // of the board
	left  *weights // of what a probe has left of it
	probe *denseSearch
	last  method // The probe or its repair had the last turn.

	proofs, probes uint64 // that have been tried
}

// run tries a proof, and then a probe if one is due. Nodes limits the probe's last stage.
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
		w.sparse.restartWith(w.whole)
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
	// An Impossible is no proof: the probe's order changed on the way, so it may have missed squares.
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
	if outcome := r.adopt(w.probe.board); outcome != Undecided {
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
		isStuck := filled <= stage/2 // among dead ends, where weights no longer help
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
