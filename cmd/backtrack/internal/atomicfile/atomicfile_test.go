package atomicfile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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

func TestStatRemembersAFileThatIsReplaced(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "file")
	check(t, Create(t.Context(), path, []byte("old")))
	before, err := Stat(path)
	check(t, err)
	check(t, Write(t.Context(), path, []byte("new")))
	after, err := Stat(path)
	check(t, err)
	if os.SameFile(before, after) {
		t.Error("they are taken for one file")
	}
}

func TestALockHasOneOwnerAtATime(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH == "wasm" {
		t.Skip("there are no locks")
	}
	path := filepath.Join(t.TempDir(), "file")
	for range 2 {
		unlock, err := Lock(path)
		check(t, err)
		if _, err := Lock(path); !errors.Is(err, ErrLocked) {
			t.Errorf("a second lock: got %v", err)
		}
		unlock()
	}
}
