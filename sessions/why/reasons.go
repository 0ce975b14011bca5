package why

import (
	"context"
	"slices"
	"strings"
)

// A Reason is a kind of cause for a mistake.
type Reason string

// Unexplained is the reason when no other holds.
const Unexplained Reason = "unexplained"

// A reason is one row of the table.
type reason struct {
	name  Reason
	title string
	// A reason has one of these two tests. Each returns its evidence in words, or "" if it does not hold.
	whatIf func(*Inquiry, context.Context) (string, []Edit, error)
	count  func(*Inquiry) (string, tally)
	advice string // for one with no what-if to try
}

// reasons is the table. A mistake gets the first that holds.
var reasons = []reason{
	{name: "search", title: "the search", whatIf: (*Inquiry).widerBeam},
	{name: "tag", title: "a tag", whatIf: (*Inquiry).otherTags},
	{name: "word", title: "a rare word", whatIf: (*Inquiry).commonWords},
	{
		name: "annotation", title: "the annotation", count: (*Inquiry).sameWords,
		advice: "Read the training sentences. If they mean the same, it is the treebank that needs mending.",
	},
	{
		name: "unusual", title: "an unusual reading", count: (*Inquiry).unusual,
		advice: "Check that tree first. If it is right, the parser needs training trees that are like it.",
	},
	{
		name: "habit", title: "a habit", count: (*Inquiry).habit,
		advice: "Look for what marks the exception, and train on more trees that have it.",
	},
	{
		name: "divided", title: "the treebank is divided", count: (*Inquiry).divided,
		advice: "Only the words can settle it. :replace one, to see if the parser heeds it.",
	},
	{
		name: "slip", title: "a slip", count: (*Inquiry).slip,
		advice: "The data is not at fault, so another model or scorer may well get it right.",
	},
	{name: Unexplained, title: "unexplained", count: (*Inquiry).unexplained},
}

// Reasons returns the reasons, in the order of their tests.
func Reasons() []Reason {
	names := make([]Reason, len(reasons))
	for i, r := range reasons {
		names[i] = r.name
	}
	return names
}

// Title names a reason in a heading.
func (r Reason) Title() string {
	if at := slices.Index(Reasons(), r); at >= 0 {
		return reasons[at].title
	}
	return ""
}

// findReasons runs the what-ifs until one mends the mistake, or all of them, and then the counts until one holds.
func (in *Inquiry) findReasons(ctx context.Context, all bool) error {
	a := &in.account
	a.Findings = nil
	for _, r := range reasons {
		first := len(a.Findings) == 0
		if r.whatIf != nil && in.Parser != nil && (first || all) {
			text, edits, err := r.whatIf(in, ctx)
			if err != nil {
				return err
			}
			if text != "" {
				a.Findings = append(a.Findings, Finding{r.name, text, commands(edits)})
			}
			if text != "" && first {
				a.Trial, a.Advice = in.trial(edits)
			}
		}
		if r.count == nil || r.name == Unexplained && !first {
			continue
		}
		if text, evidence := r.count(in); text != "" {
			if a.Findings, a.Counts = append(a.Findings, Finding{Reason: r.name, Text: text}), ""; first {
				a.Advice = r.advice
			}
			in.rest(evidence)
			break
		}
	}
	a.Reason = a.Findings[0].Reason
	return nil
}

// explanation says what the two readings are, what the reason is, and what to try.
func explanation(a Account) string {
	sentences := []string{a.Statement, a.Counts}
	if len(a.Findings) > 0 {
		sentences = []string{a.Statement, a.Findings[0].Text, choose(a.Trial != nil, a.Advice, "")}
	}
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}
