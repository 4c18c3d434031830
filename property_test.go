package backtrack_test

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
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

// A search on a wide board keeps counts of the legal squares up to date.
func TestKeptCountsStayRightOnWideBoards(t *testing.T) {
	t.Parallel()
	forAll(t, costly(40), func(random *rand.Rand) (fault string) {
		size := 65 + random.IntN(250)
		p := nearlySolved(random, size, pick(random, []int{size, size - 1, size / 2, 12}))
		search := backtrack.Search{Strategy: backtrack.MRV{}, MaxNodes: 40, Inference: pick(random, inferences)}
		ranks := random.IntN(2) == 0
		search.Order = backtrack.OrderFunc(func(b *backtrack.Board, line backtrack.Line, s square) int {
			if random.IntN(size/8) == 0 {
				col := backtrack.Col(s.Col)
				fault = cmp.Or(fault, diff("row", len(slices.Collect(b.LegalSquares(line))), b.NumLegal(line)),
					diff("column", len(slices.Collect(b.LegalSquares(col))), b.NumLegal(col)))
				if ranks {
					fault = cmp.Or(fault,
						diff("rank", squaresAttacked(b, s), backtrack.LeastConstraining{}.Rank(b, line, s)))
				}
			}
			return random.Int()
		})
		board := boardOf(p.Block(random, random.IntN(2)*size))
		if _, err := search.Run(ctx, board); !errors.Is(err, backtrack.ErrNodeLimit) {
			check(err)
		}
		return fault
	})
}

func squaresAttacked(b *backtrack.Board, queen square) (count int) {
	for row := range b.OpenRows() {
		for s := range b.LegalSquares(row) {
			down, right := s.Row-queen.Row, s.Col-queen.Col
			if s != queen && (down == 0 || right == 0 || down == right || down == -right) {
				count++
			}
		}
	}
	return count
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

// The figures are from an independent program that keeps its domains in bit masks.
func TestInferencesCountAsTheTextbookDoes(t *testing.T) {
	t.Parallel()
	for size, want := range map[int][]uint64{
		4:  {16, 8, 16, 8, 10, 5, 10, 5},
		6:  {130, 27, 118, 27, 44, 11, 44, 11},
		8:  {1724, 88, 1360, 75, 768, 20, 738, 20},
		9:  {7031, 34, 5399, 25, 3137, 15, 2961, 13},
		11: {127441, 40, 85939, 60, 41267, 16, 37213, 27},
	} {
		var got []uint64
		for _, inference := range []backtrack.Inference{backtrack.ForwardChecking{}, backtrack.ArcConsistency{}} {
			for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}} {
				search := backtrack.Search{Strategy: strategy, Inference: inference}
				got = append(got, must(search.Run(ctx, empty(size))).Nodes, must(search.First(ctx, empty(size))).Nodes)
			}
		}
		expect(t, fmt.Sprint("nodes at N=", size), want, got)
	}
}

func areAmazons(columns []int) bool {
	for row, col := range columns {
		for other := row + 1; other < len(columns); other++ {
			if area := (other - row) * (columns[other] - col); area == 2 || area == -2 {
				return false
			}
		}
	}
	return true
}

// The given queens are held to the rule too.
func TestARuleFindsExactlyTheSolutionsThatKeepIt(t *testing.T) {
	t.Parallel()
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		p := naive.Empty(10)
		p.Columns = pick(random, [][]int{{2, 5, 8, 0, 3, 6, 9, 1, 4, 7}, {0, 2, 5, 7, 9, 4, 8, 1, 3, 6}})
		for _, row := range random.Perm(10)[:random.IntN(10)] {
			p.Columns[row] = -1
		}
		return p
	})
	forEach(t, 150, puzzles, func(p puzzle, random *rand.Rand) string {
		want := slices.DeleteFunc(p.Solutions(), func(columns []int) bool { return !areAmazons(columns) })
		board := boardOf(p)
		if random.IntN(2) == 0 {
			board = backtrack.Widened(board)
		}
		for _, rule := range []backtrack.Search{
			{Constraint: noKnights}, {Constraint: backtrack.AllOf(backtrack.ArcConsistency{}, noKnights)},
			{Inference: knightMoves}, {Inference: knightMovesAndArcs},
		} {
			rule.Strategy, rule.Order = pick(random, strategies), pick(random, orders)
			got := sorted(drain(must(rule.Start(board))))
			hits := must(rule.Estimate(ctx, board, 5, 0)).Hits
			if d := diff("solutions", want, got); d != "" || len(want) == 0 && hits > 0 {
				return fmt.Sprintf("%+v: %d hits; %s", rule, hits, d)
			}
		}
		return ""
	})
	result := must(backtrack.Search{Constraint: noKnights}.Run(ctx, parse("1, 3, 0, 2")))
	expect(t, "a complete board that breaks the rule", backtrack.Stats{DeadEnds: 1}, result.Stats)
}

