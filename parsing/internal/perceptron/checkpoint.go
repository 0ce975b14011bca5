package perceptron

import (
	"cmp"
	"encoding/gob"
	"slices"
)

// Checkpoint writes all that Restore needs to go on after this pass.
func (t *Trainer) Checkpoint(to *gob.Encoder) error {
	l := &t.learner
	return cmp.Or(
		to.Encode(l.ticks), putPieces(to, l.regions), putPieces(to, l.marks),
		putPieces(to, l.buckets), putPieces(to, l.sparse), putPieces(to, l.dense),
		putPieces(to, l.sparseLag), putPieces(to, l.denseLag), putPieces(to, l.missed),
	)
}

// Restore takes up from a checkpoint of the same training.
func (t *Trainer) Restore(from *gob.Decoder) error {
	l := &t.learner
	return cmp.Or(
		from.Decode(&l.ticks), getPieces(from, &l.regions), getPieces(from, &l.marks),
		getPieces(from, &l.buckets), getPieces(from, &l.sparse), getPieces(from, &l.dense),
		getPieces(from, &l.sparseLag), getPieces(from, &l.denseLag), getPieces(from, &l.missed),
	)
}

// putPieces writes a long slice a piece at a time, since gob copies each value whole.
func putPieces[T element](to *gob.Encoder, items []T) error {
	err := to.Encode(len(items))
	for piece := range slices.Chunk(items, 1<<16) {
		err = cmp.Or(err, to.Encode(piece))
	}
	return err
}

func getPieces[T element](from *gob.Decoder, items *[]T) error {
	var length int
	if err := from.Decode(&length); err != nil {
		return err
	}
	for *items = roomFor[T](length + longestSparse); len(*items) < length; {
		var piece []T
		if err := from.Decode(&piece); err != nil {
			return err
		}
		*items = append(*items, piece...)
	}
	return nil
}
