package fingerprint

import (
	"sync"
	"testing"
)

type ring struct {
	next  *ring
	value int
}

func TestDifferentDataHasDifferentPrints(t *testing.T) {
	t.Parallel()
	loop := &ring{value: 1}
	loop.next = loop
	seen := map[string]int{}
	for i, p := range []Print{
		Of(1), Of(2), Of("1"), Of(1.5), Of(true), Of([]int{}), Of([]int{1, 23}), Of([]int{12, 3}), Of([][]int{{1}, {23}}),
		Of(map[int]bool{1: true}), Of(map[int]bool{1: false}), Of(ring{value: 1}), Of(ring{value: 2}), Of(loop),
	} {
		if earlier, ok := seen[p.Digest]; ok || p.Digest == "" || !p.IsWhole {
			t.Errorf("value %d has the print %v; see value %d", i, p, earlier)
		}
		seen[p.Digest] = i
	}
}

func TestOnlyPlainDataCounts(t *testing.T) {
	t.Parallel()
	type guarded struct {
		sync.Mutex
		calls int
	}
	squares := func() map[int]int { return map[int]int{1: 1, 2: 4, 3: 9, 4: 16, 5: 25} }
	for i, pair := range [][2]Print{
		{Of(struct{}{}), {IsWhole: true}},
		{Of(squares), {}},
		{Of(&guarded{calls: 3}), {}},
		{Of(squares()), Of(squares())},
		{Of(&ring{value: 1}), Of(ring{value: 1})},
	} {
		if pair[0] != pair[1] {
			t.Errorf("pair %d: %v is not %v", i, pair[0], pair[1])
		}
	}
}
