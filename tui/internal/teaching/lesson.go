package teaching

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/keys"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/worker"
)

// A Lesson is what the terminal keeps while the debugger plays one: the page, and the answer being typed.
type Lesson struct {
	lesson   *lessons.Lesson
	player   *lessons.Player // lent to jobs, along with its session
	progress *lessons.Progress

	page    lessons.Page
	opening pane.Status // as the page opened
	typed   string
	scroll  int // of the text
	update  updateView
	systems systemsView
	turned  bool // the next page to be shown is opened afresh

	// Ending stays Quit until the student leaves in another way.
	Ending Ending
}

// An Ending says how the student left a lesson.
type Ending int

// The endings.
const (
	Quit Ending = iota
	BackToList
	Completed
)

// A Reaction is what a key on a page asks of the debugger.
type Reaction struct {
	Job     worker.Job
	NewPage bool // the job opens a page afresh
	Message string
	Leave   bool
}

var (
	enterKey        = keys.Enter.WithHelp("enter", "check an answer, or go to the next page")
	choiceKey       = digitKeys.WithHelp("1-9", "pick a choice, or type its words")
	tellKey         = keys.New("!").WithHelp("!", "show the answer").WithHint("!", "show the answer")
	previousPageKey = keys.New("<").WithHelp("< >", "go back a page, or skip to the next").WithHint("<", "page back")
	nextPageKey     = keys.New(">").WithHint(">", "skip")
	resetKey        = keys.New("R", "ctrl+r").WithHint("R", "reset the page").
			WithHelp("R  ctrl-r", "put the debugger back as the page had it")
	endKey        = keys.Last.WithHelp("G  end", "go to the last step. While a question waits for its answer, letters are text")
	scrollTextKey = keys.PageDown.WithHelp("pgup  pgdn", "scroll the text")
	leaveKey      = keys.Close.As("lessons").
			WithHelp("esc", "come back from another view, or else go to the list of lessons")

	// These two leave j and k to be typed.
	upArrow   = keys.New("up")
	downArrow = keys.New("down").WithHint("↑↓", "scroll")
)

// LessonKeyHelp lists the keys of a lesson's page.
func LessonKeyHelp() []pane.Command {
	return keys.Entries("In a lesson", enterKey, choiceKey, tellKey, previousPageKey, resetKey, endKey, scrollTextKey, leaveKey)
}

// NewLesson returns a Lesson that records in progress how far the student gets.
func NewLesson(lesson *lessons.Lesson, progress *lessons.Progress) *Lesson {
	return &Lesson{lesson: lesson, progress: progress}
}

// Source has a worker use the session of the player that start returns.
func (l *Lesson) Source(start func(context.Context) (*lessons.Player, error)) worker.Source {
	return worker.Source{
		Open: func(ctx context.Context, _ bool) (*sessions.Session, error) {
			player, err := start(ctx)
			if err != nil {
				return nil, err
			}
			l.player = player
			return player.Session(), nil
		},
		Snapshot: func(ctx context.Context, _ *sessions.Session) (worker.Snapshot, error) {
			screen, err := l.player.Screen(ctx)
			return worker.Snapshot{Screen: screen, Page: l.player.Page()}, err
		},
	}
}

// Show puts a page in place.
func (l *Lesson) Show(page lessons.Page, status pane.Status) {
	if page.Number != l.page.Number || l.turned {
		l.opening, l.turned = status, false
		l.update = updateView{run: page.Training, number: page.Layout.Update}
		if l.systems = (systemsView{Comparison: page.Systems}); page.Systems != nil {
			l.systems.goTo(page.Layout.At)
		}
	}
	l.page = page
}

// Page returns the page on screen.
func (l *Lesson) Page() lessons.Page { return l.page }

// Score tallies the answers so far.
func (l *Lesson) Score() lessons.Tally { return l.player.Score(context.Background()) }

// ScrollText moves the page's text by some lines.
func (l *Lesson) ScrollText(distance int) { l.scroll += distance }

