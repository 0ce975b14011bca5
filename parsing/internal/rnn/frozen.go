package rnn

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
)

// A Frozen is a pretrained encoder that is opened when it is first needed. It
// keeps the vectors of the last sentences, which the tagger and the heads all
// ask for. It is safe for many goroutines.
type Frozen struct {
	source    pretrained.Source
	layers    []int
	precision pretrained.Precision
	opening   *semaphore.Weighted // a lock, but a context can end the wait for it
	encoder   atomic.Pointer[pretrained.Encoder]
	vectors   *recent[neural.Vectors]
}

// NewFrozen names an encoder and some of its layers. It reads nothing.
func NewFrozen(source pretrained.Source, layers []int) *Frozen {
	return &Frozen{
		source: source, layers: layers, precision: pretrained.Float32,
		opening: semaphore.NewWeighted(1), vectors: new(recent[neural.Vectors]),
	}
}

// At returns a new Frozen for the same encoder, at a precision.
func (f *Frozen) At(precision pretrained.Precision) *Frozen {
	other := NewFrozen(f.source, f.layers)
	other.precision = precision
	return other
}

// Precision is Float32, which training needs, unless At or Inherit gave another.
func (f *Frozen) Precision() pretrained.Precision { return f.precision }

// Inherit takes over the work that old has done, and so its precision. It must be the same encoder, and f must not be in use yet.
func (f *Frozen) Inherit(old *Frozen) {
	f.encoder.Store(old.encoder.Load())
	f.vectors, f.precision = old.vectors, old.precision
}

// Open returns the encoder, and loads or downloads it if no call has yet. Progress may be nil.
func (f *Frozen) Open(ctx context.Context, progress func(pretrained.Download)) (*pretrained.Encoder, error) {
	if err := f.opening.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer f.opening.Release(1)
	if encoder := f.encoder.Load(); encoder != nil {
		return encoder, nil
	}
	encoder, err := pretrained.Open(ctx, f.source, pretrained.Options{Layers: f.layers, Precision: f.precision, Progress: progress})
	f.encoder.Store(encoder)
	return encoder, err
}

// Encode returns the vectors of each sentence, and keeps none of them.
func (f *Frozen) Encode(ctx context.Context, sentences [][]string) ([]neural.Vectors, error) {
	encoder, err := f.Open(ctx, nil)
	if err != nil {
		return nil, err
	}
	states, err := encoder.Encode(ctx, sentences)
	vectors := make([]neural.Vectors, len(states))
	for i := range states {
		vectors[i] = neural.PackVectors(states[i : i+1])
	}
	return vectors, err
}

// Reserve makes room to keep the vectors of so many words, for work that reads the same sentences again and again.
func (f *Frozen) Reserve(words int) { f.vectors.reserve(words) }

// Keep notes the vectors that Encode gave for a sentence.
func (f *Frozen) Keep(words []string, vectors neural.Vectors) {
	f.vectors.put(wordsKey(words), len(words), vectors)
}

// VectorsOf encodes those of the sentences that are not kept, all together, and keeps them.
func (f *Frozen) VectorsOf(ctx context.Context, sentences [][]string) ([]neural.Vectors, error) {
	return once(f.vectors, sentences, wordsKey, func(missing [][]string) ([]neural.Vectors, error) { return f.Encode(ctx, missing) })
}

func wordsKey(words []string) string { return fmt.Sprintf("%q", words) }

// recentWords is how many words' worth of sentences a recent holds at first.
const recentWords = 8000

// A recent holds a value for each of the last sentences, and forgets the oldest
// when their words pass a limit. It is safe for many goroutines.
type recent[V any] struct {
	mutex  sync.Mutex
	values map[string]V
	queue  []heldSentence // oldest first
	words  int            // in the queue
	extra  int            // allowed beyond recentWords
}

type heldSentence struct {
	key   string
	words int
}

// once returns the value of each sentence. One call of work gives those that r does not hold yet.
func once[V, Word any](r *recent[V], sentences [][]Word, key func([]Word) string, work func([][]Word) ([]V, error)) ([]V, error) {
	values := make([]V, len(sentences))
	var missing [][]Word
	var places []int
	for i, words := range sentences {
		var held bool
		if values[i], held = r.get(key(words)); !held {
			missing, places = append(missing, words), append(places, i)
		}
	}
	if missing == nil {
		return values, nil
	}
	fresh, err := work(missing)
	if err != nil {
		return nil, err
	}
	for i, words := range missing {
		values[places[i]] = fresh[i]
		r.put(key(words), len(words), fresh[i])
	}
	return values, nil
}

func (r *recent[V]) get(key string) (V, bool) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	value, ok := r.values[key]
	return value, ok
}

func (r *recent[V]) put(key string, words int, value V) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if _, ok := r.values[key]; ok {
		return
	}
	if r.values == nil {
		r.values = map[string]V{}
	}
	for len(r.queue) > 0 && r.words+words > recentWords+r.extra {
		delete(r.values, r.queue[0].key)
		r.words, r.queue = r.words-r.queue[0].words, r.queue[1:]
	}
	r.values[key], r.queue, r.words = value, append(r.queue, heldSentence{key, words}), r.words+words
}

// reserve makes room for so many words beyond the usual.
func (r *recent[V]) reserve(words int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.extra = max(r.extra, words)
}
