// Package atomicfile replaces a file so that a crash or a full disk leaves
// either the old content or the new, whole.
package atomicfile

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

// Write replaces the file at path, or the one that it links to, with data.
func Write(path string, data []byte) error {
	path = resolve(path)
	// The name is random, since a requeued job may overlap with its former self.
	temporary := filepath.Join(filepath.Dir(path), fmt.Sprintf("%s%016x", temporaryPrefix(path), rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode()) // some file systems have no modes
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary)
		return err
	}
	// This makes the rename survive a power cut, where the system allows it.
	if dir, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// RemoveLeftovers removes the temporary files of writers of path that were killed.
func RemoveLeftovers(path string) {
	path = resolve(path)
	entries, _ := os.ReadDir(filepath.Dir(path)) // Write reports a bad directory
	for _, entry := range entries {
		if random, ok := strings.CutPrefix(entry.Name(), temporaryPrefix(path)); ok && len(random) == 16 {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}

// temporaryPrefix starts with a dot, so that a shell's * passes over the file.
func temporaryPrefix(path string) string { return "." + filepath.Base(path) + ".tmp-" }

func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
