// Package scramble has the hashes behind shuffled orders. Saved searches, and the
// solutions that seeds give, depend on their values, so they never change.
package scramble

// Word is the SplitMix64 hash.
func Word(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A Shuffle gives each square a rank.
type Shuffle uint64

// NewShuffle returns the shuffle of a seed.
func NewShuffle(seed uint64) Shuffle { return Shuffle(Word(seed)) }

// Ranks is how many ranks there are. Each fits an int of 32 bits.
const Ranks = 1 << 31

// Rank returns a number below Ranks.
func (s Shuffle) Rank(row, col int) int {
	return int(Word(uint64(s)^uint64(row)<<32^uint64(col)) >> 33)
}
