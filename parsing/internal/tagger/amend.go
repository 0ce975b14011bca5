package tagger

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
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

// Amendments overrule a tagger of any kind where later training found it wrong. They are the weights of
// a perceptron, by a feature's hash and then by tag, so they hold no text. With no weights, the tagger's own choice wins.
type Amendments map[uint64]map[string]float64

// The head start of the tagger's own choice over other tags, in the units of the weights.
const closeLead, clearLead, otherLead = 1, 2, 3

// A clue is a feature of a word that the tagger has drafted a tag for.
type clue struct {
	key   uint64
	words int // that it names: the more, the fewer other sentences it touches
}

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
	of := func(words int, values ...string) clue {
		c := clue{words: words}
		for _, value := range values {
			c.key = ((c.key ^ c.key>>32) + uint64(hash(value))) * golden
		}
		return c
	}
	form, draft := vocab.Form(word(0)), tag(0)
	return []clue{
		of(0, "draft", draft, drafts[i].RunnerUp), of(0, "shape", draft, vocab.Shape(word(0))), of(0, "suffix", draft, vocab.Suffix(word(0))),
		of(0, "after", draft, tag(-1)), of(0, "before", draft, tag(1)),
		of(0, "previous", draft, vocab.Form(word(-1))), of(0, "next", draft, vocab.Form(word(1))),
		of(1, "word", draft, form), of(1, "word-after", form, tag(-1)), of(1, "word-before", form, tag(1)),
		of(2, "pair-left", word(-1), word(0)), of(2, "pair-right", word(0), word(1)),
		of(5, "window", word(-2), word(-1), word(0), word(1), word(2)),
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
// Trust, from 0 to 1, is how far the drafts stand for other text: with little, it changes few tags but their own.
func (a Amendments) Learn(ctx context.Context, drafts []Draft, trust float64, seed uint64) (Amendments, error) {
	const broadPasses, mostPasses, margin = 5, 20, 0.5
	learnt := Amendments{}
	for key, weights := range a {
		learnt[key] = maps.Clone(weights)
	}
	// Steps are by a clue's number of words. The last passes only see to what is left.
	steps := map[int]float64{0: trust / 16, 1: (0.25 + trust) / 5, 2: 0.25, 5: 0.25}
	random := rand.New(rand.NewPCG(seed, 0))
	for pass, wrong := 0, true; pass < mostPasses && wrong; pass++ {
		if wrong = false; pass == broadPasses {
			steps = map[int]float64{5: 1}
		}
		for _, n := range random.Perm(len(drafts)) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			d, words := drafts[n], trees.Words(drafts[n].Gold)
			for i, gold := range d.Gold {
				clues := cluesAt(words, d.Tags, i)
				scores := learnt.scores(clues, d.Tags[i])
				rival := bestBut(scores, gold.Tag)
				if gold.Tag == "" || rival == "" || scores[gold.Tag] >= scores[rival]+margin {
					continue
				}
				wrong = true
				for _, c := range clues {
					learnt.move(c.key, gold.Tag, rival, steps[c.words])
				}
			}
		}
	}
	return learnt, nil
}

func (a Amendments) move(clue uint64, towards, from string, step float64) {
	if step == 0 {
		return
	}
	if a[clue] == nil {
		a[clue] = map[string]float64{}
	}
	a[clue][towards] += step
	a[clue][from] -= step
}
