package external

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A treeParser is the parser of a program that gives only trees.
type treeParser struct{ program *Program }

func (t treeParser) Parts() []string { return nil }

func (t treeParser) Traits() contract.Traits {
	return contract.Traits{ReadsTags: !t.program.Description().IgnoresTags}
}

func (t treeParser) Parse(ctx context.Context, tokens []trees.Token, _ int) ([]contract.Parse, error) {
	text, err := t.program.treeText(ctx, sentenceOf(tokens))
	if err != nil {
		return nil, err
	}
	tree, err := readTree(text, tokens)
	if err == nil && tree.HasArcs() != t.program.Description().Arcs {
		err = fmt.Errorf("the program gave %.60q, which is not the kind of tree that it said it would", text)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %s", contract.ErrNoParse, prose.Visible(err.Error()))
	}
	return []contract.Parse{{Tree: tree}}, nil
}

func (t treeParser) Decoder(tokens []trees.Token, s contract.Settings) (contract.Decoder, error) {
	if s.Beam+len(s.Lambdas)+len(s.Muted)+len(s.Forced)+len(s.Banned)+len(s.Limits) > 0 {
		return nil, contract.ErrNoSteps
	}
	return treeDecoder{t, tokens}, nil
}

type treeDecoder struct {
	parser treeParser
	tokens []trees.Token
}

func (d treeDecoder) Parses(ctx context.Context, n int) ([]contract.Parse, error) {
	return d.parser.Parse(ctx, d.tokens, n)
}

// An order is a sentence that waits for its tree.
type order struct {
	sentence
	filled bool // these two belong to whoever has the turn
	text   string
}

// orders are those that wait for the program's turn. Whoever gets it takes others along, to make a batch.
type orders struct {
	mutex   sync.Mutex
	waiting []*order
}

func (q *orders) add(o *order) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = append(q.waiting, o)
}

func (q *orders) remove(o *order) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.waiting = slices.DeleteFunc(q.waiting, func(other *order) bool { return other == o })
}

// batchWith returns one order, and the oldest others that are still to fill, up to a size.
func (q *orders) batchWith(first *order, size int) []*order {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	batch := []*order{first}
	for _, o := range q.waiting {
		if len(batch) < size && o != first && !o.filled {
			batch = append(batch, o)
		}
	}
	return batch
}

// treeText returns what the program writes for a sentence. It asks only once, so that every view has the same tree.
func (p *Program) treeText(ctx context.Context, s sentence) (string, error) {
	if text, known := p.memory.treeOf(s); known {
		return text, nil
	}
	own := &order{sentence: s}
	p.orders.add(own)
	defer p.orders.remove(own)
	err := p.converse(ctx, func(c *conversation) error {
		if own.filled {
			return nil
		}
		batch := p.orders.batchWith(own, c.description.Batch)
		texts, err := c.parse(batch)
		for i, text := range texts {
			batch[i].filled, batch[i].text = true, p.memory.keepTree(batch[i].sentence, text)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return own.text, nil
}

func (c *conversation) parse(batch []*order) ([]string, error) {
	r := request{Kind: "parse"}
	for _, o := range batch {
		r.Sentences = append(r.Sentences, o.sentence)
	}
	a, err := c.ask(r)
	if err != nil {
		return nil, err
	}
	if len(a.Trees) != len(batch) {
		return nil, fmt.Errorf("sent %s for %s", prose.Count(len(a.Trees), "tree"), prose.Count(len(batch), "sentence"))
	}
	return a.Trees, nil
}

// placeholderTags are what parsers with no tagger write over a word.
var placeholderTags = []string{"", "_", "XX"}

// plainWord undoes the spellings that a bracket file may force on a word.
var plainWord = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}", "\u00a0", " ")

// readTree returns the tree in a program's text, which must be over the words that were sent.
func readTree(text string, sent []trees.Token) (*trees.Tree, error) {
	if strings.Trim(text, "() \t\r\n") == "" {
		return nil, errors.New("the program gave no tree")
	}
	tree, err := treeOver(text, sent)
	if escaped := escapeWords(text, sent); err != nil && escaped != text {
		return treeOver(escaped, sent)
	}
	return tree, err
}

func treeOver(text string, sent []trees.Token) (*trees.Tree, error) {
	tree, err := trees.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("the program gave %.60q, which is no tree in brackets (%w)", text, err)
	}
	tokens := tree.Tokens()
	for i := range min(len(tokens), len(sent)) {
		if plainWord.Replace(tokens[i].Word) != plainWord.Replace(sent[i].Word) {
			return nil, fmt.Errorf("the program's tree is over other words: it has %.40q where %.40q was sent", tokens[i].Word, sent[i].Word)
		}
		if tokens[i].Word = sent[i].Word; slices.Contains(placeholderTags, tokens[i].Tag) {
			tokens[i].Tag = sent[i].Tag
		}
	}
	if len(tokens) != len(sent) {
		return nil, fmt.Errorf("the program's tree is over other words: it has %d of them, and was sent %d", len(tokens), len(sent))
	}
	return tree.WithTokens(tokens), nil
}

// escapeWords escapes the round brackets and spaces of words that a program has copied into its tree as they came.
func escapeWords(text string, sent []trees.Token) string {
	var escaped strings.Builder
	for _, token := range sent {
		before, after, found := strings.Cut(text, " "+token.Word+")")
		if !found {
			continue
		}
		if tagged, copied := strings.CutSuffix(before, "("+token.Tag); copied {
			before = tagged + "(" + trees.Escape(token.Tag)
		}
		escaped.WriteString(before + " " + trees.Escape(token.Word) + ")")
		text = after
	}
	return escaped.String() + text
}
