package colors

import "slices"

const (
	lanes      = 64        // the bytes in a vector; unrelated to package lanes
	halfLanes  = lanes / 2 // the lanes of one set of listed rows, one per set of columns
	layerSlots = 8 * lanes
	maxLayers  = 8 // the layers streamed at once, so that a leaf adds at most 64 to a counter
)

// A vector has a byte for each lane. Each bit of the byte is a slot.
type vector [lanes / 8]uint64

// dealtTo returns the offset, among the 64 placements of a slot, at which a placement must be
// stored for transpose to move it to the given lane.
func dealtTo(lane int) int { return lane%8*8 + lane/8 }

type (
	// slots is one layer of the list before it is transposed. For each of the eight slots in turn,
	// it holds one placement of every lane, or zero where the slot is empty.
	slots [layerSlots]placement
	// planes is one layer after it is transposed. It has a vector for each diagonal, which marks
	// the slots whose placements leave that diagonal free.
	planes [64]vector
	// A layer has a vector for each square, which marks the slots whose placements do not attack
	// that square. The 11 extra vectors are padding that avoids cache conflicts between layers.
	layer [256 + 11]vector

	// counters is a row of a color's table, with a count in each byte. The row is delivered and
	// zeroed as soon as a count reaches 128, so adding 64 cannot overflow a byte.
	counters = vector
	// cells is half of a row of the first color's table, with full counts that are multiplied by
	// their weights. A cell cannot overflow. The first color has at most 15 queens, and at most 10
	// in one class, since each class of the other color competes with that class for rows or for
	// columns. So a cell holds at most MaxWeight × 10! × 5!, which is less than 2^32.
	cells [halfLanes]uint32
)

// half returns the lanes of one set of listed rows.
func (v *vector) half(i int) *[halfLanes / 8]uint64 {
	const words = halfLanes / 8
	return (*[words]uint64)(v[(i&1)*words:])
}

const vectorBytes = lanes

const layerBytes = vectorBytes * len(layer{}) //nolint:unused // read by the assembly

// A square is the index of a square within its class. Each row has rowSquares indexes.
type square uint8

const (
	rowSquares        = 16
	anywhere   square = 255 // a dummy square that no placement attacks
)

// A Kernel is a set of inner loops for one kind of processor. The portable functions in this file
// define what each loop must do. No loop is ever given an empty slice.
type Kernel struct {
	Name      string
	Supported bool // whether this processor can run the kernel

	filter    func(kept, list []placement, queen diagonals) int
	transpose func(to *planes, from *slots, bytes int)
	allow     func(to *layer, from *planes, rows []rowView, cols int)
	stream    func(table []counters, leaves []leaf, allows []layer, squares int) int
	widen     func(to []cells, from []counters, half int, weights *cells)
	multiply  func(first []cells, second []counters, half int) uint64

	// filterCost is the cost of examining one placement in filter, and transposeCost is the cost of
	// transposing the filtered list. The unit is the time that one leaf saves when one placement is
	// removed from the list.
	filterCost, transposeCost int64
}

// Kernels returns the kernels in this build, the fastest first.
func Kernels() []Kernel { return append(vectorKernels(), portable()) }

// ChooseKernel returns the kernel with the given name, if this processor supports one. Otherwise it
// returns the fastest kernel that this processor supports.
func ChooseKernel(name string) Kernel {
	kernels := slices.DeleteFunc(Kernels(), func(k Kernel) bool { return !k.Supported })
	return kernels[max(0, slices.IndexFunc(kernels, func(k Kernel) bool { return k.Name == name }))]
}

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

// filter copies to kept the placements of list that leave both of a queen's diagonals free, and
// returns their number. The slice kept must be as long as list.
func filter(kept, list []placement, queen diagonals) (n int) {
	for _, p := range list {
		kept[n] = p
		n += int((queen&^diagonals(p) - 1) >> 63) // a branch here would be unpredictable
	}
	return n
}

// transpose turns a layer of placements into planes, and zeroes from. Only the planes for the given
// number of low bytes of a placement are valid afterwards. It transposes blocks of eight words,
// first moving whole bytes and then the bits within the bytes.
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

// exchange swaps the bits of b that mask selects with the bits of a that are shift places higher.
func exchange(a, b uint64, shift uint, mask uint64) (uint64, uint64) {
	differ := (a>>shift ^ b) & mask
	return a ^ differ<<shift, b ^ differ
}

// allow computes the vectors of a layer for the first cols odd columns of the given rows. The
// vector of a square is the AND of the planes of its two diagonals.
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

// stream is the hot loop. For each leaf it counts, lane by lane, the slots whose placements attack
// none of the leaf's last squares, and adds the counts to the leaf's row of the table. The argument
// squares, 3 or 4, says how many squares to test.
//
// stream stops after the first leaf that brings a counter to 128 or more, and returns the index of
// that leaf. If there is no such leaf, it returns len(leaves).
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
			// Counting the bits of half a vector takes forty instructions, and a half is zero often
			// enough that testing for it saves time.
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

// widen works on one half of each row of from. It multiplies each counter by its weight, adds the
// product to the matching cell of to, and zeroes the counter.
func widen(to []cells, from []counters, half int, weights *cells) {
	for i := range from {
		for w, x := range from[i].half(half) {
			t, by := (*[8]uint32)(to[i][8*w:]), (*[8]uint32)(weights[8*w:])
			t[0], t[1] = t[0]+by[0]*uint32(x&255), t[1]+by[1]*uint32(x>>8&255)
			t[2], t[3] = t[2]+by[2]*uint32(x>>16&255), t[3]+by[3]*uint32(x>>24&255)
			t[4], t[5] = t[4]+by[4]*uint32(x>>32&255), t[5]+by[5]*uint32(x>>40&255)
			t[6], t[7] = t[6]+by[6]*uint32(x>>48&255), t[7]+by[7]*uint32(x>>56)
		}
		clear(from[i].half(half)[:])
	}
}

// multiply works on one half of each row of second. It multiplies each counter by the matching cell
// of first, zeroes the counters, and returns the sum of the products. The sum cannot overflow:
// there are fewer than 2^13 rows of 2^5 products, and each product is less than 2^40.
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
