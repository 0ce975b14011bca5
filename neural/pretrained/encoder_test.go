package pretrained

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/internal/testkit/tinybert"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func mustOpen(tb testing.TB, name string, layers ...int) *Encoder {
	tb.Helper()
	e, err := Open(tb.Context(), Source{Name: name}, Options{Layers: layers})
	must(tb, err)
	return e
}

func encodeOne(t *testing.T, e *Encoder, words ...string) []float32 {
	t.Helper()
	vectors, err := e.Encode(t.Context(), [][]string{words})
	must(t, err)
	return vectors[0]
}

// distance is the largest difference between two elements.
func distance(t *testing.T, a, b []float32) float64 {
	t.Helper()
	if len(a) != len(b) {
		t.Fatalf("got %d numbers, want %d", len(a), len(b))
	}
	worst := 0.0
	for i := range a {
		worst = math.Max(worst, math.Abs(float64(a[i]-b[i])))
	}
	return worst
}

func TestASentenceDependsOnNeitherItsBatchNorOtherGoroutines(t *testing.T) {
	e := mustOpen(t, tinybert.Write(t, 1), 1, 2)
	words := strings.Fields("The old owls , who do n't sleep , hoot at ( very ) naïve mice all night long .")
	var sentences [][]string
	var alone [][]float32
	for i := range 3 * len(words) {
		sentences = append(sentences, words[i%len(words):max(i%len(words), i*7%len(words))])
		alone = append(alone, encodeOne(t, e, sentences[i]...))
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			together, err := e.Encode(t.Context(), sentences)
			if err != nil || !slices.EqualFunc(together, alone, slices.Equal) {
				t.Errorf("the vectors differ in a batch, with error %v", err)
			}
		})
	}
	group.Wait()
}

func TestLayersComeInTheOrderAsked(t *testing.T) {
	folder := tinybert.Write(t, 1)
	e := mustOpen(t, folder, -1, 0, 1)
	if got := e.Layers(); !slices.Equal(got, []int{2, 0, 1}) {
		t.Fatalf("the layers are %v", got)
	}
	var want []float32
	for word := range 2 {
		for _, layer := range e.Layers() {
			want = append(want, encodeOne(t, mustOpen(t, folder, layer), "Owls", "hoot")[word*e.Width():][:e.Width()]...)
		}
	}
	if distance(t, encodeOne(t, e, "Owls", "hoot"), want) != 0 {
		t.Error("three layers together are not the three alone")
	}
}

func TestEncodeStopsWithItsContext(t *testing.T) {
	e := mustOpen(t, tinybert.Write(t, 1))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := e.Encode(ctx, [][]string{{"Owls"}}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
