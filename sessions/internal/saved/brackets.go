package saved

import (
	"regexp"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

// The first release looked "[" up as it is, though a treebank may spell it -LSB-. Today's
// lookup gives such a sentence another derivation, in which a note would be on the wrong
// step. A session that was saved without the lookup therefore goes on without it.

var (
	bracketWord = regexp.MustCompile(`^(?:[][{}]|-[LR][SC]B-)$`)
	bracketLeaf = regexp.MustCompile(` (?:[][{}]|-[LR][SC]B-)\)`)
)

// NeedsLiteralBrackets reports whether the session's notes belong to parses made without the lookup.
func (s *Session) NeedsLiteralBrackets() bool { return !s.BracketLookup && s.hasBrackets() }

// RecordBracketLookup stores whether the lookup was on, where that matters.
func (s *Session) RecordBracketLookup() {
	s.BracketLookup = !s.Options.LiteralBrackets && s.hasBrackets()
}

func (s *Session) hasBrackets() bool {
	isBracket := func(t trees.Token) bool { return bracketWord.MatchString(t.Word) }
	return slices.ContainsFunc(s.Sentences, func(one Sentence) bool {
		return bracketLeaf.MatchString(one.Gold) || slices.ContainsFunc(one.Tokens, isBracket)
	})
}
