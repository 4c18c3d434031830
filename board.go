package backtrack

import (
	"iter"
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// These constants limit what the package accepts. Exceeding a limit gives [ErrTooLarge].
const (
	// MaxSize is the largest number of rows that a Board may have.
	MaxSize = 5_000_000
	// MaxSearchSize is the largest number of open rows that can be searched. On a board larger than
	// size 107,374, a Search or a count accepts fewer, to bound its memory.
	MaxSearchSize = 20_000
	// MaxGridSize is the largest size of a board that is read or written square by square.
	MaxGridSize = 4_000
	// MaxInputBytes is the length of the longest text that ParseBoard or ParsePosition accepts.
	MaxInputBytes = 64 << 20
)

// A Board is a square board with queens and blocked squares. It is always
// legal: no queen attacks another or stands on a blocked square, and a change
// that fails changes nothing.
//
// The zero Board has size 0, and a nil *Board can be read as a board of size 0. Copy a Board with
// [Board.Clone], not by assignment. Many goroutines may read, search and count one board as long as
// none changes it.
type Board struct {
	size      int
	numBlocks int
	squares   legal.Tracker
	isLent    bool // isLent is true if the board belongs to a search, which lends it only for reading.
}

// NewBoard returns an empty board with size rows and columns.
func NewBoard(size int) (*Board, error) {
	if err := checkRange("the board size", size, 0, MaxSize); err != nil {
		return nil, err
	}
	return emptyBoard(size), nil
}

func emptyBoard(size int) *Board { return &Board{size: size, squares: legal.New(size)} }

// FromColumns returns the board whose queen in row i stands in columns[i].
// A column of -1 leaves the row open.
func FromColumns(columns []int) (*Board, error) {
	b, err := NewBoard(len(columns))
	if err != nil {
		return nil, err
	}
	for row, col := range columns {
		if col == -1 {
			continue
		}
		if err := b.Place(Square{row, col}); err != nil {
			return nil, err
		}
	}
	return b, nil
}

// Clone returns an independent copy, which may be changed. Squares that an [Inference] has struck
// out are not struck out in the copy.
func (b *Board) Clone() *Board {
	if b == nil {
		return nil
	}
	return &Board{size: b.size, numBlocks: b.numBlocks, squares: b.squares.Clone()}
}

// withoutStrikes returns b, or a copy if b belongs to a search that has struck out squares.
func (b *Board) withoutStrikes() *Board {
	if b.squares.HasStrikes() {
		return b.Clone()
	}
	return b
}

// Equal reports whether two boards have the same size, queens and blocked squares.
func (b *Board) Equal(other *Board) bool {
	if b == nil || other == nil {
		return b == other
	}
	return slices.Equal(b.Columns(), other.Columns()) && b.squares.HasSameBlocks(&other.squares)
}

// Size returns the number of rows, which is also the number of columns.
func (b *Board) Size() int {
	if b == nil {
		return 0
	}
	return b.size
}

// NumQueens returns the number of queens.
func (b *Board) NumQueens() int {
	if b == nil {
		return 0
	}
	return b.size - b.numOpen()
}

// IsSolved reports whether every row has a queen. It is false for a nil board.
func (b *Board) IsSolved() bool { return b != nil && b.numOpen() == 0 }

// Columns returns the column of each row's queen, or -1 for an open row.
func (b *Board) Columns() []int { return b.AppendColumns(make([]int, 0, b.Size())) }

// AppendColumns appends [Board.Columns] to dst. It allocates nothing if dst has enough capacity.
func (b *Board) AppendColumns(dst []int) []int {
	if b == nil {
		return dst
	}
	return b.squares.AppendQueens(dst, b.size)
}

// Queen returns the square of the queen in a line, if it has one.
func (b *Board) Queen(l Line) (Square, bool) {
	if !b.hasIndex(l.Index) || b.IsOpen(l) {
		return Square{}, false
	}
	return l.square(b.squares.Queen(l.axis(), l.Index)), true
}

// queens returns the squares with a queen, from the top.
func (b *Board) queens() []Square {
	queens := make([]Square, 0, b.NumQueens())
	for row := range b.Size() {
		if queen, ok := b.Queen(Row(row)); ok {
			queens = append(queens, queen)
		}
	}
	return queens
}

// Blocked returns the blocked squares in reading order.
func (b *Board) Blocked() []Square {
	if b == nil || b.numBlocks == 0 {
		return nil
	}
	blocked := make([]Square, 0, b.numBlocks)
	for row, col := range b.squares.Blocked() {
		blocked = append(blocked, Square{row, col})
	}
	return blocked
}

// IsOpen reports whether a line is on the board and has no queen.
func (b *Board) IsOpen(l Line) bool {
	return b.hasIndex(l.Index) && b.squares.Open(l.axis()).Has(l.Index)
}

// OpenRows yields the rows without a queen, from the top.
func (b *Board) OpenRows() iter.Seq[Line] { return b.openLines(false) }

// firstOpenRow returns the first row that OpenRows would yield, without the cost of an iterator.
func (b *Board) firstOpenRow() Line {
	if b == nil {
		return Line{}
	}
	return Line{Index: b.squares.FirstOpenRow()}
}

// OpenCols yields the columns without a queen, from the left.
func (b *Board) OpenCols() iter.Seq[Line] { return b.openLines(true) }

func (b *Board) openLines(isCol bool) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		if b == nil {
			return
		}
		// The iterator is called directly, because a nested range loop would slow every strategy.
		indexes := b.squares.Open(Line{IsCol: isCol}.axis()).All()
		indexes(func(i int) bool { return yield(Line{i, isCol}) })
	}
}

