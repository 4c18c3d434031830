//go:build darwin || dragonfly || freebsd || linux || netbsd || openbsd

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

// openLock opens or creates the lock file. It opens the file for writing if it can, because an
// exclusive lock on NFS requires that. For the same reason a new lock file is made writable by
// everyone, so that other users of a shared directory can lock it.
func openLock(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, 0o666)
	if err == nil {
		_ = file.Chmod(0o666) // Some file systems have no modes.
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
			continue // The lock's last holder may just have removed the file.
		}
		if err != nil {
			break // A directory that cannot be written needs no lock.
		}
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
		// On NFS, a file that is open only for reading cannot be locked exclusively. A shared lock
		// still detects an exclusive holder, and keeps a new one out.
		if errors.Is(err, syscall.EBADF) {
			err = syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB)
		}
		if errors.Is(err, syscall.EWOULDBLOCK) {
			_ = file.Close()
			return nil, ErrLocked
		}
		// A holder removes the lock file when it unlocks, and may have done so since we opened the
		// file. The lock counts only if path still names the file that we hold.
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
