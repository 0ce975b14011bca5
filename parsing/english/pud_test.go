package english_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/parallel"
	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

func TestAllOfPUDParsesFromItsTokensAndFromItsText(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	file, err := os.ReadFile(corpora.Path(t, "samples/en_pud-ud-test.conllu"))
	check(err)
	model, err := english.Model()
	check(err)
	parser, err := model.Parser(parsing.Options{Scorers: []string{"perceptron"}, Beam: 1})
	check(err)
	var lines []byte
	for _, match := range regexp.MustCompile(`(?m)^# text = (.*\n)`).FindAllSubmatch(file, -1) {
		lines = append(lines, match[1]...)
	}
	sameWord := func(a, b trees.Token) bool { return a.Word == b.Word }
	for format, text := range map[input.Format][]byte{input.Auto: file, input.Lines: lines} {
		sentences, err := input.FromText(string(text), input.Options{Format: format, Tokenizer: model.Tokenizer()})
		check(err)
		whole := 0
		for parsed, err := range parser.ParseAll(t.Context(), parallel.Slice(sentences), 1, nil) {
			check(err)
			tree, err := trees.Parse(parsed.Results[0].Tree.String())
			if check(err); parsed.Refused == nil && slices.EqualFunc(tree.Tokens(), parsed.Tokens, sameWord) {
				whole++
			}
		}
		if whole != 1000 {
			t.Errorf("as %s, %d of 1,000 trees read back with their own words", format, whole)
		}
	}
}
