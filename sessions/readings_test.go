package sessions

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/examples"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// Two objects for a made-up treebank, each with a place for a noun.
const (
	flatObject   = "(NP (NN city) (NN %s) (NNS stores))"
	nestedObject = "(NP (NML (NN fire) (NN %s)) (NNS drivers))"
)

// madeUp returns some sentences that have an object, one a line.
func madeUp(seed uint64, count int, object string) (text string) {
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(words string) string { return strings.Fields(words)[random.IntN(4)] }
	for range count {
		text += fmt.Sprintf("(S (NP (NNS %s)) (VP (VBP %s) "+object+") (. .))\n",
			pick("Owls Cats Mice Dogs"), pick("see like fear meet"), pick("truck boat engine car"))
	}
	return text
}

// trainedOn returns a Config for a perceptron that has learnt from some files, which it has for --train.
func trainedOn(t *testing.T, paths ...string) Config {
	bank := &trees.Treebank{}
	for _, path := range paths {
		bank.Trees = append(bank.Trees, treesIn(string(must(os.ReadFile(path))))...)
	}
	return Config{Train: paths, Model: must(parsing.Train(t.Context(), parsing.Training{
		Train: bank, Dev: &trees.Treebank{Trees: bank.Trees}, Scorers: []string{"perceptron"},
		Tags: parsing.GoldTags, Heads: "english", Epochs: 3, Beam: 8,
	}))}
}

func treesIn(text string) (all []*trees.Tree) {
	for line := range strings.Lines(text) {
		all = append(all, must(trees.Parse(line)))
	}
	return all
}

func withSentences(config Config, text string) Config {
	for _, tree := range treesIn(text) {
		config.Sentences = append(config.Sentences, input.FromTree(tree))
	}
	return config
}

// survey returns an answer for each mistake.
func survey(t *testing.T, config Config) (answers []why.Answer) {
	must(Survey(t.Context(), config, why.Depth{}, func(answer why.Answer) error {
		if answer.Error == answer.Brackets[0] {
			answers = append(answers, answer)
		}
		return nil
	}))
	return answers
}

func TestSlipsInGoldAndAMissingConstructionAreUnusual(t *testing.T) {
	config := trainedOn(t, writeTemp(t, "train.mrg", madeUp(1, 120, flatObject)))
	for name, object := range map[string]string{
		"a wrong label":           strings.Replace(flatObject, "NP", "VP", 1),
		"a doubled node":          "(NP " + flatObject + ")",
		"a dropped node":          "(NN city) (NN %s) (NNS stores)",
		"what training never has": nestedObject,
	} {
		for _, train := range [][]string{nil, config.Train} {
			config := withSentences(config, madeUp(2, 4, object))
			config.Train = train
			answers := survey(t, config)
			equal(t, "mistakes with "+name, len(answers), 4)
			for _, answer := range answers {
				if answer.Reason != "unusual" && (answer.Reason != "annotation" || train == nil || object == nestedObject) {
					t.Errorf("%s, with the training data %v, gets %s: %s", name, train, answer.Reason, answer.Explanation)
				}
			}
		}
	}
}

func TestMistakesThatComeOfARelabellingCiteItsTrees(t *testing.T) {
	planted := writeTemp(t, "planted.mrg", madeUp(1, 40, strings.NewReplacer("NML", "NX", "fire", "race").Replace(nestedObject)))
	config := trainedOn(t, writeTemp(t, "sound.mrg", madeUp(2, 30, nestedObject)+madeUp(3, 30, flatObject)), planted)
	answers := survey(t, withSentences(config, madeUp(4, 4, strings.Replace(nestedObject, "fire", "race", 1))))
	equal(t, "mistakes", len(answers), 4)
	for _, answer := range answers {
		equal(t, "reason", answer.Reason, "annotation")
		has(t, answer.Explanation, "planted.mrg")
		equal(t, "the first precedent's reading", answer.Precedents[0].Reading, "parser")
		for _, p := range answer.Precedents {
			equal(t, "a precedent is planted if it is the parser's", p.File == planted, p.Reading == "parser")
		}
	}
}

func TestEveryTryMendsItsMistakeWhenItIsRun(t *testing.T) {
	// A narrow beam and the tagger's tags make mistakes of each kind.
	config := Config{Model: must(english.Model()), Options: parsing.Options{Scorers: []string{"perceptron"}, Beam: 2, Tags: parsing.PredictedTags}}
	config = withSentences(config, `(S (NP (DT The) (NNP Zarn) (NNP Quux) (NNP Company)) (VP (VBD left)) (. .))
		(S (NP (DT The) (NML (NN tove) (NN care)) (NN plan)) (VP (VBD failed)) (. .))
		(S (NP (PRP He)) (VP (VBZ galumphs) (ADJP (JJ happy)) (PP (IN at) (NP (NN home)))) (. .))`)
	for _, example := range examples.All()[:15] {
		config.Sentences = append(config.Sentences, input.FromTree(example.Tree))
	}
	u, tried := start(t, config), map[why.Reason]int{}
	for number := range u.status().Sentences {
		u.do("sentence %d", number+1)
		for i, mistake := range u.Scored.Compared.Mistakes {
			for _, finding := range u.why(fmt.Sprint("mistake ", i+1)).Findings {
				if finding.Try == "" {
					continue
				}
				tried[finding.Reason]++
				if u.do("%s", finding.Try); !mistake.MendedIn(u.Scored.Tree) {
					t.Errorf("in sentence %d, %s gives %s", number+1, finding.Try, u.Scored.Tree)
				}
				u.do("%s", strings.Repeat("undo;", strings.Count(finding.Try, ";")+1))
			}
		}
	}
	equal(t, "the reasons that were tried", slices.Sorted(maps.Keys(tried)), []why.Reason{"search", "tag", "word"})
}

