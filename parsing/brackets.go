package parsing

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

// A bracketLookup is an engine that is given square and curly brackets as its
// treebank spells them, so that it knows "[" if it was trained on -LSB-.
type bracketLookup struct {
	engine   contract.Parser
	brackets tokenizer.Brackets
}

// WithoutBracketLookup returns the model with "[" looked up as it is written, even if
// its treebank has only -LSB-. A saved session may have its notes on such parses.
func (m *Model) WithoutBracketLookup() (*Model, error) {
	literal, err := open("", m.file)
	if err != nil {
		return nil, err
	}
	literal.info, literal.brackets = m.info, tokenizer.Brackets{}
	return literal, nil
}

// lookup returns the parser's engine, for words as the user gave them.
func (p *Parser) lookup() bracketLookup { return bracketLookup{p.engine, p.model.brackets} }

func (l bracketLookup) known(tokens []trees.Token) []trees.Token {
	known := slices.Clone(tokens)
	for i, token := range tokens {
		known[i].Word = l.brackets.Known(token.Word)
	}
	return known
}

// Parse gives its trees the words as they came, so that they can be scored against their source.
func (l bracketLookup) Parse(ctx context.Context, tokens []trees.Token, n int) ([]contract.Parse, error) {
	known := l.known(tokens)
	parses, err := l.engine.Parse(ctx, known, n)
	for i, parse := range parses {
		parses[i].Tree = withWords(parse.Tree, known, tokens)
	}
	return parses, err
}

func (l bracketLookup) Decoder(tokens []trees.Token, settings contract.Settings) (contract.Decoder, error) {
	return l.engine.Decoder(l.known(tokens), settings)
}

// withWords returns a tree over the known tokens with the given ones' words, and its own tags.
func withWords(tree *trees.Tree, known, given []trees.Token) *trees.Tree {
	if slices.Equal(known, given) {
		return tree
	}
	own := tree.Tokens()
	for i := range own {
		own[i].Word = given[i].Word
	}
	return tree.WithTokens(own)
}
