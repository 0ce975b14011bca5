package tokenizer

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

func TestFold(t *testing.T) {
	for want, variants := range map[string]string{
		`"`: "“ ” „ `` '' « » \"", "'": "‘ ’ ` '", "'s": "’s RSQUOs", "n't": "n’t",
		"--": "— – --- --", "-": "‐ ‑ − -", "...": "… .. ....", ".": ".", "U.S.": "U.S.", "Quéx": "Quéx",
	} {
		for _, variant := range strings.Fields(variants) {
			if got := Fold(variant); got != want {
				t.Errorf("Fold(%q) = %q, want %q", variant, got, want)
			}
		}
	}
}

func TestTokenize(t *testing.T) {
	for _, test := range [][2]string{
		{"She said, “it isn’t Dr. Lee’s well-known U.S. plan.”", `She said , " it is n't Dr. Lee 's well - known U.S. plan . "`},
		{"I can't, won't and CANNOT; we shouldn't've.", "I ca n't , wo n't and CAN NOT ; we should n't 've ."},
		{"The boys' 'best' song of the '90s got 'em.", "The boys ' ' best ' song of the '90s got 'em ."},
		{"O'Hara left at 9:30 p.m.", "O'Hara left at 9:30 p.m."},
		{"It cost $1,200.50 (5% more), or US$3.", "It cost $ 1,200.50 ( 5 % more ) , or US$ 3 ."},
		{"Wait... what?! No—never--ever…", "Wait ... what ?! No — never -- ever …"},
		{"An anti-war e-mail and/or a 3-year-old's ex-wife", "An anti-war e-mail and / or a 3 - year - old 's ex-wife"},
		{"Add 1/2 or .5 at -5 or -1.5 on 2020-01-31, 1990-95.", "Add 1/2 or .5 at -5 or -1.5 on 2020-01-31 , 1990 - 95 ."},
		{"See (https://example.org/a-b?c=1), or ask jo-ann@example.org.", "See ( https://example.org/a-b?c=1 ) , or ask jo-ann@example.org ."},
		{"J. R. Smith, Ph.D., chose plan B.", "J. R. Smith , Ph.D. , chose plan B ."},
		{"No. 5 said no.", "No. 5 said no ."},
		{"The U.S.'s govt. bought AT&T, C++ etc.", "The U.S. 's govt. bought AT&T , C++ etc."},
		{"1. Plot g(x) :)", "1. Plot g ( x ) :)"},
		{"Dr.\u00a0Lee  paid\t7\u00a03/8 for a hy\u00adphen.", "Dr. Lee paid 7\u00a03/8 for a hyphen ."},
		{"Owls -LRB- mostly -RRB- hoot 👍🏽", "Owls ( mostly ) hoot 👍🏽"},
		{"\x1b[1;32mGo\x1b[0m", "\x1b[1;32m Go \x1b[0m"},
		{"See (https://example.org/Owl_(bird)), or www.example.org/?a[]=b[1].", "See ( https://example.org/Owl_(bird) ) , or www.example.org/?a[]=b[1] ."},
		{"Go to Apt. 4 on Rt. 9, Bldg. C.", "Go to Apt. 4 on Rt. 9 , Bldg. C ."},
		{"\u202aLeft\u202c.\u200e Wo\u2060rd \u200d \ufe0f می\u200cرود 👩\u200d🔬 ❤\ufe0f.\u200d", "Left . Word می\u200cرود 👩\u200d🔬 ❤\ufe0f ."},
		{"“It froze in May.”12,14", `" It froze in May . " 12,14`},
		{"It froze.4", "It froze . 4"},
		{"It froze in 1990.²", "It froze in 1990 . ²"},
		{"Run v1.2 or libc.so.6 on 3.5 as in Fig.2 B, p.12", "Run v1.2 or libc.so.6 on 3.5 as in Fig.2 B , p.12"},
		{" ", ""},
	} {
		want := strings.FieldsFunc(test[1], func(r rune) bool { return r == ' ' })
		for _, text := range test { // cutting twice changes nothing
			if got := English().Tokenize(text); !slices.Equal(got, want) {
				t.Errorf("%s\n got %q\nwant %q", text, got, want)
			}
		}
	}
}

