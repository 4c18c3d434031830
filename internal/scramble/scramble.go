// Package scramble provides the hashes behind shuffled orders. Saved searches, saved counts and the
// solutions that seeds give all depend on the values of these hashes, so they must never change.
package scramble

// Word is the SplitMix64 hash.
func Word(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Shuffle gives each square a pseudorandom rank. Sorting squares by rank shuffles them.
type Shuffle uint64

// NewShuffle returns the shuffle of a seed.
func NewShuffle(seed uint64) Shuffle { return Shuffle(Word(seed)) }

// Ranks is the number of possible ranks. Every rank fits in a 32-bit int.
const Ranks = 1 << 31

// Rank returns the rank of a square, which is less than Ranks.
func (s Shuffle) Rank(row, col int) int {
	return int(Word(uint64(s)^uint64(row)<<32^uint64(col)) >> 33)
}
