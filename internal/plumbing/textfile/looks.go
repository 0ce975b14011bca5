package textfile

import (
	"errors"
	"io"
	"os"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	zeroWidthSpace = '\u200b'
	byteOrderMark  = '\ufeff'
	endOfDOSFile   = '\x1a'
	nonJoiner      = '\u200c'
	joiner         = '\u200d'
)

// Invisible reports whether r is a space of any kind, or a leftover that no editor shows,
// such as copying from a web page, joining files and DOS leave in text.
func Invisible(r rune) bool { return unicode.IsSpace(r) || isLeftover(r) }

// isLeftover accepts soft hyphens, marks of direction, zero-width spaces, byte order marks and their like.
func isLeftover(r rune) bool {
	if r < utf8.RuneSelf {
		return r == endOfDOSFile
	}
	return unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point) &&
		!shapesNeighbour(r) && !unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// shapesNeighbour accepts what is invisible alone, but is a part of words in
// Persian and Indic scripts, and of emoji: joiners, variation selectors and a flag's tags.
func shapesNeighbour(r rune) bool {
	return r == joiner || r == nonJoiner || unicode.Is(unicode.Variation_Selector, r) || '\U000e0020' <= r && r <= '\U000e007f'
}

// Visible returns text without its invisible characters, other than spaces and those that shape a word or an emoji.
func Visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf || r == endOfDOSFile }) {
		return text
	}
	kept := make([]byte, 0, len(text))
	for i, r := range text {
		before, _ := utf8.DecodeLastRune(kept)
		after, _ := utf8.DecodeRuneInString(text[min(i+utf8.RuneLen(r), len(text)):])
		if !isLeftover(r) && (!shapesNeighbour(r) || shapes(before, r, after)) {
			kept = utf8.AppendRune(kept, r)
		}
	}
	return string(kept)
}

// shapes reports whether r has something to shape between its neighbours.
func shapes(before, r, after rune) bool {
	isGlyph := func(r rune) bool {
		return r != utf8.RuneError && unicode.In(r, unicode.L, unicode.M, unicode.So, unicode.Sk)
	}
	if r == joiner || r == nonJoiner { // after a virama, one may end a word
		return isGlyph(before) && (isGlyph(after) || unicode.IsMark(before))
	}
	const keycap = '\u20e3'
	return before != utf8.RuneError && !unicode.IsSpace(before) && (before >= utf8.RuneSelf || after == keycap)
}

// xmlStart looks for more than "<", since some bracket files begin with SGML.
var xmlStart = regexp.MustCompile(`^\s*(?:(?s:<!--.*?-->|<!DOCTYPE[^>]*>)\s*)*<(?:\?xml|corp|subc)`)

// StartsAsXML reports whether the start of a file is that of TIGER-XML.
func StartsAsXML(start []byte) bool { return xmlStart.Match(start) }

// HasContent reports whether a path is a plain file that is not empty. A pipe
// is not, and so is never peeked at, which would use up its start.
func HasContent(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0 && path != "-"
}

// ReadStart returns the text of a file, up to a limit in bytes.
func ReadStart(path string, limit int64) ([]byte, error) {
	file, err := Open(path, "")
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// IsZip reports whether a file starts as a zip file does.
func IsZip(path string) bool {
	if !HasContent(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }() // nothing was written
	start, _ := io.ReadAll(io.LimitReader(file, 2))
	return string(start) == "PK"
}