func TestAConstraintSeesEachGivenQueenBesideAllTheOthers(t *testing.T) {
	t.Parallel()
	forEach(t, 100, puzzlesUpTo(8), func(p puzzle, _ *rand.Rand) string {
		want, got := map[square][]int{}, map[square][]int{}
		for _, queen := range p.Queens() {
			others := slices.Clone(p.Columns)
			others[queen.Row] = -1
			want[square(queen)] = others
		}
		record := backtrack.ConstraintFunc(func(b *backtrack.Board, s square) bool {
			isGiven := p.Columns[s.Row] == s.Col
			if isGiven && errors.Is(b.Place(s), backtrack.ErrInvalid) { // The board must be read-only.
				got[s] = b.Columns()
			}
			return isGiven
		})
		must(backtrack.Search{Constraint: record}.Run(ctx, boardOf(p)))
		return diff("boards", want, got)
	})
}

// The inference strikes squares by a hash of each queen, so a test can tell what should be struck on any board.
func TestStrikesLastUntilTheirQueenIsTakenBack(t *testing.T) {
	t.Parallel()
	isStruckBy := func(queen, s square) bool { return (7*queen.Row+3*queen.Col+5*s.Row+s.Col*s.Col)%23 == 0 }
	puzzles := generator(simplerPuzzles, func(random *rand.Rand) puzzle {
		if random.IntN(8) == 0 {
			return naive.Empty(66).Block(random, 50)
		}
		return naive.Random(random, 9)
	})
	forEach(t, 60, puzzles, func(p puzzle, random *rand.Rand) string {
		search, board, fault := randomSearch(random), boardOf(p), ""
		search.MaxNodes = uint64(1500 / (1 + board.Size()))
		search.Inference = backtrack.InferenceFunc(func(b *backtrack.Board, queen square, strike func(square)) {
			for row := range b.OpenRows() {
				for col := -1; col <= b.Size(); col++ {
					if s := (square{row.Index, col}); isStruckBy(queen, s) {
						strike(s)
					}
				}
			}
		})
		look := func(e backtrack.Event) {
			clone, want := e.Board.Clone(), p.Clone()
			want.Columns = clone.Columns()
			queens := want.Queens()
			for row := range clone.OpenRows() {
				left := slices.DeleteFunc(slices.Collect(clone.LegalSquares(row)), func(s square) bool {
					strikes := func(queen naive.Square) bool { return isStruckBy(square(queen), s) }
					return slices.ContainsFunc(queens, strikes)
				})
				legal := slices.Collect(e.Board.LegalSquares(row))
				if !slices.Equal(left, legal) || len(left) != e.Board.NumLegal(row) {
					fault = fmt.Sprint("the legal squares of ", row, " on ", clone)
				}
			}
			if !boardOf(want).Equal(clone) || !slices.Equal(board.Blocked(), e.Board.Blocked()) {
				fault = "strikes show as blocked squares"
			}
		}
		search.OnNode, search.OnBacktrack = look, look
		_, _ = search.Run(ctx, board)
		return cmp.Or(fault, diff("the caller's board", boardOf(p), board))
	})
}

func TestLookingAheadDoesNotAllocatePerNode(t *testing.T) {
	for _, size := range []int{30, 70} {
		for _, search := range []backtrack.Search{
			{Constraint: backtrack.ForwardChecking{}}, {Constraint: backtrack.ArcConsistency{}},
			{Inference: backtrack.ForwardChecking{}}, {Inference: backtrack.ArcConsistency{}},
		} {
			search.MaxNodes = 2000
			run := must(search.Start(empty(size)))
			if allocations := testing.AllocsPerRun(1, func() { drain(run) }); allocations > 20 {
				t.Errorf("N=%d, %+v: %v allocations in 2000 nodes", size, search, allocations)
			}
		}
	}
}

