package heads

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// Load returns the head rules that a name or a path chooses, and what they
// are called. An empty choice takes the table that suits the bank's tags.
func Load(choice string, bank []*trees.Tree) (rules *Rules, name string, err error) {
	if choice == "" {
		choice = Detect(bank)
	}
	if rules, named := Named(choice); named {
		return rules, choice, nil
	}
	text, err := textfile.ReadSettings(choice)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("head rules are english, german, left, right or a file: %w", err)
	}
	if err != nil {
		return nil, "", err
	}
	rules, err = Parse(text, choice)
	return rules, choice, err
}
