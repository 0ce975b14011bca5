// Package modelfile reads a model's file into its parts, and packs parts into a new file.
// Its two tables list every parser and scorer that a file can hold.
package modelfile

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/leftcorner"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/arcs"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// Format is the latest version of the file. Version 1 has no shared encoder, and version 2 no dependency parser.
const Format = 3

// A File is a model's file, and the parts that have been read from it. It never changes.
type File struct {
	Info      manifest.Info
	System    transition.System // of the perceptron and bo1
	Heads     *heads.Rules
	Params    parseval.Params
	Common    *vocab.Vocabulary // the words that are not rare
	Tokenizer tokenizer.Conventions
	Brackets  tokenizer.Brackets
	Tagger    *tagger.Tagger
	Tags      []string // that the tagger knows
	// Amendments overrule the tagger. They are nil unless training went on.
	Amendments tagger.Amendments
	// SSN reads the left-corner parser's network, once.
	SSN func() (*leftcorner.Model, error)
	// Counts reads the counts of readings, once. It is nil if the file has none.
	Counts func() (*readings.Table, error)

	data    []byte
	archive archive
	scorers map[string]lazyScorer
	shared  *sharedEncoder // nil if each RNN has its own

	corrector func() (*rnn.Corrector, error) // reads it, once; nil if there is none
}

// Progress reports on long work, as parsing.Progress does.
type Progress struct {
	Task        string
	Done, Total int
	Note        string
}

// Read reads every part of a file, whose bytes must not change afterwards.
func Read(data []byte) (*File, error) {
	f, err := open("", data)
	if err == nil {
		err = f.ReadAll()
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// ReadLazily leaves each scorer unread until it is needed.
func ReadLazily(name string, data []byte) (*File, error) {
	f, err := open(name+": ", data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return f, nil
}

// open reads all of a model but its scorers, whose errors will start with prefix.
func open(prefix string, data []byte) (f *File, err error) {
	f = &File{data: data}
	if f.archive, err = openArchive(data); err != nil {
		return nil, err
	}
	// The version is read alone first, since a later manifest may have another shape.
	version, err := decodeEntry(f.archive, manifestEntry, fromJSON[struct{ Format int }])
	if err != nil {
		return nil, err
	}
	if version.Format < 1 {
		return nil, errors.New("not a beamscope model: its manifest gives no format")
	}
	if err := limit.CheckFormat("the model", version.Format, Format); err != nil {
		return nil, err
	}
	if f.Info, err = decodeEntry(f.archive, manifestEntry, fromJSON[manifest.Info]); err != nil {
		return nil, err
	}
	if f.archive.has(CountsEntry) {
		f.Counts = sync.OnceValues(func() (*readings.Table, error) { return decodeEntry(f.archive, CountsEntry, readings.ReadTable) })
	}
	if f.Info.Corrector != nil {
		f.corrector = sync.OnceValues(func() (*rnn.Corrector, error) { return readCorrector(f.archive) })
	}
	f.shared = newSharedEncoder(f.archive, f.Info)
	if err := f.readSystem(); err != nil {
		return nil, err
	}
	if err := f.readComponents(prefix); err != nil {
		return nil, err
	}
	f.Tags, f.Brackets = f.Tagger.Tags(), tokenizer.LearnBrackets(f.Tagger.Uses)
	f.Tokenizer.Brackets = f.Brackets
	if f.shared != nil {
		shared, err := f.shared.read()
		if err != nil {
			return nil, err
		}
		f.Tags = shared.Tags()
	}
	return f, nil
}

// readSystem reads the system that every model has, whatever its scorers.
func (f *File) readSystem() (err error) {
	f.Heads, err = decodeEntry(f.archive, HeadsEntry, func(text []byte) (*heads.Rules, error) {
		return heads.Parse(string(text), HeadsEntry)
	})
	if err != nil {
		return err
	}
	spec := transition.Spec{Labels: f.Info.Labels, MaxUnaries: f.Info.MaxUnaries}
	if f.System, err = NewSystem(f.Info.System, spec, f.Heads); err != nil {
		return fmt.Errorf("the model is damaged: %w", err)
	}
	return nil
}

// NewSystem returns the dependency system with a name, or shift-reduce if that is empty.
func NewSystem(name string, spec transition.Spec, rules *heads.Rules) (transition.System, error) {
	if name == "" {
		return shiftreduce.New(spec, rules)
	}
	return arcs.New(name, spec)
}

func (f *File) readComponents(prefix string) error {
	components := f.Info.Components
	for i, component := range components {
		if slices.ContainsFunc(components[:i], func(c manifest.Component) bool { return c.Name == component.Name }) {
			return fmt.Errorf("the model is damaged: it lists %s twice", component.Name)
		}
		if component.Name != Tagger && (scorerIndex(component.Name) < 0 || f.Info.System != "" && !ScorerNamed(component.Name).Arcs) {
			return fmt.Errorf("the model has a component %q that this beamscope does not know; install a newer one", component.Name)
		}
	}
	f.SSN = sync.OnceValues(func() (*leftcorner.Model, error) { return decodeEntry(f.archive, SSNEntry, leftcorner.Read) })
	f.scorers = map[string]lazyScorer{}
	for _, component := range components {
		if component.Name != Tagger {
			f.scorers[component.Name] = f.lazily(prefix, component)
		}
	}
	return f.readConventions()
}

// readConventions reads the tagger, and what the model keeps of its treebank's habits.
func (f *File) readConventions() error {
	var errs [5]error
	f.Tagger, errs[0] = decodeEntry(f.archive, TaggerEntry, tagger.Read)
	f.Params, errs[1] = decodeEntry(f.archive, ParamsEntry, func(text []byte) (parseval.Params, error) {
		if f.Info.System != "" {
			return parseval.Dependencies(), nil
		}
		return parseval.ParseParams(string(text), ParamsEntry)
	})
	var common vocab.Vocabulary
	common, errs[2] = decodeEntry(f.archive, CommonEntry, fromJSON[vocab.Vocabulary])
	f.Common = &common
	f.Tokenizer, errs[3] = decodeEntry(f.archive, TokenizerEntry, fromJSON[tokenizer.Conventions])
	if f.archive.has(AmendmentsEntry) {
		f.Amendments, errs[4] = decodeEntry(f.archive, AmendmentsEntry, fromJSON[tagger.Amendments])
	}
	return cmp.Or(errs[:]...)
}

// CommonCount is the count from which a word is not rare, as in Ma et al.'s Fig. 3.
const CommonCount = 5

// WriteTo writes the file's bytes.
func (f *File) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(f.data).WriteTo(w) }

// Checksum returns the SHA-256 of the file, in hexadecimal.
func (f *File) Checksum() string { return fmt.Sprintf("%x", sha256.Sum256(f.data)) }

// Hash returns the Checksum of the file, or of the one that it is the same as.
func (f *File) Hash() string {
	if f.Info.SameAs != "" {
		return f.Info.SameAs
	}
	return f.Checksum()
}

// Templates returns the perceptron's feature templates, as a file that training reads.
func (f *File) Templates() (string, error) {
	if !f.Has(Perceptron) {
		return "", errors.New("the model has no perceptron, and so no templates")
	}
	text, err := f.archive.read(TemplatesEntry)
	syntax := feature.Syntax
	if f.Info.System != "" {
		syntax += feature.ArcSyntax
	}
	if !bytes.Contains(text, []byte(syntax)) {
		text = append([]byte(syntax+"\n"), text...)
	}
	return string(text), err
}
