package backtrack_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

func TestEveryStrategyFindsEverySolutionOnce(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		board, want := boardOf(p), p.Solutions()
		for _, strategy := range append(strategies, erratic{random}) {
			for _, order := range append(orders, erratic{random}) {
				run := must(backtrack.Search{Strategy: strategy, Order: order}.Start(board))
				if d := diff(fmt.Sprintf("%T, %T on %v", strategy, order, board), want, sorted(drain(run))); d != "" {
					return d
				}
			}
		}
		return diff("the caller's board", boardOf(p), board)
	})
}

func TestLeastConstrainingRanksByTheSquaresLost(t *testing.T) {
	t.Parallel()
	numLegal := func(p puzzle) (count int) {
		for row := range p.Columns {
			for col := range p.Columns {
				if p.Allows(row, col) {
					count++
				}
			}
		}
		return count
	}
	forEach(t, 100, puzzlesUpTo(9), func(p puzzle, _ *rand.Rand) string {
		board := boardOf(p)
		for row := range board.OpenRows() {
			for s := range board.LegalSquares(row) {
				after := p.Clone()
				after.Columns[s.Row] = s.Col
				want := numLegal(p) - numLegal(after) - 1
				for _, line := range []backtrack.Line{row, backtrack.Col(s.Col)} {
					if got := (backtrack.LeastConstraining{}).Rank(board, line, s); got != want {
						return fmt.Sprintf("the rank of %v in %v is %d, want %d", s, line, got, want)
					}
				}
			}
		}
		return ""
	})
}

// A recorder follows a search through its callbacks alone.
type recorder struct {
	events  []string
	stats   backtrack.Stats
	byDepth map[int]uint64
	path    []square
	fault   string
}

func (r *recorder) watch(s backtrack.Search) backtrack.Search {
	note := func(kind string, e backtrack.Event) {
		r.events = append(r.events, fmt.Sprint(kind, e.Square, e.Depth, e.Stats, e.Board.List()))
		r.stats.DeadEnds = e.DeadEnds
		if e.Stats != r.stats || e.Depth != len(r.path) || e.Depth > 0 && e.Square != r.path[e.Depth-1] {
			r.fault = fmt.Sprintf("%s %+v, after %+v along %v", kind, e, r.stats, r.path)
		}
	}
	s.OnNode = func(e backtrack.Event) {
		r.stats.Nodes++
		r.byDepth[e.Depth]++
		r.path = append(r.path, e.Square)
		note("node", e)
	}
	s.OnBacktrack = func(e backtrack.Event) {
		r.stats.Backtracks++
		note("backtrack", e)
		r.path = r.path[:len(r.path)-1]
	}
	s.OnSolution = func(e backtrack.Event) {
		r.stats.Solutions++
		note("solution", e)
	}
	s.OnDeadEnd = func(e backtrack.Event) { note(fmt.Sprint("dead end in ", e.Line()), e) }
	s.OnRefuse = func(e backtrack.Event) {
		r.path = append(r.path, e.Square)
		note(fmt.Sprint("refusal in ", e.Line()), e)
		r.path = r.path[:len(r.path)-1]
	}
	return s
}

func newRecorder() *recorder { return &recorder{byDepth: map[int]uint64{}} }

func TestCallbacksAgreeWithStats(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		r, search := newRecorder(), randomSearch(random)
		var deadEnds uint64
		strategy := search.Strategy
		search.Strategy = backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
			line := strategy.Next(b)
			if b.NumLegal(line) == 0 {
				deadEnds++
			}
			return line
		})
		result := must(r.watch(search).Run(ctx, boardOf(p)))
		r.stats.DeadEnds = deadEnds
		byDepth := make([]uint64, len(result.NodesByDepth))
		for depth, nodes := range r.byDepth {
			byDepth[depth-1] = nodes
		}
		return cmp.Or(
			r.fault,
			diff("stats", r.stats, result.Stats),
			diff("nodes by depth", byDepth, result.NodesByDepth),
		)
	})
}

func TestWidePathAgreesWithNarrow(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(3) == 0 {
			return nearlySolved(random, pick(random, []int{31, 32, 33, 63, 64}), 12).Block(random, 200)
		}
		return naive.Random(random, 9)
	}).SuchThat(isQuickToSearch)
	forEach(t, 200, puzzles, func(p puzzle, random *rand.Rand) string {
		search := randomSearch(random)
		search.Constraint, search.Inference = pick(random, constraints), pick(random, inferences)
		narrow, wide := must(search.Start(boardOf(p))), must(search.Start(backtrack.Widened(boardOf(p))))
		return cmp.Or(diff("solutions", drain(narrow), drain(wide)), diff("result", narrow.Result(), wide.Result()))
	})
}