// asks reports whether the page has an open question of a kind.
func (l *Lesson) asks(kind lessons.Kind) bool {
	return !l.page.Settled() && l.page.Question.Kind == kind
}

// steps reports whether the page shows one step of a derivation.
func (l *Lesson) steps() bool { return panes.ViewNamed(l.page.Layout.View).Steps }

// Press answers a key, unless it is one for the debugger.
func (l *Lesson) Press(pressed tea.KeyMsg) (reaction Reaction, answered bool) {
	const textStep = 3
	sideways := keys.Right.Matches(pressed) || keys.Left.Matches(pressed)
	switch {
	case l.takesText() && l.edit(pressed):
	case enterKey.Matches(pressed):
		reaction = l.enter()
	case previousPageKey.Matches(pressed):
		reaction = l.turnTo(max(1, l.page.Number-1))
	case nextPageKey.Matches(pressed):
		reaction = l.turnTo(l.page.Number + 1)
	case resetKey.Matches(pressed):
		reaction = l.turnTo(l.page.Number)
	case tellKey.Matches(pressed) && !l.page.Settled():
		reaction = l.try(l.player.Tell)
	case leaveKey.Matches(pressed):
		reaction = l.leave(BackToList)
	case scrollTextKey.Matches(pressed):
		l.ScrollText(textStep)
	case keys.PageUp.Matches(pressed):
		l.ScrollText(-textStep)
	case choiceKey.Matches(pressed):
		if l.asks(lessons.Choice) {
			reaction = l.answer(pressed.String())
		}
	case keys.Quit.Matches(pressed), keys.Help.Matches(pressed):
		return reaction, false
	case l.page.Systems != nil && l.systems.press(pressed):
	case upArrow.Matches(pressed) && l.page.Training != nil:
		l.update.scroll--
	case downArrow.Matches(pressed) && l.page.Training != nil:
		l.update.scroll++
	case l.page.Layout.View == "" || sideways && !l.steps():
		// In Trees and Corpus, the arrows would leave what the page is about.
		reaction.Message = "There is nothing to step through here. Enter goes on, and < goes back."
	default:
		return reaction, false
	}
	return reaction, true
}

// enter hands an answer in, or else turns the page.
func (l *Lesson) enter() Reaction {
	switch {
	case l.page.Settled():
		return l.turnTo(l.page.Number + 1)
	case l.asks(lessons.Choice) && strings.TrimSpace(l.typed) == "":
		return Reaction{Message: "Answer with the number of a choice, or with its words."}
	case l.asks(lessons.Typed) && strings.TrimSpace(l.typed) == "":
		return Reaction{Message: "Type your answer first."}
	}
	return l.answer(l.typed)
}

func (l *Lesson) answer(given string) Reaction {
	return l.try(func(ctx context.Context) error { return l.player.Answer(ctx, given) })
}

// try has the player reply to the page's question, and notes that it was not skipped.
func (l *Lesson) try(reply func(context.Context) error) Reaction {
	return l.start(func(ctx context.Context) error {
		err := reply(ctx)
		if page := l.player.Page(); page.Reply.Explanation != nil && !page.Reply.Unclear {
			err = errors.Join(err, l.progress.Answer(l.lesson, page.Number))
		}
		return err
	})
}

// turnTo opens a page afresh. The one after the last ends the lesson.
func (l *Lesson) turnTo(number int) Reaction {
	if number > l.lesson.Pages() {
		return l.leave(Completed)
	}
	reaction := l.start(func(ctx context.Context) error {
		if err := l.player.Open(ctx, number); err != nil {
			return err
		}
		return l.progress.Reach(l.lesson, number)
	})
	reaction.NewPage, l.turned = true, true
	return reaction
}

func (l *Lesson) leave(ending Ending) Reaction {
	l.Ending = ending
	return Reaction{Leave: true}
}

