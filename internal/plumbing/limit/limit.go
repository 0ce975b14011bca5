// Package limit holds the limits that every reader of sentences, trees and stored files keeps to.
package limit

import "fmt"

// The limits lie far beyond any real text, and keep a damaged file from filling memory.
const (
	Nesting   = 20_000    // the most brackets that may be open at once
	TokenSize = 64 << 10  // the most bytes in a word or a label
	Words     = 250_000   // in a sentence; no beam could parse more
	Symbols   = 8 * Words // the most brackets, labels and words in a tree
	LineSize  = 32 << 20  // the most bytes in a line of a treebank
)

// What messages say of input that is past a limit.
// The limits lie far beyond any real text, and keep a damaged file from filling memory.
const (
	TooDeep = "this tree nests deeper than the limit of 20,000 brackets"
	TooLong = "this token is longer than the limit of 64 KB"
	TooMany = "this sentence is longer than the limit of 250,000 words"
	TooWide = "this line is longer than the limit of 32 MB"
)

// Shorten returns a token as it is, or only its start if it is past the limit.
func Shorten(token string) string {
	if len(token) > TokenSize {
		return fmt.Sprintf("%.40s…", token)
	}
	return token
}

// CheckFormat returns an error if something, such as "the model", is in a later format than this program reads.
func CheckFormat(what string, version, latest int) error {
	if version > latest {
		return fmt.Errorf("%s has format %d, and this beamscope reads up to %d; install a newer one", what, version, latest)
	}
	return nil
}
