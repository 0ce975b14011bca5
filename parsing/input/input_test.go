package input

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"
	"unicode/utf8"

	"github.com/creack/pty"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

// show writes sentences with " | " between them, and each tag after a "·".
func show(sentences []Sentence) string {
	var lines []string
	for _, s := range sentences {
		var words []string
		for _, token := range s.Tokens {
			words = append(words, strings.TrimSuffix(token.Word+"·"+token.Tag, "·"))
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return strings.Join(lines, " | ")
}

func readAll(path string, o Options) ([]Sentence, error) {
	var sentences []Sentence
	for s, err := range Read(path, o) {
		if err != nil {
			return sentences, err
		}
		sentences = append(sentences, s)
	}
	return sentences, nil
}

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func row(id, word, tag string) string {
	return id + "\t" + word + "\t_\tX\t" + tag + "\t_\t0\tdep\t_\t_\n"
}

func TestFormats(t *testing.T) {
	for _, test := range []struct {
		format     Format
		text, want string
	}{
		{Tokens, "Owls ( mostly ) hoot\nPlot g(x) :)\nPlot g-LRB-x-RRB- -RRB-", "Owls ( mostly ) hoot | Plot g(x) :) | Plot g(x) )"},
		{Text, "She said, “it isn’t Dr. Lee’s well-known U.S. plan.” Really?", `She said , " it is n't Dr. Lee 's well - known U.S. plan . " | Really ?`},
		{Text, "A title\n\nIt wraps at Dr.\nLee. \"Why?\"\nshe asked.\n", `A title | It wraps at Dr. Lee . | " Why ? " she asked .`},
		{Text, "Go.\u00a0Pay\u00a07\u00a03/8\u00a0now.", "Go . | Pay 7\u00a03/8 now ."},
		{Text, "", ""},
		{Lines, "Go.\n\nStop. Now.\n", "Go . |  | Stop . Now ."},
		{Tokens, "Go .\n\nStop .\n", "Go . |  | Stop ."},
		{Tagged, "Go/VB\n \nStop/VB", "Go·VB |  | Stop·VB"},
		{Tokens, "  a  b\t\tc \u00a0 d\u00a0 \n", "a b c d"},
		{Tokens, "up 7\u00a03/8", "up 7\u00a03/8"},
		{Trees, "(NP (CD 7\u00a03/8))", "7\u00a03/8·CD"},
		{Tagged, "on/off/JJ //SYM a_b/NN (/( -RRB-/-RRB- (/$-LRB-", "on/off·JJ /·SYM a_b·NN (·-LRB- )·-RRB- (·$("},
		{Tagged, "fern_NN\non/off_JJ\nthe/at", "fern·NN | on/off·JJ | the·at"},
		{Tagged, "the_at on/off_jj\nOwls/NNS\u00a0rose/VBD\u00a07\u00a03/8/CD", "the·at on/off·jj | Owls·NNS rose·VBD 7\u00a03/8·CD"},
		{Tokens, "Go .\n\ufeffStop\u200b .\x1a", "Go . | Stop ."},
		{Auto, "2024 report\n\nID\tFORM\n" + row("1", "Go", "VB"), "Go·VB"},
		{Tagged, "Zib/QQ ran/VBD", "Zib·QQ ran·VBD"},
		{Tokens, "Hi\n? !\n", "Hi | ? !"},
		{Tokens, "\x1b[31m <script> & $ % \\ |", "\x1b[31m <script> & $ % \\ |"},
		{
			CoNLLU, "# text = Don't\n" + row("1-2", "Don't", "_") + row("1", "Do", "VB") + row("2", "n't", "_") + row("2.1", "go", "VB") + "\n\n" + row("1", "#", "SYM") + row("2", "_", "SYM"),
			"Do·VB n't | #·SYM _·SYM",
		},
	} {
		got, err := FromText(test.text, Options{Format: test.format})
		if err != nil || show(got) != test.want {
			t.Errorf("%s %q\n got %q, %v\nwant %q", test.format, test.text, show(got), err, test.want)
		}
	}
}

func TestJoinedTokensAreCounted(t *testing.T) {
	var notes []string
	_, err := FromText("Owls\u00a0hoot .", Options{Format: Tokens, Note: func(n string) { notes = append(notes, n) }})
	if err != nil || !slices.Equal(notes, []string{"kept 1 token whole across a no-break space"}) {
		t.Errorf("got %q, %v", notes, err)
	}
}

func TestBracketsSurviveOutput(t *testing.T) {
	sentences, err := FromText("Plot/VB g(x)/NN (/-LRB- :)/SYM (/$(", Options{})
	if err != nil {
		t.Fatal(err)
	}
	var leaves []*trees.Tree
	for i, token := range sentences[0].Tokens {
		leaves = append(leaves, trees.Leaf(token, i))
	}
	again, err := FromText(trees.Phrase("S", leaves...).String(), Options{})
	if err != nil || show(again) != show(sentences) {
		t.Errorf("%s came back as %s, %v", show(sentences), show(again), err)
	}
}

func TestLongSentencesKeepTheirOrderAndLines(t *testing.T) {
	lengths := []int{1, 255, 256, 257, 2, 500, 2, 1000, 40000}
	var text strings.Builder
	for _, n := range lengths {
		text.WriteString(strings.Repeat("oak , ", (n-1)/2) + strings.Repeat("oak ", (n-1)%2) + ".\n")
	}
	for _, format := range []Format{Auto, Lines, Tokens} {
		sentences, err := FromText(text.String(), Options{Format: format})
		if err != nil || len(sentences) != len(lengths) {
			t.Fatalf("%s: %d sentences, %v", format, len(sentences), err)
		}
		for i, s := range sentences {
			if len(s.Tokens) != lengths[i] || s.Line != i+1 {
				t.Errorf("%s: sentence %d has %d words at line %d", format, i+1, len(s.Tokens), s.Line)
			}
		}
	}
}

func TestDetect(t *testing.T) {
	for want, texts := range map[Format][]string{
		Text: {
			"", "Owls hoot.", "(Owls hoot.)", "(A) Owls (NNS) hoot.", "(NASA photo)", "(see (Lee 2001)) for more", "(A (very good) idea)",
			"((Really)) odd", "and/or", "TCP/IP", "Use TCP/IP or AC/DC now", "24/7 and/or 9/11", "my_file your_file", "1\tOwls hoot.", "<b>Hi</b>",
		},
		Tagged: {"Owls/NNS hoot/VBP", "Owls_NNS hoot_VBP ._.", "Owls/NNS often hoot/VBP ./."},
		CoNLLU: {row("1", "a", "DT"), "# (S (X a) (Y b))\n" + row("1-2", "ab", "_") + row("1", "a", "_"), "1 a a X X _ 0 root _ _\n",
			"1,a,a,X,X,_,0,root,_,_\n", `"1";"a";"a";"X";"X";"_";"0"`, "1\ta\ta\tDT\t_\t2\tdet\n"},
		Trees: {
			"(TOP (UH Oops))", "( (S\n  (NP (NNS Owls))\n (VP (VBP hoot))))", "My trees, 2nd ed.\n\n(S(NP(NNS Owls))(VP(VBP hoot)))", "(S (NP Owls) (VP hoot)",
			"(s (np (n Owls)) (vp (v hoot)))", "(NP (NN##lem=Haus|case=nom## Haus))", "(())\n(S (VB Go))", "<?xml version=\"1.0\"?>",
			"\n<!-- Ours -->\n<subcorpus>",
		},
	} {
		for _, text := range texts {
			if got := detect(text); got != want {
				t.Errorf("%q is taken for %s, not %s", text, got, want)
			}
		}
	}
}

func TestProseIsInDoubtOnlyWithTheMarksOfSomethingElse(t *testing.T) {
	for text, want := range map[string]string{
		"the/at owl/nn hoots/vbz":                       "--input tagged",
		"The|DT owl|NN hoots|VBZ":                       "--input tagged",
		"The\tDT\nowl\tNN\n":                            "a table",
		"It gave (S (NP (NNS Owls)) (VP (VBP hoot)))":   "a treebank",
		`[{"text": "Owls hoot."}]`:                      "JSON",
		"<!DOCTYPE html><p>Owls hoot.":                  "HTML",
		"Owls hoot at night\nBats fly by day.":          "--input lines",
		"Owls\n\n\tThey hoot at\nDr. Lee and/or\nus.\n": "",
		"See (NASA (US agency)) and {this}.":            "",
	} {
		var notes string
		_, err := FromText(text, Options{Note: func(note string) { notes += note }})
		if err != nil || !strings.Contains(notes, want) || (notes == "") != (want == "") {
			t.Errorf("%q: noted %q, %v; want %q", text, notes, err, want)
		}
	}
}

func TestAnEndlessSentenceIsCutToItsStartAndItsLastWord(t *testing.T) {
	text := strings.Repeat("oak ", limit.Words+5) + "elm.\nStop.\n"
	for _, format := range []Format{Text, Tokens} {
		got, err := FromText(text, Options{Format: format, CutLarge: true})
		if err != nil || len(got) != 2 || !strings.Contains(fmt.Sprint(got[0].Cut), "lost 6 more") || got[1].Cut != nil || len(got[0].Tokens) != limit.Words || got[0].Tokens[limit.Words-1].Word != "elm." {
			t.Errorf("%s: %d sentences, %v", format, len(got), err)
		}
	}
}

func TestSampleWaitsOutATitle(t *testing.T) {
	start, _ := sample(iotest.OneByteReader(strings.NewReader("My trees\n# Made today.\n(S\n (VB Go))\n")), false)
	if got := detect(start); got != Trees {
		t.Errorf("%q is taken for %s", start, got)
	}
}

func TestErrors(t *testing.T) {
	long := strings.Repeat("x", limit.TokenSize+1)
	for _, test := range []struct {
		format        Format
		text, want    string
		afterSkipping string
	}{
		{Tagged, "a/DT\né/DT dog\nb/NN", `in.txt:2:6: "dog" is not a word and its tag; write word/TAG`, "a·DT |  | b·NN"},
		{Tagged, "a_DT b_NN dog_", "in.txt:1:11: \"dog_\" is not a word and its tag; write word_TAG", ""},
		{Tagged, "/NN", "in.txt:1:1: ", ""},
		{Tokens, "a " + long + "\nb", "in.txt:1:3: this token is longer than the limit of 64 KB", " | b"},
		{Text, "Go. A " + long + " bee. Stop.", "in.txt:1:7: this token is longer", "Go . | Stop ."},
		{CoNLLU, row("1", long, "X"), "in.txt:1:3: this token is longer", ""},
		{CoNLLU, "1 a _\n" + row("2", "b", "X") + "\n" + row("1", "c", "X"), "in.txt:1:1: CoNLL-U has 10 columns", "c·X"},
		{CoNLLU, row("1", "a", "X") + row("1", "b", "X"), `in.txt:2:1: the word's ID is "1" where 2 should be`, ""},
		{CoNLLU, row("1", "", "X"), "in.txt:1:3: the word is missing", ""},
		{Auto, "(S (VB Go))\n(S (VB Stop)\n", "in.txt:2:1: ", "Go·VB"},
	} {
		path := write(t, "in.txt", test.text)
		if _, err := readAll(path, Options{Format: test.format}); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.40q: got %v, want %s", test.text, err, test.want)
		}
		var notes []string
		got, err := readAll(path, Options{Format: test.format, SkipBad: true, Note: func(n string) { notes = append(notes, n) }})
		if err != nil || show(got) != test.afterSkipping || len(notes) != 1 || !strings.Contains(notes[0], test.want) {
			t.Errorf("%.40q, skipping: got %q, %q, %v", test.text, show(got), notes, err)
		}
	}
}

func TestPaths(t *testing.T) {
	folder := filepath.Dir(write(t, "a.mrg", "(S (VB Go))"))
	if got, err := readAll(folder, Options{}); err != nil || show(got) != "Go·VB" || got[0].Gold == nil {
		t.Errorf("a folder gave %s, %v", show(got), err)
	}
	for want, test := range map[string]struct {
		path string
		o    Options
	}{
		"name a file":          {folder, Options{Format: Text}},
		"this is not CoNLL-U":  {write(t, "in.txt", "Owls hoot."), Options{Format: CoNLLU}},
		"absent.txt":           {filepath.Join(folder, "absent.txt"), Options{}},
		"unknown input format": {folder, Options{Format: "prose"}},
		"--encoding utf-16le":  {write(t, "in.txt", "G\x00o\x00"), Options{}},
	} {
		if _, err := readAll(test.path, test.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

var samples = map[Format]string{
	Text:   "The café\nshut. Go.\n",
	Lines:  "The café shut.\n\nGo.\n",
	Tokens: "The café shut .\nGo .\n",
	Tagged: "The/DT café/NN\nGo/VB\n",
	CoNLLU: "# café\n" + row("1", "café", "NN") + "\n" + row("1", "Go", "VB"),
	Trees:  "(NP (DT The)\n (NN café))\n(S (VB Go))\n",
}

func TestOrdinaryFilesReadAsCleanOnes(t *testing.T) {
	for format, text := range samples {
		want, err := FromText(text, Options{Format: format})
		if err != nil || !strings.Contains(show(want), "café") {
			t.Fatalf("%s: %s, %v", format, show(want), err)
		}
		utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		latin1, _ := charmap.ISO8859_1.NewEncoder().String(text)
		var zipped bytes.Buffer
		zipper := gzip.NewWriter(&zipped)
		if _, err := zipper.Write([]byte(text)); err != nil || zipper.Close() != nil {
			t.Fatal("cannot gzip")
		}
		o := Options{Format: format}
		if format != Lines && format != Tokens {
			o.Format = Auto
		}
		if _, err := readAll(write(t, "old.txt", latin1), o); err == nil || !strings.Contains(err.Error(), "old.txt:") || !strings.Contains(err.Error(), "--encoding") {
			t.Errorf("%s in Latin-1: %v", format, err)
		}
		for name, content := range map[string]string{
			"bom": "\ufeff" + text, "crlf": strings.ReplaceAll(text, "\n", "\r\n"), "cr": strings.ReplaceAll(text, "\n", "\r"),
			"unended": strings.TrimSuffix(text, "\n"), "utf16": utf16, "nfd": norm.NFD.String(text), "latin1": latin1, "in.gz": zipped.String(),
		} {
			if o.Encoding = ""; name == "latin1" {
				o.Encoding = name
			}
			if got, err := readAll(write(t, name, content), o); err != nil || show(got) != show(want) {
				t.Errorf("%s as %s: got %s, %v", format, name, show(got), err)
			}
		}
	}
}

func TestCallerMayStopEarly(t *testing.T) {
	for format, text := range samples {
		for s, err := range Read(write(t, "in.txt", text), Options{Format: format}) {
			if err != nil || s.Tokens[len(s.Tokens)-1].Word == "Go" {
				t.Errorf("%s: %v, %v", format, s, err)
			}
			break
		}
	}
}

func TestAnswersALineWithoutWaitingForMore(t *testing.T) {
	terminal := func() (*os.File, *os.File, error) {
		keyboard, tty, err := pty.Open()
		return tty, keyboard, err
	}
	for _, test := range []struct {
		open       func() (r, w *os.File, err error)
		format     Format
		line, want string
	}{
		{os.Pipe, Auto, "Owls hoot.\n", "Owls hoot ."},
		{os.Pipe, Auto, "Owls/NNS hoot/VBP\n", "Owls·NNS hoot·VBP"},
		{os.Pipe, Tokens, "Owls hoot\n", "Owls hoot"},
		{terminal, Auto, "owls hoot\n", "owls hoot"},
	} {
		stdin, keyboard, err := test.open()
		if err != nil {
			t.Skip(err)
		}
		if _, err := keyboard.WriteString(test.line); err != nil {
			t.Fatal(err)
		}
		saved := os.Stdin
		os.Stdin = stdin
		hangUp := time.AfterFunc(20*time.Second, func() { _ = keyboard.Close() })
		var first Sentence
		for first, err = range Read("-", Options{Format: test.format}) {
			break
		}
		if waited := !hangUp.Stop(); waited || err != nil || show([]Sentence{first}) != test.want {
			t.Errorf("%q: got %v, %v; waited for more: %t", test.line, first, err, waited)
		}
		os.Stdin = saved
		_, _ = stdin.Close(), keyboard.Close()
	}
}

func checkAnyText(t rapid.TB, text string, skipBad bool) {
	for _, format := range []Format{Auto, Text, Lines, Tokens, Tagged, CoNLLU, Trees} {
		sentences, err := FromText(text, Options{Format: format, SkipBad: skipBad})
		if err != nil && (!strings.HasPrefix(err.Error(), "input:") || strings.Contains(err.Error(), "\n")) {
			t.Fatalf("%s: %v", format, err)
		}
		for _, s := range sentences {
			if slices.ContainsFunc(s.Tokens, func(token trees.Token) bool { return token.Word == "" || !utf8.ValidString(token.Word) }) {
				t.Fatalf("%s: an empty or broken word in %q", format, s.Tokens)
			}
		}
	}
}

func TestAnyTextGivesWordsOrAPlacedError(t *testing.T) {
	bits := []string{"a", "Dr", "NN", "1", "é", "/", "_", "(", ")", "(S ", "(X a)", ".", "\"", "’", "-", "#", " ", " ", "\t", "\n", "\r", "\u00a0", "\u00ad", "\ufeff", "\xe9", "\x00", row("1", "a", "X")}
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(bits)).Draw(t, "bits"), "")
		checkAnyText(t, text, len(text)%2 == 0)
	})
}

func FuzzSentences(f *testing.F) {
	for _, text := range samples {
		f.Add(text, true)
	}
	f.Add("“It isn’t Dr. Lee’s well-known U.S. plan…” (See www.x.org/a, 7\u00a03/8 :) or a@b.co[3].)", false)
	f.Add("\xff\xfeG\x00o\x00\r\x00", false)
	f.Fuzz(func(t *testing.T, text string, skipBad bool) { checkAnyText(t, text, skipBad) })
}

func TestReadsEnglishPUD(t *testing.T) {
	sentences, err := readAll(corpora.Path(t, "samples/en_pud-ud-test.conllu"), Options{})
	words := 0
	for _, s := range sentences {
		words += len(s.Tokens)
	}
	if err != nil || len(sentences) != 1000 || words != 21180 {
		t.Errorf("%d sentences, %d words, %v", len(sentences), words, err)
	}
}