func TestTokenizeLosesNothing(t *testing.T) {
	asTyped := English()
	asTyped.DoubleQuotes, asTyped.SingleQuotes, asTyped.Apostrophe = Quotes{}, Quotes{}, ""
	bits := strings.Split("a|No|U.S|n't|’s|é|ʼ|İ|1|20|.|,|-|‑|/|'|`|\"|“|(|)|]|[1]|?|…|@|www.|$|&|#|_| | | |\x1b", "|")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(bits)).Draw(t, "bits"), "")
		for _, c := range []Conventions{asTyped, {}} {
			words := c.Tokenize(text)
			if slices.Contains(words, "") || strings.Join(words, "") != strings.ReplaceAll(text, " ", "") {
				t.Fatalf("%q became %q", text, words)
			}
			if got := strings.Join(split(c, text), " "); got != strings.Join(strings.Fields(text), " ") {
				t.Fatalf("%q was split as %q", text, got)
			}
		}
	})
}

func split(c Conventions, text string) []string {
	var sentences, chunks []string
	for _, chunk := range strings.Fields(text) {
		if c.EndsSentence(chunks, chunk) {
			sentences, chunks = append(sentences, strings.Join(chunks, " ")), nil
		}
		chunks = append(chunks, chunk)
	}
	return append(sentences, strings.Join(chunks, " "))
}

func TestSentences(t *testing.T) {
	for _, test := range []string{
		"She said, “it isn’t Dr. Lee’s well-known U.S. plan.” | Really?",
		`"Why?" she asked. | "Go!" | He went.`,
		"He moved to the U.S. | It's big. | The U.S. Senate met at 5 p.m. on Jan. 3.",
		"J. A. Smith et al. agree (see Fig. 2). | No. 5 is less. | 6 is more.",
		"the dog ran. | the cat sat! | why?",
		"It has misc. items. | iPhones too.",
		"Write to Ste. 12, Hwy. 61, Crt. #3. | See para. 4 and Tab. S2. | Adm. Byrd met Bob. | 4 more came.",
		"See Eq. (4), Ref. [3], Vol. II and Fig. A for more. | No. | I said no. | A cat sat.",
		"100. Ask Fr. Lee of Acme Pty. Ltd. today. | Go.",
		"Take these: 1. a pen, 2. a cup and 3. a hat. | Do this: 1. Mix it 2. The rest waits. | Go.",
		"Pick one: a. The cat; b. The dog. | Or: i. Red, ii. Blue. | 2.1. Methods vary. | IV. Results do too.",
		"1. Count to 2. | Then stop. | He was 20. | She was 21. | They met.",
		"It froze.4 | Owls left the park.5,6 | Why?7 | “It was cold.”8–10 | Lee left (twice).11 | Prices rose 5%.12 | Go.",
		"It froze.⁴ | Owls left.[1,2] | Bats hid.[a][3] | Kim ran.[^2] | Lee slept.† | So say Lee et al.3 | The end.",
		"See Fig.2 Left, No.5 Elm Road, pp.12-14 Part B, Table.2 below and v1.2 Beta, or 3.5 Volts. | Go.",
		"Pack (a). a cup and (b). some tea, or 1). milk. | (i). Owls hoot. | It is in Eq. (4). | Bats fly.",
		"Pack these: (1). A cup, (2). Some tea. | Go.",
		"Read Matt. 5:3, 1 Tim. 2:4 and Ps. 23 today. | I met Matt. | 5 more came.",
		"Well... maybe. | Wait . . . no. | Or... | The end.",
		"1. Mix it. | 2. Bake it for 20. | (Not more.) | Eat.[3] | Rest.",
		"`` Go . '' | \" Stop . \" | He did . | \" Good . \"",
	} {
		want := strings.Split(test, " | ")
		if got := split(English(), strings.Join(want, " ")); !slices.Equal(got, want) {
			t.Errorf(" got %q\nwant %q", got, want)
		}
	}
}

func TestEndsSentenceWithNoLookahead(t *testing.T) {
	for text, want := range map[string]bool{"It ran.": true, "Who ran?": true, `"It ran."`: true, "It ran": false, "Ask Dr.": false, "See No.": false, `"Who?"`: false} {
		if got := English().EndsSentence(strings.Fields(text), ""); got != want {
			t.Errorf("%s: got %v", text, got)
		}
	}
}

func TestLearn(t *testing.T) {
	for _, test := range []struct{ treebank, text, want string }{
		{"`` It 's a well-known on/off switch . ''", `"Jo's far-off and/or not."`, "`` Jo 's far-off and/or not . ''"},
		{"“ It ’s a well - known on / off switch . ”", `"Jo's far-off and/or not."`, "“ Jo ’s far - off and / or not . ”"},
		{"L' ami n' a d'abord rien dit aujourd'hui d' elle , d' eux .", "L’eau qu'il boit d'abord d'ici, aujourd'hui, c'est l'«eau».", "L' eau qu' il boit d'abord d' ici , aujourd'hui , c' est l' « eau » ."},
		{"Il colore dell' acqua .", "Dell'olio e l'aceto d'O'Hara, l' olio.", "Dell' olio e l' aceto d' O'Hara , l' olio ."},
		{"It 's goin' well , o' course .", "At one o'clock, l'amour.", "At one o'clock , l'amour ."},
		{"Am 3. Mai geht's bzw. „ läuft “ es .", `"Ein- bzw. Ausgang" gibt's am 1. Juni.`, "„ Ein- bzw. Ausgang “ gibt's am 1. Juni ."},
	} {
		var sentence []trees.Token
		for _, word := range strings.Fields(test.treebank) {
			sentence = append(sentence, trees.Token{Word: word})
		}
		if got := strings.Join(Learn([][]trees.Token{sentence, sentence, nil}).Tokenize(test.text), " "); got != test.want {
			t.Errorf(" got %s\nwant %s", got, test.want)
		}
	}
}

