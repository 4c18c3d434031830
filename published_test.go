package backtrack_test

// These tests read boards and answers that are not part of the module; see
// docs/development.md. The boards are from CSPLib problems 79 and 80 (CC BY 4.0):
// Gent, Jefferson and Nightingale, "Complexity of n-Queens Completion", JAIR 59.

import (
	"archive/tar"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/backtrack/backtrack"
)

func dataFile(t testing.TB, name string) string {
	dir := os.Getenv("BACKTRACK_DATA")
	if dir == "" {
		t.Skip("set BACKTRACK_DATA to the folder with the published boards to run this")
	}
	return string(must(os.ReadFile(filepath.Join(dir, name))))
}

// dataRows returns the rows of a table, without its heading.
func dataRows(t testing.TB, name string) (rows [][]string) {
	for line := range strings.Lines(dataFile(t, name)) {
		rows = append(rows, strings.Split(strings.TrimSpace(line), "\t"))
	}
	return rows[1:]
}

func dataArchive(t testing.TB, name string) map[string]string {
	files := map[string]string{}
	archive := tar.NewReader(must(gzip.NewReader(strings.NewReader(dataFile(t, name)))))
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files
		}
		check(err)
		files[filepath.Base(header.Name)] = string(must(io.ReadAll(archive)))
	}
}

func TestBlockedBoards(t *testing.T) {
	files := dataArchive(t, "csplib/blocked.tar.gz")
	for _, row := range dataRows(t, "csplib/blocked.tsv") {
		board, solvable := parse(files[row[0]]), row[2] == "1"
		result := must(backtrack.Solve(ctx, board))
		expect(t, row[0], solvable, result.Status == backtrack.Solved)
		if board.Size() == 28 {
			expect(t, "count of "+row[0], must(backtrack.Search{Strategy: backtrack.MRVLines{}}.Run(ctx, board)).Solutions, must(backtrack.Count(ctx, board)))
		}
		if !solvable {
			continue
		}
		columns := result.Solution.Columns()
		expect(t, "a solution", true, isSolution(columns))
		for r, c := range columns {
			expect(t, "a queen is blocked", false, strings.Contains(files[row[0]], fmt.Sprintf("[%d,%d]", r+1, c+1)))
		}
	}
}

func TestMRVLinesSavesNodesOnBlockedBoards(t *testing.T) {
	files := dataArchive(t, "csplib/blocked.tar.gz")
	var rows, lines uint64
	for _, row := range dataRows(t, "csplib/blocked.tsv")[:50] {
		board := parse(files[row[0]])
		rows += must(backtrack.Search{Strategy: backtrack.MRV{}}.First(ctx, board)).Nodes
		lines += must(backtrack.Search{Strategy: backtrack.MRVLines{}}.First(ctx, board)).Nodes
	}
	t.Logf("n=28: %d nodes over rows, %d over lines", rows, lines)
	if rows < 8*lines {
		t.Error("that is not about a tenth")
	}
}

func checkDiagonals(t *testing.T, minSize, maxSize int) {
	files, numdiags := dataArchive(t, "csplib/diagonals.tar.gz"), regexp.MustCompile(`numdiags =\s*\d+`)
	for _, row := range dataRows(t, "csplib/diagonals.tsv") {
		if size := must(strconv.Atoi(row[1])); size < minSize || size > maxSize {
			continue
		}
		board := parse(numdiags.ReplaceAllString(files[row[0]], "numdiags = "+row[2]))
		result := must(backtrack.Search{}.First(ctx, board))
		expect(t, row[0]+" with "+row[2], row[3:], []string{fmt.Sprint(result.Solutions), fmt.Sprint(result.Nodes)})
	}
}

func TestExcludedDiagonals(t *testing.T) { checkDiagonals(t, 10, 14) }

func TestExcludedDiagonalsOfLargerBoards(t *testing.T) {
	long(t)
	checkDiagonals(t, 16, 20)
}

func TestSampleInputs(t *testing.T) {
	refusals := map[string]string{
		"stars.txt": "write Q or #", "crosses.txt": "write . or #", "ragged.txt": "line 6 has 7 squares, not 8",
		"attacking.txt": "(0,0) attacks (1,1) along a diagonal", "list-off-board.txt": "column 7 is off a board of size 4",
		"algebraic-no-size.txt": `"n = 8"`, "grid-typo-first-row.txt": "line 1 has W, which is no square",
	}
	for _, row := range dataRows(t, "inputs/expected.tsv") {
		board, err := backtrack.ParseBoard(dataFile(t, "inputs/"+row[0]))
		if row[1] == "refused" || err != nil {
			if err == nil || refusals[row[0]] == "" || !strings.Contains(err.Error(), refusals[row[0]]) {
				t.Errorf("%s: got %v, want: %s", row[0], err, row[2])
			}
			continue
		}
		got := fmt.Sprint(drain(must(backtrack.Search{}.Start(board))))
		expect(t, row[0], row[2], strings.ReplaceAll(strings.Trim(got, "[]"), "] [", " | "))
	}
}

func TestPrintedInputs(t *testing.T) {
	for _, row := range dataRows(t, "printed/expected.tsv") {
		p, text := printedParser(strings.Fields(row[1])), dataFile(t, "printed/"+row[0])
		reading, err := p.Parse(text)
		switch row[2] {
		case "board":
			check(err)
			var queens []square
			for r, c := range reading.Board.Columns() {
				if c >= 0 {
					queens = append(queens, square{Row: r, Col: c})
				}
			}
			spell := func(squares []square) string {
				return cmp.Or(strings.NewReplacer("(", "", ")", "", "[", "", "]", "").Replace(fmt.Sprint(squares)), "none")
			}
			expect(t, row[0], row[3], fmt.Sprintf("size %d; queens %s; blocked %s", reading.Board.Size(), spell(queens), spell(reading.Board.Blocked())))
		case "several":
			boards := 0
			for _, err := range p.All(text) {
				check(err)
				boards++
			}
			expect(t, row[0], row[3], fmt.Sprint(boards))
			wantError(t, err, backtrack.ErrInvalid, "more than one")
		case "doubt":
			expect(t, row[0]+" is read, with a note", true, err == nil && len(reading.Notes) > 0)
		default:
			expect(t, row[0]+" is refused, or read as meant", true, err != nil || row[0] == "col-nan.csv" && reading.Board.Size() == 6)
		}
	}
}

func printedParser(flags []string) backtrack.Parser {
	value := func(flag string) string {
		if i := slices.Index(flags, flag); i >= 0 {
			return flags[i+1]
		}
		return ""
	}
	return backtrack.Parser{
		Size: must(strconv.Atoi("0" + value("-size"))), FromZero: value("-base") == "0", FromOne: value("-base") == "1",
		ByColumn: slices.Contains(flags, "-by-column"), Queen: value("-queen"), Blocked: value("-blocked"), Empty: value("-empty"), Pairs: value("-pairs"),
	}
}
