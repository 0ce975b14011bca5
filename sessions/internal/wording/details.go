package wording

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/sessions/pane"
)

// Details returns the lines that follow the explanation, the most telling first.
func (t Teller) Details() (details []pane.Detail) {
	add := func(name, text string) {
		if text != "" {
			details = append(details, pane.Detail{Name: name, Text: text})
		}
	}
	if len(t.Brackets) > 1 {
		add("brackets", t.brackets())
	}
	if len(t.Findings) > 1 {
		add("also", t.otherReasons())
	}
	if t.RepairSplit != nil {
		add(fmt.Sprintf("step %d", t.RepairStep), t.decision())
		add("margin", t.margin())
		add("words", t.words())
		add("template", t.template())
	}
	if t.Contest == nil {
		return details
	}
	add("tags", t.goldTags())
	add("rival", t.rival())
	if opinion := t.SecondOpinion; opinion != nil {
		other := choose(t.Rival == t.Repair, t.Other, "rival")
		preferred := choose(*opinion >= 0, "parse to the "+other, other+" to the parse")
		add("opinion", fmt.Sprintf("the left-corner parser prefers the %s, by %s", preferred, Points(math.Abs(*opinion))))
	}
	return details
}

func (t Teller) brackets() string {
	var groups []string
	for _, kind := range []pane.Kind{pane.KindExtra, pane.KindMissing} {
		some := slices.DeleteFunc(slices.Clone(t.Brackets), func(e pane.Error) bool { return e.Kind != kind })
		if len(some) > 0 {
			groups = append(groups, fmt.Sprintf("%s %s", kind, listErrors(some, 6)))
		}
	}
	return strings.Join(groups, "; ")
}

var reasonPhrases = map[pane.Reason]string{
	pane.TagReason:        "another tag mends it",
	pane.AnnotationReason: "training mostly brackets these words so",
	pane.RareReason:       "commoner words mend it",
	pane.CloseReason:      "it is a close call",
	pane.PrecedentReason:  "similar training cases go the parser's way",
}

func (t Teller) otherReasons() string {
	var phrases []string
	for _, finding := range t.Findings[1:] {
		phrase := reasonPhrases[finding.Reason]
		if finding.Reason == pane.TagReason || finding.Reason == pane.RareReason {
			phrase += " (:" + finding.Try + ")"
		}
		phrases = append(phrases, phrase)
	}
	return strings.Join(phrases, "; ")
}

// decision says whose action each is at the deciding step, and which is ahead.
func (t Teller) decision() string {
	split, other := t.RepairSplit, t.Other
	at := split.Deciding
	lead := fmt.Sprintf("%s leads by %s", at.Winner, Points(at.Delta))
	switch {
	case at.Delta == 0:
		lead = "they tie"
	case at.Delta < 0:
		lead = fmt.Sprintf("%s leads by %s", at.Rival, Points(-at.Delta))
	}
	text := fmt.Sprintf("the parser %s (%s); the %s %s (%s); %s",
		split.WinnerDoes, at.Winner, other, split.RepairDoes, at.Rival, lead)
	// The deciding step is the whole story only if it makes up a good part of the margin.
	later := slices.DeleteFunc(slices.Clone(split.Steps), func(s pane.StepShare) bool {
		return s.Step == at.Step || s.Winner == s.Rival
	})
	if len(later) == 0 || 2*at.Delta >= *t.RepairMargin || *t.RepairMargin <= 0 {
		return text
	}
	most := slices.MaxFunc(later, func(a, b pane.StepShare) int { return cmp.Compare(a.Delta, b.Delta) })
	if most.Delta <= at.Delta {
		return text
	}
	return fmt.Sprintf("%s, and the %s loses most at step %d (%s)", text, other, most.Step, Points(most.Delta))
}

func (t Teller) margin() string {
	text := Points(*t.RepairMargin) + " over the " + t.Other
	if len(t.Profile.Parts) == 1 {
		return text
	}
	var shares []string
	for _, name := range t.Profile.Parts {
		share := math.Round(t.RepairSplit.Scorers[name]*10)/10 + 0 // adding 0 makes -0 plain
		shares = append(shares, fmt.Sprintf("%s %+.1f", name, share))
	}
	return text + ": " + strings.Join(shares, ", ")
}

