package sessions

import (
	"context"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
)

// A survey is the state of the Corpus view.
type survey struct {
	corpus  *corpus.Corpus
	filter  scored.Filter // the user's own
	against second        // from Config.Against
	applied *trial        // stands in for it, if not nil
	surveyChoice
	selected int // a sentence's number, which holds still while rows come in
}

type surveyChoice struct {
	Order   string `json:"order"`
	Summary string `json:"summary"`
	Row     string `json:"row,omitempty"`   // the summary's selected row, by name
	Drill   string `json:"drill,omitempty"` // the filter of the row that was opened
}

func (s *Session) startSurvey() (err error) {
	s.survey.surveyChoice = surveyChoice{Order: corpus.Orders[0], Summary: corpus.Summaries()[0]}
	if s.survey.filter, err = scored.ParseFilter(s.config.Where); err != nil {
		return err
	}
	s.resetCorpus()
	return nil
}

// resetCorpus forgets every result, as when the parser changes.
func (s *Session) resetCorpus() {
	s.background.stop(corpusTask)
	threads := s.parser.Options().Threads
	if s.config.Interactive && s.config.Options.Threads == 0 {
		threads-- // one core is for the keys
	}
	s.survey.applied = nil
	s.survey.corpus = &corpus.Corpus{Model: s.config.Model, Parser: s.parser, Source: corpus.FromParser(s.parser, trace.Settings{}), Threads: threads}
	s.syncCorpus()
}

// syncCorpus tells the corpus of sentences that are new, or have another gold tree.
func (s *Session) syncCorpus() {
	s.background.stop(corpusTask)
	sentences := make([]input.Sentence, len(s.sentences))
	for i, sentence := range s.sentences {
		sentences[i] = sentence.inCorpus()
	}
	s.survey.corpus = s.survey.corpus.With(sentences)
}

// listFilter is the user's filter, narrowed by the summary row that was opened.
func (s *Session) listFilter() scored.Filter {
	filter, err := scored.ParseFilter(s.survey.filter.String() + " " + s.survey.Drill)
	if err != nil {
		return s.survey.filter
	}
	return filter
}

// fillCorpus parses what is left to parse, and then diagnoses errors if the view asks about verdicts.
func (s *Session) fillCorpus(ctx context.Context) error {
	c, other, filter := s.survey.corpus, s.second(), s.survey.filter
	verdicts := corpus.NeedsVerdicts(s.survey.Summary) || s.listFilter().Scope() == scored.OfDiagnosis
	return s.background.start(ctx, corpusTask, func(ctx context.Context, report func(pane.Progress)) error {
		reportAs := func(task string) corpus.Report {
			return func(done, total int, _ []pane.Why) error {
				report(pane.Progress{Task: task, Done: done, Total: total})
				return nil
			}
		}
		wanted := func(index int) bool {
			_, listed := slices.BinarySearch(other.only, index)
			return listed || other.only == nil
		}
		if err := c.Parse(ctx, other.source, wanted, reportAs("parsing")); err != nil || !verdicts {
			return err
		}
		return c.Diagnose(ctx, filter, corpus.Remedies{}, reportAs("diagnosing"))
	})
}

// changeSurvey makes a command that changes the Corpus view, and shows one of its panes.
func (s *Session) changeSurvey(shown pane.Name, change func(args arguments) error) handler {
	return func(ctx context.Context, args arguments) (result, error) {
		if err := change(args); err != nil {
			return result{}, err
		}
		s.view, s.overlay = pane.CorpusView, ""
		if err := s.fillCorpus(ctx); err != nil {
			return result{}, err
		}
		return result{content: s.pane(shown)}, nil
	}
}

func (s *Session) setFilter(args arguments) error {
	filter, err := scored.ParseFilter(args.text)
	if err == nil {
		s.survey.filter, s.survey.Drill, s.survey.selected = filter, "", 0
	}
	return err
}

func (s *Session) setOrder(args arguments) error {
	orders := corpus.Orders
	if s.second().source == nil {
		orders = orders[:len(orders)-1]
	}
	order, err := args.among(orders, s.survey.Order)
	if err == nil {
		s.survey.Order, s.survey.selected = order, 0
	}
	return err
}

func (s *Session) setSummary(args arguments) error {
	name, err := args.among(corpus.Summaries(), s.survey.Summary)
	if err == nil {
		s.survey.Summary, s.survey.Row, s.survey.Drill = name, "", ""
	}
	return err
}

func (s *Session) sentenceList() pane.Sentences {
	sentences, results := s.survey.corpus.Results()
	filter := s.listFilter()
	list := pane.Sentences{Filter: filter.String(), Sort: s.survey.Order, Against: s.second().name, Sentences: corpus.List(sentences, results, filter, s.survey.Order)}
	list.Selected = min(max(0, slices.IndexFunc(list.Sentences, func(row pane.Sentence) bool { return row.Number == s.survey.selected })), len(list.Sentences)-1)
	return list
}

func (s *Session) summary() pane.Summary {
	_, results := s.survey.corpus.Results()
	return s.summarize(s.survey.Summary, results)
}

func (s *Session) summarize(name string, results []*scored.Sentence) pane.Summary {
	summary := corpus.Summarize(name, results, s.survey.filter, s.config.Model.Params())
	summary.Selected = min(max(0, slices.IndexFunc(summary.Rows, func(row pane.SummaryRow) bool { return row.Name == s.survey.Row })), len(summary.Rows)-1)
	if other := s.second().name; other != "" {
		summary.Total = strings.Replace(summary.Total, "the other", other, 1)
	}
	if !slices.ContainsFunc(s.sentences, func(x *sentence) bool { return x.Gold != nil }) {
		summary.Empty = "These sentences have no gold trees, so there is nothing to score. Debug a treebank to see its errors here."
	}
	return summary
}

// openListed opens a sentence of the list at its first error that passes the filter.
func (s *Session) openListed(ctx context.Context, row pane.Sentence) (result, error) {
	if err := s.open(ctx, row.Number-1); err != nil {
		return result{}, err
	}
	s.view, s.overlay, s.survey.selected = pane.TreesView, "", row.Number
	if row.First == nil || s.original != nil {
		return result{}, s.enterView(ctx)
	}
	if err := s.ask(ctx, *row.First); err != nil {
		return result{}, err
	}
	s.view = pane.WhyView
	return result{content: s.inquiry.why()}, nil
}
