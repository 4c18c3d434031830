package backtrack

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/draw"
	"github.com/backtrack/backtrack/internal/legal"
)

// These constants limit a [Trace].
const (
	// MaxTraceNodes is the largest number of nodes or steps that a trace holds. The search stops
	// when the trace holds this many. Folded nodes do not count.
	MaxTraceNodes = 100_000
	// MaxAnimationNodes is the largest number of nodes or steps in an animation. An animation of
	// this length plays for eight minutes.
	MaxAnimationNodes = 2_500
	// MaxRuledOutSize is the largest size of a board whose animation shows every square that a
	// constraint rules out.
	MaxRuledOutSize = 32
)

// A Trace is a recording of a search, which can be shown as a tree or as an animation. A trace of
// [Restarts] or [LimitedDiscrepancy] has a tree for each run or round, and a trace of [MinConflicts]
// has no tree. The board may have at most [MaxPictureSize] rows.
type Trace struct {
	Title  string // Title is shown above the pictures. You may change it.
	Result Result // Result covers the whole search, including subtrees that TraceToDepth folded.

	board      *Board
	constraint Constraint
	moments    []moment
	nodes      int    // nodes counts the nodes that have been recorded as moments.
	notice     string // notice says how the search ended.
	hasPasses  bool   // hasPasses is true if the search was made in runs or rounds.

	isLocal bool  // isLocal is true for a trace of min-conflicts, which has steps instead of moments.
	columns []int // columns holds the first arrangement of min-conflicts.
	steps   []Step
}

// A moment records that a queen was placed or taken back, and what the search then found on that
// board. The first moment of a trace, and of each run or round, stands for the starting board.
type moment struct {
	draw.Node   // Node has the queen, its depth and its fate, and names a run or a round that begins here.
	isTakenBack bool
	stats       Stats

	line    *Line          // line is the line chosen next, or nil if the search did not get that far.
	refused []draw.Square  // refused holds the squares of that line that the constraint refused.
	struck  []legal.Square // struck holds the inference's strikes, for the first MaxAnimationNodes nodes.
}

// Trace runs the search on one worker and records it. The search's callbacks are called as usual.
// If the search is stopped or canceled, Trace returns the trace so far along with the error.
func (s Search) Trace(ctx context.Context, b *Board) (*Trace, error) {
	return s.TraceToDepth(ctx, b, 0)
}

// TraceToDepth is [Search.Trace] except that it folds each subtree below the given depth: it keeps
// the subtree's counts, but not its nodes. So it can show the top of a tree of any size. A depth of
// 0 folds nothing.
func (s Search) TraceToDepth(ctx context.Context, b *Board, depth int) (*Trace, error) {
	return driver{search: s, walk: func(r *Run, _ func(string)) outcome { return r.walk() }}.trace(ctx, b, depth)
}

func (d driver) trace(ctx context.Context, b *Board, depth int) (*Trace, error) {
	if err := checkPictureSize(b.Size()); err != nil {
		return nil, err
	}
	if depth < 0 {
		return nil, errorf(ErrInvalid, "the depth is %d; it must be at least 0", depth)
	}
	t := &Trace{Title: d.title(b), board: b.Clone(), constraint: d.search.Constraint, moments: []moment{{}}}
	t.hasPasses = d.name != ""
	r := &recorder{Trace: t, maxDepth: cmp.Or(depth, b.Size())}
	s := &d.search
	s.OnNode = followedBy(r.place, s.OnNode)
	s.OnBacktrack = followedBy(r.takeBack, s.OnBacktrack)
	s.OnSolution = followedBy(r.solve, s.OnSolution)
	s.OnRefuse = followedBy(r.refuse, s.OnRefuse)
	s.OnDeadEnd = followedBy(r.deadEnd, s.OnDeadEnd)
	var err error
	if r.run, err = d.start(b); err != nil {
		return nil, err
	}
	d.drive(ctx, r.run, r.beginPass)

	t.moments[0].struck = r.struckAt(0)
	t.Result = r.run.Result()
	t.notice = t.counts().String()
	if r.run.Err() != nil {
		t.notice = "cut off after " + t.notice
	}
	return t, r.run.Err()
}

func (t *Trace) counts() draw.Counts {
	return draw.Counts{Nodes: t.Result.Nodes, DeadEnds: t.Result.DeadEnds, Solutions: t.Result.Solutions}
}

// title names the board, the types of the hooks and the driver.
func (d driver) title(b *Board) string {
	s := d.search
	names := []string{b.title(), typeName(s.Strategy), typeName(s.Order), constraintName(s.Constraint)}
	names = append(names, typeName(s.Inference), d.name)
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	return strings.ReplaceAll(strings.Join(names, ", "), "backtrack.", "")
}

func followedBy(first, second func(Event)) func(Event) {
	if second == nil {
		return first
	}
	return func(e Event) {
		first(e)
		second(e)
	}
}

