// Package cases reads and checks a parser's tests. A case is one line: a sentence
// in tokens with the brackets that matter, or a whole tree.
//
//	We ate [NP the soup with a dumpling] .
//	I spend [!QP a lot of] time here .
//
// [! forbids a bracket, and [_ takes any label. A backslash makes the next character part of a word.
package cases

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Case is a sentence, and what its parse must be like.
type Case struct {
	Line   int
	Text   string
	Tokens []trees.Token
	Gold   *trees.Tree // if it is a whole tree
	Rules  []Rule      // if it is not
}

// A Rule asks for a bracket, or forbids one. With no label it is about any. To forbid
// a bracket that other rules ask for is to forbid a further copy of it.
type Rule struct {
	parseval.Bracket
	Forbids bool `json:"forbids,omitempty"`
}

const anyLabel = "_"

// Read reads a file of cases. A line that starts with # is a comment.
func Read(path string) ([]Case, error) {
	text, err := textfile.ReadSettings(path)
	if err != nil {
		return nil, err
	}
	all, err := Parse(text, textfile.Name(path))
	if err == nil && len(all) == 0 {
		err = fmt.Errorf("%s: there are no cases in it", textfile.Name(path))
	}
	return all, err
}

// Parse reads the text of a file. Errors call it name.
func Parse(text, name string) (all []Case, _ error) {
	for i, line := range strings.Split(text, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		c, err := parseLine(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		c.Line, c.Text = i+1, line
		all = append(all, c)
	}
	return all, nil
}

var (
	wholeTree = regexp.MustCompile(`^\((?:\s*\(|\S+\s*\()`)
	item      = regexp.MustCompile(`\[[^\s\p{Z}\[\]]*|\]|(?:\\.|[^\s\p{Z}\[\]])+`)
	escaped   = regexp.MustCompile(`\\([\[\]\\#(])`)
	special   = regexp.MustCompile(`[\[\]\\]|^[#(]`)
	// plainlyACase matches what neither prose nor a tree in square brackets has.
	plainlyACase = regexp.MustCompile(`(?m)\[(?:![A-Z_]|_ )|^[^#\[(\s].*\[[A-Z][A-Z$-]* [^\]]+\]|^\[[A-Z]+ .*\] [^\[\]]+$`)
)

// Are reports whether a text is a file of cases, and neither prose nor a treebank.
func Are(text, name string) bool {
	if strings.HasSuffix(name, ".cases") {
		return true
	}
	_, err := Parse(text, name)
	return err == nil && plainlyACase.MatchString(text)
}

func parseLine(line string) (c Case, err error) {
	if wholeTree.MatchString(line) {
		if c.Gold, err = trees.Parse(line); err != nil {
			return c, fmt.Errorf("a whole tree must be on one line: %w", err)
		}
		c.Tokens = c.Gold.Tokens()
		return c, nil
	}
	var open []int // indexes of rules
	for _, text := range item.FindAllString(line, -1) {
		switch {
		case text[0] == '[':
			label, forbids := strings.CutPrefix(text[1:], "!")
			switch label {
			case "":
				return c, errors.New(`a bracket needs a label, as in [NP, or [_ for any; write \[ for a word`)
			case anyLabel:
				label = ""
			}
			open = append(open, len(c.Rules))
			c.Rules = append(c.Rules, Rule{parseval.Bracket{Label: label, Span: trees.Span{Start: len(c.Tokens)}}, forbids})
		case text != "]":
			c.Tokens = append(c.Tokens, trees.Token{Word: trees.Unescape(escaped.ReplaceAllString(text, "$1"))})
		case len(open) == 0:
			return c, errors.New(`a ] closes no bracket; write \] for a word`)
		default:
			rule := &c.Rules[open[len(open)-1]]
			if rule.End, open = len(c.Tokens), open[:len(open)-1]; rule.Len() == 0 {
				return c, fmt.Errorf(`[%s] has no words; a bracket is [LABEL WORDS], and \[ and \] are words`, rule.Label)
			}
		}
	}
	if len(open) > 0 {
		return c, fmt.Errorf("[%s is never closed", cmp.Or(c.Rules[open[0]].Label, anyLabel))
	} else if len(c.Rules) == 0 {
		return c, errors.New("this case checks nothing; mark a bracket, as in We ate [NP the soup] today")
	}
	return c, nil
}

// Write returns the line for some words and rules, which must not cross.
func Write(tokens []trees.Token, rules []Rule) string {
	words := make([]string, len(tokens))
	for i, token := range tokens {
		words[i] = strings.Join(strings.Fields(special.ReplaceAllString(token.Word, `\$0`)), "_")
		if i > 0 && token.Word == "(" {
			words[i] = token.Word
		}
	}
	for _, rule := range slices.SortedStableFunc(slices.Values(rules), func(a, b Rule) int { return a.Len() - b.Len() }) {
		label := cmp.Or(rule.Label, anyLabel)
		if rule.Forbids {
			label = "!" + label
		}
		words[rule.Start] = "[" + label + " " + words[rule.Start]
		words[rule.End-1] += "]"
	}
	return strings.Join(words, " ")
}

// Broken returns the rules that a parse breaks. Brackets are compared as in scoring.
func (c Case) Broken(parse *trees.Tree, params parseval.Params) (broken []Rule) {
	tokens := parse.Tokens()
	same := func(rule Rule, b parseval.Bracket) bool {
		return params.Core(b.Span, tokens) == params.Core(rule.Span, tokens) && (rule.Label == "" || params.Canonical(b.Label) == params.Canonical(rule.Label))
	}
	for _, rule := range c.Rules {
		copies, wanted := 0, 0
		parse.Walk(func(node *trees.Tree) {
			if !node.IsLeaf() && params.Counts(node.Label) && same(rule, parseval.Bracket{Label: node.Label, Span: node.Span}) {
				copies++
			}
		})
		for _, other := range c.Rules {
			if !other.Forbids && same(rule, other.Bracket) {
				wanted++
			}
		}
		if (rule.Forbids && copies > wanted || !rule.Forbids && copies < wanted) && !slices.Contains(broken, rule) {
			broken = append(broken, rule)
		}
	}
	return broken
}

// Check says each way in which a parse fails a case, and what the parser did there.
func (c Case) Check(parse *trees.Tree, params parseval.Params) (failures []string) {
	broken := c.Broken(parse, params)
	if c.Gold != nil {
		compared, err := params.Compare(c.Gold, parse)
		if err != nil {
			return []string{err.Error()}
		}
		for i, b := range slices.Concat(compared.Missing, compared.Extra) {
			broken = append(broken, Rule{b, i >= len(compared.Missing)})
		}
	}
	for _, rule := range broken {
		const most = 8
		text := trees.Quote(c.Tokens, rule.Span, most) + " should "
		if rule.Forbids {
			text += "not "
		}
		failures = append(failures, fmt.Sprintf("%sbe %s, but the parser has %s", text, prose.Article(cmp.Or(rule.Label, "phrase")), around(parse, rule.Span)))
	}
	return failures
}

// around writes the smallest phrase that holds some words and more, with its children.
func around(parse *trees.Tree, words trees.Span) string {
	const most = 6
	phrase, tokens := parse, parse.Tokens()
	parse.Walk(func(node *trees.Tree) {
		if node.Contains(words) && node.Span != words {
			phrase = node
		}
	})
	var write func(node *trees.Tree) string
	write = func(node *trees.Tree) string {
		if node.IsLeaf() {
			return node.Word
		}
		inside := []string{trees.Excerpt(tokens, node.Span, most)}
		if node == phrase || node.Crosses(words) || node.Children[0].Span == words && !node.Children[0].IsLeaf() {
			inside = lists.Map(node.Children, write)
		}
		return "[" + node.Label + " " + strings.Join(inside, " ") + "]"
	}
	return write(phrase)
}
