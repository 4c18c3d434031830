package backtrack_test

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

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
		return cmp.Or(diff("result", want, trace.Result), diff("nodes", want.Nodes, nodes), diff("error", wantErr == nil, err == nil))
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
