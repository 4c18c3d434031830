package count

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/big"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/legal"
)

func never() *halt.Watch {
	watch := halt.New(context.Background())
	return &watch
}

// newBoard blocks about one square in blockEvery, or none for 0.
func newBoard(size int, queens []square, blockEvery int) *Board {
	b := &Board{Size: size, Squares: legal.New(size), Empty: queens == nil && blockEvery == 0}
	for _, queen := range queens {
		b.flip(queen)
	}
	for i := 0; blockEvery > 0 && i < size*size; i++ {
		if s := (square{i / size, i % size}); (i*i/7+i)%blockEvery == 0 && !b.hasQueen(s) {
			b.Squares.FlipBlock(s.row, s.col)
		}
	}
	return b
}

func (b *Board) queens() (queens []square) {
	for row := range b.Size {
		if !b.Squares.Open(legal.Rows).Has(row) {
			queens = append(queens, square{row, b.Squares.Queen(legal.Rows, row)})
		}
	}
	return queens
}

func sumOfTasks(p Plan, o Options) uint64 {
	count := p.counter(o, never())
	total, sum := uint64(0), new(big.Int)
	for task := range p.Tasks() {
		if err := count(task, sum); err != nil {
			panic(err)
		}
		total += sum.Uint64()
	}
	return total
}

// A pin is what a plan made of a board when the plan was released. Saved counts
// depend on it, so a pin must never be changed.
type pin struct {
	size       int
	queens     []square
	blockEvery int
	tasks      uint64
	digest     string // of an even sample of the tasks
}

func TestPlan1IsAsReleased(t *testing.T) {
	t.Parallel()
	for _, want := range []pin{
		{8, nil, 0, 1, "a4125a7c967199c1"},
		{9, nil, 0, 147, "cd7573efecdf2b39"},
		{12, nil, 0, 730, "fdfd435afdb33694"},
		{17, nil, 0, 4319, "577ec50ca1ea88b7"},
		{20, nil, 0, 9522, "447f2dd4445188e9"},
		{21, nil, 0, 191952, "e622291fe98d89e1"},
		{27, nil, 0, 161916911616, "a3a5e28a0d0e7f7c"},
		{32, nil, 0, 4503599627370496, "07854b48e883463c"},
		{33, nil, 0, 1099511627775, "ae05ab66de66f1bc"},
		{12, []square{{3, 5}}, 0, 1, "43898d2f1195dec7"},
		{16, []square{{3, 5}}, 0, 619, "cf466de1a4e6354d"},
		{19, []square{{0, 0}}, 0, 16384, "c3d4b8d9f5d11cde"},
		{24, []square{{2, 7}, {11, 12}, {20, 4}}, 0, 51263, "77b51887c8be47d0"},
		{18, nil, 20, 16384, "2cac52470de3abc4"},
		{22, nil, 3, 24670, "f9c6ac1aa63cd07e"},
		{32, []square{{9, 30}}, 2, 1485, "0530a0559bde3469"},
		{33, []square{{9, 30}}, 2, 16384, "34f739b3e6ce72c7"},
		{70, []square{{64, 3}, {1, 65}}, 7, 1, "d15eab9beb727739"},
	} {
		p := newPlan1(newBoard(want.size, want.queens, want.blockEvery), never())
		digest, sampled := sha256.New(), min(p.tasks, uint64(200_000/(want.size*want.size)))
		for i := range sampled {
			if b, weight := p.task(i*(p.tasks/sampled), never()); b != nil {
				_, _ = fmt.Fprint(digest, weight, " ", b.queensText())
			}
			_, _ = fmt.Fprintln(digest)
		}
		got := fmt.Sprintf("%x", digest.Sum(nil)[:8])
		if p.tasks != want.tasks || got != want.digest {
			t.Errorf("%+v: got %d tasks with the digest %s", want, p.tasks, got)
		}
	}
}

func (b *Board) queensText() string {
	var texts []string
	for _, queen := range b.queens() {
		texts = append(texts, fmt.Sprintf("(%d,%d)", queen.row, queen.col))
	}
	return fmt.Sprint(texts)
}

// Real plans go below their roots only on boards that take minutes, so this
// forces the same on small ones.
func TestAnyNumberOfTasksCoversTheBoardOnce(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		board  *Board
		unique bool
		want   uint64
	}{
		{newBoard(9, nil, 0), false, 352},
		{newBoard(9, nil, 0), true, 46 * Symmetries},
		{newBoard(12, nil, 0), false, 14200},
		{newBoard(12, nil, 0), true, 1787 * Symmetries},
		{newBoard(10, nil, 30), false, countBySearch(newBoard(10, nil, 30), never())},
	} {
		p := mustPlan(Plan1, c.board, 1).(*plan1)
		roots := p.tasks
		for _, factor := range []uint64{1, 2, 7, 16, 61} {
			p.tasks = roots * factor * max(1, 100/roots)
			p.turnOf = scatter(p.tasks)
			if got := sumOfTasks(p, Options{Unique: c.unique}); got != c.want || got == 0 {
				t.Errorf("N=%d in %d tasks: got %d, want %d", c.board.Size, p.tasks, got, c.want)
			}
		}
	}
}

func TestBorderClassesCoverEveryBorder(t *testing.T) {
	t.Parallel()
	for _, size := range []int{9, 10, 31, 32} {
		want, got := 0, 0
		for i := range size * size * size * size {
			digit := func(place int) int8 { return int8(i / place % size) }
			if (border{digit(1), digit(size), digit(size * size), digit(size * size * size), 0}).isLegal(size) {
				want++
			}
		}
		for _, class := range borderClasses(size) {
			got += int(class.images)
		}
		if got != want {
			t.Errorf("N=%d: the classes hold %d borders of %d", size, got, want)
		}
	}
}
