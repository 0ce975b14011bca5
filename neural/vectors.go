package neural

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/x448/float16"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
)

// Vectors holds a vector for each word of a sentence, one after another, such
// as the states of a frozen pretrained encoder. Each number is a little-endian
// 16-bit float, so that a whole treebank's fit in memory, and can go to a file
// as they are.
type Vectors []byte

// PackVectors rounds vectors of equal length to 16 bits.
func PackVectors(vectors [][]float32) Vectors {
	if len(vectors) == 0 {
		return nil
	}
	packed := make(Vectors, 0, VectorBytes(len(vectors), len(vectors[0])))
	for _, vector := range vectors {
		for _, x := range vector {
			packed = binary.LittleEndian.AppendUint16(packed, float16.Fromfloat32(x).Bits())
		}
	}
	return packed
}

// VectorBytes is the length of the [Vectors] of so many words.
func VectorBytes(words, width int) int { return 2 * words * width }

// halves has the value of every 16-bit float, since looking one up is faster than converting it.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	var table [1 << 16]float32
	for bits := range table {
		table[bits] = float16.Frombits(uint16(bits)).Float32()
	}
	return &table
})

// unpack sets dst to the vector of one word.
func (v Vectors) unpack(dst []float32, word int) {
	table, packed := halves(), v[VectorBytes(word, len(dst)):]
	for i := range dst {
		dst[i] = table[binary.LittleEndian.Uint16(packed[2*i:])]
	}
}

// VectorsConfig describes the encoder's view of the [Vectors] that come with a sentence.
type VectorsConfig struct {
	// Each element of a vector has its Mean taken away, and is multiplied by its Scale.
	Mean  []float32 `json:"mean"`
	Scale []float32 `json:"scale"`
	// Width is the width to which the vector is then projected.
	Width int `json:"width"`
}

// VectorsRecipe returns the default view of vectors of the given length. It gives
// each element a mean of 0 and a variance of 1 over the sample, since a few
// elements of a transformer's state are dozens of times larger than the rest.
func VectorsRecipe(sample []Vectors, length int) *VectorsConfig {
	sums, squares, vector, count := make([]float64, length), make([]float64, length), make([]float32, length), 0.0
	for _, vectors := range sample {
		for word := range len(vectors) / VectorBytes(1, length) {
			vectors.unpack(vector, word)
			count++
			for i, x := range vector {
				sums[i] += float64(x)
				squares[i] += float64(x) * float64(x)
			}
		}
	}
	const leastVariance = 1e-6
	c := &VectorsConfig{Mean: make([]float32, length), Scale: make([]float32, length), Width: 256}
	for i := range length {
		mean := sums[i] / max(count, 1)
		variance := squares[i]/max(count, 1) - mean*mean
		c.Mean[i], c.Scale[i] = float32(mean), float32(1/math.Sqrt(max(variance, leastVariance)))
	}
	return c
}

// vectorsView standardizes each word's given vector, and projects it.
type vectorsView struct {
	config     VectorsConfig
	dropout    float32
	projection *layer.Linear
}

func newVectorsView(s *layer.Stack, c VectorsConfig, dropout float32) *vectorsView {
	return &vectorsView{c, dropout, s.Linear("encoder.vectors", len(c.Mean), c.Width, len(c.Mean))}
}

func (v *vectorsView) width() int { return v.config.Width }

func (v *vectorsView) forward(p *encoderPass, x kernel.Matrix) {
	mean, scale := v.config.Mean, v.config.Scale
	p.vectors = p.arena.Zeros(x.Rows, len(mean))
	p.encoding.eachWord(func(i, word, row int) {
		if given, vector := p.sentences[i].Vectors, p.vectors.Row(row); given != nil {
			given.unpack(vector, word)
			for k := range vector {
				vector[k] = (vector[k] - mean[k]) * scale[k]
			}
		}
	})
	p.drop(p.vectors, v.dropout)
	v.projection.Set(x, p.vectors)
}

// backward stops at the projection, since whatever made the vectors is frozen.
func (v *vectorsView) backward(p *encoderPass, dx kernel.Matrix) {
	v.projection.Learn(p.gradient, p.vectors, dx)
}
