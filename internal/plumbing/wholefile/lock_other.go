//go:build !unix || aix

package wholefile

// lockFolder does nothing, since this system cannot lock a folder.
func lockFolder(string) (unlock func()) { return func() {} }
