package lessons

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/starter"
	"github.com/beamscope/beamscope/internal/tools/teach/watch"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english/ud"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
)

// A Player takes a session through a lesson. Like the session, it belongs to one goroutine at a time.
type Player struct {
	lesson   *Lesson
	session  *sessions.Session
	start    sessions.Bookmark
	training *watch.Run     // once a page has needed it
	named    map[string]any // by @let, up to the current page
	stages   []*stage       // the pages so far, each of which went on from the one before
	*stage                  // the current one

	log  []Entry             // every try, in order
	keep func([]Entry) error // saves it, if there is a record
}

// A stage is a page whose commands have run.
type stage struct {
	page     Page
	script   *script
	bookmark sessions.Bookmark
	values   map[string]any
}

// Start opens a session on the bundled examples, with the parser, scorers, tags and training data that the lesson asks for.
// The lesson begins when a page is opened.
func Start(ctx context.Context, lesson *Lesson, config sessions.Config) (*Player, error) {
	config.Options.Scorers, config.Options.Tags = lesson.options.Scorers, lesson.options.Tags
	if config.Options.Parser = lesson.options.Parser; config.Options.Parser.BuildsArcs() && !config.Model.BuildsArcs() {
		model, err := ud.Model()
		if err != nil {
			return nil, err
		}
		config.Model, config.ModelPath = model, parsing.UDName
	}
	if lesson.trainLine > 0 {
		path, err := starter.TrainingFile()
		if err != nil {
			return nil, lineError{lesson.source, lesson.trainLine, err}
		}
		config.Train = []string{path}
	}
	session, err := sessions.New(ctx, config)
	if err != nil {
		return nil, lineError{lesson.source, max(1, lesson.scorersLine), err}
	}
	return &Player{lesson: lesson, session: session, start: session.Bookmark()}, nil
}

// Session returns the session, in which a student may run any command between pages.
func (p *Player) Session() *sessions.Session { return p.session }

// Page returns the open page.
func (p *Player) Page() Page { return p.page }

// Screen returns the session's screen, with any panes of other views that the open page shows.
func (p *Player) Screen(ctx context.Context) (pane.Screen, error) {
	screen, err := p.session.Screen()
	screen.Status.Unsaved = false // nothing that is done in a lesson outlasts its page
	for _, name := range p.page.Layout.Panes() {
		if screen.Panes[name] == nil {
			shown, failure := p.session.RunScripted(ctx, "show "+string(name))
			screen.Panes[name], err = shown.Content, cmp.Or(err, failure)
		}
	}
	return screen, err
}

// Open goes to a page, counted from 1, and puts the session as that page has it,
// whatever has been done to it since. After an error, the page that was open still is.
func (p *Player) Open(ctx context.Context, number int) error {
	if number < 1 || number > p.lesson.Pages() {
		return fmt.Errorf("there is no page %d; they run from 1 to %d", number, p.lesson.Pages())
	}
	wanted := p.stage
	for len(p.stages) < number && ctx.Err() == nil {
		if next := p.prepare(ctx, len(p.stages)); ctx.Err() == nil {
			p.stages = append(p.stages, next)
		}
	}
	if len(p.stages) >= number {
		wanted = p.stages[number-1]
	}
	if p.stage = wanted; wanted != nil {
		p.returnTo(ctx, wanted.bookmark, wanted.values)
	}
	return ctx.Err()
}

func (p *Player) returnTo(ctx context.Context, bookmark sessions.Bookmark, values map[string]any) {
	p.session.Return(ctx, bookmark)
	p.named = map[string]any{}
	maps.Copy(p.named, values)
}

// prepare runs a page's steps, from where the page before left off, and fills in its text.
func (p *Player) prepare(ctx context.Context, index int) *stage {
	if index == 0 {
		p.returnTo(ctx, p.start, nil)
	} else {
		p.returnTo(ctx, p.stages[index-1].bookmark, p.stages[index-1].values)
	}
	s := p.lesson.pages[index]
	p.stage = &stage{script: s, page: Page{Number: index + 1, Heading: s.heading, Layout: s.layout}}
	p.perform(ctx, s.steps)
	p.enterView(ctx)
	p.showUpdate(ctx)
	p.showSystems()
	p.bookmark, p.values = p.session.Bookmark(), p.named
	for _, b := range s.body {
		p.page.Body = append(p.page.Body, Paragraph{p.fill(ctx, b.text), b.figure})
	}
	if s.question != nil {
		p.page.Question = p.pose(ctx, s.question)
	}
	if earlier := p.replies(ctx, p.stage, p.log); len(earlier) > 0 { // from a record
		p.page.Reply = earlier[len(earlier)-1]
	}
	return p.stage
}

// enterView goes to the view that has the page's panes.
func (p *Player) enterView(ctx context.Context) {
	p.session.SetLayout(pane.Layout{Focus: p.script.focus})
	if view := p.script.layout.View; view != "" {
		_, err := p.session.RunScripted(ctx, "view "+string(view))
		p.note(p.script.line, err)
	}
}

func (p *Player) perform(ctx context.Context, steps []step) {
	for _, s := range steps {
		var err error
		switch {
		case s.value == nil:
			_, err = p.session.RunScripted(ctx, p.fill(ctx, s.command).String())
		case s.name != "":
			p.named[s.name], err = p.evaluate(ctx, s.value)
		default:
			var holds bool
			if holds, err = p.test(ctx, s.value); err == nil && !holds {
				err = fmt.Errorf("this is untrue of the model: %s", s.value.text)
			}
		}
		p.note(s.line, err)
	}
}

func (p *Player) test(ctx context.Context, e *expression) (bool, error) {
	value, err := p.evaluate(ctx, e)
	holds, isTruth := value.(bool)
	if err == nil && !isTruth {
		err = e.fault(errors.New("this is neither true nor false"))
	}
	return holds, err
}

// note records a fault of the page. The lesson goes on, since most of it may still hold.
func (p *Player) note(line int, err error) {
	if err != nil {
		p.page.Faults = append(p.page.Faults, lineError{p.lesson.source, line, err})
	}
}

// fill puts live values into a template. One that cannot be had is a question mark.
func (p *Player) fill(ctx context.Context, t template) Text {
	var text Text
	for _, piece := range t {
		span := piece.Span
		if piece.value != nil {
			value, err := p.evaluate(ctx, piece.value)
			if err == nil {
				if span.Text, err = spell(value); err != nil {
					err = piece.value.fault(err)
				}
			}
			if p.note(piece.value.line, err); err != nil {
				span.Text = "?"
			}
		}
		if span.Text = strings.ReplaceAll(span.Text, "\n", " "); span.Text != "" {
			text = append(text, span)
		}
	}
	return text
}
