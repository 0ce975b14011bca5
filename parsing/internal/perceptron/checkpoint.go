package perceptron

import (
	"cmp"
	"encoding/gob"
	"errors"
	"slices"
)

// Checkpoint writes all that Restore needs to go on after this pass.
func (t *Trainer) Checkpoint(to *gob.Encoder) error {
	l, table := &t.learner, t.learner.Table
	return cmp.Or(
		to.Encode([]int{l.Ticks, table.Filled}),
		putPieces(to, table.Slots), putPieces(to, table.Sparse), putPieces(to, table.Dense),
		putPieces(to, l.SparseLag), putPieces(to, l.DenseLag), putPieces(to, l.Sightings),
	)
}

// Restore takes up from a checkpoint of the same training.
func (t *Trainer) Restore(from *gob.Decoder) error {
	l, table := &t.learner, t.learner.Table
	var counts []int
	if err := from.Decode(&counts); err != nil || len(counts) != 2 {
		return errors.Join(errDamaged, err)
	}
	l.Ticks, table.Filled = counts[0], counts[1]
	return cmp.Or(
		getPieces(from, &table.Slots), getPieces(from, &table.Sparse), getPieces(from, &table.Dense),
		getPieces(from, &l.SparseLag), getPieces(from, &l.DenseLag), getPieces(from, &l.Sightings),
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
	for *items = roomFor[T](length); len(*items) < length; {
		var piece []T
		if err := from.Decode(&piece); err != nil {
			return err
		}
		*items = append(*items, piece...)
	}
	return nil
}
