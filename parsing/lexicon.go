package parsing

import (
	"context"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/parsing/contract"
)

// Lexicon returns what the model knows of words and their tags. Like Parser.Decoder, it serves package sessions.
func (m *Model) Lexicon() contract.Lexicon {
	m.lexicon.once.Do(func() {
		const wordsForEachTag = 8
		m.lexicon.model, m.lexicon.common = m, m.tagger.CommonWords(wordsForEachTag)
	})
	return &m.lexicon
}

type lexicon struct {
	once   sync.Once
	model  *Model
	common map[string][]string // by tag
}

// Doubts falls back on the perceptron as Parser.Tag does.
func (l *lexicon) Doubts(words []string) []contract.TagDoubt {
	if o := l.model.outside; o != nil && o.Description().Tagger {
		return make([]contract.TagDoubt, len(words)) // a program gives no second choice
	} else if o != nil {
		return o.base.Lexicon().Doubts(words)
	}
	words = l.model.brackets.ToTag(words)
	if l.model.shared != nil {
		if doubts, err := l.model.tagWithHead(context.Background(), words); err == nil {
			return doubts
		}
	}
	return l.model.tagger.Doubts(words)
}

func (l *lexicon) Uses(word string) int {
	if l.model.outside != nil {
		return contract.UsesUnknown
	}
	return l.model.tagger.Uses(l.model.brackets.Known(word))
}

func (l *lexicon) Common(tag string) []string {
	return slices.DeleteFunc(slices.Clone(l.common[tag]), l.model.Rare)
}
