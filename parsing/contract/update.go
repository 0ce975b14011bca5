package contract

// A Learner is a perceptron in training on a few sentences, which go by index.
// It is for one goroutine.
type Learner interface {
	// Learn decodes a sentence and, unless gold wins, updates the weights and says how.
	Learn(sentence int) (update Update, updated bool)
	// Right reports whether a sentence's gold derivation wins with the weights as they are.
	Right(sentence int) bool
	// State returns the stack and queue after some of an Update's actions.
	State(sentence int, actions []string) (State, error)
}

// An Update rewards a prefix of the gold derivation, and punishes the one of
// the same length that led the beam.
type Update struct {
	Gold, Predicted Prefix
	Shared          int   // actions that the two begin with, whose changes cancel out
	Ranks           []int // of gold after each step from 1, for as long as it was in the beam
	Left            int   // the step at which gold left the beam, or 0 if it stayed and lost
	Changes         []Change
}

// A Prefix is the start of a derivation, and its score before and after an Update.
type Prefix struct {
	Actions       []string
	Before, After float64
}

// A Change is one weight that an Update moved.
type Change struct {
	Template, Value, Action string
	Before, After           float64
}
