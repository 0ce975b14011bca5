package external

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"

	"github.com/beamscope/beamscope/trees"
)

// protocolVersion changes only when a program written for the last one would stop working.
const protocolVersion = 1

// A request is a line that beamscope writes. Each kind has only some of the fields.
type request struct {
	ID   int    `json:"id"`
	Kind string `json:"request"`

	Protocol int         `json:"protocol,omitempty"` // hello
	Actions  []string    `json:"actions,omitempty"`  // actions
	State    int         `json:"state,omitempty"`    // sentence
	Words    []string    `json:"words,omitempty"`    // sentence and tag
	Tags     []string    `json:"tags,omitempty"`     // sentence
	Hide     *hidden     `json:"hide,omitempty"`     // sentence
	States   []successor `json:"states,omitempty"`   // score
	Forget   []int       `json:"forget,omitempty"`   // sentence and score

	Sentences []sentence `json:"sentences,omitempty"` // parse
}

// A sentence is what a program is asked for the tree of.
type sentence struct {
	Words []string `json:"words"`
	Tags  []string `json:"tags"`
}

func sentenceOf(tokens []trees.Token) (s sentence) {
	for _, token := range tokens {
		s.Words, s.Tags = append(s.Words, token.Word), append(s.Tags, token.Tag)
	}
	return s
}

// A successor is the state that an action leads to.
type successor struct {
	State  int    `json:"state"`
	Parent int    `json:"parent"`
	Action string `json:"action"`
}

// hidden is what the program is to treat as unknown.
type hidden struct {
	Position int    `json:"position"`
	What     string `json:"what"` // word or tag
}

// An answer is the line that the program writes for a request.
type answer struct {
	ID   int    `json:"id"`
	Echo string `json:"request"` // which no true answer has

	greeting
	Scores [][][]score     `json:"scores"`          // by state, part and action
	Tags   []string        `json:"tags"`            // of a sentence or, in a greeting, all that it knows
	Unused json.RawMessage `json:"vector"`          // it is part of what a saved session holds the hash of
	Trees  []string        `json:"trees,omitempty"` // by sentence; null reads as empty
}

// A score is a number or, for an action that the program bars, null.
type score float32

// largestScore leaves room for any λ and any sum in a float32.
const largestScore = 1e20

func (s score) barred() bool { return math.IsInf(float64(s), -1) }

func (s *score) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*s = score(math.Inf(-1))
		return nil
	}
	value, err := strconv.ParseFloat(string(text), 32)
	if err != nil || math.Abs(value) > largestScore {
		return fmt.Errorf("%.40s is no score; a score is a number within ±%g, or null to bar the action", text, largestScore)
	}
	*s = score(value)
	return nil
}

// notFinite matches what Python, C and others write for numbers that JSON lacks.
var notFinite = regexp.MustCompile(`(?i)[\[,] *([+-]?(?:nan|inf|infinity)) *[\],]`)

// readAnswer decodes the answer to a request. Its errors follow the program's name.
func readAnswer(line []byte, to request) (answer, error) {
	var a answer
	err := json.Unmarshal(line, &a)
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed {
		if number := notFinite.FindSubmatch(line); number != nil {
			return a, fmt.Errorf("sent %s, where a finite number belongs", number[1])
		}
		return a, fmt.Errorf("wrote %.60q, which is not a line of JSON", bytes.TrimSpace(line))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return a, fmt.Errorf("answered %q with a misplaced %s: %.60q", to.Kind, wrong.Value, bytes.TrimSpace(line))
	}
	switch {
	case err != nil:
		return a, fmt.Errorf("gave a bad answer: %w", err)
	case a.Echo != "":
		return a, errors.New("echoes its input, and does not answer it")
	case a.ID != to.ID:
		return a, fmt.Errorf("answered request %d with the id %d; each request takes one line, with its id", to.ID, a.ID)
	}
	return a, nil
}

// checkScores makes sure that an answer has a whole row for each state and part.
func (a answer) checkScores(states, parts, actions int) error {
	if len(a.Scores) != states {
		return fmt.Errorf("sent scores for %d states, and was asked about %d", len(a.Scores), states)
	}
	for _, rows := range a.Scores {
		if len(rows) != parts {
			return fmt.Errorf("sent %d rows for a state, and needs %d: one for each part of its score", len(rows), parts)
		}
		for _, row := range rows {
			if len(row) != actions {
				return fmt.Errorf("sent a row of the wrong length: %d scores for %d actions", len(row), actions)
			}
		}
	}
	return nil
}
