package tagger

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

func tagged(text string) []trees.Token {
	var tokens []trees.Token
	for _, field := range strings.Fields(text) {
		w, t, _ := strings.Cut(field, "/")
		tokens = append(tokens, trees.Token{Word: w, Tag: t})
	}
	return tokens
}

// toyCorpus has words that only their left neighbour, only their right
// neighbour, or only their ending can tag.
func toyCorpus() [][]trees.Token {
	random := rand.New(rand.NewPCG(1, 1))
	patterns := []string{
		"the/DT duck/NN #ed/VBD ./.", "we/PRP duck/VBP #ly/RB ./.", "we/PRP duck/VBP #s/NNS ./.",
		"we/PRP #ed/VBD her/PRP$ duck/NN ./.", "we/PRP #ed/VBD her/PRP ./.", "it/PRP 's/VBZ the/DT duck/NN ./.",
	}
	var corpus [][]trees.Token
	for range 600 {
		stem := make([]byte, 5)
		for i := range stem {
			stem[i] = byte('a' + random.IntN(26))
		}
		corpus = append(corpus, tagged(strings.ReplaceAll(patterns[random.IntN(len(patterns))], "#", string(stem))))
	}
	return corpus
}

func train(tb testing.TB, corpus [][]trees.Token) *Tagger {
	tb.Helper()
	tagger, err := Train(tb.Context(), corpus, 1)
	if err != nil {
		tb.Fatal(err)
	}
	return tagger
}

func stored(tb testing.TB, tagger *Tagger) []byte {
	tb.Helper()
	var buffer bytes.Buffer
	if _, err := tagger.WriteTo(&buffer); err != nil {
		tb.Fatal(err)
	}
	return buffer.Bytes()
}

func accuracy(tagger *Tagger, corpus [][]trees.Token) float64 {
	var right, total float64
	for _, sentence := range corpus {
		for i, got := range tagger.Tag(trees.Words(sentence)) {
			total++
			if got == sentence[i].Tag {
				right++
			}
		}
	}
	return 100 * right / total
}

func TestTagsByContextAndSpelling(t *testing.T) {
	tagger := train(t, toyCorpus())
	var group sync.WaitGroup
	for _, text := range []string{
		"the/DT duck/NN quacked/VBD ./.", "we/PRP duck/VBP swiftly/RB ./.", "we/PRP duck/VBP punches/NNS ./.",
		"we/PRP cooked/VBD her/PRP$ duck/NN ./.", "we/PRP thanked/VBD her/PRP ./.", "it/PRP ’s/VBZ the/DT duck/NN ./.",
	} {
		group.Go(func() {
			sentence := tagged(text)
			if accuracy(tagger, [][]trees.Token{sentence}) < 100 {
				t.Errorf("got %v, want %s", tagger.Tag(trees.Words(sentence)), text)
			}
		})
	}
	group.Wait()
}

func TestEveryWordGetsAKnownTag(t *testing.T) {
	for _, corpus := range [][][]trees.Token{toyCorpus(), {tagged("hi/UH")}, {nil, tagged("a/X b/Y")}} {
		tagger := train(t, corpus)
		for _, words := range [][]string{nil, {""}, {"\xff", "İ", "日本語", strings.Repeat("é", 1000)}} {
			tags := tagger.Tag(words)
			if len(tags) != len(words) || slices.ContainsFunc(tags, func(s string) bool { return !slices.Contains(tagger.Tags(), s) }) {
				t.Errorf("%d words got the tags %q", len(words), tags)
			}
		}
	}
}

