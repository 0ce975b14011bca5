package leftcorner

import (
	"context"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/beamscope/beamscope/trees"
)

const (
	// surprisalBeam is the narrowest beam for surprisal, which must hold a prefix's taggings as well as its trees.
	surprisalBeam = 100
	// newTagUses is how many uses a word is given beyond its own, to spread over the tags that new words take.
	newTagUses = 0.5
	// A tag is tried if it has at least leastShare of a word's uses.
	leastShare = 0.002
	// A shape speaks for new words if training has leastNovel words of it that come only once.
	leastNovel = 10
)

// Surprisal returns the surprisal of each word in bits, and whether training never had it.
//
// It is a fact of the words so far. Their tags are ignored, since a tagger looks ahead: the
// search shifts each word under every tag that it may have, and the probabilities are summed.
func (p *Parser) Surprisal(ctx context.Context, tokens []trees.Token) (bits []float64, unknown []bool, err error) {
	s := search{Model: p.model, width: max(p.beam, surprisalBeam), workspace: p.model.borrow()}
	defer s.release(s.workspace)
	for _, token := range tokens {
		choices, known := p.lexicon().choices(token.Word)
		s.sentence, unknown = append(s.sentence, choices), append(unknown, !known)
	}
	beam := []*state{startState()}
	for range tokens {
		best, before, after := beam[0].score, 0.0, 0.0
		for _, kept := range beam {
			before += math.Exp(kept.score - best)
		}
		if beam, err = s.round(ctx, beam); err != nil {
			return nil, nil, err
		}
		for _, arrival := range s.arrivals { // those that the beam cuts have predicted the word too
			after += math.Exp(arrival.score - beam[0].score)
		}
		bits = append(bits, max(0, (best-beam[0].score)/math.Ln2+math.Log2(before/after)))
	}
	return bits, unknown, nil
}

// A lexicon says which tags a word may have, and how likely it is within a class of
// words that the network does not tell apart. Without that share, a frequent word
// that was once mistagged would be as likely as all the rare words of that tag together.
type lexicon struct {
	*vocabulary
	uses  map[string]map[string]float64 // by key, and then tag
	novel map[string]map[string]float64 // of the words that come once: by shape, and then tag
	sizes map[pair]float64              // the uses of all the words that a pair stands for
}

// anyShape is in lexicon.novel beside the shapes that wordClasses gives.
const anyShape = "*"

func newLexicon(v *vocabulary, counts iter.Seq2[trees.Token, int]) *lexicon {
	l := &lexicon{v, map[string]map[string]float64{}, map[string]map[string]float64{}, map[pair]float64{}}
	add := func(table map[string]map[string]float64, key, tag string, n int) {
		if table[key] == nil {
			table[key] = map[string]float64{}
		}
		table[key][tag] += float64(n)
	}
	for token, n := range counts {
		add(l.uses, v.key(token.Word), token.Tag, n)
		l.sizes[v.lookUp(token)] += float64(n)
		if n == 1 {
			for _, shape := range shapes(token.Word) {
				add(l.novel, shape, token.Tag, n)
			}
		}
	}
	if total(l.novel[anyShape]) < leastNovel { // a tiny treebank says too little of new words
		for _, entry := range v.Tags[1:] {
			add(l.novel, anyShape, entry.Tag, 1)
		}
	}
	return l
}

// shapes returns the kinds that a word is of, the narrowest first.
func shapes(word string) []string {
	fine, coarse := wordClasses(word)
	return slices.Compact([]string{fine, coarse, anyShape})
}

func total(counts map[string]float64) (sum float64) {
	for _, n := range counts {
		sum += n
	}
	return sum
}

// choices returns the ways to shift a word. One that training never had stands for all the new words
// of its shape, which are taken to be as frequent as the words that training had once.
func (l *lexicon) choices(word string) (choices []choice, known bool) {
	var novel map[string]float64
	for _, shape := range shapes(word) {
		if novel = l.novel[shape]; total(novel) >= leastNovel {
			break
		}
	}
	uses, sum := maps.Clone(novel), total(novel)
	own, known := l.uses[l.key(word)]
	if known {
		for tag := range uses {
			uses[tag] *= newTagUses / sum
		}
		for tag, n := range own {
			uses[tag] += n
		}
		sum = total(own) + newTagUses
	}
	for _, tag := range slices.Sorted(maps.Keys(uses)) {
		p := l.lookUp(trees.Token{Word: word, Tag: tag})
		switch {
		case l.isWord(p):
			choices = append(choices, choice{pair: p})
		case uses[tag] >= leastShare*sum && p != unknownPair:
			choices = append(choices, choice{p, float32(math.Log(uses[tag] / max(uses[tag], l.sizes[p])))})
		}
	}
	if len(choices) == 0 {
		choices = []choice{{pair: unknownPair}}
	}
	return choices, known
}
