//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// openLock opens the file for writing if it can, which an exclusive lock needs on NFS.
// So a new one is left writable by all, for the other users of a shared folder.
func openLock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_ = file.Chmod(0o666) // some file systems have no modes
		return file, nil
	}
	if !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	file, err = os.OpenFile(path, os.O_RDWR, 0)
	if errors.Is(err, fs.ErrPermission) {
		return os.Open(path)
	}
	return file, err
}

func lock(path string) (func(), error) {
	for range 10 {
		file, err := openLock(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue // its owner may just have removed it
		}
		if err != nil {
			break // a folder that cannot be written needs no lock
		}
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		if errors.Is(err, syscall.EBADF) { // NFS, and read only: this still sees an owner, and keeps out a writer
			err = syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB)
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			_ = file.Close()
			return nil, ErrLocked
		}
		// The last owner removes the file, and may have done so since it was opened.
		held, _ := file.Stat()
		named, _ := os.Stat(path)
		if os.SameFile(held, named) {
			return func() {
				_ = os.Remove(path)
				_ = file.Close()
			}, nil
		}
		_ = file.Close()
	}
	return func() {}, nil
}
