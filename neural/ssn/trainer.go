package ssn

import (
	"math/rand/v2"
	"slices"

	"github.com/x448/float16"

	"github.com/beamscope/beamscope/neural/internal/kernel"
	"github.com/beamscope/beamscope/neural/internal/layer"
	"github.com/beamscope/beamscope/neural/internal/optimize"
	"github.com/beamscope/beamscope/neural/internal/param"
)

// An Example is a derivation: its steps in order, and the decision taken at
// each. Steps link only to earlier steps of the same Example.
type Example struct {
	Steps     []*Step
	Decisions []Decision
}

// Pace holds the settings of one update, which a schedule may vary.
type Pace struct {
	Rate    float64
	Decay   float64 // each weight shrinks by Rate·Decay of itself
	Dropout float64 // of hidden units, as the softmaxes read them
	// WordDiscount is the share of the word softmaxes' loss to leave out, so
	// that the hidden layer serves the other decisions first.
	WordDiscount float64
}

// Adam's coefficients, and the length to which the gradient of the mean loss is clipped.
const (
	beta1, beta2 = 0.9, 0.99
	maxNorm      = 1.0
)

// A Trainer fits a network with Adam, on one core. The same calls give the same bits.
type Trainer struct {
	weights   *weights
	gradient  *param.Gradient
	optimizer *optimize.Optimizer
	rate      float64 // of the update under way
	graph     graph
	memory    layer.Arena // for one layer at a time
}

// NewTrainer starts from random weights.
func NewTrainer(c Config, seed uint64) (*Trainer, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	t := &Trainer{weights: declare(c)}
	t.weights.Params.Randomize(rand.New(rand.NewPCG(seed, 0)))
	t.gradient, t.optimizer = param.NewGradient(t.weights.Params), t.newOptimizer()
	t.weights.pack()
	return t, nil
}

func (t *Trainer) newOptimizer() *optimize.Optimizer {
	return optimize.NewAdam(t.weights.Params, beta1, beta2, func(int) float64 { return t.rate })
}

// Network returns a copy of the network as it stands, with its weights rounded
// to 16 bits as they are in a file.
func (t *Trainer) Network() *Network {
	w := declare(t.weights.config)
	for i, p := range w.Params {
		p.Data = slices.Clone(t.weights.Params[i].Data)
		for j, x := range p.Data {
			p.Data[j] = float16.Fromfloat32(x).Float32()
		}
	}
	return &Network{weights: w}
}

// Loss returns the negative log-probability of all the decisions in a batch.
func (t *Trainer) Loss(batch []Example) float64 {
	t.graph.unroll(batch, t.weights)
	t.graph.forward(t.weights)
	return t.outputs(Pace{}, false)
}

// Update takes one step down the gradient of a batch's loss.
func (t *Trainer) Update(batch []Example, pace Pace) {
	t.backpropagate(batch, pace)
	for _, p := range t.weights.Params {
		kernel.Scale(p.Data, float32(1-pace.Rate*pace.Decay))
	}
	t.rate = pace.Rate
	steps := float64(max(len(t.graph.steps), 1))
	t.optimizer.Update(t.gradient, float32(1/max(steps, t.gradient.Norm()/maxNorm)))
	t.weights.pack()
}

// backpropagate sets t.gradient to the gradient of a batch's loss.
func (t *Trainer) backpropagate(batch []Example, pace Pace) {
	t.gradient.Clear()
	t.weights.PackBackward()
	t.graph.unroll(batch, t.weights)
	t.graph.forward(t.weights)
	t.outputs(pace, true)
	t.graph.backward(t.weights, t.gradient, &t.memory)
}
