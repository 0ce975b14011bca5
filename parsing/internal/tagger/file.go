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
//	twice, for exact and caseless words: a count, and for each the word,
//	  a count, and pairs of tag and uses
//	the table's bits, a count, and for each weight that is not zero, its
//	  distance from the last and its value
//
// Features are hashed, so a change to the templates or attributes needs a new version.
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
	for _, entries := range []map[string]entry{t.lexicon.exact, t.lexicon.caseless} {
		number(len(entries))
		for _, spelled := range slices.Sorted(maps.Keys(entries)) {
			text(spelled)
			number(len(entries[spelled].counts))
			for _, c := range entries[spelled].counts {
				number(c.tag)
				number(c.count)
			}
		}
	}
	var used []int
	for i, value := range t.weights.values {
		if value != 0 {
			used = append(used, i)
		}
	}
	number(t.weights.bits)
	number(len(used))
	previous := 0
	for _, i := range used {
		number(i - previous)
		number(int(t.weights.values[i]))
		previous = i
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
	t.lexicon.exact = d.entries(len(t.tags))
	t.lexicon.caseless = d.entries(len(t.tags))
	t.weights = d.table(len(t.tags))
	if d.failed || len(d.data) > 0 {
		return nil, errors.New("the tagger is cut off or damaged")
	}
	t.lexicon.findOpenTags(len(t.tags))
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

func (d *decoder) entries(tags int) map[string]entry {
	words := d.count(4)
	entries := make(map[string]entry, words)
	for range words {
		spelled := d.text()
		counts := make([]tagCount, d.number(1, min(tags, len(d.data))))
		for i := range counts {
			counts[i] = tagCount{d.number(0, tags-1), d.number(1, math.MaxInt32)}
		}
		entries[spelled] = newEntry(counts)
	}
	return entries
}

func (d *decoder) table(tags int) table {
	t := newTable(d.number(minBits, maxBits), tags)
	i := 0
	for range d.count(2) {
		i += d.number(0, len(t.values)-1-i)
		t.values[i] = int16(d.number(math.MinInt16, math.MaxInt16))
	}
	return t
}
