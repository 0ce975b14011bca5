package trees

import "testing"

func TestExcerpt(t *testing.T) {
	var tokens []Token
	for _, word := range "abcdefg" {
		tokens = append(tokens, Token{Word: string(word)})
	}
	for _, test := range []struct{ got, want string }{
		{Excerpt(tokens, Span{Start: 1, End: 4}, 3), "b c d"},
		{Excerpt(tokens, Span{End: 7}, 3), "a … g"},
		{Excerpt(tokens, Span{End: 7}, 6), "a b c … f g"},
		{Excerpt(tokens, Span{End: 2}, 1), "a b"},
		{Quote(tokens, Span{End: 1}, 3), "“a”"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
