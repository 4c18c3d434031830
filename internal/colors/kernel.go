package colors

const (
	lanes      = 64        // the bytes of a vector; nothing to do with package lanes
	halfLanes  = lanes / 2 // those for one set of listed rows: one for each set of columns
	layerSlots = 8 * lanes
	maxLayers  = 8 // streamed at once, so a leaf adds at most 64 to a counter
)

// A vector has a byte for each lane. Each bit of the byte is a slot.
type vector [lanes / 8]uint64

// dealtTo returns the offset, among a slot's 64 placements, that transposing moves to a lane.
func dealtTo(lane int) int { return lane%8*8 + lane/8 }

type (
	// slots is one layer of the list: slot by slot, a placement of each lane, or zero.
	slots [layerSlots]placement
	// planes is those transposed. By diagonal, it has the slots that leave it free.
	planes [64]vector
	// A layer has, by square, the slots that leave the square alone. The spare
	// vectors keep the layers from fighting over the cache.
	layer [256 + 11]vector

	// counters is a row of a color's table, with a count in each byte. It is
	// carried on once a count reaches 128, so adding 64 cannot overflow.
	counters = vector
	// cells is half of such a row in full, times its weights. The color that goes
	// first has at most 15 queens, and at most 10 in a class, since each class of the
	// other color shares its rows or its columns. MaxWeight × 10! × 5! < 2^32.
	cells [halfLanes]uint32
)

// half returns the lanes of one set of listed rows.
func (v *vector) half(i int) *[halfLanes / 8]uint64 {
	const words = halfLanes / 8
	return (*[words]uint64)(v[(i&1)*words:])
}

const vectorBytes = lanes

const layerBytes = vectorBytes * len(layer{}) //nolint:unused // read by the assembly

// A square numbers the squares of one class, with rowSquares to a row.
type square uint8

const (
	rowSquares        = 16
	anywhere   square = 255 // which every placement leaves alone
)

// A Kernel is the inner loops for one kind of processor. The portable ones say
// what each must do. None is given an empty slice.
type Kernel struct {
	Name      string
	Supported bool // on this processor

	filter    func(kept, list []placement, queen diagonals) int
	transpose func(to *planes, from *slots, bytes int)
	allow     func(to *layer, from *planes, rows []rowView, cols int)
	stream    func(table []counters, leaves []leaf, allows []layer, squares int) int
	widen     func(to []cells, from []counters, half int, weights *cells, keep uint32)
	multiply  func(first []cells, second []counters, half int) uint64

	// What filtering costs, in the time that it saves one leaf by striking out
	// one placement: for each placement looked at, and for transposing what is left.
	filterCost, transposeCost int64
}

// Kernels returns the kernels in this build, the fastest first.
func Kernels() []Kernel { return append(vectorKernels(), portable()) }

func portable() Kernel {
	return Kernel{
		Name:          "portable",
		Supported:     true,
		filter:        filter,
		transpose:     transpose,
		allow:         allow,
		stream:        stream,
		widen:         widen,
		multiply:      multiply,
		filterCost:    30,
		transposeCost: 30_000,
	}
}

// filter copies the placements that leave both of a queen's diagonals free, and
// returns how many. Kept is as long as list.
func filter(kept, list []placement, queen diagonals) (n int) {
	for _, p := range list {
		kept[n] = p
		n += int((queen&^diagonals(p) - 1) >> 63) // no branch: none could be foretold
	}
	return n
}

// transpose takes the low bytes of each placement, and zeroes from. It works
// in blocks of eight words: first on their bytes, then on the bits of those.
func transpose(to *planes, from *slots, bytes int) {
	for slot := range 8 {
		in := (*[lanes]placement)(from[slot*lanes:])
		for w := range len(vector{}) {
			a, e := exchange(uint64(in[w]), uint64(in[w+32]), 32, 0x00000000ffffffff)
			b, f := exchange(uint64(in[w+8]), uint64(in[w+40]), 32, 0x00000000ffffffff)
			c, g := exchange(uint64(in[w+16]), uint64(in[w+48]), 32, 0x00000000ffffffff)
			d, h := exchange(uint64(in[w+24]), uint64(in[w+56]), 32, 0x00000000ffffffff)
			a, c = exchange(a, c, 16, 0x0000ffff0000ffff)
			b, d = exchange(b, d, 16, 0x0000ffff0000ffff)
			e, g = exchange(e, g, 16, 0x0000ffff0000ffff)
			f, h = exchange(f, h, 16, 0x0000ffff0000ffff)
			to[slot][w], to[slot+8][w] = exchange(a, b, 8, 0x00ff00ff00ff00ff)
			to[slot+16][w], to[slot+24][w] = exchange(c, d, 8, 0x00ff00ff00ff00ff)
			to[slot+32][w], to[slot+40][w] = exchange(e, f, 8, 0x00ff00ff00ff00ff)
			to[slot+48][w], to[slot+56][w] = exchange(g, h, 8, 0x00ff00ff00ff00ff)
		}
	}
	*from = slots{}
	for i := range bytes {
		m := (*[8]vector)(to[8*i:])
		for w := range len(vector{}) {
			a, e := exchange(m[0][w], m[4][w], 4, 0x0f0f0f0f0f0f0f0f)
			b, f := exchange(m[1][w], m[5][w], 4, 0x0f0f0f0f0f0f0f0f)
			c, g := exchange(m[2][w], m[6][w], 4, 0x0f0f0f0f0f0f0f0f)
			d, h := exchange(m[3][w], m[7][w], 4, 0x0f0f0f0f0f0f0f0f)
			a, c = exchange(a, c, 2, 0x3333333333333333)
			b, d = exchange(b, d, 2, 0x3333333333333333)
			e, g = exchange(e, g, 2, 0x3333333333333333)
			f, h = exchange(f, h, 2, 0x3333333333333333)
			m[0][w], m[1][w] = exchange(a, b, 1, 0x5555555555555555)
			m[2][w], m[3][w] = exchange(c, d, 1, 0x5555555555555555)
			m[4][w], m[5][w] = exchange(e, f, 1, 0x5555555555555555)
			m[6][w], m[7][w] = exchange(g, h, 1, 0x5555555555555555)
		}
	}
}

