package saved

import (
	"encoding/json"
	"regexp"
)

// bracketWord matches a square or curly bracket as a stored word, or as a leaf of a stored tree.
var bracketWord = regexp.MustCompile(`"word":"([][{}]|-[LR][SC]B-)"| ([][{}]|-[LR][SC]B-)\)`)

// migrate gives a stored session's older fields their meaning today.
func (s *Session) migrate(stored json.RawMessage) {
	var old struct {
		External string `json:"external"` // a program's whole command, which is dropped unseen
	}
	if json.Unmarshal(stored, &old) == nil && old.External != "" {
		s.Program = "unnamed"
	}
	// The lookup makes no difference to a session that has no such bracket.
	sentences, _ := json.Marshal(s.Sentences) // they have just been decoded
	s.BracketLookup = s.BracketLookup || !bracketWord.Match(sentences)
}
