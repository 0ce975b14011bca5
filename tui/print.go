package tui

import (
	"fmt"
	"io"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/jsonline"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
	"github.com/beamscope/beamscope/tui/internal/text"
)

// A Printer writes the outputs of commands for scripts: as the panes' plain
// text, or as one JSON object a command.
type Printer struct {
	Out   io.Writer
	JSON  bool
	ASCII bool
	Plain bool // draw panes as the plain layout does
	// Features is the most features of a margin to write, or 0 for all.
	Features int
}

const printedWidth = 100

// Print writes one output.
func (p Printer) Print(output pane.Output) error {
	if answer, ok := output.Content.(pane.Why); ok && p.Features > 0 && answer.RepairSplit != nil {
		split := *answer.RepairSplit
		split.Features, answer.RepairSplit = split.Features[:min(p.Features, len(split.Features))], &split
		output.Content = answer
	}
	if p.JSON {
		return p.printJSON(output)
	}
	var lines []text.Line
	if output.Command != "" {
		lines = append(lines, text.Of(text.Plain, "> "+output.Command))
	}
	switch status := output.Status; {
	case output.Content != nil:
		lines = append(lines, p.printed(output.Content, status)...)
	case output.Message != "":
		lines = append(lines, text.Of(text.Plain, output.Message))
	case !output.Quit:
		score := fmt.Sprintf(", score %.2f", status.Score)
		if status.TreesOnly {
			score = ""
		}
		lines = append(lines, text.Format(text.Plain, "Sentence %d%s. %s", status.Sentence, score, status.Description))
		if status.Note != "" {
			lines = append(lines, text.Of(text.Plain, "Note: "+status.Note))
		}
	}
	_, err := fmt.Fprintln(p.Out, text.NewPainter(nil, p.ASCII).Paint(lines...))
	return err
}

func (p Printer) printed(content pane.Content, status pane.Status) []text.Line {
	canvas := panes.Printed(printedWidth, status)
	canvas.Plain = p.Plain
	d := canvas.Draw(content)
	lines := d.Lines
	if _, isText := content.(pane.Text); !isText {
		lines = append([]text.Line{text.Of(text.Plain, panes.JoinAsides(d.Title, d.Aside))}, lines...)
	}
	if answer, ok := content.(pane.Why); ok && answer.Readings != nil {
		lines = append(lines, text.Of(text.Plain, "parse   "+answer.Winner), text.Of(text.Plain, "repair  "+answer.Repair))
	}
	return lines
}

// printJSON writes the content's fields, or else the status's, beside the command and its message.
func (p Printer) printJSON(output pane.Output) error {
	content := output.Content
	if content == nil {
		content = output.Status
	}
	head, err := jsonline.Marshal(struct {
		Command string `json:"command,omitempty"`
		Message string `json:"message,omitempty"`
	}{output.Command, output.Message})
	if err != nil {
		return err
	}
	body, err := jsonline.Marshal(content)
	if err != nil {
		return err
	}
	if head != "{}" {
		body = strings.TrimSuffix(head, "}") + "," + strings.TrimPrefix(body, "{")
	}
	_, err = fmt.Fprintln(p.Out, body)
	return err
}
