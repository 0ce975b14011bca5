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

// Prepare keeps the vectors of sentences that are about to be read. Together they
// cost less, since the weights are fetched from memory once. So many threads do this at a time.
func (f *Frozen) Prepare(ctx context.Context, sentences [][]string, threads int) error {
	var missing [][]string
	total := 0
	for _, words := range sentences {
		if _, ok := f.vectors.get(wordsKey(words)); !ok {
			missing, total = append(missing, words), total+len(words)
		}
	}
	f.Reserve(2*threads*total - recentWords) // or one thread's would push out another's, unread
	vectors, err := f.Encode(ctx, missing)
	for i := range vectors {
		f.Keep(missing[i], vectors[i])
	}
	return err
}

func (f *Frozen) vectorsOf(ctx context.Context, words []string) (neural.Vectors, error) {
	return f.vectors.once(wordsKey(words), len(words), func() (neural.Vectors, error) {
		vectors, err := f.Encode(ctx, [][]string{words})
		if err != nil {
			return nil, err
		}
		return vectors[0], nil
	})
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

// once returns the value that is held for a sentence, or else works it out and holds it.
func (r *recent[V]) once(key string, words int, work func() (V, error)) (V, error) {
	if value, ok := r.get(key); ok {
		return value, nil
	}
	value, err := work()
	if err == nil {
		r.put(key, words, value)
	}
	return value, err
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
