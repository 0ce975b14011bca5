package parsing

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"
)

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

func (m ownFile) systems() []System {
	systems := slices.DeleteFunc(Systems(), func(parser System) bool {
		return checkScorers(parser, m.info.scorersOf(parser)) != nil
	})
	if best := m.info.bestOnDev(""); best != nil {
		if at := slices.Index(systems, scorerNamed(best[0]).Parser); at > 0 {
			systems = slices.Concat(systems[at:at+1], systems[:at], systems[at+1:])
		}
	}
	return systems
}

// settle checks options, and fills in their defaults.
func (m *Model) settle(o Options) (Options, parserKind, error) {
	o.Parser = cmp.Or(o.Parser, m.defaultParser(o))
	kind, err := parserNamed(o.Parser)
	if err != nil {
		return o, kind, err
	}
	o.Beam = cmp.Or(o.Beam, kind.defaultBeam)
	o.MaxWords = cmp.Or(o.MaxWords, defaultMaxWords)
	o.Threads = cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	rerankers := scorerNames(func(kind scorerKind) bool { return kind.Reranks })
	if err := cmp.Or(
		oneOf("tags", cmp.Or(o.Tags, GoldTags), GoldTags, PredictedTags),
		oneOf("reranker", cmp.Or(string(o.Rerank), rerankers[0]), rerankers...),
		checkBeam(o.Beam),
		checkThreads(o.Threads),
	); err != nil {
		return o, kind, err
	}
	o.Scorers, err = m.chooseScorers(o)
	return o, kind, err
}

// defaultParser returns the parser that the options' scorers or reranker are for, or else the model's first.
func (m *Model) defaultParser(o Options) System {
	if named := append(slices.Clone(o.Scorers), string(o.Rerank))[0]; scorerIndex(named) >= 0 {
		return scorerNamed(named).Parser
	}
	return append(m.Systems(), parserKinds[0].name)[0]
}

// chooseScorers returns the scorers that options ask for, in the model's order.
func (m *Model) chooseScorers(o Options) ([]string, error) {
	scorers := m.info.scorersOf(o.Parser)
	if len(scorers) == 0 {
		return nil, checkScorers(o.Parser, nil)
	}
	if len(o.Scorers) == 0 && o.Rerank == "" {
		o.Scorers = m.info.bestOnDev(o.Parser)
	}
	for _, name := range o.Scorers {
		if scorerNamed(name).onlyReranks && m.scorers[name] != nil {
			return nil, fmt.Errorf("%s reads whole trees, and cannot score in the beam; use --rerank %[1]s", name)
		}
		if !slices.Contains(scorers, name) && len(scorers) == 1 {
			return nil, fmt.Errorf("the model's %s parser has no scorer %q; its only scorer is %s", o.Parser, name, scorers[0])
		}
		if !slices.Contains(scorers, name) {
			return nil, fmt.Errorf("the model's %s parser has no scorer %q; it has %s", o.Parser, name, strings.Join(scorers, ", "))
		}
	}
	if len(o.Scorers) > 0 {
		scorers = slices.DeleteFunc(scorers, func(name string) bool { return !slices.Contains(o.Scorers, name) })
	} else if at := slices.Index(scorers, string(o.Rerank)); at >= 0 {
		if scorers = slices.Delete(scorers, at, at+1); checkScorers(o.Parser, scorers) != nil {
			return nil, fmt.Errorf("without %s the model cannot make parses for it to rerank; name it in --scorers too", o.Rerank)
		}
	}
	return scorers, checkScorers(o.Parser, scorers)
}
