// Package tinybert writes a small BERT with random weights, for tests.
package tinybert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The sizes of the encoder. Its window holds Positions − 2 pieces.
const (
	Layers     = 2
	Heads      = 2
	Width      = 16
	InnerWidth = 24
	Positions  = 34
)

// Write returns a temporary folder with the three files. Each visible ASCII character is a piece.
func Write(tb testing.TB, seed uint64) string {
	tb.Helper()
	ids := map[string]int{"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "[MASK]": 3}
	for c := '!'; c <= '~'; c++ {
		id := len(ids)
		ids[string(c)], ids["##"+string(c)] = id, id+1
	}
	vocabulary, err := json.Marshal(ids)
	if err != nil {
		tb.Fatal(err)
	}
	folder := tb.TempDir()
	for name, data := range map[string][]byte{
		"config.json":       fmt.Appendf(nil, config, Layers, Heads, Width, InnerWidth, Positions, len(ids)),
		"tokenizer.json":    fmt.Appendf(nil, tokenizer, vocabulary),
		"model.safetensors": weights(len(ids), seed),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}

const config = `{"model_type": "bert", "num_hidden_layers": %d, "num_attention_heads": %d, "hidden_size": %d,
"intermediate_size": %d, "max_position_embeddings": %d, "vocab_size": %d}`

const tokenizer = `{"added_tokens": [{"id": 0, "content": "[UNK]"}, {"id": 1, "content": "[CLS]"},
{"id": 2, "content": "[SEP]"}, {"id": 3, "content": "[MASK]"}],
"normalizer": {"type": "BertNormalizer"}, "pre_tokenizer": {"type": "BertPreTokenizer"},
"model": {"continuing_subword_prefix": "##", "max_input_chars_per_word": 100, "vocab": %s}}`

// weights is a safetensors file as other programs write it, with no checksum.
func weights(pieces int, seed uint64) []byte {
	rng := rand.New(rand.NewPCG(seed, 0))
	var entries []string
	var body []byte
	add := func(name string, mean float64, shape ...int) {
		size := 1
		for _, n := range shape {
			size *= n
		}
		start := len(body)
		for range size {
			body = binary.LittleEndian.AppendUint32(body, math.Float32bits(float32(mean+0.2*rng.NormFloat64())))
		}
		entries = append(entries, fmt.Sprintf(`"bert.%s": {"dtype": "F32", "shape": %s, "data_offsets": [%d, %d]}`,
			name, strings.ReplaceAll(fmt.Sprint(shape), " ", ","), start, len(body)))
	}
	linear := func(name string, in, out int) {
		add(name+".weight", 0, out, in)
		add(name+".bias", 0, out)
	}
	norm := func(owner string) {
		add(owner+".LayerNorm.weight", 1, Width)
		add(owner+".LayerNorm.bias", 0, Width)
	}
	add("embeddings.word_embeddings.weight", 0, pieces, Width)
	add("embeddings.position_embeddings.weight", 0, Positions, Width)
	add("embeddings.token_type_embeddings.weight", 0, 2, Width)
	norm("embeddings")
	for i := range Layers {
		layer := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			linear(layer+"attention."+name, Width, Width)
		}
		norm(layer + "attention.output")
		linear(layer+"intermediate.dense", Width, InnerWidth)
		linear(layer+"output.dense", InnerWidth, Width)
		norm(layer + "output")
	}
	header := "{" + strings.Join(entries, ",") + "}"
	return slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), []byte(header), body)
}
