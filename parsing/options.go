package parsing

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/check"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/trees"
)

// Tags says where a sentence's part-of-speech tags come from.
type Tags string

// The sources of tags.
const (
	GoldTags      Tags = "gold"
	PredictedTags Tags = "predicted"
)

// A System names a parser by its transition system.
type System string

// The parsers.
const (
	ShiftReduce System = "shift-reduce"
	InOrder     System = "in-order"
	TopDown     System = "top-down"
	LeftCorner  System = "left-corner"
	ArcStandard System = "arc-standard"
	ArcEager    System = "arc-eager"
)

// BuildsArcs reports whether the parser builds dependency trees, as trees.FromArcs makes them.
func (s System) BuildsArcs() bool { return modelfile.BuildsArcs(string(s)) }

// Systems returns every parser that a model can hold. The first is the usual default.
func Systems() []System { return asSystems(modelfile.ParserNames()) }

func asSystems(names []string) (systems []System) {
	for _, name := range names {
		systems = append(systems, System(name))
	}
	return systems
}

// A Scorer describes something that Train can teach to score a parser's actions.
type Scorer struct {
	Name    string
	Parser  System // the one that it scores for
	About   string // a few words
	Default bool   // it is trained if no scorers are named
	Reranks bool   // it can be Options.Rerank
}

// Scorers returns every scorer that a model can hold.
func Scorers() (scorers []Scorer) {
	for _, kind := range modelfile.Scorers {
		scorers = append(scorers, Scorer{kind.Name, System(kind.Parser), kind.About, kind.Default, kind.Reranks})
	}
	return scorers
}

// Options choose among what a model holds. The zero value is the default of each.
type Options struct {
	Parser   System   `json:"parser,omitempty"`
	Scorers  []string `json:"scorers,omitempty"` // of that parser; all by default, or with a shared encoder the best on dev
	Beam     int      `json:"beam,omitempty"`
	Tags     Tags     `json:"tags,omitempty"` // see Parser.TagSentence
	MaxWords int      `json:"max_words,omitempty"`
	Threads  int      `json:"-"` // for work on many sentences

	// Rerank, TD or BO1, reorders the shift-reduce parser's 16 best parses by their
	// scores plus λ times that RNN's log-probability. BO1 then scores in the beam
	// only if Scorers names it.
	Rerank Linearization `json:"rerank,omitempty"`

	// Confidence has every Result list its Brackets.
	Confidence bool `json:"-"`
	// Surprisal has the left-corner parser give each word's surprisal, which takes a search of its own.
	Surprisal bool `json:"-"`
}

// Systems returns the parsers that the model can run, its default first.
func (m *Model) Systems() []System { return m.provider.systems() }

// settle checks options, and fills in their defaults.
func (m *Model) settle(o Options) (Options, error) {
	o.Parser = cmp.Or(o.Parser, m.defaultParser(o))
	kind, err := modelfile.ParserNamed(string(o.Parser))
	if err != nil {
		return o, err
	}
	o.Beam = cmp.Or(o.Beam, kind.DefaultBeam)
	o.MaxWords = cmp.Or(o.MaxWords, check.DefaultMaxWords)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	rerankers := modelfile.ScorerNames(func(kind modelfile.ScorerKind) bool { return kind.Reranks })
	if err := cmp.Or(
		check.OneOf("tags", cmp.Or(o.Tags, GoldTags), GoldTags, PredictedTags),
		check.OneOf("reranker", cmp.Or(string(o.Rerank), rerankers[0]), rerankers...),
		check.Beam(o.Beam),
		check.Threads(o.Threads),
	); err != nil {
		return o, err
	}
	o.Scorers, err = m.file.ChooseScorers(string(o.Parser), o.Scorers, string(o.Rerank))
	return o, err
}

// defaultParser returns the parser that the options' scorers or reranker are for, or else the model's first.
func (m *Model) defaultParser(o Options) System {
	if parser := m.file.ParserOf(append(slices.Clone(o.Scorers), string(o.Rerank))[0]); parser != "" {
		return System(parser)
	}
	return append(m.Systems(), ShiftReduce)[0]
}

// ErrTooLarge is wrapped by the error for a sentence that is past a limit. It is a kind of contract.ErrNoParse.
var ErrTooLarge error = tooLarge{}

type tooLarge struct{}

func (tooLarge) Error() string { return "too large to parse" }

func (tooLarge) Unwrap() error { return contract.ErrNoParse }

func (p *Parser) checkSize(tokens []trees.Token, beam int) error {
	words := len(tokens)
	switch {
	case words == 0 || slices.ContainsFunc(tokens, func(t trees.Token) bool { return t.Word == "" }):
		return errors.New("a sentence needs at least one word, and no empty ones")
	case words > p.options.MaxWords:
		return fmt.Errorf("%w: %s are over the limit of %s (--max-words)", ErrTooLarge, prose.Count(words, "word"), prose.Number(p.options.MaxWords))
	case !p.Traits().Beam:
		return nil
	case check.Beam(beam) == nil && words*beam > check.MaxWordsByBeam:
		return fmt.Errorf("%w: %s × beam %d is over the limit of %s; use a narrower beam", ErrTooLarge, prose.Count(words, "word"), beam, prose.Number(check.MaxWordsByBeam))
	}
	return check.Beam(beam)
}

// A Linearization is a way of writing a parse as a sequence of tokens.
type Linearization string

// The linearizations of Ma et al.'s Table 1, each shown on the NP "a dog".
const (
	Actions Linearization = "actions" // shift shift reduce-R-NP
	BO1     Linearization = "bo1"     // SHIFT SHIFT REDUCE-R-NP
	BO2     Linearization = "bo2"     // SHIFT SHIFT REDUCE-R-NP-(LEAF,LEAF)
	NB      Linearization = "nb"      // SHIFT SHIFT REDUCE-NP-2, and ■ for a temporary node
	TD      Linearization = "td"      // (NP DT NN )NP
)
