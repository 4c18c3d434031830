package backtrack_test

import (
	"context"
	"fmt"
	"slices"

	"github.com/backtrack/backtrack"
)

// Russell and Norvig assign first and infer afterwards, so they count a square that
// forward checking refuses.
func Example_textbookForwardChecking() {
	board, _ := backtrack.NewBoard(8)
	for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, backtrack.MRV{}} {
		assignments := 0
		count := func(backtrack.Event) { assignments++ }
		search := backtrack.Search{
			Strategy:   strategy,
			Constraint: backtrack.ForwardChecking{},
			OnNode:     count,
			OnRefuse:   count,
		}
		_, _ = search.Run(context.Background(), board)
		all := assignments
		assignments = 0
		_, _ = search.First(context.Background(), board)
		fmt.Printf("%T: %d for all, %d for the first\n", strategy, all, assignments)
	}
	// Output:
	// backtrack.RowOrder: 1724 for all, 88 for the first
	// backtrack.MRV: 1360 for all, 75 for the first
}

// prunedDomains returns what arc consistency leaves of each open row. If one
// row empties, they all do.
func prunedDomains(b *backtrack.Board) map[int][]backtrack.Square {
	domains := map[int][]backtrack.Square{}
	var changed []int // the queue of AC-3
	for row := range b.OpenRows() {
		domains[row.Index] = slices.Collect(b.LegalSquares(row))
		changed = append(changed, row.Index)
	}
	for ; len(changed) > 0; changed = changed[1:] {
		lacksSupport := func(s backtrack.Square) bool {
			return !slices.ContainsFunc(domains[changed[0]], func(t backtrack.Square) bool {
				return s.Col != t.Col && s.Row+s.Col != t.Row+t.Col && s.Row-s.Col != t.Row-t.Col
			})
		}
		for row, domain := range domains {
			if row != changed[0] && slices.ContainsFunc(domain, lacksSupport) {
				domains[row] = slices.DeleteFunc(domain, lacksSupport)
				changed = append(changed, row)
			}
		}
	}
	return domains
}

// The textbook's arc consistency tries every square that is still in its row's pruned
// domain, and only then infers. Its MRV ranks the rows by those domains.
func Example_textbookArcConsistency() {
	inDomain := backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
		return slices.Contains(prunedDomains(b)[s.Row], s)
	})
	smallestDomain := backtrack.StrategyFunc(func(b *backtrack.Board) backtrack.Line {
		domains := prunedDomains(b)
		return slices.MinFunc(slices.Collect(b.OpenRows()), func(x, y backtrack.Line) int {
			return len(domains[x.Index]) - len(domains[y.Index])
		})
	})
	board, _ := backtrack.NewBoard(8)
	for _, strategy := range []backtrack.Strategy{backtrack.RowOrder{}, smallestDomain} {
		search := backtrack.Search{Strategy: strategy, Constraint: inDomain}
		all, _ := search.Run(context.Background(), board)
		first, _ := search.First(context.Background(), board)
		fmt.Println(all.Nodes, "for all,", first.Nodes, "for the first")
	}
	// Output:
	// 768 for all, 20 for the first
	// 738 for all, 20 for the first
}

// OEIS A140450 counts every square that row order tries, legal or not. A queen is taken
// back after the whole row below it was tried, and one that stays after those to its left.
func Example_squaresTried() {
	board, _ := backtrack.NewBoard(8)
	result, _ := backtrack.Search{}.First(context.Background(), board)
	tried := int(result.Backtracks) * board.Size()
	for _, col := range result.Solution.Columns() {
		tried += col + 1
	}
	fmt.Println(tried, "squares for", result.Nodes, "nodes")
	// Output: 876 squares for 113 nodes
}
