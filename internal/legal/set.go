package legal

import (
	"iter"
	"math/bits"
	"slices"
)

const wordBits = 64

// A Set is a set of indexes along one line. Its first 64 bits are stored in the struct itself, so
// on a narrow board a Set is a plain bit mask.
type Set struct {
	low  uint64
	high []uint64
}

// NewSet returns an empty set with room for the indexes below size.
func NewSet(size int) Set { return Set{high: make([]uint64, max(size-1, 0)/wordBits)} }

func (s *Set) words() int { return 1 + len(s.high) }

func (s *Set) word(w int) *uint64 {
	if w == 0 {
		return &s.low
	}
	return &s.high[w-1]
}

// window returns the 64 bits that start at the index i, which may be negative.
func (s *Set) window(i int) uint64 { return window(s.high, i-wordBits) | window([]uint64{s.low}, i) }

// window returns the 64 bits of words that start at the bit i. The bits outside words count as 0.
func window(words []uint64, i int) (bits uint64) {
	if word := i >> 6; uint(word) < uint(len(words)) {
		bits = words[word] >> (i & 63)
	}
	if word := i>>6 + 1; uint(word) < uint(len(words)) {
		bits |= words[word] << (64 - i&63)
	}
	return bits
}

func (s *Set) clone() Set { return Set{s.low, slices.Clone(s.high)} }

// Clear removes every index.
func (s *Set) Clear() {
	s.low = 0
	clear(s.high)
}

// AppendWords appends the set's bits to words, in the form that [Set.ReadWords] reads.
func (s *Set) AppendWords(words []uint64) []uint64 { return append(append(words, s.low), s.high...) }

// ReadWords loads the set from the start of words, and returns the remaining words. The words must
// come from AppendWords on a set of the same capacity.
func (s *Set) ReadWords(words []uint64) []uint64 {
	s.low = words[0]
	copy(s.high, words[1:])
	return words[s.words():]
}

// Has reports whether i is in the set.
func (s Set) Has(i int) bool {
	word := s.low
	if i >= wordBits {
		word = s.high[i>>6-1]
	}
	return word>>(i&63)&1 != 0
}

// Flip adds i if it is absent and removes it if it is present.
func (s *Set) Flip(i int) { *s.word(i >> 6) ^= 1 << (i & 63) }

// Subtract removes the indexes of other, which must have the same capacity.
func (s *Set) Subtract(other Set) {
	s.low &^= other.low
	for w, word := range other.high {
		s.high[w] &^= word
	}
}

// Empty reports whether the set has no index.
func (s *Set) Empty() bool {
	return s.low == 0 && (len(s.high) == 0 || s.firstHighWord() == 0)
}

// firstHighWord returns 1 plus the index of the first nonzero word in high, or 0 if there is no
// such word.
func (s *Set) firstHighWord() int {
	for w, word := range s.high {
		if word != 0 {
			return w + 1
		}
	}
	return 0
}

// Len returns the number of indexes in the set.
func (s Set) Len() int {
	n := bits.OnesCount64(s.low)
	for _, word := range s.high {
		n += bits.OnesCount64(word)
	}
	return n
}

// Pop removes and returns the lowest index. The set must not be empty.
func (s *Set) Pop() int {
	return inline(func() int {
		if low := s.low; low != 0 {
			s.low = low & (low - 1)
			return bits.TrailingZeros64(low)
		}
		w := s.firstHighWord()
		i := w*wordBits + bits.TrailingZeros64(s.high[w-1])
		s.Flip(i)
		return i
	})
}

// All yields the indexes in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := 0, s.low; ; w++ {
			for ; word != 0; word &= word - 1 {
				if !yield(w*wordBits + bits.TrailingZeros64(word)) {
					return
				}
			}
			if w >= len(s.high) {
				return
			}
			word = s.high[w]
		}
	}
}

// A Span is a run of consecutive indexes. It includes First and excludes End.
type Span struct{ First, End int }

// AppendSpans appends the set to spans, as runs of indexes in ascending order.
func (s Set) AppendSpans(spans []Span) []Span {
	var last uint64 // last is 1 if the index just before the current word is in the set.
	isInside := false
	for w := range s.words() + 1 {
		var word uint64
		if w < s.words() {
			word = *s.word(w)
		}
		for edges := word ^ (word<<1 | last); edges != 0; edges &= edges - 1 {
			index := w*wordBits + bits.TrailingZeros64(edges)
			if isInside {
				spans[len(spans)-1].End = index
			} else {
				spans = append(spans, Span{First: index})
			}
			isInside = !isInside
		}
		last = word >> (wordBits - 1)
	}
	return spans
}
