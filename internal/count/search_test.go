package count

import (
	"slices"
	"testing"
)

func TestQuicklyCountsOnlyASmallTreeAndLeavesItsBoardAlone(t *testing.T) {
	t.Parallel()
	if total, ok := Quickly(newBoard(6, []square{{0, 1}}, 0), never()); total != 1 || !ok {
		t.Errorf("a small tree gave %d, %t", total, ok)
	}
	given := []square{{0, 1}}
	large := newBoard(13, given, 0)
	if total, ok := Quickly(large, never()); ok {
		t.Errorf("a large tree was searched to its end, and gave %d", total)
	}
	if queens := large.queens(); !slices.Equal(queens, given) {
		t.Errorf("the board now has the queens %v", queens)
	}
}
