package rnn

import (
	"fmt"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/trees"
)

// randomHeads returns bo1 and nb, as untrained heads of one encoder over a pretrained one.
func randomHeads(t *testing.T) (bo1, nb *Model) {
	tree, frozen := toybank.John(), NewFrozen(pretrained.Source{Name: tinybert.Write(t, 1)}, nil)
	system, derivations := derive(tree)
	var words []string
	for _, token := range tree.Tokens() {
		words = append(words, token.Word)
	}
	twice := [][]trees.Token{tree.Tokens(), tree.Tokens()} // so that no word is rare
	corpus := NewJointCorpus(twice, twice, must(frozen.Encode(t.Context(), [][]string{words, words})))
	sequences := func(l Linearization) []Sequence {
		return slices.Repeat([]Sequence{Linearize(l, tree.Tokens(), derivations[0])}, 2)
	}
	bo1Tokens, nbTokens := corpus.AddHead(neural.Pointer, sequences(Actions(system))), corpus.AddHead(neural.Pointer, sequences(NB(system)))
	shared := must(NewShared(corpus.Vocabularies, must(neural.NewNetwork(corpus.Architecture(), 1)), frozen))
	return must(shared.Head(0, Actions(system), bo1Tokens)), must(shared.Head(1, NB(system), nbTokens))
}

func TestHeadsEncodeASentenceOnce(t *testing.T) {
	bo1, nb := randomHeads(t)
	words := toybank.John().Tokens()
	if must(bo1.encode(t.Context(), words, noMask))[0] != must(nb.encode(t.Context(), words, noMask))[0] {
		t.Error("each head has an encoding of its own")
	}
}

func TestAMaskHidesAllOfAWordAndNothingElse(t *testing.T) {
	bo1, _ := randomHeads(t)
	read := func(change trees.Token, mask contract.Mask) []float32 {
		words := toybank.John().Tokens()
		words[3] = change
		return slices.Concat(must(bo1.encode(t.Context(), words, mask))[0].TagLogProbs()...)
	}
	dog, word, tag := toybank.John().Tokens()[3], contract.Mask{Position: 3}, contract.Mask{Position: 3, Tag: true}
	otherWord, otherTag := trees.Token{Word: "John", Tag: dog.Tag}, trees.Token{Word: dog.Word, Tag: "VBZ"}
	for _, c := range []struct {
		change trees.Token
		mask   contract.Mask
		hidden bool
	}{{otherWord, word, true}, {otherTag, tag, true}, {otherWord, tag, false}, {otherTag, word, false}, {otherWord, noMask, false}} {
		if same := slices.Equal(read(dog, c.mask), read(c.change, c.mask)); same != c.hidden {
			t.Errorf("under %+v, a change to %v is hidden: %v", c.mask, c.change, same)
		}
	}
}

func TestRecentForgetsTheOldestSentences(t *testing.T) {
	var r recent[int]
	worked := 0
	ask := func(sentences int) {
		for i := range sentences {
			key := func([]string) string { return fmt.Sprint(i) }
			must(once(&r, [][]string{make([]string, recentWords/4)}, key, func([][]string) ([]int, error) { worked++; return []int{i}, nil }))
		}
	}
	if ask(4); worked != 4 {
		t.Fatalf("it worked %d times", worked)
	}
	if ask(5); worked != 5 || len(r.values) != 4 {
		t.Errorf("it worked %d times, and holds %v", worked, r.values)
	}
	r.reserve(recentWords)
	ask(8)
	if ask(8); worked != 9 {
		t.Errorf("with more room, it worked %d times", worked)
	}
}
