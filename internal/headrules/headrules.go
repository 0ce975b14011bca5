// Package headrules finds the head rules that a user names.
package headrules

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/beamscope/beamscope/internal/textfile"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// Load returns the head rules that a name or a path chooses, and what they
// are called. An empty choice takes the table that suits the bank's tags.
func Load(choice string, bank []*trees.Tree) (rules *heads.Rules, name string, err error) {
	if choice == "" {
		choice = heads.Detect(bank)
	}
	if rules, named := heads.Named(choice); named {
		return rules, choice, nil
	}
	text, err := textfile.ReadSettings(choice)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("head rules are english, german, left, right or a file: %w", err)
	}
	if err != nil {
		return nil, "", err
	}
	rules, err = heads.Parse(text, choice)
	return rules, choice, err
}
