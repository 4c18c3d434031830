package backtrack_test

// These benchmarks are for users of the package. Their names are key=value, so benchstat can
// compare by any key. Those of the kernels, the reader and the methods of Solve are in internal.

import (
	"context"
	"fmt"
	"io"
	"slices"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

// benchmark times some work, and reports its allocations and how many of a unit it returns.
func benchmark(b *testing.B, name, unit string, work func() uint64) {
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		var done uint64
		for b.Loop() {
			done += work()
		}
		b.ReportMetric(float64(done)/float64(b.N), unit+"/op")
	})
}

func benchmarkSearch(b *testing.B, name string, search backtrack.Search, size int) {
	board := empty(size)
	benchmark(b, name, "nodes", func() uint64 { return must(search.Run(ctx, board)).Nodes })
}

// topDown is row order as a user would write it.
type topDown struct{}

func (topDown) Next(b *backtrack.Board) backtrack.Line {
	for row := range b.OpenRows() {
		return row
	}
	return backtrack.Line{}
}

var benchmarkStrategies = []struct {
	name string
	backtrack.Strategy
}{{"row", backtrack.RowOrder{}}, {"mrv", backtrack.MRV{}}, {"own", topDown{}}}

func BenchmarkAllSolutions(b *testing.B) {
	for _, s := range benchmarkStrategies {
		for _, size := range []int{8, 12, 14} {
			name := fmt.Sprintf("strategy=%s/n=%d", s.name, size)
			benchmarkSearch(b, name, backtrack.Search{Strategy: s.Strategy}, size)
		}
	}
}

func BenchmarkFirstSolution(b *testing.B) {
	for _, s := range benchmarkStrategies[:2] {
		search := backtrack.Search{Strategy: s.Strategy, MaxSolutions: 1}
		for _, size := range []int{8, 20, 27} {
			benchmarkSearch(b, fmt.Sprintf("strategy=%s/order=ascending/n=%d", s.name, size), search, size)
		}
	}
	search := backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.CenterOut{}, MaxSolutions: 1}
	benchmarkSearch(b, "strategy=mrv/order=center-out/n=1000", search, 1000)
}

func BenchmarkInference(b *testing.B) {
	const size = 13
	benchmarkSearch(b, "rule=none/as=none/n=13", backtrack.Search{}, size)
	benchmarkSearch(b, "rule=fc/as=inference/n=13", backtrack.Search{Inference: backtrack.ForwardChecking{}}, size)
	benchmarkSearch(b, "rule=fc/as=constraint/n=13", backtrack.Search{Constraint: backtrack.ForwardChecking{}}, size)
	benchmarkSearch(b, "rule=mac/as=inference/n=13", backtrack.Search{Inference: backtrack.ArcConsistency{}}, size)
	benchmarkSearch(b, "rule=mac/as=constraint/n=13", backtrack.Search{Constraint: backtrack.ArcConsistency{}}, size)
}

func BenchmarkWorkers(b *testing.B) {
	for _, s := range slices.Delete(slices.Clone(benchmarkStrategies), 1, 2) {
		for _, workers := range []int{1, 2} {
			search := backtrack.Search{Strategy: s.Strategy, Workers: workers}
			benchmarkSearch(b, fmt.Sprintf("strategy=%s/workers=%d/n=15", s.name, workers), search, 15)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	solve := func(name string, board *backtrack.Board) {
		benchmark(b, name, "nodes", func() uint64 { return must(backtrack.Solve(ctx, board)).Nodes })
	}
	solve("board=empty/n=1000000", empty(1_000_000))
	solve("board=100-given/n=10000", boardOf(withGivenQueens(10_000, 1)))
	solve("board=half-given/n=1000000", boardOf(withOpenRows(1_000_000, 500_000, 1)))
	solve("board=95-percent-blocked/n=300", boardOf(naive.BlockedAtRandom(300, 0.95, 1)))

	var seed uint64
	benchmark(b, "board=empty/draw=uniform/n=14", "solutions", func() uint64 {
		seed++ // Seeds differ in cost.
		return must(backtrack.Solver{Seed: seed, Uniform: true}.Solve(ctx, empty(14))).Solutions
	})
}

func BenchmarkLeast(b *testing.B) {
	for _, size := range []int{27, 46, 62} {
		benchmark(b, fmt.Sprint("n=", size), "nodes", func() uint64 {
			return must(backtrack.Solver{Least: true}.Solve(ctx, empty(size))).Nodes
		})
	}
}

// BenchmarkPublishedBoards decides the first seven blocked boards of CSPLib for each of n=48, 50 and 56.
func BenchmarkPublishedBoards(b *testing.B) {
	files, rows := dataArchive(b, "csplib/blocked.tar.gz"), dataRows(b, "csplib/blocked.tsv")
	benchmark(b, "boards=21", "nodes", func() (nodes uint64) {
		for _, row := range slices.Concat(rows[50:57], rows[100:107], rows[150:157]) {
			nodes += must(backtrack.Solve(ctx, parse(files[row[0]]))).Nodes
		}
		return nodes
	})
}

func BenchmarkCount(b *testing.B) {
	for _, c := range []struct{ size, workers int }{{8, 1}, {14, 1}, {18, 1}, {18, 2}} {
		benchmark(b, fmt.Sprintf("workers=%d/n=%d", c.workers, c.size), "solutions", func() uint64 {
			return total(backtrack.Counter{Workers: c.workers}, empty(c.size))
		})
	}
}

// sink keeps the compiler from dropping work whose result is unused.
var sink int

func BenchmarkHanoi(b *testing.B) {
	const disks = 25
	h := must(backtrack.NewHanoi(disks))
	benchmark(b, "way=iterator/disks=25", "moves", func() uint64 {
		sum := 0
		for m := range h.Moves() {
			sum += m.Disk + int(m.From) - int(m.To)
		}
		sink = sum
		return h.Len()
	})
	benchmark(b, "way=recursion/disks=25", "moves", func() uint64 {
		sum := 0
		recursiveHanoi(disks, backtrack.Left, backtrack.Right, backtrack.Center, func(m backtrack.Move) {
			sum += m.Disk + int(m.From) - int(m.To)
		})
		sink = sum
		return h.Len()
	})
	benchmark(b, "way=write/disks=25", "moves", func() uint64 {
		check(h.Write(io.Discard, backtrack.NotationLines))
		return h.Len()
	})
}

// BenchmarkHanoiSearch goes from a tower to one move past another, which is about the longest way.
func BenchmarkHanoiSearch(b *testing.B) {
	for _, c := range []struct{ disks, pegs int }{{13, 4}, {11, 5}, {10, 6}} {
		start, goal := towers(c.disks, c.pegs, 1, 0)
		check(goal.Apply(backtrack.Move{From: 0, To: 2}))
		benchmark(b, fmt.Sprintf("pegs=%d/disks=%d", c.pegs, c.disks), "moves", func() uint64 {
			return must(backtrack.NewHanoiBetween(ctx, start, goal)).Len()
		})
	}
}

// BenchmarkDeadline reports how long after its deadline the slowest kind of work returns.
func BenchmarkDeadline(b *testing.B) {
	var latest time.Duration
	for b.Loop() {
		for _, work := range endless {
			deadline := time.Now().Add(50 * time.Millisecond)
			ctx, cancel := context.WithDeadline(ctx, deadline)
			_ = work(ctx)
			latest = max(latest, time.Since(deadline))
			cancel()
		}
	}
	b.ReportMetric(latest.Seconds()*1000, "worst-ms-late")
}
