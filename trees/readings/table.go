package readings

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
)

// A Table has the counts of a treebank's commoner shapes, under hashes. It has neither words nor trees,
// and no entry depends on more than three words, so no sentence can be read back. It is read-only.
type Table struct {
	floor   int // any count under this was pruned
	entries []entry
}

type entry struct {
	key   hash
	count uint32
}

const (
	// keyBits leaves about one chance in 300,000 that a pruned count is taken for another.
	keyBits     = 38
	lowestFloor = 3
	// mostEntries keeps the file under 4 MB.
	mostEntries = 950_000
)

func (h hash) short() hash { return h.with(0) >> (64 - keyBits) }

// Table counts every shape in every context, and prunes the rarest counts until the rest fit.
func (x *Index) Table() *Table {
	t := &Table{floor: lowestFloor}
	for _, anchors := range x.anchors {
		cases := map[hash][]values{}
		add := func(key hash, c context) { cases[key] = append(cases[key], c.values()) }
		var attachments []attachment
		for _, at := range anchors {
			groupingsAt(at.node, add)
			attachments = appendAttachments(appendAttachments(attachments[:0], at.node, left), at.node, right)
			for _, a := range attachments {
				add(a.key(), a.context(at.node))
			}
		}
		for key, some := range cases {
			t.add(key, some, 0)
		}
		// The floor ends as the lowest at which all fits, in whatever order the anchors come.
		for ; len(t.entries) > mostEntries; t.floor++ {
			t.entries = slices.DeleteFunc(t.entries, func(e entry) bool { return int(e.count) <= t.floor })
		}
	}
	slices.SortFunc(t.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(b.count, a.count)) })
	return t
}

// add enters some cases, and each group of them that agrees in more facts, from one on.
func (t *Table) add(key hash, cases []values, from int) {
	if len(cases) < t.floor {
		return
	}
	t.entries = append(t.entries, entry{key.short(), uint32(len(cases))})
	for fact := from; fact < facts; fact++ {
		slices.SortFunc(cases, func(a, b values) int { return cmp.Compare(a[fact], b[fact]) })
		for rest := cases; len(rest) > 0; {
			value, alike := rest[0][fact], 1
			for alike < len(rest) && rest[alike][fact] == value {
				alike++
			}
			if value != 0 {
				t.add(key.withFact(fact, value), rest[:alike], fact+1)
			}
			rest = rest[alike:]
		}
	}
}

func (t *Table) count(s shape, within values) Count {
	if g, ok := s.(grouping); ok && !g.fitsTable() {
		return Unknown
	}
	key := s.key()
	for fact, value := range within {
		if value != 0 {
			key = key.withFact(fact, value)
		}
	}
	at, found := slices.BinarySearchFunc(t.entries, key.short(), func(e entry, key hash) int { return cmp.Compare(e.key, key) })
	if !found {
		return Count{0, t.floor - 1}
	}
	return Count{int(t.entries[at].count), int(t.entries[at].count)}
}

// Bytes returns the table as a file: varints for the floor, and then for each entry's step from the last key, and its count.
func (t *Table) Bytes() []byte {
	data, last := binary.AppendUvarint(nil, uint64(t.floor)), hash(0)
	for _, e := range t.entries {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(e.key-last)), uint64(e.count))
		last = e.key
	}
	return data
}

// ReadTable reads what Bytes wrote.
func ReadTable(data []byte) (*Table, error) {
	damaged := false
	next := func() uint64 {
		value, size := binary.Uvarint(data)
		damaged, data = damaged || size <= 0, data[max(size, 0):]
		return value
	}
	t := &Table{floor: int(uint32(next())), entries: make([]entry, 0, len(data)/4)}
	for key := hash(0); len(data) > 0 && !damaged; {
		key += hash(next())
		t.entries = append(t.entries, entry{key, uint32(next())})
	}
	if damaged || t.floor < lowestFloor {
		return nil, errors.New("the counts of readings are damaged")
	}
	return t, nil
}
