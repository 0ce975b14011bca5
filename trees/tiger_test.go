package trees_test

import (
	"html"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

// tiger returns a file of one sentence, which starts on line 3.
func tiger(terminals, nonterminals string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n<corpus><body>\n<s><graph><terminals>" + terminals +
		"</terminals><nonterminals>" + nonterminals + "</nonterminals></graph></s></body></corpus>"
}

// In "Mäuse hat sie , leider , gejagt ." the VP is "Mäuse … gejagt".
const (
	huntWords = `<t id="1" word="Ma&#776;use" pos="NN"/><t id="2" word="hat" pos="VAFIN"/>
		<t id="3" word="sie" pos="PPER"><secedge label="SB" idref="vp"/></t><t id="4" word="," pos="$,"/>
		<t id="5" word="leider" pos="ADV"/><t id="6" word="," pos="$,"/><t id="7" word="gejagt" pos="VVPP"/><t id="8" word="." pos="$."/>`
	huntPhrases = `<nt id="s" cat="S"><edge label="OC" idref="vp"/><edge label="HD" idref="2"/><edge label="SB" idref="3"/></nt>
		<nt id="vp" cat="VP"><edge label="OA" idref="1"/><edge label="MO" idref="5"/><edge label="HD" idref="7"/></nt>`
	cleanHunt = "(TOP (S (NN Mäuse) (VAFIN hat) (PPER sie) ($, ,) (VP (ADV leider) ($, ,) (VVPP gejagt))) ($. .))"
)

func TestTigerIsMadeContinuous(t *testing.T) {
	const virtualRoot = `<nt id="r" cat="VROOT"><edge idref="s"/><edge idref="4"/><edge idref="6"/><edge idref="8"/></nt>`
	plain := tiger(huntWords, huntPhrases)
	latin1 := strings.Replace(plain, "a&#776;", "\xe4", 1)
	for name, c := range map[string]struct{ text, encoding string }{
		"plain":            {plain, ""},
		"a virtual root":   {tiger(huntWords, huntPhrases+virtualRoot), ""},
		"a BOM":            {"\ufeff" + plain, ""},
		"no declaration":   {strings.SplitN(plain, "\n", 2)[1], ""},
		"a comment first":  {"\n<!-- Ours -->\n" + strings.SplitN(plain, "\n", 2)[1], ""},
		"a subcorpus":      {strings.ReplaceAll(strings.SplitN(plain, "\n", 2)[1], "corpus", "subcorpus"), ""},
		"declared Latin-1": {strings.Replace(latin1, "UTF-8", "ISO-8859-1", 1), ""},
		"named Latin-1":    {latin1, "latin1"},
		"both":             {strings.Replace(latin1, "UTF-8", "ISO-8859-1", 1), "latin1"},
	} {
		bank, err := readFile(t, c.text, trees.ReadOptions{Encoding: c.encoding})
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		notes := []string{"raised 1 node to undo crossing branches", "attached 3 loose words"}
		if tree := bank.Trees[0]; tree.String() != cleanHunt || !tree.Children[0].Children[1].MarkedHead || !slices.Equal(bank.Notes, notes) {
			t.Errorf("%s: got %s, %q", name, tree, bank.Notes)
		}
	}
}

func TestTigerErrorsGiveThePlaceAndTheCause(t *testing.T) {
	const word = `<t id="1" word="a" pos="NN"/>`
	for text, want := range map[string]string{
		tiger(word, `<nt id="p" cat="S"><edge idref="2"/></nt>`):                  `bank:3:1: an edge points to "2"`,
		tiger(word, `<nt id="p" cat="S"><edge idref="1"/><edge idref="1"/></nt>`): `bank:3:1: the node "1" has two parents`,
		tiger(word, `<nt id="p" cat="S"><edge idref="1"/><edge idref="p"/></nt>`): "bank:3:1: the edges of this sentence form a cycle",
		tiger(word+word, ""):                       "bank:3:1: two nodes of this sentence have the same id",
		tiger(`<t id="1" pos="NN"/>`, ""):          `bank:3:1: the terminal "1" needs`,
		tiger(word, "<nt>"):                        "the XML is malformed: element <nt> closed by </nonterminals>",
		tiger("<t word=\"\xe4\" pos=\"NN\"/>", ""): "--encoding",
	} {
		if _, err := readFile(t, text, trees.ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) || !placed.MatchString(err.Error()) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	bank, err := readFile(t, tiger(word+word, ""), trees.ReadOptions{SkipBad: true})
	if err != nil || len(bank.Notes) != 1 || !strings.HasPrefix(bank.Notes[0], "skipped 1 malformed tree") {
		t.Errorf("with SkipBad, got %v, %v", bank, err)
	}
}

func TestGermanKeepsEveryWordInOrder(t *testing.T) {
	path := corpora.Path(t, "treebanks/german/dev/FOCUS_SQUOIA_DE.xml")
	bank, err := trees.ReadTreebank(path, trees.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	var got, want []string
	for _, tree := range bank.Trees {
		checkSound(t, tree)
		for _, token := range tree.Tokens() {
			got = append(got, token.Word)
		}
	}
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, match := range regexp.MustCompile(` word="([^"]*)"`).FindAllSubmatch(text, -1) {
		want = append(want, html.UnescapeString(string(match[1])))
	}
	if !slices.Equal(got, want) {
		t.Errorf("the %d words read are not the file's %d", len(got), len(want))
	}
}

func FuzzTiger(f *testing.F) {
	for _, text := range damaged(huntPhrases) {
		f.Add(huntWords, text)
	}
	f.Fuzz(func(t *testing.T, terminals, nonterminals string) {
		bank, err := readFile(t, tiger(terminals, nonterminals), trees.ReadOptions{})
		if err != nil {
			if !placed.MatchString(err.Error()) {
				t.Fatalf("the error has no place: %v", err)
			}
			return
		}
		for _, tree := range bank.Trees {
			checkSound(t, tree)
		}
	})
}
