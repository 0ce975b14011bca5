// Package subword cuts words into the pieces that a pretrained encoder knows.
// It reads the three kinds of tokenizer.json that BERT, RoBERTa and XLM-R have:
// WordPiece, byte-level BPE and Unigram.
package subword

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// A Tokenizer is safe for many goroutines.
type Tokenizer struct {
	Start, End, Mask, Unknown int // the ids of the special tokens

	model model
}

// A model finds the ids of a word's pieces.
type model interface {
	cut(word string, afterSpace bool) []int
}

// file is what is read of tokenizer.json.
type file struct {
	Added []struct {
		ID      int    `json:"id"`
		Content string `json:"content"`
	} `json:"added_tokens"`
	Normalizer   step `json:"normalizer"`
	PreTokenizer step `json:"pre_tokenizer"`
	Model        struct {
		Vocab        json.RawMessage `json:"vocab"` // its form depends on the kind
		Merges       json.RawMessage `json:"merges"`
		Continuation string          `json:"continuing_subword_prefix"`
		LongestWord  int             `json:"max_input_chars_per_word"`
	} `json:"model"`
}

// A step is a normalizer or a pre-tokenizer, or a sequence of them.
type step struct {
	Type          string `json:"type"`
	Normalizers   []step `json:"normalizers"`
	PreTokenizers []step `json:"pretokenizers"`
	Lowercase     bool   `json:"lowercase"`
	StripAccents  *bool  `json:"strip_accents"`
	SplitChinese  bool   `json:"handle_chinese_chars"`
	Charsmap      []byte `json:"precompiled_charsmap"`
	Pattern       struct {
		Regex string `json:"Regex"`
	} `json:"pattern"`
}

// flatten lists the steps that bear on a single word.
func (s step) flatten() []step {
	switch {
	case s.Type == "", s.Type == "WhitespaceSplit", s.Type == "Strip", s.Type == "Replace" && s.Pattern.Regex == " {2,}":
		return nil
	case s.Type != "Sequence":
		return []step{s}
	}
	var steps []step
	for _, inner := range slices.Concat(s.Normalizers, s.PreTokenizers) {
		steps = append(steps, inner.flatten()...)
	}
	return steps
}

// Parse reads the text of a tokenizer.json.
func Parse(data []byte) (*Tokenizer, error) {
	var f file
	if err := json.Unmarshal(data, &f); err != nil {
		return nil, err
	}
	t := new(Tokenizer)
	t.Start, t.End = f.special("<s>", "[CLS]"), f.special("</s>", "[SEP]")
	t.Mask, t.Unknown = f.special("<mask>", "[MASK]"), f.special("<unk>", "[UNK]")
	if min(t.Start, t.End, t.Mask, t.Unknown) < 0 {
		return nil, errors.New("it lacks the special tokens of BERT, RoBERTa or XLM-R")
	}
	steps := slices.Concat(f.Normalizer.flatten(), f.PreTokenizer.flatten())
	var types []string
	for _, s := range steps {
		types = append(types, s.Type)
	}
	var err error
	// Older files do not name their model, but its steps tell.
	switch fmt.Sprint(types) {
	case "[BertNormalizer BertPreTokenizer]":
		t.model, err = newWordPiece(&f, steps[0], t.Unknown)
	case "[ByteLevel]":
		t.model, err = newBytePairs(&f, t.Unknown)
	case "[Precompiled Metaspace]":
		t.model, err = newUnigram(&f, steps[0].Charsmap, t.Unknown)
	default:
		err = fmt.Errorf("its steps %v are not those of BERT, RoBERTa or XLM-R", types)
	}
	if err != nil {
		return nil, err
	}
	return t, nil
}

// special is the id of the token that has one of these spellings, or else −1.
func (f *file) special(spellings ...string) int {
	for _, token := range f.Added {
		if slices.Contains(spellings, token.Content) {
			return token.ID
		}
	}
	return -1
}

// longestWord is in bytes. It bounds the time of searches that are quadratic in a word's length.
const longestWord = 1000

// Cut returns the ids of a word's pieces, of which there is at least one. A word
// that spells a special token is ordinary text. afterSpace says whether a space
// comes before the word, which RoBERTa and XLM-R make a part of its first piece.
func (t *Tokenizer) Cut(word string, afterSpace bool) []int {
	ids := t.model.cut(word[:min(len(word), longestWord)], afterSpace)
	if len(ids) == 0 {
		return []int{t.Unknown}
	}
	return ids
}
