package content

import (
	"fmt"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
)

// Status returns as much of the status as the cursor and its search can tell.
func (s Step) Status() pane.Status {
	d, path, step := s.At.Decoding(), s.At.Path(), s.At.Step()
	status := pane.Status{
		Tokens: d.Tokens, F1: d.Scored.F1(), Parser: string(d.Parser.Options().Parser), Parsers: len(d.Model.Systems()),
	}
	if d.Stepper == nil {
		status.TreesOnly, status.Description = true, "The parser gives only trees."
		return status
	}
	status.Step, status.Steps, status.Score, status.Following = step, s.At.LastStep(), path.Scores[step], s.At.Following()
	status.Description = fmt.Sprintf("Step %d %s", step, path.Describe(step))
	status.Next, status.Beam, status.Legend = s.At.State().Next, d.Beam(), d.Profile.Legend
	if step > 0 {
		status.Action = path.Actions[step-1]
	}
	if step == path.Len() && s.At.CutShort() {
		status.Description = strings.TrimSuffix(status.Description, ".") + "; a dead end."
	}
	return status
}
