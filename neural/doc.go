// Package neural holds the recurrent networks that score a parser's decisions.
// Integer ids go in and log-probabilities come out: it knows nothing of words,
// trees or actions.
//
// [Seq2Seq] is a GRU encoder-decoder. A [Trainer] fits it to examples, a
// [Decoder] runs it one token at a time for a whole beam, and [Seq2Seq.Score]
// runs it over a finished sequence.
package neural
