package sessions

import (
	"context"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/internal/breakpoint"
	"github.com/beamscope/beamscope/sessions/internal/content"
	"github.com/beamscope/beamscope/sessions/internal/corpus"
	"github.com/beamscope/beamscope/sessions/internal/cursor"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/scored"
	"github.com/beamscope/beamscope/trees"
)

// A command is one entry of the table that drives the prompt, scripts, help and the reference page.
type command struct {
	name, usage, help string
	run               handler
	offer             offer // may be nil
}

// refusedIf returns the command or, under a condition, one that only gives a refusal.
func (c command) refusedIf(condition bool, refusal error) command {
	if condition {
		c.run, c.offer = func(context.Context, arguments.Text) (result, error) { return result{}, refusal }, nil
	}
	return c
}

type handler func(ctx context.Context, args arguments.Text) (result, error)

type group struct {
	name     string
	commands []command
}

// ofPart makes a handler of a command that one part carries out alone.
func ofPart(run func(arguments.Text) (string, error)) handler {
	return func(_ context.Context, args arguments.Text) (result, error) { return told(run(args)) }
}

func toggle(flag *bool) handler {
	return func(context.Context, arguments.Text) (result, error) {
		*flag = !*flag
		return result{}, nil
	}
}

func quit(context.Context, arguments.Text) (result, error) { return result{quit: true}, nil }

