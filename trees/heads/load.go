package heads

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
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

// Coverage says how well the rules, which have some name, cover the phrases of a bank.
func (r *Rules) Coverage(name string, bank []*trees.Tree) string {
	unmatched, phrases := 0, 0
	for _, tree := range bank {
		tree.Walk(func(node *trees.Tree) {
			if len(node.Children) > 1 && node.Label != trees.Top {
				phrases++
				if _, matched := r.Head(node); !matched {
					unmatched++
				}
			}
		})
	}
	return fmt.Sprintf("%s rules; none matched %s of %s", name, prose.Number(unmatched), prose.Count(phrases, "branching phrase"))
}
