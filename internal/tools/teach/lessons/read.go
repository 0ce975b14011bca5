package lessons

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
)

// ReadFile reads a lesson from a file. An error names the file and the line.
func ReadFile(path string) (*Lesson, error) {
	text, err := textfile.ReadSettings(path)
	if err != nil {
		return nil, err
	}
	lesson, err := Read(textfile.Name(path), text)
	if err == nil {
		lesson.Name, err = filepath.Abs(path)
	}
	return lesson, err
}

// Read reads a lesson from text. Its errors, now and in play, name source and a line.
func Read(source, text string) (*Lesson, error) {
	r := &reader{lesson: &Lesson{Name: source, File: text, source: source}, lines: strings.Split(text, "\n"), named: map[string]bool{}}
	for r.line < len(r.lines) {
		r.line++
		if err := r.readLine(strings.TrimRight(r.lines[r.line-1], " \t\r")); err != nil {
			return nil, r.errorAt(r.line, err)
		}
	}
	if r.page == nil {
		return nil, r.errorAt(1, errors.New("the lesson has no pages; a page starts with a line such as `## Heading`"))
	}
	if err := r.endPage(); err != nil {
		return nil, err
	}
	return r.lesson, nil
}

type reader struct {
	lesson *Lesson
	page   *script // nil before the first
	lines  []string
	line   int             // the last that was read, from 1
	named  map[string]bool // by @let so far
}

// A lineError is a fault at one line of a lesson.
type lineError struct {
	source string
	line   int
	err    error
}

func (e lineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.source, e.line, e.err) }
func (e lineError) Unwrap() error { return e.err }

// errorAt gives an error a line, unless it has one.
func (r *reader) errorAt(line int, err error) error {
	if errors.As(err, new(lineError)) {
		return err
	}
	return lineError{r.lesson.source, line, err}
}

// marked matches a line that is not prose, and gives its mark and the rest.
var marked = regexp.MustCompile(`^(//|:|@|(?:##?|[?+=-])(?: |$))\s*(.*)`)

func isIndented(line string) bool {
	return strings.TrimSpace(line) != "" && strings.TrimLeft(line, " \t") != line
}

func isProse(line string) bool {
	return strings.TrimSpace(line) != "" && !isIndented(line) && !marked.MatchString(line)
}

// gather returns text, and after it the lines that follow for as long as they belong to it.
func (r *reader) gather(text string, belongs func(line string) bool) string {
	for ; r.line < len(r.lines) && belongs(r.lines[r.line]); r.line++ {
		text += "\n" + strings.TrimSpace(r.lines[r.line])
	}
	return text
}

// continued reads text that goes on over any indented lines.
func (r *reader) continued(text string) (template, error) {
	line := r.line
	if text == "" {
		line++
	}
	return r.template(strings.TrimSpace(r.gather(text, isIndented)), line, Plain)
}

func (r *reader) readLine(line string) error {
	var mark, rest string
	if parts := marked.FindStringSubmatch(line); parts != nil {
		mark, rest = strings.TrimSpace(parts[1]), parts[2]
	}
	switch {
	case line == "" || mark == "//":
		return nil
	case r.lesson.Title == "" && (mark != "#" || rest == ""):
		return errors.New("a lesson starts with its title, as in `# Shift and reduce`")
	case mark == "#" && r.lesson.Title != "":
		return errors.New("the lesson has a title already; a page starts with ##")
	case mark == "#":
		r.lesson.Title = rest
		return nil
	case mark == "##":
		return r.startPage(rest)
	case mark == "@":
		return r.readDirective(rest)
	case r.page == nil && mark != "":
		return errors.New("this belongs on a page; start one above it with `## Heading`")
	case r.page == nil:
		r.lesson.Summary = strings.TrimSpace(r.lesson.Summary + " " + strings.TrimSpace(line))
		return nil
	case mark == ":":
		return r.readCommand(rest)
	case mark == "?":
		return r.readQuestion(rest)
	case mark != "":
		return r.readOption(mark, rest)
	}
	return r.readProse(line)
}

func (r *reader) startPage(heading string) error {
	if r.page != nil {
		if err := r.endPage(); err != nil {
			return err
		}
	}
	next := &script{line: r.line, heading: heading}
	if r.page != nil {
		next.layout, next.focus = r.page.layout, r.page.focus
	}
	r.page, r.lesson.pages = next, append(r.lesson.pages, next)
	return nil
}

