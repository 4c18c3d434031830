package backtrack

// Knuth's estimate (The Art of Computer Programming, 7.2.2) sizes a tree without
// walking it. A probe goes down from the root, and at each level takes one of the
// squares that the search would try, at random. If it had 8, then 5, then 3 to choose
// from, it guesses that all nodes branch like that: 8 at depth 1, 40 at depth 2, 120
// at depth 3. It gets to the third node once in 120 times and then counts it 120
// times, so on average it counts each node once. One guess is wild, but the mean of
// many closes in on the truth.

import (
	"context"
	"encoding/json"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/mean"
)

// An Estimate says how large the whole tree of a search is likely to be. Its numbers can
// pass the range of a float64, so print them with %.3g, or call their Float64 method.
//
// Each error is a standard error, widened by up to a factor of two if few probes carry most of the weight.
// It is nil unless at least 64 probes got as far as the figure needs, and no handful of them outweighs
// the rest. A figure without an error is rough, and is usually too small. More probes help, and
// so does a strategy with fewer dead ends, such as [MRV].
type Estimate struct {
	Probes int // This many probes were finished.
	Hits   int // This many of them reached a solution.

	Nodes, NodesError *big.Float // Nodes is nil if no probe was finished.

	// Solutions is nil if there was no hit, which does not prove that the board has no solution.
	Solutions, SolutionsError *big.Float

	// Element d is for depth d+1. These end at the deepest level that a probe reached.
	NodesByDepth, NodesByDepthError []*big.Float
}