// table returns the commands, bound to s and its parts. It does not look at them, so s may be nil.
func (s *debugger) table() []group {
	if s == nil {
		s = new(debugger)
	}
	here, first := offers{&s.cursor}, oneOf[string]
	panes := oneOf(pane.Names()...)
	filterTerms := func([]string) []string { return scored.Completions() }
	applyBranch := func(args arguments.Text) error { return s.corpus.Apply(args, s.Settings) }
	// stepping marks a command that needs the parser's steps or scores.
	stepping := func(c command) command {
		return c.refusedIf(s.parser != nil && !s.parser.Traits().Steps, contract.ErrNoSteps)
	}
	forPhrases := func(c command) command {
		return c.refusedIf(s.config.Model != nil && s.config.Model.BuildsArcs(), fmt.Errorf("%s is for phrase trees, and not for dependencies", c.name))
	}
	return []group{
		{"Moving", []command{
			stepping(command{"step", "[N]", "go forward one step, or N", s.step, nil}),
			stepping(command{"back", "[N]", "go back one step, or N", ofPart(s.cursor.Back), nil}),
			stepping(command{"goto", "N|end", "go to a step", ofPart(s.cursor.Jump), first("end")}),
			stepping(command{"word", "[N|+1|-1]", "go to where N words are read, or to the next or previous shift",
				ofPart(s.cursor.JumpToWord), nil}),
			stepping(command{"follow", "winner|gold|rival|repair", "step along that derivation, in the beam or not",
				s.follow, first("winner", "gold", "rival", "repair")}),
			stepping(command{"continue", "", "go forward to a breakpoint", s.runTo(1), nil}),
			stepping(command{"reverse", "", "go back to a breakpoint", s.runTo(-1), nil}),
			stepping(command{"break", "[CONDITION]", "set a breakpoint, or list them", s.addBreakpoint, here.condition}),
			stepping(command{"delete", "N|all", "delete a breakpoint", ofPart(s.breakpoints.Delete), first("all")}),
			{"find", "[TEXT]", "go to the next step, or row of the focused pane, that has the text", s.find(1), nil},
			{"findback", "[TEXT]", "the same, backwards", s.find(-1), nil},
		}},
		{"Sentences", []command{
			{"sentence", "N|+1|-1", "open a sentence, counted from 1", s.goToSentence, nil},
			{"input", "TEXT", "add a sentence: prose, word/TAG pairs, or a bracketed tree as gold",
				s.addSentences, nil},
			{"wrong", "", "open the next sentence that the parser gets wrong", s.nextWrong, nil},
			{"parser", "[NAME]", "switch to the model's next parser, or to the one named",
				s.switchParser, oneOf(parsing.Systems()...)},
		}},
		{"Looking", []command{
			{"view", "NAME|+1|-1", "show the step, search, trees, why or corpus view",
				s.switchView, oneOf(pane.Views...)},
			{"show", "PANE", "show one pane in full", s.showPane, panes},
			{"close", "", "close that pane, or the summary row that was opened", s.closeTop, nil},
			{"select", "PANE N|+1|-1", "select a row, counted from 1", s.selectRow, panes},
			{"open", "PANE", "open the selected row", s.openRow, panes},
			stepping(command{"versus", "[ACTION|none]", "choose what the selected action's features are compared with",
				ofPart(s.cursor.ChooseVersus), here.legalAction}),
			stepping(command{"legal", "ACTION", "say which rule bars an action here", s.whyNotLegal, here.action}),
			stepping(command{"pruned", "", "list or hide the best candidates that the beam cut", toggle(&s.showPruned), nil}),
			stepping(command{"binarized", "", "show trees as the parser builds them, or as they are scored", toggle(&s.binarized), nil}),
			{"beside", "[NAME]", "put gold, the original, the other or the winner beside the parse",
				s.chooseReference, first("gold", "original", "other", "winner")},
		}},
		{"Asking why", []command{
			{"why", `["WORDS"|[not] LABEL START END|other|+1|-1]`,
				"explain the selected error or reading, a phrase that you meant, or the parse from --against",
				s.askWhy, here.label},
			{"mistake", "[N|+1|-1]", "explain a mistake: one choice between two readings", s.askMistake, nil},
			stepping(command{"influence", "", "show which words favour the selected action over the one it is compared with",
				s.showInfluence, nil}),
			stepping(command{"evidence", "[TEMPLATE[=VALUE]]", "show what gold does in the training data where a feature fires",
				s.showEvidence, here.template}),
		}},
		{"What if", []command{
			stepping(command{"force", "[ACTION]", "take this action here, and decode the rest again",
				s.whatIf("force"), here.legalAction}),
			stepping(command{"ban", "[ACTION]", "decode again without this action here", s.whatIf("ban"), here.legalAction}),
			stepping(command{"require", "LABEL START END", "decode again with this bracket, or with the arc RELATION HEAD DEPENDENT", s.whatIf("require"), here.label}),
			stepping(command{"forbid", "LABEL START END", "decode again without this bracket or arc", s.whatIf("forbid"), here.label}),
			{"retag", "WORD TAG", "give a word, or the word at a position, another tag",
				s.whatIf("retag"), here.wordAndTag},
			{"replace", "WORD NEW", "put another word in its place", s.whatIf("replace"), here.word},
			stepping(command{"beam", "N", "decode again with this width", s.whatIf("beam"), nil}),
			stepping(command{"lambda", "SCORER X", "decode again with this λ", s.whatIf("lambda"), here.scorer}),
			stepping(command{"mute", "SCORER|TEMPLATE", "decode again without it", s.whatIf("mute"), here.scorerOrTemplate}),
			{"undo", "", "take back the last of these, or the last correction", s.undo, nil},
			stepping(command{"apply", "corpus|none", "try the branch's beam, λs and mutes on the listed sentences",
				s.changeCorpus(pane.SummaryPane, applyBranch), first("corpus", "none")}),
		}},
		{"Fixing", []command{
			forPhrases(command{"shrink", "", "make the sentence as short as it can be with the selected mistake, as a branch", s.shrink, nil}),
			forPhrases(command{"edit", "EDIT", "correct gold: " + editUsage + ", which adopts the other reading",
				s.editGold, first("add", "remove", "label", "tag", "take")}),
			forPhrases(command{"write", "", "put the corrections into the files that the trees came from", s.writeGold, nil}),
			forPhrases(command{"pin", "FILE", "add the selected mistake to a file of cases, for `beamscope test`", s.pin, nil}),
		}},
		{"Corpus", []command{
			{"filter", "[TERMS]", "keep the brackets that meet terms such as label=NP len>=10",
				s.changeCorpus(pane.SentencesPane, s.corpus.SetFilter), filterTerms},
			{"sort", "[ORDER]", "sort by number, f1, errors, length or against",
				s.changeCorpus(pane.SentencesPane, s.corpus.SetOrder), first(corpus.Orders...)},
			{"summary", "[NAME|+1|-1]", "sum up by choices, reasons, classes, labels, spans, rare, confusions, verdicts, " +
				"blame, against, influence or audit",
				s.changeCorpus(pane.SummaryPane, s.corpus.SetSummary), first(corpus.Summaries()...)},
		}},
		{"Keeping", []command{
			{"note", "[TEXT]", "write a note on this step, or remove it", s.setNote, nil},
			{"gold", "[undo]", "adopt the tree on screen as this sentence's gold tree, or take that back",
				s.adoptGold, first("undo")},
			{"save", "[FILE]", "save the session, for `beamscope debug FILE`", s.save, nil},
			{"export", "FORM FILE", exportHelp, s.export, first(exportForms()...)},
			{"restart", "", "start the program of --external again, and decode with it", s.restart, nil},
			{"help", "[COMMAND]", "list the commands, or explain one", s.help, s.offerCommand},
			{"quit", "", "end the session or the script", quit, nil},
		}},
	}
}