func TestBracketsFollowTheTreebank(t *testing.T) {
	const text = "[ -RSB- { -RCB-"
	for treebank, want := range map[string]string{
		"( ) -LSB- -RSB-": "-LSB- -RSB- -LCB- -RCB- | -LSB- -RSB- ( )",
		"[ ] -LCB- -RCB-": "[ ] -LCB- -RCB- | [ ] -LCB- -RCB-",
		"owls":            "[ ] { } | [ -RSB- { -RCB-",
	} {
		c := Conventions{Brackets: LearnBrackets(func(word string) int { return strings.Count(treebank, word) })}
		got := strings.Join(c.Tokenize(text), " ") + " | " + strings.Join(c.Brackets.ToTag(strings.Fields(text)), " ")
		if got != want {
			t.Errorf("%s: got %s", treebank, got)
		}
	}
}

func learnFrom(t *testing.T, name string) Conventions {
	t.Helper()
	treebank, err := trees.ReadTreebank(corpora.Path(t, "treebanks/"+name), trees.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var sentences [][]trees.Token
	for _, tree := range treebank.Trees {
		sentences = append(sentences, tree.Tokens())
	}
	return Learn(sentences)
}

func TestLearnsMASC(t *testing.T) {
	c := learnFrom(t, "masc/train")
	got := strings.Join(c.Tokenize("She said, “it isn’t Dr. Lee’s well-known non-U.S. know-how.”"), " ")
	if want := `She said , " it is n't Dr. Lee 's well - known non-U.S. know-how . "`; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
	data, err := json.Marshal(c)
	if err != nil {
		t.Fatal(err)
	}
	var stored Conventions
	if err := json.Unmarshal(data, &stored); err != nil || !cmp.Equal(c, stored, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(Brackets{})) || len(data) > 4096 {
		t.Errorf("stored as %s: %v", data, err)
	}
	t.Run("agrees with English PUD", func(t *testing.T) { checkAgainstPUD(t, c) })
}

func TestLearnsGerman(t *testing.T) {
	got := strings.Join(learnFrom(t, "german/train").Tokenize("Am 3. Mai gibt's ca. 5 Mio. US-Dollar."), " ")
	if want := "Am 3. Mai gibt's ca. 5 Mio. US-Dollar ."; got != want {
		t.Errorf(" got %s\nwant %s", got, want)
	}
}

// checkAgainstPUD compares words and sentences, as spans of the folded text.
func checkAgainstPUD(t *testing.T, c Conventions) {
	data, err := os.ReadFile(corpora.Path(t, "samples/en_pud-ud-test.conllu"))
	if err != nil {
		t.Fatal(err)
	}
	var texts, gold, words []string
	for line := range strings.Lines(string(data)) {
		if text, ok := strings.CutPrefix(line, "# text = "); ok {
			texts, words = append(texts, strings.TrimSpace(text)), append(words, c.Tokenize(text)...)
		} else if columns := strings.Split(line, "\t"); isDigits(columns[0]) {
			gold = append(gold, columns[1])
		}
	}
	wordF1, sentenceF1 := spanF1(gold, words), spanF1(texts, split(c, strings.Join(texts, " ")))
	t.Logf("word F1 %.2f, sentence F1 %.2f", wordF1, sentenceF1)
	if wordF1 < 99 || sentenceF1 < 97 {
		t.Error("want at least 99 and 97")
	}
}

func spanF1(gold, test []string) float64 {
	spans := func(parts []string) map[trees.Span]bool {
		set, start := map[trees.Span]bool{}, 0
		for _, p := range parts {
			end := start + len(strings.Join(strings.Fields(variants.Replace(p)), ""))
			set[trees.Span{Start: start, End: end}], start = true, end
		}
		return set
	}
	want, matched := spans(gold), 0
	for span := range spans(test) {
		if want[span] {
			matched++
		}
	}
	return 200 * float64(matched) / float64(len(gold)+len(test))
}
