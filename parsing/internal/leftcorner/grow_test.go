package leftcorner

import (
	"math"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

func TestGoingOnKeepsTheWeightsAndLearnsWhatIsNew(t *testing.T) {
	novel := must(trees.Parse("(TOP (S (NP (DT a) (NN cod)) (VP (VBZ sees) (ADVP (AA slowly))) (. .)))"))
	fresh := slices.Repeat([]*trees.Tree{novel}, defaultThreshold)
	trainer := must(toyModel().Continue(fresh, slices.Repeat([][]*trees.Tree{fresh}, 30), 0.001, 1))

	// Only the softmaxes' new members take a little probability from the rest.
	grown := must(Read(saved(trainer.Model())))
	for _, tree := range toyTreebank(10, 5) {
		if got, want := must(grown.Score(tree)), must(toyModel().Score(tree)); math.Abs(got-want) > 0.05*math.Abs(want) {
			t.Errorf("before any pass, %v scores %.2f, and did %.2f", tree, got, want)
		}
	}
	model := trainAll(trainer)
	if got := must(NewParser(model, DefaultBeam, nil).Parse(t.Context(), novel.Tokens(), 1))[0].Tree; got.String() != novel.String() {
		t.Errorf("got %v, want %v", got, novel)
	}
	if cod := model.vocabulary.lookUp(trees.Token{Word: "cod", Tag: "NN"}); !model.vocabulary.isWord(cod) {
		t.Error("cod is still unknown")
	}
}
