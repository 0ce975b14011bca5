package trees_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
)

const (
	bats      = "(S (NP (NNS Bats)) (VP (VBP flit)))"
	cleanBats = "(TOP " + bats + ")"

	psdSample = `( (VERSION (FORMAT dash)))
/* query: (IP-MAT exists)
(NP (N quoted))
*/
/~*
Kettir veiða (CATS,.1)
*~/
( (IP-MAT (CODE {COM:a-note}) (NP-SBJ *pro*) (VBPI veiða-veiða)
	  (NP-OB1 (NUM-A 0-0) (NS-A mýs-mús) (CP-REL (WNP-1 0) (C sem-sem) (IP-SUB (NP-SBJ *T*-1) (VBPI sofa-sofa))))
	  (, ---) (PP (P 0) (NPR-D Norður-Noregi-norður-noregur)) (PRO e-n-einhver) (. .-.))
  (ID CATS,.1))
`
	discSample = "(ROOT (S (VP (NN-OA 0=Mäuse) (VVPP-HD 4=gejagt)) (VAFIN-HD 1=hat) (PPER 3=a=b)) ($( 2=#LRB#))\tscore 3\n" +
		"(S (VP (VB 0) (RP 2)) (PRP 1))\tLook it up\ta comment\n"
	exportSample = `%% word tag morph edge parent
#FORMAT 3
#BOT WORDTAG
1	NN	Y	noun (common)
#EOT WORDTAG
#BOS 7 2 899651991 1 %% a comment
Mäuse			NN	Acc.Pl	OA	500
hat			VAFIN	--	HD	501
sie			PPER	--	SB	501	SB	500
(			$(	--	--	0
gejagt			VVPP	--	HD	500	%% checked
#500			VP	--	OC	501
#501			S	--	--	0
#EOS 7
`
	columnSample = `#begin document (nw/a); part 000
nw/a  0  0  Owls  NNS    (TOP(S(NP*)  -  -  -  -  *  (ARG0*)  (3)
nw/a  0  1  (     -LRB-  *            -  -  -  -  *  *        -
nw/a  0  2  hoot  VBP    (VP*)))      -  -  -  -  *  (V*)     -

nw/a  0  0  #     SYM    (TOP*)       -  -  -  -  *  -
#end document
`
	printoutSample = `Document: ID=a.txt (2 sentences, 4 tokens)
Sentence #1 (2 tokens):
(I think (so))
[Text=( CharacterOffsetBegin=0]
Constituency parse: 
(ROOT
  (S (NP (NNS Owls))
    (VP (VBP hoot))))

Binary Constituency parse: 
(ROOT (@S (NP (NNS Owls)) (VP (VBP hoot))))
root(ROOT-0, hoot-2)
punct(hoot-2, :)-3)
	(2,1,[1,2]) -> (1,2,[1,3]), that is: "it" -> "Owls"
(Mostly at night.)
s2	` + bats + ` (p=1e-05)
`
)

// A reading is some text, the trees in it, and a part of the notes about it.
type reading struct{ name, text, want, note string }

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		saved := map[string]string{"plain": c.text, "on Windows": "\ufeff" + strings.ReplaceAll(c.text, "\n", "\r\n"), "under a title": "Our trees\n\n" + c.text}
		for how, text := range saved {
			bank, err := readFile(t, text, trees.ReadOptions{})
			if err != nil {
				t.Errorf("%s, %s: %v", c.name, how, err)
				continue
			}
			var got []string
			for _, tree := range bank.Trees {
				checkSound(t, tree)
				got = append(got, tree.String())
				if again, err := trees.Parse(tree.String()); err != nil || again.String() != tree.String() {
					t.Errorf("%s: %s reads back as %v, %v", c.name, tree, again, err)
				}
			}
			if notes := strings.Join(bank.Notes, "; "); strings.Join(got, " ") != c.want || !strings.Contains(notes, c.note) {
				t.Errorf("%s, %s:\n got %s; %s\nwant %s; %s", c.name, how, strings.Join(got, " "), notes, c.want, c.note)
			}
		}
	}
}

