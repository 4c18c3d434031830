//go:build unix

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	t.Parallel()
	const mode = 0o740 // A new file is never executable, so this mode must have been copied.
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
	check(t, Create(t.Context(), "short/link", []byte("new")))
	data, err := os.ReadFile("a/target")
	if err != nil || string(data) != "new" {
		t.Errorf("the file holds %q: %v", data, err)
	}
	if err := Create(t.Context(), "short/link", nil); !errors.Is(err, fs.ErrExist) {
		t.Errorf("got %v", err)
	}
}

func TestTheFolderToSyncIsTheFilesOwn(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("a/b", 0o700))
	check(t, os.Symlink("a/b", "link"))
	for path, folder := range map[string]string{"link/../x": "a", "x": ".", "link/x": "a/b"} {
		got, _ := os.Stat(dirOf(path))
		want, _ := os.Stat(folder)
		if !os.SameFile(got, want) {
			t.Errorf("%s: got %s", path, dirOf(path))
		}
	}
}
