package read_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/backtrack/backtrack"
)

var update = flag.Bool("update", false, "rewrite the golden file")

// In the golden file, a line at the margin has a Parser's fields in JSON and a
// quoted text. The indented lines below it say what the reader makes of them.
const goldenFile = "testdata/boards.golden"

func TestEveryTextKeepsItsReading(t *testing.T) {
	t.Parallel()
	saved, err := os.ReadFile(goldenFile)
	if err != nil {
		t.Fatal(err)
	}
	want := strings.ReplaceAll(string(saved), "\r\n", "\n")
	var got strings.Builder
	for line := range strings.Lines(want) {
		if !strings.HasPrefix(line, "\t") {
			got.WriteString(line)
			got.WriteString(describe(parseCase(t, line)))
		}
	}
	if *update {
		if err := os.WriteFile(goldenFile, []byte(got.String()), 0o600); err != nil {
			t.Fatal(err)
		}
		return
	}
	if diff := cmp.Diff(want, got.String()); diff != "" {
		t.Errorf("readings have changed; if that is meant, give -update (-want +got):\n%s", diff)
	}
}

func parseCase(t *testing.T, line string) (parser backtrack.Parser, text string) {
	t.Helper()
	fields, quoted, _ := strings.Cut(strings.TrimSpace(line), "} ")
	if err := json.Unmarshal([]byte(fields+"}"), &parser); err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	text, err := strconv.Unquote(quoted)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return parser, text
}

// describe gives the outcome of Parse, and that of All if it finds several boards.
func describe(parser backtrack.Parser, text string) string {
	description := outcome(parser.Parse(text))
	var each []string
	for reading, err := range parser.All(text) {
		each = append(each, outcome(reading, err))
	}
	if len(each) > 1 {
		description += "\teach:\n" + strings.Join(each, "")
	}
	return description
}

func outcome(reading backtrack.Reading, err error) string {
	if err != nil {
		return fmt.Sprintf("\trefused: %v\n", err)
	}
	text := fmt.Sprintf("\tsize %d: %.80q\n", reading.Board.Size(), reading.Board)
	for _, note := range reading.Notes {
		text += fmt.Sprintf("\t\tnote: %s\n", note)
	}
	return text
}
