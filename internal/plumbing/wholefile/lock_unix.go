//go:build unix && !aix

package wholefile

import (
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// lockFolder makes other writers in a folder wait until unlock is called. It goes on
// without the lock if the disk has none, or if some other program holds it for long.
func lockFolder(path string) (unlock func()) {
	const tries, pause = 400, 5 * time.Millisecond
	folder, err := os.Open(path)
	if err != nil {
		return func() {}
	}
	for range tries {
		if err := unix.Flock(int(folder.Fd()), unix.LOCK_EX|unix.LOCK_NB); !errors.Is(err, unix.EWOULDBLOCK) {
			break
		}
		time.Sleep(pause)
	}
	return func() { _ = folder.Close() }
}
