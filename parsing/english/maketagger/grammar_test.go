package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/beamscope/beamscope/trees"
)

func TestWordNetIsRead(t *testing.T) {
	folder := t.TempDir()
	files := map[string]string{
		"cntlist.rev": "hoot%2:32:01:: 1 7\n",
		"verb.exc":    "flew fly\n",
		"data.verb": "  1 a line of the licence\n" +
			`00000001 32 v 02 hoot 1 cry_out 0 001 @ 00000002 v 0000 02 + 01 00 + 08 02 | call; "owls hoot"; "owls hoot"` + "\n",
		"data.adj": `00000003 00 a 01 asleep(p) 0 000 | not awake; "sound asleep"` + "\n",
	}
	for _, name := range strings.Fields("cntlist.rev verb.exc adv.exc noun.exc adj.exc data.verb data.adv data.noun data.adj") {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(files[name]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	w, err := readWordNet(folder)
	if err != nil {
		t.Fatal(err)
	}
	want := []sense{{"hoot", "verb", 32, []int{1}, 7}, {"cry_out", "verb", 32, []int{1, 8}, 0}, {"asleep", "adj", 0, nil, 0}}
	if !reflect.DeepEqual(w.senses, want) || !slices.Equal(w.examples, []string{"owls hoot"}) || w.irregular["verb"]["fly"][0] != "flew" {
		t.Errorf("read %+v", w)
	}
}

func TestInflection(t *testing.T) {
	in := inflector{
		irregular: map[string]map[string][]string{"verb": {"take": {"taken", "took"}, "put": {"putting"}}, "noun": {"goose": {"geese"}}},
		uses:      map[trees.Token]int{{Word: "put", Tag: "VBD"}: 2, {Word: "owl", Tag: "NNS"}: 1},
	}
	for _, c := range []string{
		"take verb VBD took", "take verb VBN taken", "take verb VBG taking", "put verb VBD put", "put verb VBG putting", "cry verb VBZ cries",
		"hiss verb VBZ hisses", "goose noun NNS geese", "owl noun NNS owls", "happy adj JJR happier", "hoot verb VBP hoot",
	} {
		if f := strings.Fields(c); in.inflect(f[0], f[1], f[2]) != f[3] {
			t.Errorf("%s: got %s", c, in.inflect(f[0], f[1], f[2]))
		}
	}
}

func TestEveryWordThatTheGrammarMakesHasATag(t *testing.T) {
	g := grammar{rules: readRules(grammarText), random: rand.New(rand.NewPCG(1, 0))}
	tag := regexp.MustCompile(`^([A-Z]+\$?|[.,])$`)
	for range 5000 {
		sentence := g.sentence()
		if slices.ContainsFunc(sentence, func(token trees.Token) bool { return !tag.MatchString(token.Tag) }) {
			t.Fatalf("a tag is wrong in %v", sentence)
		}
	}
}

func TestFrameNetsWholeDocumentsAreLeftOut(t *testing.T) {
	folder := t.TempDir()
	if _, err := frameNetExamples(folder); err == nil {
		t.Error("an empty folder was read")
	}
	unit := `<lexUnit><subCorpus>
		<sentence aPos="12"><text>` + "`" + ` Owls hoot - softly . &quot; </text></sentence>
		<sentence aPos="0"><text>This one is from a whole document .</text></sentence>
	</subCorpus></lexUnit>`
	if err := os.CopyFS(folder, fstest.MapFS{"lu/lu1.xml": {Data: []byte(unit)}, "lu/lu2.xml": {Data: []byte(unit)}}); err != nil {
		t.Fatal(err)
	}
	if got, err := frameNetExamples(folder); !slices.Equal(got, []string{`" Owls hoot -- softly . "`}) {
		t.Errorf("read %q, %v", got, err)
	}
}
