package rnn

import "sync"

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
	r.mutex.Lock()
	value, ok := r.values[key]
	r.mutex.Unlock()
	if ok {
		return value, nil
	}
	value, err := work()
	if err == nil {
		r.put(key, words, value)
	}
	return value, err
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
