package leftcorner

import (
	"cmp"

	"github.com/beamscope/beamscope/neural/ssn"
)

// DefaultThreshold is the fewest times that a known tag-word pair occurs in training.
const DefaultThreshold = 20

// A recipe is a network's sizes and the way to train it.
type recipe struct {
	hidden, wordSize int
	epochs, batch    int
	wordDropout      float64
	peak             ssn.Pace
	// With byDev, the rate is halved after each pass that dev does not gain
	// from, and weight decay falls to 0. Otherwise the rate falls to 0.
	byDev bool
}

var (
	defaultRecipe = recipe{
		hidden: 160, wordSize: 48, wordDropout: 0.2, epochs: 12, batch: 32,
		peak: ssn.Pace{Rate: 0.005, Decay: 0.15, Dropout: 0.2, WordDiscount: 0.75},
	}
	paperRecipe = recipe{
		hidden: 80, epochs: 20, batch: 32,
		peak: ssn.Pace{Rate: 0.01, Decay: 0.02}, byDev: true,
	}
)

// A small treebank gets more passes, up to mostEpochs, to make leastUpdates.
const (
	leastUpdates = 3000
	mostEpochs   = 60
)

// complete fills in the defaults of o.
func (r recipe) complete(o Options, sentences int) Options {
	batches := (sentences + r.batch - 1) / r.batch
	o.Threshold = cmp.Or(o.Threshold, DefaultThreshold)
	o.Epochs = cmp.Or(o.Epochs, min(max(r.epochs, leastUpdates/batches), mostEpochs))
	return o
}

// A schedule is what training remembers from one pass to the next.
type schedule struct {
	Done     int     `json:"done"`
	BestLoss float64 `json:"best_loss"`
	Rate     float64 `json:"rate"` // as a share of the peak, for a recipe that goes by dev
}

func (s *schedule) endPass(devLoss float64) {
	const leastGain = 0.002 // of the loss
	if s.Done > 0 && devLoss > s.BestLoss*(1-leastGain) {
		s.Rate /= 2
	}
	if s.Done == 0 || devLoss < s.BestLoss {
		s.BestLoss = devLoss
	}
	s.Done++
}

// pace returns the settings for an update when a share of the run is over.
func (r recipe) pace(share float64, s schedule) ssn.Pace {
	const warmUp, fall = 0.02, 0.7 // shares of the run
	pace := r.peak
	if r.byDev {
		pace.Rate *= s.Rate
		pace.Decay *= 1 - share
	} else {
		pace.Rate *= min(share/warmUp, 1, (1-share)/fall)
	}
	return pace
}
