// Package testmodel makes models whose every weight is set by a test, so that
// their scores are exact, and the same on every processor.
package testmodel

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/trees"
)

// Gold is the one tree that these models know the labels and tags of. It is built by
//
//	shift unary-NP shift shift shift reduce-R-NP reduce-L-VP shift reduce-L-S* reduce-R-S finish
const Gold = "(TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))"

// A Weight is what a feature gives to an action. The value is a whole label, one with a *, or a tag.
type Weight struct {
	Template, Value, Action string
	Weight                  float64
}

var templates = []string{"bias", "s0.cat", "s1.cat"}

// right makes Gold the best tree, and the first choice at every step. It scores 20.
var right = []Weight{
	{"bias", "", "unary-NP", -10}, {"bias", "", "unary-S", -10}, {"bias", "", "unary-VP", -10},
	{"s0.cat", "NNP", "unary-NP", 12},
	{"s0.cat", "NP", "shift", 1},
	{"s0.cat", "VBZ", "shift", 2},
	{"s0.cat", "DT", "shift", 3},
	{"s0.cat", "NN", "reduce-R-NP", 2},
	{"s1.cat", "VBZ", "reduce-L-VP", 2},
	{"s0.cat", "VP", "shift", 2},
	{"s0.cat", ".", "reduce-L-S*", 2},
	{"s0.cat", "S*", "reduce-R-S", 2},
	{"s0.cat", "S", "finish", 2},
}

var (
	// Misled prefers, by 2, to leave "John" with no NP: a model error at step 2.
	Misled = Weight{"s0.cat", "NNP", "shift", 5}
	// Hasty closes the VP at "has a", in step 5. That gains 0.5 there and loses 1
	// later, so with a beam of 1 it is a search error.
	Hasty = Weight{"s0.cat", "DT", "reduce-L-VP", 1.5}
)

var trained = sync.OnceValues(func() (*parsing.Model, error) {
	tree, err := trees.Parse(Gold)
	if err != nil {
		return nil, err
	}
	bank := &trees.Treebank{Trees: slices.Repeat([]*trees.Tree{tree}, 3)}
	return parsing.Train(context.Background(), parsing.Training{Train: bank, Dev: bank, Scorers: []string{"perceptron"}, Tags: parsing.GoldTags, Heads: "english", Epochs: 1, Beam: 1})
})

// Write saves a model that parses Gold right, but for some further weights.
func Write(path string, further ...Weight) error {
	model, err := trained()
	if err == nil {
		err = model.Save(path)
	}
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	tags := []string{"NNP", "VBZ", "DT", "NN", "."}
	lexicon, err := json.Marshal([][]string{{}, tags, {}, {}})
	if err != nil {
		return err
	}
	data, err = rewrite(data, map[string][]byte{
		"perceptron/templates.txt": []byte(strings.Join(templates, "\n")),
		"perceptron/lexicon.json":  lexicon,
		"perceptron/weights.bin":   encode(slices.Concat(right, further), model.Info().Labels, tags),
	})
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}

// encode writes weights as the perceptron stores them.
func encode(weights []Weight, labels, tags []string) []byte {
	const valueBits, unit = 55, 1.0 / 1024
	actions, cats := []string{"shift", "finish", "idle"}, []string{"", "a word"}
	for _, l := range labels {
		actions = append(actions, "unary-"+l, "reduce-L-"+l, "reduce-R-"+l, "reduce-L-"+l+"*", "reduce-R-"+l+"*")
		cats = append(cats, l, l+"*")
	}
	cats = slices.Concat(cats, []string{"no tag", "an unknown tag"}, tags)
	rows := map[uint64][]Weight{}
	for _, w := range weights {
		key := uint64(slices.Index(templates, w.Template)+1)<<valueBits | uint64(slices.Index(cats, w.Value))
		rows[key] = append(rows[key], w)
	}
	var data []byte
	for _, count := range []int{len(rows), len(weights), 0} {
		data = binary.AppendUvarint(data, uint64(count))
	}
	var last uint64
	for _, key := range slices.Sorted(maps.Keys(rows)) {
		data = binary.AppendUvarint(binary.AppendUvarint(data, key-last), uint64(len(rows[key])))
		for _, w := range rows[key] {
			data = binary.AppendVarint(binary.AppendUvarint(data, uint64(slices.Index(actions, w.Action))), int64(w.Weight/unit))
		}
		last = key
	}
	return data
}

// rewrite returns a zip file with other content in some of its entries.
func rewrite(file []byte, entries map[string][]byte) ([]byte, error) {
	reader, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, old := range reader.File {
		var entry io.Writer
		if content, ok := entries[old.Name]; !ok {
			err = writer.Copy(old)
		} else if entry, err = writer.Create(old.Name); err == nil {
			_, err = entry.Write(content)
		}
		if err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return out.Bytes(), err
}