// start has the player do something, as a job.
func (l *Lesson) start(work func(context.Context) error) Reaction {
	l.typed, l.scroll = "", 0
	return Reaction{Job: func(ctx context.Context, _ *sessions.Session) (pane.Output, error) {
		return pane.Output{}, work(ctx)
	}}
}

// Hints returns the keys that matter on the page, the most pressing first.
func (l *Lesson) Hints(s panes.State) []keys.Binding {
	page := l.page
	settled, last := page.Settled(), page.Number == l.lesson.Pages()
	var hints []keys.Binding
	switch {
	case settled && last:
		hints = append(hints, enterKey.As("finish"))
	case settled:
		hints = append(hints, enterKey.As("next page"))
	case l.asks(lessons.Choice) && l.typed == "":
		hints = append(hints, choiceKey.WithHint(fmt.Sprintf("1-%d", len(page.Question.Options)), "answer"))
	case l.takesText():
		hints = append(hints, enterKey.As("check your answer"))
	case l.asks(lessons.Task):
		hints = append(hints, enterKey.As("check"))
	}
	strayed := s.Status.Sentence != l.opening.Sentence || s.Status.Parser != l.opening.Parser
	reset := resetKey
	if l.takesText() {
		reset = reset.WithHint("ctrl-r", "reset")
	}
	_, isList := panes.Named(s.Focus).Row(s.Screen)
	return append(hints,
		tellKey.If(!settled && page.Reply.Explanation != nil),
		reset.If(strayed),
		keys.Right.WithHint("←→", "move").If(page.Systems != nil),
		keys.Right.WithHint("←→", "step").If(l.steps()),
		keys.Down.If(isList && page.Layout.View != ""),
		downArrow.If(page.Layout.Update > 0),
		previousPageKey.If(page.Number > 1),
		nextPageKey.If(!settled),
		keys.NextPane.If(len(page.Layout.Focusable()) > 1),
		leaveKey,
		keys.Quit.If(!l.takesText()),
	)
}

// edit takes a key as part of a typed answer, unless it is meant for the lesson or the debugger.
func (l *Lesson) edit(pressed tea.KeyMsg) bool {
	switch {
	case pressed.Type == tea.KeyBackspace:
		typed := []rune(l.typed)
		l.typed = string(typed[:max(0, len(typed)-1)])
	case pressed.Type == tea.KeyCtrlU, pressed.Type == tea.KeyEsc && l.typed != "":
		l.typed = ""
	case pressed.Type != tea.KeyRunes && pressed.Type != tea.KeySpace:
		return false
	case pressed.Paste:
		l.typed += strings.Join(strings.Fields(string(pressed.Runes)), " ")
	case l.isKey(string(pressed.Runes)):
		return false
	default:
		l.typed += string(pressed.Runes)
	}
	return true
}

// isKey reports whether a character is a key on a page that waits for a choice or a typed answer. None is once
// the answer is begun. Before that, the debugger's are keys only if the page names them, and no answer starts so.
func (l *Lesson) isKey(character string) bool {
	q := l.page.Question
	switch {
	case l.typed != "":
		return false
	case strings.ContainsAny(character, "<>!?: "):
		return true
	case q.Kind == lessons.Choice && strings.ContainsAny(character, "123456789"):
		return int(character[0]-'0') <= len(q.Options)
	}
	texts := slices.Concat(q.Text, l.page.Reply.Explanation)
	for _, paragraph := range l.page.Body {
		texts = append(texts, paragraph.Text...)
	}
	return slices.Contains(texts, lessons.Span{Text: character, Emphasis: lessons.Code}) &&
		!slices.ContainsFunc(q.Options, func(o lessons.Option) bool {
			return strings.HasPrefix(strings.ToLower(strings.TrimLeft(o.Text.String(), `“"`)), strings.ToLower(character))
		})
}

// takesText reports whether the page waits for an answer that can be typed.
func (l *Lesson) takesText() bool { return l.asks(lessons.Typed) || l.asks(lessons.Choice) }