// Estimate sends random probes down the tree that s would walk on b. The same seed gives
// the same estimate on every platform. If ctx ends, it returns that of the probes so far
// beside the context's error. The order, the limits and the workers play no part. No
// callback is called, so the strategy, the constraint and the inference must depend on the board alone.
func (s Search) Estimate(ctx context.Context, b *Board, probes int, seed uint64) (Estimate, error) {
	if probes < 1 {
		return Estimate{}, errorf(ErrInvalid, "the number of probes is %d; it must be at least 1", probes)
	}
	r, err := s.heuristics().Start(b)
	if err != nil {
		return Estimate{}, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var g guesses
	r.supervise(ctx, func() Status {
		if r.stage == unchecked && r.checkGivenQueens() {
			return Canceled
		}
		for range probes {
			branches, status := r.probe(random)
			if status != Solved && status != Exhausted {
				return status
			}
			g.add(branches, status == Solved)
			for r.depth > 0 {
				r.ascend()
			}
		}
		return Exhausted
	})
	return g.estimate(), r.err
}

// probe returns how many squares it had to choose from at each level. The status is
// Solved if it ends in a solution, and Exhausted if in a dead end.
func (r *Run) probe(random *rand.Rand) (branches []int, _ Status) {
	b := &r.board
	var options []Square
	for r.stage != refuted && !b.IsSolved() {
		line, isOpen := r.chooseLine()
		if !isOpen {
			return nil, Failed
		}
		options = options[:0]
		for square := range b.LegalSquares(line) {
			if r.watch.Ended() {
				return nil, Canceled
			}
			if r.allows(square) {
				options = append(options, square)
			}
		}
		if len(options) == 0 {
			break
		}
		r.descend(options[random.IntN(len(options))])
		branches = append(branches, len(options))
	}
	switch {
	case r.watch.Ended():
		return nil, Canceled
	case b.IsSolved() && r.stage != refuted:
		return branches, Solved
	}
	return branches, Exhausted
}

// chooseLine asks the strategy, and leaves its answer where an error can name it.
func (r *Run) chooseLine() (_ Line, isOpen bool) {
	r.inHeuristic = true
	line := r.search.Strategy.Next(&r.board)
	r.inHeuristic = false
	r.path[r.depth].line = line
	return line, r.board.IsOpen(line)
}

// guesses sum up what the probes say.
type guesses struct {
	probes, hits     int
	nodes, solutions mean.Sum
	byDepth          []*mean.Sum
}

// add takes in one probe. At the depths that it did not reach, its guess is 0.
func (g *guesses) add(branches []int, isSolution bool) {
	width := mean.Number(1) // the guess at the nodes of this depth
	total := mean.Number(0)
	factor := mean.Number(0)
	for depth, squares := range branches {
		if depth == len(g.byDepth) {
			g.byDepth = append(g.byDepth, new(mean.Sum))
		}
		width.Mul(width, factor.SetInt64(int64(squares)))
		total.Add(total, width)
		g.byDepth[depth].Add(width)
	}
	g.probes++
	g.nodes.Add(total)
	if isSolution {
		g.hits++
		g.solutions.Add(width)
	}
}

func (g *guesses) estimate() Estimate {
	e := Estimate{Probes: g.probes, Hits: g.hits}
	if g.hits > 0 {
		e.Solutions, e.SolutionsError = g.solutions.HonestMean(g.probes)
	}
	for _, sum := range g.byDepth {
		nodes, standardError := sum.HonestMean(g.probes)
		e.NodesByDepth = append(e.NodesByDepth, nodes)
		e.NodesByDepthError = append(e.NodesByDepthError, standardError)
	}
	// Every probe adds to the total, but most of the nodes are near the widest level.
	e.Nodes, e.NodesError = g.nodes.HonestMean(g.probes)
	if len(e.NodesByDepth) > 0 {
		widest := slices.Index(e.NodesByDepth, slices.MaxFunc(e.NodesByDepth, (*big.Float).Cmp))
		if e.NodesByDepthError[widest] == nil {
			e.NodesError = nil
		}
	}
	return e
}

// String returns the estimate as a small table.
func (e Estimate) String() string {
	if e.Nodes == nil {
		return "no probe was finished"
	}
	solutions := "unknown, since no probe reached one"
	if e.Solutions != nil {
		solutions = mean.WithError(e.Solutions, e.SolutionsError)
	}
	lines := []string{
		fmt.Sprintf("probes     %d, of which %d reached a solution", e.Probes, e.Hits),
		"nodes      " + mean.WithError(e.Nodes, e.NodesError),
		"solutions  " + solutions,
	}
	isRough := e.NodesError == nil || e.Solutions != nil && e.SolutionsError == nil
	for i := range min(len(e.NodesByDepth), len(e.NodesByDepthError)) {
		isRough = isRough || e.NodesByDepthError[i] == nil
		nodes := mean.WithError(e.NodesByDepth[i], e.NodesByDepthError[i])
		lines = append(lines, fmt.Sprintf("depth %-4d %s", i+1, nodes))
	}
	if isRough {
		lines = append(lines, "A rough figure rests on too few probes to have an error, and is usually too small.",
			"More probes would help, or a strategy that meets fewer dead ends.")
	}
	return strings.Join(lines, "\n")
}

// MarshalJSON writes a number that is nil as null. One that is too large for a float64
// is a string such as "1.5e+400", since most readers would take it for infinity.
func (e Estimate) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Probes            int               `json:"probes"`
		Hits              int               `json:"hits"`
		Nodes             json.RawMessage   `json:"nodes"`
		NodesError        json.RawMessage   `json:"nodes_error"`
		Solutions         json.RawMessage   `json:"solutions"`
		SolutionsError    json.RawMessage   `json:"solutions_error"`
		NodesByDepth      []json.RawMessage `json:"nodes_by_depth"`
		NodesByDepthError []json.RawMessage `json:"nodes_by_depth_error"`
	}{
		e.Probes, e.Hits,
		mean.JSON(e.Nodes), mean.JSON(e.NodesError),
		mean.JSON(e.Solutions), mean.JSON(e.SolutionsError),
		mean.JSONList(e.NodesByDepth), mean.JSONList(e.NodesByDepthError),
	})
}
