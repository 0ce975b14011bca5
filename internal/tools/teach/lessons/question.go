package lessons

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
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

// An Entry is one try at a page's question. It holds what the student did, and no verdict.
type Entry struct {
	Page   int    `json:"page"`
	Answer string `json:"answer,omitempty"` // as it was typed, or a choice's number
	// Seen has, for a task, the values that its goal reads, as the debugger showed them.
	Seen map[string]json.RawMessage `json:"seen,omitempty"`
	Told bool                       `json:"told,omitempty"` // the student asked for the answer
}

var errNoQuestion = errors.New("this page asks no question")

// Answer judges an answer to the open page's question: a choice's number or words, typed
// text, or for a task the state of the session. The page's Reply then explains.
func (p *Player) Answer(ctx context.Context, given string) error {
	q, entry := p.page.Question, Entry{Page: p.page.Number, Answer: strings.TrimSpace(given)}
	switch {
	case q == nil:
		return errNoQuestion
	case q.Kind == Choice && q.choice(entry.Answer) < 0:
		at, err := q.readChoice(entry.Answer)
		if err != nil {
			return err
		}
		entry.Answer = strconv.Itoa(at + 1)
	case q.Kind == Task:
		entry.Answer, entry.Seen = "", p.observe(ctx, p.script.question.goal)
	}
	return p.enter(ctx, entry)
}

// Tell gives the answer to the open page's question. For a task, it does it.
func (p *Player) Tell(ctx context.Context) error {
	q := p.script.question
	if q == nil {
		return errNoQuestion
	}
	if q.kind == Task {
		faults := p.page.Faults // which has the solution's already
		p.session.Return(ctx, p.bookmark)
		p.perform(ctx, q.solution)
		p.enterView(ctx)
		p.page.Faults = faults
	}
	return p.enter(ctx, Entry{Page: p.page.Number, Told: true})
}

// enter replies to a try and logs it, unless it was stopped or could not be judged.
func (p *Player) enter(ctx context.Context, entry Entry) error {
	reply := p.judge(ctx, p.stage, entry)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if p.page.Reply = reply; reply.Unclear {
		return nil
	}
	if p.log = append(p.log, entry); p.keep == nil {
		return nil
	}
	return p.keep(p.log)
}

// choice returns the index of the option that a number picks, or -1.
func (q *Question) choice(given string) int {
	number, err := strconv.Atoi(strings.Trim(normal(given), "(.)"))
	if err != nil || number < 1 || number > len(q.Options) {
		return -1
	}
	return number - 1
}

// judge returns the reply to a try at a stage's question. It changes nothing.
func (p *Player) judge(ctx context.Context, s *stage, entry Entry) Reply {
	q, at := s.page.Question, -1
	switch {
	case entry.Told:
		at = s.script.question.rightOption()
		return Reply{Given: q.Options[at].Text.String(), Option: at + 1, Told: true, Explanation: q.Options[at].Explanation}
	case q.Kind == Choice:
		at = q.choice(entry.Answer)
	case q.Kind == Task && p.meets(ctx, s, entry.Seen):
		at = 0
	case q.Kind == Typed:
		var advice string
		if at, advice = q.read(entry.Answer); advice != "" {
			return Reply{Given: entry.Answer, Unclear: true, Explanation: Text{{Text: advice}}}
		}
	}
	if at < 0 {
		return Reply{Given: entry.Answer, Explanation: q.Hint}
	}
	return Reply{Given: entry.Answer, Option: at + 1, Right: q.Options[at].Right, Explanation: q.Options[at].Explanation}
}

// observe returns what the session shows of the names that a goal reads.
// The student may be anywhere, even where one of them has no value.
func (p *Player) observe(ctx context.Context, goal *expression) map[string]json.RawMessage {
	seen := map[string]json.RawMessage{}
	for _, name := range goal.names {
		if _, named := p.named[name]; named || !slices.Contains(valueNames(), name) {
			continue
		}
		if value, err := p.valueOf(ctx, name); err == nil {
			seen[name], _ = json.Marshal(value) // it came from JSON
		}
	}
	return seen
}

// meets reports whether a stage's goal is true of what was seen.
func (p *Player) meets(ctx context.Context, s *stage, seen map[string]json.RawMessage) bool {
	goal, values := s.script.question.goal, map[string]any{}
	for _, name := range goal.names {
		value, named := s.values[name]
		switch {
		case !named && !slices.Contains(valueNames(), name):
			continue // a function
		case !named && json.Unmarshal(seen[name], &value) != nil:
			return false
		}
		values[name] = value
	}
	met, _ := goal.run(ctx, values)
	return met == true
}

// replies returns the replies to the tries at a stage that a log has, up to the one that settles it.
func (p *Player) replies(ctx context.Context, s *stage, log []Entry) (replies []Reply) {
	for _, entry := range log {
		if entry.Page != s.page.Number || s.page.Question == nil {
			continue
		}
		reply := p.judge(ctx, s, entry)
		if !reply.Unclear {
			replies = append(replies, reply)
		}
		if reply.Right || reply.Told {
			break
		}
	}
	return replies
}

// A Tally sums up the answers to a lesson. Each question is worth a point, which goes to a first try that is right.
type Tally struct {
	Questions, Answered int
	Points, Right       int // questions that were right at the first try, and at any
	Wrong, Told         int // tries
}

// Percent is the share of all the questions' points that was won.
func (t Tally) Percent() float64 { return 100 * float64(t.Points) / float64(max(t.Questions, 1)) }

// String is a score in words.
func (t Tally) String() string {
	score := fmt.Sprintf("%d of %s right at the first try", t.Points, prose.Count(t.Questions, "question"))
	if skipped := t.Questions - t.Answered; skipped > 0 {
		score += fmt.Sprintf(", and %d not answered", skipped)
	}
	return score + "."
}

// Score tallies the answers so far. Those to pages that have never been opened are left out.
func (p *Player) Score(ctx context.Context) Tally { return p.tally(ctx, p.log) }

func (p *Player) tally(ctx context.Context, log []Entry) Tally {
	t := Tally{Questions: len(p.lesson.QuestionPages())}
	for _, s := range p.stages {
		for try, reply := range p.replies(ctx, s, log) {
			if try == 0 {
				t.Answered++
			}
			switch {
			case reply.Told:
				t.Told++
			case !reply.Right:
				t.Wrong++
			case try == 0:
				t.Points, t.Right = t.Points+1, t.Right+1
			default:
				t.Right++
			}
		}
	}
	return t
}
