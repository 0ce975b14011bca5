package parseval

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// Params says which words and brackets count, as EVALB's .prm files do.
type Params struct {
	cutoff      int
	unlabelled  bool
	arcs        bool     // they are those of Dependencies, which no .prm file gives
	spmrl       bool     // labels and tags end at "#", and Strict follows evalb_spmrl
	guessed     bool     // spmrl is set because the file is like that tool's own
	deleted     []string // tags whose words are deleted, and labels that do not count
	unmeasured  []string // tags whose words add nothing to a sentence's length
	quotes      []string // tags that a quotation mark is often mistagged with
	equalLabels pairs
	equalWords  pairs
}

// Collins returns the usual parameters for English, those of COLLINS.prm.
func Collins() Params {
	return Params{
		cutoff:      40,
		deleted:     []string{trees.Top, "-NONE-", ",", ":", "``", "''", "."},
		unmeasured:  []string{"-NONE-"},
		equalLabels: pairs{{"ADVP", "PRT"}},
	}
}

// SPMRL returns the parameters of the SPMRL shared task, which score every word.
func SPMRL() Params {
	return Params{
		cutoff:     70,
		spmrl:      true,
		deleted:    []string{trees.Top, "ROOT", "S1", "VROOT", "-NONE-"},
		unmeasured: []string{"-NONE-"},
	}
}

// LoadParams returns the parameters named collins or spmrl, or reads a file.
func LoadParams(nameOrPath string) (Params, error) {
	switch nameOrPath {
	case "collins":
		return Collins(), nil
	case "spmrl":
		return SPMRL(), nil
	}
	text, err := textfile.ReadSettings(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) {
		return Params{}, fmt.Errorf("unknown parameters %q; use collins, spmrl, or the path of a .prm file", nameOrPath)
	} else if err != nil {
		return Params{}, err
	}
	return ParseParams(text, nameOrPath)
}

// ParseParams reads the text of a .prm file. Errors call it name.
func ParseParams(text, name string) (Params, error) {
	p, given := Params{cutoff: 40}, map[string]bool{}
	for i, line := range strings.Split(text, "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0][0] == '#' {
			continue
		}
		if err := p.set(fields[0], withoutComment(fields[0], fields[1:])); err != nil {
			return Params{}, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		given[fields[0]] = true
	}
	if len(given) == 0 {
		return Params{}, fmt.Errorf("%s: no parameters; write one a line, such as DELETE_LABEL TOP", name)
	}
	if !given["SPMRL"] && p.looksLikeSPMRL() {
		p.spmrl, p.guessed = true, true
	}
	return p, nil
}

// looksLikeSPMRL recognises the files that come with evalb_spmrl. They do not
// name their tool, but no others delete every root label and no punctuation.
func (p Params) looksLikeSPMRL() bool {
	kept := func(label string) bool { return !slices.Contains(p.deleted, label) }
	return !slices.ContainsFunc(SPMRL().deleted, kept) && !slices.ContainsFunc(p.deleted, isPunctuation)
}

// withoutComment cuts a comment that follows a keyword's values, of which "#" can be one.
func withoutComment(keyword string, values []string) []string {
	wanted := 1
	if strings.HasPrefix(keyword, "EQ_") {
		wanted = 2
	}
	if len(values) > wanted && values[wanted][0] == '#' {
		return values[:wanted]
	}
	return values
}

