package neural

import (
	"bytes"
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

func TestWeightsSurviveAFile(t *testing.T) {
	forEachContext(t, func(t *testing.T, context Context) {
		m := newModel(t, tiny(context))
		data := written(t, m)
		read, err := ReadSeq2Seq(data)
		if err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(read.Config(), m.Config()) || !bytes.Equal(written(t, read), data) {
			t.Error("the network that was read differs from the one written")
		}
		batch := raggedBatch(m.Config())
		for i, want := range m.Score(batch[0]) {
			if got := read.Score(batch[0])[i]; math.Abs(float64(got-want)) > 0.01 {
				t.Errorf("token %d scores %v, and %v before rounding", i, got, want)
			}
		}
		checkStepAgainstScore(t, read, batch)
	})
}

func TestDamagedWeightsAreRefused(t *testing.T) {
	data := written(t, newModel(t, tiny(Pointer)))
	for i := 0; i < len(data); i += 7 {
		if _, err := ReadSeq2Seq(data[:i]); err == nil {
			t.Fatalf("no error when cut off at byte %d", i)
		}
		data[i] ^= 1
		if _, err := ReadSeq2Seq(data); err == nil {
			t.Fatalf("no error when byte %d is altered", i)
		}
		data[i] ^= 1
	}
}

func TestSoundFilesOfTheWrongKindAreRefused(t *testing.T) {
	m := newModel(t, tiny(Pointer))
	larger := m.Config()
	larger.Inputs[0].Vocabulary = maxVocabulary
	config, _ := json.Marshal(larger)
	for want, metadata := range map[string]map[string]string{
		`format is "seq2seq/2"`:    {"format": "seq2seq/2"},
		"configuration is damaged": {"format": seq2seqFormat},
		"has shape [9 5]":          {"format": seq2seqFormat, "config": string(config)},
	} {
		var file bytes.Buffer
		if _, err := safetensors.Write(&file, m.network.layers.Params.Tensors(), safetensors.Half, metadata); err != nil {
			t.Fatal(err)
		}
		if _, err := ReadSeq2Seq(file.Bytes()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
