package parsing

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/fileformat"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Model is a tokenizer, a tagger and the scorers trained on one treebank.
// It is read-only, and safe for many goroutines.
type Model struct {
	provider provider
	file     []byte // nil if the provider is a program
	archive  archive
	info     Info
	amended  bool // info has calibrations that the file lacks

	system    *shiftreduce.System
	heads     *heads.Rules
	params    parseval.Params
	common    *vocab.Vocabulary
	tokenizer tokenizer.Conventions
	brackets  tokenizer.Brackets

	tagger  *tagger.Tagger
	tags    []string // that the tagger knows
	anyTag  bool     // a program has left open which tags it knows
	scorers map[string]lazyScorer
	ssn     *leftcorner.Model // set when its scorer is read
	lexicon lexicon
	panel   witnessParsers
	shared  *sharedEncoder // nil if each RNN has its own
}

// A provider is where a model's parsers and tags come from: its own file, or an outside program.
type provider interface {
	systems() []System
	parser(Options) (*Parser, error)
	tag(ctx context.Context, words []string) ([]string, error)
	doubts(ctx context.Context, words []string) ([]contract.TagDoubt, error)
	uses(word string) int
	checkTags(tokens []trees.Token) error
	hash() string
}

// ownFile is the provider of a model that was trained here.
type ownFile struct{ *Model }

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
func Read(data []byte) (*Model, error) {
	m, err := open("", data)
	if err == nil {
		err = m.ReadAll()
	}
	if err != nil {
		return nil, err
	}
	return m, nil
}

// open reads all of a model but its scorers, whose errors will start with prefix.
func open(prefix string, data []byte) (m *Model, err error) {
	m = &Model{file: data}
	m.provider = ownFile{m}
	if m.archive, err = openArchive(data); err != nil {
		return nil, err
	}
	// The version is read alone first, since a later manifest may have another shape.
	version, err := decodeEntry(m.archive, manifestEntry, fromJSON[struct{ Format int }])
	if err != nil {
		return nil, err
	}
	if version.Format < 1 {
		return nil, errors.New("not a beamscope model: its manifest gives no format")
	}
	if err := fileformat.Check("the model", version.Format, formatVersion); err != nil {
		return nil, err
	}
	if m.info, err = decodeEntry(m.archive, manifestEntry, fromJSON[Info]); err != nil {
		return nil, err
	}
	m.shared = newSharedEncoder(m.archive, m.info)
	if err := m.readSystem(); err != nil {
		return nil, err
	}
	if err := m.readComponents(prefix); err != nil {
		return nil, err
	}
	m.tags, m.brackets = m.tagger.Tags(), tokenizer.LearnBrackets(m.tagger.Uses)
	m.tokenizer.Brackets = m.brackets
	if m.shared != nil {
		shared, err := m.shared.read()
		if err != nil {
			return nil, err
		}
		m.tags = shared.Tags()
	}
	return m, nil
}

// readSystem reads the shift-reduce system, which every model has, whatever its scorers.
func (m *Model) readSystem() (err error) {
	m.heads, err = decodeEntry(m.archive, headsEntry, func(text []byte) (*heads.Rules, error) {
		return heads.Parse(string(text), headsEntry)
	})
	if err != nil {
		return err
	}
	spec := transition.Spec{Labels: m.info.Labels, MaxUnaries: m.info.MaxUnaries}
	if m.system, err = shiftreduce.New(spec, m.heads); err != nil {
		return fmt.Errorf("the model is damaged: %w", err)
	}
	return nil
}

func (m *Model) readComponents(prefix string) error {
	components := m.info.Components
	for i, component := range components {
		if slices.ContainsFunc(components[:i], func(c Component) bool { return c.Name == component.Name }) {
			return fmt.Errorf("the model is damaged: it lists %s twice", component.Name)
		}
		if component.Name != taggerName && scorerIndex(component.Name) < 0 {
			return fmt.Errorf("the model has a component %q that this beamscope does not know; install a newer one", component.Name)
		}
	}
	m.scorers = map[string]lazyScorer{}
	for _, component := range components {
		if component.Name != taggerName {
			m.scorers[component.Name] = m.lazily(prefix, component)
		}
	}
	return m.readConventions()
}

