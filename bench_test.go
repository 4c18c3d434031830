package backtrack_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/naive"
)

// textbook is the baseline: the three-bitmask recursion, with no symmetry.
func textbook(all, cols, left, right uint32) uint64 {
	if cols == all {
		return 1
	}
	var solutions uint64
	for free := all &^ (cols | left | right); free != 0; free &= free - 1 {
		queen := free & -free
		solutions += textbook(all, cols|queen, (left|queen)<<1, (right|queen)>>1)
	}
	return solutions
}

// topDown is row order as a user would write it.
type topDown struct{}

func (topDown) Next(b *backtrack.Board) backtrack.Line {
	for row := range b.OpenRows() {
		return row
	}
	return backtrack.Line{}
}

// measure runs work, which returns how many of unit it did, and reports their rate.
func measure(b *testing.B, name, unit string, work func() uint64) {
	b.Run(name, func(b *testing.B) {
		var done uint64
		for b.Loop() {
			done += work()
		}
		b.ReportMetric(float64(done)/b.Elapsed().Seconds(), unit+"/s")
	})
}

// BenchmarkSearch finds all solutions of N=14 on one thread, and then makes the
// whole default report on every core.
func BenchmarkSearch(b *testing.B) {
	const size, rowOrderNodes = 14, 27_358_552
	measure(b, "textbook", "nodes", func() uint64 {
		sink = int(textbook(1<<size-1, 0, 0, 0))
		return rowOrderNodes
	})
	all := func(ctx context.Context, search backtrack.Search) func() uint64 {
		return func() uint64 { return must(search.Run(ctx, empty(size))).Nodes }
	}
	deepest := 0
	onNode := backtrack.Search{OnNode: func(e backtrack.Event) { deepest = max(deepest, e.Depth) }}
	measure(b, "row", "nodes", all(ctx, backtrack.Search{}))
	measure(b, "OnNode", "nodes", all(ctx, onNode))
	measure(b, "OnNode-cancelable", "nodes", all(b.Context(), onNode))
	measure(b, "mrv", "nodes", all(ctx, backtrack.Search{Strategy: backtrack.MRV{}}))
	measure(b, "outside", "nodes", all(ctx, backtrack.Search{Strategy: topDown{}}))
	measure(b, "report", "nodes", func() (nodes uint64) {
		contenders := []backtrack.Contender{{}, {Strategy: backtrack.MRV{}}}
		for _, s := range must(backtrack.Comparison{Contenders: contenders, MaxAll: 14, MaxFirst: 27}.Run(ctx)).Series {
			nodes += s.SumAll.Nodes + s.SumFirst.Nodes
		}
		return nodes
	})
}

// BenchmarkKernels counts N=16 on one thread.
func BenchmarkKernels(b *testing.B) {
	const size = 16
	measure(b, "textbook", "solutions", func() uint64 { return textbook(1<<size-1, 0, 0, 0) })
	for _, k := range kernels() {
		if !k.supported {
			b.Run(k.String(), func(b *testing.B) { b.Skip("this processor cannot run the kernel") })
			continue
		}
		measure(b, k.String(), "solutions", func() uint64 { return total(k.counter(1), empty(size)) })
	}
}

// BenchmarkCount counts N=19, and then two boards without symmetry.
func BenchmarkCount(b *testing.B) {
	count := func(name string, c backtrack.Counter, board *backtrack.Board) {
		measure(b, name, "solutions", func() uint64 { return total(c, board) })
	}
	one := backtrack.Counter{Workers: 1}
	count("one-worker", one, empty(19))
	count("two-workers", backtrack.Counter{Workers: 2}, empty(19))
	count("unique", backtrack.Counter{Workers: 1, Unique: true}, empty(19))
	count("18-one-queen", one, parse("n = 18; f7"))
	count("18-blocked", one, boardOf(naive.Empty(18).Block(rand.New(rand.NewPCG(1, 0)), 16)))
}

// BenchmarkSmallBoard shows that Count has no start-up cost to speak of.
func BenchmarkSmallBoard(b *testing.B) {
	board := empty(8)
	measure(b, "Search", "nodes", func() uint64 { return must(backtrack.Search{}.Run(ctx, board)).Nodes })
	measure(b, "Count", "solutions", func() uint64 { return must(backtrack.Count(ctx, board)) })
}

// BenchmarkParts reports how much longer than the mean the slowest of 16 parts of N=20 takes.
func BenchmarkParts(b *testing.B) {
	const parts = 16
	times := make([]time.Duration, parts)
	for b.Loop() {
		for part := range times {
			start := time.Now()
			must(backtrack.Counter{Workers: 1, Part: part, Parts: parts}.Count(ctx, empty(20)))
			times[part] += time.Since(start)
		}
	}
	b.ReportMetric(parts*float64(slices.Max(times))/float64(b.Elapsed()), "slowest/mean")
}