func TestTrainRefusesBadData(t *testing.T) {
	for want, corpus := range map[string][][]trees.Token{"no words": {nil}, `"b" in sentence 2`: {tagged("a/X"), tagged("b")}} {
		if _, err := Train(t.Context(), corpus, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Train(ctx, toyCorpus(), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("Train: %v", err)
	}
	if _, err := Jackknife(ctx, toyCorpus(), 3, 1, 2, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("Jackknife: %v", err)
	}
}

func TestStoredTaggerIsTheSame(t *testing.T) {
	tagger := train(t, toyCorpus())
	data := stored(t, tagger)
	if !bytes.Equal(data, stored(t, train(t, toyCorpus()))) {
		t.Error("the same seed gave two taggers")
	}
	read, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(tagger, read, cmp.AllowUnexported(Tagger{}, lexicon{}, entry{}, tagCount{}, table{})); diff != "" {
		t.Error(diff)
	}
}

func TestReadSurvivesDamage(t *testing.T) {
	data := stored(t, train(t, toyCorpus()[:3]))
	for i := range data {
		if _, err := Read(data[:i]); err == nil {
			t.Fatalf("read a tagger cut at byte %d of %d", i, len(data))
		}
		damaged := slices.Clone(data)
		damaged[i] ^= 1 << (i % 8)
		if tagger, err := Read(damaged); err == nil && len(tagger.Tag([]string{"we", "duck", "x"})) != 3 {
			t.Fatalf("damage at byte %d lost a word", i)
		}
	}
	data[len(magic)] += 2
	if _, err := Read(data); err == nil || !strings.Contains(err.Error(), "format 2") {
		t.Errorf("a newer format gave %v", err)
	}
}

func TestJackknife(t *testing.T) {
	corpus := toyCorpus()[:101]
	corpus[100] = tagged("the/DT duck/ODD")
	var progress []int
	one, err := Jackknife(t.Context(), corpus, 4, 1, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	many, err := Jackknife(t.Context(), corpus, 4, 1, 3, func(done int) { progress = append(progress, done) })
	if err != nil {
		t.Fatal(err)
	}
	if !cmp.Equal(one, many) {
		t.Error("the tags depend on the thread count")
	}
	if !slices.Equal(progress, []int{1, 2, 3, 4}) {
		t.Errorf("progress was %v", progress)
	}
	if got := one[100]; !slices.Equal(got, []string{"DT", "NN"}) {
		t.Errorf("got %v for the one sentence with ODD, which its tagger should not have seen", got)
	}
	for size := 1; size <= 3; size++ {
		tags, err := Jackknife(t.Context(), corpus[:size], 10, 1, 2, nil)
		if err != nil || len(tags[size-1]) != len(corpus[size-1]) {
			t.Errorf("%d sentences in 10 folds: %v, %v", size, tags, err)
		}
	}
}

func masc(tb testing.TB, part string) [][]trees.Token {
	tb.Helper()
	treebank, err := trees.ReadTreebank(corpora.Path(tb, "treebanks/masc/"+part), trees.ReadOptions{})
	if err != nil {
		tb.Fatal(err)
	}
	var corpus [][]trees.Token
	for _, tree := range treebank.Trees {
		corpus = append(corpus, tree.Tokens())
	}
	return corpus
}

func TestLearnsEnglishFromATenthOfMASC(t *testing.T) {
	var tenth [][]trees.Token
	for chunk := range slices.Chunk(masc(t, "train"), 10) {
		tenth = append(tenth, chunk[0])
	}
	if got := accuracy(train(t, tenth), masc(t, "dev")); got < 91 {
		t.Errorf("accuracy is %.2f%%", got)
	}
}

func BenchmarkMASC(b *testing.B) {
	corpus, dev := masc(b, "train"), masc(b, "dev")
	var tagger *Tagger
	trained := sync.OnceFunc(func() { tagger = train(b, corpus) })
	b.Run("Train", func(b *testing.B) {
		for b.Loop() {
			train(b, corpus)
		}
	})
	b.Run("Tag", func(b *testing.B) {
		trained()
		var percent float64
		for b.Loop() {
			percent = accuracy(tagger, dev)
		}
		b.ReportMetric(percent, "%right")
		b.ReportMetric(float64(b.N*len(slices.Concat(dev...)))/b.Elapsed().Seconds(), "words/s")
	})
	b.Run("Read", func(b *testing.B) {
		trained()
		data := stored(b, tagger)
		for b.Loop() {
			if _, err := Read(data); err != nil {
				b.Fatal(err)
			}
		}
	})
}
