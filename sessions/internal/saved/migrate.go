package saved

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/sessions/pane"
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
	s.Overlay, s.Layout.Focus = cmp.Or(formerPanes[s.Overlay], s.Overlay), cmp.Or(formerPanes[s.Layout.Focus], s.Layout.Focus)
	s.Corpus.Filter, s.Corpus.RowFilter = withTodaysReasons(s.Corpus.Filter), withTodaysReasons(s.Corpus.RowFilter)
	// The lookup makes no difference to a session that has no such bracket.
	sentences, _ := json.Marshal(s.Sentences) // they have just been decoded
	s.BracketLookup = s.BracketLookup || !bracketWord.Match(sentences)
}

var formerPanes = map[pane.Name]pane.Name{"rival": pane.RepairPane, "usage": pane.PrecedentsPane}

var (
	reasonTerm = regexp.MustCompile(`\breason(!=|==?)(\S+)`)
	// formerReasons has each reason that a stored filter may name by its first letters, and the nearest of today's.
	formerReasons = [][2]string{
		{"search", "search"}, {"unexplained", "unexplained"}, {"rare", "word"}, {"close", "divided,slip"}, {"precedent", "habit"},
	}
)

func withTodaysReasons(filter string) string {
	return reasonTerm.ReplaceAllStringFunc(filter, func(term string) string {
		parts := reasonTerm.FindStringSubmatch(term)
		names := strings.Split(strings.Trim(parts[2], `"'`), ",")
		for i, name := range names {
			for _, reason := range formerReasons {
				if name != "" && strings.HasPrefix(reason[0], strings.ToLower(name)) {
					names[i] = reason[1]
				}
			}
		}
		return "reason" + parts[1] + strings.Join(names, ",")
	})
}
