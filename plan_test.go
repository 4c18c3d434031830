package backtrack

import (
	"context"
	"testing"

	"github.com/backtrack/backtrack/internal/halt"
	"github.com/backtrack/backtrack/internal/lanes"
)

// Real plans go below their roots only on boards that take minutes, so this
// forces the same on small ones.
func TestAnyNumberOfTasksCoversTheBoardOnce(t *testing.T) {
	ctx := context.Background()
	watch := halt.New(ctx)
	blocked := emptyBoard(10)
	blocked.block(Square{4, 4})
	for _, b := range []*Board{emptyBoard(9), emptyBoard(12), blocked} {
		for _, unique := range []bool{false, b.isEmpty()} {
			p, _ := newPlan(b, &watch)
			roots, want := p.tasks, uint64(0)
			for _, factor := range []uint64{1, 2, 7, 16, 61} {
				p.tasks = roots * factor * max(1, 100/roots)
				p.stride = goldenStride(p.tasks)
				counter, got := taskCounter{p, unique, &watch, lanes.NewCounter(lanes.Fastest(), &watch)}, uint64(0)
				for task := range p.tasks {
					sum, _ := counter.count(ctx, task)
					got += sum
				}
				if factor == 1 {
					tally, _ := Counter{Unique: unique}.Count(ctx, b)
					want = tally.state.Sum
				}
				if got != want || got == 0 {
					t.Errorf("N=%d in %d tasks: got %d, want %d", b.size, p.tasks, got, want)
				}
			}
		}
	}
}

func TestBorderClassesCoverEveryBorder(t *testing.T) {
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
