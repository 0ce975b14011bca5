package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Kind is a way of answering.
type Kind int

// The kinds of question.
const (
	Choice Kind = iota // pick an option by its number
	Typed              // type a number or a word
	Task               // bring the debugger to some state
)

// A Question is what a page asks.
type Question struct {
	Kind    Kind
	Text    Text
	Options []Option // a task has one, with no text
	Hint    Text     // for any wrong answer that is no option
	within  float64
}

// An Option is a choice, or a typed answer that the lesson foresees.
type Option struct {
	Text, Explanation Text
	Right             bool
}

// A Reply is what the lesson says to an answer.
type Reply struct {
	Given       string // empty for a task
	Option      int    // from 1; 0 if the answer was none of them
	Right       bool
	Told        bool // the student asked for the answer
	Explanation Text // nil before any answer
}

// pose fills a question in, and checks that this model leaves it a fair one.
func (p *Player) pose(ctx context.Context, q *query) *Question {
	posed := &Question{Kind: q.kind, Text: p.fill(ctx, q.text), Hint: p.fill(ctx, q.hint), within: q.within}
	if q.kind == Task {
		p.trySolution(ctx, q)
		defer p.session.Return(ctx, p.bookmark) // its explanation speaks of the state that the solution reaches
	}
	for _, o := range q.options {
		filled := Option{p.fill(ctx, o.text), p.fill(ctx, o.explanation), o.right}
		if at := posed.match(filled.Text.String()); at >= 0 && posed.Options[at].Right != o.right {
			p.note(o.line, fmt.Errorf("with this model, %q is both a right and a wrong answer", filled.Text))
		}
		posed.Options = append(posed.Options, filled)
	}
	return posed
}

func (p *Player) trySolution(ctx context.Context, q *query) {
	if met, _ := p.test(ctx, q.goal); met { // a goal that cannot be worked out yet is not met
		p.note(q.goal.line, errors.New("the goal is met before the student has done anything"))
	}
	p.perform(ctx, q.solution)
	met, err := p.test(ctx, q.goal)
	if err == nil && !met {
		err = errors.New("the @solution does not meet the goal")
	}
	p.note(q.goal.line, err)
}

// match returns the index of the option that an answer amounts to, a right one if it can, or else -1.
func (q *Question) match(answer string) int {
	found := -1
	for i, o := range slices.Backward(q.Options) {
		if q.same(answer, o.Text.String()) && (found < 0 || o.Right) {
			found = i
		}
	}
	return found
}

// same compares answers, whatever their case and spacing. A number with decimals
// may be off by one in its last place, as a sum of rounded figures can be.
func (q *Question) same(given, wanted string) bool {
	given, wanted = normal(given), normal(wanted)
	a, errA := strconv.ParseFloat(given, 64)
	b, errB := strconv.ParseFloat(wanted, 64)
	if errA != nil || errB != nil || q.Kind == Choice {
		return given == wanted
	}
	slack := 0.0
	if _, decimals, found := strings.Cut(wanted, "."); found {
		slack = 1.5 * math.Pow10(-len(decimals))
	}
	return math.Abs(a-b) <= cmp.Or(q.within, slack)
}

var spellings = strings.NewReplacer("−", "-", ",", ".", "“", "", "”", "", `"`, "")

func normal(answer string) string {
	return strings.TrimSuffix(strings.Join(strings.Fields(spellings.Replace(strings.ToLower(answer))), " "), "%")
}

// Answer judges an answer to the open page's question: a choice's number, typed
// text, or for a task the state of the session. The page's Reply then explains.
func (p *Player) Answer(ctx context.Context, given string) error {
	q, at := p.page.Question, -1
	switch {
	case q == nil:
		return errors.New("this page asks no question")
	case q.Kind == Typed:
		at = q.match(given)
	case q.Kind == Task:
		if met, _ := p.test(ctx, p.script.question.goal); met { // the student may be anywhere, even where it has no value
			at = 0
		}
	default:
		number, err := strconv.Atoi(given)
		if at = number - 1; err != nil || at < 0 || at >= len(q.Options) {
			return fmt.Errorf("the choices run from 1 to %d", len(q.Options))
		}
	}
	reply := Reply{Given: given, Explanation: q.Hint}
	if at >= 0 {
		reply.Option, reply.Right, reply.Explanation = at+1, q.Options[at].Right, q.Options[at].Explanation
	}
	p.tries++
	p.page.Reply, p.atOnce = reply, p.atOnce || reply.Right && p.tries == 1
	return nil
}

// Tell gives the answer to the open page's question. For a task, it does it.
func (p *Player) Tell(ctx context.Context) error {
	q := p.script.question
	if q == nil {
		return errors.New("this page asks no question")
	}
	if q.kind == Task {
		faults := p.page.Faults // which has the solution's already
		p.session.Return(ctx, p.bookmark)
		p.perform(ctx, q.solution)
		p.enterView(ctx)
		p.page.Faults = faults
	}
	at := q.rightOption()
	right := p.page.Question.Options[at]
	p.tries++
	p.page.Reply = Reply{Given: right.Text.String(), Option: at + 1, Told: true, Explanation: right.Explanation}
	return ctx.Err()
}