// readConventions reads the tagger, and what the model keeps of its treebank's habits.
func (m *Model) readConventions() error {
	var errs [4]error
	m.tagger, errs[0] = decodeEntry(m.archive, taggerEntry, tagger.Read)
	m.params, errs[1] = decodeEntry(m.archive, paramsEntry, func(text []byte) (parseval.Params, error) {
		return parseval.ParseParams(string(text), paramsEntry)
	})
	var common vocab.Vocabulary
	common, errs[2] = decodeEntry(m.archive, commonEntry, fromJSON[vocab.Vocabulary])
	m.common = &common
	m.tokenizer, errs[3] = decodeEntry(m.archive, tokenizerEntry, fromJSON[tokenizer.Conventions])
	return cmp.Or(errs[:]...)
}

// Save writes the model's file, whole or not at all. A different file by that name
// first moves into the folder .beamscope-kept beside it.
func (m *Model) Save(path string) error { return wholefile.Target{Path: path}.WriteFrom(m) }

// WriteTo writes the bytes of the model's file.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	if m.file == nil {
		return 0, errHasNoFile
	}
	file := m.file
	if m.amended {
		info := m.info
		info.SameAs = m.Hash()
		whole, err := pack(info, entries{}, m)
		if err != nil {
			return 0, err
		}
		file = whole.file
	}
	return bytes.NewReader(file).WriteTo(w)
}

// Info says what the model holds. The caller must not change it.
func (m *Model) Info() Info { return m.info }

// Hash is what sessions and records know the model by: its Checksum or Info.SameAs, or the SHA-256 of what its program says of itself.
func (m *Model) Hash() string { return m.provider.hash() }

func (m ownFile) hash() string {
	if m.info.SameAs != "" {
		return m.info.SameAs
	}
	return m.Checksum()
}

// Checksum returns the SHA-256 of the model's file, in hexadecimal.
func (m *Model) Checksum() string {
	sum := sha256.Sum256(m.file)
	return hex.EncodeToString(sum[:])
}

// Params returns the parameters with which the model's parses are scored.
func (m *Model) Params() parseval.Params { return m.params }

// HeadRules returns the model's head rules, as a file that training reads.
func (m *Model) HeadRules() string { return m.heads.String() }

// Templates returns the perceptron's feature templates, as a file that training reads.
func (m *Model) Templates() (string, error) {
	if m.scorers[perceptronName] == nil {
		return "", errors.New("the model has no perceptron, and so no templates")
	}
	text, err := m.archive.read(templatesEntry)
	if !bytes.Contains(text, []byte(feature.Syntax)) {
		text = append([]byte(feature.Syntax+"\n"), text...)
	}
	return string(text), err
}

// commonCount is the count from which a word is not rare, as in Ma et al.'s Fig. 3.
const commonCount = 5

// Rare reports whether a word came up under five times in training. With a program, it reports
// whether the word is missing from the program's common words, and is false if the program lists none.
func (m *Model) Rare(word string) bool {
	return m.common != nil && m.common.ID(vocab.Form(m.brackets.Known(word))) == vocab.Unknown
}

// Tokenizer returns what cuts prose as the model's treebank does, for input.Options.
func (m *Model) Tokenizer() input.Tokenizer { return m.tokenizer }

// TagSet returns the part-of-speech tags that the model knows.
func (m *Model) TagSet() []string { return slices.Clone(m.tags) }

// KnowsTag reports whether the model's parsers can be given a tag.
func (m *Model) KnowsTag(tag string) bool {
	return slices.Contains(m.tags, tag) || tag != "" && m.anyTag
}

// LargeName is the name of the built-in model that needs a pretrained encoder. It stands wherever a model's path can.
const LargeName = "english-large"
