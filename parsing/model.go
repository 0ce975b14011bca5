// Package parsing trains, stores and runs transition-based parsers:
// the shift-reduce perceptron with RNN scores of Ma et al. (2017), and the
// left-corner Simple Synchrony Network of Henderson (2003). It also has the
// in-order parser of Liu and Zhang (2017), and the top-down one of Dyer et al. (2016).
//
// [Train] or [Load] gives a [Model], and package english has one ready-made.
// [Model.Parser] chooses among what the model holds, and the [Parser] parses.
package parsing

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Model is a tokenizer, a tagger and the scorers trained on one treebank.
// It is read-only, and safe for many goroutines.
type Model struct {
	provider provider
	file     *modelfile.File // it has no bytes and no scorers if the provider is a program
	anyTag   bool            // a program has left open which tags it knows
	kept     *keptTags       // nil unless the model came from KeepingTags
	lexicon  lexicon
	panel    witnessParsers
}

func modelOf(file *modelfile.File, err error) (*Model, error) {
	if err != nil {
		return nil, err
	}
	return ownModel(file), nil
}

func ownModel(file *modelfile.File) *Model {
	m := &Model{file: file}
	m.provider = ownFile{m}
	return m
}

// A provider is where a model's parsers and tags come from: its own file, or an outside program.
type provider interface {
	systems() []System
	parser(Options) (*Parser, error)
	tag(ctx context.Context, sentences [][]string) ([][]string, error)
	doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error)
	uses(word string) int
	checkTags(tokens []trees.Token) error
	hash() string
}

// ownFile is the provider of a model that was trained here.
type ownFile struct{ *Model }

func (m ownFile) systems() []System { return asSystems(m.file.Parsers()) }
func (m ownFile) hash() string      { return m.file.Hash() }

func (m ownFile) tag(ctx context.Context, sentences [][]string) ([][]string, error) {
	respelled := make([][]string, len(sentences))
	for i, words := range sentences {
		respelled[i] = m.file.Brackets.ToTag(words)
	}
	return m.file.TagAll(ctx, respelled)
}

// checkTags refuses none, since students parse with tags of their own, and Mismatch warns of a treebank's.
func (ownFile) checkTags([]trees.Token) error { return nil }

// Load reads a model file.
func Load(path string) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	model, err := Read(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// Read reads the bytes of a model file, which must not change afterwards.
func Read(data []byte) (*Model, error) { return modelOf(modelfile.Read(data)) }

// ReadLazily is Read, but leaves each scorer unread until a parser needs it. Damage to
// a scorer is so reported later, if at all. Errors start with the file's name.
func ReadLazily(name string, data []byte) (*Model, error) {
	return modelOf(modelfile.ReadLazily(name, data))
}

// ReadAll reads every scorer that is still unread, and so finds any damage.
func (m *Model) ReadAll() error { return m.file.ReadAll() }

// ErrDamaged matches the error for a scorer that a model's file lists, and that cannot be read from it.
var ErrDamaged = modelfile.ErrDamaged

// OpenPretrained loads the model's pretrained encoder, if it has one, and downloads it
// first unless it is in the Hugging Face cache. Parsing does the same when it must, but
// says nothing. Progress, which may be nil, gets a note and then a download's kilobytes,
// with the encoder's name as the task.
func (m *Model) OpenPretrained(ctx context.Context, progress func(Progress)) error {
	return m.file.OpenPretrained(ctx, reportTo(progress))
}

// A Precision is the kind of number in which a pretrained encoder multiplies by its weights.
type Precision = pretrained.Precision

// A model parses in Int8, if the processor has instructions for that. Training is in Float32.
const (
	Float32 = pretrained.Float32
	Int8    = pretrained.Int8
)

// Precision returns that of the model's pretrained encoder, or "" if it has none.
func (m *Model) Precision() Precision {
	if frozen := m.file.Frozen(); frozen != nil {
		return frozen.Precision()
	}
	return ""
}

// Foresee has the pretrained encoder, if there is one, read together some sentences that are about to be
// parsed one by one. That changes no result. An empty word is one that a contract.Mask will hide.
func (m *Model) Foresee(ctx context.Context, sentences [][]string) error {
	const longest = 200 // such a sentence fills a batch on its own
	if m.Precision() == "" || len(sentences) == 0 || len(sentences[0]) > longest {
		return nil
	}
	known := make([][]string, len(sentences))
	for i, words := range sentences {
		for _, word := range words {
			known[i] = append(known[i], cmp.Or(m.file.Brackets.Known(word), pretrained.Mask))
		}
	}
	_, err := m.file.Frozen().VectorsOf(ctx, known)
	return err
}

// WithPrecision returns the model with its pretrained encoder, if it has one, at a precision.
func (m *Model) WithPrecision(precision Precision) (*Model, error) {
	if precision != Float32 && precision != Int8 {
		return nil, fmt.Errorf("the precision %q is neither %s nor %s", precision, Float32, Int8)
	}
	if m.Precision() == "" {
		return m, nil
	}
	file, err := m.file.At(precision)
	if err != nil {
		return nil, err
	}
	return m.on(func(*modelfile.File) *modelfile.File { return file }), nil
}

// Save writes the model's file, whole or not at all. A different file by that name
// first moves into the folder .beamscope-kept beside it.
func (m *Model) Save(path string) error { return wholefile.Target{Path: path}.WriteFrom(m) }

// WriteTo writes the bytes of the model's file.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	if m.Program() != nil {
		return 0, errHasNoFile
	}
	return m.file.WriteTo(w)
}

