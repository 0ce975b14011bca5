package experiment

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/parsing"
)

// A row is one parser in one of the tables. Its name says all of it:
//
//	perceptron      the baseline
//	bo1:5+nb        the perceptron with these RNNs in its beam
//	bo1-attention   the same, with the paper's context in place of pointers
//	bo1-words       the same again, reading only words, as the paper's networks did
//	bo1-alone       an RNN with no perceptron; also bo1-words-alone
//	rerank-td       the perceptron's 16 best, reranked
//	ssn-200         the left-corner parser; also ssn-tags and ssn-sequential
type row struct {
	name       string
	kind       kind
	networks   networks
	variant    variant
	threshold  int // of an SSN
	sequential bool
}

type kind int

// The kinds of row, in the order of the report.
const (
	baseline kind = iota
	joint
	reranked
	alone
	leftCorner
)

// A variant says how a row's networks differ from the default ones, if they do.
type variant string

const (
	usual     variant = ""
	attention variant = "attention" // in place of pointers
	wordsOnly variant = "words"     // attention, and no tags, suffixes or shapes
)

// context is the value of parsing.Training's field.
func (v variant) context() string {
	if v == usual {
		return ""
	}
	return string(attention)
}

// name returns what a network of this variant is called in a row.
func (v variant) name(network string) string {
	if v == usual {
		return network
	}
	return network + "-" + string(v)
}

const baselineName = "perceptron"

// networks gives the size of each linearization's ensemble.
type networks map[string]int

// scorers names the networks as training does.
func (n networks) scorers() []string {
	var scorers []string
	for _, name := range slices.Sorted(maps.Keys(n)) {
		scorers = append(scorers, fmt.Sprintf("%s:%d", name, n[name]))
	}
	return scorers
}

func (n networks) count() (total int) {
	for _, members := range n {
		total += members
	}
	return total
}

// A group is the rows of one of the papers' tables or figures.
type group struct{ name, rows string }

var groups = []group{
	{"table2", "bo1 nb bo2 bo1-attention bo1-words"},
	{"table4", "rerank-td rerank-bo1"},
	{"table5", "bo1:5 nb:5 bo2:5 bo1+nb+bo2 bo1:5+nb:5 bo1:5+bo2:5"},
	{"figure3", "bo1-alone bo1-words-alone bo1:5"},
	{"henderson", "ssn-tags ssn-200 ssn-20 ssn-sequential"},
}

// Groups lists the groups of rows, a line each, for a help text.
func Groups() string {
	var text strings.Builder
	for _, g := range groups {
		fmt.Fprintf(&text, "  %-10s %s\n", g.name, g.rows)
	}
	return text.String()
}

func allRowNames() []string {
	var names []string
	for _, g := range groups {
		names = append(names, strings.Fields(g.rows)...)
	}
	return names
}

// chooseRows returns the baseline, and then each row that names or their groups ask for, once.
func chooseRows(names []string) ([]row, error) {
	if len(names) == 0 {
		names = allRowNames()
	}
	rows := []row{{name: baselineName}}
	for _, name := range names {
		if at := slices.IndexFunc(groups, func(g group) bool { return g.name == name }); at >= 0 {
			name = groups[at].rows
		}
		for name := range strings.FieldsSeq(name) {
			r, err := parseRow(name)
			if err != nil {
				return nil, err
			}
			if !slices.ContainsFunc(rows, func(old row) bool { return old.name == r.name }) {
				rows = append(rows, r)
			}
		}
	}
	return rows, nil
}

var (
	ensemblePattern = regexp.MustCompile(`^(bo1|bo2|nb)(?::([1-9]\d?))?$`)
	ssnPattern      = regexp.MustCompile(`^ssn-([1-9]\d{0,8})$`)
)

func parseRow(name string) (row, error) {
	r := row{name: name}
	switch threshold := ssnPattern.FindStringSubmatch(name); {
	case name == baselineName:
	case name == "rerank-td" || name == "rerank-bo1":
		r.kind, r.networks = reranked, networks{strings.TrimPrefix(name, "rerank-"): 1}
	case name == "ssn-tags":
		r.kind, r.threshold = leftCorner, -1
	case name == "ssn-sequential":
		r.kind, r.sequential = leftCorner, true
	case threshold != nil:
		r.kind = leftCorner
		r.threshold, _ = strconv.Atoi(threshold[1])
	default:
		return r, r.parseNetworks()
	}
	return r, nil
}

func (r *row) parseNetworks() error {
	r.kind, r.networks = joint, networks{}
	list, isAlone := strings.CutSuffix(r.name, "-alone")
	for _, v := range []variant{attention, wordsOnly} {
		if rest, found := strings.CutSuffix(list, v.name("")); found {
			list, r.variant = rest, v
			break
		}
	}
	for part := range strings.SplitSeq(list, "+") {
		match := ensemblePattern.FindStringSubmatch(part)
		if match == nil || r.networks[match[1]] > 0 {
			return fmt.Errorf("there is no row %q; rows look like bo1, bo1:5+nb, bo1-attention, bo1-words, "+
				"bo1-alone, rerank-td, ssn-200 and table2", r.name)
		}
		r.networks[match[1]], _ = strconv.Atoi(cmp.Or(match[2], "1"))
	}
	if isAlone {
		if r.kind = alone; len(r.networks) > 1 || r.networks["nb"] > 0 {
			return fmt.Errorf("%s: only bo1 or bo2 can decode alone", r.name)
		}
	}
	return parsing.Training{Scorers: r.networks.scorers()}.Check()
}

// options says how the row's model parses.
func (r row) options() parsing.Options {
	names := slices.Collect(maps.Keys(r.networks))
	switch r.kind {
	case leftCorner:
		return parsing.Options{Parser: parsing.LeftCorner}
	case reranked:
		return parsing.Options{Scorers: []string{baselineName}, Rerank: parsing.Linearization(names[0])}
	case alone:
		return parsing.Options{Scorers: names}
	}
	return parsing.Options{}
}

func (r row) hasLambdas() bool { return r.kind == joint || r.kind == reranked }

// compareRows puts the papers' rows in the papers' order, and any others after them.
func compareRows(a, b row) int {
	names := allRowNames()
	place := func(r row) int { return (slices.Index(names, r.name) + len(names) + 1) % (len(names) + 1) }
	return cmp.Or(cmp.Compare(a.kind, b.kind), place(a)-place(b), strings.Compare(a.name, b.name))
}

// networksByVariant returns the networks that some rows need. Rows share them:
// the first member of bo1:5 is the bo1 of every other row.
func networksByVariant(rows []row) map[variant]networks {
	needed := map[variant]networks{}
	for _, r := range rows {
		for name, members := range r.networks {
			if needed[r.variant] == nil {
				needed[r.variant] = networks{}
			}
			needed[r.variant][name] = max(needed[r.variant][name], members)
		}
	}
	return needed
}
