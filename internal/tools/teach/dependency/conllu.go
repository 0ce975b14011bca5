package dependency

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/parsing/input"
)

// FromCoNLLU returns the tree of a sentence that was read as CoNLL-U. An error starts with its line.
func FromCoNLLU(sentence input.Sentence) (*Tree, error) {
	t := &Tree{ID: sentence.ID}
	for i, link := range sentence.Links {
		head, err := strconv.Atoi(link.Head)
		if err != nil {
			const format = "%d: the seventh column has %.20q, where the number of the word's head should be"
			return nil, fmt.Errorf(format, link.Line, link.Head)
		}
		label := strings.Join(strings.Fields(link.Relation), "_") // an action holds it as one word
		if label == "_" {
			label = ""
		}
		t.Words, t.Heads = append(t.Words, sentence.Tokens[i].Word), append(t.Heads, head)
		t.Labels = append(t.Labels, label)
	}
	if !slices.ContainsFunc(t.Labels, func(label string) bool { return label != "" }) {
		t.Labels = nil
	}
	if err := t.Check(); err != nil {
		line := sentence.Line
		if fault, ok := errors.AsType[wordError](err); ok {
			line = sentence.Links[fault.word-1].Line
		}
		return nil, fmt.Errorf("%d: %w", line, err)
	}
	return t, nil
}
