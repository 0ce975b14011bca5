// Package lessons reads and plays lessons. A lesson is a text file of pages, each
// with debugger commands, prose and perhaps a question. Its numbers, its answers
// and its claims about the model are expressions over the debugger's panes.
// docs/reference/lessons.md describes the format.
package lessons

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/systems"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A Lesson is a file that has been read, and not yet played.
type Lesson struct {
	Name    string // on the command line, and in the record of progress
	Title   string
	Summary string
	Minutes int    // 0 if it does not say
	File    string // its whole text

	source      string // what errors call the file
	options     parsing.Options
	scorersLine int // 0 if the lesson takes the model's own
	trainLine   int // 0 if it needs no training data
	pages       []*script
}

// Pages returns the number of pages.
func (l *Lesson) Pages() int { return len(l.pages) }

// QuestionPages returns the numbers of the pages that ask a question.
func (l *Lesson) QuestionPages() (numbers []int) {
	for i, page := range l.pages {
		if page.question != nil {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// A script is a page as it is written.
type script struct {
	line     int
	heading  string
	steps    []step
	layout   Layout
	focus    pane.Name
	body     []block
	question *query
}

// A step is a line that runs as its page opens: a command, a claim, or the naming of a value.
type step struct {
	line    int
	command template
	value   *expression
	name    string // of the value; empty for a claim
}

// A block is a paragraph, or one line of a figure.
type block struct {
	text   template
	figure bool
}

// A query is a question as it is written.
type query struct {
	line     int
	kind     Kind
	text     template
	options  []*option
	goal     *expression
	solution []step
	hint     template // for a wrong answer that no option foresees
	within   float64  // how far off a number may be, if the file says
}

// An option is a choice, or an answer that a student may type.
type option struct {
	line              int
	right             bool
	text, explanation template
}

// A Layout says which panes a page shows.
type Layout struct {
	Rows     [][]pane.Name
	View     pane.View // that of the first pane, whose keys apply
	Unfolded bool      // the panes are drawn as z draws them
	Plain    bool      // or as --plain does

	// Trains says that, in place of panes, the page shows an Update of its Training.
	Trains bool
	Update int

	// Systems are shown in place of panes too, At a word, or if there is only one at a step.
	Systems []string
	At      int
}

// Panes returns the panes of every row.
func (l Layout) Panes() []pane.Name { return slices.Concat(l.Rows...) }

// Focusable returns the panes that can take the focus.
func (l Layout) Focusable() []pane.Name {
	return slices.DeleteFunc(l.Panes(), func(name pane.Name) bool { return name == pane.QueuePane || name == pane.TimelinePane })
}

// A Page is a page as a student sees it, with its live values in place.
type Page struct {
	Number   int // from 1
	Heading  string
	Layout   Layout
	Training *watch.Run          // nil unless the Layout asks for it
	Systems  *systems.Comparison // likewise
	Body     []Paragraph
	Question *Question // nil if it asks none
	Reply    Reply     // to the last answer
	// Faults are the claims that are untrue of this model, and the commands and values that failed.
	Faults []error
}

// Settled reports whether the page has no question left open.
func (p Page) Settled() bool { return p.Question == nil || p.Reply.Right || p.Reply.Told }

// A Paragraph is text to wrap, or one line of a figure, to leave as it is.
type Paragraph struct {
	Text   Text
	Figure bool
}

// The files are NUMBER-NAME.lesson, where the number gives the order of the course.
//
//go:embed course/*.lesson
var course embed.FS

// Course returns the bundled lessons, in order.
func Course() ([]*Lesson, error) {
	files, err := fs.Glob(course, "course/*")
	if err != nil {
		return nil, err
	}
	slices.SortFunc(files, func(a, b string) int { // 9- comes before 10-
		return cmp.Or(strings.Index(a, "-")-strings.Index(b, "-"), cmp.Compare(a, b))
	})
	var all []*Lesson
	for _, file := range files {
		text, err := course.ReadFile(file)
		if err != nil {
			return nil, err
		}
		lesson, err := Read(path.Base(file), string(text))
		if err != nil {
			return nil, fmt.Errorf("a bundled lesson: %w", err)
		}
		_, lesson.Name, _ = strings.Cut(strings.TrimSuffix(lesson.source, ".lesson"), "-")
		all = append(all, lesson)
	}
	return all, nil
}
