package lessons

import (
	"errors"
	"slices"
)

// mostChoices is the number of digits that pick one.
const mostChoices = 9

func (r *reader) readQuestion(text string) (err error) {
	switch {
	case r.page.question != nil:
		return errors.New("a page asks one question; start another page with ##")
	case text == "":
		return errors.New("the question is empty")
	}
	r.page.question = &query{line: r.line, kind: Choice}
	r.page.question.text, err = r.continued(text)
	return err
}

// readOption reads a right choice (+), a wrong answer (-) or the answer to type (=), and its explanation.
func (r *reader) readOption(mark, text string) (err error) {
	q := r.page.question
	switch {
	case q == nil:
		return errors.New("an answer needs a question above it, on a line that starts with ?")
	case text == "":
		return errors.New("the answer is empty")
	case q.kind == Task, mark == "+" && q.kind == Typed, mark == "=" && q.kind == Choice && q.rightOption() >= 0:
		return errMixed
	case mark == "=":
		q.kind = Typed
	}
	o := &option{line: r.line, right: mark != "-"}
	if o.text, err = r.template(text, r.line, Plain); err != nil {
		return err
	}
	q.options = append(q.options, o)
	return r.readExplanation(o)
}

var errMixed = errors.New("a question has choices (+), an answer to type (=) or a @goal, and not two of these")

func (r *reader) readExplanation(o *option) (err error) {
	if o.explanation, err = r.continued(""); err == nil && r.line == o.line {
		err = errors.New("the answer needs an explanation, indented on the next line")
	}
	return err
}

func (r *reader) readGoal(q *query, source string) (err error) {
	if len(q.options) > 0 {
		return errMixed
	}
	q.kind, q.options = Task, []*option{{line: r.line, right: true}}
	if q.goal, err = r.expression(source, r.line); err != nil {
		return err
	}
	return r.readExplanation(q.options[0])
}

// rightOption returns the index of the first right option, or -1.
func (q *query) rightOption() int {
	return slices.IndexFunc(q.options, func(o *option) bool { return o.right })
}

// complete says what a question still lacks at the end of its page.
func (q *query) complete() error {
	switch {
	case q.rightOption() < 0:
		return errors.New("the question has no right answer; give one with +, = or @goal")
	case q.kind == Choice && (len(q.options) < 2 || len(q.options) > mostChoices):
		return errors.New("a question has from 2 to 9 choices")
	case q.kind != Choice && q.hint == nil:
		return errors.New("the question needs a @hint, for wrong answers")
	case (q.kind == Task) != (q.solution != nil):
		return errors.New("a @goal and its @solution go together")
	}
	return nil
}
