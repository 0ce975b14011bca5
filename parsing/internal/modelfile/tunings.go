package modelfile

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/parsing/manifest"
	"github.com/beamscope/beamscope/trees"
)

// Parsers returns the parsers that the file can run, its default first.
func (f *File) Parsers() []string {
	names := slices.DeleteFunc(ParserNames(), func(parser string) bool { return CheckScorers(parser, f.ScorersOf(parser)) != nil })
	if best := f.bestOnDev(""); best != nil {
		if at := slices.Index(names, f.ParserOf(best[0])); at > 0 {
			names = slices.Concat(names[at:at+1], names[:at], names[at+1:])
		}
	}
	return names
}

// ParserOf returns the parser that a scorer is for, or "" if no scorer has the name.
func (f *File) ParserOf(scorer string) string {
	kind := ScorerNamed(scorer)
	if kind.Name != "" && f.Info.System != "" {
		return f.Info.System
	}
	return kind.Parser
}

// ScorersOf returns the model's scorers that can take part in a parser's search.
func (f *File) ScorersOf(parser string) []string {
	var names []string
	for _, component := range f.Info.Components {
		if f.ParserOf(component.Name) == parser && !ScorerNamed(component.Name).OnlyReranks {
			names = append(names, component.Name)
		}
	}
	return names
}

// ChooseScorers returns the scorers that are asked for, or else the usual ones, in the model's order.
func (f *File) ChooseScorers(parser string, asked []string, reranker string) ([]string, error) {
	scorers := f.ScorersOf(parser)
	if len(scorers) == 0 && f.Info.System != "" {
		return nil, fmt.Errorf("the model has no %s parser; it builds dependencies with %s", parser, f.Info.System)
	}
	if len(scorers) == 0 {
		return nil, CheckScorers(parser, nil)
	}
	if len(asked) == 0 && reranker == "" {
		asked = f.bestOnDev(parser)
	}
	for _, name := range asked {
		if ScorerNamed(name).OnlyReranks && f.Has(name) {
			return nil, fmt.Errorf("%s reads whole trees, and cannot score in the beam; use --rerank %[1]s", name)
		}
		if !slices.Contains(scorers, name) && len(scorers) == 1 {
			return nil, fmt.Errorf("the model's %s parser has no scorer %q; its only scorer is %s", parser, name, scorers[0])
		}
		if !slices.Contains(scorers, name) {
			return nil, fmt.Errorf("the model's %s parser has no scorer %q; it has %s", parser, name, strings.Join(scorers, ", "))
		}
	}
	if len(asked) > 0 {
		scorers = slices.DeleteFunc(scorers, func(name string) bool { return !slices.Contains(asked, name) })
	} else if at := slices.Index(scorers, reranker); at >= 0 {
		if scorers = slices.Delete(scorers, at, at+1); CheckScorers(parser, scorers) != nil {
			return nil, fmt.Errorf("without %s the model cannot make parses for it to rerank; name it in --scorers too", reranker)
		}
	}
	return scorers, CheckScorers(parser, scorers)
}

// bestOnDev returns the scorers with the best F1 on dev, among the tuned sets of one parser, or of
// any if parser is empty. Only a model with a shared encoder chooses so. Others return nil, and run all.
func (f *File) bestOnDev(parser string) []string {
	if f.Info.Encoder == nil {
		return nil
	}
	var best manifest.Tuning
	for _, tuning := range f.Info.Tunings {
		if len(tuning.Scorers) == 0 || parser != "" && f.ParserOf(tuning.Scorers[0]) != parser {
			continue
		}
		if best.Scorers == nil || tuning.DevF1 > best.DevF1 {
			best = tuning
		}
	}
	return slices.Clone(best.Scorers)
}

// TunedLambdas returns the λs for a set of scorers, if it has been tuned.
func (f *File) TunedLambdas(scorers []string) (map[string]float64, bool) {
	for _, tuning := range f.Info.Tunings {
		if slices.Equal(tuning.Scorers, scorers) {
			return tuning.Lambdas, true
		}
	}
	return nil, false
}

