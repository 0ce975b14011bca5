package pretrained

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func mustOpen(tb testing.TB, name string, layers ...int) *Encoder {
	tb.Helper()
	if layers == nil {
		layers = []int{-1}
	}
	e, err := Open(tb.Context(), Source{Name: name}, Options{Layers: layers})
	must(tb, err)
	return e
}

func openInt8(tb testing.TB, name string) *Encoder {
	tb.Helper()
	e, err := Open(tb.Context(), Source{Name: name}, Options{Layers: []int{-1}, Precision: Int8})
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
	folder := tinybert.Write(t, 1)
	t.Run("float32", func(t *testing.T) { checkBatches(t, mustOpen(t, folder, 1, 2)) })
	t.Run("int8", func(t *testing.T) { checkBatches(t, openInt8(t, folder)) })
}

func TestInt8IsNearFloat32(t *testing.T) {
	folder, words := tinybert.Write(t, 1), strings.Fields("The old owls hoot at mice .")
	if d := distance(t, encodeOne(t, openInt8(t, folder), words...), encodeOne(t, mustOpen(t, folder), words...)); !(0 < d && d < 0.1) {
		t.Errorf("the states differ by %v", d)
	}
}

func checkBatches(t *testing.T, e *Encoder) {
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

func TestWindowsCoverEveryPieceOnceAndGiveItContext(t *testing.T) {
	for size := 1; size <= 13; size++ {
		for total := range 60 {
			next := 0
			for _, w := range (&sentence{ids: make([]int, total)}).windows(size) {
				fits := 0 <= w.start && w.end <= total && w.end-w.start == min(size, total)
				hasLeft := w.first-w.start >= min(size/4, w.first)
				hasRight := w.end-w.last >= min(size/4, total-w.last)
				if w.first != next || w.last <= w.first || !fits || !hasLeft || !hasRight {
					t.Fatalf("%d pieces in windows of %d: after piece %d comes %+v", total, size, next, w)
				}
				next = w.last
			}
			if next != total {
				t.Fatalf("windows of %d cover %d of %d pieces", size, next, total)
			}
		}
	}
}

func TestALongSentenceIsReadInWindows(t *testing.T) {
	e := mustOpen(t, tinybert.Write(t, 1))
	words := strings.Split("thequickbrownfoxjumpsoverthelazydogagainandagainandagainuntildawn"[:64], "") // a piece each
	got, width := encodeOne(t, e, words...), e.Width()
	want := slices.Concat(
		encodeOne(t, e, words[:32]...)[:24*width],
		encodeOne(t, e, words[16:48]...)[8*width:24*width],
		encodeOne(t, e, words[32:]...)[8*width:])
	if distance(t, got, want) != 0 {
		t.Error("the vectors are not those of the middles of three windows")
	}
}

func TestMaskAndOddWords(t *testing.T) {
	e := mustOpen(t, tinybert.Write(t, 1))
	s := e.cut([]string{Mask, "n't", "[MASK]", "", "\xff", strings.Repeat("a", 1e6)})
	if s.ids[0] != e.tokenizer.Mask || s.words[1] != 1 || slices.Contains(s.ids[1:], e.tokenizer.Mask) {
		t.Errorf("the mask should be the first word's one piece, and nowhere else: %v", s.ids)
	}
	if got := slices.Compact(s.words); !slices.Equal(got, []int{0, 1, 2, 3, 4, 5}) {
		t.Errorf("only the words %v have pieces", got)
	}
}

func TestAsProse(t *testing.T) {
	for words, want := range map[string]string{
		"`` I do n't know , '' she said .":             `"I don't know," she said.`,
		"We ca n’t pay $ 5 -LRB- or 10 % -RRB- !":      "We can't pay $5 (or 10%)!",
		"The owls ' nest is Ann 's ` home ' [ sic ] ?": "The owls' nest is Ann's 'home' [sic]?",
		"Er sagte : „ Nein “ .":                        `Er sagte: "Nein".`,
		`It is over . "`:                               `It is over."`,
		"n't":                                          "n't",
	} {
		got := ""
		for _, word := range asProse(strings.Fields(words)) {
			if word.afterSpace {
				got += " "
			}
			got += word.text
		}
		if got != " "+want {
			t.Errorf("%s\n got%s\nwant %s", words, got, want)
		}
	}
}
