package tui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/english/ud"
	"github.com/beamscope/beamscope/sessions"
)

// longArcs is model-labelled, and hangs its last phrase where the parser does not.
const longArcs = `input (TOP (3:det (DET The)) (3:amod (ADJ old)) (10:nsubj (NOUN gardener)) (5:nsubj (PRON who)) (3:acl:relcl (VERB lived)) ` +
	`(8:case (ADP near)) (8:det (DET the)) (5:obl (NOUN river)) (10:advmod (ADV slowly)) (0:root (VERB ate)) (13:det (DET the)) ` +
	`(13:amod (ADJ thick)) (10:obj (NOUN soup)) (17:case (ADP in)) (17:det (DET the)) (17:amod (ADJ cold)) (3:nmod (NOUN kitchen)) (10:punct (PUNCT .)))`

// driveArcs leaves the network out, whose sums differ between processors.
func driveArcs(t *testing.T) *driver {
	config := sessions.Config{Options: parsing.Options{Scorers: []string{"perceptron"}, Tags: parsing.GoldTags}}
	return launch(t, opener(t, ud.Model, config), 80, 24).settle().command(longArcs)
}

func TestArcSnapshots(t *testing.T) {
	d, screens := driveArcs(t), ""
	for _, command := range []string{"view step; goto 25", "view search", "view trees"} {
		if d.command(command); command == "view trees" {
			d.keys("P") // which has no reranker's scores
		}
		d.await(func() bool { return d.board.screen.Status.Progress.Task == "" })
		for _, size := range [][2]int{{120, 36}, {80, 24}} {
			d.deliver(tea.WindowSizeMsg{Width: size[0], Height: size[1]})
			screens += fmt.Sprintf("# %d×%d\n%s\n", size[0], size[1], d.View())
		}
	}
	compareWithFile(t, "testdata/arcs.txt", screens)
}

func TestHiddenWordsAreShownByScrollingOrAZoom(t *testing.T) {
	d := driveArcs(t).command("view step; goto end").keys("1").shows("… hides words").lacks(" old ")
	d.keys("pgup", "pgup", "pgup").shows(" old ").keys("z").shows(" old ", " cold ").lacks("… hides words")
}

func TestArcsKeepToAScreenOfAnySize(t *testing.T) {
	names := strings.Fields("right right ] ] G left up down down pgdown tab tab v v V z P s esc 1 2")
	d, random := driveArcs(t), rand.New(rand.NewPCG(*eventSeed, 6))
	for range events(10) {
		d.deliver(tea.WindowSizeMsg{Width: 1 + random.IntN(150), Height: 1 + random.IntN(45)})
		name := names[random.IntN(len(names))]
		checkFrame(t, d.keys(name), name)
	}
}