func TestWordsAreNeitherLostNorMadeOfOtherText(t *testing.T) {
	checkReadings(t, []reading{
		{"a hashtag", "#BOS 1\n#2017\tXY\t--\tSB\t500\nkam\tVVFIN\t--\tHD\t500\n#500\tS\t--\t--\t0\n#EOS 1\n", "(TOP (S (XY #2017) (VVFIN kam)))", ""},
		{"sentence marks", "<s> " + bats + " </s>\n<S ID=2> " + bats + " </S>\n<S ID=3>\n" + bats, cleanBats + " " + cleanBats + " " + cleanBats, "beside trees"},
		{"a column like a comment", bats + "\n* Bats flits\t" + bats, cleanBats, "1 tree on a line that begins like a comment (first: line "},
		{"quoted stars", "Sentence #1 (2 tokens):\n/* Bats\n" + bats + "\nSentence #2 (2 tokens):\nflit */\n" + bats, cleanBats + " " + cleanBats, ""},
		{"scored nodes", "(ROOT [3.1] (S [3.0] (NP [1.1] (NNS [0.2] Bats)) (VP [0.9] (VBP [-0.7] flit))))", cleanBats, "score after each label"},
		{"a score as a word", "(NP (CD [3.1]) (NN pH))", "(TOP (NP (CD [3.1]) (NN pH)))", ""},
		{"chunks", "(S (PERSON Jo/NNP) saw/VBD (NP an/DT on/off/JJ key/NN) ./.)", "(TOP (S (PERSON (NNP Jo)) (VBD saw) (NP (DT an) (JJ on/off) (NN key)) (. .)))", "word/TAG"},
		{"one slash", "(S (NP AC/DC) (VP plays on))", "(TOP (S (NP (XX AC/DC)) (VP (XX plays) (XX on))))", "tag XX"},
		{"a letter's heading", "( (AUTHOR JO:1589) (LETTER JO_1) (IP-MAT (NP-SBJ *pro*-pro) (VBD came)) (ID JO,1))", "(TOP (IP (VBD came)))", "2 annotations"},
		{"Arabic columns", "a 0 0 كتب#kataba#ktb#katab-a PV (TOP(VP*)) -\n", "(TOP (VP (PV كتب)))", "lemma from 1 word"},
	})
}

