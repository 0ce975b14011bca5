package sessions

import (
	"testing"

	"github.com/beamscope/beamscope/parsing/english"
	"github.com/beamscope/beamscope/sessions/why"
)

func startLong(b *testing.B) user {
	u := start(b, Config{Model: must(english.Model())})
	u.do("input %s", longSentence(30))
	return u
}

// longMistake returns a parse of 30 words in which a PP is attached otherwise than in gold. No what-if mends that.
func longMistake(b *testing.B) user {
	const clause = "(S (NP (DT the) (JJ old) (NN man)) (VP (VBD gave) (NP (NP (DT a) (NN ferret)) (PP (TO to) (NP (DT the) (NN zookeeper))))))"
	u := start(b, Config{Model: must(english.Model())})
	u.do("input (S %[1]s (CC and) %[1]s (CC and) %[1]s (. .))", clause)
	return u
}

// BenchmarkReadingsAndCounts times all that a file of parses gets, with the model's own counts.
func BenchmarkReadingsAndCounts(b *testing.B) {
	u := longMistake(b)
	c := must(u.diagnosis.Case(b.Context()))
	c.Parser = nil
	for b.Loop() {
		inquiries := must(c.Ask(b.Context(), must(why.Compare(c.Parse, c.Gold, c.Style)), why.Gold, 1))
		must(0, inquiries[0].Finish(b.Context(), why.Depth{}, nil))
	}
}

// BenchmarkWhy times a question on 30 words up to its verdict, and then to each further depth.
func BenchmarkWhy(b *testing.B) {
	u := longMistake(b)
	for name, depth := range map[string]*why.Depth{"verdict": nil, "what-ifs": {AllReasons: true}, "everything": &why.Everything} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				c := must(u.diagnosis.Subject.Case(b.Context())) // which has tried no what-if yet
				if inquiries := must(c.Ask(b.Context(), u.Scored.Compared, why.Gold, 1)); depth != nil {
					must(0, inquiries[0].Finish(b.Context(), *depth, nil))
				}
			}
		})
	}
}

func BenchmarkStepAndScreen(b *testing.B) {
	u := startLong(b)
	for b.Loop() {
		u.do("goto %d", (u.cursor.Step()+1)%u.Winner.Len())
		u.screen()
	}
}
