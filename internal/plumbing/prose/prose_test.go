package prose

import "testing"

func TestWording(t *testing.T) {
	for _, test := range []struct{ got, want string }{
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