func TestCorpusSearchFiles(t *testing.T) {
	checkReadings(t, []reading{
		{"traces and lemmas", psdSample, "(TOP (IP (VBPI veiða) (NP (NUM 0) (NS mýs) (CP (C sem) (IP (VBPI sofa)))) " +
			"(, -) (PP (NPR Norður-Noregi)) (PRO e-n) (. .)))", "dropped 4 empty categories (*T*, 0); dropped 1 annotation (META, lemma); cut the lemmas from 9 words"},
		{"Japanese", "( (IP-MAT (PP (NP;{CAT} (N 猫)) (P が)) (NP-SBJ *が*) (NP-OB1 *) (NUM 0) (VB 寝る)) (ID 1_a;JP))", "(TOP (IP (PP (NP (N 猫)) (P が)) (NUM 0) (VB 寝る)))", "2 empty"},
		{"no ID", "(FRAG (NP-SBJ *arb*) (VB go))", "(TOP (FRAG (VB go)))", "1 empty"},
		{"German lemmas", "( (IP-MAT (N^N^PL Ost-Eulen=Ost-Eule) (VBPI sind=sein) (. .)) (ID a,1))", "(TOP (IP (N^N^PL Ost-Eulen) (VBPI sind) (. .)))", "2 words"},
		{"French lemmas", "( (IP-MAT (VJ dort@l=dormir@t=VER)) (ID a,1))", "(TOP (IP (VJ dort)))", "1 word"},
		{"hyphens", "( (NP (N tit-tat)) (ID a,1))\n( (NP (D a) (ADJ far-off) (N owl) (P of) (N note)) (ID a,2))", "(TOP (NP (N tit-tat))) (TOP (NP (D a) (ADJ far-off) (N owl) (P of) (N note)))", ""},
		{"only hyphens", "( (NP (ADJ far-off) (N barn-owl)) (ID a,1))", "(TOP (NP (ADJ far-off) (N barn-owl)))", ""},
		{"node numbers", "(0 (1 IP-MAT (2 NP-SBJ *con*) (3 VBD ran)) (4 ID a,1))", "(TOP (IP (VBD ran)))", "node numbers"},
		{"sentiment", "(3 (2 It) (4 shines))", "(TOP (3 (2 It) (4 shines)))", ""},
		{"deep words", "( (IP-MAT (CODING-IP a:b) (NP (ALT-ORTHO *pro*)) (VB (META (LEMMA gan)) (ORTHO geit))) (METADATA (YEAR 1300)))", "(TOP (IP (VB geit)))", "annotations"},
		{"words with notes", "( (META (ID-LOCAL a,.1) (COMMENT ))\n (S0 (person Jón Ari (lemma Jón Ari) (x y)) (grm \\() (tala 0 (gildi 0)) (grm \\))))",
			"(TOP (S0 (person Jón\u00a0Ari) (grm -LRB-) (tala 0) (grm -RRB-)))", "4 annotations"},
		{"a META of words", "( (META (NPR Exit)) (ID a,1))\n( (S (META (NN Ann)) (VB go)))", "(TOP (META (NPR Exit))) (TOP (S (META (NN Ann)) (VB go)))", ""},
		{"stars elsewhere", "( (S (SYM **) (NN *) (C 0) (NN a-a) (NN b-b) (NN c-c) (NN d-d)))", "(TOP (S (SYM **) (NN *) (C 0) (NN a-a) (NN b-b) (NN c-c) (NN d-d)))", ""},
		{"a tree that was saved", "(TOP (IP (NP *con*) (N Uglur-ugla)))", "(TOP (IP (NP *con*) (N Uglur-ugla)))", ""},
	})
}

func TestOtherFormats(t *testing.T) {
	const hunt = "(TOP (S (NN Mäuse) (VAFIN hat) (PPER sie) ($-LRB- -LRB-) (VP (VVPP gejagt))))"
	version4 := "#BOS a/1\nUilen uil n N(mv) su 500 su 500\n, , let -- -- 0\nroepen roepen ww WW() hd 500\n#500 -- SMAIN -- -- 0\n#EOS a/1\n"
	checkReadings(t, []reading{
		{"discbracket", discSample, "(TOP (S (NN Mäuse) (VAFIN hat) ($-LRB- -LRB-) (PPER a=b) (VP (VVPP gejagt)))) (TOP (S (VP (VB Look)) (PRP it) (RP up)))", "raised 2 nodes"},
		{"equations", "(NP (SYM 1=2))\n(NP (CD 1) (CD 0))", "(TOP (NP (SYM 1=2))) (TOP (NP (CD 1) (CD 0)))", ""},
		{"export 3", exportSample, hunt, "raised 1 node"},
		{"export 4, with spaces", version4, "(TOP (SMAIN (n Uilen) (let ,) (ww roepen)))", "1 loose word"},
		{"CoNLL-2012", columnSample, "(TOP (S (NP (NNS Owls)) (-LRB- -LRB-) (VP (VBP hoot)))) (TOP (SYM #))", ""},
		{"no tags", "(S (NP the owl) (VP hoots))\n(S (NP Bats) (VP flit))\n(S it (VP saw (N us) *T*-1))",
			"(TOP (S (NP (XX the) (XX owl)) (VP (XX hoots)))) (TOP (S (NP (XX Bats)) (VP (XX flit)))) (TOP (S (XX it) (VP (XX saw) (N us))))", "7 words"},
		{"unescaped brackets", "(S (( () (NN a) () )) (PUNCT () ($( )))", "(TOP (S (-LRB- -LRB-) (NN a) (-RRB- -RRB-) (PUNCT -LRB-) ($-LRB- -RRB-)))", "4 unescaped"},
		{"binarized", "(NP^<S-TOP> (DT a) (NP|<JJ-NN> (JJ b) (NN-HD c)))", "(TOP (NP^<S-TOP> (DT a) (NP|<JJ-NN> (JJ b) (NN c))))", ""},
	})
}

