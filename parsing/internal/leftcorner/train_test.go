package leftcorner

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

func saved(w io.WriterTo) []byte {
	var file bytes.Buffer
	must(w.WriteTo(&file))
	return file.Bytes()
}

func TestResumedRunGivesTheSameBits(t *testing.T) {
	train, dev := toyTreebank(70, 1), toyTreebank(10, 2)
	for _, o := range []Options{{Epochs: 3, Seed: 7}, {Epochs: 3, Paper: true, Threshold: TagsOnly}, {Epochs: 3, Sequential: true}} {
		whole := must(NewTrainer(train, dev, o))
		var reports []int
		first := must(whole.Epoch(t.Context(), func(done int) { reports = append(reports, done) }))
		if !slices.IsSorted(reports) || reports[len(reports)-1] != len(train) {
			t.Errorf("%+v: progress %v", o, reports)
		}
		checkpoint := saved(whole)
		want := saved(trainAll(whole))
		if last := whole.devLoss(); last >= first {
			t.Errorf("%+v: the dev loss went from %g to %g", o, first, last)
		}

		resumed := must(NewTrainer(train, dev, o))
		ctx, cancel := context.WithCancel(t.Context())
		_, err := resumed.Epoch(ctx, func(int) { cancel() })
		cancel()
		if !errors.Is(err, context.Canceled) {
			t.Fatalf("%+v: cancelled: %v", o, err)
		}
		if _, err := resumed.WriteTo(io.Discard); err == nil {
			t.Errorf("%+v: half a pass was saved", o)
		}
		if err := resumed.Restore(checkpoint); err != nil || resumed.Done() != 1 {
			t.Fatalf("%+v: %d passes done, error %v", o, resumed.Done(), err)
		}
		if !bytes.Equal(saved(trainAll(resumed)), want) {
			t.Errorf("%+v: the resumed run gives another model", o)
		}
		if err := must(NewTrainer(train[1:], dev, o)).Restore(checkpoint); err == nil {
			t.Errorf("%+v: the checkpoint of other trees was restored", o)
		}

		got := parse(must(Read(want)), telescope, 3, 2)
		if inMemory := parse(whole.Model(), telescope, 3, 2); !reflect.DeepEqual(got, inMemory) {
			t.Errorf("%+v: the model parses otherwise once saved", o)
		}
	}
}

func TestPaperRateFallsWhenDevStopsImproving(t *testing.T) {
	s, rates := schedule{Rate: 1}, []float64{}
	for _, loss := range []float64{5, 4, 4.1, 3, 3, 0} { // 0 is the loss of an empty dev set
		s.endPass(loss)
		rates = append(rates, paperRecipe.pace(0.5, s).Rate/paperRecipe.peak.Rate)
	}
	if want := []float64{1, 1, 0.5, 0.5, 0.25, 0.25}; !slices.Equal(rates, want) {
		t.Errorf("rates %v, want %v", rates, want)
	}
	if decay := paperRecipe.pace(1, s).Decay; decay != 0 {
		t.Errorf("weight decay ends at %g", decay)
	}
}

func TestNewTrainerRefuses(t *testing.T) {
	good := toyTreebank(2, 1)
	for want, c := range map[string]struct {
		train []*trees.Tree
		o     Options
	}{
		"no trees":        {},
		"no phrases":      {train: []*trees.Tree{must(trees.Parse("(TOP (NN a))"))}},
		"training tree 3": {train: append(good[:2:2], &trees.Tree{Label: trees.Top})},
		"threshold":       {good, Options{Threshold: -2}},
		"passes":          {good, Options{Epochs: -1}},
	} {
		if _, err := NewTrainer(c.train, nil, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestVocabulary(t *testing.T) {
	text := "(NN Dog) (NN dog) (NN dog) (VB dog) (POS 's) (POS ’s)"
	for letter := 'a'; letter <= 'z'; letter++ {
		text += " (NN " + string(letter) + "ation)"
	}
	treebank := []*trees.Tree{must(trees.Parse("(TOP " + text + ")"))}
	for want, v := range map[string]*vocabulary{
		"dog|<unknown>|'s|<unknown a…on>|<unknown a>|<unknown>|<unknown>":       learnVocabulary(treebank, 2, false),
		"<unknown>|<unknown>|'s|<unknown>|<unknown>|<unknown>|<unknown>":        learnVocabulary(treebank, 2, true),
		"<unknown>|<unknown>|<unknown>|<unknown>|<unknown>|<unknown>|<unknown>": learnVocabulary(treebank, TagsOnly, false),
	} {
		var got []string
		for _, p := range v.pairs(tagged("DOG/NN dog/VB ’s/POS lion/NN cat/NN R2/NN dog/NEW")) {
			got = append(got, v.spell(p))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %s, want %s", strings.Join(got, "|"), want)
		}
	}
}

func TestReadsVersion1(t *testing.T) {
	m := must(Read(must(os.ReadFile("testdata/version1.safetensors"))))
	want := must(trees.Parse("(TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))"))
	if parses := parse(m, want.Tokens(), 0, 1); !sameTree(parses[0].Tree, want) {
		t.Errorf("got %s", parses[0].Tree)
	}
	if got, want := m.Summary(), "16 tanh units, 4 structural links, "; !strings.HasPrefix(got, want) {
		t.Errorf("summary %q", got)
	}
}

func TestReadRefuses(t *testing.T) {
	good := saved(toyModel())
	withNotes := func(notes string) []byte {
		var file bytes.Buffer
		must(toyModel().network.Save(&file, notes))
		return file.Bytes()
	}
	flipped := slices.Clone(good)
	flipped[len(good)-9] ^= 1
	for want, data := range map[string][]byte{
		"cut off":    good[:len(good)/2],
		"checksum":   flipped,
		"newer":      withNotes(`{"version":2}`),
		"damaged":    withNotes(`[`),
		"do not fit": withNotes(`{"version":1,"labels":[["S"]],"max_run":1,"vocabulary":{}}`),
	} {
		if _, err := Read(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
