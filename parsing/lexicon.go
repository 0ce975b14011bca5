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

func (l *lexicon) Doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	return l.model.provider.doubts(ctx, words)
}

func (m ownFile) doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	if words = m.brackets.ToTag(words); m.shared != nil {
		return m.tagWithHead(ctx, words)
	}
	return m.tagger.Doubts(words), nil
}

func (l *lexicon) Uses(word string) int { return l.model.provider.uses(word) }

func (m ownFile) uses(word string) int { return m.tagger.Uses(m.brackets.Known(word)) }

func (l *lexicon) Common(tag string) []string {
	return slices.DeleteFunc(slices.Clone(l.common[tag]), l.model.Rare)
}
