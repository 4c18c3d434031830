// These tests check the pictures through the public functions that make them.
package draw_test

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
	"github.com/backtrack/backtrack/internal/draw"
)

var ctx = context.Background()

type tracer func(context.Context, *backtrack.Board) (*backtrack.Trace, error)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(text string) *backtrack.Board { return must(backtrack.ParseBoard(text)) }

func written(write func(io.Writer) error) string {
	var text strings.Builder
	must(0, write(&text))
	return text.String()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.3000s", part, text)
		}
	}
}

type counts struct {
	Nodes, Solutions uint64
	DeadEnds         uint64 `json:"dead_ends"`
}

type branch struct {
	Square   []int
	Solution bool
	DeadEnd  bool `json:"dead_end"`
	Refused  [][]int
	Folded   counts
	Children []branch
}

// addTo adds the totals of a subtree to sum, and returns the subtree's height.
func (b branch) addTo(sum *counts) (height int) {
	sum.Nodes += b.Folded.Nodes + uint64(len(b.Children))
	sum.Solutions += b.Folded.Solutions
	sum.DeadEnds += b.Folded.DeadEnds
	if b.Solution {
		sum.Solutions++
	}
	if b.DeadEnd {
		sum.DeadEnds++
	}
	for _, child := range b.Children {
		height = max(height, 1+child.addTo(sum))
	}
	return height
}

func TestATreeAddsUpAtEveryDepthOfFolding(t *testing.T) {
	t.Parallel()
	board := parse("7")
	for _, search := range []backtrack.Search{
		{},
		{MaxNodes: 100},
		{Strategy: backtrack.MRVLines{}, Constraint: backtrack.ForwardChecking{}},
		{Constraint: backtrack.Unique{}, MaxSolutions: 2},
	} {
		result, wantErr := search.Run(ctx, board)
		want := counts{result.Nodes, result.Solutions, result.DeadEnds}
		for depth := 1; depth <= 8; depth++ {
			trace, err := search.TraceToDepth(ctx, board, depth)
			var got struct {
				counts
				ByDepth []uint64 `json:"nodes_by_depth"`
				Tree    branch
			}
			must(0, json.Unmarshal([]byte(written(trace.WriteJSON)), &got))
			var sum counts
			height := got.Tree.addTo(&sum)
			isRight := sum == want && got.counts == want && slices.Equal(got.ByDepth, result.NodesByDepth)
			if !isRight || height != min(depth, 7) || !errors.Is(err, wantErr) {
				t.Errorf("%+v to depth %d: %+v in %d levels, %v; want %+v", search, depth, sum, height, err, want)
			}
		}
	}
}

func TestRefusedSquaresAreInThePictureButNotInTheText(t *testing.T) {
	t.Parallel()
	trace := must(backtrack.Search{Constraint: backtrack.ArcConsistency{}}.TraceToDepth(ctx, parse("4"), 1))
	wantParts(t, written(trace.WriteSVG), ">0,0<", ">0,3<", ">refused<", ">3<", "N=4, ArcConsistency")
	wantParts(t, written(trace.WriteJSON), `"tree":{"refused":[[0,0],[0,3]],"children":[{"square":[0,1],"folded"`)
	wantParts(t, written(trace.WriteText), "start\n  0,1  + 3 nodes, 0 dead ends, 1 solution\n  0,2  +")
	wantParts(t, written(trace.WriteDOT), `n1 [label="0,1\n+ 3 nodes\n`, "n0 -> n2;\n}")
}

func TestATraceCallsTheCallbacksAndStopsAtItsLimit(t *testing.T) {
	t.Parallel()
	var calls uint64
	search := backtrack.Search{OnNode: func(backtrack.Event) { calls++ }}
	trace, err := search.Trace(ctx, parse("11"))
	if !errors.Is(err, backtrack.ErrNodeLimit) || calls != backtrack.MaxTraceNodes || trace.Result.Nodes != calls {
		t.Errorf("%d calls, %v", calls, err)
	}
	if nodes := must(search.TraceToDepth(ctx, parse("11"), 2)).Result.Nodes; nodes != 166925 {
		t.Errorf("a folded trace has %d nodes", nodes)
	}
}

func TestAPictureMarksEachFault(t *testing.T) {
	t.Parallel()
	picture := backtrack.Picture{
		Puzzle:  parse(".Q..\n....\n#...\n...."),
		Answers: []backtrack.Answer{must(backtrack.Parser{}.Answer("0, 3, 0, _"))},
	}
	wantParts(t, written(picture.WriteSVG), `"M0.5 0.5L0.5 2.5"`,
		`"#cell4" x="0" y="2"`, `"#cell5" x="1" y="0"`, `"#cell6" x="3" y="3"`)

	solution := backtrack.Picture{Puzzle: parse("1, _, _, _"), Answers: []backtrack.Answer{{Board: parse("1 3 0 2")}}}
	for _, clean := range []string{written(solution.WriteSVG), written(parse("1, _, _, _").WriteSVG)} {
		if strings.Contains(clean, "#d1242f") {
			t.Errorf("a fault is marked in %s", clean)
		}
	}
	wantParts(t, written(solution.WriteText), "│ · ♕ · · │\n│ · · · ♛ │")
}

