package rnn

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
)

// A Dictionary has vectors for far more words than a treebank has. A vector is a string of
// signed bytes, and the zeros at its end are left out, so that a word of which little is known costs little.
type Dictionary map[string]string

// Add rounds a word's vector, whose numbers run from −1 to 1.
func (d Dictionary) Add(word string, vector []float64) {
	rounded := make([]byte, len(vector))
	for i, x := range vector {
		rounded[i] = byte(int8(math.Round(max(-1, min(x, 1)) * math.MaxInt8)))
	}
	for len(rounded) > 0 && rounded[len(rounded)-1] == 0 {
		rounded = rounded[:len(rounded)-1]
	}
	d[word] = string(rounded)
}

// packedBytes has each signed byte as the Vectors of one number.
var packedBytes = func() (packed [256][2]byte) {
	for b := range packed {
		packed[b] = [2]byte(neural.PackVectors([][]float32{{float32(int8(b)) / math.MaxInt8}}))
	}
	return packed
}()

// vectors looks up each word as it is written, or else in lower case.
func (d Dictionary) vectors(words []string, length int) neural.Vectors {
	vectors := make(neural.Vectors, neural.VectorBytes(len(words), length))
	for i, word := range words {
		vector, found := d[tokenizer.Fold(word)]
		if !found {
			vector = d[vocab.Form(word)]
		}
		row := vectors[neural.VectorBytes(i, length):]
		for k := range min(len(vector), length) {
			*(*[2]byte)(row[2*k:]) = packedBytes[vector[k]]
		}
	}
	return vectors
}

// Bytes returns the number of words, and then each word and its vector, each after its length in one byte.
func (d Dictionary) Bytes() []byte {
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(d)))
	for _, word := range slices.Sorted(maps.Keys(d)) {
		for _, text := range []string{word, d[word]} {
			data = append(append(data, byte(len(text))), text...)
		}
	}
	return data
}

// ReadDictionary reads what Bytes returned.
func ReadDictionary(data []byte) (Dictionary, error) {
	damaged := errors.New("the dictionary is cut off or damaged")
	if len(data) < 4 {
		return nil, damaged
	}
	words, rest := int(binary.LittleEndian.Uint32(data)), string(data[4:])
	if words > len(rest)/2 {
		return nil, damaged
	}
	d := make(Dictionary, words)
	for range words {
		var entry [2]string
		for i := range entry {
			if rest == "" || int(rest[0]) >= len(rest) {
				return nil, damaged
			}
			end := 1 + int(rest[0])
			entry[i], rest = rest[1:end], rest[end:]
		}
		d[entry[0]] = entry[1]
	}
	return d, nil
}
