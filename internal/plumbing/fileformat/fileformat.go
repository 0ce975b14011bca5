// Package fileformat checks the version of a file that beamscope wrote.
package fileformat

import "fmt"

// Check returns an error if something, such as "the model", is in a later format than this program reads.
func Check(what string, version, latest int) error {
	if version > latest {
		return fmt.Errorf("%s has format %d, and this beamscope reads up to %d; install a newer one", what, version, latest)
	}
	return nil
}
