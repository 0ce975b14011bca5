package sessions

import (
	"context"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/scored"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
)

// A command is one entry of the table that drives the prompt, scripts, help and the reference page.
type command struct {
	name, usage, help string
	run               handler
	// offer returns the words that can follow those typed so far. It may be nil.
	offer func(typed []string) []string
}

type handler func(ctx context.Context, args arguments) (result, error)

type group struct {
	name     string
	commands []command
}

// table returns the commands, bound to s. It does not look at s, which may be nil.
func (s *Session) table() []group {
	return []group{
		{"Moving", []command{
			{"step", "[N]", "go forward one step, or N", s.stepBy(1), nil},
			{"back", "[N]", "go back one step, or N", s.stepBy(-1), nil},
			{"goto", "N|end", "go to a step", s.jump, first("end")},
			{"word", "[N|+1|-1]", "go to where N words are read, or to the next or previous shift", s.byWord, nil},
			{"follow", "winner|gold|rival", "step along that derivation, in the beam or not", s.follow, first("winner", "gold", "rival")},
			{"continue", "", "go forward to a breakpoint", s.runTo(1), nil},
			{"reverse", "", "go back to a breakpoint", s.runTo(-1), nil},
			{"break", "[CONDITION]", "set a breakpoint, or list them", s.addBreakpoint, s.offerCondition},
			{"delete", "N|all", "delete a breakpoint", s.deleteBreakpoint, first("all")},
			{"find", "[TEXT]", "go to the next step, or row of the focused pane, that has the text", s.find(1), nil},
			{"findback", "[TEXT]", "the same, backwards", s.find(-1), nil},
		}},
		{"Sentences", []command{
			{"sentence", "N|+1|-1", "open a sentence, counted from 1", s.goToSentence, nil},
			{"input", "TEXT", "add a sentence: prose, word/TAG pairs, or a bracketed tree as gold", s.addSentences, nil},
			{"wrong", "", "open the next sentence that the parser gets wrong", s.nextWrong, nil},
			{"parser", "[NAME]", "switch between shift-reduce and left-corner", s.switchParser, first(string(parsing.ShiftReduce), string(parsing.LeftCorner))},
		}},
		{"Looking", []command{
			{"view", "NAME|+1|-1", "show the step, search, trees, why or corpus view", s.switchView, first("step", "search", "trees", "why", "corpus")},
			{"show", "PANE", "show one pane in full", s.showPane, first(paneNames()...)},
			{"close", "", "close that pane, or the summary row that was opened", s.closeTop, nil},
			{"select", "PANE N|+1|-1", "select a row, counted from 1", s.selectRow, first(paneNames()...)},
			{"open", "PANE", "open the selected row", s.openRow, first(paneNames()...)},
			{"versus", "[ACTION|none]", "choose what the selected action's features are compared with", s.chooseVersus, s.offerLegal},
			{"legal", "ACTION", "say which rule bars an action here", s.whyNotLegal, s.offerAction},
			{"pruned", "", "list or hide the best candidates that the beam cut", s.togglePruned, nil},
			{"binarized", "", "show trees as the parser builds them, or as they are scored", s.toggleBinarized, nil},
			{"beside", "[NAME]", "put gold, the original, the other or the winner beside the parse", s.chooseReference, first("gold", "original", "other", "winner")},
		}},
		{"Asking why", []command{
			{"why", "[[not] LABEL START END|+1|-1]", "explain a bracket, or the selected, next or previous error", s.askWhy, s.offerLabel},
			{"evidence", "[TEMPLATE[=VALUE]]", "show what gold does in the training data where a feature fires", s.showEvidence, s.offerFeature},
		}},
		{"What if", []command{
			{"force", "[ACTION]", "take this action here, and decode the rest again", s.whatIf("force", s.readAction), s.offerLegal},
			{"ban", "[ACTION]", "decode again without this action here", s.whatIf("ban", s.readAction), s.offerLegal},
			{"require", "LABEL START END", "decode again with this bracket", s.whatIf("require", s.readBracket), s.offerLabel},
			{"forbid", "LABEL START END", "decode again without this bracket", s.whatIf("forbid", s.readBracket), s.offerLabel},
			{"retag", "WORD TAG", "give a word, or the word at a position, another tag", s.whatIf("retag", s.readWord), s.offerWordAndTag},
			{"replace", "WORD NEW", "put another word in its place", s.whatIf("replace", s.readWord), s.offerWord},
			{"beam", "N", "decode again with this width", s.whatIf("beam", readBeam), nil},
			{"lambda", "SCORER X", "decode again with this λ", s.whatIf("lambda", readLambda), s.offerScorer},
			{"mute", "SCORER|TEMPLATE", "decode again without it", s.whatIf("mute", s.readMute), s.offerMutable},
			{"undo", "", "take back the last of these", s.undo, nil},
			{"apply", "corpus|none", "try the branch's beam, λs and mutes on the listed sentences", s.changeSurvey(pane.SummaryPane, s.applyBranch), first("corpus", "none")},
		}},
		{"Corpus", []command{
			{"filter", "[TERMS]", "keep the brackets that meet terms such as label=NP len>=10", s.changeSurvey(pane.SentencesPane, s.setFilter), func([]string) []string { return scored.Completions() }},
			{"sort", "[ORDER]", "sort by number, f1, errors, length or against", s.changeSurvey(pane.SentencesPane, s.setOrder), first(corpus.Orders...)},
			{"summary", "[NAME|+1|-1]", "sum up by classes, labels, spans, rare, confusions, verdicts, blame or against", s.changeSurvey(pane.SummaryPane, s.setSummary), first(corpus.Summaries()...)},
		}},
		{"Keeping", []command{
			{"note", "[TEXT]", "write a note on this step, or remove it", s.setNote, nil},
			{"gold", "[undo]", "adopt the tree on screen as this sentence's gold tree, or take that back", s.adoptGold, first("undo")},
			{"save", "[FILE]", "save the session, for `beamscope debug FILE`", s.save, nil},
			{"export", "FORM FILE", exportHelp, s.export, first(exportForms()...)},
			{"help", "[COMMAND]", "list the commands, or explain one", s.help, s.offerCommand},
			{"quit", "", "end the session or the script", func(context.Context, arguments) (result, error) { return result{quit: true}, nil }, nil},
		}},
	}
}
