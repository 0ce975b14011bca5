package rnn

import "github.com/beamscope/beamscope/parsing/internal/vocab"

// KeepOnlyWords makes a corpus for a network that reads what those of Ma et al.
// did. Every tag, suffix and shape becomes unknown, and so tells it nothing.
func (c *Corpus) KeepOnlyWords() {
	v := &c.Vocabularies
	none := vocab.Of([]string{}...) // not nil, which would be stored as no vocabulary
	v.Tags, v.Suffixes, v.Shapes = none, none, none
	for _, example := range c.Examples {
		for _, ids := range example.Words {
			clear(ids[1:]) // the word's own id comes first
		}
	}
}
