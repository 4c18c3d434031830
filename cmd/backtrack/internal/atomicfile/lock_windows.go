package atomicfile

import (
	"errors"

	"golang.org/x/sys/windows"
)

// lock opens the file without sharing it. The system removes it when the process ends.
func lock(path string) (func(), error) {
	name, err := windows.UTF16PtrFromString(path)
	var file windows.Handle
	if err == nil {
		file, err = windows.CreateFile(name, windows.GENERIC_WRITE, 0, nil, windows.OPEN_ALWAYS, windows.FILE_FLAG_DELETE_ON_CLOSE, 0)
	}
	switch {
	case errors.Is(err, errorSharingViolation):
		return nil, ErrLocked
	case err != nil:
		return func() {}, nil
	}
	return func() { _ = windows.CloseHandle(file) }, nil
}
