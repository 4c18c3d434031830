package atomicfile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// lock opens the lock file without sharing, so that no other process can open it. Windows removes
// the file when it is closed or the process ends.
func lock(path string) (func(), error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return func() {}, nil
	}
	const (
		access    = windows.GENERIC_WRITE
		noSharing = 0
		flags     = windows.FILE_FLAG_DELETE_ON_CLOSE
	)
	file, err := windows.CreateFile(name, access, noSharing, nil, windows.OPEN_ALWAYS, flags, 0)
	if errors.Is(err, errorAccessDenied) { // The lock file belongs to another user.
		file, err = windows.CreateFile(name, windows.GENERIC_READ, noSharing, nil, windows.OPEN_EXISTING, 0, 0)
	}
	switch {
	case errors.Is(err, errorSharingViolation):
		return nil, ErrLocked
	case err != nil:
		return func() {}, nil
	}
	return func() { _ = windows.CloseHandle(file) }, nil
}