// disagreement compares every answer of b about its squares with the checker's.
func disagreement(b *backtrack.Board) string {
	p := puzzle{Columns: b.Columns(), Blocked: map[naive.Square]bool{}}
	for _, s := range b.Blocked() {
		p.Blocked[naive.Square(s)] = true
	}
	legal := map[backtrack.Line][]square{}
	for row := range b.Size() {
		for col := range b.Size() {
			s := square{Row: row, Col: col}
			if p.Allows(row, col) != b.IsLegal(s) || p.Blocked[naive.Square(s)] != b.IsBlocked(s) {
				return fmt.Sprint("square ", s)
			}
			if b.IsLegal(s) {
				legal[backtrack.Row(row)] = append(legal[backtrack.Row(row)], s)
				legal[backtrack.Col(col)] = append(legal[backtrack.Col(col)], s)
			}
		}
	}
	for i := -1; i <= b.Size(); i++ {
		for _, l := range []backtrack.Line{backtrack.Row(i), backtrack.Col(i)} {
			if b.NumLegal(l) != len(legal[l]) || !slices.Equal(legal[l], slices.Collect(b.LegalSquares(l))) {
				return fmt.Sprint("legal squares of ", l)
			}
		}
		queen, ok := b.Queen(backtrack.Col(i))
		if i >= 0 && (ok != slices.Contains(p.Columns, i) || ok && p.Columns[queen.Row] != i) {
			return fmt.Sprint("queen of column ", i)
		}
	}
	return ""
}

func TestBoardAgreesWithChecker(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		return naive.Empty(pick(random, []int{1, 5, 8, 32, 33, 63, 64, 65, 127, 128, 129}))
	})
	forEach(t, 60, puzzles, func(start puzzle, random *rand.Rand) string {
		size, p, b := len(start.Columns), start.Clone(), boardOf(start)
		for range 6 * size {
			s := square{Row: random.IntN(size), Col: random.IntN(size)}
			var err error
			allowed := true
			switch random.IntN(6) {
			case 0:
				s.Col = max(p.Columns[s.Row], 0)
				allowed = p.Columns[s.Row] == s.Col
				err = b.Remove(s)
				if allowed {
					p.Columns[s.Row] = -1
				}
			case 1:
				allowed = p.Columns[s.Row] != s.Col
				err = b.Block(s)
				if allowed {
					p.Blocked[naive.Square(s)] = true
				}
			case 2:
				if blocked := b.Blocked(); len(blocked) > 3 {
					s = pick(random, blocked)
				}
				err = b.Unblock(s)
				delete(p.Blocked, naive.Square(s))
			default:
				allowed = p.Allows(s.Row, s.Col)
				err = b.Place(s)
				if allowed {
					p.Columns[s.Row] = s.Col
				}
			}
			if allowed != (err == nil) {
				return fmt.Sprint(s, allowed, err)
			}
		}
		// A search's board keeps running counts, so look at it too, going up and down.
		fault := cmp.Or(diff("board", boardOf(p), b), disagreement(b))
		look := func(e backtrack.Event) {
			if (e.Nodes+e.Backtracks)%40 == 1 {
				fault = cmp.Or(fault, disagreement(e.Board))
			}
		}
		_, _ = backtrack.Search{Strategy: erratic{random}, MaxNodes: 100, OnNode: look, OnBacktrack: look}.Run(ctx, b)
		return fault
	})
}

func TestPiecesAddUpToOneRun(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(8) == 0 {
			return nearlySolved(random, 70, 14)
		}
		return naive.Random(random, 7)
	}).SuchThat(isQuickToSearch)
	forEach(t, costly(200), puzzles, func(p puzzle, random *rand.Rand) string {
		board, search := boardOf(p), randomSearch(random)
		search.Constraint, search.Inference = pick(random, constraints), pick(random, inferences)
		search.Rules = "the same"
		whole, pieces := newRecorder(), newRecorder()
		oneRun := must(whole.watch(search).Start(board))
		want := drain(oneRun)

		var got [][]int
		var run *backtrack.Run
		for run == nil || run.Result().Status != backtrack.Exhausted {
			ctx, cancel := context.WithCancel(ctx)
			piece := pieces.watch(search)
			piece.MaxNodes, piece.MaxSolutions = random.Uint64N(60), random.Uint64N(4)
			for _, callback := range []*func(backtrack.Event){
				&piece.OnNode, &piece.OnBacktrack, &piece.OnSolution, &piece.OnRefuse, &piece.OnDeadEnd,
			} {
				record := *callback
				*callback = func(e backtrack.Event) {
					record(e)
					if random.IntN(40) == 0 {
						cancel()
					}
				}
			}
			if run == nil {
				run = must(piece.Start(board))
			} else {
				run = must(piece.Resume(ctx, throughJSON(board), throughJSON(run.Save())))
			}
			for solution := range run.Solutions(ctx) {
				got = append(got, solution.Columns())
				if random.IntN(3) == 0 {
					break
				}
			}
			cancel()
			if run.Result().Status == backtrack.Failed {
				return run.Err().Error()
			}
		}
		return cmp.Or(
			diff("solutions", want, got),
			diff("result", oneRun.Result(), run.Result()),
			diff("events", whole.events, pieces.events),
		)
	})
}

