package main

import (
	"cmp"
	"context"
	"encoding/xml"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/internal/checkpoint"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/trees"
)

// frameNetExamples returns FrameNet's examples from large corpora, chiefly the British National Corpus, in random order.
// Its sentences from whole documents are left out, since MASC's dev set has some of those.
func frameNetExamples(folder string) ([]string, error) {
	const longest = 28                                    // words
	marks := strings.NewReplacer("`", `"`, " - ", " -- ") // as MASC writes them
	paths, _ := filepath.Glob(filepath.Join(folder, "lu", "*.xml"))
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s has none of FrameNet's lexical units, which are lu/*.xml", folder)
	}
	found := map[string]bool{}
	for _, path := range paths {
		var unit struct {
			Sentences []struct {
				Place int    `xml:"aPos,attr"` // in a large corpus, or else 0
				Text  string `xml:"text"`
			} `xml:"subCorpus>sentence"`
		}
		data, err := os.ReadFile(path)
		if err := cmp.Or(err, xml.Unmarshal(data, &unit)); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		for _, s := range unit.Sentences {
			if words := strings.Fields(marks.Replace(s.Text)); s.Place > 0 && len(words) > 0 && len(words) <= longest {
				found[strings.Join(words, " ")] = true
			}
		}
	}
	examples := slices.Sorted(maps.Keys(found))
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	return examples, nil
}

// label has the teacher tag some sentences. It is slow, so each part has a checkpoint.
func label(ctx context.Context, teacher *modelfile.File, work checkpoint.Store, sentences []string) (labelled [][]trees.Token, _ error) {
	const part = 1000
	for sentences := range slices.Chunk(sentences, part) {
		words := make([][]string, len(sentences))
		for i, sentence := range sentences {
			words[i] = teacher.Brackets.ToTag(teacher.Tokenizer.Tokenize(asWritten(sentence)))
		}
		tags, err := once(work, "labels", fmt.Sprint(words), func() ([][]string, error) { return teacher.TagAll(ctx, words) })
		if err != nil {
			return nil, err
		}
		for i := range words {
			labelled = append(labelled, tagger.Tokens(words[i], tags[i]))
		}
	}
	return labelled, nil
}

// asWritten gives an example a capital and a full stop, as the teacher is used to.
func asWritten(example string) string {
	if !strings.ContainsAny(example[len(example)-1:], `.?!"'`) {
		example += "."
	}
	return capitalized(example)
}
