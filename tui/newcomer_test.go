package tui

import (
	"context"
	"regexp"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions"
)

// says is shows for text that may be wrapped.
func (d *driver) says(want string) *driver {
	d.t.Helper()
	if !strings.Contains(strings.Join(strings.Fields(d.View()), " "), want) {
		d.t.Fatalf("the screen does not say %q:\n%s", want, d.View())
	}
	return d
}

func TestATypedSentenceOpensOnItsReadings(t *testing.T) {
	d := launch(t, opener(t, english.Model, sessions.Config{TreeFirst: true}), 80, 24).settle()
	d.shows("example 10, the dumpling").keys("E").shows("[Trees]", "dumpling", "PP attachment")
	d.keys("iI saw the man with a telescope.", "enter")
	d.shows("[Trees]", "“with a telescope” goes with “saw”; it could go with “the man”")
	d.keys("down", "enter").shows("[Step]", "step 0/", "Reading 2 parts from the parser's choice at step 7")
	d.command("goto 12").says("joined “the man” and “with a telescope” into an NP")
}

func TestTheOpeningScreenLeadsOnByItsChoicesAndByAnyKey(t *testing.T) {
	open := func(width, height int) *driver {
		source := sourceOf(opener(t, english.Model, sessions.Config{TreeFirst: true}))
		return steer(t, newModel(t.Context(), source, Options{Welcome: true}, nil), width, height).settle()
	}
	open(80, 24).shows("John has a dog .", "VBZ", "▸ →   Step through it").keys("right").shows("[Step]", "step 1/")
	open(80, 24).keys("down", "enter").shows("[Why]", "dumpling")
	open(80, 24).keys("i", "esc").shows("▸ i   Type").keys("enter", "Owls hunt.", "enter").shows("[Trees]", "Owls")
	open(80, 24).command("sentence 8").shows("[Step]", "sentence 8/")
	open(40, 8).click(tea.MouseButtonLeft, "Step through").shows("step 1/")
}

func TestThePlainLayoutSaysAllOfWhatAnActionDoes(t *testing.T) {
	d := drive(t, english.Model, 80, 24).keys("P").command("sentence 8; step 6")
	d.says("join “saw” and “the man” into part of a verb phrase, headed by the left one")
	d.keys("pgdown", "pgdown").shows("▸")
}

func TestThePlainLayoutNamesNoScorerOrTemplate(t *testing.T) {
	jargon := regexp.MustCompile(`\b(bo1|bo2|nb|td|ssn|RNNs?|perc)\b|perceptron|λ|[sq]\d\.\w`)
	open := opener(t, fullModel, sessions.Config{TreeFirst: true})
	for _, size := range [][2]int{{80, 24}, {200, 50}} {
		d := steer(t, newModel(t.Context(), sourceOf(open), Options{Plain: true}, nil), size[0], size[1]).settle()
		d.keys("right").shows("trees so far", "█", "move “has” onto the stack", "Step 1 shifted “John”")
		for _, key := range strings.Split("down,enter,tab,down,z,z,v,tab,tab,tab,down,v,p,right,iCats purr.,enter,down,enter", ",") {
			if found := jargon.FindString(d.keys(key).View()); found != "" {
				t.Fatalf("after %s the screen has %q:\n%s", key, found, d.View())
			}
		}
		d.keys("p", "P").shows("bo1", "Features")
	}
}

func TestEachKindOfRowIsExplained(t *testing.T) {
	d := drive(t, fullModel, 120, 36).command("sentence 8; step 6").says("Its actions add up to")
	d.keys("1", "down").says("NP: “the man” is a noun phrase.").shows("‹NP›")
	d.keys("down").says("DT: “the” is a determiner.")
	d.click(tea.MouseButtonLeft, "Queue").keys("down").says("IN: “with” is a preposition.")
	d.keys("4").command("legal shift").keys("4").says("Move “with” onto the stack")
	d.keys("5").command("find s0.cat·q0.tag = NP")
	d.says("When the top of the stack is a noun phrase, and the next word is a preposition")
	d.keys("6", "down").says("to REDUCE-R-NP: join the top two items into a noun phrase, headed by the right one.")
	d.command("view trees").keys("1", "down", "down").says("NP: “I” is a noun phrase.")
}

func TestPastedLinesAreSeparateCommands(t *testing.T) {
	d := drive(t, exactModel, 80, 24)
	paste := func(lines string) *driver {
		d.keys(":").deliver(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(lines), Paste: true})
		return d.settle()
	}
	paste("sentence 8\r\n# a comment\n:step 2\nnote one; two\rstep").shows("sentence 1/24")
	d.keys("enter").shows("sentence 8/24", "step 3/").keys("left").shows("✎ one; two")
	paste("step\nstep\n").shows("step 4/")
}

func TestEscStopsTheOpeningParse(t *testing.T) {
	d := launch(t, func(ctx context.Context, _ bool) (*sessions.Session, error) {
		<-ctx.Done()
		return nil, ctx.Err()
	}, 80, 24)
	d.shows("Press Esc to stop").deliver(keyMsg("esc"))
	if d.receive(); !d.quitted {
		t.Error("it is still loading")
	}
}
