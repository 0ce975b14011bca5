package textfile

import (
	"regexp"
	"unicode"
)

// What copying from a web page, joining files and DOS leave in text.
const (
	zeroWidthSpace = '\u200b'
	byteOrderMark  = '\ufeff'
	endOfDOSFile   = '\x1a'
)

// Invisible reports whether r is a space of any kind, or a leftover that no editor shows.
func Invisible(r rune) bool {
	return unicode.IsSpace(r) || r == zeroWidthSpace || r == byteOrderMark || r == endOfDOSFile
}

// xmlStart looks for more than "<", since some bracket files begin with SGML.
var xmlStart = regexp.MustCompile(`^\s*(?:(?s:<!--.*?-->|<!DOCTYPE[^>]*>)\s*)*<(?:\?xml|corp|subc)`)

// StartsAsXML reports whether the start of a file is that of TIGER-XML.
func StartsAsXML(start []byte) bool { return xmlStart.Match(start) }
