// Package wording puts a diagnosis into plain sentences. It works nothing out: all that it says is in the pane.Why.
package wording

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/trees"
)

// WidestBeam is the widest beam that is tried on a search error.
const WidestBeam = 1024

// A Teller words one diagnosis.
type Teller struct {
	pane.Why
	Tokens, GoldTokens []trees.Token
	Profile            contract.Profile
	Again              bool // the question is why the tree has no further copy of a bracket
}

// Explanation says what is wrong, what the cause is, and what to try.
func (t Teller) Explanation() string {
	sentences := []string{t.question()}
	switch {
	case len(t.Findings) > 0:
		sentences = append(sentences, t.Findings[0].Text, t.advice(), t.tagAfterAll(), t.searchTooErred())
	case t.Verdict == pane.Unreachable:
		sentences = append(sentences, fmt.Sprintf("No legal derivation does otherwise: %s.", t.NoRival))
	case t.Contest == nil:
		sentences = append(sentences, fmt.Sprintf("There is no rival to compare it with: %s.", t.NoRival))
	default:
		sentences = append(sentences, Preference(t.Why))
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

var kindPhrases = map[pane.Kind]string{
	pane.KindMissing: "is missing", pane.KindExtra: "is extra",
	pane.KindAbsent: "is not in the tree", pane.KindPresent: "is in the tree",
}

var goQuoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// withCurlyQuotes gives the description of an error class's cause the quotation marks of the text round it.
func withCurlyQuotes(cause string) string {
	return goQuoted.ReplaceAllStringFunc(cause, func(quoted string) string {
		if words, err := strconv.Unquote(quoted); err == nil {
			return "“" + words + "”"
		}
		return quoted
	})
}

// question states the mistake, or else what is asked about.
func (t Teller) question() string {
	phrase := kindPhrases[t.Kind]
	switch {
	// A cause describes the tree once costlier mistakes are mended, which for a lone bracket may be far from this one.
	case len(t.Brackets) > 1 || strings.Contains(t.Cause, " belongs "):
		return withCurlyQuotes(t.Cause) + "."
	case t.Again:
		phrase = "is in the tree, but has no further copy"
	}
	return fmt.Sprintf("%s “%s” %s.", t.Label, t.Words, phrase)
}

// Preference says which of the two trees the model prefers, and by how much.
func Preference(why pane.Why) string {
	other, margin := "rival", 0.0
	if why.RepairMargin != nil {
		other, margin = why.Other, *why.RepairMargin
	} else if why.Contest != nil {
		margin = why.Margin
	}
	switch {
	case margin == 0:
		return fmt.Sprintf("The model scores its parse and the %s alike.", other)
	case margin < 0:
		return fmt.Sprintf("The model prefers the %s, by %s.", other, Points(-margin))
	}
	text := fmt.Sprintf("The model prefers its parse to the %s by %s", other, Points(margin))
	// Where mistakes hang together, a repair of just one is an odd tree, and overstates how sure the model is.
	if c := why.Contest; c != nil && len(c.Breaks) == 0 && len(c.Mends) > len(why.Brackets) && 0 <= c.Margin && 2*c.Margin < margin {
		text += ", but to a tree that mends more by only " + Points(c.Margin)
	}
	return text + "."
}

// Points writes a difference of scores, with as many decimals as matter.
func Points(value float64) string {
	if math.Abs(value) < 1 {
		return fmt.Sprintf("%.2f", value)
	}
	return fmt.Sprintf("%.1f", value)
}

// SearchError says how the beam lost a tree that is ahead of the winner by lead.
func SearchError(why pane.Why, lead float64, lost pane.Lost) string {
	fate := fmt.Sprintf("the beam cut that one at step %d, at rank %s", lost.Step, prose.Number(lost.Rank))
	if lost.Stopped {
		fate = fmt.Sprintf("the search stopped at step %d, with that one unfinished at rank %d", lost.Step, lost.Rank)
	}
	better := "mends this"
	if why.Mistake == 0 {
		better = "does otherwise"
	}
	return fmt.Sprintf("The search is at fault: a tree that %s scores %s higher, but %s.", better, Points(lead), fate)
}

// advice says what to try and, once it has been tried, what comes of it.
func (t Teller) advice() string {
	try, trial := t.Findings[0].Try, t.Trial
	switch {
	case try == "":
		return ""
	case trial == nil:
		return fmt.Sprintf("Try :%s.", try)
	}
	verb := choose(t.Mistake == 0, "change", "mend")
	text := fmt.Sprintf("Try :%s, which %ss it", try, verb)
	switch {
	case !trial.Mends:
		text = fmt.Sprintf("The what-if :%s is not enough to %s it", try, verb)
	case len(trial.AlsoMends) > 0 && t.Mistake > 0:
		text += " and " + prose.Count(len(trial.AlsoMends), "other mistake")
	}
	switch {
	case trial.F1 == nil:
		return text + "."
	case *trial.F1 == *trial.WasF1:
		return fmt.Sprintf("%s, and leaves F1 at %.1f.", text, *trial.F1)
	case *trial.F1 < *trial.WasF1 && trial.Mends && t.Mistake > 0:
		return fmt.Sprintf("%s, but breaks other brackets: F1 falls from %.1f to %.1f.", text, *trial.WasF1, *trial.F1)
	}
	return fmt.Sprintf("%s, and takes F1 from %.1f to %.1f.", text, *trial.WasF1, *trial.F1)
}

// searchTooErred accounts for a verdict of a search error, when no better tree mends all of the mistake.
func (t Teller) searchTooErred() string {
	if t.Verdict != pane.Search || t.Reason == pane.SearchReason {
		return ""
	}
	const text = "The search also missed a tree that scores %s higher, and mends only a part of this."
	return fmt.Sprintf(text, Points(-t.Margin))
}

// tagAfterAll points to a wrong tag that the test of tags has missed. One tag can cause several
// mistakes at once, and then a tree that mends just one of them loses even with the right tag.
func (t Teller) tagAfterAll() string {
	if t.Tags == nil || t.Tags.Word == nil || t.Reason == pane.TagReason || t.Reason == pane.SearchReason {
		return ""
	}
	const text = "Check the tag of “%s” too: a new search after :retag %d %s mends this bracket."
	return fmt.Sprintf(text, t.Tokens[*t.Tags.Word].Word, *t.Tags.Word, t.Tags.Tag)
}

// Dissenters returns the parts of the score that prefer the repair.
func Dissenters(why pane.Why, parts []string) []string {
	return slices.DeleteFunc(slices.Clone(parts), func(name string) bool { return why.RepairSplit.Scorers[name] > -0.005 })
}

// Blame returns the template whose features together add most to a margin. The bias, and
// what comes of the derivations' lengths, say nothing of the sentence, and so are never blamed.
func Blame(features []pane.FeatureShare) (template string, share float64) {
	sums := map[string]float64{}
	for _, feature := range features {
		if feature.Value != "" {
			sums[feature.Template] += feature.Delta
		}
	}
	for _, feature := range features {
		if sums[feature.Template] > share {
			template, share = feature.Template, sums[feature.Template]
		}
	}
	return template, share
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
