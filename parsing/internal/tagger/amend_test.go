package tagger

import (
	"slices"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

func TestAmendmentsMendASentenceAndLeaveTheRest(t *testing.T) {
	old, gold := train(t, toyCorpus()), slices.Clone(toyCorpus()[0])
	gold = append(gold, tagged("ad/FW hoc/FW")...)
	gold[0].Tag = "NEW"
	words := trees.Words(gold)
	grown, err := old.With([][]trees.Token{gold})
	if err != nil {
		t.Fatal(err)
	}
	if grown.Uses("hoc") != 1 || old.Uses("hoc") != 0 || !slices.IsSorted(grown.Tags()) || !slices.Contains(grown.Tags(), "NEW") {
		t.Errorf("hoc has %d uses, and had %d; the tags are %v", grown.Uses("hoc"), old.Uses("hoc"), grown.Tags())
	}
	amendments, err := Amendments(nil).Learn(t.Context(), []Draft{{gold, grown.Doubts(words)}})
	if err != nil {
		t.Fatal(err)
	}
	for i, doubt := range amendments.Amend(words, grown.Doubts(words)) {
		if doubt.Best != gold[i].Tag {
			t.Errorf("%s is tagged %s, want %s", words[i], doubt.Best, gold[i].Tag)
		}
	}
	for _, sentence := range toyCorpus() {
		others := trees.Words(sentence)
		if drafts := grown.Doubts(others); others[1] != words[1] && !slices.Equal(amendments.Amend(others, drafts), drafts) {
			t.Errorf("the tags of %v changed", others)
		}
	}
}

func TestGoingOnLearnsANewConventionAndKeepsTheRest(t *testing.T) {
	old, corpus := train(t, toyCorpus()), toyCorpus()
	before := stored(t, old)
	for _, text := range []string{"ad/FW hoc/FW", "an/XX ad/AD", "ad/FW hoc/FW", "an/XX ad/AD"} {
		corpus = append(slices.Repeat([][]trees.Token{tagged(text)}, 10), corpus...)
	}
	grown, err := old.With(corpus[:40])
	if err == nil {
		grown, err = grown.Continue(t.Context(), corpus[:40], 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	if fresh, rest := accuracy(grown, corpus[:40]), accuracy(grown, corpus[40:]); fresh != accuracy(old, corpus[40:]) || rest != fresh {
		t.Errorf("it gets %v of the new tags right, and %v of the old", fresh, rest)
	}
	if !slices.Equal(stored(t, old), before) {
		t.Error("the old tagger changed")
	}
}
