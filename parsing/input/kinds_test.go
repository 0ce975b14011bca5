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
		{Auto, "天黑了。鸟不飞。", "天黑了 。 鸟不飞 。", "words need spaces"},
		{Auto, "好，走吧", "好 ， 走吧", "words need spaces"},
		{Tokens, "雨が降る", "雨が降る", "words need spaces"},
		{Auto, "An \x1b[01;31m\x1b[Kowl\x1b[m\x1b[K hid.\x1b[0m \x1b[1mWe\x1b(B ran.", "An owl hid . | We ran .", "dropped 7 terminal codes"},
		{Lines, "\x1b]8;;file:a\x1b\\Owls\x1b]8;;\a h\bhi\bid\bd.", "Owls hid .", "dropped 5 terminal codes"},
		{Auto, "\x1b[32mOwls/NNS\x1b[0m \x1b[32mhid/VBD\x1b[0m", "Owls·NNS hid·VBD", "dropped 4 terminal codes"},
		{Auto, "<s> Owls hid . </s>\n<s> We ran . </s>\n", "Owls hid . | We ran .", "dropped 4 sentence marks"},
		{Auto, "<S>owls hid</S><s id=\"2\" n='b'>we ran</s>", "owls hid | we ran", "dropped 4 sentence marks"},
		{Auto, "owls hid </s> we ran <eos> go<|endoftext|>", "owls hid | we ran | go", "dropped 3 sentence marks"},
		{Auto, "<s>\nOwls\nHid\n</s>\n[CLS] Go [SEP]", "Owls Hid | Go", "dropped 4 sentence marks"},
		{Tokens, "<s> Owls hid </s>\n<s> </s>\n<s> Go </s>", "Owls hid |  | Go", "dropped 6 sentence marks"},
		{Auto, "<s> Owls/NNS hid/VBD </s>", "Owls·NNS hid·VBD", "dropped 2 sentence marks"},
		{Auto, "\x1b[31m<s> Owls hid </s>\x1b[0m", "Owls hid", "dropped 2 sentence marks"},
		{Auto, "It froze.4\u00a0Owls hid.", "It froze . 4 | Owls hid .", ""},
		{Tagged, "<s>/SYM Go/VB", "<s>·SYM Go·VB", ""},
		{Tokens, "Use <s> and </s> here", "Use <s> and </s> here", ""},
		{Auto, "Owls hid\nBats flew\n", "Owls hid | Bats flew", "ended 1 sentence at the end of a line"},
		{Text, "Owls hid\nBats flew\n", "Owls hid Bats flew", ""},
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

func TestALineEndsASentenceUnlessItIsWrapped(t *testing.T) {
	for _, test := range []string{ // with a bar for each line break that ends one
		"The owl flew off early|Kim slept|We walked home",
		"the owl flew off early|kim slept|we walked home",
		"Kim slept|the owl flew off|who did you talk to|bats hid",
		"The owl flew off|Kim slept .|Did we walk home ?|Lee stayed here|Jo ran",
		"The owl flew off early|Nobody saw it .",
		"Owls at Night|Barn owls hunt over the fields when the light\nfails , and Kim says that they roost near\nPort Elm .",
		"Bring these things :|- a pen|- some paper and a very long ruler|We leave at noon .",
		"Last week the whole committee met President\nLee and then spoke at length with Senator\nBrown about it .",
		"Every morning before the sun came up he read\nThe Times , and then he walked down the long\nroad to work .",
		"the owl flew off over the fields before we\ncould see it , and so we all walked slowly\nhome again .",
		"It rained .|We left .|They ran .|Jo hid .|The rest of us stayed behind until\nthe rain stopped and we saw Doctor\nLee .",
		"We flew to\nParis",
		"The owl flew\noff early",
		"The\nowl\nsaw\nKim\n.",
	} {
		got, err := FromText(strings.ReplaceAll(test, "|", "\n"), Options{})
		if want := strings.NewReplacer("|", " | ", "\n", " ").Replace(test); err != nil || show(got) != want {
			t.Errorf(" got %s, %v\nwant %s", show(got), err, want)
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
