package parsing

import (
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
)

// treesToJudge is how many trees show whether a treebank suits a model.
const treesToJudge = 50

// A mismatchCheck watches an input for tags and labels that the model does not know.
type mismatchCheck struct {
	parser    *Parser
	warn      func(string)
	warnedTag bool
	sample    []*trees.Tree // the first gold trees
	judged    bool
}

func (c *mismatchCheck) add(s Parsed) {
	if !c.warnedTag {
		c.checkTags(s)
	}
	if s.Gold != nil && !c.judged {
		if c.sample = append(c.sample, s.Gold); len(c.sample) == treesToJudge {
			c.judgeTreebank()
		}
	}
}

func (c *mismatchCheck) checkTags(s Parsed) {
	p := c.parser
	if p.retags(s.Sentence) {
		return
	}
	at := slices.IndexFunc(s.Tokens, func(t trees.Token) bool { return t.Tag != "" && !p.model.KnowsTag(t.Tag) })
	if at < 0 {
		return
	}
	outcome := "such tags are kept, and --tags predicted replaces them"
	if s.Format == input.CoNLLU {
		outcome = "such words get the tagger's tags"
	}
	c.warnedTag = true
	c.warn(fmt.Sprintf("sentence %d: the model does not know the tag %.40q; %s", s.Number, s.Tokens[at].Tag, outcome))
}

func (c *mismatchCheck) judgeTreebank() {
	if warning := c.parser.model.Mismatch(c.sample); warning != "" {
		c.warn(warning)
	}
	c.sample, c.judged = nil, true
}

// Mismatch returns a warning if most of a treebank's tags or labels are unknown
// to the model, and otherwise the empty string.
func (m *Model) Mismatch(bank []*trees.Tree) string {
	// Each counts the unknown ones less the known ones.
	tags, labels := 0, 0
	for _, tree := range bank {
		tree.Walk(func(node *trees.Tree) {
			switch {
			case node.IsLeaf():
				tags += vote(!m.KnowsTag(node.Label))
			case node.Label != trees.Top && len(m.info.Labels) > 0:
				labels += vote(!slices.Contains(m.info.Labels, node.Label))
			}
		})
	}
	var unknown []string
	if tags > 0 {
		unknown = append(unknown, "tags")
	}
	if labels > 0 {
		unknown = append(unknown, "labels")
	}
	if unknown == nil {
		return ""
	}
	if m.file == nil { // so there is nothing to train
		return fmt.Sprintf("most of this treebank's %s are unknown to the program", prose.List(unknown))
	}
	return fmt.Sprintf("most of this treebank's %s are unknown to the model; "+
		"make one for it with `beamscope train --train TREEBANK --out MODEL`, and name that with --model", prose.List(unknown))
}

func vote(yes bool) int {
	if yes {
		return 1
	}
	return -1
}