func TestAMisbehavingInference(t *testing.T) {
	t.Parallel()
	result, err := backtrack.Search{Inference: backtrack.InferenceFunc(nil)}.Run(ctx, empty(4))
	wantError(t, err, backtrack.ErrStrategy, "the inference panicked")
	expect(t, "status", backtrack.Failed, result.Status)

	var kept func(square)
	search := backtrack.Search{
		Inference: backtrack.InferenceFunc(func(_ *backtrack.Board, queen square, strike func(square)) {
			kept = strike
			strike(queen)
		}),
		OnNode: func(backtrack.Event) { kept(square{7, 3}) },
	}
	expect(t, "solutions after strikes that do not count", 92, must(search.Run(ctx, empty(8))).Solutions)
}

func TestATraceWithAnInferenceIsThatOfTheSearch(t *testing.T) {
	t.Parallel()
	animation := func(search backtrack.Search) string {
		trace := must(search.Trace(ctx, empty(6)))
		expect(t, "result", must(search.Run(ctx, empty(6))), trace.Result)
		var svg strings.Builder
		check(trace.WriteAnimation(&svg))
		return svg.String()
	}
	const shading = "struck out"
	withStrikes := animation(backtrack.Search{Inference: backtrack.ArcConsistency{}})
	expect(t, "shading", true, strings.Contains(withStrikes, shading))
	expect(t, "shading without strikes", false, strings.Contains(animation(backtrack.Search{}), shading))
}

func TestAnEventKeepsItsLine(t *testing.T) {
	t.Parallel()
	var events []backtrack.Event
	var want, got []backtrack.Line
	keep := func(e backtrack.Event) { events, want = append(events, e), append(want, e.Line()) }
	search := backtrack.Search{Strategy: backtrack.MRVLines{}, OnNode: keep, OnDeadEnd: keep, OnBacktrack: keep}
	must(search.Run(ctx, empty(7)))
	for _, e := range events {
		got = append(got, e.Line())
	}
	expect(t, "lines", want, got)
}

type solveFunc = func(context.Context, *backtrack.Board) (backtrack.Result, error)

func drivers(search backtrack.Search) map[string]solveFunc {
	return map[string]solveFunc{
		"restarts":            backtrack.Restarts{Search: search, Cutoffs: backtrack.Luby(1)}.Solve,
		"limited discrepancy": backtrack.LimitedDiscrepancy{Search: search}.Solve,
	}
}

func TestDriversSolveWhatCanBeSolvedAndKeepToTheNodeLimit(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, random *rand.Rand) string {
		search, board := randomSearch(random), boardOf(p)
		search.Constraint, search.Inference = pick(random, constraints), pick(random, inferences)
		all := drain(must(search.Start(board)))
		for name := range drivers(search) {
			r := newRecorder()
			result := must(drivers(r.watch(search))[name](ctx, board))
			isResult := func(columns []int) bool { return slices.Equal(columns, result.Solution.Columns()) }
			found := result.Status == backtrack.Solved && slices.ContainsFunc(all, isResult)
			proved := result.Status == backtrack.Exhausted && result.Solution == nil && len(all) == 0
			if fault := cmp.Or(r.fault, diff("counts", r.stats, result.Stats)); fault != "" || !found && !proved {
				return fmt.Sprintf("%s: %+v %s", name, result, fault)
			}
			if result.Nodes > 1 {
				limited := search
				limited.MaxNodes = 1 + random.Uint64N(result.Nodes-1)
				part, err := drivers(limited)[name](ctx, board)
				if part.Status != backtrack.Stopped || part.Nodes != limited.MaxNodes || err == nil {
					return fmt.Sprintf("%s within %d nodes: %+v, %v", name, limited.MaxNodes, part, err)
				}
			}
		}
		return ""
	})
}

// discrepancyRound is one round of limited discrepancy search in row order, as a recursion.
func discrepancyRound(p puzzle, budget int, nodes *uint64) (isSolved, hasCut bool) {
	row := slices.Index(p.Columns, -1)
	if row < 0 {
		return true, false
	}
	for col := range p.Columns {
		if !p.Allows(row, col) {
			continue
		}
		if budget < 0 {
			return false, true
		}
		*nodes++
		p.Columns[row] = col
		isSolved, cutBelow := discrepancyRound(p, budget, nodes)
		if isSolved {
			return true, false
		}
		p.Columns[row] = -1
		hasCut = hasCut || cutBelow
		budget--
	}
	return false, hasCut
}

