//go:build unix

package pretrained

import (
	"cmp"
	"slices"
	"syscall"
	"testing"
	"time"
)

const benchmarked = "FacebookAI/roberta-base"

// processorSeconds is steadier than the clock on a busy machine.
func processorSeconds(b *testing.B) float64 {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

// The two take turns on the same sentences. PyTorch gets its pieces ready cut,
// in batches of similar length so that it has little padding.
func BenchmarkBesidePyTorch(b *testing.B) {
	e, r := openBoth(b, benchmarked)
	dev := devSentences(b, "masc")
	var sample [][]string
	for i := range 128 {
		sample = append(sample, dev[i*len(dev)/128])
	}
	thirtyWords := dev[slices.IndexFunc(dev, func(words []string) bool { return len(words) == 30 })]
	for _, c := range []struct {
		name      string
		sentences [][]string
	}{{"30 words", [][]string{thirtyWords}}, {"128 sentences", sample}} {
		var sequences [][]int
		for _, words := range c.sentences {
			sequences = append(sequences, e.enclose(e.cut(words).ids))
		}
		slices.SortFunc(sequences, func(a, b []int) int { return cmp.Compare(len(a), len(b)) })
		batches := slices.Collect(slices.Chunk(sequences, 8))
		ask[float64](b, r, "seconds", batches[:1]) // PyTorch's first call is slower
		b.Run(c.name, func(b *testing.B) {
			var ours, theirs float64
			for b.Loop() {
				start := processorSeconds(b)
				_, err := e.Encode(b.Context(), c.sentences)
				must(b, err)
				ours += processorSeconds(b) - start
				theirs += ask[float64](b, r, "seconds", batches)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*ours/float64(b.N), "ms/op")
			b.ReportMetric(1000*theirs/float64(b.N), "PyTorch-ms/op")
			b.ReportMetric(float64(b.N*len(slices.Concat(c.sentences...)))/ours, "words/s")
		})
	}
}

// The three take turns on one sentence of 30 words. ONNX Runtime gets as many pieces, already embedded.
func BenchmarkBesideONNXRuntime(b *testing.B) {
	r, dev := startReference(b, "testdata/onnx_int8.py"), devSentences(b, "masc")
	words := dev[slices.IndexFunc(dev, func(words []string) bool { return len(words) == 30 })]
	encoders := []*Encoder{mustOpen(b, benchmarked), openInt8(b, benchmarked)}
	pieces := len(encoders[0].cut(words).ids) + 2
	ask[float64](b, r, "seconds", pieces) // the first call is slower
	var seconds [3]float64
	for b.Loop() {
		for i, e := range encoders {
			start := processorSeconds(b)
			_, err := e.Encode(b.Context(), [][]string{words})
			must(b, err)
			seconds[i] += processorSeconds(b) - start
		}
		seconds[2] += ask[float64](b, r, "seconds", pieces)
	}
	b.ReportMetric(0, "ns/op")
	for i, name := range []string{"float32", "int8", "ONNX-int8"} {
		b.ReportMetric(1000*seconds[i]/float64(b.N), name+"-ms/op")
	}
}

func BenchmarkOpen(b *testing.B) {
	python(b)
	mustOpen(b, benchmarked)
	start := processorSeconds(b)
	for b.Loop() {
		mustOpen(b, benchmarked)
	}
	b.ReportMetric(1000*(processorSeconds(b)-start)/float64(b.N), "processor-ms/op")
}
