package parsing

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
)

// This file has the variants of a model under which stored work opens as it was left.

// on returns the model over a variant of its file. If it has a program, that is the file behind the program.
func (m *Model) on(variant func(*modelfile.File) *modelfile.File) *Model {
	if o, ok := m.provider.(*outside); ok {
		return o.base.on(variant).withStarted(o.Program)
	}
	return ownModel(variant(m.file))
}

// As returns the model that a session or a record knows by a hash: m, or m without the corrector that its
// tagger has since been given. If the hash is of neither, it returns m and false.
func (m *Model) As(hash string) (_ *Model, found bool) {
	if m.knownAs(hash) {
		return m, true
	}
	if before := m.on((*modelfile.File).Uncorrected); before.knownAs(hash) {
		return before, true
	}
	return m, false
}

// WithoutBracketLookup returns the model with "[" looked up as it is written, even if
// its treebank has only -LSB-. A saved session may have its notes on such parses.
func (m *Model) WithoutBracketLookup() *Model {
	return m.on(func(f *modelfile.File) *modelfile.File {
		literal := *f
		literal.Brackets = tokenizer.Brackets{}
		return &literal
	})
}

// keptTags are the tags of some sentences, by their words.
type keptTags struct {
	sync.Mutex
	tags map[string][]string
}

func wordsKey(words []string) string { return strings.Join(words, "\x00") }

// KeepingTags returns the model with a memory, which starts empty. It tags each sentence once, and keeps the tags.
func (m *Model) KeepingTags() *Model {
	keeping := m.on(func(f *modelfile.File) *modelfile.File { return f })
	keeping.kept = &keptTags{tags: map[string][]string{}}
	return keeping
}

// KeptTags returns the tags that a model from KeepingTags has for a sentence, or nil. The caller must not change them.
func (m *Model) KeptTags(words []string) []string {
	if m.kept == nil {
		return nil
	}
	m.kept.Lock()
	defer m.kept.Unlock()
	return m.kept.tags[wordsKey(words)]
}

// KeepTags makes a model from KeepingTags give a sentence these tags, if there is one for each word.
func (m *Model) KeepTags(words, tags []string) {
	if m.kept == nil || len(tags) != len(words) {
		return
	}
	m.kept.Lock()
	defer m.kept.Unlock()
	m.kept.tags[wordsKey(words)] = slices.Clone(tags)
}

// tag returns the tags of each sentence: those that are kept, or else the tagger's.
func (m *Model) tag(ctx context.Context, sentences [][]string) ([][]string, error) {
	tags := make([][]string, len(sentences))
	var unknown [][]string
	for i, words := range sentences {
		if tags[i] = m.KeptTags(words); tags[i] == nil {
			unknown = append(unknown, words)
		}
	}
	fresh, err := m.provider.tag(ctx, unknown)
	if err != nil {
		return nil, err
	}
	for i, words := range sentences {
		if tags[i] == nil {
			tags[i], fresh = fresh[0], fresh[1:]
			m.KeepTags(words, tags[i])
		}
	}
	return tags, nil
}
