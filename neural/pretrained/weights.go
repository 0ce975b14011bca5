package pretrained

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// loadNetwork reads the weights up to the highest of the layers. The file stays
// open for the pieces' embeddings, until the network is collected.
func loadNetwork(ctx context.Context, path string, c *config, layers []int) (_ *network, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			_ = file.Close()
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	tensors, err := safetensors.NewReader(file, int(info.Size()))
	if err != nil {
		return nil, err
	}
	l := &loader{config: c, tensors: tensors}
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
	for i := 0; i < slices.Max(layers) && l.err == nil; i++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		n.layers = append(n.layers, l.layer(fmt.Sprintf("encoder.layer.%d.", i)))
	}
	return n, l.err
}

// A loader keeps its first error, and reads nothing after that.
type loader struct {
	config  *config
	tensors *safetensors.Reader
	prefix  string    // of every name, in a file that was saved with a task's head
	buffer  []float32 // a matrix on its way to being packed
	err     error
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

func (l *loader) linear(name string, in, out int) (result *linear) {
	bias := l.read(nil, name+".bias", out)
	if l.buffer = l.read(l.buffer, name+".weight", out, in); l.err == nil {
		result, l.err = newLinear(kernel.Shape(l.buffer, out, in), bias)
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
