package prose

import (
	"testing"

	"github.com/beamscope/beamscope/trees"
)

func TestWording(t *testing.T) {
	var tokens []trees.Token
	for _, word := range "abcdefg" {
		tokens = append(tokens, trees.Token{Word: string(word)})
	}
	for _, test := range []struct{ got, want string }{
		{Words(tokens, trees.Span{Start: 1, End: 4}, 3), "b c d"},
		{Words(tokens, trees.Span{End: 7}, 3), "a … g"},
		{Words(tokens, trees.Span{End: 7}, 6), "a b c … f g"},
		{Words(tokens, trees.Span{End: 2}, 1), "a b"},
		{Quote(tokens, trees.Span{End: 1}, 3), "“a”"},
		{Article("NP"), "an NP"},
		{Article("VP"), "a VP"},
		{Article("FRAG"), "a FRAG"},
		{Number(999), "999"},
		{Number(1_234_567), "1,234,567"},
		{Number(-123_456), "-123,456"},
		{Count(0, "word"), "0 words"},
		{Count(1, "word"), "1 word"},
		{List(nil), ""},
		{List([]string{"a"}), "a"},
		{List([]string{"a", "b", "c"}), "a, b and c"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
