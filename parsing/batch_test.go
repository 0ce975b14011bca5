package parsing_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
)

func toySentences(n int) (sentences []input.Sentence) {
	for _, tree := range toybank.Trees(n, 3) {
		sentences = append(sentences, input.Sentence{Tokens: tree.Tokens(), Gold: tree})
	}
	return sentences
}

func TestBatchesGiveTheSameResultsToTheBit(t *testing.T) {
	sentences := toySentences(70)
	sentences[40] = input.Sentence{}
	sentences[50].Tokens = slices.Repeat(sentences[50].Tokens, 100)
	for _, options := range []parsing.Options{
		{Scorers: []string{"bo1"}, Beam: 1, Threads: 1, MaxWords: 99},
		{Scorers: []string{"bo2", "nb"}, Beam: 3, Threads: 2, MaxWords: 99},
	} {
		parser, number := toyParser(options), 0
		for parsed, err := range parser.ParseAll(t.Context(), parallel.Slice(sentences), 1, nil) {
			var alone parsing.Parsed
			for one, err := range parser.ParseAll(t.Context(), parallel.Slice(sentences[number:number+1]), 1, nil) {
				if alone = one; err != nil {
					t.Fatal(err)
				}
			}
			number++
			if diff := cmp.Diff(alone.Results, parsed.Results); diff != "" || err != nil || parsed.Number != number {
				t.Fatalf("%v, sentence %d: %v\n%s", options.Scorers, number, err, diff)
			}
		}
		if number != len(sentences) {
			t.Errorf("%v: %d sentences were answered", options.Scorers, number)
		}
	}
}

func TestNoSentenceWaitsForTheNext(t *testing.T) {
	answered, failure := make(chan bool, 1), errors.New("the pipe broke")
	typed := func(yield func(input.Sentence, error) bool) {
		for _, s := range toySentences(3) {
			yield(s, nil)
			<-answered
		}
		yield(input.Sentence{}, failure)
	}
	var errs []error
	for _, err := range toyParser(parsing.Options{Scorers: []string{"bo1"}, Beam: 1}).ParseAll(t.Context(), typed, 1, nil) {
		errs = append(errs, err)
		answered <- true
	}
	if !slices.Equal(errs, []error{nil, nil, nil, failure}) {
		t.Errorf("got %v, want three parses and then the input's error", errs)
	}
}

func TestALazyModelReadsOnlyTheScorersInUse(t *testing.T) {
	file := fileOf(t, toyModel())
	for _, entry := range must(zip.NewReader(bytes.NewReader(file), int64(len(file)))).File {
		if entry.Name == "bo2/1.safetensors" {
			file[must(entry.DataOffset())+1000]++
		}
	}
	model := must(parsing.ReadLazily("toy.model", file))
	must(must(model.Parser(parsing.Options{Scorers: []string{"bo1"}})).Parse(t.Context(), toybank.John().Tokens()))
	_, err := model.Parser(parsing.Options{})
	wantError(t, err, "toy.model: the model is damaged: bo2/1.safetensors")
	if _, eager := parsing.Read(file); !errors.Is(err, parsing.ErrDamaged) || eager == nil {
		t.Errorf("lazily the error is %v, and otherwise %v", err, eager)
	}
}