// BenchmarkCancel reports how long after its deadline each kind of work returns.
func BenchmarkCancel(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(endless)) {
		b.Run(name, func(b *testing.B) {
			var late []time.Duration
			for b.Loop() {
				deadline := time.Now().Add(50 * time.Millisecond)
				ctx, cancel := context.WithDeadline(ctx, deadline)
				_ = endless[name](ctx)
				late = append(late, time.Since(deadline))
				cancel()
			}
			b.ReportMetric(slices.Max(late).Seconds()*1000, "worst-ms-late")
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	measure(b, "mrv-center-out-1000", "nodes", func() uint64 {
		search := backtrack.Search{Strategy: backtrack.MRV{}, Order: backtrack.CenterOut{}}
		return must(search.First(ctx, empty(1000))).Nodes
	})
	for _, size := range []int{100_000, 1_000_000} {
		measure(b, fmt.Sprint("empty-", size), "queens", func() uint64 {
			return uint64(must(backtrack.Solve(ctx, empty(size))).Solution.Size())
		})
	}
	solve := func(name string, count int, board func(seed uint64) *backtrack.Board) {
		b.Run(name, func(b *testing.B) {
			var boards []*backtrack.Board
			for seed := range uint64(count) {
				boards = append(boards, board(seed))
			}
			b.ReportAllocs()
			var slowest time.Duration
			for i := 0; b.Loop(); i++ {
				start := time.Now()
				must(backtrack.Solve(ctx, boards[i%count]))
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
	solve("100-given-10000", 20, func(seed uint64) *backtrack.Board { return boardOf(withGivenQueens(10_000, seed)) })
	for _, percent := range []int{5, 50, 95} {
		for _, size := range []int{100_000, 1_000_000} {
			open := size - size/100*percent
			solve(fmt.Sprintf("%d%%-given-%d", percent, size), 1, func(uint64) *backtrack.Board {
				return boardOf(withOpenRows(size, open, 1))
			})
		}
	}
	for _, c := range []struct{ size, percent int }{{100, 88}, {300, 92}, {300, 95}, {1000, 95}, {1000, 98}} {
		name := fmt.Sprintf("%d%%-blocked-%d", c.percent, c.size)
		solve(name, min(20, 3000/c.size), func(seed uint64) *backtrack.Board {
			return boardOf(naive.BlockedAtRandom(c.size, float64(c.percent)/100, seed))
		})
	}
}

// BenchmarkShapes solves each board, or proves it dead, with one seed after another.
func BenchmarkShapes(b *testing.B) {
	for _, size := range []int{40, 90, 300, 1000} {
		for _, shape := range naive.Shapes() {
			b.Run(fmt.Sprint(shape.Name, "-", size), func(b *testing.B) {
				board := boardOf(shape.Puzzle(size))
				for seed := uint64(0); b.Loop(); seed++ {
					must(backtrack.Solver{Seed: seed}.Solve(ctx, board))
				}
			})
		}
	}
}

// BenchmarkBlocked decides the first seven CSPLib boards each of n=48, 50 and 56.
func BenchmarkBlocked(b *testing.B) {
	files, rows := dataArchive(b, "csplib/blocked.tar.gz"), dataRows(b, "csplib/blocked.tsv")
	measure(b, "21-boards", "nodes", func() (nodes uint64) {
		for _, row := range slices.Concat(rows[50:57], rows[100:107], rows[150:157]) {
			nodes += must(backtrack.Solve(ctx, parse(files[row[0]]))).Nodes
		}
		return nodes
	})
}

func BenchmarkParse(b *testing.B) {
	for _, c := range []struct{ name, text string }{
		{"list-100000", must(backtrack.Solve(ctx, empty(100_000))).Solution.List()},
		{"list-1000000", must(backtrack.Solve(ctx, empty(1_000_000))).Solution.List()},
		{"grid-1000", strings.Repeat(strings.Repeat(".#", 500)+"\n", 1000)},
	} {
		measure(b, c.name, "bytes", func() uint64 {
			parse(c.text)
			return uint64(len(c.text))
		})
	}
}

// BenchmarkHanoi makes the moves of 25 disks.
func BenchmarkHanoi(b *testing.B) {
	const disks = 25
	h := must(backtrack.NewHanoi(disks))
	measure(b, "iterator", "moves", func() uint64 {
		sum := 0
		for m := range h.Moves() {
			sum += m.Disk + int(m.From) - int(m.To)
		}
		sink = sum
		return h.Len()
	})
	measure(b, "recursion", "moves", func() uint64 {
		sum := 0
		recursiveHanoi(disks, backtrack.Left, backtrack.Right, backtrack.Center, func(m backtrack.Move) {
			sum += m.Disk + int(m.From) - int(m.To)
		})
		sink = sum
		return h.Len()
	})
	null := must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	defer func() { check(null.Close()) }()
	measure(b, "write", "moves", func() uint64 {
		check(h.Write(null, backtrack.NotationLines))
		return h.Len()
	})
}

// sink keeps the compiler from dropping work whose result is unused.
var sink int

// Seeds differ in cost: a draw counts under each square of the top row that it passes.
func BenchmarkUniform(b *testing.B) {
	for _, size := range []int{12, 14, 16} {
		b.Run(fmt.Sprint("N=", size), func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				must(backtrack.Solver{Seed: seed, Uniform: true}.Solve(ctx, empty(size)))
			}
		})
	}
}

// Each is one move into a whole tower, so the way is about the longest.
func BenchmarkHint(b *testing.B) {
	for _, size := range [][2]int{{12, 4}, {13, 4}, {11, 5}, {10, 6}} {
		start, goal := towers(size[0], size[1], 0, 1)
		check(start.Apply(backtrack.Move{From: 0, To: 2}))
		b.Run(fmt.Sprintf("disks=%d/pegs=%d", size[0], size[1]), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				must(between(goal, start))
			}
		})
	}
}
