package tui

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
	"github.com/beamscope/beamscope/tui/internal/teaching"
)

const sampleLesson = `# A sample

## Look
:goto 2
@panes stack queue

The top of the **stack** is ` + "`s0`" + `.

? What is its label?
= {stack[-1].label}
  It was made by {status.action}.
@hint Look at the top.

## Choose
@panes stack beam / timeline

? Which word is next?
- John
  That has been read.
+ {queue[0].word}
  It is at the front.

## Do
@panes stack actions

? Go to step 4.
@goal status.step == 4
  That was {status.action}.
@solution goto 4
@hint Step twice.

## Trees
@panes tree / errors

One pane of another view.

## Training
@update 1

There are {len(updates)} updates.

## The end
@panes none

Nothing but words.
`

func courseOf(t *testing.T, model func() (*parsing.Model, error), all ...*lessons.Lesson) Course {
	return Course{
		Lessons: all, Progress: lessons.LoadProgress(filepath.Join(t.TempDir(), "progress.json")),
		Start: func(ctx context.Context, lesson *lessons.Lesson) (*lessons.Player, error) {
			loaded, err := model()
			if err != nil {
				return nil, err
			}
			return lessons.Start(ctx, lesson, sessions.Config{Model: loaded, Interactive: true})
		},
	}
}

func sampleCourse(t *testing.T) Course {
	lesson, err := lessons.Read("sample", sampleLesson)
	if err != nil {
		t.Fatal(err)
	}
	return courseOf(t, exactModel, lesson)
}

func take(t *testing.T, course Course, lesson int) *driver {
	d := steer(t, newLessonModel(t.Context(), course, course.Lessons[lesson], Options{}, nil), 80, 24).settle()
	if d.fatal != nil {
		t.Fatal(d.fatal)
	}
	return d
}

func (d *driver) lacks(texts ...string) *driver {
	d.t.Helper()
	for _, text := range texts {
		if strings.Contains(d.View(), text) {
			d.t.Fatalf("the screen has %q:\n%s", text, d.View())
		}
	}
	return d
}

// Every page is answered by keys, wrongly in each way that it foresees and then rightly.
func TestEveryLessonFits80By24(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir()) // for the index of precedents
	}
	all, err := lessons.Course()
	if err != nil {
		t.Fatal(err)
	}
	for i, lesson := range all {
		t.Run(lesson.Name, func(t *testing.T) {
			d := take(t, courseOf(t, english.Model, all...), i)
			for number := 1; number <= lesson.Pages(); number++ {
				checkFrame(t, d, lesson.Name)
				d.shows(fmt.Sprintf("page %d/%d", number, lesson.Pages())).lacks("more: pg", "Beware")
				answerByKeys(d)
				d.keys("enter")
			}
			if d.lesson.Ending != teaching.Completed {
				t.Errorf("the lesson did not end:\n%s", d.View())
			}
		})
	}
}

func answerByKeys(d *driver) {
	d.t.Helper()
	q := d.lesson.Page().Question
	if q == nil {
		return
	}
	try := func(reply string, keys ...string) { d.keys(keys...).shows("\n ? ", reply).lacks("pgdn") }
	if q.Kind == lessons.Task {
		try("× Not yet.", "enter")
		try("", "!")
		return
	}
	for _, right := range []bool{false, true} {
		for i, option := range q.Options {
			switch reply := map[bool]string{false: "× No", true: "✓ Yes"}[right]; {
			case option.Right != right || d.lesson.Page().Settled():
			case q.Kind == lessons.Choice:
				try(reply, fmt.Sprint(i+1))
			default:
				try(reply, option.Text.String(), "enter")
			}
		}
	}
}

func TestLessonSnapshots(t *testing.T) {
	d, screens := take(t, sampleCourse(t), 0), ""
	for _, keys := range [][]string{{"VP", "enter"}, {"np", "enter", "enter", "1"}, {">", "right", "right", "enter"}} {
		screens += d.keys(keys...).View() + "\n\n"
	}
	compareWithFile(t, "testdata/lesson.txt", screens)
}

