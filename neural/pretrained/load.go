package pretrained

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// config is what is read of config.json.
type config struct {
	Type         string  `json:"model_type"`
	Activation   string  `json:"hidden_act"`
	PositionType string  `json:"position_embedding_type"`
	IsDecoder    bool    `json:"is_decoder"`
	Layers       int     `json:"num_hidden_layers"`
	Heads        int     `json:"num_attention_heads"`
	Width        int     `json:"hidden_size"`
	InnerWidth   int     `json:"intermediate_size"`
	Pieces       int     `json:"vocab_size"`
	Positions    int     `json:"max_position_embeddings"`
	Segments     int     `json:"type_vocab_size"`
	Padding      int     `json:"pad_token_id"`
	Epsilon      float32 `json:"layer_norm_eps"`
}

func parseConfig(data []byte) (*config, error) {
	c := &config{Activation: "gelu", PositionType: "absolute", Segments: 2, Padding: 1, Epsilon: 1e-12}
	if err := json.Unmarshal(data, c); err != nil {
		return nil, err
	}
	const advice = "choose a BERT, RoBERTa or XLM-R, such as FacebookAI/roberta-base"
	switch {
	case !slices.Contains([]string{"bert", "roberta", "xlm-roberta"}, c.Type):
		return nil, fmt.Errorf("the model's type is %q; %s", c.Type, advice)
	case c.IsDecoder:
		return nil, errors.New("the model is a decoder (is_decoder is true), whose words see only those before them; " + advice)
	case c.Activation != "gelu" || c.PositionType != "absolute":
		return nil, fmt.Errorf("the model has %q activations and %q positions, not gelu and absolute; %s",
			c.Activation, c.PositionType, advice)
	case min(c.Layers, c.Heads, c.Width, c.InnerWidth, c.Pieces, c.Segments, c.window()) < 1,
		c.Width%c.Heads != 0, c.firstPosition() < 0, c.Epsilon <= 0:
		return nil, errors.New("the model's sizes are missing or do not fit together")
	}
	return c, nil
}

// firstPosition is the row of the start token. RoBERTa counts on from the id of its padding.
func (c *config) firstPosition() int {
	if c.Type == "bert" {
		return 0
	}
	return c.Padding + 1
}

// window is how many pieces fit between the start and end tokens.
func (c *config) window() int { return c.Positions - c.firstPosition() - 2 }

// resolve turns [Options.Layers] into numbers from 0.
func (c *config) resolve(layers []int) ([]int, error) {
	if len(layers) == 0 {
		return []int{c.Layers / 3, (2*c.Layers + 1) / 3}, nil
	}
	resolved := slices.Clone(layers)
	for i, layer := range layers {
		if layer < 0 {
			resolved[i] += c.Layers + 1
		}
		if resolved[i] < 0 || resolved[i] > c.Layers {
			return nil, fmt.Errorf("there is no layer %d; choose from 0 to %d", layer, c.Layers)
		}
	}
	return resolved, nil
}

// loadNetwork reads the weights up to the highest of e's layers. The file stays
// open for the pieces' embeddings, until the network is collected.
func (e *Encoder) loadNetwork(ctx context.Context, path string, c *config, precision Precision) (err error) {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = file.Close()
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	tensors, err := safetensors.NewReader(file, int(info.Size()))
	if err != nil {
		return err
	}
	l := &loader{config: c, tensors: tensors, precision: precision}
	const pieces = "embeddings.word_embeddings.weight"
	for _, prefix := range []string{"bert.", "roberta."} {
		if tensors.Has(prefix + pieces) {
			l.prefix = prefix
		}
	}
	n := &network{config: c}
	n.pieces, l.err = tensors.Find(l.prefix+pieces, c.Pieces, c.Width)
	n.positions = l.read(nil, "embeddings.position_embeddings.weight", c.Positions, c.Width)
	n.segments = l.read(nil, "embeddings.token_type_embeddings.weight", c.Segments, c.Width)
	n.norm = l.norm("embeddings")
	for i := 0; i < slices.Max(e.layers) && l.err == nil; i++ {
		if err := ctx.Err(); err != nil {
			return err
		}
		n.layers = append(n.layers, l.layer(fmt.Sprintf("encoder.layer.%d.", i)))
	}
	if e.network = n; l.err == nil && precision == Int8 {
		err = e.encodeBatch(ctx, e.cut(probe).windows(c.window())[:1])
	}
	return cmp.Or(l.err, err)
}

// A loader keeps its first error, and reads nothing after that.
type loader struct {
	config    *config
	precision Precision
	tensors   *safetensors.Reader
	prefix    string    // of every name, in a file that was saved with a task's head
	buffer    []float32 // a matrix on its way to being packed
	err       error
}

// read returns a tensor's numbers, in buffer if they fit there.
func (l *loader) read(buffer []float32, name string, shape ...int) []float32 {
	if l.err != nil {
		return nil
	}
	var tensor safetensors.Stored
	if tensor, l.err = l.tensors.Find(l.prefix+name, shape...); l.err != nil {
		return nil
	}
	size := 1
	for _, n := range shape {
		size *= n
	}
	buffer = slices.Grow(buffer[:0], size)[:size]
	l.err = tensor.Read(buffer, 0)
	return buffer
}

func (l *loader) layer(name string) *layer {
	width, inner := l.config.Width, l.config.InnerWidth
	return &layer{
		query:         l.linear(name+"attention.self.query", width, width),
		key:           l.linear(name+"attention.self.key", width, width),
		value:         l.linear(name+"attention.self.value", width, width),
		mix:           l.linear(name+"attention.output.dense", width, width),
		attentionNorm: l.norm(name + "attention.output"),
		widen:         l.linear(name+"intermediate.dense", width, inner),
		narrow:        l.linear(name+"output.dense", inner, width),
		outputNorm:    l.norm(name + "output"),
	}
}

func (l *loader) linear(name string, in, out int) *linear {
	result := &linear{bias: l.read(nil, name+".bias", out)}
	read := func() bool {
		l.buffer = l.read(l.buffer, name+".weight", out, in)
		return l.err == nil
	}
	if l.precision == Int8 {
		result.load = func(sample kernel.Matrix) bool {
			if read() {
				l.err = result.quantize(kernel.Shape(l.buffer, out, in), sample)
			}
			return l.err == nil
		}
	} else if read() {
		l.err = result.pack(kernel.Shape(l.buffer, out, in))
	}
	return result
}

func (l *loader) norm(owner string) norm {
	gain, bias := owner+".LayerNorm.weight", owner+".LayerNorm.bias"
	if old := owner + ".LayerNorm.gamma"; l.tensors.Has(l.prefix + old) { // as in the first BERTs
		gain, bias = old, owner+".LayerNorm.beta"
	}
	return norm{l.read(nil, gain, l.config.Width), l.read(nil, bias, l.config.Width), l.config.Epsilon}
}