// exchange swaps the bits of b under mask with those of a that are shift higher.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// allow sets the vectors of the first cols odd columns of some rows.
func allow(to *layer, from *planes, rows []rowView, cols int) {
	for _, row := range rows {
		for col := range uint8(cols) {
			f, r := &from[(row.falling+2*col+1)%64], &from[(row.rising+2*col+1)%64]
			v := &to[row.square+square(col)]
			v[0], v[1], v[2], v[3] = f[0]&r[0], f[1]&r[1], f[2]&r[2], f[3]&r[3]
			v[4], v[5], v[6], v[7] = f[4]&r[4], f[5]&r[5], f[6]&r[6], f[7]&r[7]
		}
	}
}

// stream is the hot loop. For each leaf it counts, lane by lane, the slots that
// leave its last so many squares alone, and adds that to the leaf's row. It
// returns the index of the first leaf that leaves a counter at 128 or more, or
// len(leaves).
func stream(table []counters, leaves []leaf, allows []layer, squares int) int {
	for i := range leaves {
		l := &leaves[i]
		t := &table[l.tableRow()]
		for k := range allows {
			a := &allows[k]
			p, q, r := &a[l.square(0)], &a[l.square(1)], &a[l.square(2)]
			w0, w1, w2, w3 := p[0]&q[0]&r[0], p[1]&q[1]&r[1], p[2]&q[2]&r[2], p[3]&q[3]&r[3]
			w4, w5, w6, w7 := p[4]&q[4]&r[4], p[5]&q[5]&r[5], p[6]&q[6]&r[6], p[7]&q[7]&r[7]
			if squares > 3 {
				s := &a[l.square(3)]
				w0, w1, w2, w3 = w0&s[0], w1&s[1], w2&s[2], w3&s[3]
				w4, w5, w6, w7 = w4&s[4], w5&s[5], w6&s[6], w7&s[7]
			}
			// A half is empty often enough to pay, where counting takes forty instructions.
			if w0|w1|w2|w3 != 0 {
				t[0] += onesByByte(w0)
				t[1] += onesByByte(w1)
				t[2] += onesByByte(w2)
				t[3] += onesByByte(w3)
			}
			if w4|w5|w6|w7 != 0 {
				t[4] += onesByByte(w4)
				t[5] += onesByByte(w5)
				t[6] += onesByByte(w6)
				t[7] += onesByByte(w7)
			}
		}
		if (t[0]|t[1]|t[2]|t[3]|t[4]|t[5]|t[6]|t[7])&0x8080808080808080 != 0 {
			return i
		}
	}
	return len(leaves)
}

func onesByByte(x uint64) uint64 {
	x -= x >> 1 & 0x5555555555555555
	x = x&0x3333333333333333 + x>>2&0x3333333333333333
	return (x + x>>4) & 0x0f0f0f0f0f0f0f0f
}

// widen takes one half of each row. It adds each counter times its weight to its
// cell, and zeroes it. Keep is all ones, or zero to start the cells afresh.
func widen(to []cells, from []counters, half int, weights *cells, keep uint32) {
	for i := range from {
		for w, x := range from[i].half(half) {
			t, by := (*[8]uint32)(to[i][8*w:]), (*[8]uint32)(weights[8*w:])
			t[0], t[1] = t[0]&keep+by[0]*uint32(x&255), t[1]&keep+by[1]*uint32(x>>8&255)
			t[2], t[3] = t[2]&keep+by[2]*uint32(x>>16&255), t[3]&keep+by[3]*uint32(x>>24&255)
			t[4], t[5] = t[4]&keep+by[4]*uint32(x>>32&255), t[5]&keep+by[5]*uint32(x>>40&255)
			t[6], t[7] = t[6]&keep+by[6]*uint32(x>>48&255), t[7]&keep+by[7]*uint32(x>>56)
		}
		clear(from[i].half(half)[:])
	}
}

// multiply takes one half of each row. It returns the sum of each counter times
// its cell, and zeroes the counters. It is given under 2^13 rows of 2^5
// products, each under 2^40.
func multiply(first []cells, second []counters, half int) (sum uint64) {
	for i := range second {
		for w, x := range second[i].half(half) {
			c := (*[8]uint32)(first[i][8*w:])
			sum += uint64(c[0])*(x&255) + uint64(c[1])*(x>>8&255)
			sum += uint64(c[2])*(x>>16&255) + uint64(c[3])*(x>>24&255)
			sum += uint64(c[4])*(x>>32&255) + uint64(c[5])*(x>>40&255)
			sum += uint64(c[6])*(x>>48&255) + uint64(c[7])*(x>>56)
		}
		clear(second[i].half(half)[:])
	}
	return sum
}
