package panes

import (
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
)

var corpusView = View{
	Name: pane.CorpusView, Title: "Corpus", WholeCorpus: true,
	arrange: arrangeCorpus,
	keys: keyGroup{"In Corpus", []Key{
		runs(otherSummaryKey, "summary +1"),
		runs(keys.Left, "summary -1"),
		runs(reasonsKey, "summary reasons"),
		{filterKey, editFilter},
		runs(sortKey, "sort"),
	}},
	hints: func(s State) []keys.Binding {
		return []keys.Binding{
			otherSummaryKey, keys.Down, keys.Enter, reasonsKey, filterKey, keys.NextPane, sortKey, unzoomHint(s),
			keys.NextView,
		}
	},
}

var (
	otherSummaryKey = keys.Right.WithHelp("→ ←", "show the next or previous summary").WithHint("←→", "summary")
	reasonsKey      = keys.New("r").WithHelp("r", "sum up the mistakes by reason").WithHint("r", "reasons")
	filterKey       = keys.New("f").WithHelp("f", "filter, as in label=NP len>=10").WithHint("f", "filter")
	sortKey         = keys.New("o").WithHelp("o", "sort the sentences another way").WithHint("o", "sort")
)

func editFilter(s State) Request {
	list, _ := s.Panes[pane.SentencesPane].(pane.Sentences)
	return Request{Prompt: "filter " + list.Filter}
}

func arrangeCorpus(s State, room Room) []Band {
	rows := 11
	if summary, ok := s.Panes[pane.SummaryPane].(pane.Summary); ok {
		rows = max(rows, len(summary.Rows))
	}
	top := min(rows+1+trim, room.Height*2/3)
	return []Band{
		band(top, slot(pane.SummaryPane, room.Width)),
		band(room.Height-top, slot(pane.SentencesPane, room.Width)),
	}
}
