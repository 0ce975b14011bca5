// Package jsonline writes all of the program's JSON output. A character that would
// command a terminal or reorder a line becomes a \u escape, which any reader turns back.
package jsonline

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode/utf16"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// Write writes a value on a line of its own, in one piece.
func Write[T any](w io.Writer, value T) error {
	line, err := Marshal(value)
	if err == nil {
		_, err = io.WriteString(w, line+"\n")
	}
	return err
}

// Marshal returns a value as one line, with no end.
func Marshal[T any](value T) (string, error) {
	var raw strings.Builder
	encoder := json.NewEncoder(&raw)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return Escape(strings.TrimSuffix(raw.String(), "\n")), err
}

// Escape makes JSON harmless, and leaves its meaning and its layout as they are.
func Escape(text string) string {
	var safe strings.Builder
	safe.Grow(len(text))
	for _, r := range text {
		// In JSON a character from DEL up can only be in a string, and the encoder has escaped those below it.
		if r < '\x7f' || !prose.Unsafe(r) {
			safe.WriteRune(r)
			continue
		}
		for _, half := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, half)
		}
	}
	return safe.String()
}