// Strongest returns the entries of some influence, those that move the margin most first.
func Strongest(influence []pane.WordInfluence) []pane.WordInfluence {
	sorted := slices.Clone(influence)
	slices.SortStableFunc(sorted, func(a, b pane.WordInfluence) int {
		return cmp.Compare(math.Abs(b.Delta), math.Abs(a.Delta))
	})
	return sorted
}

// words names the words and tags that matter: those with a good part of the strongest one's influence.
func (t Teller) words() string {
	const named, goodPart = 3, 1.0 / 3
	var all []pane.WordInfluence
	for _, w := range t.Influence {
		all = append(all,
			pane.WordInfluence{Word: "“" + w.Word + "”", Delta: w.Delta},
			pane.WordInfluence{Word: "the tag of “" + w.Word + "”", Delta: w.TagDelta})
	}
	var sides [2][]string
	all = Strongest(all)
	for _, w := range all[:min(named, len(all))] {
		if w.Delta == 0 || math.Abs(w.Delta) < goodPart*math.Abs(all[0].Delta) {
			break
		}
		side := &sides[0]
		if w.Delta < 0 {
			side = &sides[1]
		}
		*side = append(*side, fmt.Sprintf("%s (%s)", w.Word, Points(math.Abs(w.Delta))))
	}
	var clauses []string
	for i, favoured := range []string{"parse", t.Other} {
		if words := sides[i]; len(words) > 0 {
			verb := choose(len(words) == 1, "speaks", "speak")
			clauses = append(clauses, fmt.Sprintf("%s %s for the %s", prose.List(words), verb, favoured))
		}
	}
	return strings.Join(clauses, "; ")
}

// template names the one most to blame, if it carries a good part of the margin.
func (t Teller) template() string {
	const goodPart = 0.25
	template, share := Blame(t.RepairSplit.Features)
	if margin := *t.RepairMargin; margin <= 0 || share < goodPart*margin {
		return ""
	}
	return fmt.Sprintf("%s gives the parse %s", template, Points(share))
}

// goldTags names the wrong tags, and says whether a search with gold's mends the bracket.
func (t Teller) goldTags() string {
	const named = 3
	var wrong []string
	for i, token := range t.Tokens {
		if gold := t.GoldTokens[i].Tag; gold != token.Tag {
			wrong = append(wrong, fmt.Sprintf("“%s” is %s, not %s", token.Word, gold, token.Tag))
		}
	}
	if len(wrong) > named {
		wrong = append(wrong[:named-1], fmt.Sprintf("%d more are wrong", len(wrong)-named+1))
	}
	list := "in gold " + strings.Join(wrong, "; ")
	switch tags := t.Tags; {
	case tags == nil:
		return ""
	case tags.Wrong == 0:
		return "all are right, so the tagger is not to blame"
	case !tags.Mend:
		return list + "; gold tags do not mend it"
	case tags.Word == nil:
		return list + "; gold tags mend it, though no one of them does alone"
	default:
		return fmt.Sprintf("%s; :retag %d %s mends it", list, *tags.Word, tags.Tag)
	}
}

// rival describes the best tree known to do otherwise with the bracket, from which the verdict comes.
func (t Teller) rival() string {
	var clauses []string
	if t.Rival != t.Repair {
		with := choose(pane.Wanted(t.Error), "with", "without")
		standing := choose(t.Margin < 0, "leads", "trails") + " by " + Points(math.Abs(t.Margin))
		clauses = append(clauses, fmt.Sprintf("the best tree %s %s %d-%d %s", with, t.Label, t.Start, t.End, standing))
	}
	if t.Gold != "" && (t.Rival != t.Repair || t.Mistake == 0) {
		clauses = append(clauses, fmt.Sprintf("it mends %s, and breaks %s", listErrors(t.Mends, 3), listErrors(t.Breaks, 3)))
	}
	if lost := t.Lost; lost != nil && lost.Width != nil && *lost.Width == 0 {
		clauses = append(clauses, fmt.Sprintf("no beam up to %d finds it", WidestBeam))
	} else if lost != nil && lost.Width != nil && t.Reason != pane.SearchReason {
		clauses = append(clauses, fmt.Sprintf(":beam %d mends this bracket", *lost.Width))
	}
	return strings.Join(clauses, "; ")
}

func listErrors(errors []pane.Error, most int) string {
	if len(errors) == 0 {
		return "nothing"
	}
	names := make([]string, len(errors))
	for i, e := range errors {
		names[i] = fmt.Sprintf("%s %d-%d", e.Label, e.Start, e.End)
	}
	return prose.Some(names, most)
}
