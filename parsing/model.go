package parsing

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/beamscope/beamscope/internal/wholefile"
	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/perceptron"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
)

// A Model is a tokenizer, a tagger and the scorers trained on one treebank.
// It is read-only, and safe for many goroutines.
type Model struct {
	file    []byte
	archive archive
	info    Info

	system    *transition.System
	heads     *heads.Rules
	params    parseval.Params
	common    *vocab.Vocabulary
	tokenizer tokenizer.Conventions

	tagger     *tagger.Tagger
	tags       []string // that the tagger knows
	perceptron *perceptron.Model
	rnns       []*rnn.Model
	ssn        *leftcorner.Model
}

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
func Read(data []byte) (m *Model, err error) {
	m = &Model{file: data}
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
	if version.Format > formatVersion {
		return nil, fmt.Errorf("the model has format %d, and this beamscope reads up to %d; install a newer one", version.Format, formatVersion)
	}
	if m.info, err = decodeEntry(m.archive, manifestEntry, fromJSON[Info]); err != nil {
		return nil, err
	}
	if m.system, err = transition.New(m.info.Labels, m.info.MaxUnaries); err != nil {
		return nil, fmt.Errorf("the model is damaged: %w", err)
	}
	if err := m.readComponents(); err != nil {
		return nil, err
	}
	m.tags = m.tagger.Tags()
	return m, nil
}

func (m *Model) readComponents() error {
	var group errgroup.Group
	rnns := make([]*rnn.Model, len(m.info.Components))
	for i, component := range m.info.Components {
		if slices.ContainsFunc(m.info.Components[:i], func(c Component) bool { return c.Name == component.Name }) {
			return fmt.Errorf("the model is damaged: it lists %s twice", component.Name)
		}
	}
	group.Go(m.readConventions)
	for i, component := range m.info.Components {
		group.Go(func() (err error) {
			switch name := component.Name; {
			case name == taggerName:
			case name == perceptronName:
				m.perceptron, err = m.readPerceptron()
			case name == ssnName:
				m.ssn, err = decodeEntry(m.archive, ssnEntry, leftcorner.Read)
			case isRNN(name):
				rnns[i], err = m.readRNN(component)
			default:
				err = fmt.Errorf("the model has a component %q that this beamscope does not know; install a newer one", name)
			}
			return err
		})
	}
	err := group.Wait()
	m.rnns = slices.DeleteFunc(rnns, func(model *rnn.Model) bool { return model == nil })
	return err
}

// readConventions reads what every model has, whatever its scorers.
func (m *Model) readConventions() error {
	var errs [5]error
	m.tagger, errs[0] = decodeEntry(m.archive, taggerEntry, tagger.Read)
	m.heads, errs[1] = decodeEntry(m.archive, headsEntry, func(text []byte) (*heads.Rules, error) { return heads.Parse(string(text), headsEntry) })
	m.params, errs[2] = decodeEntry(m.archive, paramsEntry, func(text []byte) (parseval.Params, error) { return parseval.ParseParams(string(text), paramsEntry) })
	var common vocab.Vocabulary
	common, errs[3] = decodeEntry(m.archive, commonEntry, fromJSON[vocab.Vocabulary])
	m.common = &common
	m.tokenizer, errs[4] = decodeEntry(m.archive, tokenizerEntry, fromJSON[tokenizer.Conventions])
	return cmp.Or(errs[:]...)
}

func (m *Model) readPerceptron() (*perceptron.Model, error) {
	lexicon, err := decodeEntry(m.archive, lexiconEntry, fromJSON[feature.Lexicon])
	if err != nil {
		return nil, err
	}
	set, err := decodeEntry(m.archive, templatesEntry, func(text []byte) (*feature.Set, error) {
		templates, err := feature.Parse(string(text), templatesEntry)
		if err != nil {
			return nil, err
		}
		return feature.Compile(templates, lexicon, m.system)
	})
	if err != nil {
		return nil, err
	}
	return decodeEntry(m.archive, weightsEntry, func(data []byte) (*perceptron.Model, error) { return perceptron.Decode(data, set, m.system) })
}

func (m *Model) readRNN(component Component) (*rnn.Model, error) {
	var members []*neural.Seq2Seq
	for member := range component.Members {
		network, err := decodeEntry(m.archive, memberEntry(component.Name, member), neural.ReadSeq2Seq)
		if err != nil {
			return nil, err
		}
		members = append(members, network)
	}
	return decodeEntry(m.archive, vocabulariesEntry(component.Name), func(data []byte) (*rnn.Model, error) {
		vocabularies, err := fromJSON[rnn.Vocabularies](data)
		if err != nil {
			return nil, err
		}
		return rnn.New(rnn.Linearization(component.Name), m.system, vocabularies, members)
	})
}

// Save writes the model to a temporary file and renames it, so that a failure
// leaves an older file as it was.
func (m *Model) Save(path string) error { return wholefile.Write(path, m.file) }

// Info says what the model holds. The caller must not change it.
func (m *Model) Info() Info { return m.info }

// Hash returns the SHA-256 of the model's file, in hexadecimal.
func (m *Model) Hash() string {
	sum := sha256.Sum256(m.file)
	return hex.EncodeToString(sum[:])
}

// Params returns the parameters with which the model's parses are scored.
func (m *Model) Params() parseval.Params { return m.params }

// HeadRules returns the model's head rules, as a file that training reads.
func (m *Model) HeadRules() string { return m.heads.String() }

// Templates returns the perceptron's feature templates, as a file that training reads.
func (m *Model) Templates() (string, error) {
	if m.perceptron == nil {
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

// Rare reports whether a word came up under five times in training.
func (m *Model) Rare(word string) bool { return m.common.ID(vocab.Form(word)) == vocab.Unknown }

// Tokenizer returns what cuts prose as the model's treebank does, for input.Options.
func (m *Model) Tokenizer() input.Tokenizer { return m.tokenizer }

// TagSet returns the part-of-speech tags that the model knows.
func (m *Model) TagSet() []string { return m.tagger.Tags() }
