package lessons

import (
	"errors"
	"regexp"
	"strings"
)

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
