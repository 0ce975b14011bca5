package rnn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/parsing/contract"
)

// likeliestShown is the number of next tokens in a Reading.
const likeliestShown = 5

// Reading implements beam.Reader.
func (s *Scorer) Reading(rank int) contract.Reading {
	members := len(s.decoders)
	reading := s.read(rank, 0, members)
	if members > 1 {
		for member := range members {
			one := s.read(rank, member, member+1)
			one.Name = fmt.Sprintf("#%d", member+1)
			reading.Members = append(reading.Members, one)
		}
	}
	return reading
}

// read returns the average view of the members from first up to end.
func (s *Scorer) read(rank, first, end int) contract.Reading {
	mean := func(p place, index int, of func(output) []float32) (sum float64) {
		for _, out := range p.outputs[first:end] {
			sum += float64(of(out)[index]) / float64(end-first)
		}
		return sum
	}
	logProbs := func(out output) []float32 { return out.logProbs }

	var reading contract.Reading
	here, l := s.now[rank], s.model.Linearization
	if item := here.item; item.From != nil {
		var emitted contract.Emission
		if parent := s.before[item.From.Rank]; !l.Silent(item.Action) {
			emitted.Token = l.token(l.situation(item.Parent), item.Action)
			emitted.LogProb = mean(parent, int(parent.tokens[item.Action]), logProbs)
		}
		reading.Tokens = []contract.Emission{emitted}
	}
	if here.item.Finished {
		return reading
	}
	for id := range s.model.Vocabularies.Tokens.Size() {
		logProb := mean(here, id, logProbs)
		if len(reading.Next) == likeliestShown && logProb <= reading.Next[likeliestShown-1].LogProb {
			continue
		}
		reading.Next = append(reading.Next, contract.Emission{Token: s.model.Vocabularies.Tokens.Name(int32(id)), LogProb: logProb})
		slices.SortStableFunc(reading.Next, func(a, b contract.Emission) int { return cmp.Compare(b.LogProb, a.LogProb) })
		reading.Next = reading.Next[:min(likeliestShown, len(reading.Next))]
	}
	if s.model.Members[first].Config().Context == neural.Attention {
		reading.HeatName = "attention"
		for word := range s.words {
			reading.Heat = append(reading.Heat, mean(here, word, func(out output) []float32 { return out.attention }))
		}
		return reading
	}
	for _, gap := range l.pointers(&here.item.State) {
		reading.Pointers = append(reading.Pointers, int(gap))
	}
	return reading
}
