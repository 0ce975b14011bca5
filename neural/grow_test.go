package neural

import (
	"math"
	"slices"
	"testing"
)

func TestANewIDStartsAsTheUnknownOne(t *testing.T) {
	a := tinyShared()
	old := newNetwork(t, a)
	grown, err := old.Grown(Growth{Inputs: []int{3}, Tokens: []int{0, 2}, Letters: 1, Tags: 1})
	if err != nil {
		t.Fatal(err)
	}
	e := jointBatch(a, 4)[0]
	e.Words[1][0], e.Letters[1] = 0, []int32{0}
	before := old.Encode(e.Sentence)
	e.Words[1][0], e.Letters[1] = int32(a.Encoder.Inputs[0].Vocabulary+2), []int32{int32(a.Encoder.Letters.Vocabulary)}
	after := grown.Encode(e.Sentence)
	if !slices.Equal(before.states.Data, after.states.Data) {
		t.Error("the encoder reads a new word otherwise than an unknown one")
	}
	// The new tokens take a share of the probability, so it is the odds that stay.
	odds := func(n *Network, encoding *Encoding, token int32) float64 {
		score := func(token int32) float32 {
			return n.heads[1].ScoreEncoded(encoding, Sequence{Tokens: []int32{2, token}})[1]
		}
		return float64(score(token) - score(1))
	}
	if got, want := odds(grown, after, int32(a.Heads[1].Tokens+1)), odds(old, before, 0); math.Abs(got-want) > 1e-5 {
		t.Errorf("a new token has the odds %v, and the unknown one had %v", got, want)
	}
}
