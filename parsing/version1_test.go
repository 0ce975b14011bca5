package parsing_test

import (
	"context"
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/parsing/input"
)

// version1 has every kind of component, with networks a few units wide. It and
// the parses beside it are never made again: they stand for users' old files.
const version1 = "testdata/version1.model"

// A reading is what one choice of a model's components makes of a sentence.
type reading struct {
	Tree   string
	Scores map[string]float64
}

// useWhole runs a sentence through every component of a model.
func useWhole(ctx context.Context, model *parsing.Model) (map[string]reading, error) {
	sentences, err := input.FromText("The old dog didn't see John.", input.Options{Format: input.Lines, Tokenizer: model.Tokenizer()})
	if err != nil {
		return nil, err
	}
	readings := map[string]reading{}
	for name, options := range map[string]parsing.Options{
		"shift-reduce": {Beam: 4},
		"reranked":     {Beam: 4, Scorers: []string{"perceptron"}, Rerank: parsing.TD},
		"left-corner":  {Beam: 4, Parser: parsing.LeftCorner},
	} {
		parser, err := model.Parser(options)
		if err != nil {
			return nil, err
		}
		result, err := parser.Parse(ctx, sentences[0].Tokens)
		if err != nil {
			return nil, err
		}
		readings[name] = reading{result.Tree.String(), result.Scores}
	}
	return readings, nil
}

func TestAVersion1ModelParsesAsItAlwaysDid(t *testing.T) {
	model := must(parsing.Load(version1))
	var want map[string]reading
	if err := json.Unmarshal(must(os.ReadFile("testdata/version1.json")), &want); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, must(useWhole(t.Context(), model)), cmpopts.EquateApprox(1e-3, 1e-3)); diff != "" {
		t.Errorf("(-then +now):\n%s", diff)
	}
	var names []string
	for _, component := range model.Info().Components {
		names = append(names, component.Name)
	}
	reranking := must(model.Parser(parsing.Options{Rerank: parsing.TD}))
	for what, holds := range map[string]bool{
		"components":   strings.Join(names, " ") == "tagger perceptron bo1 bo2 nb td ssn",
		"λs":           reranking.Tuned() && reranking.RerankerTuned(),
		"common words": !model.Rare("the") && model.Rare("telescope"),
		"parameters":   model.Params().Deletes("."),
		"head rules":   strings.Contains(model.HeadRules(), "VP ="),
		"templates":    strings.Contains(must(model.Templates()), "s0.word"),
	} {
		if !holds {
			t.Errorf("its %s are lost", what)
		}
	}
}

func TestTrainingGoesOnFromAVersion1Model(t *testing.T) {
	training := toyTraining("perceptron")
	training.From = must(parsing.Load(version1))
	must(useWhole(t.Context(), must(parsing.Train(t.Context(), training))))
}

// splice returns data with up to cut bytes at some place replaced by others.
func splice(data []byte, at uint32, cut uint8, others []byte) []byte {
	start := int(at % uint32(len(data)+1))
	return slices.Concat(data[:start], others, data[min(start+int(cut), len(data)):])
}

// tryModel fails unless a file is refused in one line, or else can be used without a panic.
func tryModel(t *testing.T, file []byte) {
	model, err := parsing.Read(file)
	if err != nil {
		wantError(t, err, "")
		return
	}
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	_, _ = useWhole(ctx, model) // it may well lack a component by now
}

func FuzzModelFile(f *testing.F) {
	file := must(os.ReadFile(version1))
	for _, at := range []int{0, 20, len(file) / 2, len(file) - 60, len(file) - 10} {
		f.Add(uint32(at), uint8(4), []byte{0xff, 0xff, 0xff, 0x7f})
	}
	f.Fuzz(func(t *testing.T, at uint32, cut uint8, others []byte) { tryModel(t, splice(file, at, cut, others)) })
}

// FuzzModelEntry mends the zip's checksums, so that the damage reaches each entry's own reader.
func FuzzModelEntry(f *testing.F) {
	entries := unzip(must(os.ReadFile(version1)))
	names := slices.Sorted(maps.Keys(entries))
	for i := range names {
		f.Add(uint8(i), uint32(40), uint8(1), []byte("9"))
	}
	f.Fuzz(func(t *testing.T, entry uint8, at uint32, cut uint8, others []byte) {
		name := names[int(entry)%len(names)]
		tryModel(t, rezip(t, entries, name, splice(entries[name], at, cut, others)))
	})
}

func FuzzTemplates(f *testing.F) {
	entries := unzip(must(os.ReadFile(version1)))
	f.Add("# Ours\nbias\ns0.word·q0.tag\ns1.right.leftdep.cat + s0.before.shape s0.length q7.suffix s0.punct")
	f.Add("s0.word s1.word s2.word s3.word q0.word q1.word q2.word q3.word q4.word\nq0.unary.children")
	f.Fuzz(func(t *testing.T, text string) {
		tryModel(t, rezip(t, entries, "perceptron/templates.txt", []byte(text)))
	})
}