// A recorder turns events into moments. What happens below maxDepth is only counted.
type recorder struct {
	*Trace
	run      *Run
	maxDepth int
}

func (t *Trace) last() *moment { return &t.moments[len(t.moments)-1] }

// noteLine records the event's line as the line chosen after the last moment, unless that moment
// already has one.
func (r *recorder) noteLine(e Event) {
	if r.last().line == nil {
		line := e.Line()
		r.last().line = &line
	}
}

func (r *recorder) beginPass(name string) {
	if r.moments[0].Name != "" {
		r.moments = append(r.moments, moment{stats: r.run.stats})
	}
	r.last().Name = name
}

func (r *recorder) addMoment(e Event) *moment {
	node := draw.Node{Depth: e.Depth, Square: draw.Square(e.Square)}
	r.moments = append(r.moments, moment{Node: node, stats: e.Stats})
	return r.last()
}

func (r *recorder) place(e Event) {
	r.noteLine(e)
	if e.Depth > r.maxDepth {
		r.last().Folded.Nodes++
		return
	}
	r.addMoment(e).struck = r.struckAt(e.Depth)
	r.nodes++
	if r.nodes == MaxTraceNodes {
		r.run.placeNoMore()
	}
}

// struckAt returns the strikes of the queen at a depth, or for depth 0 those of the given queens.
func (r *recorder) struckAt(depth int) []legal.Square {
	if r.nodes > MaxAnimationNodes {
		return nil
	}
	return slices.Clone(r.run.struck(depth))
}

func (r *recorder) takeBack(e Event) {
	if e.Depth <= r.maxDepth {
		r.addMoment(e).isTakenBack = true
		r.noteLine(e)
	}
}

func (r *recorder) refuse(e Event) {
	r.noteLine(e)
	if e.Depth <= r.maxDepth {
		r.last().refused = append(r.last().refused, draw.Square(e.Square))
	}
}

func (r *recorder) deadEnd(e Event) {
	r.noteLine(e)
	if e.Depth > r.maxDepth {
		r.last().Folded.DeadEnds++
		return
	}
	r.last().Fate = draw.DeadEnd
}

func (r *recorder) solve(e Event) {
	if e.Depth > r.maxDepth {
		r.last().Folded.Solutions++
		return
	}
	r.last().Fate = draw.Solution
	r.last().stats = e.Stats
}

// WriteText writes a line for each node, indented by its depth, or for each step of min-conflicts.
func (t *Trace) WriteText(w io.Writer) error {
	if t != nil && t.isLocal {
		return writeString(w, t.localFilm().Text())
	}
	return t.writeTree(w, draw.Tree.Text)
}

// WriteDOT writes the tree for Graphviz.
func (t *Trace) WriteDOT(w io.Writer) error { return t.writeTree(w, draw.Tree.DOT) }

// WriteSVG writes the tree, with the squares that the constraint refused.
func (t *Trace) WriteSVG(w io.Writer) error { return t.writeTree(w, draw.Tree.SVG) }

// WriteJSON writes the counts, the nodes by depth and the tree, as docs/command.md describes them.
func (t *Trace) WriteJSON(w io.Writer) error {
	return t.writeTree(w, func(tree draw.Tree) string {
		output := struct {
			Status Status `json:"status"`
			draw.Counts
			NodesByDepth []uint64       `json:"nodes_by_depth"`
			Tree         *draw.Branch   `json:"tree,omitempty"`
			Trees        []*draw.Branch `json:"trees,omitempty"`
		}{t.Result.Status, t.counts(), t.Result.NodesByDepth, nil, tree.Roots()}
		if !t.hasPasses {
			output.Tree, output.Trees = output.Trees[0], nil
		}
		text, _ := json.Marshal(output) // Marshaling these types cannot fail.
		return string(text) + "\n"
	})
}

func (t *Trace) check() error {
	if t == nil || t.board == nil {
		return errorf(ErrInvalid, "the trace was not made by a search")
	}
	return nil
}

func (t *Trace) writeTree(w io.Writer, spell func(draw.Tree) string) error {
	if err := t.check(); err != nil {
		return err
	}
	if t.isLocal {
		return errorf(ErrInvalid, "min-conflicts has no tree: write its text or its animation")
	}
	tree := draw.Tree{Title: t.Title, Notice: t.notice}
	for _, m := range t.moments {
		if !m.isTakenBack {
			tree.Nodes = append(tree.Nodes, m.Node)
		}
		for _, s := range m.refused {
			tree.Nodes = append(tree.Nodes, draw.Node{Depth: m.queens() + 1, Square: s, Fate: draw.Refused})
		}
	}
	return writeString(w, spell(tree))
}

// queens returns the number of queens that the search has placed and not taken back, as of this
// moment.
func (m moment) queens() int {
	if m.isTakenBack {
		return m.Depth - 1
	}
	return m.Depth
}
