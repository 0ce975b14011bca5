package lessons

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A region is a part of the file, named as an error names it.
type region string

const (
	inHeader   region = "above the first page"
	onPage     region = "on a page, above any question"
	inQuestion region = "under a question"
)

// A directive is a line that starts with @.
type directive struct {
	name  string
	place region
	read  func(r *reader, text string) error
}

var directives = []directive{
	{"minutes", inHeader, func(r *reader, text string) (err error) {
		if r.lesson.Minutes, err = strconv.Atoi(text); err != nil || r.lesson.Minutes < 1 {
			return errors.New("give a whole number, 1 or more")
		}
		return nil
	}},
	{"parser", inHeader, func(r *reader, text string) error {
		r.lesson.options.Parser, r.lesson.scorersLine = parsing.System(text), r.line
		return nil
	}},
	{"scorers", inHeader, func(r *reader, text string) error {
		r.lesson.options.Scorers = strings.Fields(strings.ReplaceAll(text, ",", " "))
		r.lesson.scorersLine = r.line
		return nil
	}},
	{"tags", inHeader, func(r *reader, text string) error {
		if r.lesson.options.Tags = parsing.Tags(text); text != string(parsing.GoldTags) && text != string(parsing.PredictedTags) {
			return errors.New("tags are gold or predicted")
		}
		return nil
	}},
	{"train", inHeader, func(r *reader, text string) error {
		if r.lesson.trainLine = r.line; text != "starter" {
			return errors.New("write `@train starter`, for the small treebank that comes with beamscope")
		}
		return nil
	}},
	{"panes", onPage, (*reader).readPanes},
	{"focus", onPage, func(r *reader, text string) error {
		if r.page.focus = pane.Name(text); !slices.Contains(r.page.layout.Focusable(), r.page.focus) {
			return errors.New("name one of the @panes above it, other than the queue and the timeline")
		}
		return nil
	}},
	{"update", onPage, (*reader).readUpdate},
	{"systems", onPage, (*reader).readSystems},
	{"at", onPage, (*reader).readAt},
	{"let", onPage, (*reader).readLet},
	{"claim", onPage, func(r *reader, text string) error { return r.addValue("", text) }},
	{"goal", inQuestion, func(r *reader, text string) error { return r.readGoal(r.page.question, text) }},
	{"solution", inQuestion, func(r *reader, text string) error {
		s, err := r.commandStep(strings.TrimPrefix(text, ":"))
		r.page.question.solution = append(r.page.question.solution, s)
		return err
	}},
	{"hint", inQuestion, func(r *reader, text string) (err error) {
		r.page.question.hint, err = r.continued(text)
		return err
	}},
	{"within", inQuestion, func(r *reader, text string) (err error) {
		if r.page.question.within, err = strconv.ParseFloat(text, 64); err != nil || !(r.page.question.within > 0) {
			return errors.New("give a number above 0")
		}
		return nil
	}},
}

func (r *reader) region() region {
	switch {
	case r.page == nil:
		return inHeader
	case r.page.question == nil:
		return onPage
	}
	return inQuestion
}

func (r *reader) readDirective(line string) error {
	name, text, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	var names []string
	for _, d := range directives {
		switch names = append(names, "@"+d.name); {
		case d.name != name:
		case d.place != r.region():
			return fmt.Errorf("@%s belongs %s", name, d.place)
		case text == "":
			return fmt.Errorf("@%s needs something after it", name)
		default:
			return d.read(r, strings.TrimSpace(text))
		}
	}
	return fmt.Errorf("there is no @%.40s; there are %s", name, strings.Join(names, ", "))
}

var naming = regexp.MustCompile(`^([a-zA-Z]\w*)\s*=\s*([^=].*)`)

func (r *reader) readLet(text string) error {
	parts := naming.FindStringSubmatch(text)
	switch {
	case parts == nil:
		return errors.New("write `@let NAME = VALUE`")
	case isFunction(parts[1]):
		return fmt.Errorf("%s means something already; choose another name", parts[1])
	}
	err := r.addValue(parts[1], parts[2])
	r.named[parts[1]] = true
	return err
}

func (r *reader) addValue(name, source string) error {
	value, err := r.expression(source, r.line)
	r.page.steps = append(r.page.steps, step{line: r.line, name: name, value: value})
	return err
}

// readPanes reads rows of panes, with a slash between rows.
func (r *reader) readPanes(text string) error {
	layout := &r.page.layout
	if *layout, r.page.focus = (Layout{}), ""; text == "none" {
		return nil
	}
	if text == "plain" {
		text = "stack queue / actions plain"
	}
	text, layout.Plain = strings.CutSuffix(text, " plain")
	text, layout.Unfolded = strings.CutSuffix(text, " unfolded")
	for row := range strings.SplitSeq(text, "/") {
		var names []pane.Name
		for _, word := range strings.Fields(row) {
			switch name := pane.Name(word); {
			case pane.ViewOf(name) == "":
				return fmt.Errorf("no pane is called %.40q; there are %s", word, prose.List(paneNames()))
			case slices.Contains(append(layout.Panes(), names...), name):
				return fmt.Errorf("%s comes twice", name)
			default:
				names = append(names, name)
			}
		}
		if layout.Rows = append(layout.Rows, names); names == nil {
			return errors.New("a row has no panes")
		}
	}
	layout.View = pane.ViewOf(layout.Rows[0][0])
	if focusable := layout.Focusable(); len(focusable) > 0 {
		r.page.focus = focusable[len(focusable)-1]
	}
	return nil
}

// paneNames lists the panes that a lesson can show, which are those of the views.
func paneNames() []string {
	var names []string
	for _, name := range pane.Names() {
		if pane.ViewOf(name) != "" {
			names = append(names, string(name))
		}
	}
	slices.Sort(names)
	return names
}

// A lesson that a student is given must not write files, or end the program.
var barredCommands = []string{"save", "export", "quit"}

// braced matches what a command has in braces, where a semicolon belongs to a let.
var braced = regexp.MustCompile(`\{[^{}]*\}`)

func checkCommand(line string) error {
	name, _, _ := strings.Cut(line, " ")
	if slices.Contains(barredCommands, name) {
		return fmt.Errorf("a lesson cannot use %s", name)
	}
	isProse := name == "input" || name == "note"
	if strings.Contains(name, ";") || !isProse && strings.Contains(braced.ReplaceAllString(line, ""), ";") {
		return errors.New("put each command on a line of its own")
	}
	if !slices.ContainsFunc(sessions.Commands().Commands, func(c pane.Command) bool { return strings.Fields(c.Usage)[0] == name }) {
		return fmt.Errorf("no command is called %.40q; `beamscope debug -e help` lists them", name)
	}
	return nil
}