func TestLimitedDiscrepancyAgreesWithARecursion(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(9), func(p puzzle, _ *rand.Rand) string {
		got := must(backtrack.LimitedDiscrepancy{}.Solve(ctx, boardOf(p)))
		p = p.Clone()
		var nodes uint64
		for budget := 0; ; budget++ {
			if isSolved, hasCut := discrepancyRound(p, budget, &nodes); isSolved {
				return cmp.Or(diff("nodes", nodes, got.Nodes), diff("solution", p.Columns, got.Solution.Columns()))
			} else if !hasCut {
				return diff("nodes", nodes, got.Nodes)
			}
		}
	})
}

func TestEachRoundKeepsToThePathsWithinItsCost(t *testing.T) {
	t.Parallel()
	costs := []func([]int) int{
		slices.Max[[]int],
		func(ranks []int) int { return len(ranks) },
		func(ranks []int) int { return 1000 + 2*slices.Max(ranks) + ranks[0] },
	}
	forEach(t, 200, puzzlesUpTo(7), func(p puzzle, random *rand.Rand) string {
		cost := pick(random, costs)
		got := must(backtrack.LimitedDiscrepancy{Cost: cost}.Solve(ctx, boardOf(p)))
		var nodes uint64
		var round func(p puzzle, ranks []int, budget int) (isSolved, hasCut bool)
		round = func(p puzzle, ranks []int, budget int) (isSolved, hasCut bool) {
			row := slices.Index(p.Columns, -1)
			ranks = append(slices.Clone(ranks), 0)
			for col := 0; row >= 0 && col < len(p.Columns) && !isSolved; col++ {
				if !p.Allows(row, col) {
					continue
				}
				if cost(ranks) > budget {
					return false, true
				}
				nodes++
				next := p.Clone()
				next.Columns[row] = col
				solved, cut := round(next, ranks, budget)
				isSolved, hasCut = solved, hasCut || cut
				ranks[len(ranks)-1]++
			}
			return isSolved || row < 0, hasCut
		}
		for budget := 0; ; budget++ {
			if isSolved, hasCut := round(p, nil, budget); isSolved || !hasCut {
				return cmp.Or(diff("nodes", nodes, got.Nodes), diff("solved", isSolved, got.Solution != nil))
			}
		}
	})
}

func TestRestartsShuffleUnlessTheRunsMayDifferAnyway(t *testing.T) {
	t.Parallel()
	nodes := func(search backtrack.Search) uint64 {
		return must(backtrack.Restarts{Search: search}.Solve(ctx, empty(14))).Nodes
	}
	shuffled, ascending := nodes(backtrack.Search{Order: backtrack.Shuffled{}}), nodes(backtrack.Search{Order: backtrack.Ascending{}})
	expect(t, "the orders differ", true, shuffled < ascending)
	expect(t, "no order", shuffled, nodes(backtrack.Search{OnNode: func(backtrack.Event) {}}))
	for _, own := range []backtrack.Search{
		{Strategy: topDown{}}, {Constraint: avoiding{square{-1, 0}}},
		{Constraint: backtrack.AllOf(backtrack.ForwardChecking{}, avoiding{})}, {Inference: avoiding{}},
	} {
		ordered := own
		ordered.Order = backtrack.Ascending{}
		expect(t, fmt.Sprintf("%+v", own), nodes(ordered), nodes(own))
	}
}

