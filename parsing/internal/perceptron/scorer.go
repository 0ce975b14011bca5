package perceptron

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/beam"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/trees"
)

// A Scorer scores beams with a Model, for one goroutine.
type Scorer struct {
	model     *Model
	extractor *feature.Extractor
	batch     batch
	// Scores that hypotheses share are worked out once, and kept in shared.
	shared     []float32
	cache      [1 << cacheBits]cached // by a fingerprint's top bits; a clash only costs working one out again
	generation int32                  // of the entries of cache that still hold
	offsets    []int32                // into shared, by item and group
}

const cacheBits = 12

// cached says where in shared the scores are of the group with a fingerprint.
type cached struct {
	fingerprint        uint64
	offset, generation int32
}

// NewScorer implements beam.Model.
func (m *Model) NewScorer() beam.Scorer { return m.newScorer() }

func (m *Model) newScorer() *Scorer { return &Scorer{model: m, extractor: m.Set.NewExtractor()} }

// Begin implements beam.Scorer.
func (s *Scorer) Begin(_ context.Context, tokens []trees.Token) error {
	s.extractor.Begin(tokens)
	s.forget()
	return nil
}

func (s *Scorer) forget() {
	s.shared = s.shared[:0]
	s.generation++
}

// Score implements beam.Scorer.
func (s *Scorer) Score(_ context.Context, items []*beam.Item, rows [][]float32) error {
	const mostShared = 1 << 16 // older ones are seldom needed again
	if len(s.shared) > mostShared {
		s.forget()
	}
	// With room for every group, shared does not move while the batch points into it.
	width := s.model.weights.width
	const groups = int(feature.Groups)
	s.shared, s.offsets = slices.Grow(s.shared, len(items)*groups*width), s.offsets[:0]
	for _, item := range items {
		s.extractor.Read(&item.State)
		for group := range feature.Groups {
			fingerprint := s.extractor.Fingerprint(group)
			entry := &s.cache[fingerprint>>(64-cacheBits)]
			if entry.fingerprint != fingerprint || entry.generation != s.generation {
				*entry = cached{fingerprint, int32(len(s.shared)), s.generation}
				s.shared = s.shared[:len(s.shared)+width]
				s.request(s.shared[entry.offset:], group)
			}
			s.offsets = append(s.offsets, entry.offset)
		}
	}
	s.batch.sum(s.model.weights)
	for i, row := range rows {
		clear(row)
		neural.SumRows(row, s.shared, s.offsets[i*groups:][:groups])
	}
	return nil
}

// request has the batch set scores to those of one group's features in the state last read.
func (s *Scorer) request(scores []float32, group feature.Group) {
	b, from := &s.batch, len(s.batch.keys)
	b.keys = s.extractor.AppendGroup(b.keys, group)
	b.keys = b.keys[:from+len(s.model.unmuted(b.keys[from:]))]
	b.request(s.model.weights, scores)
}

// A batch is all the lookups of one step of the beam. Most of their cost is
// waiting for memory, and branches that go either way. So they go through
// stages, each a loop with no such branch, and each stage asks early for the
// memory that the next will read.
type batch struct {
	sums  []sum
	keys  []feature.Key
	homes []int32 // each key's bucket
	marks []uint16

	found   []row   // one sum's, by key
	sparse  []int32 // where each sparse row starts
	lengths []uint8
	dense   []int32
	entries []entry // one sum's sparse rows, end to end
}

// A sum is where the rows go of some keys, and which parts of the batch's lists are its own.
type sum struct {
	scores              []float32
	keys, sparse, dense part
}

type part struct{ from, to int }

func (p part) of(list []int32) []int32 { return list[p.from:p.to] }

// A row is what a lookup finds: a sparse row, a dense one, or neither.
type row struct {
	offset                int32
	length, sparse, dense uint8
}

// request has sum set scores from the keys that were appended since the last request.
func (b *batch) request(t *table, scores []float32) {
	keys := part{len(b.homes), len(b.keys)}
	b.homes, b.marks = sized(b.homes, keys.to), sized(b.marks, keys.to)
	homes, marks := keys.of(b.homes), b.marks[keys.from:]
	for i, key := range b.keys[keys.from:] {
		home, mark := t.home(key)
		homes[i], marks[i] = int32(home), mark
	}
	prefetch(t.marks, homes)
	b.sums = append(b.sums, sum{scores: scores, keys: keys})
}

