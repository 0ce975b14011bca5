package sessions

import (
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/trees"
)

// Complete returns the words that can take the place of a line's last, unfinished one.
func (s *Session) Complete(line string) []string {
	typed, last := strings.Fields(line), ""
	if len(typed) > 0 && !strings.HasSuffix(line, " ") {
		typed, last = typed[:len(typed)-1], typed[len(typed)-1]
	}
	offer := s.offerCommand
	if len(typed) > 0 {
		c, err := s.lookUp(typed[0])
		if err != nil || c.offer == nil {
			return nil
		}
		offer, typed = c.offer, typed[1:]
	}
	return slices.DeleteFunc(slices.Clone(offer(typed)), func(word string) bool { return !strings.HasPrefix(strings.ToLower(word), strings.ToLower(last)) })
}

// Each function below offers the words that can follow those typed after a command's name.

func first(words ...string) func(typed []string) []string {
	return func(typed []string) []string {
		if len(typed) > 0 {
			return nil
		}
		return words
	}
}

func each[T any](items []T, word func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return words
}

func (s *Session) offerCommand(typed []string) []string {
	return first(each(s.commands(), func(c command) string { return c.name })...)(typed)
}

func (s *Session) offerAction(typed []string) []string { return first(s.Profile.Actions...)(typed) }

func (s *Session) offerLegal(typed []string) []string {
	return first(each(s.actions().Candidates, func(c pane.Candidate) string { return c.Action })...)(typed)
}

func (s *Session) offerLabel(typed []string) []string {
	if slices.Equal(typed, []string{"not"}) {
		typed = nil
	}
	return first(s.config.Model.Info().Labels[1:]...)(typed)
}

func (s *Session) offerWord(typed []string) []string {
	return first(each(s.Tokens, func(t trees.Token) string { return t.Word })...)(typed)
}

func (s *Session) offerWordAndTag(typed []string) []string {
	if len(typed) == 1 {
		return s.config.Model.TagSet()
	}
	return s.offerWord(typed)
}

func (s *Session) offerScorer(typed []string) []string {
	return first(s.parser.Options().Scorers...)(typed)
}

func (s *Session) offerFeature(typed []string) []string {
	features, _ := s.features()
	return first(each(features.Features, func(f pane.Feature) string { return f.Template })...)(typed)
}

func (s *Session) offerMutable(typed []string) []string {
	return slices.Concat(s.offerScorer(typed), s.offerFeature(typed))
}

func (s *Session) offerCondition(typed []string) []string {
	if len(typed) == 0 {
		return slices.Concat(conditionNames(), s.Profile.Actions)
	}
	switch typed[0] {
	case "action":
		return s.offerAction(typed[1:])
	case "word":
		return s.offerWord(typed[1:])
	case "built", "lost":
		return s.offerLabel(typed[1:])
	case "feature":
		return s.offerFeature(typed[1:])
	}
	return nil
}
