package external

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/inorder"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/transition/topdown"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// A greeting is the program's answer to hello.
type greeting struct {
	Protocol   int      `json:"protocol"`
	Name       string   `json:"name"`
	Version    string   `json:"version"`
	System     string   `json:"system"`
	Labels     []string `json:"labels"`
	MaxUnaries *int     `json:"max_unaries"`
	MaxOpen    *int     `json:"max_open"`
	Heads      string   `json:"heads"`
	Parts      []string `json:"parts"`
	Abilities  []string `json:"abilities"`
	Words      []string `json:"common_words"`
	// A saved session holds the hash of these fields, so one that a program may leave out must leave no trace.
	TagColumn   string `json:"tag_column,omitempty"`
	IgnoresTags bool   `json:"ignores_tags,omitempty"`
	Batch       int    `json:"batch,omitempty"`
	Arcs        bool   `json:"dependencies,omitempty"`
}

// The abilities that a program may declare.
const (
	canTag  = "tag"
	canHide = "hide"
)

const (
	largestLimit = 1000 // on unaries and open phrases
	mostParts    = 32
	largestBatch = 512
)

// Trees is the System of a program that gives only trees.
const Trees = "trees"

// A Description is what a program has said of itself. It must not be changed.
type Description struct {
	Name        string
	System      string       // the name of its transition system, or Trees
	Labels      []string     // of phrases, TOP first; nil if it does not say
	Heads       *heads.Rules // nil if it gives only trees, and does not say
	Tags        []string     // that it knows; nil if it does not say
	UPOS        bool         // its tags are those of CoNLL-U's UPOS column
	IgnoresTags bool
	Arcs        bool // it gives only trees, and those are dependency trees
	Tagger      bool
	CommonWords []string // nil if it does not say
	Batch       int      // the most sentences that it takes at once
	// Hash is the SHA-256 of all that it said. A stored session may have FormerHash, which is
	// that with the ability "vector" as well, in the place where the Python package listed it.
	Hash, FormerHash string

	// The rest is for a program that scores actions.
	system  transition.System
	parts   []string
	hides   bool
	columns []transition.Action // that a row scores: every action but idle
}

// describe checks the answer to hello. Its errors follow the program's name.
func describe(a answer) (*Description, error) {
	g := a.greeting
	if g.Protocol != protocolVersion {
		return nil, fmt.Errorf("speaks version %d of the protocol, and this beamscope speaks %d", g.Protocol, protocolVersion)
	}
	d := &Description{
		Name: fmt.Sprintf("%.40s", prose.Visible(g.Name)), System: g.System, Batch: 1,
		Tags: a.Tags, UPOS: g.TagColumn == "upos", Tagger: slices.Contains(g.Abilities, canTag),
		CommonWords: g.Words,
	}
	if labels := g.phraseLabels(); len(labels) > 0 {
		d.Labels = append([]string{trees.Top}, labels...)
	}
	err := g.check()
	if err == nil && (g.Heads != "" || g.System != Trees) {
		d.Heads, err = g.headRules()
	}
	if g.System == Trees {
		d.Batch, d.IgnoresTags, d.Arcs = max(g.Batch, 1), g.IgnoresTags, g.Arcs
	} else if err == nil {
		err = d.describeScorer(g)
	}
	if err != nil {
		return nil, fmt.Errorf("describes itself wrongly: %w", err)
	}
	if !d.UPOS {
		a.TagColumn = "" // to name the default changes nothing
	}
	d.Hash = a.hash()
	a.Abilities = slices.Insert(slices.Clone(a.Abilities), slices.Index(a.Abilities, canTag)+1, "vector")
	d.FormerHash = a.hash()
	return d, nil
}

func (a answer) hash() string {
	said, _ := json.Marshal(a) // it has just been decoded
	sum := sha256.Sum256(said)
	return hex.EncodeToString(sum[:])
}

func (d *Description) describeScorer(g greeting) (err error) {
	if d.system, err = g.system(d.Labels, d.Heads); err != nil {
		return err
	}
	if d.parts = g.Parts; len(d.parts) == 0 {
		d.parts = []string{"score"}
	}
	d.hides = slices.Contains(g.Abilities, canHide)
	for action := range transition.Action(len(d.system.Actions().Names())) {
		if action != transition.Idle {
			d.columns = append(d.columns, action)
		}
	}
	return nil
}

