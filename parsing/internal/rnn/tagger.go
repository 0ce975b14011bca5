package rnn

import (
	"context"
	"math"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// closeOdds is the lead of the best tag, in nats, under which it is in doubt: about 20 to 1.
const closeOdds = 3

// Tags returns the tags that the tagger head chooses among, sorted.
func (s *Shared) Tags() []string {
	var tags []string
	for id := int32(1); int(id) < s.vocabularies.Tags.Size(); id++ {
		tags = append(tags, s.vocabularies.Tags.Name(id))
	}
	slices.Sort(tags)
	return tags
}

// Tag returns the tagger head's two best tags for each word of each sentence. Over a pretrained encoder
// it reads no tags. Otherwise it is too weak to do without, and corrects those that draft gives.
func (s *Shared) Tag(ctx context.Context, sentences [][]string, draft func(words []string) []string) ([][]contract.TagDoubt, error) {
	if s.frozen != nil {
		draft = func(words []string) []string { return make([]string, len(words)) }
	}
	encodings, err := s.EncodeAll(ctx, drafted(sentences, draft))
	doubts := make([][]contract.TagDoubt, len(encodings))
	for i, encoding := range encodings {
		doubts[i] = doubtsOf(encoding.TagLogProbs(), s.vocabularies.Tags, closeOdds)
	}
	return doubts, err
}

// drafted returns each sentence's words with the tags that draft gives them.
func drafted(sentences [][]string, draft func(words []string) []string) [][]trees.Token {
	return lists.Map(sentences, func(words []string) []trees.Token { return tagger.Tokens(words, draft(words)) })
}

// doubtsOf finds each word's two best tags, and spoils their log-probabilities. A lead under doubtful is close.
func doubtsOf(words [][]float32, tags *vocab.Vocabulary, doubtful float64) []contract.TagDoubt {
	doubts := make([]contract.TagDoubt, len(words))
	for i, logProbs := range words {
		logProbs[vocab.Unknown] = float32(math.Inf(-1))
		best, top := takeBest(logProbs)
		doubts[i].Best = tags.Name(best)
		if second, next := takeBest(logProbs); second != vocab.Unknown {
			doubts[i].RunnerUp, doubts[i].Margin, doubts[i].Close = tags.Name(second), top-next, top-next < doubtful
		}
	}
	return doubts
}

// takeBest returns the likeliest id, and rules it out.
func takeBest(logProbs []float32) (id int32, logProb float64) {
	at, top := 0, logProbs[0]
	for i, x := range logProbs {
		if x > top {
			at, top = i, x
		}
	}
	logProbs[at] = float32(math.Inf(-1))
	return int32(at), float64(top)
}
