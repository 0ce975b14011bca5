package neural

import "fmt"

// Pointers are three gaps between words, from 0 before the first word to n
// after the last. A shift-reduce parser gives the start of s1, the start of s0
// and the front of the queue. A pointer of −1 is absent.
type Pointers [3]int32

// Example is a sentence and its sequence of tokens.
type Example struct {
	// Words holds, for each word, an id for each of the configuration's
	// Inputs. The network adds its own marks for the start and the end.
	Words  [][]int32
	Tokens []int32
	// Pointers are those in force before each token. Attention ignores them.
	Pointers []Pointers
}

func (c Config) checkExample(e Example) error {
	if err := c.checkWords(e.Words); err != nil {
		return err
	}
	for i, token := range e.Tokens {
		if token < 0 || int(token) >= c.Tokens {
			return fmt.Errorf("token %d is %d, but must be from 0 to %d", i, token, c.Tokens-1)
		}
	}
	if c.Context != Pointer {
		return nil
	}
	if len(e.Pointers) != len(e.Tokens) {
		return fmt.Errorf("there are pointers for %d of %d tokens", len(e.Pointers), len(e.Tokens))
	}
	for i, pointers := range e.Pointers {
		for _, gap := range pointers {
			if gap < -1 || int(gap) > len(e.Words) {
				return fmt.Errorf("token %d points at gap %d, but must point at −1 to %d", i, gap, len(e.Words))
			}
		}
	}
	return nil
}

func (c Config) checkWords(words [][]int32) error {
	for i, ids := range words {
		if len(ids) != len(c.Inputs) {
			return fmt.Errorf("word %d has %d ids for %d inputs", i, len(ids), len(c.Inputs))
		}
		for k, id := range ids {
			if size := c.Inputs[k].Vocabulary; id < 0 || int(id) >= size {
				return fmt.Errorf("word %d has id %d for input %d, but it must be from 0 to %d", i, id, k, size-1)
			}
		}
	}
	return nil
}

// must stops at an id that the model does not have, which is a bug in the caller.
func must(err error) {
	if err != nil {
		panic("neural: " + err.Error())
	}
}
