package legal

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSpansCoverASetAndNeverTouch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for size := range 200 {
		set := NewSet(size)
		isInside := random.IntN(2) == 0
		for i := range size {
			if random.IntN(1+size%40) == 0 {
				isInside = !isInside
			}
			if isInside {
				set.Flip(i)
			}
		}
		var covered []int
		end := -1
		for _, span := range set.AppendSpans(nil) {
			if span.First <= end || span.End <= span.First {
				t.Fatalf("size %d: %v follows the end %d", size, span, end)
			}
			for end = span.First; end < span.End; end++ {
				covered = append(covered, end)
			}
		}
		if want := slices.Collect(set.All()); !slices.Equal(covered, want) {
			t.Fatalf("size %d: got %v, want %v", size, covered, want)
		}
	}
}

func TestABoardDoesNotTakeTheOpenLinesOfALargerOne(t *testing.T) {
	for _, size := range []int{200, 192, 128, 127, 64, 128} {
		board := NewWide(size)
		if got := board.Open(Rows).Len(); got != size {
			t.Errorf("size %d has %d open rows", size, got)
		}
	}
}
