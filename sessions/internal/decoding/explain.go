package decoding

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/pane"
	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
)

var kindPhrases = map[pane.Kind]string{
	pane.KindMissing: "is missing", pane.KindExtra: "is extra",
	pane.KindAbsent: "is not in the tree", pane.KindPresent: "is in the tree",
}

// lead states what is asked about.
func lead(e pane.Error, limit trace.Limit) string {
	phrase := kindPhrases[e.Kind]
	if e.Kind == pane.KindAbsent && limit.AtLeast > 1 {
		phrase = "is in the tree, but has no further copy"
	}
	return fmt.Sprintf("%s “%s” %s. ", e.Label, e.Words, phrase)
}

func explainNoRival(why pane.Why, cause string) string {
	outcome := "No legal derivation does otherwise"
	if why.Verdict == pane.Unknown {
		outcome = "There is no rival to compare it with"
	}
	return fmt.Sprintf("%s: %s.", outcome, cmp.Or(cause, "none was found"))
}

// explain says in plain words what happened to a bracket that has a rival.
func (d *Decoding) explain(why pane.Why, m match) string {
	with := "without"
	if wantsMore(why.Kind) {
		with = "with"
	}
	var text string
	switch lost := why.Lost; {
	case lost == nil && why.Margin == 0:
		text = "The model scores this tree and the rival alike. "
	case lost == nil:
		text = fmt.Sprintf("The model prefers this tree by %.2f. ", why.Margin)
	case lost.Stopped:
		text = fmt.Sprintf("The model prefers a tree %s it by %.2f, but the search stopped at step %d, with that one unfinished at rank %d. ", with, -why.Margin, lost.Step, lost.Rank)
	default:
		text = fmt.Sprintf("The model prefers a tree %s it by %.2f, but the beam cut that one at step %d, at rank %s. ", with, -why.Margin, lost.Step, prose.Number(lost.Rank))
	}
	return text + d.parting(why.Contest, m)
}

// parting says how the two derivations part, and what put the winner ahead.
func (d *Decoding) parting(c *pane.Contest, m match) string {
	at := c.Parting
	text := fmt.Sprintf("They part at step %d, where %s ", at.Step, at.Winner)
	switch {
	case at.Delta > 0:
		text += fmt.Sprintf("beat %s by %.2f, chiefly through %s.", at.Rival, at.Delta, d.chiefCause(c, m))
	case at.Delta == 0:
		text += fmt.Sprintf("tied with %s.", at.Rival)
	default:
		text += fmt.Sprintf("trailed %s.", at.Rival)
	}
	// The parting is the story only if it makes up a good part of the margin.
	most := slices.MaxFunc(c.Steps, func(a, b pane.StepShare) int { return cmp.Compare(a.Delta, b.Delta) })
	if most.Step == at.Step || most.Delta <= 0 || at.Delta > 0 && 2*at.Delta >= c.Margin {
		return text
	}
	return fmt.Sprintf("%s The winner gains most at step %d, with %s.", text, most.Step, cmp.Or(most.Winner, "nothing left to do"))
}

// chiefCause names the scorer, or the feature, that most favours the winner where the two part.
func (d *Decoding) chiefCause(c *pane.Contest, m match) string {
	at := c.Parting
	part, feature := c.Parts[slices.Index(at.Parts, slices.Max(at.Parts))], d.chiefFeature(m, at)
	switch {
	case d.Profile.Featured == "":
		return "its " + part + " score"
	case feature == "":
		return part
	case part != d.Profile.Featured:
		return part + ", and among the features " + feature
	}
	return feature
}

// chiefFeature names the feature that most favours the winner's action where the two part, if any does.
// The bias says nothing of this sentence, so it is the last resort.
func (d *Decoding) chiefFeature(m match, at pane.StepShare) string {
	if d.Profile.Featured == "" {
		return ""
	}
	var name, bias string
	most, rival := 0.0, m.winner.Features(at.Step-1, at.Rival)
	for i, f := range m.winner.Features(at.Step-1, at.Winner) {
		switch delta := f.Weight - rival[i].Weight; {
		case f.Value == "" && delta > 0:
			bias = "the " + f.Template
		case delta > most:
			name, most = FeatureName(f.Template, f.Value), delta
		}
	}
	return cmp.Or(name, bias)
}

// FeatureName writes a feature as "s0.word·q0.word = man·with".
func FeatureName(template, value string) string {
	return strings.TrimSuffix(template+" = "+value, " = ")
}

// details returns the lines that follow the explanation.
func (d *Decoding) details(why pane.Why) []pane.Detail {
	details := []pane.Detail{{Name: "margin", Text: marginDetail(why)}, {Name: "decided", Text: d.decisionDetail(why)}}
	add := func(name, text string) {
		if text != "" {
			details = append(details, pane.Detail{Name: name, Text: text})
		}
	}
	add("beam", widthDetail(why.Lost))
	add("tags", d.tagsDetail(why.Tags))
	if opinion := why.SecondOpinion; opinion != nil {
		add("SSN", fmt.Sprintf("the left-corner model prefers the %s, by %.3g", choose(*opinion >= 0, "winner", "rival"), math.Abs(*opinion)))
	}
	if d.Gold != nil {
		add("rival", fmt.Sprintf("%smends %s; breaks %s", choose(why.RivalIsGold, "is gold: it ", ""), listErrors(why.Mends), listErrors(why.Breaks)))
	}
	return details
}

func marginDetail(why pane.Why) string {
	var shares, dissenters []string
	for _, name := range why.Parts {
		share := math.Round(why.Scorers[name]*100)/100 + 0 // as it is shown; adding 0 makes -0 plain
		if shares = append(shares, fmt.Sprintf("%s %+.2f", name, share)); share < 0 {
			dissenters = append(dissenters, name)
		}
	}
	text := strings.Join(shares, ", ")
	switch {
	case why.Verdict != pane.Model || len(why.Parts) == 1:
		return text
	case len(dissenters) == 0:
		return text + "; all agree"
	case why.Class != "":
		return text + "; " + prose.List(dissenters) + " had it right"
	}
	return text + "; " + prose.List(dissenters) + " would take the rival"
}

func (d *Decoding) decisionDetail(why pane.Why) string {
	step := why.Decisive
	if !d.Profile.Constrained {
		return fmt.Sprintf("from step %d, where the winner has %s and the rival has %s", step.Step, step.Winner, step.Rival)
	}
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
