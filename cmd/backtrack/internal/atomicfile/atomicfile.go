// Package atomicfile replaces a file so that a crash or a full disk leaves
// either the old content or the new, whole. It also locks one against other writers.
package atomicfile

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Write replaces the file at path, or the one that it links to, with data.
// If ctx ends first, the file stays as it was.
func Write(ctx context.Context, path string, data []byte) error {
	return write(ctx, path, data, os.Rename)
}

// Create is Write for a file that must be new. Otherwise its error is [fs.ErrExist].
func Create(ctx context.Context, path string, data []byte) error {
	return write(ctx, path, data, func(temporary, path string) error {
		err := os.Link(temporary, path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		return os.Rename(temporary, path) // some file systems have no hard links
	})
}

// A publisher gives a finished temporary file its name.
type publisher func(temporary, path string) error

func write(ctx context.Context, path string, data []byte, publish publisher) error {
	path = resolve(path)
	var err error
	// Where there are no locks, a writer that is just starting may take the temporary file for a leftover.
	for range 3 {
		err = writeOnce(ctx, path, data, publish)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	syncDirOf(path)
	return err
}

// dirOf is filepath.Dir without its cleaning, which takes link/.. for the wrong folder.
func dirOf(path string) string {
	dir, _ := filepath.Split(path)
	return cmp.Or(dir, ".")
}

// syncDirOf makes a file's new name survive a power cut, where the system allows it.
func syncDirOf(path string) {
	dir, err := os.Open(dirOf(path))
	if err != nil {
		return
	}
	_ = dir.Sync()
	_ = dir.Close()
}

func writeOnce(ctx context.Context, path string, data []byte, publish publisher) error {
	temporary := beside(path, fmt.Sprintf("%s%016x", temporaryMark, rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(temporary) //nolint:errcheck // a rename has taken it away
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode()) // some file systems have no modes
	}
	fillErr := fill(ctx, file, data)
	closeErr := file.Close()
	if err := cmp.Or(fillErr, closeErr); err != nil {
		return err
	}
	return patiently(runtime.GOOS, func() error { return publish(temporary, path) })
}

// fill syncs as it goes, so that no one step is long.
func fill(ctx context.Context, file *os.File, data []byte) error {
	const step = 16 << 20
	for chunk := range slices.Chunk(data, step) {
		if _, err := file.Write(chunk); err != nil {
			return err
		}
		if len(chunk) == step {
			if err := cmp.Or(file.Sync(), ctx.Err()); err != nil {
				return err
			}
		}
	}
	return file.Sync()
}

// Read is [os.ReadFile] for a file that may be being replaced.
func Read(path string) (data []byte, err error) {
	err = patiently(runtime.GOOS, func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// Stat is [os.Stat] for a file that may be replaced later. Windows looks up which file
// a path was only when os.SameFile first asks, and would find the new one by then.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		os.SameFile(info, info)
	}
	return info, err
}

// Windows gives these while a reader or a virus scanner has a file open.
const (
	errorAccessDenied     = syscall.Errno(5)
	errorSharingViolation = syscall.Errno(32)
)

// patiently tries again, for about four seconds, what Windows refuses for the moment.
func patiently(system string, try func() error) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := try()
		isBusy := errors.Is(err, errorAccessDenied) || errors.Is(err, errorSharingViolation)
		if system != "windows" || !isBusy || wait > 3*time.Second {
			return err
		}
		time.Sleep(wait)
	}
}

// ErrLocked is a file that another process has locked.
var ErrLocked = errors.New("locked")

// Lock claims path until unlock is called or the process ends, however it does.
// The lock is on a file beside it, since Write replaces path itself. Its only error
// is ErrLocked: where no lock can be had, it goes without.
func Lock(path string) (unlock func(), err error) { return lock(beside(resolve(path), ".lock")) }

// RemoveLeftovers removes the temporary files of writers of path that were killed.
func RemoveLeftovers(path string) {
	dir, prefix := filepath.Split(beside(resolve(path), temporaryMark))
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // Write reports a bad directory
	for _, entry := range entries {
		random, ok := strings.CutPrefix(entry.Name(), prefix)
		if ok && len(random) == 16 {
			_ = os.Remove(dir + entry.Name())
		}
	}
}

const temporaryMark = ".tmp-"

// beside starts a name with a dot, so that a shell's * passes over the file. Most
// file systems allow 255 bytes in a name, so a digest stands in for one that is too long.
func beside(path, suffix string) string {
	const longest = 255 - len("."+temporaryMark) - 16
	dir, name := filepath.Split(path)
	if len(name) > longest {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return dir + "." + name + suffix
}

// resolve follows links, even to a file that is not there yet. It never cleans
// a path, since a .. after a linked folder is not that folder's name undone.
func resolve(path string) string {
	for range 255 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			dir, _ := filepath.Split(path)
			target = dir + target
		}
		path = target
	}
	return path
}