func TestAStudentsOwnTagIsNeverOffered(t *testing.T) {
	u := start(t, Config{Model: must(english.Model()), Options: parsing.Options{Scorers: []string{"perceptron"}}})
	for _, finding := range u.why("input (S (NP (Det The) (N old)) (VP (V man) (NP (Det the) (N boats))) (Stop .)); why").Findings {
		u.do("%s; undo", cmp.Or(finding.Try, "beam 2"))
	}
	for row := range u.Tokens {
		for _, change := range u.do("why; select influence %d; open influence", row+1).Content.(pane.Changes).Changes {
			if !strings.HasSuffix(change.Command, " ") { // which is for the user to finish
				u.do("%s; undo", change.Command)
			}
		}
	}
}

func TestAModelWithNoCountsNeedsItsTrainingData(t *testing.T) {
	config := withSentences(Config{Model: must(parsing.Load(wholeModel))}, "(S (NP (NNP John)) (VP (VBZ has) (VP (DT a)) (NN dog)))")
	answer := start(t, config).why("why VP 2 3")
	has(t, answer.Findings[len(answer.Findings)-1].Text+answer.Counts, "--train")
	equal(t, "what the count is under", answer.Readings.Gold.Under, 0)
	equal(t, "the count", answer.Readings.Gold.Count, nil)
	config.Train = []string{"testdata/version1.mrg"}
	equal(t, "the count with --train", start(t, config).why("why VP 2 3").Readings.Gold.Count, new(0))
}

func TestWithNoGoldThereIsNoMistakeUntilAReadingIsPicked(t *testing.T) {
	config := Config{Model: must(english.Model()), Options: parsing.Options{Scorers: []string{"perceptron"}}}
	u := start(t, config)
	unsure := u.why("input We ate the pizza with anchovies.; why")
	equal(t, "the other tree", unsure.Other, why.RunnerUp)
	equal(t, "a mistake or a reason is named", unsure.Mistake != 0 || unsure.Reason != "" || unsure.Findings != nil, false)
	equal(t, "it has counts", unsure.Readings.Parser.Count != nil || unsure.Readings.Parser.Under > 0, true)

	picked := u.why("view trees; select nbest 2; why")
	second := u.trees.ShownTree()
	equal(t, "the other tree", picked.Other, why.Yours)
	equal(t, "it has a reason", picked.Reason != "", true)
	_, inquiry := u.diagnosis.Asked()
	equal(t, "the picked tree mends it", inquiry.Mistake().MendedIn(second), true)
	sameScreen(t, "once reopened", saveAndScreen(u), reopen(u, config).screen())
}

func TestWhyByWords(t *testing.T) {
	config := Config{Model: must(english.Model()), Options: parsing.Options{Scorers: []string{"perceptron"}}}
	u := start(t, config)
	meant := u.why(`input We ate the soup with the spoon.; why "The soup with the spoon"`)
	equal(t, "the question", fmt.Sprint(meant.Kind, meant.Bracket), fmt.Sprint(why.Absent, parseval.Bracket{Label: "NP", Span: trees.Span{Start: 2, End: 7}}))
	has(t, meant.Readings.Parser.Text, "“ate”")
	has(t, meant.Readings.Gold.Text, "“the soup”")
	sameScreen(t, "once reopened", saveAndScreen(u), reopen(u, config).screen())
	equal(t, "words that are a phrase", u.why("why “the soup”").Kind, why.Present)
	u.fails(`why "the salad"`, "does not have")
	u.fails(`why "the"`, "2 times")
}

func TestARecurringChoiceListsItsWrongCasesAndItsRightOnes(t *testing.T) {
	config := trainedOn(t, writeTemp(t, "train.mrg", madeUp(1, 30, flatObject)))
	u := start(t, withSentences(config, madeUp(2, 2, nestedObject)+madeUp(3, 3, flatObject)+madeUp(4, 1, "(NP (NN %s))")))
	summary := shown[pane.Summary](u, pane.SummaryPane)
	equal(t, "the first summary", summary.Name, "choices")
	row := slices.IndexFunc(summary.Rows, func(r pane.SummaryRow) bool { return strings.Contains(r.Name, "an NML or flat") })
	equal(t, "wrong, chances and brackets", summary.Rows[row].Values, []float64{2, 5, 2})
	equal(t, "in training", summary.Rows[row].Training, "0 to 30")
	u.do("select summary %d; open summary", row+1)
	isRight := map[int]bool{}
	for _, s := range shown[pane.Sentences](u, pane.SentencesPane).Sentences {
		isRight[s.Number] = s.Right
	}
	equal(t, "the cases", isRight, map[int]bool{1: false, 2: false, 3: true, 4: true, 5: true})
	has(t, u.why("sentence 1; why").InFile, "2 of 5")
}

// The files of former-*.json are never made again: they stand for users' old ones.
func TestSessionsThatNameFormerPanesAndReasonsOpen(t *testing.T) {
	for name, want := range map[string]string{
		"rival": "why  repair ", "usage": "why  precedents ", "reasons": "corpus   reason=word,divided,slip,habit",
	} {
		config := Config{Model: must(english.Model()), Warn: func(text string) { t.Errorf("%s: it warned: %s", name, text) }}
		u := userOf(t, must(Open(t.Context(), filepath.Join("testdata", "former-"+name+".json"), config, false)))
		screen := u.screen()
		equal(t, name, fmt.Sprintf("%s %s %s %s", screen.View, screen.Layout.Focus, screen.Overlay, u.snapshot().Corpus.Filter), want)
		u.Close()
	}
}
