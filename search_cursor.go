package backtrack

// A cursor is the point that a search has reached in its tree. Only the methods in this file and
// the search loop (search.go, with its helpers in search_step.go) change a cursor. Code that walks
// the tree in its own way, such as Estimate, Resume and the workers, calls these methods.

import (
	"slices"

	"github.com/backtrack/backtrack/internal/legal"
)

// noIndex stands for no square of a line.
const noIndex = -1

type cursor struct {
	board Board
	path  []*choice // path has a level for each depth that the search has reached, root first.
	depth int       // The levels path[:depth] have their queens on the board.
	stage stage     // stage says how far the search has got with the board at path[depth].

	// allowed is the untried square of path[depth] that the constraint has just allowed, or noIndex.
	allowed int

	openRows int // openRows is the number of open rows on the starting board.

	// If the search has an inference, the board keeps a stack of struck squares, with one group for
	// the given queens and one for each queen of the path. Taking a queen back restores its group.
	hasStrikes bool
}

// A stage says how much the search knows about the board as it stands.
type stage uint8

const (
	unexamined stage = iota // The search has yet to choose a line or to count a solution.
	opened                  // The search has chosen a line, and has yet to place a queen in it.
	examined                // The search has placed a queen in the line, or has nothing to try.
	unchecked               // The inference has yet to finish, or the given queens have yet to be checked.
	refuted                 // The board is a dead end, which has yet to be counted.
)

// newCursor returns a cursor at the root of the tree that s would walk on b.
func newCursor(s Search, b *Board) cursor {
	at := cursor{board: *b.Clone(), openRows: b.numOpen(), allowed: noIndex, hasStrikes: s.Inference != nil}
	at.board.isLent = true
	at.board.squares.KeepCounts()
	at.deepen()
	if at.hasStrikes {
		at.board.squares.UndoStrikesWithQueens()
		at.board.squares.BeginStrikes()
	}
	if b.NumQueens() > 0 && (s.Inference != nil || s.Constraint != nil) {
		at.stage = unchecked
	}
	return at
}

// deepen adds levels to the end of the path, and reports false if the board needs no more. Levels
// are made only when they are reached, so a short search of a large board stays cheap.
func (at *cursor) deepen() bool {
	fewest := 16 + (1<<14)/(at.board.size+1) // The levels of a larger board cost more.
	count := min(max(len(at.path), fewest), at.openRows+1-len(at.path))
	if count == 0 {
		return false
	}
	levels := make([]choice, count)
	at.path = slices.Grow(at.path, count)
	for i := range levels {
		c := &levels[i]
		c.untried = legal.NewSet(at.board.size)
		if len(at.path) > 0 {
			c.above = at.path[len(at.path)-1]
			c.above.below = c
		}
		at.path = append(at.path, c)
	}
	return true
}

// level returns the level at a depth, which must not exceed the number of open rows. The level
// below it exists too, if the board needs it, so that a queen can be placed on this one.
func (at *cursor) level(depth int) *choice {
	for len(at.path) <= depth+1 && at.deepen() {
		continue
	}
	return at.path[depth]
}

// openLine makes line the one to fill next, with all its legal squares untried. It reports false if
// the line has a queen or is off the board.
func (at *cursor) openLine(line Line) bool {
	c := at.level(at.depth)
	if !at.board.squares.Fill(&c.untried, line.axis(), line.Index) {
		return false
	}
	c.line = line
	at.board.squares.Mark(&c.before)
	at.stage, at.allowed = opened, noIndex
	return true
}

// skip removes squares from those that the line has left to try. If isTried is false, the squares
// were all refused, so the line can still turn out to be a dead end.
func (at *cursor) skip(indexes []int, isTried bool) {
	untried := &at.path[at.depth].untried
	for _, index := range indexes {
		if untried.Has(index) {
			untried.Flip(index)
		}
	}
	if isTried || untried.Empty() {
		at.stage = examined
	}
	at.allowed = noIndex
}

// forgetAllowed makes the search ask the constraint again before it places its next queen.
func (at *cursor) forgetAllowed() { at.allowed = noIndex }

// dropLine gives up whatever is left to try on the board as it stands.
func (at *cursor) dropLine() {
	at.path[at.depth].untried.Clear()
	at.stage, at.allowed = examined, noIndex
}

// copyLine gives the current level the line and the stage that another cursor had there. It reads
// the untried squares from the start of words, and returns the remaining words.
func (at *cursor) copyLine(line Line, stage stage, words []uint64) []uint64 {
	c := at.level(at.depth)
	c.line = line
	at.board.squares.Mark(&c.before)
	at.stage, at.allowed = stage, noIndex
	return c.untried.ReadWords(words)
}

// put places a queen on a legal square of the current line. It counts no node and calls no hook.
func (at *cursor) put(index int) {
	c := at.path[at.depth]
	c.queen = c.line.square(index)
	at.board.put(c.queen)
	at.depth++
	at.level(at.depth)
	at.stage, at.allowed = unexamined, noIndex
	if at.hasStrikes {
		at.board.squares.BeginStrikes()
	}
}

// takeBackTo takes back queens, with their strikes, until the path has the given depth.
func (at *cursor) takeBackTo(depth int) {
	for at.depth > depth {
		at.dropLine()
		at.depth--
		c := at.path[at.depth]
		at.board.squares.Undo(&c.before, c.queen.Row, c.queen.Col)
	}
}

// refute marks the board as a dead end, and records the row that is to blame.
func (at *cursor) refute(row int) {
	at.stage = refuted
	at.path[at.depth].line = Row(row)
}

// struck returns the strikes of the queen at a depth, or for depth 0 those of the given queens. The
// slice is valid until the cursor moves.
func (at *cursor) struck(depth int) []legal.Square {
	if !at.hasStrikes {
		return nil
	}
	return at.board.squares.Struck(depth)
}

// strikeAgain repeats the strikes that another cursor had for the last queen.
func (at *cursor) strikeAgain(squares []legal.Square) { at.board.squares.StrikeAll(squares) }

// addNodes adds to the number of queens that have been placed at a level.
func (at *cursor) addNodes(depth int, nodes uint64) { at.level(depth).nodes += nodes }

// takeNodes returns the number of queens that have been placed at a level, and sets it to 0.
func (at *cursor) takeNodes(depth int) (nodes uint64) {
	nodes, at.path[depth].nodes = at.path[depth].nodes, 0
	return nodes
}

// nodesByDepth returns the number of queens placed at each level, for all the open rows.
func (at *cursor) nodesByDepth() []uint64 {
	nodes := make([]uint64, at.openRows)
	for depth, c := range at.path[:min(at.openRows, len(at.path))] {
		nodes[depth] = c.nodes
	}
	return nodes
}

// origin returns the board that the search started from.
func (at *cursor) origin() *Board {
	b := at.board.Clone()
	for _, c := range at.path[:at.depth] {
		b.lift(c.queen)
	}
	return b
}
