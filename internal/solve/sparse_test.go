package solve

import "testing"

// A field holds a line of 63 squares with its guard, and no more.
func TestTheLongestLine(t *testing.T) {
	if tooWide := emptyBoard(64); newSparseSearch(tooWide, newMeter(tooWide), [2][]int{}) != nil {
		t.Error("a line of 64 squares was laid out")
	}
	b := emptyBoard(63)
	search := newSparseSearch(b, newMeter(b), [2][]int{})
	search.run(40)
	if len(search.queens) < 30 {
		t.Errorf("only %d queens were placed", len(search.queens))
	}
	for i := range search.queens {
		row, col := search.queen(i)
		if !b.IsLegal(row, col) {
			t.Fatalf("queen %d is attacked", i)
		}
		b.FlipQueen(row, col)
	}
}