func TestTreesAmongOtherOutput(t *testing.T) {
	const both = cleanOwls + " " + cleanBats
	var readings []reading
	for _, layout := range []string{"7\t%s", "wsj_01.mrg:3: %s", "#1 %s", "-31.5 %s", "0 ||| %s ||| -3.2", "It (really) is.\t%s", "%s\t0.5", "%s [-9.1]", "%s # ok :)", "%s (p=0.5)"} {
		readings = append(readings, reading{layout, fmt.Sprintf(layout+"\n"+layout, owls, bats), both, "beside trees"})
	}
	checkReadings(t, append(readings,
		reading{"CoreNLP", printoutSample, both, "1 further parse"},
		reading{"an ID and indents", "1\t(S\n  (NP (NNS Owls))\n  (VP (VBP hoot))) (p=0.1)\n2\t" + bats, both, ""},
		reading{"BLLIP", "2\ta\n-3.5\n" + owls + "\n-4.1\n" + bats + "\n\n0\tb\n\n1 3\n-1.2 -30.1\n" + bats, both, "1 tree with no words"},
		reading{"Stanford", "# Parse 1 with score -3\n" + owls + "\n# Parse 2 with score -4\n" + bats + "\nSENTENCE_SKIPPED_OR_UNPARSABLE\n" + bats, both, "1 tree with no words"},
	))
}

func TestEachFormatPlacesItsFaults(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"(S (A 0=a) (B 2=b))\n" + owls, "bank:1:1: the leaves of this discbracket tree must have each index from 0 to 1"},
		{"(S (A 0) (B 1))\ta\n" + owls, "bank:1:17: this discbracket tree has 2 leaves, but 1"},
		{"#BOS 1\na NN -- HD 502\n#EOS 1\n" + exportSample, "bank:2:1: the parent is 502"},
		{"#BOS 1\na NN\n#EOS 1\n" + exportSample, "bank:2:1: a row of NEGRA export"},
		{"#BOS 1\na NN -- HD 0\n" + exportSample, "bank:1:1: this sentence has no #EOS"},
		{"d 0 0 a NN (TOP(S*)\n\nd 0 0 a NN (TOP*)", `bank:1:1: this tree lacks 1 ")"`},
		{"d 0 0 a NN (TOP*\nd 0 2 b NN *)\nd 0 0 a NN (TOP*)", `bank:2:1: the word's number is "2" where 1`},
		{"1\t(S (NP (NNS Owls)\n2\t" + owls, "bank:1:3: this tree lacks 2"},
	} {
		if _, _, err := read(c.text, trees.ReadOptions{}); err == nil || !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
		if got, _, err := read(c.text, trees.ReadOptions{SkipBad: true}); err != nil || len(got) != 1 {
			t.Errorf("%s: with SkipBad, got %q, %v", c.want, got, err)
		}
	}
}

