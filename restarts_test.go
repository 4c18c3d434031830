package backtrack_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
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
