package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/prose"
)

// quoted is the most words of a phrase that feedback spells out.
const quoted = 5

// Feedback is the answer to what a student typed.
type Feedback struct {
	Verdict Verdict
	Text    string
	// Opinion, if not nil, says what the model would have done. It parses the
	// sentence, and may run beside any later work.
	Opinion func(context.Context) string
	Page    Page // to show in place of the sentence
	Quit    bool
}

// A Page is something to look at between actions.
type Page string

// The pages.
const (
	HelpPage  Page = "help"
	TreePage  Page = "tree"
	ScorePage Page = "score"
)

func said(format string, values ...any) Feedback {
	return Feedback{Text: fmt.Sprintf(format, values...)}
}

func refused(err error) Feedback {
	message := err.Error()
	return Feedback{Text: strings.ToUpper(message[:1]) + message[1:] + "."}
}

// judge explains the verdict on an action that has just been entered.
func (a *attempt) judge(action string, verdict Verdict) Feedback {
	step := len(a.taken)
	if verdict == Illegal {
		return Feedback{Verdict: verdict, Text: fmt.Sprintf("Not legal: %s.", a.path.Barred(step, action))}
	}
	before := slices.Clone(a.taken[:step-1])
	var text string
	switch harm := a.harm(verdict); {
	case verdict == Right:
		text = "Right: you " + a.path.Describe(step) + a.otherHead(before, action)
	case verdict == Wrong && harm == "":
		text = "Legal, but wrong. " + a.subtleFault(before, action)
	case verdict == Wrong:
		text = "Legal, but wrong. " + harm
	case harm == "":
		text = fmt.Sprintf("Legal, and it loses nothing more. The mistake was step %d.", a.good+1)
	default:
		text = "Legal, but it does more harm. " + harm
	}
	return Feedback{Verdict: verdict, Text: text, Opinion: opinion(a.exercise, before, action)}
}

// harm names the brackets that the last action lost or committed to.
func (a *attempt) harm(verdict Verdict) string {
	if verdict == Right {
		return ""
	}
	d := a.damageAt(len(a.taken)).since(a.damageAt(len(a.taken) - 1))
	var sentences []string
	if len(d.extra) > 0 {
		sentences = append(sentences, fmt.Sprintf("It commits you to %s, which gold lacks.", a.named(d.extra, prose.Article)))
	}
	if len(d.promised) > 0 {
		b, place := d.promised[0], "takes in more than"
		if a.notation.guide().opensPhrases {
			b.End, place = max(b.End, b.Start+1), "starts with"
		}
		sentences = append(sentences, fmt.Sprintf("It commits you to %s that %s %s, which gold lacks.", prose.Article(b.label), place, a.quote(b)))
	}
	if len(d.lost) > 0 {
		slices.SortStableFunc(d.lost, func(a, b bracket) int { return a.Len() - b.Len() })
		the := func(label string) string { return "the " + label }
		sentences = append(sentences, fmt.Sprintf("It makes %s impossible.", a.named(d.lost, the)))
	}
	return strings.Join(sentences, " ")
}

func (a *attempt) quote(b bracket) string { return prose.Quote(a.tree.Tokens(), b.Span, quoted) }

func (a *attempt) named(brackets []bracket, withArticle func(label string) string) string {
	const most = 3
	var names []string
	for _, b := range brackets {
		names = append(names, withArticle(b.label)+" "+a.quote(b))
	}
	if len(names) > most {
		names = append(names[:most-1], fmt.Sprintf("%d more", len(names)-most+1))
	}
	return prose.List(names)
}

// subtleFault explains a wrong action that no single bracket shows to be wrong.
func (a *attempt) subtleFault(before []string, action string) string {
	guide, stack := a.notation.guide(), a.path.State(len(a.taken)).Stack
	if guide.subtleFault != nil {
		if fault := guide.subtleFault(action, a.rights(before)[0]); fault != "" {
			return fault
		}
	}
	switch top := stack[len(stack)-1]; {
	case guide.opensPhrases:
		return fmt.Sprintf("A tree has one %s derivation, and the gold tree's goes another way here.", a.notation)
	case !top.Partial && len(top.Children) > 0:
		return fmt.Sprintf("Gold has %s over these words, but with other children.", prose.Article(top.Label))
	}
	return "No one bracket is lost yet, but they can no longer all be built with nothing extra."
}

// otherHead tells a student where they first choose a head that the head rules would not.
func (a *attempt) otherHead(before []string, action string) string {
	if own := following(a.gold(), before); own != nil && own[0] != action {
		return fmt.Sprintf(" Any head will do; the head rules have %s here.", own[0])
	}
	return ""
}

func opinion(s exercise, before []string, action string) func(context.Context) string {
	return func(ctx context.Context) string {
		switch choice, err := s.choice(ctx, before); {
		case err != nil:
			return "The model has no view here: " + err.Error() + "."
		case choice == action:
			return "The model would have done the same."
		case slices.Contains(s.rights(before), choice):
			return fmt.Sprintf("The model would have chosen %s, which is right.", choice)
		case s.rights(before) != nil:
			return fmt.Sprintf("The model would have chosen %s, which is wrong.", choice)
		default:
			return fmt.Sprintf("The model would have chosen %s.", choice)
		}
	}
}

// advice names a right action, the parser's own if that is one, and says what it does.
func (a *attempt) advice() (string, error) {
	rights := a.rights(a.taken)
	action := rights[0]
	if own := a.gold()[len(a.taken)]; slices.Contains(rights, own) {
		action = own
	}
	path, err := a.replay(append(slices.Clone(a.taken), action))
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("Type %s, and you will have %s", action, path.Describe(len(a.taken)+1)), nil
}
