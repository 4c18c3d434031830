package backtrack

import (
	"github.com/backtrack/backtrack/internal/legal"
)

// A journal records how one Run moved through the tree, so that another Run can follow without
// searching; see workers.go. It is a list of legs. A leg is a stretch of the search that ends at a
// solution or at the end of the journal.
type journal struct {
	legs []leg

	// These slices hold the details of the legs, one leg after another.
	levels  []level
	untried []uint64
	strikes []legal.Square
	nodes   []uint64

	status Status // Exhausted and Failed end the search. Any other status lets it go on.
	err    error
}

// A leg records the net effect of a stretch of the search: the first kept queens stay, the others
// are taken back, and new queens are placed down to depth.
type leg struct {
	work        Stats // work holds the counts that the leg adds, without the solution at its end.
	kept, depth int
	counted     int // counted is how many levels, from kept on, have a count in journal.nodes.
	stage       stage
	refusing    bool
	isSolution  bool
}

// A level is the journal's record of one depth of the tree: a choice without its untried squares.
type level struct {
	line           packedLine
	index, strikes int32 // index is the queen's place in the line; strikes counts its struck squares.
}

func (j *journal) clear() {
	*j = journal{
		legs:    j.legs[:0],
		levels:  j.levels[:0],
		untried: j.untried[:0],
		strikes: j.strikes[:0],
		nodes:   j.nodes[:0],
	}
}

// add appends a leg that ends at the current point of r.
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

// follow moves the run along a leg. It reads the leg's details from the start of rest, and removes
// them from rest.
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

// replay moves the caller's run along a journal, and reports its solutions. The results say whether
// the caller should stop reading journals, and why. The status Stopped means that the node limit
// falls in the next leg.
func (r *Run) replay(j *journal, yield func(*Board) bool) (_ Status, isOver bool) {
	rest := *j
	for i := range j.legs {
		l := &j.legs[i]
		if l.work.Nodes > r.lastNode-r.stats.Nodes {
			return Stopped, true
		}
		r.follow(l, &rest)
		if l.isSolution {
			status, stop := r.reportSolution(yield)
			if stop {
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

// moveTo moves the walker to the same point of the search as r, without copying r's counts.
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

// noteProgress adds a leg for what the walker has done since the previous leg. It moves the node
// count of each level into the journal and resets the count, so a count above zero marks a level
// that has changed since.
func (w *walker) noteProgress(isSolution bool) {
	l := leg{work: w.stats.minus(w.notedStats), kept: w.floor, isSolution: isSolution}
	if isSolution {
		l.work.Solutions-- // The caller counts this solution when reporting it.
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