func (r *reader) endPage() error {
	switch q := r.page.question; {
	case q != nil:
		if err := q.complete(); err != nil {
			return r.errorAt(q.line, err)
		}
	case len(r.page.body) == 0:
		return r.errorAt(r.page.line, errors.New("the page has neither prose nor a question"))
	}
	return nil
}

func (r *reader) readProse(text string) (err error) {
	if r.page.question != nil {
		return errors.New("a page ends with its question; put this above the ?, or indent it right under the line that it goes on from")
	}
	b, line := block{figure: isIndented(text)}, r.line
	if b.figure {
		text = strings.ReplaceAll(text, "\t", "    ")
	} else {
		text = r.gather(text, isProse)
	}
	b.text, err = r.template(text, line, Plain)
	r.page.body = append(r.page.body, b)
	return err
}

func (r *reader) readCommand(text string) error {
	if r.page.question != nil {
		return errors.New("a page's commands run as it opens; put this one above the question, or on the next page")
	}
	s, err := r.commandStep(text)
	r.page.steps = append(r.page.steps, s)
	return err
}

// commandStep reads one command. The tree after input may go on over indented lines.
func (r *reader) commandStep(text string) (s step, err error) {
	s.line = r.line
	if err := checkCommand(text); err != nil {
		return s, err
	}
	if strings.HasPrefix(text, "input") {
		text = r.gather(text, isIndented)
	}
	s.command, err = r.command(text, s.line)
	return s, err
}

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

// An Emphasis is the role of a piece of text.
type Emphasis int

// The emphases.
const (
	Plain Emphasis = iota
	Term           // **so**: a word that is being defined
	Code           // `so`: a key, or something on the screen
)

// A Span is a run of text with one emphasis.
type Span struct {
	Text     string
	Emphasis Emphasis
}

// A Text is a row of spans.
type Text []Span

func (t Text) String() string {
	var all strings.Builder
	for _, span := range t {
		all.WriteString(span.Text)
	}
	return all.String()
}

// A template is a Text with values still to fill in.
type template []piece

// A piece is a span, or the place of a value.
type piece struct {
	Span
	value *expression
}

// markup matches a doubled brace, a value, emphasized text, or a mark with no partner.
var markup = regexp.MustCompile("\\{\\{|\\}\\}|\\{[^{}]*\\}|`[^`]+`|\\*\\*[^*]+\\*\\*|[{}`]")

// template reads the markup of some text, which starts at a line.
func (r *reader) template(text string, line int, emphasis Emphasis) (template, error) {
	var pieces template
	literal := func(text string) { pieces = append(pieces, piece{Span: Span{text, emphasis}}) }
	done := 0
	for _, at := range markup.FindAllStringIndex(text, -1) {
		literal(text[done:at[0]])
		mark, line := text[at[0]:at[1]], line+strings.Count(text[:at[0]], "\n")
		var inner template
		var err error
		switch done = at[1]; {
		case mark == "{{" || mark == "}}":
			literal(mark[1:])
		case mark == "`":
			err = r.errorAt(line, errors.New("a ` has no partner"))
		case len(mark) == 1:
			err = r.errorAt(line, errors.New("a brace has no partner; write {{ or }} for the brace itself"))
		case mark[0] == '{':
			inner = template{{Span: Span{Emphasis: emphasis}}}
			inner[0].value, err = r.expression(mark[1:len(mark)-1], line)
		case mark[0] == '`':
			inner, err = r.template(mark[1:len(mark)-1], line, Code)
		default:
			inner, err = r.template(mark[2:len(mark)-2], line, Term)
		}
		if pieces = append(pieces, inner...); err != nil {
			return nil, err
		}
	}
	literal(text[done:])
	return pieces, nil
}

// command reads a debugger command, in which only braces mean anything.
func (r *reader) command(text string, line int) (template, error) {
	var pieces template
	for i, part := range strings.Split(text, "`") { // a treebank's opening quote
		if i > 0 {
			pieces = append(pieces, piece{Span: Span{Text: "`"}})
		}
		more, err := r.template(part, line, Plain)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, more...)
	}
	return pieces, nil
}
