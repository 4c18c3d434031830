package backtrack

import (
	"github.com/backtrack/backtrack/internal/legal"
)

// A journal tells how one Run moved, so that another can follow without searching.
// It is a list of legs, each of which ends at a solution or at the end of the journal.
type journal struct {
	legs []leg

	// These have the details of the legs, one leg after another.
	levels  []level
	untried []uint64
	strikes []legal.Square
	nodes   []uint64

	status Status // Exhausted and Failed end the search. Any other status lets it go on.
	err    error
}

// A leg takes back all queens from the depth kept on, and then goes down to a new depth.
type leg struct {
	work        Stats // The leg adds these counts. A solution at its end is not among them.
	kept, depth int
	counted     int // The leg has the nodes of so many levels, from kept on.
	stage       stage
	refusing    bool
	isSolution  bool
}

// A level is a choice without its untried squares.
type level struct {
	line           packedLine
	index, strikes int32 // The queen is at this index of the line, and has so many strikes.
}

func (j *journal) clear() {
	*j = journal{legs: j.legs[:0], levels: j.levels[:0], untried: j.untried[:0], strikes: j.strikes[:0], nodes: j.nodes[:0]}
}

// add appends a leg that ends where a run stands.
func (j *journal) add(l leg, r *Run) {
	l.depth, l.stage, l.refusing = r.depth, r.stage, r.refusing
	j.legs = append(j.legs, l)
	for depth := l.kept; depth <= l.depth; depth++ {
		c := r.path[depth]
		var struck []legal.Square
		if r.search.Inference != nil && depth < l.depth {
			struck = r.board.squares.Struck(depth + 1)
			j.strikes = append(j.strikes, struck...)
		}
		j.levels = append(j.levels, level{c.line.pack(), int32(c.queen.indexIn(c.line)), int32(len(struck))})
		j.untried = c.untried.AppendWords(j.untried)
	}
}

// follow moves a run along a leg, whose details it takes from the start of rest.
func (r *Run) follow(l *leg, rest *journal) {
	for r.depth > l.kept {
		r.ascend()
	}
	r.reach(max(l.depth+1, l.kept+l.counted))
	for _, level := range rest.levels[:l.depth-l.kept+1] {
		c := r.path[r.depth]
		c.line = level.line.unpack()
		rest.untried = c.untried.ReadWords(rest.untried)
		r.board.squares.Mark(&c.before)
		if r.depth == l.depth {
			break
		}
		c.queen = c.line.square(int(level.index))
		r.board.squares.FlipQueen(c.queen.Row, c.queen.Col)
		r.depth++
		if r.search.Inference != nil {
			r.board.squares.BeginStrikes()
			r.strikeAgain(rest.strikes[:level.strikes])
			rest.strikes = rest.strikes[level.strikes:]
		}
	}
	rest.levels = rest.levels[l.depth-l.kept+1:]
	r.stage, r.refusing, r.allowed = l.stage, l.refusing, noIndex

	for i, nodes := range rest.nodes[:l.counted] {
		r.path[l.kept+i].nodes += nodes
	}
	rest.nodes = rest.nodes[l.counted:]
	r.stats = r.stats.plus(l.work)
}

// replay moves the caller's run along a journal, and reports its solutions. It says whether and why
// the caller should stop reading. The status Stopped means that the node limit falls in the next leg.
func (r *Run) replay(j *journal, yield func(*Board) bool) (_ Status, isOver bool) {
	rest := *j
	for i := range j.legs {
		l := &j.legs[i]
		if l.work.Nodes > r.lastNode-r.stats.Nodes {
			return Stopped, true
		}
		r.follow(l, &rest)
		if l.isSolution {
			if status, stop := r.reportSolution(yield); stop {
				return status, true
			}
		}
	}
	if j.status == Failed && r.stats.Nodes == r.lastNode {
		return Stopped, true // One worker might have stopped before it got to the failure.
	}
	if j.status == Failed {
		r.err = j.err
	}
	return j.status, j.status == Exhausted || j.status == Failed || j.status == Canceled
}

// moveTo puts the walker where a run stands, without its counts.
func (w *walker) moveTo(r *Run) {
	kept := 0
	for kept < min(w.depth, r.depth) && w.path[kept].queen == r.path[kept].queen {
		kept++
	}
	var j journal
	j.add(leg{kept: kept}, r)
	w.follow(&j.legs[0], &j)
	w.notedDepth = w.depth
}

func (w *walker) noteSolution(Event) {
	if w.crew.notesEverySolution || !w.hasSolution {
		w.noteProgress(true)
	}
	w.hasSolution = true
}

// noteProgress adds a leg for what the walker has done since the last one. The
// nodes of each level are moved into the journal, so they show which levels are new.
func (w *walker) noteProgress(isSolution bool) {
	l := leg{work: w.stats.minus(w.notedStats), kept: w.floor, isSolution: isSolution}
	if isSolution {
		l.work.Solutions-- // The caller counts it when it reports it.
	}
	for l.kept < min(w.depth, w.notedDepth) && w.path[l.kept].nodes == 0 {
		l.kept++
	}
	for depth, c := range w.path[l.kept:] {
		if c.nodes == 0 && l.kept+depth >= w.notedDepth {
			break // The walker has not been below this level.
		}
		w.journal.nodes = append(w.journal.nodes, c.nodes)
		c.nodes = 0
		l.counted++
	}
	w.journal.add(l, w.Run)
	w.notedDepth, w.notedStats = w.depth, w.stats
}
