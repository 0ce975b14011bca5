package pretrained

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/trees" //nolint:depguard // to read the dev sets
)

// A reference is a script in testdata, running.
type reference struct {
	requests *json.Encoder
	replies  *json.Decoder
}

// python skips the test unless it was asked for.
func python(tb testing.TB) string {
	path := os.Getenv("BEAMSCOPE_TRANSFORMERS")
	if path == "" {
		tb.Skip("set BEAMSCOPE_TRANSFORMERS to a Python that has torch and transformers; this downloads up to 2 GB")
	}
	return path
}

// openBoth opens a published encoder here and in transformers.
func openBoth(tb testing.TB, name string) (*Encoder, reference) {
	python(tb)
	e := mustOpen(tb, name)
	return e, startReference(tb, "testdata/reference.py", name, e.Source().Revision)
}

func startReference(tb testing.TB, script ...string) reference {
	command := exec.CommandContext(tb.Context(), python(tb), script...)
	command.Env = append(os.Environ(), "OMP_NUM_THREADS=1", "TOKENIZERS_PARALLELISM=false",
		"TRANSFORMERS_VERBOSITY=error", "HF_HUB_DISABLE_PROGRESS_BARS=1")
	command.Stderr = os.Stderr
	in, err := command.StdinPipe()
	must(tb, err)
	out, err := command.StdoutPipe()
	must(tb, err)
	must(tb, command.Start())
	tb.Cleanup(func() { _ = command.Wait() })
	return reference{json.NewEncoder(in), json.NewDecoder(out)}
}

func ask[Reply, Argument any](tb testing.TB, r reference, method string, argument Argument) (reply Reply) {
	tb.Helper()
	must(tb, r.requests.Encode(struct {
		Method   string   `json:"method"`
		Argument Argument `json:"argument"`
	}{method, argument}))
	must(tb, r.replies.Decode(&reply))
	return reply
}

func devSentences(tb testing.TB, treebank string) [][]string {
	bank, err := trees.ReadTreebank(corpora.Path(tb, "treebanks/"+treebank+"/dev"), trees.ReadOptions{})
	must(tb, err)
	sentences := make([][]string, len(bank.Trees))
	for i, tree := range bank.Trees {
		for _, token := range tree.Tokens() {
			sentences[i] = append(sentences[i], token.Word)
		}
	}
	return sentences
}

func (e *Encoder) enclose(ids []int) []int {
	return slices.Concat([]int{e.tokenizer.Start}, ids, []int{e.tokenizer.End})
}

var oddWords = strings.Fields("naïve e\u0301te\u0301 ﬁne Ｗｉｄｅ ½ x² 東京都 한국어 Ελλάδα москва مرحبا हिन्दी 🦉 👩‍👩‍👧 " +
	"soft\u00adhyphen İstanbul STRAẞE ǅ ™ a…b 𝔘𝔫𝔦 ꙮꙮx I'm 'tis $3.50 a_b http://example.org/a?b=1&c " + strings.Repeat("ab", 70))

func TestAgainstTransformers(t *testing.T) {
	for name, treebanks := range map[string][]string{
		"FacebookAI/roberta-base":     {"masc"},
		"google-bert/bert-base-cased": {"masc"},
		"FacebookAI/xlm-roberta-base": {"masc", "german"},
	} {
		t.Run(name, func(t *testing.T) {
			e, r := openBoth(t, name)
			compareIDs(t, e, r, slices.Collect(slices.Chunk(oddWords, 1)))
			for _, treebank := range treebanks {
				sentences := devSentences(t, treebank)
				compareIDs(t, e, r, sentences)
				full := e.cut(slices.Concat(sentences[:200]...)).ids[:e.network.config.window()]
				sample := [][]int{e.enclose(full), e.enclose(e.cut([]string{"Owls", Mask, "."}).ids)}
				for i := range 20 {
					sample = append(sample, e.enclose(e.cut(sentences[i*len(sentences)/20]).ids))
				}
				compareStates(t, e, r, sample)
			}
		})
	}
}

func compareIDs(t *testing.T, e *Encoder, r reference, sentences [][]string) {
	pieces := 0
	for i, want := range ask[[][]int](t, r, "ids", sentences) {
		var ids []int
		for _, word := range sentences[i] {
			ids = append(ids, e.tokenizer.Cut(word, true)...)
		}
		if got := e.enclose(ids); !slices.Equal(got, want) {
			t.Errorf("%q:\n got %v\nwant %v", sentences[i], got, want)
		}
		pieces += len(ids)
	}
	t.Logf("compared the ids of %d sentences, with %d pieces", len(sentences), pieces)
}

func compareStates(t *testing.T, e *Encoder, r reference, sequences [][]int) {
	worst := 0.0
	for _, ids := range sequences {
		var got []float32
		must(t, e.network.run(t.Context(), [][]int{ids}, func(_ int, states kernel.Matrix) { got = append(got, states.Data...) }))
		raw := ask[[]byte](t, r, "states", ids)
		want := make([]float32, len(raw)/4)
		_, err := binary.Decode(raw, binary.LittleEndian, want)
		must(t, err)
		worst = math.Max(worst, distance(t, got, want))
	}
	t.Logf("the states of %d sequences differ by at most %.1e, over all layers", len(sequences), worst)
	if !(worst < 1e-3) {
		t.Error("that is not within 1e-3")
	}
}