// sum works out every sum, and empties the batch.
func (b *batch) sum(t *table) {
	const lag = 3 // sums between one stage and the next, while memory answers
	b.sparse, b.lengths, b.dense = sized(b.sparse, len(b.keys)), sized(b.lengths, len(b.keys)), sized(b.dense, len(b.keys))
	for i := range len(b.sums) + 2*lag {
		if i < len(b.sums) {
			b.dropAbsent(t, &b.sums[i])
		}
		if i -= lag; 0 <= i && i < len(b.sums) {
			b.findRows(t, &b.sums[i])
		}
		if i -= lag; 0 <= i {
			b.addRows(t, &b.sums[i])
		}
	}
	b.keys, b.homes, b.sums = b.keys[:0], b.homes[:0], b.sums[:0]
}

// sized returns items at another length, and keeps those that it had.
func sized[T any](items []T, length int) []T {
	if length > cap(items) {
		items = slices.Grow(items[:cap(items)], length)
	}
	return items[:length]
}

func (b *batch) dropAbsent(t *table, s *sum) {
	keys, homes, lacks, kept := b.keys[s.keys.from:], s.keys.of(b.homes), b.marks[s.keys.from:], 0
	for i, home := range homes {
		lacks[i] &^= t.marks[home]
	}
	for i, home := range homes {
		keys[kept], homes[kept] = keys[i], home
		kept += int(bit(lacks[i] == 0))
	}
	s.keys.to = s.keys.from + kept
	prefetch(t.buckets, homes[:kept])
}

func (b *batch) findRows(t *table, sum *sum) {
	keys, homes, buckets := b.keys[sum.keys.from:sum.keys.to], sum.keys.of(b.homes), t.buckets
	found := sized(b.found, len(keys))
	for i, key := range keys {
		s := buckets[homes[i]].match(key)
		hit := bit(s.Key == key)
		if bit(s.Spilled) > hit { // seldom
			if far := t.find(key); far != nil {
				s, hit = far, 1
			}
		}
		isDense := hit & bit(s.Dense)
		found[i] = row{s.Offset, s.Length, uint8(hit - isDense), uint8(isDense)}
	}
	sparse, lengths, dense, inSparse, inDense := b.sparse, b.lengths, b.dense, sum.keys.from, sum.keys.from
	for _, r := range found {
		// A list keeps the row only if its count moves on.
		sparse[inSparse], lengths[inSparse], dense[inDense] = r.offset, r.length, r.offset
		inSparse, inDense = inSparse+int(r.sparse), inDense+int(r.dense)
	}
	b.found, sum.sparse, sum.dense = found, part{sum.keys.from, inSparse}, part{sum.keys.from, inDense}
	prefetch(t.sparse, sum.sparse.of(sparse))
	prefetch(t.sparse[:cap(t.sparse)][longestSparse-1:], sum.sparse.of(sparse))
	prefetch(t.dense, sum.dense.of(dense))
}

func (b *batch) addRows(t *table, s *sum) {
	// Every row is copied at full length, and the next one overwrites the excess.
	starts, lengths, filled := s.sparse.of(b.sparse), b.lengths[s.sparse.from:], 0
	entries, sparse := sized(b.entries, len(starts)*longestSparse), t.sparse[:cap(t.sparse)]
	for i, start := range starts {
		source, target := (*[longestSparse]entry)(sparse[start:]), (*[longestSparse]entry)(entries[filled:])
		*(*[4]entry)(target[0:]), *(*[4]entry)(target[4:]) = [4]entry(source[0:]), [4]entry(source[4:])
		*(*[4]entry)(target[8:]), *(*[4]entry)(target[12:]) = [4]entry(source[8:]), [4]entry(source[12:])
		filled += int(lengths[i])
	}
	scores, unit := s.scores, t.unit
	clear(scores)
	for _, e := range entries[:filled] {
		scores[e.Action] += float32(e.Units) * unit
	}
	neural.SumRows(scores, t.dense, s.dense.of(b.dense))
	b.entries = entries
}