func TestAChartDrawsNoLineThroughAnUnfinishedSearch(t *testing.T) {
	t.Parallel()
	linesFor := map[backtrack.Status]int{backtrack.Solved: 1, backtrack.Stopped: 2, backtrack.Canceled: 2}
	for status, lines := range linesFor {
		first := slices.Repeat([]backtrack.Result{{Stats: backtrack.Stats{Nodes: 5}, Status: backtrack.Solved}}, 5)
		first[2].Status = status
		chart := written(backtrack.Report{Series: []backtrack.Series{{First: first}}}.WriteSVG)
		if strings.Count(chart, "<polyline") != lines {
			t.Errorf("%v: got %s", status, chart)
		}
	}
}

func TestNamesStayText(t *testing.T) {
	t.Parallel()
	const name = " =<b>|&\"*\n\x01\uffff\xff"
	for _, boards := range [][]*backtrack.Board{nil, {parse("4")}} {
		contenders := []backtrack.Contender{{Name: name}}
		report := must(backtrack.Comparison{Contenders: contenders, MaxFirst: 1, Boards: boards}.Run(ctx))
		wantParts(t, written(report.WriteCSV), `,"' =<b>`)
		wantParts(t, written(report.WriteMarkdown), ` =\<b\>\|\&"\*`+"\ufffd\ufffd")
		if err := xml.Unmarshal([]byte(written(report.WriteSVG)), new(struct{})); err != nil {
			t.Error(err)
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWritersReportWhatWentWrong(t *testing.T) {
	t.Parallel()
	trace := must(backtrack.Search{}.Trace(ctx, parse("4")))
	local := must(backtrack.MinConflicts{}.Trace(ctx, parse("4")))
	tower := must(backtrack.NewHanoi(2))
	var report backtrack.Report
	for i, write := range []func(io.Writer) error{
		trace.WriteText, trace.WriteDOT, trace.WriteSVG, trace.WriteJSON, trace.WriteAnimation, local.WriteText,
		local.WriteAnimation, parse("4").WriteSVG, tower.WriteSVG, must(tower.After(1)).WriteSVG,
		report.WriteText, report.WriteCSV, report.WriteMarkdown, report.WriteSVG,
	} {
		if !errors.Is(write(fullDisk{}), io.ErrShortWrite) || !errors.Is(write(nil), backtrack.ErrInvalid) {
			t.Errorf("writer %d hides a failure", i)
		}
	}
	for i, write := range []func(io.Writer) error{
		parse(fmt.Sprint(backtrack.MaxPictureSize + 1)).WriteSVG,
		must(backtrack.NewHanoi(backtrack.MaxPictureDisks + 1)).WriteSVG,
		backtrack.Picture{Answers: make([]backtrack.Answer, backtrack.MaxPictureBoards+1)}.WriteSVG,
	} {
		if err := write(io.Discard); !errors.Is(err, backtrack.ErrTooLarge) {
			t.Errorf("large picture %d: got %v", i, err)
		}
	}
	if err := local.WriteSVG(io.Discard); !errors.Is(err, backtrack.ErrInvalid) {
		t.Errorf("a tree of min-conflicts: got %v", err)
	}
}

// wantRoom checks that the centered numbers on each line of a picture have space between them. A
// digit is 0.56 em wide in Helvetica and in Arial.
func wantRoom(t *testing.T, name, svg string) {
	t.Helper()
	label := regexp.MustCompile(`<text x="([\d.]+)" y="([\d.]+)" text-anchor="middle"[^>]*>(\d+[kMGTPE]?|capped)<`)
	labels := label.FindAllStringSubmatch(svg, -1)
	if len(labels) < 2 {
		t.Fatalf("%s has no numbers", name)
	}
	endOf := map[string]float64{}
	for _, l := range labels {
		x, half := must(strconv.ParseFloat(l[1], 64)), 0.56*12*float64(len(l[3]))/2
		if end, ok := endOf[l[2]]; ok && x-half-end < 5 {
			t.Errorf("%s: %s is %.1f from its neighbor", name, l[3], x-half-end)
			return
		}
		endOf[l[2]] = x + half
	}
}

func TestNumbersAlongAnAxisDoNotRunTogether(t *testing.T) {
	t.Parallel()
	for size := 2; size <= 40; size++ {
		board := parse(fmt.Sprint(size))
		wantRoom(t, fmt.Sprint("board ", size), written(board.WriteSVG))
		if size <= 37 { // A larger animation has no numbers.
			trace, _ := backtrack.Search{MaxNodes: 1}.Trace(ctx, board)
			wantRoom(t, fmt.Sprint("animation ", size), written(trace.WriteAnimation))
		}
	}
	for _, sizes := range []int{14, 28, 99, 140, 999, 1400, 20000} {
		panel := draw.Panel{Nodes: [][]draw.Count{make([]draw.Count, sizes)}}
		wantRoom(t, fmt.Sprint("chart to ", sizes), draw.Chart("", []string{""}, []draw.Panel{panel}))
	}
	for bits := range 64 {
		box := draw.Box{Quartiles: [5]draw.Count{3: {Nodes: 1 << bits}, 4: {Capped: true}}}
		wantRoom(t, fmt.Sprint("box plot to 2^", bits), draw.BoxPlot("", []draw.Box{box}))
	}
}
