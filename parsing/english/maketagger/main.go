// Maketagger gives the bundled model the network that corrects its tagger, and leaves its parsers as they are.
// docs/internals/tagger.md describes the method and its sources.
//
//	go run ./parsing/english/maketagger -train masc/train -dev masc/dev -framenet framenet_v17
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/internal/checkpoint"
	"github.com/beamscope/beamscope/parsing/internal/modelfile"
	"github.com/beamscope/beamscope/parsing/internal/rnn"
	"github.com/beamscope/beamscope/parsing/internal/tagger"
	"github.com/beamscope/beamscope/trees"
)

var (
	modelPath    = flag.String("model", "parsing/english/english.model", "the model's `file`, which is rewritten")
	trainPath    = flag.String("train", "masc/train", "the `treebank` that the model was trained on")
	devPath      = flag.String("dev", "masc/dev", "the `treebank` that it was tuned on")
	wordNetPath  = flag.String("wordnet", "/usr/share/wordnet", "the `folder` of WordNet 3.0's database")
	frameNetPath = flag.String("framenet", "framenet_v17", "the `folder` of FrameNet 1.7")
	teacherPath  = flag.String("teacher", "parsing/english/large/english-large.model", "the `file` of the model that tags their examples")
	workPath     = flag.String("work", "tagger.checkpoints", "a `folder` for checkpoints, from which a stopped run resumes")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	base, err := readModel(*modelPath)
	if err != nil {
		return err
	}
	work := checkpoint.Store{Dir: *workPath}
	s, err := gather(ctx, base, work)
	if err != nil {
		return err
	}
	corrector, err := s.train(ctx, work.File("corrector", ""))
	if err != nil {
		return err
	}
	file, err := install(ctx, base, corrector, work)
	if err != nil {
		return err
	}
	return wholefile.Replace(*modelPath, file)
}

func readModel(path string) (*modelfile.File, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return modelfile.ReadLazily(path, data)
}

func gather(ctx context.Context, base *modelfile.File, work checkpoint.Store) (s sources, err error) {
	s.perceptron = base.Tagger
	bank, err := trees.ReadTreebank(*trainPath, trees.ReadOptions{})
	if err != nil {
		return s, err
	}
	for _, tree := range bank.Trees {
		actions, _ := base.System.Oracle(tree) // a tree that has none still teaches its tags
		s.treebank = append(s.treebank, tree.Tokens())
		s.derivations = append(s.derivations, rnn.Linearize(rnn.Actions(base.System), tree.Tokens(), actions))
	}
	if s.wordNet, err = readWordNet(*wordNetPath); err != nil {
		return s, err
	}
	teacher, err := readModel(*teacherPath)
	if err != nil {
		return s, err
	}
	if s.encoder, err = pretrained.Open(ctx, teacher.Info.Encoder.Pretrained.Source, pretrained.Options{Layers: []int{0}}); err != nil {
		return s, err
	}
	running, err := frameNetExamples(*frameNetPath)
	if err != nil {
		return s, err
	}
	if s.running, err = label(ctx, teacher, work, running[:min(len(running), runningSentences)]); err != nil {
		return s, err
	}
	if s.examples, err = label(ctx, teacher, work, s.wordNet.examples); err != nil {
		return s, err
	}
	s.drafts, err = once(work, "drafts", "", func() ([][]string, error) { return tagger.Jackknife(ctx, s.treebank, folds, seed, 1, nil) })
	return s, err
}

// once does some work, unless its checkpoint has the result.
func once[T any](work checkpoint.Store, task, recipe string, do func() (T, error)) (result T, err error) {
	log.Print(task)
	data, err := work.File(task, recipe).Once(func() ([]byte, error) {
		result, err := do()
		if err != nil {
			return nil, err
		}
		return json.Marshal(result)
	})
	if err == nil {
		err = json.Unmarshal(data, &result)
	}
	return result, err
}

func (s sources) train(ctx context.Context, state checkpoint.File) (*rnn.Corrector, error) {
	corrector, trainer, err := s.prepare(ctx)
	if err != nil {
		return nil, err
	}
	if _, err := state.Restore(trainer.Restore); err != nil {
		return nil, err
	}
	for trainer.Done() < trainer.Epochs() {
		loss, err := trainer.Epoch(ctx, nil)
		if err == nil {
			err = state.Save(trainer)
		}
		if err != nil {
			return nil, err
		}
		log.Printf("pass %d of %d: loss %.3f", trainer.Done(), trainer.Epochs(), loss)
	}
	corrector.Network, err = corrector.Network.Tagger()
	return corrector, err
}
