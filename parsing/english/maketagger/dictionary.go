package main

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/trees"
)

// A word's vector starts with its profile: how much WordNet knows of it with each of these tags, and as the name of a creature.
var (
	profile = []string{"NN", "NNS", "JJ", "NNP", "creature", "VB", "VBZ", "VBD", "VBN", "VBG", "RB", "JJR"}
	tagsOf  = map[string][]string{"noun": {"NN", "NNS"}, "verb": {"VB", "VBZ", "VBD", "VBN", "VBG"}, "adj": {"JJ", "JJR"}, "adv": {"RB"}}
)

// components is how much is kept of RoBERTa's embedding, which follows the profile if RoBERTa has the word in one piece.
const components = 116

// The files of WordNet that hold creatures.
const animals, people = 5, 18

func makeDictionary(ctx context.Context, w *wordNet, in inflector, text [][]trees.Token, encoder *pretrained.Encoder) (rnn.Dictionary, error) {
	profiles := profilesOf(w, in)
	spellings := map[string]bool{}
	for word := range profiles {
		spellings[word], spellings[capitalized(word)] = true, true
	}
	for _, token := range slices.Concat(text...) {
		spellings[tokenizer.Fold(token.Word)] = true
	}
	whole := slices.DeleteFunc(slices.Sorted(maps.Keys(spellings)), func(word string) bool { return encoder.Pieces(word) > 1 })
	embeddings, err := principalComponents(ctx, encoder, whole)
	if err != nil {
		return nil, err
	}
	d := rnn.Dictionary{}
	for word, p := range profiles {
		d.Add(word, p)
	}
	for i, word := range whole {
		vector := make([]float64, len(profile))
		copy(vector, profiles[strings.ToLower(word)])
		d.Add(word, append(vector, embeddings.RawRowView(i)...))
	}
	return d, nil
}

// profilesOf returns the profile of each form of each word, in lower case.
func profilesOf(w *wordNet, in inflector) map[string][]float64 {
	profiles := map[string][]float64{}
	add := func(word, column string, s sense) {
		if profiles[word] == nil {
			profiles[word] = make([]float64, len(profile))
		}
		profiles[word][slices.Index(profile, column)] += 1 + float64(s.uses)
	}
	for _, s := range w.senses {
		switch lower := strings.ToLower(s.lemma); {
		case strings.ContainsAny(lower, "_-"):
		case lower != s.lemma && s.part == "noun":
			add(lower, "NNP", s)
		default:
			for _, tag := range tagsOf[s.part] {
				form := in.inflect(lower, s.part, tag)
				if tag == "JJR" && len(form) > len("narrower") {
					continue
				}
				if add(form, tag, s); s.file == animals || s.file == people {
					add(form, "creature", s)
				}
			}
		}
	}
	for _, p := range profiles {
		for i, weight := range p {
			if weight > 0 {
				p[i] = math.Round(3+math.Log2(weight)) / 12 // few levels, which compress well
			}
		}
	}
	return profiles
}

// principalComponents returns a row for each word: the first components of its input embedding.
func principalComponents(ctx context.Context, encoder *pretrained.Encoder, words []string) (*mat.Dense, error) {
	states, err := encoder.Encode(ctx, slices.Collect(slices.Chunk(words, 1)))
	if err != nil {
		return nil, err
	}
	x, mean := mat.NewDense(len(words), encoder.Width(), nil), make([]float64, encoder.Width())
	for i, state := range states {
		for k, value := range state {
			x.Set(i, k, float64(value))
			mean[k] += float64(value) / float64(len(words))
		}
	}
	x.Apply(func(_, k int, value float64) float64 { return value - mean[k] }, x)
	var covariance mat.SymDense
	stat.CovarianceMatrix(&covariance, x, nil)
	var eigen mat.EigenSym
	if !eigen.Factorize(&covariance, true) {
		return nil, errors.New("the embeddings have no principal components")
	}
	var axes, projected mat.Dense
	eigen.VectorsTo(&axes)
	first := encoder.Width() - components // the largest come last
	projected.Mul(x, axes.Slice(0, encoder.Width(), first, encoder.Width()))
	const deviations = 8 // that a byte can hold; more would round coarsely, and fewer would compress badly
	variances := eigen.Values(nil)[first:]
	projected.Apply(func(_, k int, value float64) float64 { return value / math.Sqrt(variances[k]) / deviations }, &projected)
	return &projected, nil
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
