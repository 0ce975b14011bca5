package sessions

import (
	"path/filepath"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/testmodel"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

func TestEveryWhatIfAndItsUndo(t *testing.T) {
	for _, c := range []struct {
		weight  testmodel.Weight
		step    int
		command string
		mends   bool
	}{
		{testmodel.Misled, 1, "force unary-np", true},
		{testmodel.Misled, 1, "ban shift", true},
		{testmodel.Hasty, 0, "require NP 2 4", true},
		{testmodel.Hasty, 0, "forbid VP 1 3", true},
		{testmodel.Hasty, 3, "beam 2", true},
		{testmodel.Hasty, 0, "mute s1.cat", false},
		{testmodel.Hasty, 0, "mute perceptron", false},
		{testmodel.Hasty, 0, "lambda perceptron -1", false},
		{testmodel.Hasty, 0, "retag a nn", false},
	} {
		u := start(t, weighted(t, 1, c.weight))
		u.do("goto %d; view trees", c.step)
		before, tree := u.screen(), u.Scored.Tree.String()
		status := u.do("%s", c.command).Status
		equal(t, c.command+" changes the tree", u.Scored.Tree.String() != tree, true)
		equal(t, c.command+" mends it", *status.F1 == 100, c.mends)
		equal(t, "the original's F1", *status.WasF1, *before.Status.F1)
		equal(t, "the tree beside", shown[pane.Tree](u, pane.ReferencePane).Brackets, tree)
		u.do("undo")
		sameScreen(t, "after undoing "+c.command, before, u.screen())
	}
}

func TestImpossibleWhatIfs(t *testing.T) {
	u := start(t, weighted(t, 4))
	u.do("require NP 2 4")
	for line, reason := range map[string]string{
		"require VP 1 3": "rule each other out", "require PP 0 2": "no label PP", "force finish": "the stack is empty", "ban shift": "no derivation",
		"beam 0": "at least 1", "beam 99999": "limits", "lambda bo1 2": "no scorer", "lambda perceptron NaN": "a number",
		"mute s5.word": "no scorer or template", "retag cat NN": "not a word", "retag dog XX": "DT NN NNP", "parser": "--scorers in-order",
	} {
		u.fails(line, reason)
	}
}

func TestReplaceParsesAsIfTheSentenceWereTyped(t *testing.T) {
	for _, system := range systems {
		u := start(t, trained(system))
		u.do("input Mary has the train .")
		want := u.Scored.Tree.String()
		u.do("sentence 1; replace John Mary; replace a the; replace dog train")
		equal(t, "the tree", shown[pane.Tree](u, pane.TreePane).Brackets, want)
		for _, parse := range shown[pane.NBest](u, pane.NBestPane).Parses {
			equal(t, "an F1 for "+parse.Tree, parse.F1 != nil, true)
		}
		has(t, u.why("why not NP 0 2").Words, "Mary has")
		equal(t, "a tag outlasts a later replace", u.do("retag has DT; replace Mary She").Status.Tokens[1].Tag, "DT")
	}
}

func TestGoldOutlastsUndoUntilItIsTakenBack(t *testing.T) {
	u := start(t, weighted(t, 16))
	equal(t, "F1 on the branch", *u.do("forbid NP 0 1; gold").Status.F1, 100)
	equal(t, "the parse is wrong by the new gold", *u.do("undo").Status.F1 < 100, true)
	equal(t, "errors in the corpus", shown[pane.Sentences](u, pane.SentencesPane).Sentences[0].Errors > 0, true)
	has(t, u.do("undo").Message, "gold undo")
	equal(t, "F1 by the first gold", *u.do("gold undo").Status.F1, 100)
	second := shown[pane.NBest](u, pane.NBestPane).Parses[1].Tree
	u.do("view trees; select nbest 2; gold")
	equal(t, "the adopted tree", u.Gold.String(), second)
}

func TestAgainstAFileOutlastsChangesToTheSentences(t *testing.T) {
	config := weighted(t, 16, testmodel.Misled)
	config.Against = writeTemp(t, "other.mrg", testmodel.Gold)
	u := start(t, config)
	want := u.do("summary against").Content.(pane.Summary)
	equal(t, "brackets that each alone has right", want.Rows[0].Values, []float64{0, 1})
	u.do("view trees; replace dog cat; gold; input %s; view trees; sentence 1; undo", testmodel.Gold)
	equal(t, "the summary", u.do("summary against").Content.(pane.Summary), want)
	equal(t, "once this parse is gold", u.do("view trees; gold; summary against").Content.(pane.Summary).Rows[0].Values, []float64{1, 0})
	sameScreen(t, "once reopened", saveAndScreen(u), reopen(u, config).screen())
}

func TestApplyTriesABranchOnTheCorpus(t *testing.T) {
	u := start(t, weighted(t, 1, testmodel.Hasty))
	u.fails("apply corpus", "first try")
	has(t, u.do("beam 4; apply corpus").Content.(pane.Summary).Total, "the branch has 100.00")
	equal(t, "rows once dropped", len(u.do("apply none").Content.(pane.Summary).Rows), 0)
}

func TestExportSparesOtherFiles(t *testing.T) {
	u, theirs, ours := start(t, weighted(t, 16)), writeTemp(t, "train.mrg", "(NP (NN work))\n"), filepath.Join(t.TempDir(), "mended.mrg.gz")
	u.fails("export treebank "+ours, "no tree has been adopted")
	u.do("forbid NP 0 1; gold; export treebank %s; undo; gold; export treebank %[1]s", ours)
	equal(t, "the treebank", must(trees.ReadTreebank(ours, trees.ReadOptions{})).Trees[0].String(), testmodel.Gold)
	has(t, u.do("export treebank %s", theirs).Message, "train.mrg. Wrote 1 tree")
	has(t, u.do("save %s", theirs).Message, "train-2.mrg. Saved.")
	start(t, weighted(t, 16)).do("gold; export treebank %s", ours) // a script can run again
	equal(t, "the files beside it", len(must(filepath.Glob(filepath.Join(filepath.Dir(ours), "*")))), 1)
}
