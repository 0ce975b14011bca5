package input

import (
	"strings"
	"testing"
)

func TestWhatIsDroppedOrDoubtfulIsNoted(t *testing.T) {
	for _, c := range []struct {
		format           Format
		text, want, note string
	}{
		{Auto, "It fell.\u200f We ran.\u200bThey \u2060 hid.", "It fell . | We ran . | They hid .", "dropped 2 invisible characters"},
		{Tokens, "\u2066Go\u2069 \u200d 👩\u200d🔬", "Go 👩\u200d🔬", "dropped 3 invisible characters"},
		{Auto, "鳥が空を飛んでいる。", "鳥が空を飛んでいる 。", "words need spaces"},
		{Lines, "鸟在飞。", "鸟在飞 。", "words need spaces"},
		{Auto, "นกบินอยู่บนท้องฟ้าสีคราม", "นกบินอยู่บนท้องฟ้าสีคราม", "words need spaces"},
		{Auto, "鳥 が 飛ぶ 。 See 東京大学.", "鳥 が 飛ぶ 。 | See 東京大学 .", ""},
	} {
		notes := ""
		got, err := FromText(c.text, Options{Format: c.format, Note: func(note string) { notes += note }})
		if err != nil || show(got) != c.want || !strings.Contains(notes, c.note) || c.note == "" && notes != "" {
			t.Errorf("%q: got %q, %q, %v", c.text, show(got), notes, err)
		}
	}
}

func TestEveryTreebankFormatIsDetected(t *testing.T) {
	for _, text := range []string{
		"\n7\t(S (NNS Owls) (VBP hoot))",
		"\n-3.5 (S (NNS Owls) (VBP hoot))",
		"\n(S (VBP 1=hoot) (NNS 0=Owls))",
		"%% ours\n#BOS 1\nOwls NNS -- SB 0\nhoot VBP -- HD 0\n#EOS 1",
		"#begin document (a)\na 0 0 Owls NNS (TOP*\na 0 1 hoot VBP *)",
	} {
		path := write(t, "bank", text)
		fromFile, fileErr := readAll(path, Options{})
		typed, err := FromText(text, Options{})
		if err != nil || fileErr != nil || show(typed) != "Owls·NNS hoot·VBP" || show(fromFile) != show(typed) || fromFile[0].File != path || fromFile[0].Line != 2 {
			t.Errorf("%q: got %v, %v and %v, %v", text, typed, err, fromFile, fileErr)
		}
	}
	for text, want := range map[string]string{"#1:1.[9] NP(property:Nab:鳥|Head:Nab:巢)#。": "Sinica", "<?xml version=\"1.0\"?>\n<alpino_ds/>": "Alpino"} {
		if _, err := FromText(text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