func TestEventsTellWhatTheHeuristicsDecided(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(7), func(p puzzle, random *rand.Rand) string {
		board, search := boardOf(p), randomSearch(random)
		chosen := map[int]backtrack.Line{} // by the depth of its queen
		strategy := search.Strategy
		search.Strategy = backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
			depth := b.NumQueens() - board.NumQueens() + 1
			chosen[depth] = strategy.Next(b)
			return chosen[depth]
		})
		var refused, reported []square
		search.Constraint = backtrack.ConstraintFunc(func(b *backtrack.Board, s square) bool {
			if _, isGiven := board.Queen(backtrack.Row(s.Row)); isGiven {
				return true
			}
			if !noKnights.Allows(b, s) {
				refused = append(refused, s)
			}
			return noKnights.Allows(b, s)
		})
		var fault string
		var deadEnds uint64
		checkLine := func(e backtrack.Event) { fault += diff("line", chosen[e.Depth], e.Line()) }
		search.OnNode, search.OnBacktrack, search.OnSolution = checkLine, checkLine, checkLine
		search.OnRefuse = func(e backtrack.Event) {
			reported = append(reported, e.Square)
			checkLine(e)
		}
		search.OnDeadEnd = func(e backtrack.Event) {
			deadEnds++
			fault += diff("dead line", chosen[e.Depth+1], e.Line()) + diff("dead ends so far", deadEnds, e.DeadEnds)
		}
		result := must(search.Run(ctx, board))
		return cmp.Or(fault, diff("refusals", refused, reported), diff("dead ends", result.DeadEnds, deadEnds))
	})
}

// TestEstimatesAreUnbiased measures each miss in standard errors. Over many boards
// the misses must be about as a normal variable's: centered on 0, with a spread of 1.
func TestEstimatesAreUnbiased(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1975, 0))
	var sum, squares, misses float64
	compare := func(exact uint64, guess, standardError *big.Float) {
		if standardError == nil {
			return
		}
		mean, _ := guess.Float64()
		unit, _ := standardError.Float64()
		if unit == 0 {
			expect(t, "an estimate without error", float64(exact), mean)
			return
		}
		miss := (mean - float64(exact)) / unit
		sum += miss
		squares += miss * miss
		misses++
	}
	for seed := range byEffort[uint64](60, 60, 300) {
		board, search := boardOf(nearlySolved(random, 9, 7+random.IntN(3))), randomSearch(random)
		search.Constraint = pick(random, []backtrack.Constraint{nil, backtrack.ForwardChecking{}})
		search.Inference = pick(random, []backtrack.Inference{nil, backtrack.ArcConsistency{}})
		exact, e := must(search.Run(ctx, board)), must(search.Estimate(ctx, board, 1000, seed))
		compare(exact.Nodes, e.Nodes, e.NodesError)
		compare(exact.Solutions, e.Solutions, e.SolutionsError)
		compare(exact.NodesByDepth[3], e.NodesByDepth[3], e.NodesByDepthError[3])
	}
	bias, spread := sum/misses, math.Sqrt(squares/misses)
	if math.Abs(bias) > 0.3 || math.Abs(spread-1) > 0.25 {
		t.Errorf("the misses have a mean of %.2f and a spread of %.2f", bias, spread)
	}
}

