// Package limit holds the limits that every reader of sentences and trees keeps to.
package limit

import "fmt"

// The most brackets that may be open at once, and the most bytes in a word or a label.
const (
	Nesting   = 20_000
	TokenSize = 64 << 10
)

// What messages say of input that is past a limit.
const (
	TooDeep = "this tree nests deeper than the limit of 20,000 brackets"
	TooLong = "this token is longer than the limit of 64 KB"
)

// Shorten returns a token as it is, or only its start if it is past the limit.
func Shorten(token string) string {
	if len(token) > TokenSize {
		return fmt.Sprintf("%.40s…", token)
	}
	return token
}
