package main

import (
	"encoding/xml"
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

// at returns where an animation has its parent at a time.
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
		if !slices.Equal(onBoard["#cell2"], onBoard["#attacks"]) {
			shown += ", attacks astray"
		}
		frames = append(frames, shown+strings.Repeat(" x", len(frame.all("use"))))
	}
	return frames
}

func TestAnAnimationPlaysTheSearch(t *testing.T) {
	t.Parallel()
	for commandLine, want := range map[string][]string{
		"-constraint forward-checking 4": {
			"[] 0 nodes, 0 solutions: start, line 0",
			"[(0,0)] 1 node, 0 solutions: place (0,0), line 1 x",
			"[(0,0) (1,3)] 2 nodes, 0 solutions: place (1,3); row 2 is a dead end, line 2 x",
			"[(0,0)] 2 nodes, 0 solutions: take back (1,3), line 1",
			"[] 2 nodes, 0 solutions: take back (0,0), line 0",
			"[(0,1)] 3 nodes, 0 solutions: place (0,1), line 1",
			"[(0,1) (1,3)] 4 nodes, 0 solutions: place (1,3), line 2",
			"[(0,1) (1,3) (2,0)] 5 nodes, 0 solutions: place (2,0), line 3",
			"[(0,1) (1,3) (2,0) (3,2)] 6 nodes, 1 solution: place (3,2); solved, line 0",
		},
		"-strategy min-conflicts -seed 48 8": {
			"[(0,4) (1,0) (2,3) (3,5) (4,2) (5,5) (6,1) (7,6)] 0 steps: start, line 1",
			"[(0,4) (1,0) (2,3) (3,5) (4,2) (5,5) (6,1) (7,6)] 1 step: keep (1,0); 2 conflicts, line 3",
			"[(0,4) (1,0) (2,3) (3,0) (4,2) (5,5) (6,1) (7,6)] 2 steps: move (3,5) to (3,0); 2 conflicts, line 1",
			"[(0,4) (1,7) (2,3) (3,0) (4,2) (5,5) (6,1) (7,6)] 3 steps: move (1,0) to (1,7); 0 conflicts, line 0",
		},
		"-strategy min-conflicts 1": {"[(0,0)] 0 steps: start, line 0"},
		"0":                         {"[] 0 nodes, 1 solution: start; solved, line 0"},
	} {
		if diff := cmp.Diff(want, play(run("trace -format animation "+commandLine).out)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", commandLine, diff)
		}
	}
	for strategy, want := range map[string]string{
		"right-to-left": "[] 0 nodes, 0 solutions: start, line 0 from column 3; " +
			"[(1,3)] 1 node, 0 solutions: place (1,3), line 0 from column 2; " +
			"[(1,3) (3,2)] 2 nodes, 1 solution: place (3,2); solved, line 0",
		"min-conflicts": "[(1,3) (3,2)] 0 steps: start, line 0",
	} {
		picture := pipe("1, _, 0, _", "trace -format animation - -strategy "+strategy).out
		got := strings.Join(play(picture), "; ")
		if got != want || !strings.Contains(picture, `<use href="#attacks" x="0" y="2"/>`) {
			t.Errorf("%s with given queens: got %q", strategy, got)
		}
	}
	got := run("trace -format animation -max-nodes 3 8")
	frames := play(got.out)
	if got.status != exitStopped || len(frames) != 4 || !strings.Contains(got.out, "cut off") {
		t.Errorf("got %+v", got)
	}
}
