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
	slack uint32 // the most cases that were pruned before the others were added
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
	x.eachCount(&t.floor, func(e entry) {
		t.entries = append(t.entries, e)
		t.prune(mostEntries)
	})
	t.sort()
	return t
}

// Plus returns the table with the counts of more trees added. A count that it had pruned becomes a range.
// One that is rare in the new trees too stays out, so the floor rises.
func (t *Table) Plus(x *Index) *Table {
	const mostAdded = mostEntries / 4
	sum, added := &Table{entries: slices.Clone(t.entries)}, &Table{floor: lowestFloor}
	// The counts that t has must stay exact, so none is too small to be seen.
	x.eachCount(new(1), func(e entry) {
		if at, found := t.find(e.key); found {
			sum.entries[at].count += e.count
		} else if int(e.count) >= added.floor {
			added.entries = append(added.entries, entry{e.key, e.count, uint32(t.floor - 1)})
			added.prune(mostAdded)
		}
	})
	sum.floor, sum.entries = t.floor+added.floor-1, append(sum.entries, added.entries...)
	sum.sort()
	return sum
}

// prune raises the floor until the entries fit. It ends as the lowest at which all do, in whatever order they come.
func (t *Table) prune(most int) {
	for ; len(t.entries) > most; t.floor++ {
		t.entries = slices.DeleteFunc(t.entries, func(e entry) bool { return int(e.count) <= t.floor })
	}
}

func (t *Table) sort() {
	slices.SortFunc(t.entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.key, b.key), cmp.Compare(b.count, a.count)) })
}

func (t *Table) find(key hash) (at int, found bool) {
	return slices.BinarySearchFunc(t.entries, key, func(e entry, key hash) int { return cmp.Compare(e.key, key) })
}

// eachCount visits each count that reaches a floor, which may rise meanwhile.
func (x *Index) eachCount(floor *int, visit func(entry)) {
	for _, anchors := range x.anchors {
		cases := map[hash][]values{}
		add := func(key hash, c context) { cases[key] = append(cases[key], c.values()) }
		var attachments []attachment
		for _, at := range anchors {
			if at.arc != nil {
				arcShapesAt(at.node, func(s shape, c context) { add(s.key(), c) })
				continue
			}
			groupingsAt(at.node, add)
			attachments = appendAttachments(appendAttachments(attachments[:0], at.node, left), at.node, right)
			for _, a := range attachments {
				add(a.key(), a.context(at.node))
			}
		}
		for key, some := range cases {
			countGroups(key, some, 0, floor, visit)
		}
	}
}

// countGroups visits the count of some cases, and of each group of them that agrees in more facts, from one on.
func countGroups(key hash, cases []values, from int, floor *int, visit func(entry)) {
	if len(cases) < *floor {
		return
	}
	visit(entry{key: key.short(), count: uint32(len(cases))})
	for fact := from; fact < facts; fact++ {
		slices.SortFunc(cases, func(a, b values) int { return cmp.Compare(a[fact], b[fact]) })
		for rest := cases; len(rest) > 0; {
			value, alike := rest[0][fact], 1
			for alike < len(rest) && rest[alike][fact] == value {
				alike++
			}
			if value != 0 {
				countGroups(key.withFact(fact, value), rest[:alike], fact+1, floor, visit)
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
	at, found := t.find(key.short())
	if !found {
		return Count{0, t.floor - 1}
	}
	e := t.entries[at]
	return Count{int(e.count), int(e.count) + int(e.slack)}
}

// Bytes returns the table as a file: varints for the floor, and then for each entry's step from the last key, and
// its count with its slack in the upper half.
func (t *Table) Bytes() []byte {
	data, last := binary.AppendUvarint(nil, uint64(t.floor)), hash(0)
	for _, e := range t.entries {
		data = binary.AppendUvarint(binary.AppendUvarint(data, uint64(e.key-last)), uint64(e.slack)<<32|uint64(e.count))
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
		count := next()
		t.entries = append(t.entries, entry{key, uint32(count), uint32(count >> 32)})
	}
	if damaged || t.floor < lowestFloor {
		return nil, errors.New("the counts of readings are damaged")
	}
	return t, nil
}