func (p *Params) set(keyword string, values []string) error {
	lists := map[string]*[]string{"DELETE_LABEL": &p.deleted, "DELETE_LABEL_FOR_LENGTH": &p.unmeasured, "QUOTE_LABEL": &p.quotes}
	if list := lists[keyword]; list != nil {
		if len(values) != 1 {
			return fmt.Errorf("%s takes one label; give each a line of its own", keyword)
		}
		*list = append(*list, values[0])
		return nil
	}
	if list := map[string]*pairs{"EQ_LABEL": &p.equalLabels, "EQ_WORD": &p.equalWords}[keyword]; list != nil {
		if len(values) != 2 {
			return fmt.Errorf("%s takes two values", keyword)
		}
		*list = append(*list, [2]string(values))
		return nil
	}
	number, err := strconv.Atoi(strings.Join(values, " "))
	switch keyword {
	case "CUTOFF_LEN":
		p.cutoff = number
	case "LABELED":
		p.unlabelled = number == 0
	case "SPMRL":
		p.spmrl = number != 0
	case "DEBUG", "MAX_ERROR": // neither changes a figure
	default:
		return fmt.Errorf("unknown keyword %.40q; a line is such as DELETE_LABEL TOP, EQ_LABEL ADVP PRT or CUTOFF_LEN 40", keyword)
	}
	if err != nil || number < 0 {
		return fmt.Errorf("%s takes one whole number, 0 or more", keyword)
	}
	return nil
}

// String returns p as the text of a .prm file.
func (p Params) String() string {
	var text strings.Builder
	fmt.Fprintln(&text, "CUTOFF_LEN", p.cutoff)
	if p.unlabelled {
		fmt.Fprintln(&text, "LABELED 0")
	} else {
		fmt.Fprintln(&text, "LABELED 1")
	}
	if p.spmrl {
		fmt.Fprintln(&text, "SPMRL 1")
	} else if p.looksLikeSPMRL() {
		fmt.Fprintln(&text, "SPMRL 0")
	}
	write := func(keyword string, values []string) {
		for _, value := range values {
			fmt.Fprintln(&text, keyword, value)
		}
	}
	write("DELETE_LABEL", p.deleted)
	write("DELETE_LABEL_FOR_LENGTH", p.unmeasured)
	write("QUOTE_LABEL", p.quotes)
	write("EQ_LABEL", p.equalLabels.lines())
	write("EQ_WORD", p.equalWords.lines())
	return text.String()
}

// Deletes reports whether words with this tag are left out of scoring.
func (p Params) Deletes(tag string) bool { return slices.Contains(p.deleted, p.cut(tag)) }

// Counts reports whether a phrase with this label is scored. TOP never is.
func (p Params) Counts(label string) bool {
	label = p.cut(label)
	return label != trees.Top && !slices.ContainsFunc(p.deleted, func(other string) bool { return p.equalLabels.equal(label, other) })
}

// Canonical returns the one name that stands for label and for all that equal
// it, such as ADVP for PRT. In unlabelled scoring that is X for every label.
func (p Params) Canonical(label string) string {
	if arc, ok := trees.ArcOf(label, trees.Span{}); ok {
		return strings.TrimSuffix(label, arc.Label) + trees.Universal(arc.Label)
	}
	if p.unlabelled {
		return "X"
	}
	return p.equalLabels.least(p.cut(label))
}

// cut drops SPMRL's features from a label or tag. "#" is itself a tag.
func (p Params) cut(label string) string {
	if p.spmrl && label != "" {
		if i := strings.IndexByte(label[1:], '#'); i >= 0 {
			return label[:1+i]
		}
	}
	return label
}

// pairs lists the names that are declared equal.
type pairs [][2]string

// equal reports whether a and b are the same, or are one of the pairs.
func (ps pairs) equal(a, b string) bool {
	return a == b || slices.Contains(ps, [2]string{a, b}) || slices.Contains(ps, [2]string{b, a})
}

// least returns the first, alphabetically, of the names that a chain of pairs
// links to name.
func (ps pairs) least(name string) string {
	linked := append(make([]string, 0, 4), name)
	for i := 0; i < len(linked); i++ {
		for _, pair := range ps {
			for side, member := range pair {
				if other := pair[1-side]; member == linked[i] && !slices.Contains(linked, other) {
					linked = append(linked, other)
				}
			}
		}
	}
	return slices.Min(linked)
}

func (ps pairs) lines() []string {
	return lists.Map(ps, func(pair [2]string) string { return pair[0] + " " + pair[1] })
}