func TestForeignFormatsAreRefusedByName(t *testing.T) {
	for text, want := range map[string]string{
		"#2:2.[5] VP(Head:VC2:吃|goal:NP(Head:Nab:魚))#，(COMMACATEGORY)": "Sinica",
		"<?xml version=\"1.0\"?>\n<alpino_ds><node/></alpino_ds>":      "Alpino",
		"<alpino_ds version=\"1.3\">\n</alpino_ds>":                    "Alpino",
		"ID=1\n(<T S 0 2> (<L N NN NN Owls N>) )":                      "CCGbank",
		"d 0 0 [WORD] NN (TOP*)":                                       "skeleton",
		`<?xml version="1.0"?><TEI><s>Owls hoot.</s></TEI>`:            "under <TEI>",
	} {
		folder := folderWith(t, map[string]string{"a": text})
		for _, path := range []string{folder, filepath.Join(folder, "a")} {
			if _, err := trees.ReadTreebank(path, trees.ReadOptions{}); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %s", err, want)
			}
		}
	}
}

func TestAFolderSkipsFilesWithNoTrees(t *testing.T) {
	var places []string
	bank, err := trees.ReadTreebank(folderWith(t, map[string]string{
		"a.mrg": "# a\n" + owls, "a.txt": "(At night.)\nOwls (mostly) hoot (see (Lee 2001)).", "a.pos": "[ Owls/NNS ]\n(/( hoot/VBP", "b": exportSample,
		"logo.png": "\x89PNG\x00", "old.txt": "caf\xe9", "README.en": "For example:\n" + bats,
	}), trees.ReadOptions{Locate: func(file string, line int) { places = append(places, fmt.Sprint(filepath.Base(file), ":", line)) }})
	if err != nil || !slices.Equal(places, []string{"a.mrg:2", "b:6"}) || !slices.Contains(bank.Notes, "skipped 4 files that hold no trees (first: a.pos)") {
		t.Errorf("got %q, %v, %v", places, bank, err)
	}
}

func TestSubcorporaAreReadOnceAndOnlyFromBelow(t *testing.T) {
	corpus := func(word, reference string) string {
		return strings.Replace(tiger(`<t id="1" word="`+word+`" pos="X"/>`, ""), "</body>", `<subcorpus name="x" external="`+reference+`"/></body>`, 1)
	}
	root := folderWith(t, map[string]string{
		"in/main.xml": corpus("a", "file:parts/b%201.xml"), "in/parts/b 1.xml": corpus("b", "file:./b%201.xml"), "outside.xml": tiger(`<t id="1" word="z" pos="X"/>`, ""),
	})
	for _, path := range []string{"in/main.xml", "in"} {
		if bank, err := trees.ReadTreebank(filepath.Join(root, path), trees.ReadOptions{}); err != nil || fmt.Sprint(bank.Trees) != "[(TOP (X a)) (TOP (X b))]" {
			t.Errorf("%s: got %v, %v", path, bank, err)
		}
	}
	outside, path := filepath.Join(root, "outside.xml"), filepath.Join(root, "in", "main.xml")
	_ = os.Symlink(outside, filepath.Join(root, "in", "link.xml")) // where there are no links, the name is refused as absent
	for _, reference := range []string{"file:../outside.xml", "file://" + filepath.ToSlash(outside), "file:link.xml", "other:a.xml", "file:absent.xml"} {
		if err := os.WriteFile(path, []byte(corpus("a", reference)), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := trees.ReadTreebank(path, trees.ReadOptions{}); err == nil || !strings.Contains(err.Error(), reference+`" is not read`) {
			t.Errorf("%s: got %v", reference, err)
		}
	}
}

func FuzzCorpusSearch(f *testing.F) {
	fuzzReader(f, psdSample+"(0 (1 IP (2 N a) (3 X b (lemma c))) (4 META (5 ID-X d)))")
}
func FuzzDiscbracket(f *testing.F) { fuzzReader(f, discSample) }
func FuzzExport(f *testing.F)      { fuzzReader(f, exportSample) }
func FuzzColumns(f *testing.F)     { fuzzReader(f, columnSample) }
func FuzzPrintout(f *testing.F) {
	fuzzReader(f, printoutSample+"2 a\n-1.5\n(S it (VP saw (( () us))")
}
