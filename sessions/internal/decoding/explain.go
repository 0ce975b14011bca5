package decoding

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
)

var kindPhrases = map[pane.Kind]string{
	pane.KindMissing: "is missing", pane.KindExtra: "is extra",
	pane.KindAbsent: "is not in the tree", pane.KindPresent: "is in the tree",
}

func subject(e pane.Error) string { return fmt.Sprintf("%s “%s”", e.Label, e.Words) }

func explainNoRival(why pane.Why, cause string) string {
	outcome := "No legal derivation does otherwise"
	if why.Verdict == pane.Unknown {
		outcome = "There is no rival to compare it with"
	}
	return fmt.Sprintf("%s %s. %s: %s.", subject(why.Error), kindPhrases[why.Kind], outcome, cmp.Or(cause, "none was found"))
}

// explain says in plain words what happened to a bracket that has a rival.
func (d *Decoding) explain(why pane.Why) string {
	with := "without"
	if wantsMore(why.Kind) {
		with = "with"
	}
	text := fmt.Sprintf("%s %s. ", subject(why.Error), kindPhrases[why.Kind])
	switch lost := why.Lost; {
	case lost == nil:
		text += fmt.Sprintf("The model prefers this tree by %.2f to the best one %s it. ", why.Margin, with)
	case lost.Stopped:
		text += fmt.Sprintf("The model prefers a tree %s it by %.2f, but the search stopped at step %d, with that one unfinished at rank %d. ", with, -why.Margin, lost.Step, lost.Rank)
	default:
		text += fmt.Sprintf("The model prefers a tree %s it by %.2f, but the beam cut that one at step %d, at rank %s. ", with, -why.Margin, lost.Step, prose.Number(lost.Rank))
	}
	text += fmt.Sprintf("They part at step %d, where %s beat %s", why.Parting.Step, why.Parting.Winner, why.Parting.Rival)
	if why.Verdict == pane.Model {
		text += chiefCause(why.Contest, d.Profile.Featured)
	}
	return text + "."
}

// chiefCause names the part with the largest share of the margin, and its own largest share.
func chiefCause(c *pane.Contest, featured string) string {
	part := slices.MaxFunc(c.Parts, func(a, b string) int { return cmp.Compare(c.Scorers[a], c.Scorers[b]) })
	if i := slices.IndexFunc(c.Features, func(f pane.FeatureShare) bool { return f.Delta > 0 }); i >= 0 && part == featured {
		f := c.Features[i]
		return fmt.Sprintf(". The %s leans most, chiefly through %s (%+.2f)", part, FeatureName(f.Template, f.Value), f.Delta)
	}
	if i := slices.IndexFunc(c.Tokens, func(t pane.TokenShare) bool { return t.Delta > 0 && t.Scorer == part }); i >= 0 {
		return fmt.Sprintf(". %s leans most, chiefly through the token %s (%+.2f)", part, c.Tokens[i].Token, c.Tokens[i].Delta)
	}
	return fmt.Sprintf(". Most of the margin is in the %s probabilities (%+.2f)", part, c.Scorers[part])
}

// FeatureName writes a feature as "s0.word·q0.word = man·with".
func FeatureName(template, value string) string {
	return strings.TrimSuffix(template+" = "+value, " = ")
}

// details returns the lines that follow the explanation.
func (d *Decoding) details(why pane.Why) []pane.Detail {
	details := []pane.Detail{{Name: "margin", Text: marginDetail(why)}, {Name: "decided", Text: decisionDetail(why)}}
	add := func(name, text string) {
		if text != "" {
			details = append(details, pane.Detail{Name: name, Text: text})
		}
	}
	add("beam", widthDetail(why.Lost))
	add("tags", d.tagsDetail(why.Tags))
	if opinion := why.SecondOpinion; opinion != nil {
		add("SSN", fmt.Sprintf("the left-corner model prefers the %s, by %.2f", choose(*opinion >= 0, "winner", "rival"), math.Abs(*opinion)))
	}
	if d.Gold != nil {
		add("rival", fmt.Sprintf("%smends %s; breaks %s", choose(why.RivalIsGold, "is gold: it ", ""), listErrors(why.Mends), listErrors(why.Breaks)))
	}
	add("cause", why.Cause)
	return details
}

func marginDetail(why pane.Why) string {
	var shares, dissenters []string
	for _, name := range why.Parts {
		shares = append(shares, fmt.Sprintf("%s %+.2f", name, why.Scorers[name]))
		if why.Scorers[name] < 0 {
			dissenters = append(dissenters, name)
		}
	}
	text := fmt.Sprintf("%+.2f = %s", why.Margin, strings.Join(shares, "  "))
	switch {
	case why.Verdict != pane.Model || len(why.Parts) == 1:
		return text
	case len(dissenters) == 0:
		return text + "; none prefers the rival"
	case why.Class != "":
		return text + "; " + prose.List(dissenters) + " had it right"
	}
	return text + "; " + prose.List(dissenters) + " would take the rival"
}

func decisionDetail(why pane.Why) string {
	step := why.Decisive
	return fmt.Sprintf("at step %d, where %s %s; the rival has %s there", step.Step, step.Winner,
		choose(wantsMore(why.Kind), "gave the bracket up", "committed to the bracket"), cmp.Or(step.Rival, "finished"))
}

func widthDetail(lost *pane.Lost) string {
	switch {
	case lost == nil || lost.Width == nil:
		return ""
	case *lost.Width == 0:
		return fmt.Sprintf("no width up to %d mends it", widestRemedy)
	}
	return fmt.Sprintf("a width of %d mends it: try :beam %d", *lost.Width, *lost.Width)
}

func (d *Decoding) tagsDetail(tags *pane.Tags) string {
	switch {
	case tags == nil:
		return ""
	case tags.Wrong == 0:
		return "all are right, so the tagger is not to blame"
	case !tags.Mend:
		return fmt.Sprintf("%s wrong, but gold tags would not mend it", choose(tags.Wrong == 1, "1 is", fmt.Sprintf("%d are", tags.Wrong)))
	case tags.Word == nil:
		return fmt.Sprintf("gold tags mend it, though none of the %d wrong ones does alone", tags.Wrong)
	}
	token := d.Tokens[*tags.Word]
	return fmt.Sprintf("gold tags mend it: “%s” is %s, not %s; try :retag %d %s", token.Word, tags.Tag, token.Tag, *tags.Word, tags.Tag)
}

func listErrors(errors []pane.Error) string {
	if len(errors) == 0 {
		return "nothing"
	}
	names := make([]string, len(errors))
	for i, e := range errors {
		names[i] = fmt.Sprintf("%s %d-%d", e.Label, e.Start, e.End)
	}
	const spelt = 3
	if len(names) > spelt {
		names = append(names[:spelt-1], fmt.Sprintf("%d more", len(names)-spelt+1))
	}
	return prose.List(names)
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}
