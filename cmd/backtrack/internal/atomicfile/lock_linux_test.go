package atomicfile

import (
	"errors"
	"os"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"
)

func TestALockKeepsOutAUserWhoCanOnlyReadIt(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.Chmod(".", 0o777))
	unlock, err := Lock("file")
	check(t, err)
	defer unlock()
	if info, err := os.Stat(".file.lock"); err != nil || info.Mode().Perm() != 0o666 {
		t.Errorf("not every user can lock it on NFS: %v", err)
	}
	check(t, os.Chmod(".file.lock", 0o444))

	second := make(chan error)
	go func() {
		const nobody = 65534
		runtime.LockOSThread()    // The thread ends with this goroutine.
		_ = unix.Setfsuid(nobody) // Only root needs this. Other users already obey the file's mode.
		_, err := Lock("file")
		second <- err
	}()
	if err := <-second; !errors.Is(err, ErrLocked) {
		t.Errorf("got %v", err)
	}
}