func (g greeting) check() error {
	switch {
	case g.Name == "":
		return errors.New("it gives no name")
	case len(g.phraseLabels()) == 0 && g.System != Trees:
		return errors.New("it lists no labels")
	case len(g.Parts) > mostParts:
		return fmt.Errorf("%d parts are over the limit of %d", len(g.Parts), mostParts)
	case strings.ContainsAny(strings.Join(g.Parts, ""), `,;=/\`): // flags, commands and files' names hold a part's
		return errors.New(`a part's name cannot have any of , ; = / and \`)
	case !slices.Contains([]string{"", "xpos", "upos"}, g.TagColumn):
		return fmt.Errorf("its tag_column is xpos or upos, and not %.40q", g.TagColumn)
	case g.Batch < 0 || g.Batch > largestBatch:
		return fmt.Errorf("it needs a batch from 1 to %d", largestBatch)
	}
	return cmp.Or(checkNames("label", g.Labels), checkNames("part", g.Parts))
}

// checkNames makes sure that names differ, and that commands can take each as one word.
func checkNames(kind string, names []string) error {
	seen := map[string]bool{}
	for _, name := range names {
		switch {
		case !isWord(name):
			return fmt.Errorf("the %s %.40q is not one word", kind, name)
		case seen[name]:
			return fmt.Errorf("it lists the %s %.40q twice", kind, name)
		}
		seen[name] = true
	}
	return nil
}

func isWord(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}

// phraseLabels leaves out TOP, which every system has whether it is listed or not.
func (g greeting) phraseLabels() []string {
	return slices.DeleteFunc(slices.Clone(g.Labels), func(label string) bool { return label == trees.Top })
}

// headRules takes a name, or the text of a file of rules. A path would let a program choose what beamscope reads.
func (g greeting) headRules() (*heads.Rules, error) {
	if rules, named := heads.Named(cmp.Or(g.Heads, "english")); named {
		return rules, nil
	}
	if isWord(g.Heads) {
		return nil, fmt.Errorf("heads is english, german, left, right or the text of some rules, and not %.40q", g.Heads)
	}
	return heads.Parse(g.Heads, "heads")
}

func (g greeting) system(labels []string, rules *heads.Rules) (transition.System, error) {
	if err := checkLimit("max_unaries", g.MaxUnaries, 0); err != nil {
		return nil, err
	}
	spec := transition.Spec{Labels: labels, MaxUnaries: *g.MaxUnaries}
	var newSystem func(transition.Spec) (transition.System, error)
	switch g.System {
	case "shift-reduce":
		return shiftreduce.New(spec, rules)
	case "in-order":
		newSystem = inorder.New
	case "top-down":
		newSystem = topdown.New
	default:
		return nil, fmt.Errorf("its system is shift-reduce, in-order, top-down or trees, and not %.40q", g.System)
	}
	if err := checkLimit("max_open", g.MaxOpen, 1); err != nil {
		return nil, err
	}
	spec.MaxOpen = *g.MaxOpen
	return newSystem(spec)
}

func checkLimit(name string, limit *int, least int) error {
	if limit == nil || *limit < least || *limit > largestLimit {
		return fmt.Errorf("it needs a %s from %d to %d", name, least, largestLimit)
	}
	return nil
}

// sameShape reports whether parsers that were made for d can go on with another description.
func (d *Description) sameShape(other *Description) bool {
	if d.System != other.System || d.Tagger != other.Tagger || d.UPOS != other.UPOS || d.Arcs != other.Arcs {
		return false
	}
	if d.system == nil {
		return true
	}
	was, now := d.system.Actions(), other.system.Actions()
	return slices.Equal(was.Names(), now.Names()) && was.MaxUnaries == now.MaxUnaries && was.MaxOpen == now.MaxOpen &&
		d.Heads.String() == other.Heads.String() && slices.Equal(d.parts, other.parts) && d.hides == other.hides
}
