package backtrack

// Knuth's estimate (The Art of Computer Programming, 7.2.2) sizes a tree without walking it. A
// probe goes down from the root, and at each level takes one of the squares that the search would
// try, at random. If it had 8, then 5, then 3 to choose from, it guesses that the whole tree
// branches like that: 8 nodes at depth 1, 40 at depth 2 and 120 at depth 3. A probe reaches that
// particular third node once in 120 tries, and then counts it 120 times, so on average each node is
// counted once. A single guess can be far off, but the mean of many guesses approaches the true
// size.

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

// An Estimate says how large the whole tree of a search is likely to be. It is computed from
// probes, which are random paths down from the root. Its numbers can exceed the range of a float64,
// so print them with %.3g, or call their Float64 method.
//
// Each field whose name ends in Error is a standard error, and the more its figure rests on a few
// probes, the more it is widened, up to double. Such a field is nil if fewer than 64 probes got
// deep enough to contribute to the figure, or if the figure rests almost wholly on a handful of
// them. A figure whose standard error is nil is rough, and is usually too small. More probes help,
// and so does a strategy with fewer dead ends, such as [MRV].
type Estimate struct {
	Probes int // Probes is the number of probes that were finished.
	Hits   int // Hits is the number of probes that reached a solution.

	// Nodes estimates the number of nodes in the tree. It is nil if no probe was finished.
	Nodes, NodesError *big.Float

	// Solutions estimates the number of solutions. It is nil if no probe reached one, which does
	// not prove that the board has no solution.
	Solutions, SolutionsError *big.Float

	// Element d of NodesByDepth estimates the nodes at depth d+1. Both slices end at the deepest
	// level that a probe reached.
	NodesByDepth, NodesByDepthError []*big.Float
}

// Estimate sends random probes down the tree that s would walk on b. The same seed gives the same
// estimate on every platform. If ctx ends, Estimate returns the context's error and an estimate
// from the probes so far. The order, the limits and the workers of s are ignored.
//
// The strategy, the constraint and the inference must depend on the board alone. A search that
// learns through callbacks walks another tree than the probes would, so a search with any callback
// is refused with [ErrInvalid].
func (s Search) Estimate(ctx context.Context, b *Board, probes int, seed uint64) (Estimate, error) {
	if probes < 1 {
		return Estimate{}, errorf(ErrInvalid, "the number of probes is %d; it must be at least 1", probes)
	}
	if s.hasStepCallback() || s.OnSolution != nil {
		return Estimate{}, errorf(ErrInvalid, "an estimate calls no callback, so the search must have none")
	}
	r, err := s.hooks().Start(b)
	if err != nil {
		return Estimate{}, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	var g guesses
	r.supervise(ctx, func() outcome {
		if why := r.checkGivenQueens(); why != goOn {
			return why
		}
		for range probes {
			branches, why := r.probe(random)
			if why != atSolution && why != exhausted {
				return why
			}
			g.add(branches, why == atSolution)
		}
		return exhausted
	})
	return g.estimate(), r.Err()
}

// probe follows one random path down from the root, and returns how many squares it could choose
// from at each level. The outcome is atSolution if the path ends in a solution, and exhausted if it
// ends in a dead end.
func (r *Run) probe(random *rand.Rand) (branches []int, _ outcome) {
	r.takeBackTo(0)
	branches = make([]int, 0, r.openRows)
	options := make([]int, 0, r.openRows)
	for !r.watch.Ended() {
		if r.stage == refuted {
			return branches, exhausted
		}
		if r.depth == r.openRows {
			return branches, atSolution
		}
		if why := r.chooseLine(); why != goOn {
			return nil, why
		}
		c := r.path[r.depth]
		options = options[:0]
		for index := range c.untried.All() {
			if r.watch.Ended() {
				return nil, canceled
			}
			if r.allows(c.line.square(index)) {
				options = append(options, index)
			}
		}
		if len(options) == 0 {
			return branches, exhausted
		}
		r.place(options[random.IntN(len(options))])
		branches = append(branches, len(options))
	}
	return nil, canceled
}

// guesses accumulates the guesses of all the probes.
type guesses struct {
	probes, hits     int
	nodes, solutions mean.Sum
	byDepth          []*mean.Sum
}

// add records the guesses of one probe. The probe's guess is 0 for each depth that it did not
// reach.
func (g *guesses) add(branches []int, isSolution bool) {
	width := mean.Number(1) // width is the guessed number of nodes at the current depth.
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
		e.Solutions, e.SolutionsError = g.solutions.MeanWithWidenedError(g.probes)
	}
	for _, sum := range g.byDepth {
		nodes, standardError := sum.MeanWithWidenedError(g.probes)
		e.NodesByDepth = append(e.NodesByDepth, nodes)
		e.NodesByDepthError = append(e.NodesByDepthError, standardError)
	}
	// Every probe adds to the total, but most of the nodes are near the widest level. So the total
	// has an error only if that level has one.
	e.Nodes, e.NodesError = g.nodes.MeanWithWidenedError(g.probes)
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

// MarshalJSON writes the estimate as a JSON object. A nil number is written as null. A number that
// is too large for a float64 is written as a string such as "1.5e+400", since most readers would
// take it for infinity.
func (e Estimate) MarshalJSON() ([]byte, error) {
	return json.Marshal(fields{
		{name: "probes", value: e.Probes},
		{name: "hits", value: e.Hits},
		{name: "nodes", value: mean.JSON(e.Nodes)},
		{name: "nodes_error", value: mean.JSON(e.NodesError)},
		{name: "solutions", value: mean.JSON(e.Solutions)},
		{name: "solutions_error", value: mean.JSON(e.SolutionsError)},
		{name: "nodes_by_depth", value: mean.JSONList(e.NodesByDepth)},
		{name: "nodes_by_depth_error", value: mean.JSONList(e.NodesByDepthError)},
	})
}
