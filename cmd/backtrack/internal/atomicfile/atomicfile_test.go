//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestWriteKeepsTheModeAndTheLink(t *testing.T) {
	const mode = 0o740 // a new file is never executable
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), mode), os.Chmod(target, mode), os.Symlink(target, link), Write(link, []byte("new"))); err != nil {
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
