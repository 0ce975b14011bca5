// Package neural holds the recurrent networks that score a parser's decisions.
// Integer ids go in and log-probabilities come out: it knows nothing of words,
// trees or actions.
//
// A [Network] is an encoder, and heads that read it. [Network.Encode] turns a
// sentence into an [Encoding], which all the heads share. One head may tag the
// words, and each of the others is a [Seq2Seq], which predicts a sequence of
// tokens. [NewSeq2Seq] makes the simplest network, with one such head.
//
// A [Trainer] fits a network to examples, a [Decoder] runs a head one token at
// a time for a whole beam, and [Seq2Seq.Score] runs it over a finished sequence.
package neural

import (
	"github.com/beamscope/beamscope/neural/internal/kernel"
)

// SumRows adds table[o:o+len(dst)] to dst for each offset o in turn: the inner
// loop of a linear model over sparse features. It is fastest when len(dst) is
// a multiple of 8, and gives the same bits on every processor. It panics if a
// row lies outside the table.
func SumRows(dst, table []float32, offsets []int32) { kernel.SumRows(dst, table, offsets) }