// An offer returns the words that can come next.
type offer func(typed []string) []string

// oneOf offers some words as the first argument, and nothing after it.
func oneOf[Word ~string](words ...Word) offer {
	return func(typed []string) []string { return firstOf(typed, words, func(w Word) string { return string(w) }) }
}

func firstOf[T any](typed []string, items []T, word func(T) string) []string {
	if len(typed) > 0 {
		return nil
	}
	return lists.Map(items, word)
}

// offers are those that depend on where the cursor is. Each method is an offer.
type offers struct{ at *cursor.Cursor }

// action offers every action of the parser.
func (o offers) action(typed []string) []string {
	return oneOf(o.at.Decoding().Profile.Actions...)(typed)
}

// legalAction offers the actions that are legal at the cursor, best first.
func (o offers) legalAction(typed []string) []string {
	moves, _ := o.at.Candidates()
	return firstOf(typed, moves, func(m contract.Move) string { return m.Action })
}

// label offers the labels of phrases, after "not" too.
func (o offers) label(typed []string) []string {
	if slices.Equal(typed, []string{"not"}) {
		typed = nil
	}
	return oneOf(o.at.Decoding().Labels()...)(typed)
}

// word offers the words of the sentence.
func (o offers) word(typed []string) []string {
	return firstOf(typed, o.at.Decoding().Tokens, func(t trees.Token) string { return t.Word })
}

// wordAndTag offers a word, and then a tag.
func (o offers) wordAndTag(typed []string) []string {
	if len(typed) == 1 {
		return o.at.Decoding().Model.TagSet()
	}
	return o.word(typed)
}

// scorer offers the parser's scorers.
func (o offers) scorer(typed []string) []string {
	return oneOf(o.at.Decoding().Parser.Options().Scorers...)(typed)
}

// template offers the templates of the features that fire at the cursor.
func (o offers) template(typed []string) []string {
	features := content.Step{At: o.at}.Features()
	return firstOf(typed, features.Features, func(f pane.Feature) string { return f.Template })
}

// scorerOrTemplate offers both.
func (o offers) scorerOrTemplate(typed []string) []string {
	return slices.Concat(o.scorer(typed), o.template(typed))
}

// condition offers a kind of breakpoint or an action, and then what that kind takes.
func (o offers) condition(typed []string) []string {
	if len(typed) == 0 {
		return slices.Concat(breakpoint.Names(), o.action(nil))
	}
	switch typed[0] {
	case "action":
		return o.action(typed[1:])
	case "word":
		return o.word(typed[1:])
	case "built", "lost":
		return o.label(typed[1:])
	case "feature":
		return o.template(typed[1:])
	}
	return nil
}
