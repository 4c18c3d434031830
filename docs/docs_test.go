// These tests keep the manual true.
package docs_test

//go:generate go test . -update

import (
	"encoding/csv"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the pictures and the output shown in the docs")

var pictures = map[string]string{
	"report.svg": "backtrack report -format svg",
	"tree.svg":   "backtrack trace -all -format svg 4",
	"search.svg": "backtrack trace -constraint forward-checking -format animation 6",
	"trials.svg": "backtrack report -compare row:shuffled,mrv:shuffled,min-conflicts -trials 100 -max-nodes 100000 -format svg 30 60",
	"hanoi.svg":  "backtrack hanoi -format svg 4",
	"board.svg":  `echo '8/2#5/6#1/3Q4/1Q6/8/#7/4#3' | backtrack solve -format svg -`,
}

var (
	program = regexp.MustCompile("(?s)```go\n(.*?)```\n\n```text\n(.*?)```")
	session = regexp.MustCompile("(?s)```console\n(.*?)```")
	link    = regexp.MustCompile(`\]\(([^):#]+)[^):]*\)`)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A shell runs command lines in a scratch folder, with the command on its path.
type shell struct{ dir string }

func newShell(t *testing.T) shell {
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs a shell, and builds the command")
	}
	s := shell{t.TempDir()}
	if out, err := exec.Command("go", "build", "-o", s.dir, "../cmd/backtrack").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return s
}

func (s shell) run(commandLine string) string {
	command := exec.Command("sh", "-c", commandLine)
	command.Dir, command.Env = s.dir, append(os.Environ(), "PATH="+s.dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, _ := command.CombinedOutput() // the docs show failures too
	return string(out)
}

func (s shell) runProgram(source string) string {
	path := filepath.Join(s.dir, "main.go")
	must(0, os.WriteFile(path, []byte(source), 0o600))
	out, _ := exec.Command("go", "run", path).CombinedOutput()
	return string(out)
}

// replay returns a console session with the output that its commands give now.
func (s shell) replay(block string) string {
	var replayed strings.Builder
	for line := range strings.Lines(block) {
		if commandLine, ok := strings.CutPrefix(line, "$ "); ok {
			replayed.WriteString(line + s.run(commandLine))
		}
	}
	return replayed.String()
}

func checkFresh(t *testing.T, path, fresh string) {
	if *update {
		must(0, os.WriteFile(path, []byte(fresh), 0o644))
	} else if diff := cmp.Diff(string(must(os.ReadFile(path))), fresh); diff != "" {
		t.Errorf("%s is stale; run go generate ./docs (-is +should be):\n%s", path, diff)
	}
}

func pages() []string { return append(must(filepath.Glob("*.md")), "../README.md") }

func TestPicturesAreFresh(t *testing.T) {
	s := newShell(t)
	for name, commandLine := range pictures {
		checkFresh(t, filepath.Join("pictures", name), s.run(commandLine))
	}
}

func TestCodeGivesTheOutputShown(t *testing.T) {
	s := newShell(t)
	for _, page := range pages() {
		text := string(must(os.ReadFile(page)))
		if strings.Count(text, "```go\n") != len(program.FindAllString(text, -1)) {
			t.Errorf("%s has Go code without its output", page)
		}
		text = program.ReplaceAllStringFunc(text, func(block string) string {
			source := program.FindStringSubmatch(block)[1]
			return "```go\n" + source + "```\n\n```text\n" + s.runProgram(source) + "```"
		})
		text = session.ReplaceAllStringFunc(text, func(block string) string { return "```console\n" + s.replay(block) + "```" })
		checkFresh(t, page, text)
	}
}

func TestTheTableOfNodesIsFresh(t *testing.T) {
	s := newShell(t)
	step := regexp.MustCompile("(?m)^(\\| (?:\\d\\.|with) .*? \\| `(.*?)` \\|).*")
	text := string(must(os.ReadFile("strategies.md")))
	if steps := len(step.FindAllString(text, -1)); steps < 5 {
		t.Fatalf("the table has %d steps", steps)
	}
	checkFresh(t, "strategies.md", step.ReplaceAllStringFunc(text, func(line string) string {
		match := step.FindStringSubmatch(line)
		bySize := must(csv.NewReader(strings.NewReader(s.run("backtrack report -format csv -max-all 10 -max-first 20 -compare " + match[2] + ",right-to-left"))).ReadAll())
		const all, first = 3, 4
		return fmt.Sprintf("%s %s | %s | %s | %s |", match[1], bySize[8][all], bySize[10][all], bySize[8][first], bySize[20][first])
	}))
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
