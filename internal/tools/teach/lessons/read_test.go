package lessons

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/parsing/english"
)

const opening = "# Title\n## Page\n"

func TestErrorsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "1: the lesson has no pages",
		"\nHello":                "2: a lesson starts with its title",
		"# A\n:step":             "2: this belongs on a page",
		"# A\n@minutes soon":     "2: give a whole number",
		"# A\n@panes stack":      "2: @panes belongs on a page",
		opening:                  "2: the page has neither prose nor a question",
		opening + "@pane stack":  "3: there is no @pane;",
		opening + "@panes stak":  `3: no pane is called "stak"`,
		opening + "@panes beam/": "3: a row has no panes",
		opening + "@focus beam":  "3: name one of the @panes",
		opening + ":setp":        `3: no command is called "setp"`,

		opening + ":export treebank x":               "3: a lesson cannot use export",
		opening + ":step; save x":                    "3: put each command on a line",
		opening + "One\ntwo {stak}":                  "4: nothing is called stak",
		opening + "One {1 +}":                        `3: in "1 +"`,
		opening + "One\n{ two":                       "4: a brace has no partner",
		opening + "@let len = 1":                     "3: len means something already",
		opening + "+ yes":                            "3: an answer needs a question",
		opening + "? Why?\n+ yes\n- no":              "4: the answer needs an explanation",
		opening + "? Why?\n+ yes\n  so\n  {x}":       "6: nothing is called x",
		opening + "? Why?\n- no\n  so":               "3: the question has no right answer",
		opening + "? Why?\n= 3\n  so":                "3: the question needs a @hint",
		opening + "? Why?\n= 3\n  so\n+ 4":           "6: a question has choices",
		opening + "? Go\n@goal true\n  so\n@hint Go": "3: a @goal and its @solution go together",
		opening + "? Why?\n= 3\n  so\nMore":          "6: a page ends with its question",
	} {
		if _, err := Read("f", text); err == nil || !strings.HasPrefix(err.Error(), "f:"+want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%q gives %v, want f:%s…", text, err, want)
		}
	}
}

func TestADamagedLessonIsReadOrRefusedByLine(t *testing.T) {
	course, located := must(Course()), regexp.MustCompile(`^f:\d+: .+$`)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.SampledFrom(course).Draw(t, "lesson").File
		from := rapid.IntRange(0, len(text)).Draw(t, "from")
		upTo := min(len(text), from+rapid.IntRange(0, 80).Draw(t, "length"))
		damaged := text[:from] + rapid.StringOf(rapid.RuneFrom([]rune("\n #:@?+-={}`*a"))).Draw(t, "new") + text[upTo:]
		if _, err := Read("f", damaged); err != nil && !located.MatchString(err.Error()) {
			t.Fatal(err)
		}
	})
}

func TestTheManualIsTrue(t *testing.T) {
	manual := string(must(os.ReadFile("../../../../docs/reference/lessons.md")))
	_, example, _ := strings.Cut(manual, "```lesson\n")
	example, _, _ = strings.Cut(example, "\n```")
	if err := play(t, must(Read("the example", example)), must(english.Model())); err != nil {
		t.Error(err)
	}
	names := append(valueNames(), paneNames()...)
	for _, d := range directives {
		names = append(names, "@"+d.name)
	}
	for _, lesson := range must(Course()) {
		names = append(names, lesson.Name)
	}
	for _, name := range names {
		if !strings.Contains(manual, "`"+name) {
			t.Errorf("docs/reference/lessons.md leaves out %s", name)
		}
	}
}
