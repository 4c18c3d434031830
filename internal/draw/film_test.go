package draw_test

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack"
)

type svgElement struct {
	XMLName  xml.Name
	Href     string       `xml:"href,attr"`
	KeyTimes string       `xml:"keyTimes,attr"`
	Values   string       `xml:"values,attr"`
	X        string       `xml:"x,attr"`
	Y        string       `xml:"y,attr"`
	D        string       `xml:"d,attr"`
	Text     string       `xml:",chardata"`
	Children []svgElement `xml:",any"`
}

func (e svgElement) all(name string) (found []svgElement) {
	for _, child := range e.Children {
		if child.XMLName.Local == name {
			found = append(found, child)
		}
	}
	return found
}

// at returns the position to which the animation element e has moved its parent at a given time.
func (e svgElement) at(time string) (x, y int) {
	for i, keyTime := range strings.Split(e.KeyTimes, ";") {
		if must(strconv.ParseFloat(keyTime, 64)) <= must(strconv.ParseFloat(time, 64)) {
			must(fmt.Sscan(strings.Split(e.Values, ";")[i], &x, &y))
		}
	}
	return x, y
}

// play reads an animation as a browser would, and says what each frame shows.
func play(picture string) (frames []string) {
	var root svgElement
	must(0, xml.Unmarshal([]byte(picture), &root))
	shapes := root.all("g")[1].Children[0].all("g")
	strip := root.all("g")[2].Children[0]
	for i, time := range strings.Split(strip.Children[0].KeyTimes, ";") {
		onBoard := map[string][]backtrack.Square{}
		for _, shape := range shapes {
			if col, row := shape.Children[1].at(time); row >= 0 {
				symbol := shape.Children[0].Href
				onBoard[symbol] = append(onBoard[symbol], backtrack.Square{Row: row, Col: col})
			}
		}
		frame := strip.all("g")[i]
		shown := fmt.Sprint(onBoard["#cell2"], " ", frame.all("text")[0].Text, ": ", frame.all("text")[1].Text)
		for _, line := range frame.all("rect") {
			shown += fmt.Sprint(", line ", must(strconv.Atoi(line.Y))/44)
			if line.X != "0" {
				shown += fmt.Sprint(" from column ", must(strconv.Atoi(line.X))/44)
			}
		}
		for _, shade := range frame.all("path") {
			shown += ", out " + strings.NewReplacer("M", "[", "h1v1h-1z", "]").Replace(shade.D)
		}
		for _, numbers := range frame.all("g") {
			shown += ", attackers "
			for _, number := range numbers.Children {
				shown += number.Text
			}
		}
		if onBoard["#attacks"] != nil && !slices.Equal(onBoard["#cell2"], onBoard["#attacks"]) {
			shown += ", attacks astray"
		}
		frames = append(frames, shown+strings.Repeat(" x", len(frame.all("use"))))
	}
	return frames
}

func animate(trace tracer, board string) string {
	return written(must(trace(ctx, parse(board))).WriteAnimation)
}

func first(search backtrack.Search) tracer {
	search.MaxSolutions = 1
	return search.Trace
}

func TestAnAnimationPlaysTheSearch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		trace tracer
		board string
		want  []string
	}{
		// A square that is ruled out is written as [column row].
		{first(backtrack.Search{Constraint: backtrack.ForwardChecking{}}), "4", []string{
			"[] 0 nodes, 0 solutions: start, line 0",
			"[(0,0)] 1 node, 0 solutions: place (0,0), line 1, out [2 1][1 2][3 2][2 3] x",
			"[(0,0) (1,3)] 2 nodes, 0 solutions: place (1,3); row 2 is a dead end, line 2, out [1 2][2 3] x",
			"[(0,0)] 2 nodes, 0 solutions: take back (1,3), line 1, out [2 1][1 2][3 2][2 3]",
			"[] 2 nodes, 0 solutions: take back (0,0), line 0",
			"[(0,1)] 3 nodes, 0 solutions: place (0,1), line 1, out [2 2][3 3]",
			"[(0,1) (1,3)] 4 nodes, 0 solutions: place (1,3), line 2, out [0 3]",
			"[(0,1) (1,3) (2,0)] 5 nodes, 0 solutions: place (2,0), line 3",
			"[(0,1) (1,3) (2,0) (3,2)] 6 nodes, 1 solution: place (3,2); solved, line 0",
		}},
		{first(backtrack.Search{Strategy: backtrack.RightToLeft{}}), "1, _, 0, _", []string{
			"[] 0 nodes, 0 solutions: start, line 0 from column 3",
			"[(1,3)] 1 node, 0 solutions: place (1,3), line 0 from column 2",
			"[(1,3) (3,2)] 2 nodes, 1 solution: place (3,2); solved, line 0",
		}},
		{backtrack.Search{}.Trace, "[]", []string{"[] 0 nodes, 1 solution: start; solved, line 0"}},
		{backtrack.MinConflicts{}.Trace, "1", []string{"[(0,0)] 0 steps: start, line 0"}},
		{backtrack.MinConflicts{}.Trace, "1, _, 0, _", []string{"[(1,3) (3,2)] 0 steps: start, line 0"}},
	} {
		if diff := cmp.Diff(c.want, play(animate(c.trace, c.board))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", c.board, diff)
		}
	}
	wantParts(t, animate(backtrack.Search{}.Trace, "1, _, 0, _"), `<use href="#attacks" x="0" y="2"/>`)
}

