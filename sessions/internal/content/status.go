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
		Step: step, Steps: s.At.LastStep(), Score: path.Scores[step], Following: s.At.Following(),
		Description: fmt.Sprintf("Step %d %s", step, path.Describe(step)),
		Tokens:      d.Tokens, Next: s.At.State().Next, F1: d.Scored.F1(),
		Parser: string(d.Parser.Options().Parser), Parsers: len(d.Model.Systems()),
		Beam: d.Beam(), Legend: d.Profile.Legend,
	}
	if step > 0 {
		status.Action = path.Actions[step-1]
	}
	if step == path.Len() && s.At.CutShort() {
		status.Description = strings.TrimSuffix(status.Description, ".") + "; a dead end."
	}
	return status
}
