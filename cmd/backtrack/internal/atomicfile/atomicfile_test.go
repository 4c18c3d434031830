//go:build unix

package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	t.Parallel()
	const mode = 0o740 // a new file is never executable
	dir := t.TempDir()
	target := filepath.Join(dir, "target")
	link := filepath.Join(dir, "link")
	check(t, os.WriteFile(target, []byte("old"), mode))
	check(t, os.Chmod(target, mode))
	check(t, os.Symlink(target, link))
	check(t, Write(t.Context(), link, []byte("new")))

	data, err := os.ReadFile(target)
	check(t, err)
	info, err := os.Stat(target)
	check(t, err)
	if string(data) != "new" || info.Mode() != mode {
		t.Errorf("the file holds %q, with mode %v", data, info.Mode())
	}
}

func TestWriteGoesThroughADanglingLink(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("a/b", 0o700))
	check(t, os.Symlink("a/b", "short"))
	check(t, os.Symlink("../next", "a/b/link"))
	check(t, os.Symlink("target", "a/next"))
	check(t, Create(t.Context(), "short/link", []byte("n"), []byte("ew")))
	data, err := os.ReadFile("a/target")
	if err != nil || string(data) != "new" {
		t.Errorf("the file holds %q: %v", data, err)
	}
	if err := Create(t.Context(), "short/link", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
}

func TestWriteOutlastsARivalsCleanUp(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "file")
	tries := 0
	err := write(t.Context(), path, nil, func(temporary, path string) error {
		tries++
		if tries == 1 {
			RemoveLeftovers(path)
		}
		return os.Rename(temporary, path)
	})
	if err != nil || tries != 2 {
		t.Errorf("%d tries: %v", tries, err)
	}
}

func TestALongWriteCanBeStopped(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Write(ctx, filepath.Join(dir, "file"), make([]byte, 17<<20))
	files, _ := os.ReadDir(dir)
	if !errors.Is(err, context.Canceled) || len(files) > 0 {
		t.Errorf("got %v and %v", err, files)
	}
}

func TestOnlyWindowsIsAskedAgain(t *testing.T) {
	t.Parallel()
	for system, want := range map[string]int{"windows": 3, "linux": 1} {
		answers := []error{errorAccessDenied, errorSharingViolation, fs.ErrInvalid}
		tries := 0
		err := patiently(system, func() error {
			tries++
			return &os.LinkError{Err: answers[tries-1]}
		})
		if tries != want || !errors.Is(err, answers[want-1]) {
			t.Errorf("%s: %d tries: %v", system, tries, err)
		}
	}
}
