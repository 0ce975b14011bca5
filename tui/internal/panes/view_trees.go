package panes

import (
	"slices"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

var treesView = View{
	Name: pane.TreesView, Title: "Trees",
	first:   []pane.Name{pane.TreePane, pane.ReferencePane},
	plain:   &plainTrees,
	focus:   treesFocus,
	arrange: arrangeTrees,
	keys: keyGroup{"In Trees", []Key{
		runs(otherSentenceKey, "sentence +1"),
		runs(keys.Left, "sentence -1"),
		runs(besideKey, "beside"),
		runs(binarizedKey, "binarized"),
		runs(rerankerKey, "show reranker"),
	}},
	hints: treesHints,
}

var (
	otherSentenceKey = keys.Right.WithHelp("→ ←", "open the next or previous sentence").WithHint("←→", "sentence")
	besideKey        = keys.New("o").WithHelp("o", "put another tree beside the parse").WithHint("o", "beside")
	binarizedKey     = keys.New("t").WithHint("t", "binarized").
				WithHelp("t", "show the trees as the parser builds them, binarized")
	rerankerKey = keys.New("r").WithHint("r", "reranker").
			WithHelp("r", "show what the reranker read of the selected n-best parse")
)

func treesFocus(screen pane.Screen) pane.Name {
	if screen.Status.F1 == nil {
		return pane.NBestPane
	}
	return pane.ErrorsPane
}

func treesHints(s State) []keys.Binding {
	return slices.Concat(undoHints(s), paneHints(s), []keys.Binding{
		otherSentenceKey, keys.NextPane, binarizedKey, besideKey,
		rerankerKey.If(s.Focus != pane.NBestPane && reranked(s.Screen)),
		keys.NextView, parserHint(s), keys.SelectWords,
	})
}

// arrangeTrees gives the parse and the n-best list the room that a sentence with no gold tree leaves.
func arrangeTrees(s State, room Room) []Band {
	width, height := room.Width, room.Height
	lists := min(max(height/4, 4)+2, height/2)
	nbest := max(width/3, 29)
	if s.Status.F1 == nil {
		nbest = width * 2 / 3
	}
	pictures := halves(pane.TreePane, pane.ReferencePane, width)
	_, noReference := s.Panes[pane.ReferencePane].(pane.Text)
	if noReference && s.Focus != pane.ReferencePane {
		pictures = []Slot{{pane.TreePane, width, []pane.Name{pane.ReferencePane}}}
	}
	return []Band{
		band(height-lists, pictures...),
		band(lists, slot(pane.ErrorsPane, width-nbest), slot(pane.NBestPane, nbest)),
	}
}