// attackersOf counts, for each square of a row, the queens of other rows that attack it.
func attackersOf(columns []int, row int) (counts string) {
	for col := range columns {
		n := 0
		for otherRow, otherCol := range columns {
			rise := otherRow - row
			if rise != 0 && (otherCol == col || otherCol == col+rise || otherCol == col-rise) {
				n++
			}
		}
		counts += strconv.Itoa(n)
	}
	return counts
}

func TestMinConflictsShowsTheAttackersOfTheChosenRow(t *testing.T) {
	t.Parallel()
	picture := animate(backtrack.MinConflicts{Seed: 48}.Trace, "8")
	want := []string{
		"[(0,4) (1,0) (2,3) (3,5) (4,2) (5,5) (6,1) (7,6)] 0 steps: start, line 1, attackers " +
			attackersOf([]int{4, 0, 3, 5, 2, 5, 1, 6}, 1),
		"[(0,4) (1,0) (2,3) (3,5) (4,2) (5,5) (6,1) (7,6)] 1 step: keep (1,0); 2 conflicts, line 3, attackers " +
			attackersOf([]int{4, 0, 3, 5, 2, 5, 1, 6}, 3),
		"[(0,4) (1,0) (2,3) (3,0) (4,2) (5,5) (6,1) (7,6)] 2 steps: move (3,5) to (3,0); 2 conflicts, line 1, " +
			"attackers " + attackersOf([]int{4, 0, 3, 0, 2, 5, 1, 6}, 1),
		"[(0,4) (1,7) (2,3) (3,0) (4,2) (5,5) (6,1) (7,6)] 3 steps: move (1,0) to (1,7); 0 conflicts, line 0",
	}
	if diff := cmp.Diff(want, play(picture)); diff != "" || strings.Contains(picture, "#attacks") {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func TestAConstraintThatHasChangedItsMindShadesNothing(t *testing.T) {
	t.Parallel()
	for name, later := range map[string]func() bool{
		"refuses": func() bool { return false },
		"allows":  func() bool { return true },
		"panics":  func() bool { panic("no callback has run") },
	} {
		var isLater bool
		fickle := backtrack.ConstraintFunc(func(b *backtrack.Board, s backtrack.Square) bool {
			if isLater && b.NumQueens() > 0 {
				return later()
			}
			return s.Col != 0
		})
		trace := must(backtrack.Search{Constraint: fickle}.Trace(ctx, parse("4")))
		wantParts(t, written(trace.WriteAnimation), "ruled out")
		isLater = true
		if picture := written(trace.WriteAnimation); strings.Contains(picture, "ruled out") {
			t.Errorf("one that %s shades squares", name)
		}
	}
}

func TestAnAnimationHasALimit(t *testing.T) {
	t.Parallel()
	for nodes, want := range map[uint64]error{
		backtrack.MaxAnimationNodes:     nil,
		backtrack.MaxAnimationNodes + 1: backtrack.ErrTooLarge,
	} {
		trace, _ := backtrack.Search{MaxNodes: nodes}.Trace(ctx, parse("9"))
		if err := trace.WriteAnimation(new(strings.Builder)); !errors.Is(err, want) {
			t.Errorf("%d nodes: got %v", nodes, err)
		}
	}
}
