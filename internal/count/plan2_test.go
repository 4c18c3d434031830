package count

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"testing"
)

func mustPlan(name string, b *Board, parts int) Plan {
	p, err := NewPlan(context.Background(), name, b, parts)
	if err != nil {
		panic(err)
	}
	return p
}

// isSlow reports whether to add what is slow and seldom fails.
func isSlow() bool { return os.Getenv("BACKTRACK_SLOW") != "" }

// byEffort returns one of three values: for -short, for a plain run, and for a slow one.
func byEffort(short, plain, slow int) int {
	switch {
	case testing.Short():
		return short
	case isSlow():
		return slow
	}
	return plain
}

func TestPlan2IsAsReleased(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		parts int
		pin
	}{
		{1, pin{1, nil, 0, 1, "d6b856bf1cf66d9e"}},
		{1, pin{8, nil, 0, 3, "e20fb1004bad57d7"}},
		{1, pin{12, nil, 0, 4, "1a1a9998a75f2be0"}},
		{1, pin{16, nil, 0, 22, "e77dc1e1ebd74dfa"}},
		{1, pin{17, nil, 0, 44, "7df96b3f215ab3b9"}},
		{1, pin{20, nil, 0, 298, "ac801a18c594a26d"}},
		{1, pin{21, nil, 0, 813, "f91ed1f3c46e4d51"}},
		{1, pin{22, nil, 0, 1844, "cf35df3d15b86e1e"}},
		{1, pin{23, nil, 0, 4870, "68a60f424306dc06"}},
		{1, pin{24, nil, 0, 46704, "c595e4bc6444c79d"}},
		{1, pin{27, nil, 0, 921284, "57aa03d51d97b47c"}},
		{1, pin{28, nil, 0, 2414500, "fc1aa8f930543cd1"}},
		{1, pin{29, nil, 0, 6756184, "15a3070fb131c5f8"}},
		{1, pin{30, nil, 0, 17556984, "685cbaf7f7428370"}},
		{16, pin{20, nil, 0, 1192, "08354f1f21022a3e"}},
		{16, pin{22, nil, 0, 1844, "cf35df3d15b86e1e"}},
		{1, pin{20, []square{{3, 5}}, 0, 694, "a66eb2c595c41d30"}},
		{3, pin{19, nil, 20, 2776, "03469ead751d8d65"}},
		{1, pin{26, []square{{2, 7}, {11, 12}}, 9, 258300, "10db7f0ded5f446d"}},
	} {
		p := mustPlan(Plan2, newBoard(c.size, c.queens, c.blockEvery), c.parts).(*plan2)
		digest, sampled := sha256.New(), min(p.Tasks(), 60)
		for i := range sampled {
			task := i * (p.Tasks() / sampled)
			box := p.Box(task)
			if rows := max(len(box.EvenRows), len(box.OddRows)); rows > 32 {
				t.Errorf("%+v: task %d has %d sets of rows, which is too many for a device", c, task, rows)
			}
			_, _ = fmt.Fprintln(digest, box)
			for b := range p.openings(task) {
				_, _ = fmt.Fprintln(digest, b.queensText())
			}
		}
		got := fmt.Sprintf("%x", digest.Sum(nil)[:8])
		if p.Tasks() != c.tasks || got != c.digest {
			t.Errorf("%+v: got %d tasks with the digest %s", c, p.Tasks(), got)
		}
	}
}

// From the OEIS, by N from 0: A000170, and A032522 for a half turn.
var (
	totals   = []uint64{1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104}
	halfTurn = []uint64{1, 1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620}
)

func TestNoSymmetryChangesTheTotal(t *testing.T) {
	t.Parallel()
	most := byEffort(14, 15, 17)
	for size, want := range totals[:most+1] {
		for _, s := range []shortcuts{{false, false}, {true, false}, {false, true}, {true, true}} {
			if got := sumOfTasks(newPlan2(newBoard(size, nil, 0), 1+size%2, s), Options{}); got != want {
				t.Errorf("N=%d with %+v: got %d, want %d", size, s, got, want)
			}
		}
	}
}

