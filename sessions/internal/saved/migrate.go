package saved

import "encoding/json"

// migrate brings a stored session up to the fields that Session has.
func migrate(s *Session, stored json.RawMessage) {
	var old struct {
		External string `json:"external"` // a program's whole command, which is dropped unseen
	}
	if json.Unmarshal(stored, &old) == nil && old.External != "" {
		s.Program = "unnamed"
	}
}
