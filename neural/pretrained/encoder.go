package pretrained

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/pretrained/internal/subword"
)

// Mask is given in place of a word to hide it behind the encoder's mask token.
const Mask = "\x00mask"

// An Encoder is read-only, and safe for many goroutines.
type Encoder struct {
	source    Source
	layers    []int
	tokenizer *subword.Tokenizer
	network   *network
}

// Source has the encoder's name, revision and checksum. A folder's name is its absolute path.
func (e *Encoder) Source() Source { return e.source }

// Layers are the chosen layers, counted up from 0.
func (e *Encoder) Layers() []int { return slices.Clone(e.layers) }

// Width is the size of a word's state in one layer.
func (e *Encoder) Width() int { return e.network.config.Width }

// Pieces is the number of pieces into which a word is cut. The commonest words have one.
func (e *Encoder) Pieces(word string) int { return len(e.tokenizer.Cut(word, true)) }

// batchRows is how many pieces go through the network together: enough to pay
// for fetching the weights from memory, and few enough to stay in the cache.
const batchRows = 384

// Encode returns, for each sentence, the vectors of its words one after another.
// A word's vector is its state in each of the chosen layers in turn, and its
// state is the mean of its pieces' states.
//
// Words are as a treebank has them, as in "do", "n't" and "(". A sentence of any
// length can be given, and its vectors do not depend on the other sentences.
// Encode works on one thread, and is quickest when given a few dozen sentences or more.
func (e *Encoder) Encode(ctx context.Context, sentences [][]string) ([][]float32, error) {
	vectors := make([][]float32, len(sentences))
	var windows []window
	for i, words := range sentences {
		s := e.cut(words)
		vectors[i] = s.vectors.Data
		windows = append(windows, s.windows(e.network.config.window())...)
	}
	for len(windows) > 0 {
		n := 0
		for rows := 0; n < len(windows) && rows < batchRows; n++ {
			rows += windows[n].rows()
		}
		if err := e.encodeBatch(ctx, windows[:n]); err != nil {
			return nil, fmt.Errorf("pretrained encoder %s: %w", e.source.Name, err)
		}
		windows = windows[n:]
	}
	return vectors, nil
}

// A sentence is words cut into pieces.
type sentence struct {
	ids     []int
	words   []int         // the word that each piece is a part of
	shares  []float32     // and its share in that word's mean
	vectors kernel.Matrix // a row for each word
}

func (e *Encoder) cut(words []string) *sentence {
	s := &sentence{vectors: kernel.NewMatrix(len(words), len(e.layers)*e.Width())}
	for i, word := range asProse(words) {
		ids := []int{e.tokenizer.Mask}
		if word.text != Mask {
			ids = e.tokenizer.Cut(word.text, word.afterSpace)
		}
		for _, id := range ids {
			s.ids = append(s.ids, id)
			s.words = append(s.words, i)
			s.shares = append(s.shares, 1/float32(len(ids)))
		}
	}
	return s
}

// A window reads a sentence's pieces from start to end, and gives the states of those from first to last.
type window struct {
	sentence    *sentence
	start, end  int
	first, last int // like end, last is the piece after
}

func (w window) rows() int { return w.end - w.start + 2 }

// windows overlap by at least half, and each piece takes its state from the one whose middle is nearest.
func (s *sentence) windows(size int) []window {
	var windows []window
	total := len(s.ids)
	for start, first := 0, 0; first < total; {
		w := window{sentence: s, start: start, end: min(start+size, total), first: first, last: total}
		if w.end < total {
			start = min(start+(size+1)/2, total-size)
			w.last = (start + w.end) / 2
		}
		windows, first = append(windows, w), w.last
	}
	return windows
}

func (e *Encoder) encodeBatch(ctx context.Context, windows []window) error {
	sequences := make([][]int, len(windows))
	for i, w := range windows {
		sequences[i] = slices.Concat([]int{e.tokenizer.Start}, w.sentence.ids[w.start:w.end], []int{e.tokenizer.End})
	}
	return e.network.run(ctx, sequences, func(layer int, states kernel.Matrix) {
		for slot, wanted := range e.layers {
			if wanted == layer {
				addToWords(windows, states, slot)
			}
		}
	})
}

// addToWords adds the states of a batch's pieces to one slot of their words' vectors.
func addToWords(windows []window, states kernel.Matrix, slot int) {
	top := 0
	for _, w := range windows {
		s := w.sentence
		words := s.vectors.ColRange(slot*states.Cols, states.Cols)
		pieces := states.RowRange(top+1, w.end-w.start) // without the start and end tokens
		for i := w.first; i < w.last; i++ {
			kernel.Axpy(words.Row(s.words[i]), s.shares[i], pieces.Row(i-w.start))
		}
		top += w.rows()
	}
}