// Lambdas returns the λs for a set of scorers. An untuned set shares out the
// weight that the RNNs have in the largest tuned one.
func (f *File) Lambdas(scorers []string) (lambdas map[string]float64, tuned bool) {
	if lambdas, tuned := f.TunedLambdas(scorers); tuned {
		return lambdas, true
	}
	total, largest := 2.0, 1
	for _, tuning := range f.Info.Tunings {
		if len(tuning.Scorers) > largest && tuning.Scorers[0] == Perceptron {
			total, largest = 0, len(tuning.Scorers)
			for _, name := range tuning.Scorers[1:] {
				total += tuning.Lambdas[name]
			}
		}
	}
	lambdas = map[string]float64{}
	if scorers[0] == Perceptron {
		for _, name := range scorers[1:] {
			lambdas[name] = total / float64(len(scorers)-1)
		}
	}
	return lambdas, len(scorers) == 1
}

func isFor(r manifest.Reranking, scorers []string, reranker string) bool {
	return r.Reranker == reranker && slices.Equal(r.Scorers, scorers)
}

// RerankLambda returns a reranker's λ for the parses of a set of scorers.
func (f *File) RerankLambda(scorers []string, reranker string) (lambda float64, tuned bool) {
	for _, reranking := range f.Info.Rerankings {
		if isFor(reranking, scorers, reranker) {
			return reranking.Lambda, true
		}
	}
	return 1, false // the two scores are simply added
}

// WithTuning returns a copy of the file with a tuning added, in place of any for the same scorers.
// Their rerankers' λs and their calibrations were fitted to the old one, and go with it.
func (f *File) WithTuning(added manifest.Tuning) (*File, error) {
	info := f.Info
	same := func(scorers []string) bool { return slices.Equal(scorers, added.Scorers) }
	info.Tunings = append(without(info.Tunings, func(t manifest.Tuning) bool { return same(t.Scorers) }), added)
	info.Rerankings = without(info.Rerankings, func(r manifest.Reranking) bool { return same(r.Scorers) })
	info.Calibrations = without(info.Calibrations, func(c manifest.Calibration) bool { return same(c.Scorers) })
	return Assemble(info, Entries{}, f)
}

// WithReranking returns a copy of the file with a reranking added, in place of any for the same scorers and reranker.
func (f *File) WithReranking(added manifest.Reranking) (*File, error) {
	info := f.Info
	info.Rerankings = append(without(info.Rerankings, func(r manifest.Reranking) bool { return isFor(r, added.Scorers, added.Reranker) }), added)
	return Assemble(info, Entries{}, f)
}

// WithCalibrations returns a copy of the file with calibrations added, in place of any for the same parsers.
func (f *File) WithCalibrations(added []manifest.Calibration) (*File, error) {
	info := f.Info
	for _, c := range added {
		info.Calibrations = append(without(info.Calibrations, func(old manifest.Calibration) bool { return old.String() == c.String() }), c)
	}
	return Assemble(info, Entries{}, f)
}

func without[T any](list []T, stale func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), stale)
}

// The roles of Data.
const (
	TrainRole  = "train"
	DevRole    = "dev"
	ReplayRole = "replay"
)

// OtherDev returns dev, or nil if that is the model's own dev set.
func OtherDev(i manifest.Info, dev *manifest.Data) *manifest.Data {
	if SameTrees(dev, DataFor(DevRole, i.Data)) {
		return nil
	}
	return dev
}

// DataFor returns the data with a role, or nil.
func DataFor(role string, data []manifest.Data) *manifest.Data {
	if at := slices.IndexFunc(data, func(d manifest.Data) bool { return d.Role == role }); at >= 0 {
		return &data[at]
	}
	return nil
}

// SameTrees reports whether there are two sets of data, with the same trees.
func SameTrees(a, b *manifest.Data) bool { return a != nil && b != nil && a.SHA256 == b.SHA256 }

// Describe counts and hashes some trees.
func Describe(role string, bank []*trees.Tree, notes []string) manifest.Data {
	data, hash := manifest.Data{Role: role, Trees: len(bank), Words: WordsIn(bank), Notes: notes}, sha256.New()
	for _, tree := range bank {
		fmt.Fprintln(hash, tree)
	}
	data.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return data
}

// WordsIn counts the words of some trees.
func WordsIn(bank []*trees.Tree) (words int) {
	for _, tree := range bank {
		words += tree.Len()
	}
	return words
}
