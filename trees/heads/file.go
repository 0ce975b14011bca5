package heads

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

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

//go:embed *.heads
var builtIn embed.FS

// legend opens every built-in table, so that whoever edits a copy has the
// format in front of them.
const legend = `# Head rules. A rule is "LABELS = STEP; STEP", and the label * stands for
# any other. A child that the treebank marks HD wins; otherwise the first step
# that finds a child:
#
#   L a b       the leftmost a, or else the leftmost b (R: the rightmost)
#   L-any a b   the leftmost child that is a or b (R-any: the rightmost)
#
# If none does, the head is the first child from the last step's side that is
# not listed under "punctuation". A head right after one of the "conjunctions"
# moves to the conjunct before it.
#
`

// Named returns a built-in table: english, german, left or right.
func Named(name string) (*Rules, bool) {
	text, err := builtIn.ReadFile(name + ".heads")
	if err != nil {
		return nil, false
	}
	rules, err := Parse(legend+string(text), name)
	return rules, err == nil
}

// Parse reads a table in the format that String writes. Errors call it name.
func Parse(text, name string) (*Rules, error) {
	rules := &Rules{text: text, steps: map[string][]step{}}
	for i, line := range strings.Split(text, "\n") {
		if err := rules.addLine(line); err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
	}
	if len(rules.steps) == 0 {
		return nil, fmt.Errorf(`%s: no head rules; write one a line, such as "VP = L VBD VBZ VP"`, name)
	}
	return rules, nil
}

// String returns the table as a file for Parse, comments included.
func (r *Rules) String() string { return r.text }

func (r *Rules) addLine(line string) error {
	fields := strings.Fields(line)
	switch {
	case len(fields) == 0 || fields[0][0] == '#':
		return nil
	case fields[0] == "punctuation":
		r.punctuation = append(r.punctuation, fields[1:]...)
		return nil
	case fields[0] == "conjunctions":
		r.conjunctions = append(r.conjunctions, fields[1:]...)
		return nil
	}
	left, right, found := strings.Cut(line, "=")
	parents := strings.Fields(left)
	if !found || len(parents) == 0 {
		return errors.New(`expected a rule such as "VP = L VBD VBZ VP", or a list of "punctuation" or "conjunctions"`)
	}
	steps, err := parseSteps(right)
	if err != nil {
		return err
	}
	for _, parent := range parents {
		if r.steps[parent] != nil {
			return fmt.Errorf(`%s already has a rule; join the two with ";"`, parent)
		}
		r.steps[parent] = steps
	}
	return nil
}

func parseSteps(text string) ([]step, error) {
	var steps []step
	for part := range strings.SplitSeq(text, ";") {
		fields := strings.Fields(part)
		if len(fields) == 0 || !slices.Contains([]string{"L", "R", "L-any", "R-any"}, fields[0]) {
			return nil, fmt.Errorf("the step %q must begin with L, R, L-any or R-any", strings.TrimSpace(part))
		}
		if len(steps) > 0 && len(steps[len(steps)-1].labels) == 0 {
			return nil, errors.New("a step with no labels always finds a child, so it must come last")
		}
		steps = append(steps, step{fromLeft: fields[0][0] == 'L', anyOf: len(fields[0]) > 1, labels: fields[1:]})
	}
	return steps, nil
}

// telltales are common tags that belong to one tag set alone.
var telltales = map[string][]string{
	"english": strings.Fields("DT IN JJ RB NNS NNP PRP MD VB VBD VBZ VBP VBN VBG"),
	"german":  strings.Fields("ART APPR APPRART ADJA ADJD NE PPER KON VVFIN VAFIN VMFIN VVINF VVPP"),
}

// Detect returns the name of the built-in table that suits a treebank's tags:
// english for Penn's, german for STTS, and right for any others.
func Detect(bank []*trees.Tree) string {
	counts, words := map[string]int{}, 0
	for _, tree := range bank {
		for _, token := range tree.Tokens() {
			counts[token.Tag]++
			words++
		}
	}
	// The telltales cover about half of a text in their own tag set. Other
	// tag sets share one or two of them by chance.
	best, most := "right", words/4
	for _, name := range []string{"english", "german"} {
		covered := 0
		for _, tag := range telltales[name] {
			covered += counts[tag]
		}
		if covered > most {
			best, most = name, covered
		}
	}
	return best
}