// Info says what the model holds. The caller must not change it.
func (m *Model) Info() manifest.Info { return m.file.Info }

// Hash is what sessions and records know the model by: its Checksum or Info.SameAs, or the SHA-256 of what its program says of itself.
func (m *Model) Hash() string { return m.provider.hash() }

// Checksum returns the SHA-256 of the model's file, in hexadecimal.
func (m *Model) Checksum() string { return m.file.Checksum() }

// Params returns the parameters with which the model's parses are scored.
func (m *Model) Params() parseval.Params { return m.file.Params }

// HeadRules returns the model's head rules, as a file that training reads.
func (m *Model) HeadRules() string { return m.file.Heads.String() }

// Templates returns the perceptron's feature templates, as a file that training reads.
func (m *Model) Templates() (string, error) { return m.file.Templates() }

// Rare reports whether a word came up under five times in training. With a program, it reports
// whether the word is missing from the program's common words, and is false if the program lists none.
func (m *Model) Rare(word string) bool {
	return m.file.Common != nil && m.file.Common.ID(vocab.Form(m.file.Brackets.Known(word))) == vocab.Unknown
}

// Tokenizer returns what cuts prose as the model's treebank does, for input.Options.
func (m *Model) Tokenizer() input.Tokenizer { return m.file.Tokenizer }

// BuildsArcs reports whether the model's parser builds dependency trees.
func (m *Model) BuildsArcs() bool { return m.file.Info.System != "" }

// Reading returns some options with the model's tokenizer, and with what it takes from CoNLL-U.
func (m *Model) Reading(options input.Options) input.Options {
	options.Tokenizer, options.UPOS, options.Arcs = m.Tokenizer(), m.ReadsUPOS(), m.BuildsArcs()
	return options
}

// TagSet returns the part-of-speech tags that the model knows.
func (m *Model) TagSet() []string { return slices.Clone(m.file.Tags) }

// KnowsTag reports whether the model's parsers can be given a tag.
func (m *Model) KnowsTag(tag string) bool {
	return slices.Contains(m.file.Tags, tag) || tag != "" && m.anyTag
}

// The names of the built-in models, which stand wherever a model's path can.
const (
	BundledName = "english"
	LargeName   = "english-large" // it needs a pretrained encoder
	UDName      = "english-ud"    // it builds dependencies
)

// IsBuiltIn reports whether a name is that of a built-in model.
func IsBuiltIn(name string) bool { return name == BundledName || name == LargeName || name == UDName }

// Style says how the model's treebank is read: which words are punctuation, and which child is a head.
func (m *Model) Style() readings.Style {
	return readings.Style{Params: m.file.Params, Heads: m.file.Heads}
}

// Counts returns how often the training data has each reading, or nil if the model does not say.
func (m *Model) Counts() (readings.Counts, error) {
	if m.file.Counts == nil {
		return nil, nil
	}
	table, err := m.file.Counts()
	if err != nil {
		return nil, err
	}
	return table, nil
}

// Lexicon returns what the model knows of words and their tags.
func (m *Model) Lexicon() contract.Lexicon {
	m.lexicon.once.Do(func() {
		m.lexicon.model, m.lexicon.common = m, contract.CommonWords(maps.Collect(m.file.Tagger.Counts))
	})
	return &m.lexicon
}

type lexicon struct {
	once   sync.Once
	model  *Model
	common map[string][]string // by tag
}

func (l *lexicon) Doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	return l.model.provider.doubts(ctx, words)
}

func (m ownFile) doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error) {
	doubts, err := m.file.Doubts(ctx, m.file.Brackets.ToTag(words))
	if err != nil {
		return nil, err
	}
	return doubts[0], nil
}

func (l *lexicon) Uses(word string) int { return l.model.provider.uses(word) }

func (m ownFile) uses(word string) int { return m.file.Tagger.Uses(m.file.Brackets.Known(word)) }

func (l *lexicon) Common(tag string) []string { return l.common[tag] }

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
			case node.Label != trees.Top && len(m.file.Info.Labels) > 0:
				labels += vote(!slices.Contains(m.file.Info.Labels, parseval.Bracket{Label: node.Label}.Name()))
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
	if m.Program() != nil { // so there is nothing to train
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
