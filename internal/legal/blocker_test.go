package legal

import (
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestABlockerAgreesWithFlipBlock(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(4, 0))
	for _, size := range []int{1, 64, 65, 300, 100_000} {
		want, got := New(size), New(size)
		blocker, blocked := NewBlocker(&got), 0
		for range 20_000 {
			row, col := random.IntN(size), random.IntN(min(size, 200))
			blocker.Block(row, col)
			if !want.IsBlocked(row, col) {
				want.FlipBlock(row, col)
				blocked++
			}
		}
		if added := blocker.Finish(); added != blocked || !reflect.DeepEqual(want, got) {
			t.Errorf("size %d: %d squares, want %d", size, added, blocked)
		}
	}
}
