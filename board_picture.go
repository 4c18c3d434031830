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

// WriteSVG writes an animation that plays the moves in a loop.
func (h *Hanoi) WriteSVG(w io.Writer) error {
	start, err := h.After(0)
	if err != nil {
		return err
	}
	title := draw.Plural(uint64(start.NumDisks()), "disk") + " in " + draw.Plural(h.Len(), "move")
	return start.writeSVG(w, title, h)
}

// WriteSVG writes a picture of the position.
func (p *Position) WriteSVG(w io.Writer) error { return p.writeSVG(w, p.String(), nil) }

// writeSVG draws p, and animates the moves of h from there. If h is nil, the picture is still.
func (p *Position) writeSVG(w io.Writer, title string, h *Hanoi) error {
	if p.NumPegs() == 0 {
		return errNoPosition()
	}
	if err := checkRange("the number of disks in a picture", p.NumDisks(), 0, MaxPictureDisks); err != nil {
		return err
	}
	var moves []draw.Move
	for move := range h.Moves() {
		moves = append(moves, draw.Move{From: int(move.From), To: int(move.To)})
	}
	return writeString(w, draw.Hanoi(title, p.pegNames(), p.Stacks(), moves))
}

// WriteSVG writes a chart of the number of nodes against the board size N, or box plots if there
// are Samples. Both have a log scale.
func (r Report) WriteSVG(w io.Writer) error {
	if r.Samples != nil {
		return writeString(w, r.boxPlot())
	}
	var names []string
	all := draw.Panel{Title: "all solutions"}
	first := draw.Panel{Title: "first solution"}
	for _, series := range r.Series {
		names = append(names, series.Name)
		all.Nodes = append(all.Nodes, chartNodes(series.All))
		first.Nodes = append(first.Nodes, chartNodes(series.First))
	}
	isEmpty := func(p draw.Panel) bool { return len(slices.Concat(p.Nodes...)) == 0 }
	panels := slices.DeleteFunc([]draw.Panel{all, first}, isEmpty)
	return writeString(w, draw.Chart("Queens placed on an empty N×N board", names, panels))
}

// chartNodes returns the points of one curve of the chart, up to the last search that was not
// canceled.
func chartNodes(results []Result) []draw.Count {
	var counts []draw.Count
	for _, r := range results {
		counts = append(counts, draw.Count{Nodes: r.Nodes, Capped: r.Status == Stopped, Missing: !r.Status.wasMade()})
	}
	for len(counts) > 0 && counts[len(counts)-1].Missing {
		counts = counts[:len(counts)-1]
	}
	return counts
}

func (r Report) boxPlot() string {
	var boxes []draw.Box
	for _, s := range r.Samples {
		box := draw.Box{Group: s.Name, Name: s.Contender, Remark: s.remark()}
		if s.All {
			box.Group += ", all solutions"
		}
		for i, p := range []int{0, 25, 50, 75, 100} {
			nodes, ok := s.Percentile(p)
			box.Quartiles[i] = draw.Count{Nodes: nodes, Capped: !ok}
		}
		boxes = append(boxes, box)
	}
	return draw.BoxPlot("Nodes in each trial: the range, the middle half and the median", boxes)
}

// remark returns the note for a sample's box plot: the share of a pool's trials that were solved,
// and how many trials were capped, at how many nodes.
func (s Sample) remark() string {
	var remarks []string
	if s.Pooled > 0 {
		remarks = append(remarks, fmt.Sprintf("%.0f%% solved", 100*s.ShareSolved()))
	}
	if i := slices.IndexFunc(s.Trials, func(r Result) bool { return r.Status == Stopped }); i >= 0 {
		trials := len(s.Trials)
		remarks = append(remarks, fmt.Sprintf("%d of %d capped at %d", trials-s.Finished(), trials, s.Trials[i].Nodes))
	}
	return strings.Join(remarks, "; ")
}
