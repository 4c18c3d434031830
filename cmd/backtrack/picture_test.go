package main

import (
	"encoding/xml"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

func TestPicturesAreWellFormedAndEscapeText(t *testing.T) {
	t.Parallel()
	name := `<b>&"x'.txt`
	if runtime.GOOS == "windows" { // Windows forbids <, > and " in a file name.
		name = `&x'.txt`
	}
	path := filepath.Join(t.TempDir(), name)
	write(t, path, "....#\n.....\nQ....\n.....\n.....")
	for _, args := range [][]string{
		{"solve", path},
		{"solve", "-all", path},
		{"solve", "0"},
		{"solve", "3"},
		{"solve", "-all", "9"},
		{"trace", path},
		{"trace", "0"},
		{"hanoi", "0"},
		{"hanoi", "-pegs", "5", "10"},
		{"report", "-max-all", "1", "-max-first", "0"},
		{"report", "-compare", "row::arc-consistency,min-conflicts", "-max-nodes", "9", "-max-all", "5"},
		{"report", path, "0"},
	} {
		out := runWith("", append(args, "-format", "svg")...).out
		var picture struct {
			Title string `xml:"title"`
		}
		err := xml.Unmarshal([]byte(out), &picture)
		isGarbled := strings.Contains(out, "NaN") || strings.Contains(out, "%!")
		if err != nil || picture.Title == "" || isGarbled {
			t.Errorf("%q: %v in %.300s", args, err, out)
		}
		isNamedForFile := args[len(args)-1] == path && args[0] != "report"
		if isNamedForFile && !strings.HasPrefix(picture.Title, filepath.Base(path)) {
			t.Errorf("%q: the title is %q", args, picture.Title)
		}
	}
	dot := runWith("", "trace", "-format", "dot", path).out
	label := "label=" + strings.TrimSuffix(strconv.Quote(name), `"`)
	if !strings.Contains(dot, label) || !strings.Contains(dot, "n0 -> n1;") {
		t.Errorf("got %s", dot)
	}
}
