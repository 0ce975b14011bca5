package why

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/trees/readings"
)

type tally = readings.Tally

// The thresholds of the counted reasons. docs/reference/why.md says how they were set.
const (
	fewestCases    = 10 // that support any reason
	usualOdds      = 4  // one reading has 80% of the cases
	unusualPercent = 3
	unusualCases   = 20
	lackingRule    = 2 // a rule with no more cases is all but lacking
)

// counted is what the training data says of a mistake.
type counted struct {
	tally       // of the first choice that has enough cases, or else of the whole mistake
	enough bool // to support a reason
}

// outnumbers reports whether one count surely has at least 80% of the two.
func outnumbers(a, b readings.Count) bool { return a.Least >= usualOdds*b.Most }

// decisive reports whether a tally has enough cases, and would say the same whatever its pruned count is.
func decisive(t tally) bool {
	return t.Cases() >= fewestCases && (!t.Parse.Pruned() || outnumbers(t.Gold, t.Parse)) && (!t.Gold.Pruned() || outnumbers(t.Parse, t.Gold))
}

// count returns the counts that tell most of a mistake, and whether they have enough cases to tell anything.
func count(m readings.Mistake, counts readings.Counts) (best tally, found bool) {
	for _, choice := range m.Choices() {
		t, enough := choice.Count(counts, decisive)
		if enough && (t.Whole() || t.IsAttachment()) && !found {
			return t, true
		}
		// Of a tangle's words, the rarest that has enough cases says most: "tons" says more than "of".
		if enough && !t.IsAttachment() && (!found || t.Cases() < best.Cases()) {
			best, found = t, true
		}
	}
	if !found {
		best, _ = m.Whole().Count(counts, decisive)
	}
	return best, found
}

// count finds the two readings and their counts.
func (in *Inquiry) count() {
	in.counted.tally, in.counted.enough = count(in.mistake, in.Counts)
	in.rest(in.counted.tally)
	a := &in.account
	a.Crux = in.counted.At().Start
	parse, _, gold := in.counted.Readings()
	a.Statement = fmt.Sprintf("%s %s. %s %s.", Capital(a.Parser), parse, Capital(a.Other), gold)
	if a.Counts = in.withoutCounts(); in.counted.enough {
		a.Counts = Capital(in.tell(in.counted.tally))
	}
}

// rest makes a tally the evidence on which the answer rests.
func (in *Inquiry) rest(t tally) {
	parse, gold, _ := t.Readings()
	parsePattern, goldPattern := t.Patterns()
	parsePicture, goldPicture := in.mistake.Pictures()
	reading := func(text, pattern string, count readings.Count) Reading {
		r := Reading{Text: text, Pattern: pattern}
		if !count.Pruned() {
			r.Count = &count.Least
		} else if count != readings.Unknown {
			r.Under = count.Most + 1
		}
		return r
	}
	both := &Readings{reading(parse, parsePattern, t.Parse), reading(gold, goldPattern, t.Gold)}
	both.Parser.Picture, both.Gold.Picture, in.account.Readings, in.evidence = parsePicture, goldPicture, both, t.Choice
}

func (in *Inquiry) withoutCounts() string {
	switch {
	case in.Counts == nil:
		return "This parser has no counts of readings: give its training data with --train."
	case len(in.mistake.Choices()) == 0:
		return fmt.Sprintf(in.Style.Params.Worded("This is a tangle of %d brackets, and no one choice is behind enough of them to count."), in.mistake.Cost())
	case in.Training == nil:
		return "The model's counts have too few such cases to tell. With --train they are exact."
	}
	return fmt.Sprintf("Training has fewer than %d such cases.", fewestCases)
}

// tell says what was counted, and what that leaves out.
func (in *Inquiry) tell(t tally) string {
	q := t.Question()
	ours := cmp.Or(q.Parse, "grouped as "+in.account.Parser+" has it")
	theirs := cmp.Or(q.Gold, choose(q.Parse == "", "as ", "grouped as ")+in.account.Other+" has it")
	text := fmt.Sprintf("%s %s %s, and %s %s.", q.Subject, ours, often(t.Parse), theirs, often(t.Gold))
	if q.Setting != "" {
		text = q.Setting + ", " + text
	}
	if t.TagsDiffer() {
		text += " Each is counted with its own tags."
	}
	if t.Brackets < in.mistake.Cost() && in.account.Other != RunnerUp {
		text += fmt.Sprintf(" That choice is behind %d of the %d brackets, and the rest is not explained.", t.Brackets, in.mistake.Cost())
	}
	return text
}

