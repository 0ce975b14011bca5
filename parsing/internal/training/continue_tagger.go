package training

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

// learnWords teaches the perceptron tagger the fresh words, and lists those that are now common.
func (s *sequel) learnWords(ctx context.Context) (err error) {
	if s.tagger = s.From.Tagger; s.counted() {
		return nil
	}
	fresh := s.trainTokens[:s.fresh]
	if s.tagger, err = s.taggerAfter(ctx, fresh); err != nil {
		return err
	}
	if tags := lists.Without(s.tagger.Tags(), s.From.Tagger.Tags()); len(tags) > 0 {
		s.note("data", "new tags: "+strings.Join(tags, " "))
	}
	words := vocab.Counts{}
	for _, token := range slices.Concat(fresh...) {
		words[vocab.Form(token.Word)] = s.tagger.Uses(token.Word)
	}
	return cmp.Or(s.tryCorrector(ctx), s.entries.Put(modelfile.TaggerEntry, s.tagger),
		modelfile.PutJSON(s.entries, modelfile.CommonEntry, s.From.Common.With(words, modelfile.CommonCount, 0)))
}

// taggerAfter returns the old perceptron tagger, taught some fresh sentences. A few go only in its lexicon.
func (s *sequel) taggerAfter(ctx context.Context, fresh [][]trees.Token) (*tagger.Tagger, error) {
	t, err := s.From.Tagger.With(fresh)
	if err != nil || s.fresh <= fewTrees {
		return t, err
	}
	return t.Continue(ctx, slices.Concat(fresh, s.trainTokens[s.fresh:len(s.deal[0])]), s.Seed)
}

// tryCorrector drops a corrector that does harm on a held-out tenth of many trees.
// It does not learn, and so would pull the tags back to its own treebank's conventions.
func (s *sequel) tryCorrector(ctx context.Context) (err error) {
	if s.info.Corrector == nil || s.fresh <= fewTrees {
		return nil
	}
	trial, cut := *s.From, s.fresh-s.fresh/10
	if trial.Tagger, err = s.taggerAfter(ctx, s.trainTokens[:cut]); err != nil {
		return err
	}
	gain := 0
	for _, gold := range s.trainTokens[cut:s.fresh] {
		words := trial.Brackets.ToTag(trees.Words(gold))
		corrected, err := trial.Drafts(ctx, words)
		if err != nil {
			return err
		}
		for i, own := range trial.Tagger.Tag(words) {
			if corrected[0][i].Best == gold[i].Tag {
				gain++
			}
			if own == gold[i].Tag {
				gain--
			}
		}
	}
	if gain < 0 {
		s.info.Corrector = nil
		s.note(modelfile.Tagger, "dropped the corrector, since the tags of these trees are better without it")
	}
	return nil
}

// amendTags teaches the amendments what the file's tagger, of whatever kind, still gets wrong.
func (s *sequel) amendTags(ctx context.Context, file *modelfile.File) error {
	sentences := make([][]string, min(len(s.train), s.fresh+max(s.fresh, fewTrees)))
	for i := range sentences {
		sentences[i] = file.Brackets.ToTag(trees.Words(s.trainTokens[i]))
	}
	tags, err := file.Drafts(ctx, sentences...)
	if err != nil {
		return err
	}
	drafts := make([]tagger.Draft, len(sentences))
	for n, words := range sentences {
		gold := slices.Clone(s.trainTokens[n])
		for i := range gold {
			// Old trees only hold it back from changing what is right.
			if gold[i].Word = words[i]; n >= s.fresh && gold[i].Tag != tags[n][i].Best {
				gold[i].Tag = ""
			}
		}
		drafts[n] = tagger.Draft{Gold: gold, Tags: tags[n]}
	}
	learnt, err := s.From.Amendments.Learn(ctx, drafts)
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("%s, amended by %s", prose.Count(len(file.Tags), "tag"), prose.Count(len(learnt), "feature"))
	if file.Info.Encoder != nil {
		summary = "head with " + summary
	}
	s.deliver(nil, []manifest.Component{{Name: modelfile.Tagger, Summary: summary}})
	return modelfile.PutJSON(s.entries, modelfile.AmendmentsEntry, learnt)
}
