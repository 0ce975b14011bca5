package tagger

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// With returns the tagger with the words and tags of more sentences in its lexicon. Its weights stay, since
// most of them are for what the lexicon says of a word. It can give a new tag only to the words that have had it.
func (t *Tagger) With(sentences [][]trees.Token) (*Tagger, error) {
	seen, _, err := tagSet(sentences)
	if err != nil {
		return nil, err
	}
	tags, ids := slices.Clone(t.tags), map[string]int{}
	for _, name := range seen {
		if !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
		ids[name] = slices.Index(tags, name)
	}
	if err := checkTagCount(len(tags)); err != nil {
		return nil, err
	}
	grown := &Tagger{tags, lexicon{exact: maps.Clone(t.lexicon.exact), caseless: maps.Clone(t.lexicon.caseless)}, newTable(t.weights.bits, len(tags))}
	copy(grown.weights.values, t.weights.values)
	grown.lexicon.add(tally(sentences, ids), 1)
	grown.lexicon.findOpenTags(len(tags))
	return grown, nil
}

// Continue returns the tagger after more training of its weights, on sentences that its lexicon has.
// It leaves out any with a tag that it does not know.
func (t *Tagger) Continue(ctx context.Context, sentences [][]trees.Token, seed uint64) (*Tagger, error) {
	ids := map[string]int{}
	for id, name := range t.tags {
		ids[name] = id
	}
	sentences = slices.DeleteFunc(slices.Clone(sentences), func(tokens []trees.Token) bool {
		return slices.ContainsFunc(tokens, func(token trees.Token) bool { return !slices.Contains(t.tags, token.Tag) })
	})
	weights, err := fit(ctx, t.examples(sentences, ids), table{t.weights.bits, slices.Clone(t.weights.values)}, precision, seed)
	return &Tagger{t.tags, t.lexicon, weights}, err
}

// Amendments overrule a tagger of any kind where later training found it wrong. They are the weights of
// a perceptron, by a feature's hash and then by tag, so they hold no text. With no weights, the tagger's own choice wins.
type Amendments map[uint64]map[string]float64

// The head start of the tagger's own choice over other tags, in the units of the weights.
const closeLead, clearLead, otherLead = 1, 2, 3

// A clue is a feature of a word that the tagger has drafted a tag for.
type clue struct {
	key  uint64
	step float64 // of its weights; the fewer other sentences it touches, the larger
}

// cluesAt returns a word's clues. The last is as good as the sentence's own.
func cluesAt(words []string, drafts []contract.TagDoubt, i int) []clue {
	word := func(offset int) string {
		if at := i + offset; at >= 0 && at < len(words) {
			return words[at]
		}
		return ""
	}
	tag := func(offset int) string {
		if word(offset) == "" {
			return ""
		}
		return drafts[i+offset].Best
	}
	of := func(step float64, values ...string) clue {
		c := clue{step: step}
		for _, value := range values {
			c.key = ((c.key ^ c.key>>32) + uint64(hash(value))) * golden
		}
		return c
	}
	const broad, narrow = 1.0 / 16, 1.0 / 4
	form := vocab.Form(word(0))
	return []clue{
		of(broad, "word", form, tag(0)), of(broad, "after", form, tag(-1)), of(broad, "before", form, tag(1)),
		of(narrow, "left", word(-1), word(0)), of(narrow, "right", word(0), word(1)),
		of(narrow, "window", word(-2), word(-1), word(0), word(1), word(2)),
	}
}

// scores returns the score of the two drafted tags, and of each that some clue has a weight for.
func (a Amendments) scores(clues []clue, draft contract.TagDoubt) map[string]float64 {
	scores := map[string]float64{draft.Best: otherLead}
	switch {
	case draft.Close:
		scores[draft.RunnerUp] = otherLead - closeLead
	case draft.RunnerUp != "":
		scores[draft.RunnerUp] = otherLead - clearLead
	}
	for _, c := range clues {
		for tag, weight := range a[c.key] {
			scores[tag] += weight
		}
	}
	return scores
}

// bestBut returns the tag with the highest score, leaving one out. It is empty if there is no other.
func bestBut(scores map[string]float64, but string) (best string) {
	for tag, score := range scores {
		if tag != but && (best == "" || cmp.Or(cmp.Compare(score, scores[best]), strings.Compare(best, tag)) > 0) {
			best = tag
		}
	}
	return best
}

// Amend returns a sentence's tags, from the tagger's drafts. One that is overruled becomes the runner-up, by no margin.
func (a Amendments) Amend(words []string, drafts []contract.TagDoubt) []contract.TagDoubt {
	if len(a) == 0 {
		return drafts
	}
	amended := slices.Clone(drafts)
	for i, draft := range drafts {
		if best := bestBut(a.scores(cluesAt(words, drafts, i), draft), ""); best != draft.Best {
			amended[i] = contract.TagDoubt{Best: best, RunnerUp: draft.Best, Close: true}
		}
	}
	return amended
}

// A Draft is a sentence with its right tags, and those that the tagger gives. A word with no right tag teaches nothing.
type Draft struct {
	Gold []trees.Token
	Tags []contract.TagDoubt
}

// Learn returns the amendments after more training, which ends when every draft is tagged rightly, or cannot be.
// Every clue names a word, so few other tags change.
func (a Amendments) Learn(ctx context.Context, drafts []Draft) (Amendments, error) {
	const fullPasses, mostPasses = 5, 30
	learnt := Amendments{}
	for key, weights := range a {
		learnt[key] = maps.Clone(weights)
	}
	for pass, wrong := 0, 1; pass < mostPasses && wrong > 0; pass++ {
		wrong = 0
		for _, d := range drafts {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			wrong += learnt.learn(d, pass >= fullPasses)
		}
	}
	return learnt, nil
}

// learn makes an update for each word whose right tag does not clearly win, and counts them.
func (a Amendments) learn(d Draft, onlyLastClue bool) (wrong int) {
	const margin = 0.5
	words := trees.Words(d.Gold)
	for i, gold := range d.Gold {
		clues := cluesAt(words, d.Tags, i)
		scores := a.scores(clues, d.Tags[i])
		rival := bestBut(scores, gold.Tag)
		if gold.Tag == "" || rival == "" || scores[gold.Tag] >= scores[rival]+margin {
			continue
		}
		if wrong++; onlyLastClue {
			clues = clues[len(clues)-1:]
		}
		for _, c := range clues {
			if a[c.key] == nil {
				a[c.key] = map[string]float64{}
			}
			a[c.key][gold.Tag] += c.step
			a[c.key][rival] -= c.step
		}
	}
	return wrong
}
