package atomicfile

import (
	"encoding/binary"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestWriteOpensTheFolderThatItMustSync(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("a/b", 0o700))
	check(t, os.Symlink("a/b", "link"))
	watcher, err := unix.InotifyInit1(unix.IN_NONBLOCK)
	if err != nil {
		t.Skip("there is no inotify:", err)
	}
	defer unix.Close(watcher) //nolint:errcheck // The descriptor is only read.
	// Files are closed after writing, so only a folder gives this event.
	_, err = unix.InotifyAddWatch(watcher, "a", unix.IN_CLOSE_NOWRITE)
	check(t, err)

	check(t, Write(t.Context(), "link/../x", []byte("new")))
	events := make([]byte, 1024)
	_, err = unix.Read(watcher, events)
	if mask := binary.NativeEndian.Uint32(events[4:]); err != nil || mask&unix.IN_ISDIR == 0 {
		t.Errorf("got events %#x, %v", mask, err)
	}
}
