package fingerprint

import (
	"fmt"
	"reflect"
	"sync"
	"testing"
	"time"
)

type ring struct {
	next  *ring
	value int
}

func TestDifferentDataHasDifferentPrints(t *testing.T) {
	t.Parallel()
	loop := &ring{value: 1}
	loop.next = loop
	type holder struct{ fmt.Stringer }
	seen := map[string]int{}
	for i, p := range []Print{
		Of(1), Of(2), Of("1"), Of(1.5), Of(true), Of([]int{}), Of([]int{1, 23}), Of([]int{12, 3}),
		Of([][]int{{1}, {23}}), Of(map[int]bool{1: true}), Of(map[int]bool{1: false}),
		Of(ring{value: 3}), Of(ring{value: 4}), Of(loop), Of(holder{time.Month(1)}), Of(holder{time.Weekday(1)}),
	} {
		digests := fmt.Sprint(p.Digests)
		if earlier, ok := seen[digests]; ok || p.Digests == nil || !p.IsWhole {
			t.Errorf("value %d has the print %v; see value %d", i, p, earlier)
		}
		seen[digests] = i
	}
}

func TestOnlyPlainDataCounts(t *testing.T) {
	t.Parallel()
	type guarded struct {
		sync.Mutex
		calls int
	}
	type cached struct {
		size  int
		cache []int `backtrack:"-"`
	}
	squares := func() map[int]int { return map[int]int{1: 1, 2: 4, 3: 9, 4: 16, 5: 25} }
	for i, pair := range [][2]Print{
		{Of(struct{}{}), {IsWhole: true}},
		{Of(squares), {}},
		{Of(&guarded{calls: 3}), {CanChange: true}},
		{Of(squares()), Of(squares())},
		{Of(&ring{value: 1}), Of(ring{value: 1})},
		{Of(cached{8, []int{1}}), Of(8)},
	} {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("pair %d: %v is not %v", i, pair[0], pair[1])
		}
	}
}

func TestAGraphIsWalkedOnce(t *testing.T) {
	t.Parallel()
	type cell struct{ neighbors map[int]*cell }
	complete := func() *cell {
		cells := make([]cell, 60)
		for i := range cells {
			cells[i].neighbors = map[int]*cell{}
			for j := range cells {
				cells[i].neighbors[j] = &cells[j]
			}
		}
		return &cells[0]
	}
	if one, other := Of(complete()), Of(complete()); !reflect.DeepEqual(one, other) {
		t.Errorf("%v is not %v", one, other)
	}
}
