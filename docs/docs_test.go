// These tests keep the manual true.
package docs_test

//go:generate go test . -update

import (
	"encoding/csv"
	"flag"
	"go/doc"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite the pictures and the output shown in the docs")

var pictures = map[string]string{
	"report.svg": "backtrack report -format svg",
	"tree.svg":   "backtrack trace -all -format svg 4",
	"folded.svg": "backtrack trace -all -depth 2 -constraint unique -format svg 8",
	"rounds.svg": "backtrack trace -search lds -format svg 6",
	"search.svg": "backtrack trace -inference mac -format animation 6",
	"trials.svg": "backtrack report -compare row:shuffled,mrv:shuffled,min-conflicts " +
		"-trials 100 -max-nodes 100000 -format svg 30 60",
	"hanoi.svg": "backtrack hanoi -format svg 4",
	"board.svg": `echo '8/2#5/6#1/3Q4/1Q6/8/#7/4#3' | backtrack solve -format svg -`,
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

// binaryDir is where the command is built.
var binaryDir string

var buildOnce = sync.OnceValues(func() ([]byte, error) {
	return exec.Command("go", "build", "-o", binaryDir, "../cmd/backtrack").CombinedOutput()
})

func TestMain(m *testing.M) {
	binaryDir = must(os.MkdirTemp("", "backtrack-docs"))
	defer os.RemoveAll(binaryDir) //nolint:errcheck // only temporary files
	m.Run()
}

// parallel is t.Parallel, except under -update, where several tests read and write the same page.
func parallel(t *testing.T) {
	if !*update {
		t.Parallel()
	}
}

// A shell runs command lines in a scratch folder, with the command on its path.
type shell struct{ dir string }

func newShell(t *testing.T) shell {
	if _, err := exec.LookPath("sh"); err != nil || testing.Short() {
		t.Skip("needs a shell, and builds the command")
	}
	if out, err := buildOnce(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return shell{t.TempDir()}
}

func (s shell) run(commandLine string) string {
	command := exec.Command("sh", "-c", commandLine)
	command.Dir = s.dir
	command.Env = append(os.Environ(), "PATH="+binaryDir+string(os.PathListSeparator)+os.Getenv("PATH"))
	out, _ := command.CombinedOutput() // the docs show failures too
	return string(out)
}

// runProgram builds in this module, and runs in the scratch folder.
func (s shell) runProgram(source string) string {
	path := filepath.Join(s.dir, "main.go")
	must(0, os.WriteFile(path, []byte(source), 0o600))
	build := exec.Command("go", "build", "-o", filepath.Join(s.dir, "program"), path)
	if out, err := build.CombinedOutput(); err != nil {
		return string(out)
	}
	return s.run("./program")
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

// refresh returns a page with the output that its programs and sessions give now.
func (s shell) refresh(text string) string {
	text = program.ReplaceAllStringFunc(text, func(block string) string {
		source := program.FindStringSubmatch(block)[1]
		return "```go\n" + source + "```\n\n```text\n" + s.runProgram(source) + "```"
	})
	return session.ReplaceAllStringFunc(text, func(block string) string {
		return "```console\n" + s.replay(block) + "```"
	})
}

func checkFresh(t *testing.T, path, fresh string) {
	if *update {
		must(0, os.WriteFile(path, []byte(fresh), 0o644))
		return
	}
	shown := string(must(os.ReadFile(path)))
	if diff := cmp.Diff(shown, fresh); diff != "" {
		t.Errorf("%s is stale; run go generate ./docs (-is +should be):\n%s", path, diff)
	}
}

func pages() []string { return append(must(filepath.Glob("*.md")), "../README.md", "../CHANGELOG.md") }

func TestPicturesAreFresh(t *testing.T) {
	parallel(t)
	for name, commandLine := range pictures {
		t.Run(name, func(t *testing.T) {
			parallel(t)
			checkFresh(t, filepath.Join("pictures", name), newShell(t).run(commandLine))
		})
	}
}

func TestCodeGivesTheOutputShown(t *testing.T) {
	parallel(t)
	for _, page := range pages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			parallel(t)
			s := newShell(t)
			text := string(must(os.ReadFile(page)))
			if strings.Count(text, "```go\n") != len(program.FindAllString(text, -1)) {
				t.Errorf("%s has Go code without its output", page)
			}
			checkFresh(t, page, s.refresh(text))
			for _, drawn := range must(filepath.Glob(filepath.Join(s.dir, "*.svg"))) {
				checkFresh(t, filepath.Join("pictures", filepath.Base(drawn)), string(must(os.ReadFile(drawn))))
			}
		})
	}
}

// The benchmark is fenced as golang, since it is no program and its output changes from run to run.
func TestTheReadmesBenchmarkRuns(t *testing.T) {
	parallel(t)
	s := newShell(t)
	readme := string(must(os.ReadFile("../README.md")))
	benchmark := regexp.MustCompile("(?s)```golang\n(.*?)```").FindStringSubmatch(readme)[1]
	source, test := filepath.Join(s.dir, "main.go"), filepath.Join(s.dir, "main_test.go")
	must(0, os.WriteFile(source, []byte(program.FindStringSubmatch(readme)[1]), 0o600))
	must(0, os.WriteFile(test, []byte(benchmark), 0o600))
	out, err := exec.Command("go", "test", "-bench", ".", "-benchtime", "1x", source, test).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "nodes/op") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestTheTableOfNodesIsFresh(t *testing.T) {
	parallel(t)
	s := newShell(t)
	step := regexp.MustCompile("(?m)^(\\| (?:\\d\\.|with) .*? \\| `(.*?)` \\|).*")
	text := string(must(os.ReadFile("strategies.md")))
	if steps := len(step.FindAllString(text, -1)); steps < 5 {
		t.Fatalf("the table has %d steps", steps)
	}
	checkFresh(t, "strategies.md", step.ReplaceAllStringFunc(text, func(line string) string {
		match := step.FindStringSubmatch(line)
		start, contender := match[1], match[2]
		const compare = "backtrack report -format csv -max-all 10 -max-first 20 -compare "
		report := s.run(compare + contender + ",right-to-left")
		bySize := must(csv.NewReader(strings.NewReader(report)).ReadAll())
		const all, first = 3, 4 // the columns nodes_all and nodes_first
		cells := []string{bySize[8][all], bySize[10][all], bySize[8][first], bySize[20][first]}
		return start + " " + strings.Join(cells, " | ") + " |"
	}))
}

func TestLinksLeadSomewhere(t *testing.T) {
	parallel(t)
	for _, page := range pages() {
		for _, match := range link.FindAllStringSubmatch(string(must(os.ReadFile(page))), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), match[1])); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

// pkg.go.dev shows an example with the declarations that it uses from its own file. If it needs one
// from another file, the reader sees neither that declaration nor a Run button.
func TestEveryExampleStandsAlone(t *testing.T) {
	parallel(t)
	examples := 0
	for _, path := range must(filepath.Glob("../*_test.go")) {
		file := must(parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments))
		for _, example := range doc.Examples(file) {
			examples++
			if example.Play == nil {
				t.Errorf("Example%s in %s needs another file", example.Name, path)
			}
		}
	}
	if examples < 50 {
		t.Errorf("found only %d examples", examples)
	}
}

func TestTheRootStaysShort(t *testing.T) {
	parallel(t)
	if files := must(filepath.Glob("../*.go")); len(files) > 60 {
		t.Errorf("the root has %d Go files; see the map in development.md", len(files))
	}
}

func TestACloneOnWindowsKeepsTheLineEnds(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	// The repository is a new one, since the zip of a module has none.
	dir := t.TempDir()
	var said []byte
	for _, args := range [][]string{
		{"init"},
		{"--work-tree=..", "check-attr", "eol", "command.md", "../tools/slurm/submit", "../testdata/board-v1.json"},
	} {
		var err error
		if said, err = exec.Command("git", append([]string{"--git-dir=" + dir}, args...)...).Output(); err != nil {
			t.Fatal(err)
		}
	}
	if strings.Count(string(said), "eol: lf") != 3 {
		t.Errorf("the line ends are not pinned:\n%s", said)
	}
}
