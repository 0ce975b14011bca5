package input

import (
	"errors"
	"io"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// readLines reads the formats that have a sentence a line.
func (r *reader) readLines() error {
	for {
		fields, err := r.line(isSpace)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		tokens, fault := r.lineTokens(fields)
		if fault != nil {
			if err := r.skip(fault); err != nil {
				return err
			}
		}
		for _, token := range tokens {
			if strings.Contains(token.Word, "\u00a0") {
				r.joined++
			}
		}
		if err := r.emit(Sentence{Tokens: tokens, Line: fields[0].line}); err != nil {
			return err
		}
	}
}

func (r *reader) lineTokens(fields []field) ([]trees.Token, error) {
	var words []string
	var places []position
	for _, f := range fields {
		if f.fault != nil {
			return nil, f.fault
		}
		if word := trim(f.text); word != "" {
			words, places = append(words, word), append(places, f.position)
		}
	}
	switch r.Format {
	case Lines:
		return r.tokenize(words), nil
	case Tagged:
		return taggedTokens(words, places)
	}
	var tokens []trees.Token
	for _, word := range words {
		tokens = append(tokens, trees.Token{Word: trees.Unescape(word)})
	}
	return tokens, nil
}

func taggedTokens(words []string, places []position) ([]trees.Token, error) {
	separator := byte('/')
	if countTagged(words, '_') > countTagged(words, '/') {
		separator = '_'
	}
	var tokens []trees.Token
	for i, text := range words {
		word, tag := cutTag(text, separator)
		if word == "" || tag == "" {
			return nil, places[i].errorf("%.40q is not a word and its tag; write word%cTAG, or use --input tokens or --input text", text, separator)
		}
		tokens = append(tokens, token(word, tag))
	}
	return tokens, nil
}

// cutTag splits at the last separator, since the word may hold one: on/off/JJ.
func cutTag(text string, separator byte) (word, tag string) {
	i := strings.LastIndexByte(text, separator)
	if i < 0 {
		return text, ""
	}
	return text[:i], text[i+1:]
}

// countTagged counts the words that end in what looks like a tag, unlike
// and/or, 24/7 and my_file.
func countTagged(words []string, separator byte) int {
	n := 0
	for _, text := range words {
		word, tag := cutTag(text, separator)
		if word != "" && tag != "" && !unicode.IsDigit(rune(tag[0])) && !strings.ContainsFunc(tag, unicode.IsLower) {
			n++
		}
	}
	return n
}

// token spells a word and its tag as they are in a tree that has been read.
func token(word, tag string) trees.Token {
	switch tag = trees.Unescape(tag); tag {
	case "(", ")":
		tag = trees.Escape(tag)
	}
	return trees.Token{Word: trees.Unescape(word), Tag: tag}
}
