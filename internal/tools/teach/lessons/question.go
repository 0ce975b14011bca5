package lessons

import (
	"context"
	"errors"
	"fmt"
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
	Unclear     bool // it could not be judged as it was written, and does not count as a try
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