func TestAnOpenQuestionHoldsThePageUntilItIsAnsweredOrSkipped(t *testing.T) {
	d := take(t, sampleCourse(t), 0).keys("enter").shows("Type your answer first", "page 1/")
	d.keys("qx", "backspace").shows("answer: q▏").keys("enter", "!").shows("It is NP.").keys("enter", "enter").shows("number of a choice", "page 2/")
	d.keys("7", "enter").shows("from 1 to 2").keys("<").shows("It is NP.").keys(">", ">").shows("page 3/")
	if score := d.lesson.Score(); score != (lessons.Tally{Questions: 3, Answered: 1, Wrong: 1, Told: 1}) {
		t.Errorf("the score is %#v", score)
	}
}

func TestTypingIsTyping(t *testing.T) {
	d := take(t, sampleCourse(t), 0).keys("?").shows("In a lesson", "show the answer").keys("esc", "GRg.").shows("answer: GRg.▏", "step 2/")
	d.keys("esc", ">", "g shift q").shows("answer: g shift q▏", "step 2/").keys("esc", "it is has", "enter").shows("✓ Yes.")

	lesson, err := lessons.Read("keys", strings.Replace(sampleLesson, "What is its label?", "Press `G`. What is its label?", 1))
	if err != nil {
		t.Fatal(err)
	}
	take(t, courseOf(t, exactModel, lesson), 0).keys("G").shows("step 11/11", "answer: ▏")
}

func TestTheListTakesKeysThatArriveTogether(t *testing.T) {
	all, err := lessons.Course()
	if err != nil {
		t.Fatal(err)
	}
	for typed, want := range map[string]int{"jjj": 3, "jjk": 1, "11": 10, "4j": 4, "95": 4, "quite": 0} {
		list := teaching.NewList(all, nil, courseOf(t, exactModel).Progress, nil)
		_, cmd := list.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(typed)})
		if at, _ := list.Chosen(); at != want || cmd != nil {
			t.Errorf("%q selects %d, not %d", typed, at, want)
		}
	}
}

func TestAStudentCanWanderOffAndComeBack(t *testing.T) {
	d := take(t, sampleCourse(t), 0).keys(">", "2")
	page := d.View()
	d.keys("v").shows("[Search]", "Esc to go back").lacks("Choose").keys("esc").shows("Choose")
	d.keys("z").shows("Beam").lacks("Choose").keys("esc", "?").shows("Help").keys("esc")
	d.keys(".", "right").command("beam 3").shows("Hello", "R reset")
	if got := d.keys("R").View(); got != page {
		t.Errorf("after R the page is\n%s\nand it was\n%s", got, page)
	}
}

func TestALessonOpensWhereItWasLeft(t *testing.T) {
	course := sampleCourse(t)
	take(t, course, 0).keys(">", ">", "esc")
	d := take(t, course, 0).shows("page 3/", "left off", "step 2/").keys(">", ">", ">", "enter")

	list := teaching.NewList(course.Lessons, nil, course.Progress, d.painter)
	if list.View() != "" {
		t.Errorf("before it has a size, the list is\n%s", list.View())
	}
	list.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
	if list.Complete(d.lesson); !strings.Contains(list.View(), "You skipped 3 questions") || strings.Contains(list.View(), "✓") {
		t.Errorf("with every page skipped, the list is\n%s", list.View())
	}
	d = take(t, course, 0).shows("page 1/").keys("np", "enter", "enter", "2", "enter", "!", "enter", ">", ">", ">")
	if list.Complete(d.lesson); !strings.Contains(list.View(), "2 of 3 questions") || !strings.Contains(list.View(), "✓ done") {
		t.Errorf("the list is\n%s", list.View())
	}
	take(t, course, 0).shows("page 1/")
}

func TestRandomInputNeverBreaksALesson(t *testing.T) {
	t.Chdir(t.TempDir())
	names := strings.Fields("> > > < < < right right left up down enter enter esc tab pgdown backspace ! R 1 2 z v V e w s p t r ? : . 漢字")
	random := rand.New(rand.NewPCG(*eventSeed, 4))
	d := take(t, sampleCourse(t), 0)
	for range events(28) {
		var event tea.Msg = keyMsg(names[random.IntN(len(names))])
		switch random.IntN(10) {
		case 0:
			event = tea.WindowSizeMsg{Width: 1 + random.IntN(130), Height: 1 + random.IntN(40)}
		case 1:
			event = tea.MouseMsg{X: random.IntN(d.board.width), Y: random.IntN(d.board.height), Button: []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonWheelDown}[random.IntN(2)]}
		}
		d.deliver(event)
		checkFrame(t, d.settle(), fmt.Sprint(event))
		d.lesson.Ending = teaching.Quit // so that it goes on taking keys
	}
}