func TestATraceShowsEachRunOrRoundApart(t *testing.T) {
	t.Parallel()
	type branch struct {
		Name     string
		Children []branch
	}
	var size func(branch) uint64
	size = func(b branch) (nodes uint64) {
		for _, child := range b.Children {
			nodes += 1 + size(child)
		}
		return nodes
	}
	forEach(t, 60, puzzlesUpTo(7), func(p puzzle, random *rand.Rand) string {
		search, board := randomSearch(random), boardOf(p)
		search.Constraint, search.Inference = pick(random, constraints), pick(random, inferences)
		search.MaxNodes = 500
		restarts := backtrack.Restarts{Search: search, Cutoffs: backtrack.Luby(1)}
		solve, record, name, first := restarts.Solve, restarts.Trace, "run ", 1
		if rounds := (backtrack.LimitedDiscrepancy{Search: search}); random.IntN(2) == 0 {
			solve, record, name, first = rounds.Solve, rounds.Trace, "round ", 0
		}
		want, wantErr := solve(ctx, board)
		trace, err := record(ctx, board)
		var text, picture, film strings.Builder
		check(cmp.Or(trace.WriteJSON(&text), trace.WriteSVG(&picture), trace.WriteAnimation(&film)))
		var got struct{ Trees []branch }
		check(json.Unmarshal([]byte(text.String()), &got))
		var nodes uint64
		for i, tree := range got.Trees {
			label := fmt.Sprint(name, first+i)
			if tree.Name != label || !strings.Contains(picture.String(), ">"+label+"<") ||
				!strings.Contains(film.String(), "start "+label) {
				return "no tree is named " + label
			}
			nodes += size(tree)
		}
		return cmp.Or(diff("result", want, trace.Result), diff("nodes", want.Nodes, nodes),
			diff("error", wantErr == nil, err == nil))
	})

	stuck := backtrack.Restarts{Search: backtrack.Search{Order: backtrack.Ascending{}}}
	trace, err := stuck.Trace(ctx, empty(30))
	wantError(t, err, backtrack.ErrNodeLimit, "")
	expect(t, "the nodes of the longest trace", backtrack.MaxTraceNodes, trace.Result.Nodes)
}

// A refused square has no rank, and to leave it out is no reason for another round.
func TestLimitedDiscrepancyTakesARefusedSquareForABlockedOne(t *testing.T) {
	t.Parallel()
	forEach(t, 200, puzzlesUpTo(8), func(p puzzle, _ *rand.Rand) string {
		blocked := boardOf(p)
		rule := backtrack.ConstraintFunc(func(_ *backtrack.Board, s square) bool { return !blocked.IsBlocked(s) })
		driver := backtrack.LimitedDiscrepancy{Search: backtrack.Search{Constraint: rule}}
		want := must(backtrack.LimitedDiscrepancy{}.Solve(ctx, blocked))
		got := must(driver.Solve(ctx, boardOf(puzzle{Columns: p.Columns})))
		return cmp.Or(diff("status", want.Status, got.Status), diff("nodes", want.Nodes, got.Nodes))
	})
}

// runsOf returns the first nodes of each run of a search with restarts, and how many dead ends each run had.
func runsOf(t *testing.T, seed uint64, cutoffs ...uint64) (openings []string, deadEnds []uint64) {
	search := backtrack.Search{
		Order: backtrack.Shuffled{Seed: seed},
		OnNode: func(e backtrack.Event) {
			if e.Depth == 1 {
				openings, deadEnds = append(openings, ""), append(deadEnds, 0)
			}
			if e.Depth <= 5 {
				openings[len(openings)-1] += e.Square.String()
			}
		},
		OnDeadEnd: func(backtrack.Event) { deadEnds[len(deadEnds)-1]++ },
	}
	result, err := backtrack.Restarts{Search: search, Cutoffs: slices.Values(cutoffs)}.Solve(ctx, empty(100))
	wantError(t, err, backtrack.ErrNodeLimit, "no more cut-offs")
	expect(t, "status", backtrack.Stopped, result.Status)
	return openings, deadEnds
}

func TestEachRunEndsAtItsCutoffAndHasAnOrderOfItsOwn(t *testing.T) {
	t.Parallel()
	var all []string
	for seed := range uint64(3) {
		openings, deadEnds := runsOf(t, seed, 3, 1, 7, 2)
		expect(t, "dead ends", []uint64{3, 1, 7, 2}, deadEnds)
		all = append(all, openings...)

		first := ""
		record := func(e backtrack.Event) { first += e.Square.String() }
		_, _ = backtrack.Search{Order: backtrack.Shuffled{Seed: seed}, MaxNodes: 5, OnNode: record}.Run(ctx, empty(100))
		expect(t, "the first run", first, openings[0])
	}
	slices.Sort(all)
	expect(t, "different runs", 12, len(slices.Compact(all)))

	_, err := backtrack.Restarts{Cutoffs: slices.Values([]uint64{0})}.Solve(ctx, empty(8))
	wantError(t, err, backtrack.ErrInvalid, "at least 1")
}