func TestAStatedErrorIsSeldomFarOff(t *testing.T) {
	t.Parallel()
	const solutionsOf27 = 234907967154122528 // OEIS A000170
	for _, c := range []struct {
		strategy     backtrack.Strategy
		size, probes int
		truth        float64
	}{
		{nil, 27, 300, solutionsOf27}, {backtrack.MRV{}, 27, 300, solutionsOf27},
		{backtrack.MRV{}, 27, 800, solutionsOf27}, {nil, 12, 30, 14200},
	} {
		const seeds = 60
		off := 0
		for seed := range uint64(seeds) {
			e := must(backtrack.Search{Strategy: c.strategy}.Estimate(ctx, empty(c.size), c.probes, seed))
			if e.SolutionsError != nil {
				guess, _ := e.Solutions.Float64()
				if unit, _ := e.SolutionsError.Float64(); math.Abs(guess-c.truth) > 3*unit {
					off++
				}
			}
		}
		if 20*off > seeds {
			t.Errorf("%+v: %d of %d estimates are three errors off", c, off, seeds)
		}
	}
	e := must(backtrack.Search{}.Estimate(ctx, empty(27), 10_000, 0))
	expect(t, "errors at N=27", true, e.SolutionsError != nil && e.NodesError != nil)
	e = must(backtrack.Search{}.Estimate(ctx, empty(90), 300, 0))
	expect(t, "errors at N=90", true, e.SolutionsError == nil && e.NodesError == nil)
}

func TestCheckAcceptsExactlyTheSolutions(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(6), func(p puzzle, random *rand.Rand) string {
		board, solutions := boardOf(p), p.Solutions()
		var answers []backtrack.Answer
		lacking := uint64(len(solutions))
		candidates := drain(must(backtrack.Search{}.Start(empty(board.Size()))))
		for _, columns := range append(candidates, random.Perm(board.Size())) {
			var answer backtrack.Answer
			for row, col := range columns {
				answer.Queens = append(answer.Queens, square{row, col})
			}
			isSolution := slices.ContainsFunc(solutions, func(s []int) bool { return slices.Equal(s, columns) })
			if faults := slices.Collect(board.Check(answer)); isSolution != (faults == nil) {
				return fmt.Sprint(columns, " has the faults ", faults)
			}
			if isSolution && lacking > 1 {
				answers = append(answers, answer, answer)
				lacking--
			}
		}
		repeats := 0
		missing := must(board.CheckAll(ctx, slices.Values(answers), func(int, error) { repeats++ }))
		return cmp.Or(diff("missing", lacking, missing), diff("repeats", len(answers)/2, repeats))
	})
}

func TestSolveAgreesWithChecker(t *testing.T) {
	t.Parallel()
	forEach(t, 400, puzzlesUpTo(9), func(p puzzle, random *rand.Rand) string {
		solver := backtrack.Solver{Seed: random.Uint64N(3)}
		all, result := p.Solutions(), must(solver.Solve(ctx, boardOf(p)))
		isResult := func(columns []int) bool { return slices.Equal(columns, result.Solution.Columns()) }
		found := result.Status == backtrack.Solved && slices.ContainsFunc(all, isResult)
		proved := result.Status == backtrack.Exhausted && result.Solution == nil && len(all) == 0
		if !found && !proved {
			return fmt.Sprintf("%+v on %v", result, boardOf(p))
		}
		return diff("a second run", result, must(solver.Solve(ctx, boardOf(p))))
	})
}

func TestBoardsRoundTrip(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		size := random.IntN(1 + pick(random, []int{2, 4, 12, 80}))
		p := naive.Empty(size).Place(random, random.IntN(size+1))
		return p.Block(random, random.IntN(2)*random.IntN(3*size*size+1)) // half of them have no blocked square
	})
	forEach(t, 400, puzzles, func(p puzzle, _ *rand.Rand) string {
		board := boardOf(p)
		var fromText backtrack.Board
		check(fromText.UnmarshalText(must(board.MarshalText())))
		fault := cmp.Or(diff("text", board, &fromText), diff("JSON", board, throughJSON(board)))
		if board.Size() > 0 {
			fault = cmp.Or(
				fault,
				diff("String", board, parse(board.String())),
				diff("grid", board, must(backtrack.Parser{Blocked: "#"}.Parse(must(board.Grid()))).Board),
				diff("list", board.Columns(), parse(board.List()).Columns()),
			)
		}
		return fault
	})
}

func TestImagesKeepTheirSolutionsAndShareOneCanonicalBoard(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(8), func(p puzzle, _ *rand.Rand) string {
		board, solutions := boardOf(p), uint64(len(p.Solutions()))
		for _, image := range board.Images() {
			fault := cmp.Or(
				diff("count", solutions, must(backtrack.Count(ctx, image))),
				diff("canonical", board.Canonical(), image.Canonical()),
			)
			if fault != "" {
				return fault
			}
		}
		return ""
	})
}

