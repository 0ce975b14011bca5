package sessions

import (
	"path/filepath"
	"testing"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees"
)

func TestEverythingWorksOnTheInOrderAndTopDownParsers(t *testing.T) {
	t.Parallel()
	config, bank := trained(""), &trees.Treebank{}
	for _, s := range config.Sentences {
		bank.Trees = append(bank.Trees, s.Gold)
	}
	config.Model = must(parsing.Train(t.Context(), parsing.Training{
		Train: bank, Dev: &trees.Treebank{Trees: bank.Trees[:1]}, Scorers: []string{"in-order", "top-down"}, Epochs: 1,
	}))
	config.ModelPath = filepath.Join(t.TempDir(), "two.model")
	if err := config.Model.Save(config.ModelPath); err != nil {
		t.Fatal(err)
	}
	u := start(t, config)
	u.fails("parser left-corner", "--scorers ssn")
	for _, parser := range []string{"in-order", "top-down"} {
		equal(t, "the parser", u.do("goto end").Status.Parser, parser)
		for _, name := range pane.Names() {
			u.do("show %s", name)
		}
		equal(t, "a breakpoint", u.do("delete all; goto 0; break action shift; continue").Status.Action, "shift")

		answer := u.why("wrong; why")
		checkSums(t, answer.Answer)
		equal(t, "influence on every word", len(answer.Influence), len(u.Tokens))
		verb, had := "require", u.Scored.Tree
		if answer.Kind == why.Extra {
			verb = "forbid"
		}
		u.do("%s %s %d %d", verb, answer.Label, answer.Start, answer.End)
		equal(t, "the what-if changes the tree", u.Scored.Tree.String() != had.String(), true)

		folder := t.TempDir()
		u.do("export markdown %s; save %s", filepath.Join(folder, "steps.md"), filepath.Join(folder, "session.json"))
		opened := must(Open(t.Context(), filepath.Join(folder, "session.json"), config, false))
		equal(t, "the saved branch's tree", opened.now.Scored.Tree.String(), u.Scored.Tree.String())
		opened.Close()
		u.do("undo; parser")
	}
}
