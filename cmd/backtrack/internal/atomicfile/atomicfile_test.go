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

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	const mode = 0o740 // a new file is never executable
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), mode), os.Chmod(target, mode), os.Symlink(target, link), Write(t.Context(), link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	data, readErr := os.ReadFile(target)
	info, statErr := os.Stat(target)
	if err := errors.Join(readErr, statErr); err != nil {
		t.Fatal(err)
	}
	if string(data) != "new" || info.Mode() != mode {
		t.Errorf("the file holds %q, with mode %v", data, info.Mode())
	}
}

func TestWriteGoesThroughADanglingLink(t *testing.T) {
	t.Chdir(t.TempDir())
	err := errors.Join(os.MkdirAll("a/b", 0o700), os.Symlink("a/b", "short"), os.Symlink("../next", "a/b/link"), os.Symlink("target", "a/next"),
		Create(t.Context(), "short/link", []byte("n"), []byte("ew")))
	if data, _ := os.ReadFile("a/target"); err != nil || string(data) != "new" {
		t.Errorf("the file holds %q: %v", data, err)
	}
	if err := Create(t.Context(), "short/link", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
}

func TestWriteOutlastsARivalsCleanUp(t *testing.T) {
	path, tries := filepath.Join(t.TempDir(), "file"), 0
	err := write(t.Context(), path, nil, func(temporary, path string) error {
		if tries++; tries == 1 {
			RemoveLeftovers(path)
		}
		return os.Rename(temporary, path)
	})
	if err != nil || tries != 2 {
		t.Errorf("%d tries: %v", tries, err)
	}
}

func TestALongWriteCanBeStopped(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := Write(ctx, filepath.Join(dir, "file"), make([]byte, 17<<20))
	if files, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(files) > 0 {
		t.Errorf("got %v and %v", err, files)
	}
}

func TestOnlyWindowsIsAskedAgain(t *testing.T) {
	for system, want := range map[string]int{"windows": 3, "linux": 1} {
		answers, tries := []error{errorAccessDenied, errorSharingViolation, fs.ErrInvalid}, 0
		err := patiently(system, func() error {
			tries++
			return &os.LinkError{Err: answers[tries-1]}
		})
		if tries != want || !errors.Is(err, answers[want-1]) {
			t.Errorf("%s: %d tries: %v", system, tries, err)
		}
	}
}