// IsLegal reports whether a square can take a queen: it is on the board, and
// is not taken, attacked, blocked, or struck out by an [Inference].
func (b *Board) IsLegal(s Square) bool { return b.has(s) && b.squares.IsLegal(s.Row, s.Col) }

// IsBlocked reports whether a square is blocked.
func (b *Board) IsBlocked(s Square) bool { return b.has(s) && b.squares.IsBlocked(s.Row, s.Col) }

// NumLegal returns the number of legal squares in a line, which is 0 unless the
// line is open. During a search it takes constant time.
func (b *Board) NumLegal(l Line) int {
	if b == nil {
		return 0
	}
	return b.squares.Count(l.axis(), l.Index)
}

// LegalSquares yields the legal squares of a line in ascending order, as they
// were when the loop began.
func (b *Board) LegalSquares(l Line) iter.Seq[Square] {
	return func(yield func(Square) bool) {
		if !b.IsOpen(l) {
			return
		}
		for i := range b.squares.Legal(l.axis(), l.Index).All() {
			if !yield(l.square(i)) {
				return
			}
		}
	}
}

// Place puts a queen on a legal square. If a queen attacks the square or stands on it, the error is
// an [Attack]. If the square is blocked, the error is a [Fault].
func (b *Board) Place(s Square) error {
	if err := b.checkChange(s); err != nil {
		return err
	}
	if b.IsBlocked(s) {
		return Fault{Kind: FaultBlocked, Square: s}
	}
	if !b.IsLegal(s) {
		return Attack{b.attacker(s), s}
	}
	b.put(s)
	return nil
}

// Remove takes the queen off a square.
func (b *Board) Remove(s Square) error {
	if err := b.checkChange(s); err != nil {
		return err
	}
	if !b.hasQueen(s) {
		return errorf(ErrIllegal, "square %v has no queen", s)
	}
	b.lift(s)
	return nil
}

// Block forbids a queen on a square. A blocked square does not stop an attack from passing through
// it. Blocking a square again does nothing.
func (b *Board) Block(s Square) error {
	if err := b.checkChange(s); err != nil {
		return err
	}
	if b.hasQueen(s) {
		return errorf(ErrIllegal, "square %v has a queen, so it cannot be blocked", s)
	}
	if !b.IsBlocked(s) {
		b.block(s)
	}
	return nil
}

// Unblock undoes [Board.Block]. It does nothing to a square that is not blocked.
func (b *Board) Unblock(s Square) error {
	if err := b.checkChange(s); err != nil {
		return err
	}
	if b.IsBlocked(s) {
		b.squares.FlipBlock(s.Row, s.Col)
		b.numBlocks--
	}
	return nil
}

// put, lift and block are Place, Remove and Block for callers that know the
// change to be legal.

func (b *Board) put(s Square)  { b.squares.FlipQueen(s.Row, s.Col) }
func (b *Board) lift(s Square) { b.squares.FlipQueen(s.Row, s.Col) }

func (b *Board) block(s Square) {
	b.numBlocks++
	b.squares.FlipBlock(s.Row, s.Col)
}

func (b *Board) hasIndex(i int) bool { return b != nil && uint(i) < uint(b.size) }
func (b *Board) has(s Square) bool   { return b.hasIndex(s.Row) && b.hasIndex(s.Col) }
func (b *Board) numOpen() int        { return b.squares.Open(legal.Rows).Len() }
func (b *Board) isEmpty() bool       { return b.numOpen() == b.size && b.numBlocks == 0 }

func (b *Board) hasQueen(s Square) bool {
	queen, ok := b.Queen(Row(s.Row))
	return ok && queen == s
}

// attacker returns a queen that attacks s or stands on it. Such a queen must exist.
func (b *Board) attacker(s Square) Square {
	for _, l := range []Line{Row(s.Row), Col(s.Col)} {
		if queen, ok := b.Queen(l); ok {
			return queen
		}
	}
	for row := 0; ; row++ {
		if queen, ok := b.Queen(Row(row)); ok && abs(queen.Col-s.Col) == abs(row-s.Row) {
			return queen
		}
	}
}

func errNoBoard() error { return errorf(ErrInvalid, "the board is nil") }

func (b *Board) checkWritable() error {
	switch {
	case b == nil:
		return errNoBoard()
	case b.isLent:
		return errorf(ErrInvalid, "the board belongs to a search and is read-only; change a Clone of it")
	}
	return nil
}

func (b *Board) checkChange(s Square) error {
	if err := b.checkWritable(); err != nil {
		return err
	}
	if b.has(s) {
		return nil
	}
	off := Row(s.Row)
	if b.hasIndex(s.Row) {
		off = Col(s.Col)
	}
	return errorf(ErrInvalid, "square %v: %v is off a board of size %d", s, off, b.size)
}

func (b *Board) checkSearchable() error {
	if b == nil {
		return errNoBoard()
	}
	// A search keeps a bit for each square of each open row.
	const mostBits = 1 << 31
	mostRows := int(min(MaxSearchSize, mostBits/int64(max(b.size, 1))))
	return checkRange("the number of open rows to search", b.numOpen(), 0, mostRows)
}

func abs(x int) int { return max(x, -x) }
