package contract

import "context"

// A Lexicon is what a model knows of words and their tags.
type Lexicon interface {
	// Doubts returns the tagger's two best tags for each word of a sentence.
	Doubts(ctx context.Context, words []string) ([]TagDoubt, error)
	// Uses returns how often the training data has a word, or UsesUnknown.
	Uses(word string) int
	// Common returns a few of the commonest words with a tag, commonest first.
	Common(tag string) []string
}

// UsesUnknown is the count of any word for a model that keeps no counts, such as an outside program.
const UsesUnknown = -1

// A TagDoubt says how nearly the tagger gave a word another tag.
type TagDoubt struct {
	Best     string
	RunnerUp string  // empty if the word can have no other tag
	Margin   float64 // by which Best leads, on the tagger's own scale
	Close    bool
}
