package rnn

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/trees"
)

// trainedCorrector has learnt that a word after "They" is a verb if the dictionary says so. Every draft calls it a noun.
// Of the words w0 to w59 the even ones are verbs, and it has met only the first 40.
func trainedCorrector(t *testing.T) (_ *Corrector, sentences [][]string) {
	d := Dictionary{}
	var text [][]trees.Token
	var corrections []Correction
	for i := range 60 {
		word := fmt.Sprint("w", i)
		d.Add(word, []float64{float64(1 - i%2), 0})
		sentences = append(sentences, []string{"They", word})
		draft := drafted(sentences[i:], allNouns)[0]
		if gold := []trees.Token{draft[0], {Word: word, Tag: []string{"VBP", "NN"}[i%2]}}; i < 40 {
			text, corrections = append(text, gold), append(corrections, Correction{Draft: draft, Gold: gold})
		}
	}
	c, trainer, err := NewCorrector(d, text, corrections, neural.Training{Epochs: 25})
	must(0, err)
	for trainer.Done() < trainer.Epochs() {
		must(trainer.Epoch(t.Context(), nil))
	}
	return c, sentences
}

func allNouns(words []string) (tags []string) {
	for _, word := range words {
		tags = append(tags, cmp.Or(map[string]string{"They": "PRP"}[word], "NN"))
	}
	return tags
}

func TestACorrectorTagsUnseenWordsByTheDictionary(t *testing.T) {
	c, sentences := trainedCorrector(t)
	must(0, c.Check())
	for i, doubts := range c.Tag(sentences, allNouns) {
		if want := []string{"VBP", "NN"}[i%2]; doubts[0].Best != "PRP" || doubts[1].Best != want {
			t.Errorf("%v gets %v, want %s", sentences[i], doubts, want)
		}
	}
}

func TestACorrectionDoesNotDependOnItsBatch(t *testing.T) {
	c, short := trainedCorrector(t)
	sentences := [][]string{nil}
	for i := range 40 {
		sentences = append(sentences, slices.Concat(short[i:i+1+i*7%20]...))
	}
	for i, together := range c.Tag(sentences, allNouns) {
		if alone := c.Tag(sentences[i:i+1], allNouns)[0]; !reflect.DeepEqual(alone, together) {
			t.Errorf("sentence %d gets %v alone, and %v with others", i, alone, together)
		}
	}
}

func TestADictionaryIsReadWholeOrNotAtAll(t *testing.T) {
	d := Dictionary{}
	d.Add("owl", []float64{-2, 0, 0.5, 0})
	d.Add("Hoot", nil)
	data := d.Bytes()
	if again := must(ReadDictionary(data)); !maps.Equal(again, d) {
		t.Errorf("%q came back as %q", d, again)
	}
	for end := range len(data) {
		if _, err := ReadDictionary(data[:end]); err == nil {
			t.Errorf("the first %d bytes were read", end)
		}
	}
	want := neural.PackVectors([][]float32{{-1, 0, 64.0 / 127, 0}, {0, 0, 0, 0}})
	if got := d.vectors([]string{"OWL", "lark"}, 4); !slices.Equal(got, want) {
		t.Errorf("the vectors are %v, want %v", got, want)
	}
}
