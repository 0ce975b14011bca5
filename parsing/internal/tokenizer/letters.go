package tokenizer

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	apostrophes = "'’‘´`ʼ"
	hyphens     = "-‐‑"
	openers     = "([{\"'`“‘„‚«‹»¿¡*_"
	closers     = ")]}\"'”’“»›«*_"
)

// plain is the form in which words are listed.
func plain(word string) string { return strings.ToLower(Fold(word)) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func isLetters(s string) bool { return s != "" && strings.TrimLeftFunc(s, unicode.IsLetter) == "" }
func isDigits(s string) bool  { return s != "" && strings.TrimLeftFunc(s, unicode.IsDigit) == "" }

// isWord tells words and numbers from punctuation.
func isWord(s string) bool { return isAlphanumeric(firstRune(s)) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// startsLower reports whether s, less its opening quotes, is in lower case.
func startsLower(s string) bool { return unicode.IsLower(firstRune(strings.TrimLeft(s, openers))) }
