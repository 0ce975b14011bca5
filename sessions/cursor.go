package sessions

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/internal/trace"
	"github.com/beamscope/beamscope/sessions/internal/decoding"
)

// A cursor is a step of the derivation that is being followed, and what is selected there.
type cursor struct {
	path   *decoding.Path
	step   int
	pinned string // why the path is followed even where the winner's is the same: gold or rival
	choice
}

// A choice is what the user has selected at one step. Moving clears it.
type choice struct {
	Action  string `json:"action,omitempty"`
	Versus  string `json:"versus,omitempty"`
	Feature int    `json:"feature,omitempty"`
}

// moveTo puts the cursor on a step of a path. Where that is also on the winner's
// path it follows the winner, so that a step looks the same however it was reached.
func (s *Session) moveTo(path *decoding.Path, step int) {
	pinned := ""
	if path == s.cursor.path {
		pinned = s.cursor.pinned
	}
	if pinned == "" && s.Winner.Holds(path.Nodes[step]) {
		path = s.Winner
	}
	s.cursor = cursor{path: path, step: step, pinned: pinned}
}

// pin follows a path through every step.
func (s *Session) pin(name string, path *decoding.Path, step int) {
	s.cursor = cursor{path: path, step: min(step, path.Len()), pinned: name}
}

// cutShort reports whether the path ends before the search does, so that stepping on leads to the winner's.
func (s *Session) cutShort() bool {
	path := s.cursor.path
	return s.cursor.pinned == "" && path.Rounds[path.Len()] < len(s.Search.Rounds)-1
}

// lastStep returns the last step that the cursor can go to.
func (s *Session) lastStep() int {
	if s.cutShort() {
		return max(s.cursor.path.Len(), s.Winner.Len())
	}
	return s.cursor.path.Len()
}

// goToStep moves along the path, and on to the winner's where the path was cut short.
func (s *Session) goToStep(step int) {
	path := s.cursor.path
	if step > path.Len() && s.cutShort() {
		path, step = s.Winner, s.Winner.Arrival(path.Rounds[path.Len()])+min(step-path.Len(), s.Winner.Len())
	}
	s.moveTo(path, min(max(step, 0), path.Len()))
}

func (s *Session) stepBy(direction int) handler {
	return func(_ context.Context, args arguments) (result, error) {
		count, err := args.count()
		if err != nil {
			return result{}, err
		}
		before := s.cursor
		s.goToStep(s.cursor.step + direction*count)
		switch {
		case count == 0 || before.step != s.cursor.step || before.path != s.cursor.path:
			return result{}, nil
		case direction < 0:
			return said("This is the first step."), nil
		}
		return said("This is the last step. Press v for other views, or . for the next sentence."), nil
	}
}

func (s *Session) jump(_ context.Context, args arguments) (result, error) {
	if args.text == "end" {
		s.goToStep(math.MaxInt32)
		return result{}, nil
	}
	step, err := args.number("a step's number, or end")
	switch {
	case err != nil:
	case step < 0 || step > s.lastStep():
		err = fmt.Errorf("there is no step %d; they run from 0 to %d", step, s.lastStep())
	case step > s.cursor.path.Len():
		s.moveTo(s.Winner, step)
	default:
		s.moveTo(s.cursor.path, step)
	}
	return result{}, err
}

// stepAtWord returns the first step of the path at which a number of words have been shifted.
func (s *Session) stepAtWord(words int) int {
	path := s.cursor.path
	return sort.Search(path.Len(), func(step int) bool { return path.State(step).Next >= words })
}

// byWord moves to the next or the last shift, or to the one that leaves a given number of words read.
func (s *Session) byWord(_ context.Context, args arguments) (result, error) {
	if args.text == "" {
		args.text = "+1"
	}
	read := s.cursor.path.State(s.cursor.step).Next
	words, err := args.relative(read, "a number of words, +1 or -1")
	if err != nil {
		return result{}, err
	}
	if words > len(s.Tokens) && !args.isRelative() {
		return result{}, fmt.Errorf("the sentence has only %s", prose.Count(len(s.Tokens), "word"))
	}
	if words < read && args.isRelative() && s.stepAtWord(read) < s.cursor.step {
		words++
	}
	step := s.stepAtWord(words)
	if step == s.cursor.step && words > read {
		step++
	}
	s.goToStep(step)
	return result{}, nil
}

func (s *Session) follow(_ context.Context, args arguments) (result, error) {
	round := s.round()
	switch args.text {
	case "winner":
		s.cursor.pinned = ""
		s.moveTo(s.Winner, s.Winner.Arrival(round))
	case "gold":
		if s.GoldPath == nil {
			return result{}, s.needGold()
		}
		s.pin("gold", s.GoldPath, s.GoldPath.Arrival(round))
	case "rival":
		path, err := s.rivalPath()
		if err != nil {
			return result{}, err
		}
		s.pin("rival", path, path.Arrival(round))
	default:
		return result{}, errors.New("follow winner, gold or rival")
	}
	return result{}, nil
}

// round returns the last round at or before the cursor.
func (s *Session) round() int { return s.cursor.path.Rounds[s.cursor.step] }

// ranked returns the hypothesis that stands for the cursor in its round, or nil if none does.
func (s *Session) ranked() *trace.Hypothesis {
	return s.cursor.path.Nodes[s.cursor.path.Arrival(s.round())]
}

// visit moves to a recorded hypothesis, and follows it for as long as the beam did.
func (s *Session) visit(h *trace.Hypothesis) error {
	for _, path := range []*decoding.Path{s.Winner, s.GoldPath, s.cursor.path} {
		if path.Holds(h) {
			s.cursor.pinned = ""
			s.moveTo(path, h.Step)
			return nil
		}
	}
	path, err := s.Trace(s.Heir(h).Actions())
	if err == nil {
		s.moveTo(path, h.Step)
	}
	return err
}

// take moves on by an action, whether or not the beam kept it.
func (s *Session) take(action string) error {
	path, step := s.cursor.path, s.cursor.step
	if path.Next(path, step) == action {
		s.moveTo(path, step+1)
		return nil
	}
	if child := s.Child(path.Nodes[step], action); child != nil {
		return s.visit(child)
	}
	if s.GoldPath.Next(path, step) == action {
		s.moveTo(s.GoldPath, step+1)
		return nil
	}
	path, err := s.Trace(append(slices.Clone(path.Actions[:step]), action))
	if err == nil {
		s.moveTo(path, step+1)
	}
	return err
}

func (s *Session) following() string {
	switch path := s.cursor.path; {
	case s.cursor.pinned != "":
		return s.cursor.pinned
	case path == s.Winner:
		return "winner"
	case path == s.GoldPath:
		return "gold"
	}
	return "another"
}

func wrap(index, length int) int { return (index%length + length) % length }
