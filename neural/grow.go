package neural

import (
	"slices"

	"github.com/beamscope/beamscope/neural/internal/param"
)

// Growth says how many ids each vocabulary of a network gains. They come after those that it has.
type Growth struct {
	Inputs        []int // for each of the encoder's
	Tokens        []int // for each head
	Letters, Tags int   // ignored by a network that has none
}

// Grown returns a copy of the network with larger vocabularies, which a [Trainer] may
// change. Each new id starts with the weights of id 0, which stood for it until now.
func (n *Network) Grown(g Growth) (*Network, error) {
	a := n.Architecture()
	for i, more := range g.Inputs {
		a.Encoder.Inputs[i].Vocabulary += more
	}
	for i, more := range g.Tokens {
		a.Heads[i].Tokens += more
	}
	if a.Encoder.Letters != nil {
		a.Encoder.Letters.Vocabulary += g.Letters
	}
	if a.Tags > 0 {
		a.Tags += g.Tags
	}
	grown, err := declare(a)
	if err != nil {
		return nil, err
	}
	marks := map[*param.Param]int{} // rows that stay last
	for _, table := range grown.encoder.tables {
		marks[table] = 2
	}
	for _, head := range grown.heads {
		marks[head.tokens] = 1
	}
	for i, p := range grown.layers.Params {
		old := n.layers.Params[i]
		p.Inherit(old, sources(old.Rows, p.Rows, marks[p]), sources(old.Cols, p.Cols, 0))
	}
	grown.refresh()
	return grown, nil
}

// Tagger returns a copy of the network with no head but its tagger.
func (n *Network) Tagger() (*Network, error) {
	a := n.Architecture()
	a.Heads = nil
	tagger, err := declare(a)
	if err != nil {
		return nil, err
	}
	for _, p := range tagger.layers.Params {
		old := n.layers.Params[slices.IndexFunc(n.layers.Params, func(old *param.Param) bool { return old.Name == p.Name })]
		p.Inherit(old, nil, nil)
	}
	tagger.refresh()
	return tagger, nil
}

// sources returns, for each place of a list that has grown before its last few items, the old place that it copies.
func sources(oldSize, size, last int) []int {
	from := make([]int, size)
	for i := range oldSize {
		if i < oldSize-last {
			from[i] = i
		} else {
			from[i+size-oldSize] = i
		}
	}
	return from
}
