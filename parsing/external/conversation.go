package external

import (
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
)

// fewestHeld is how many of the latest states a program holds. A wide beam makes it hold more.
const fewestHeld = 4096

// A conversation is all that passes between beamscope and one run of the program.
// It belongs to whoever has the turn. Its errors follow the program's name.
type conversation struct {
	*process
	description *Description
	failure     error

	held       []*state // that the program has been sent and may not forget, oldest first
	numbers    map[*state]int
	lastNumber int
	forget     []int // to go with the next request
	widest     int   // of the beams so far
}

// greet learns what the program is, and tells it what each place in a row stands for.
func (c *conversation) greet(before *Description) error {
	a, err := c.ask(request{Kind: "hello", Protocol: protocolVersion})
	if err != nil {
		return err
	}
	if c.description, err = describe(a); err != nil {
		return err
	}
	if before != nil && !before.sameShape(c.description) {
		return errors.New("now declares other labels, limits, parts or abilities; save the session, and open it with --redecode")
	}
	if c.description.system == nil {
		return nil
	}
	c.numbers = map[*state]int{}
	_, err = c.ask(request{Kind: "actions", Actions: c.description.system.Actions().Spell(c.description.columns)})
	return err
}

// score sends the states that have no scores yet.
func (c *conversation) score(states []*state) error {
	c.release(len(states))
	return c.send(slices.DeleteFunc(states, (*state).scored))
}

// release lets the program forget its oldest states. It leaves room for several searches to take turns.
func (c *conversation) release(width int) {
	c.widest = max(c.widest, width)
	for len(c.held) > max(fewestHeld, 8*c.widest) {
		oldest := c.held[0]
		c.forget, c.held = append(c.forget, c.numbers[oldest]), c.held[1:]
		delete(c.numbers, oldest)
	}
}

// send makes the program hold some states, which lie at one depth of one sentence, and keeps their scores.
// Any parent that it has forgotten goes first.
func (c *conversation) send(states []*state) error {
	states = c.notHeld(states)
	if len(states) == 0 {
		return nil
	}
	r, err := c.introduce(states)
	if err != nil {
		return err
	}
	r.Forget, c.forget = c.forget, nil
	a, err := c.ask(r)
	if err != nil {
		return err
	}
	if err := a.checkScores(len(states), len(c.description.parts), len(c.description.columns)); err != nil {
		return err
	}
	for i, s := range states {
		s.rows.CompareAndSwap(nil, &a.Scores[i]) // the first scores stand, since a search has used them
	}
	return nil
}

// notHeld returns, once each, those of some states that the program does not hold.
func (c *conversation) notHeld(states []*state) (missing []*state) {
	seen := map[*state]bool{}
	for _, s := range states {
		if c.numbers[s] == 0 && !seen[s] {
			missing, seen[s] = append(missing, s), true
		}
	}
	return missing
}

// introduce numbers some states, and returns the request that tells the program of them.
func (c *conversation) introduce(states []*state) (request, error) {
	if start := states[0]; start.parent == nil {
		r := *start.sentence
		r.State = c.hold(start)
		return r, nil
	}
	parents := lists.Map(states, func(s *state) *state { return s.parent })
	if err := c.send(parents); err != nil {
		return request{}, err
	}
	r, names := request{Kind: "score"}, c.description.system.Actions().Names()
	for _, s := range states {
		r.States = append(r.States, successor{State: c.hold(s), Parent: c.numbers[s.parent], Action: names[s.action]})
	}
	return r, nil
}

func (c *conversation) hold(s *state) (number int) {
	c.lastNumber++
	c.held, c.numbers[s] = append(c.held, s), c.lastNumber
	return c.lastNumber
}

func (c *conversation) tag(words []string) ([]string, error) {
	a, err := c.ask(request{Kind: "tag", Words: words})
	if err != nil {
		return nil, err
	}
	if len(a.Tags) != len(words) {
		return nil, fmt.Errorf("sent %d tags for %d words", len(a.Tags), len(words))
	}
	for _, tag := range a.Tags {
		if !isWord(tag) {
			return nil, fmt.Errorf("sent the tag %.40q, which is not one word", tag)
		}
	}
	return a.Tags, nil
}