func (in *Inquiry) sameWords() (string, tally) {
	const fewest, leastShare = 2, 5
	if in.Training == nil {
		return "", tally{}
	}
	t := in.mistake.SameWords(in.Training.index)
	if t.Parse.Least < fewest || leastShare*t.Parse.Least < t.Cases() {
		return "", t
	}
	lead := choose(t.Gold.Least < fewest || outnumbers(t.Parse, t.Gold), "The parser follows the treebank on these very words: ", "Training has these very words both ways: ")
	return lead + in.tell(t) + in.Training.chiefFile(t.Choice), t
}

func (in *Inquiry) unusual() (string, tally) {
	rare := func(t tally) bool { return 100*t.Gold.Most <= unusualPercent*(t.Parse.Least+t.Gold.Most) }
	other := choose(in.account.Other == Gold, "Gold's", "Your")
	meaning := choose(in.account.Other == Gold, " That is a rare construction, or a slip in gold.", "")
	for _, choice := range in.mistake.Choices() {
		t, enough := choice.Count(in.Counts, func(t tally) bool { return t.Cases() >= unusualCases && (!t.Gold.Pruned() || rare(t)) })
		if enough && rare(t) && t.Whole() && !t.TagsDiffer() {
			return other + " reading is unusual: " + in.tell(t) + meaning, t
		} else if enough {
			break
		}
	}
	lacking := func(t tally, found bool) bool {
		return found && t.Gold != readings.Unknown && t.Gold.Least <= lackingRule
	}
	t, found := in.mistake.RarestRules(in.Counts, 1)
	if !lacking(t, found) {
		// Many longer rules are rare. One tells only beside commoner ones, and where the whole reading may be rare too.
		t, found = in.mistake.RarestRules(in.Counts, 3)
		common := in.counted.enough && in.counted.Whole() && (in.counted.IsAttachment() || !outnumbers(in.counted.Parse, in.counted.Gold))
		if !lacking(t, found) || common || t.Parse.Least <= t.Gold.Most {
			return "", t
		}
	}
	return fmt.Sprintf("%s reading needs a rule that training all but lacks: it has %s %s.%s", other, t.GoldRule(), often(t.Gold), meaning), t
}

func (in *Inquiry) habit() (string, tally) {
	t := in.counted.tally
	return choose(in.counted.enough && outnumbers(t.Parse, t.Gold), "The parser follows a habit of the treebank: "+in.tell(t), ""), t
}

func (in *Inquiry) divided() (string, tally) {
	t := in.counted.tally
	holds := in.counted.enough && !outnumbers(t.Parse, t.Gold) && !outnumbers(t.Gold, t.Parse)
	return choose(holds, "The treebank is divided: "+in.tell(t), ""), t
}

func (in *Inquiry) slip() (string, tally) {
	t := in.counted.tally
	if !in.counted.enough || !outnumbers(t.Gold, t.Parse) {
		return "", t
	}
	return "The parser goes against the treebank: " + in.tell(t) + in.weighing.dissent(in.account.Other), t
}

func (in *Inquiry) unexplained() (string, tally) {
	if in.Parser == nil {
		return in.withoutCounts(), in.counted.tally
	}
	return "No what-if mends it. " + in.withoutCounts(), in.counted.tally
}

// often writes a count. One that was pruned is never "never".
func often(count readings.Count) string {
	if count.Pruned() && count.Least > 0 {
		return fmt.Sprintf("%d to %d times", count.Least, count.Most)
	}
	if count.Pruned() {
		return fmt.Sprintf("under %d times", count.Most+1)
	}
	return prose.Times(count.Least)
}

// Capital starts a sentence with some text.
func Capital(text string) string {
	if first, _, _ := strings.Cut(text, " "); strings.ContainsFunc(first, func(r rune) bool { return !unicode.IsLetter(r) }) {
		return text // a file's name, or a word with its tag
	}
	letters := []rune(text)
	return string(unicode.ToUpper(letters[0])) + string(letters[1:])
}
