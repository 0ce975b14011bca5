package input

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/trees"
)

// readLines reads the formats that have a sentence a line.
func (r *reader) readLines() error {
	for {
		var d draft
		s := Sentence{Line: r.at.line}
		take := d.add
		if r.Format == Tagged {
			take = d.addTagged
		}
		if err := r.line(isSpace, func(f field) { take(r.clean(f)) }); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		fault := r.admit(&s, d.excess)
		if fault == nil {
			r.noteUnspaced(&d)
			s.Tokens, fault = r.lineTokens(&d)
		}
		if fault != nil {
			if err := r.skip(fault); err != nil {
				return err
			}
		}
		for _, token := range s.Tokens {
			if strings.Contains(token.Word, noBreakSpace) {
				r.joined++
			}
		}
		if err := r.emit(s); err != nil {
			return err
		}
	}
}

const noBreakSpace = "\u00a0"

// addTagged is add, except that a no-break space after a tag ends its word.
func (d *draft) addTagged(f field) {
	start, end := 0, 0
	for part := range strings.SplitAfterSeq(f.text, noBreakSpace) {
		end += len(part)
		if part = trim(part); end == len(f.text) || hasTag(part, '/') || hasTag(part, '_') {
			d.add(field{text: f.text[start:end], position: f.position, tooLong: f.tooLong})
			f.column += utf8.RuneCountInString(f.text[start:end])
			start = end
		}
	}
}

func (r *reader) lineTokens(d *draft) ([]trees.Token, error) {
	switch r.Format {
	case Lines:
		return r.tokenize(d), nil
	case Tagged:
		return taggedTokens(d)
	}
	return d.tokens(), nil
}

func taggedTokens(d *draft) ([]trees.Token, error) {
	separator := separatorOf(d.chunks)
	var tokens []trees.Token
	for i, text := range d.chunks {
		word, tag := cutTag(text, separator)
		if word == "" || tag == "" {
			if d.excess.cause == "" {
				return nil, d.places[i].errorf("%.40q is not a word and its tag; write word%cTAG, or use --input tokens or --input text", text, separator)
			}
			word, tag = text, "" // it lost its tag when it was cut
		}
		tokens = append(tokens, token(word, tag))
	}
	return tokens, nil
}

// separatorOf goes by tags in capitals, and with none of those by tags of any kind.
func separatorOf(words []string) byte {
	lead := countTagged(words, '_') - countTagged(words, '/')
	lacksSlash := func(word string) bool { return !strings.Contains(word, "/") }
	lacksUnderscore := func(word string) bool { return !strings.Contains(word, "_") }
	if lead > 0 || slices.ContainsFunc(words, lacksSlash) && !slices.ContainsFunc(words, lacksUnderscore) {
		return '_'
	}
	return '/'
}

// cutTag splits at the last separator, since the word may hold one: on/off/JJ.
func cutTag(text string, separator byte) (word, tag string) {
	i := strings.LastIndexByte(text, separator)
	if i < 0 {
		return text, ""
	}
	return text[:i], text[i+1:]
}

// hasTag reports whether text ends in what looks like a tag, unlike and/or, 24/7 and my_file.
func hasTag(text string, separator byte) bool {
	word, tag := cutTag(text, separator)
	return word != "" && tag != "" && !unicode.IsDigit(rune(tag[0])) && !strings.ContainsFunc(tag, unicode.IsLower)
}

func countTagged(words []string, separator byte) int {
	n := 0
	for _, text := range words {
		if hasTag(text, separator) {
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
