package tagger

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
)

// A stored tagger is its magic, and then numbers, as varints, and strings,
// each after its length:
//
//	version
//	count, and each tag
//	count, and each word: the word, a count, and pairs of tag and uses
//	for each pass, count, and each feature: its key less the one before,
//	  a count, and pairs of tag and weight
//
// Keys are hashes, so a change to the templates or attributes needs a new version.
const (
	magic   = "beamscope tagger\n"
	version = 1
)

// WriteTo writes t in the form that Read takes. Equal taggers give equal bytes.
func (t *Tagger) WriteTo(w io.Writer) (int64, error) {
	data := []byte(magic)
	number := func(n int) { data = binary.AppendVarint(data, int64(n)) }
	text := func(s string) { number(len(s)); data = append(data, s...) }
	number(version)
	number(len(t.tags))
	for _, name := range t.tags {
		text(name)
	}
	number(len(t.lexicon.exact))
	for _, w := range slices.Sorted(maps.Keys(t.lexicon.exact)) {
		text(w)
		counts := t.lexicon.exact[w].counts
		number(len(counts))
		for _, c := range counts {
			number(c.tag)
			number(c.count)
		}
	}
	for _, weights := range t.weights {
		number(len(weights))
		var previous uint32
		for _, key := range slices.Sorted(maps.Keys(weights)) {
			number(int(int32(key - previous)))
			previous = key
			number(len(weights[key]))
			for _, w := range weights[key] {
				number(int(w.tag))
				number(int(w.value))
			}
		}
	}
	n, err := w.Write(data)
	return int64(n), err
}

// Read returns the tagger that WriteTo stored in data.
func Read(data []byte) (*Tagger, error) {
	if len(data) < len(magic) || string(data[:len(magic)]) != magic {
		return nil, errors.New("this is not a stored tagger")
	}
	d := &decoder{data: data[len(magic):]}
	if v := d.number(1, math.MaxInt32); !d.failed && v != version {
		return nil, fmt.Errorf("the tagger has format %d, and this program reads format %d; upgrade it, or train again", v, version)
	}
	t := &Tagger{tags: make([]string, d.number(1, min(maxTags, len(d.data))))}
	for i := range t.tags {
		t.tags[i] = d.text()
	}
	t.lexicon = d.lexicon(len(t.tags))
	for n := range t.weights {
		t.weights[n] = d.weights(len(t.tags))
	}
	if d.failed || len(d.data) > 0 {
		return nil, errors.New("the tagger is cut off or damaged")
	}
	return t, nil
}

// A decoder gives the least value allowed once it has failed, so that callers
// need check only at the end.
type decoder struct {
	data   []byte
	failed bool
}

func (d *decoder) number(least, most int) int {
	n, size := binary.Varint(d.data)
	if size <= 0 || n < int64(least) || n > int64(most) {
		d.data, d.failed = nil, true
		return least
	}
	d.data = d.data[size:]
	return int(n)
}

// count reads the length of a list whose items take at least size bytes each.
func (d *decoder) count(size int) int { return d.number(0, (len(d.data)-1)/size) }

func (d *decoder) text() string {
	length := min(d.count(1), len(d.data))
	s := string(d.data[:length])
	d.data = d.data[length:]
	return s
}

func (d *decoder) lexicon(tags int) lexicon {
	words := d.count(4)
	counts := make(map[string][]tagCount, words)
	for range words {
		w := d.text()
		uses := make([]tagCount, d.number(1, min(tags, len(d.data))))
		for i := range uses {
			uses[i] = tagCount{d.number(0, tags-1), d.number(1, math.MaxInt32)}
		}
		counts[w] = uses
	}
	return newLexicon(counts)
}

func (d *decoder) weights(tags int) map[uint32][]weight {
	rows := d.count(4)
	weights := make(map[uint32][]weight, rows)
	all := make([]weight, 0, len(d.data)/2) // one allocation for every row
	var key uint32
	for range rows {
		key += uint32(d.number(math.MinInt32, math.MaxInt32))
		start := len(all)
		for range d.number(1, min(tags, len(d.data))) {
			all = append(all, weight{uint16(d.number(0, tags-1)), int16(d.number(math.MinInt16, math.MaxInt16))})
		}
		weights[key] = all[start:]
	}
	return weights
}
