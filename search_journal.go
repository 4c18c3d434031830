package backtrack

import (
	"context"

	"github.com/backtrack/backtrack/internal/legal"
)

// A journal records how one Run moved through the tree, so that another Run can follow without
// searching; see search_workers.go. It is a list of legs. A leg is a stretch of the search that ends
// at a solution or at the end of the journal.
type journal struct {
	legs []leg

	// These slices hold the details of the legs, one leg after another.
	levels  []journalLevel
	untried []uint64
	strikes []legal.Square
	nodes   []uint64

	end outcome // The search goes on after the journal if end is goOn or paused.
	err error
}

// A leg records the net effect of a stretch of the search: the first kept queens stay, the others
// are taken back, and new queens are placed down to depth.
type leg struct {
	work        Stats // work holds the counts that the leg adds.
	kept, depth int
	counted     int // counted is how many levels, from kept on, have a count in journal.nodes.
	stage       stage
	isSolution  bool
}

// A journalLevel is the record of one depth of the tree: a choice without its untried squares.
type journalLevel struct {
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

// add appends a leg that ends where the cursor stands.
func (j *journal) add(l leg, at *cursor) {
	l.depth, l.stage = at.depth, at.stage
	j.legs = append(j.legs, l)
	for depth := l.kept; depth <= l.depth; depth++ {
		c := at.path[depth]
		var struck []legal.Square
		if depth < l.depth {
			struck = at.struck(depth + 1)
			j.strikes = append(j.strikes, struck...)
		}
		j.levels = append(j.levels, journalLevel{c.line.pack(), int32(c.queen.indexIn(c.line)), int32(len(struck))})
		j.untried = c.untried.AppendWords(j.untried)
	}
}

// lead moves a cursor along a leg. It reads the leg's details from the start of the journal, and
// removes them.
func (j *journal) lead(at *cursor, l *leg) {
	at.takeBackTo(l.kept)
	above := l.depth - l.kept
	for _, level := range j.levels[:above] {
		j.untried = at.copyLine(level.line.unpack(), examined, j.untried)
		at.put(int(level.index))
		at.strikeAgain(j.strikes[:level.strikes])
		j.strikes = j.strikes[level.strikes:]
	}
	j.untried = at.copyLine(j.levels[above].line.unpack(), l.stage, j.untried)
	j.levels = j.levels[above+1:]

	for i, nodes := range j.nodes[:l.counted] {
		at.addNodes(l.kept+i, nodes)
	}
	j.nodes = j.nodes[l.counted:]
}

// replay moves the caller's run along a journal, and delivers its solutions. The outcome nodeLimit
// means that the limit falls in the next leg.
func (r *Run) replay(j *journal, yield func(*Board) bool) outcome {
	rest := *j
	for i := range j.legs {
		l := &j.legs[i]
		if l.work.Nodes > r.lastNode-r.stats.Nodes {
			return nodeLimit
		}
		rest.lead(&r.cursor, l)
		r.credit(l.work)
		if l.isSolution {
			if why := r.deliver(yield); why != goOn {
				return why
			}
		}
	}
	switch {
	case j.end == paused:
		return goOn
	case j.end == failed && r.stats.Nodes == r.lastNode:
		return nodeLimit // One worker might have stopped before it got to the failure.
	}
	return r.endWith(j.end, j.err)
}

// A walker is the scout or a worker: a Run that writes journals.
type walker struct {
	*Run
	crew    *crew
	journal *journal
	stride  uint64 // The next journal should cover about this many nodes.

	floor       int   // The walker does not go above this depth.
	notedDepth  int   // notedDepth is the walker's depth when it last wrote in its journal.
	notedStats  Stats // notedStats holds the walker's counts at that time.
	hasSolution bool  // hasSolution is true once the current task has recorded a solution.
}

// newWalker returns a walker at the same point of the search as r.
func (c *crew) newWalker(ctx context.Context, r *Run) *walker {
	w := &walker{Run: r.search.hooks().newRun(r.origin()), crew: c, stride: 64}
	w.begin(ctx)
	w.strikeAgain(r.struck(0))
	w.moveTo(r)
	return w
}

// moveTo moves the walker to the same point of the search as r, without copying r's counts.
func (w *walker) moveTo(r *Run) {
	kept := 0
	for kept < min(w.depth, r.depth) && w.path[kept].queen == r.path[kept].queen {
		kept++
	}
	var j journal
	j.add(leg{kept: kept}, &r.cursor)
	j.lead(&w.cursor, &j.legs[0])
	w.notedDepth = w.depth
}

func (w *walker) noteSolution() {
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
	for l.kept < min(w.depth, w.notedDepth) && w.path[l.kept].nodes == 0 {
		l.kept++
	}
	for depth := l.kept; depth < len(w.path); depth++ {
		nodes := w.takeNodes(depth)
		if nodes == 0 && depth >= w.notedDepth {
			break // The walker has not been below this level.
		}
		w.journal.nodes = append(w.journal.nodes, nodes)
		l.counted++
	}
	w.journal.add(l, &w.cursor)
	w.notedDepth, w.notedStats = w.depth, w.stats
}
