package content

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions/internal/arguments"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/sessions/why"
	"github.com/beamscope/beamscope/trees/parseval"
)

// loadConfidences works out those of the winner's brackets, least sure first, unless that is done.
// It leaves out what scoring ignores, since nothing can be asked about that.
func (t *Trees) loadConfidences(ctx context.Context) error {
	if t.confidences != nil {
		return nil
	}
	d := t.decoding
	brackets, err := d.Parser.Confidence(ctx, d.Scored.Tree)
	if err != nil {
		return err
	}
	slices.SortStableFunc(brackets, func(a, b parsing.Bracket) int { return cmp.Compare(a.Confidence, b.Confidence) })
	t.confidences = slices.DeleteFunc(brackets, func(b parsing.Bracket) bool {
		_, err := d.Target(b.Bracket)
		return err != nil
	})
	return nil
}

// calibrated reports whether the confidences rest on more than a guess, and so are fit to show as chances.
func (t *Trees) calibrated() bool {
	calibration, _ := t.decoding.Parser.Calibration()
	return calibration.Weights != nil
}

// addConfidences gives the nodes of the winner's tree their confidences.
func (t *Trees) addConfidences(root *pane.Node) {
	if !t.calibrated() {
		return
	}
	unused := map[parseval.Bracket][]float64{} // a tree may have two copies of a bracket
	for _, b := range slices.Backward(t.confidences) {
		unused[b.Bracket] = append(unused[b.Bracket], b.Confidence)
	}
	root.Walk(func(n *pane.Node) {
		if b := (parseval.Bracket{Label: n.Label, Span: n.Span}); len(unused[b]) > 0 && n.Word == "" {
			n.Confidence, unused[b] = &unused[b][0], unused[b][1:]
		}
	})
}

// LeastSure returns the question of why the winner has its least sure bracket, and a line to tell the user.
// With +1 or -1, it takes the next or the previous in that order, from the one that was last asked about.
func (t *Trees) LeastSure(ctx context.Context, args arguments.Text, asked *why.Answer) (why.Error, string, error) {
	if err := t.loadConfidences(ctx); err != nil {
		return why.Error{}, "", err
	}
	count, index := len(t.confidences), 0
	if count == 0 {
		return why.Error{}, "", errors.New("the parse has no bracket to ask about; select words with s, or ask `why LABEL START END`")
	}
	if asked != nil {
		index = slices.IndexFunc(t.confidences, func(b parsing.Bracket) bool { return b.Bracket == asked.Bracket })
	}
	index, err := cmp.Or(args, "+0").Relative(max(index, 0), "+1 or -1")
	if err != nil {
		return why.Error{}, "", err
	}
	index = arguments.Wrap(index, count)
	question, err := t.decoding.Question(t.confidences[index].Bracket, false)
	return question, t.describeDoubt(index), err
}

func (t *Trees) describeDoubt(index int) string {
	place := "The least sure bracket"
	if index > 0 {
		place = fmt.Sprintf("Bracket %d of %d, from the least sure", index+1, len(t.confidences))
	}
	if !t.calibrated() {
		return place + ". This model's confidences are uncalibrated."
	}
	return fmt.Sprintf("%s: %s likely to be right.", place, pane.Percent(t.confidences[index].Confidence))
}