func TestAttacksListsEachPairOnce(t *testing.T) {
	t.Parallel()
	forAll(t, 200, func(random *rand.Rand) string {
		queens := make([]square, random.IntN(10))
		want, got := map[backtrack.Attack]int{}, map[backtrack.Attack]int{}
		for i := range queens {
			b := square{Row: random.IntN(6), Col: random.IntN(6)}
			queens[i] = b
			for _, a := range queens[:i] {
				if dr, dc := a.Row-b.Row, a.Col-b.Col; dr == 0 || dc == 0 || dr*dr == dc*dc {
					want[backtrack.Attack{A: a, B: b}]++
				}
			}
		}
		for attack := range backtrack.Attacks(queens) {
			got[attack]++
		}
		return diff("attacks", want, got)
	})
}

// recursiveHanoi is the classic recursion.
func recursiveHanoi(disks int, from, to, via backtrack.Peg, emit func(backtrack.Move)) {
	if disks == 1 {
		emit(backtrack.Move{Disk: 1, From: from, To: to})
	} else if disks > 1 {
		recursiveHanoi(disks-1, from, via, to, emit)
		emit(backtrack.Move{Disk: disks, From: from, To: to})
		recursiveHanoi(disks-1, via, to, from, emit)
	}
}

func towers(disks, pegs int, from, to backtrack.Peg) (start, goal *backtrack.Position) {
	return must(backtrack.NewTower(disks, pegs, from)), must(backtrack.NewTower(disks, pegs, to))
}

// play checks that the way from start to goal is legal and has the given
// length, and that random access agrees with it at every move.
func play(start, goal *backtrack.Position, length uint64) string {
	h := must(between(start, goal))
	stacks := start.Stacks()
	var played uint64
	for move := range h.Moves() {
		from, to := stacks[move.From], stacks[move.To]
		if len(from) == 0 || from[len(from)-1] != move.Disk || len(to) > 0 && to[len(to)-1] <= move.Disk {
			return fmt.Sprint("illegal move ", move, " on ", stacks)
		}
		stacks[move.From], stacks[move.To] = from[:len(from)-1], append(to, move.Disk)
		played++
		if must(h.Move(played)) != move || !slices.EqualFunc(must(h.After(played)).Stacks(), stacks, slices.Equal) {
			return fmt.Sprint("random access to move ", played, " from ", start, " to ", goal)
		}
	}
	if played != length || h.Len() != length || !slices.EqualFunc(goal.Stacks(), stacks, slices.Equal) {
		return fmt.Sprintf("%v to %v: %d moves, Len %d, want %d; ends in %v",
			start, goal, played, h.Len(), length, stacks)
	}
	return ""
}

func TestHanoiEqualsTheRecursion(t *testing.T) {
	t.Parallel()
	journeys := generator(journey.simpler, func(random *rand.Rand) journey {
		return towerJourney(random, random.IntN(11), 3)
	})
	forEach(t, 100, journeys, func(j journey, _ *rand.Rand) string {
		disks, start, goal := len(j.start.pegOf), j.start.position(), j.goal.position()
		var want []backtrack.Move
		if disks > 0 {
			from, to := backtrack.Peg(j.start.pegOf[0]), backtrack.Peg(j.goal.pegOf[0])
			recursiveHanoi(disks, from, to, 3-from-to, func(m backtrack.Move) { want = append(want, m) })
		}
		h := must(between(start, goal))
		return cmp.Or(diff("moves", want, must(h.List())), play(start, goal, 1<<disks-1))
	})
}

func TestPositionsAcceptExactlyTheirLegalMoves(t *testing.T) {
	t.Parallel()
	layouts := generator(layout.simpler, func(random *rand.Rand) layout {
		return randomLayout(random, random.IntN(12), 3+random.IntN(4))
	})
	forEach(t, 200, layouts, func(l layout, _ *rand.Rand) string {
		pegs, position := l.pegs, l.position()
		var accepted []backtrack.Move
		for from := range backtrack.Peg(pegs) {
			for to := range backtrack.Peg(pegs) {
				moved := position.Clone()
				err := moved.Apply(backtrack.Move{From: from, To: to})
				if moved.Equal(position) != errors.Is(err, backtrack.ErrIllegal) {
					return fmt.Sprint(position, moved, err)
				}
				stack := must(backtrack.NewPosition(moved.Stacks())).Stacks()[to]
				if err == nil {
					accepted = append(accepted, backtrack.Move{Disk: stack[len(stack)-1], From: from, To: to})
				}
			}
		}
		return cmp.Or(
			diff("legal moves", accepted, position.LegalMoves()),
			diff("JSON", position, throughJSON(position)),
			diff("text", position, must(backtrack.ParsePosition(position.String()))),
			diff("Go's own printing", position, must(backtrack.ParsePosition(fmt.Sprint(position.Stacks())))),
		)
	})
}
