// Package atomicfile replaces a file atomically: after a crash or a full disk, the file has either
// all of its old content or all of the new. The package can also lock a file against other writers.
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

// Write replaces the content of the file at path with data. If path is a symbolic link, Write
// replaces the link's target. If ctx ends during a long write, the file is left unchanged.
func Write(ctx context.Context, path string, data []byte) error {
	return write(ctx, path, data, os.Rename)
}

// Create is like Write, but returns [fs.ErrExist] if the file already exists.
func Create(ctx context.Context, path string, data []byte) error {
	return write(ctx, path, data, func(temporary, path string) error {
		err := os.Link(temporary, path)
		if err == nil || errors.Is(err, fs.ErrExist) {
			return err
		}
		return os.Rename(temporary, path) // Some file systems have no hard links.
	})
}

// A publisher gives a finished temporary file its final name.
type publisher func(temporary, path string) error

func write(ctx context.Context, path string, data []byte, publish publisher) error {
	path = resolve(path)
	var err error
	// On a file system without locks, another writer that is just starting may delete our temporary
	// file in RemoveLeftovers. If that happens, try again.
	for range 3 {
		err = writeOnce(ctx, path, data, publish)
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	syncDirOf(path)
	return err
}

// dirOf is like filepath.Dir, but does not clean the path. Cleaning turns "link/.." into the wrong
// directory if link is a symbolic link.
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
	defer os.Remove(temporary) //nolint:errcheck // After a rename, there is nothing to remove.
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode()) // Some file systems have no modes.
	}
	fillErr := fill(ctx, file, data)
	closeErr := file.Close()
	if err := cmp.Or(fillErr, closeErr); err != nil {
		return err
	}
	return patiently(runtime.GOOS, func() error { return publish(temporary, path) })
}

// fill writes data to the file. It syncs after every 16 MiB, so that no single sync takes long and
// fill can notice when ctx ends.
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

// Read is like [os.ReadFile], but retries on Windows while another process is replacing the file.
func Read(path string) (data []byte, err error) {
	err = patiently(runtime.GOOS, func() error {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// Stat is like [os.Stat], but the result keeps identifying the same file after path is replaced. On
// Windows, a FileInfo looks up the file's identity only when os.SameFile first needs it, so Stat
// forces that lookup at once.
func Stat(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	if err == nil {
		os.SameFile(info, info)
	}
	return info, err
}

// Windows returns these errors while a reader or a virus scanner has a file open.
const (
	errorAccessDenied     = syscall.Errno(5)
	errorSharingViolation = syscall.Errno(32)
)

// patiently calls try. On Windows, it retries for about four seconds while the file is busy.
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

// ErrLocked means that another process has locked the file.
var ErrLocked = errors.New("locked")

// Lock locks path until unlock is called or the process ends, even by being killed. The lock is
// held on a separate file in the same directory, since Write replaces the file at path.
//
// The only error is ErrLocked. If locking is impossible, for example because the system has no
// locks, Lock succeeds without locking anything.
func Lock(path string) (unlock func(), err error) { return lock(beside(resolve(path), ".lock")) }

// RemoveLeftovers removes the temporary files that were left behind by processes that were killed
// while writing path.
func RemoveLeftovers(path string) {
	dir, prefix := filepath.Split(beside(resolve(path), temporaryMark))
	entries, _ := os.ReadDir(cmp.Or(dir, ".")) // If the directory is bad, Write reports it.
	for _, entry := range entries {
		random, ok := strings.CutPrefix(entry.Name(), prefix)
		if ok && len(random) == 16 {
			_ = os.Remove(dir + entry.Name())
		}
	}
}

const temporaryMark = ".tmp-"

// beside returns the path of a helper file in the same directory as path. The helper's name starts
// with a dot, so that a shell's * does not match it. Most file systems limit a name to 255 bytes,
// so a name that would be too long is replaced by its hash.
func beside(path, suffix string) string {
	const longest = 255 - len("."+temporaryMark) - 16
	dir, name := filepath.Split(path)
	if len(name) > longest {
		name = fmt.Sprintf("%x", sha256.Sum256([]byte(name)))
	}
	return dir + "." + name + suffix
}

// resolve follows symbolic links, even to a file that does not exist yet. It never cleans the path,
// because ".." after a link to a directory means the parent of the link's target.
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
