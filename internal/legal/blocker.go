package legal

import "math/bits"

// A Blocker blocks millions of squares several times faster than FlipBlock, if they
// come in reading order. It gathers each word of squares before it looks that up.
type Blocker struct {
	tracker *Tracker
	pending [2][]pendingWord // by axis, and by line as far as there is room
	added   int
}

type pendingWord struct {
	key     wordKey
	squares uint64
}

// NewBlocker returns a blocker for t, which is of no use until Finish.
func NewBlocker(t *Tracker) *Blocker {
	const mostPending = 1 << 15
	b := &Blocker{tracker: t}
	if t.wide != nil {
		room := min(mostPending, 1<<bits.Len(uint(t.wide.size)))
		b.pending = [2][]pendingWord{make([]pendingWord, room), make([]pendingWord, room)}
	}
	return b
}

// Block does nothing to a square that is blocked already.
func (b *Blocker) Block(row, col int) {
	if b.tracker.wide != nil {
		b.gather(Rows, row, col)
		b.gather(Cols, col, row)
	} else if !b.tracker.IsBlocked(row, col) {
		b.tracker.FlipBlock(row, col)
		b.added++
	}
}

func (b *Blocker) gather(axis, line, index int) {
	word := &b.pending[axis][line&(len(b.pending[axis])-1)]
	if key := keyOf(line, index>>6); key != word.key {
		b.store(axis, *word)
		*word = pendingWord{key: key}
	}
	word.squares |= 1 << (index & 63)
}

func (b *Blocker) store(axis int, word pendingWord) {
	if word.squares == 0 {
		return
	}
	w := b.tracker.wide
	fresh := word.squares &^ w.blocked[axis][word.key]
	w.flipBlocks(axis, word.key, fresh)
	if axis == Rows {
		b.added += bits.OnesCount64(fresh)
	}
}

// Finish returns how many squares were newly blocked.
func (b *Blocker) Finish() int {
	for axis, words := range b.pending {
		for _, word := range words {
			b.store(axis, word)
		}
	}
	return b.added
}
