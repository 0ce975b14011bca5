package leftcorner

import (
	"fmt"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
)

// BenchmarkCRAFT trains for one pass, and times the model that results.
func BenchmarkCRAFT(b *testing.B) {
	train, dev := sharedTreebank(b, "craft/train.mrg"), sharedTreebank(b, "craft/dev.mrg")
	var m *Model
	onePass := func() { m = trainAll(must(NewTrainer(train, nil, Options{Epochs: 1}))) }
	b.Run("train", func(b *testing.B) {
		for b.Loop() {
			onePass()
		}
		b.ReportMetric(float64(b.N*len(train))/b.Elapsed().Seconds(), "sentences/s")
	})
	run := func(name string, op func(b *testing.B)) {
		b.Run(name, func(b *testing.B) {
			if m == nil {
				onePass()
			}
			b.ReportAllocs()
			op(b)
		})
	}

	for _, beam := range []int{5, DefaultBeam, rivalBeam} {
		run(fmt.Sprint("parse/beam=", beam), func(b *testing.B) {
			const stride = 101 // so that a short run samples all of dev
			for i := 0; b.Loop(); i += stride {
				parse(m, dev[i%len(dev)].Tokens(), beam, 1)
			}
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "sentences/s")
		})
	}
	run("replay", func(b *testing.B) {
		tokens := dev[0].Tokens()
		for i := 1; len(tokens) < 36; i++ { // about 100 steps
			tokens = dev[i].Tokens()
		}
		parses := parse(m, tokens, 5, 1)
		d := must(NewParser(m, 0, toyCounts).Decoder(tokens, contract.Settings{})).(*decoder)
		for b.Loop() {
			must(d.Replay(b.Context(), parses[0].Actions))
		}
		b.ReportMetric(float64(len(parses[0].Actions)), "steps")
	})
	run("read", func(b *testing.B) {
		file := saved(m)
		for b.Loop() {
			must(Read(file))
		}
	})
}
