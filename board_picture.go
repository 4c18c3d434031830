package backtrack

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/backtrack/backtrack/internal/draw"
)

// These constants limit pictures. Exceeding a limit gives [ErrTooLarge].
const (
	MaxPictureSize   = 200 // MaxPictureSize limits the size of a board in a Picture or a Trace.
	MaxPictureBoards = 100 // MaxPictureBoards limits the number of boards in a Picture.
	MaxPictureDisks  = 10  // MaxPictureDisks limits the disks in a picture of a Hanoi or a Position.
)

// A Picture shows boards side by side, with their faults marked.
//
// Every SVG that this package writes is self-contained. It loads no font or script, and has a light
// background of its own, so that it suits dark pages too.
type Picture struct {
	Title string

	// Puzzle, if set, is what the answers should solve: its queens are drawn as given queens, and
	// the faults that Board.Check finds are marked. If there are no Answers, the puzzle itself is
	// drawn.
	Puzzle  *Board
	Answers []Answer
}

// WriteSVG writes the picture.
func (p Picture) WriteSVG(w io.Writer) error {
	if err := checkRange("the number of boards in a picture", len(p.Answers), 0, MaxPictureBoards); err != nil {
		return err
	}
	boards, err := p.boards(checkPictureSize)
	if err != nil {
		return err
	}
	return writeString(w, draw.Boards(p.Title, boards))
}

// WriteText writes each board in a box, for a terminal, with ♕ for a given queen and
// ♛ for any other. It leaves out the title, and takes sizes up to [MaxGridSize].
func (p Picture) WriteText(w io.Writer) error {
	boards, err := p.boards(checkGridSize)
	if err != nil {
		return err
	}
	var grids []string
	for _, board := range boards {
		grids = append(grids, board.Unicode())
	}
	return writeString(w, strings.Join(grids, "\n"))
}

// WriteSVG writes a [Picture] of the board.
func (b *Board) WriteSVG(w io.Writer) error {
	return Picture{Title: b.title(), Answers: []Answer{{Board: b}}}.WriteSVG(w)
}

func (b *Board) title() string { return fmt.Sprint("N=", b.Size()) }

func checkPictureSize(size int) error {
	return checkRange("the size of a board in a picture", size, 0, MaxPictureSize)
}

func (p Picture) boards(checkSize func(int) error) ([]draw.Board, error) {
	answers := p.Answers
	if len(answers) == 0 {
		answers = []Answer{{Board: p.Puzzle}}
	}
	var boards []draw.Board
	for _, answer := range answers {
		if answer.Board == nil && p.Puzzle == nil {
			return nil, errorf(ErrInvalid, "the board is nil, and the picture has no Puzzle to take the size from")
		}
		answer = answer.withSize(p.Puzzle.Size())
		if err := checkSize(answer.Board.size); err != nil {
			return nil, err
		}
		puzzle := p.Puzzle
		if puzzle.Size() != answer.Board.size {
			puzzle = nil // The puzzle's squares mean nothing on a board of another size.
		}
		cells := answer.cells(puzzle)
		if puzzle != nil && len(p.Answers) > 0 {
			markOpenRows(cells)
		}
		boards = append(boards, cells)
	}
	return boards, nil
}

// cells returns the cells to draw for an answer laid over a puzzle. The puzzle must have the
// answer's size, or be nil.
func (a Answer) cells(puzzle *Board) draw.Board {
	cells := make(draw.Board, a.Board.size)
	for row := range cells {
		cells[row] = make([]draw.Cell, len(cells))
	}
	for _, s := range append(a.Board.Blocked(), puzzle.Blocked()...) {
		cells[s.Row][s.Col] = draw.Blocked
	}
	for _, s := range puzzle.queens() {
		cells[s.Row][s.Col] = draw.Lost // The loop below changes this if the answer has the queen.
	}
	for _, s := range a.allQueens() {
		if !a.Board.has(s) {
			continue
		}
		cell := &cells[s.Row][s.Col]
		switch {
		case *cell == draw.Empty:
			*cell = draw.Found
		case *cell == draw.Lost && !a.Board.IsBlocked(s):
			*cell = draw.Given
		default:
			*cell = draw.Misplaced
		}
	}
	return cells
}

// givenCells returns the cells to draw for b, with all its queens shown as given queens.
func (b *Board) givenCells() draw.Board { return Answer{Board: b}.cells(b) }

func markOpenRows(cells draw.Board) {
	for _, row := range cells {
		if slices.ContainsFunc(row, draw.Cell.IsQueen) {
			continue
		}
		for col, cell := range row {
			if cell == draw.Empty {
				row[col] = draw.Unfilled
			}
		}
	}
}