// No test can count the largest boards, but it can see that their boxes weigh
// as much as all the terms of the sum.
func TestTheWeightsCoverEveryTerm(t *testing.T) {
	t.Parallel()
	weigh := func(g group) (sum uint64) {
		for _, share := range g {
			sum += uint64(share.Weight)
		}
		return sum
	}
	for _, size := range []int{18, 19, 20, 21, 22, 23, 24, 25} {
		if testing.Short() && size > 22 {
			break
		}
		p := mustPlan(Plan2, newBoard(size, nil, 0), 1).(*plan2)
		var got, want uint64
		for _, r := range p.runs {
			for turn := range r.numY * r.numU {
				y, u := turn/r.numU, turn%r.numU
				three := weigh(r.xs[r.x]) * weigh(r.ys[y]) * weigh(r.us[u])
				for v, g := range r.vs {
					got += three * uint64(len(g)) * uint64(p.weight(r.split, [4]int{r.x, y, u, v}))
				}
			}
		}
		for odd := range size/2 + 1 {
			sets := binomial(size/2, odd) * binomial(size-size/2, odd+size%2)
			want += sets * sets
		}
		if got != want {
			t.Errorf("N=%d: the boxes weigh %d, for %d terms", size, got, want)
		}
	}
}

func binomial(n, k int) uint64 { return new(big.Int).Binomial(int64(n), int64(k)).Uint64() }

func TestSymmetricSolutions(t *testing.T) {
	t.Parallel()
	// OEIS A033148: the solutions that a quarter turn leaves unchanged.
	quarterTurn := map[int]uint64{4: 2, 5: 2, 12: 8, 13: 8, 16: 64, 17: 128, 20: 480}
	for size := 2; size < len(halfTurn) && (size < 15 || !testing.Short()); size++ {
		p, got := mustPlan(Plan2, newBoard(size, nil, 0), 1).(*plan2), uint64(0)
		for task := range p.Tasks() {
			for b := range p.openings(task) {
				got += countSymmetric(b, never())
			}
		}
		if want := halfTurn[size] + 2*quarterTurn[size]; got != want {
			t.Errorf("N=%d: got %d, want %d", size, got, want)
		}
	}
}

func randomBoard(random *rand.Rand, size, queens int, blocked float64) *Board {
	b := newBoard(size, []square{}, 0)
	for tries := 0; b.numOpen() > size-queens && tries < 1000; tries++ {
		if s := (square{random.IntN(size), random.IntN(size)}); b.isLegal(s) {
			b.flip(s)
		}
	}
	for i := range size * size {
		s := square{i / size, i % size}
		if b.hasQueen(s) {
			continue
		}
		if random.Float64() < blocked {
			b.Squares.FlipBlock(s.row, s.col)
		}
	}
	return b
}

func TestColorsAgreeWithTheLanes(t *testing.T) {
	t.Parallel()
	random, solvable := rand.New(rand.NewPCG(3, 4)), 0
	boards := byEffort(60, 60, 180)
	for i := range boards {
		size := 1 + i%maxPlan2Size
		b := randomBoard(random, size, max(0, size-9-random.IntN(8)), random.Float64()*random.Float64()/4)
		want := sumOfTasks(mustPlan(Plan1, b, 1), Options{})
		if got := sumOfTasks(mustPlan(Plan2, b, 1+i%2), Options{}); got != want {
			t.Fatalf("%+v: got %d, want %d", b.forColors(), got, want)
		}
		solvable += int(min(want, 1))
	}
	if solvable < boards*2/3 {
		t.Errorf("only %d boards had a solution", solvable)
	}
}

func TestChooseEngine(t *testing.T) {
	t.Parallel()
	const bySearch, byLanes, byColors = "search", "lanes", "colors"
	engineOf := func(plan string, b *Board) string {
		switch p, ok := mustPlan(plan, b, 1).(*plan1); {
		case !ok:
			return byColors
		case p.usesLanes:
			return byLanes
		}
		return bySearch
	}
	random := rand.New(rand.NewPCG(5, 6))
	deadColumn := newBoard(28, []square{}, 0)
	for row := range 28 {
		deadColumn.Squares.FlipBlock(row, 20)
	}
	for name, c := range map[string]struct {
		board *Board
		want  string
	}{
		"small":          {newBoard(12, nil, 0), byLanes},
		"empty":          {newBoard(16, nil, 0), byColors},
		"the widest":     {newBoard(30, nil, 0), byColors},
		"wider":          {newBoard(31, nil, 0), byLanes},
		"wider still":    {newBoard(33, nil, 0), bySearch},
		"one queen":      {randomBoard(random, 20, 1, 0), byColors},
		"a few blocks":   {randomBoard(random, 19, 0, 0.05), byColors},
		"many queens":    {randomBoard(random, 26, 9, 0), byLanes},
		"many blocks":    {randomBoard(random, 18, 0, 0.45), byLanes},
		"a dead column ": {deadColumn, bySearch},
	} {
		if got := engineOf("", c.board); got != c.want {
			t.Errorf("%s: got engine %s, want %s", name, got, c.want)
		}
	}
	if got := engineOf(Plan1, newBoard(16, nil, 0)); got != byLanes {
		t.Errorf("without the colors: got engine %s", got)
	}
}
