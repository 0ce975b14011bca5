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

// Sentence is all that an encoder can read. One whose [EncoderConfig] has no
// Letters or no Vectors ignores them.
type Sentence struct {
	// Words are as in [Example].
	Words [][]int32
	// Letters spell each word. A word with none is blank, as all are if this is nil.
	Letters [][]int32
	// Vectors has a vector for each word. If it is nil, each word has the mean vector.
	Vectors Vectors
}

// Sequence is what one head should predict. Its fields are as in [Example].
type Sequence struct {
	Tokens   []int32
	Pointers []Pointers
}

// JointExample is a sentence, and what each head of a [Network] should predict.
type JointExample struct {
	Sentence
	// Sequences has one for each head. An empty one teaches its head nothing.
	Sequences []Sequence
	// Tags has one for each word, if the network has a tagger head.
	Tags []int32
}

func (a Architecture) checkExample(e JointExample) error {
	if err := a.Encoder.checkSentence(e.Sentence); err != nil {
		return err
	}
	if len(e.Sequences) != len(a.Heads) {
		return fmt.Errorf("there are %d sequences for %d heads", len(e.Sequences), len(a.Heads))
	}
	for i, head := range a.Heads {
		if err := head.checkSequence(e.Sequences[i], len(e.Words)); err != nil {
			return err
		}
	}
	if a.Tags > 0 && len(e.Tags) != len(e.Words) {
		return fmt.Errorf("there are %d tags for %d words", len(e.Tags), len(e.Words))
	}
	return checkIDs("tag", e.Tags, a.Tags)
}

func checkIDs(kind string, ids []int32, size int) error {
	for i, id := range ids {
		if id < 0 || int(id) >= size {
			return fmt.Errorf("%s %d is %d, but must be from 0 to %d", kind, i, id, size-1)
		}
	}
	return nil
}

func (c HeadConfig) checkSequence(s Sequence, words int) error {
	if err := checkIDs("token", s.Tokens, c.Tokens); err != nil || c.Context != Pointer {
		return err
	}
	if len(s.Pointers) != len(s.Tokens) {
		return fmt.Errorf("there are pointers for %d of %d tokens", len(s.Pointers), len(s.Tokens))
	}
	for i, pointers := range s.Pointers {
		for _, gap := range pointers {
			if gap < -1 || int(gap) > words {
				return fmt.Errorf("token %d points at gap %d, but must point at −1 to %d", i, gap, words)
			}
		}
	}
	return nil
}

func (c EncoderConfig) checkSentence(s Sentence) error {
	for i, ids := range s.Words {
		if len(ids) != len(c.Inputs) {
			return fmt.Errorf("word %d has %d ids for %d inputs", i, len(ids), len(c.Inputs))
		}
		for k, id := range ids {
			if size := c.Inputs[k].Vocabulary; id < 0 || int(id) >= size {
				return fmt.Errorf("word %d has id %d for input %d, but it must be from 0 to %d", i, id, k, size-1)
			}
		}
	}
	if c.Vectors != nil && s.Vectors != nil {
		if want := VectorBytes(len(s.Words), len(c.Vectors.Mean)); len(s.Vectors) != want {
			return fmt.Errorf("the vectors of %d words take %d bytes, not %d", len(s.Words), len(s.Vectors), want)
		}
	}
	if c.Letters == nil || s.Letters == nil {
		return nil
	}
	if len(s.Letters) != len(s.Words) {
		return fmt.Errorf("there are letters for %d of %d words", len(s.Letters), len(s.Words))
	}
	for i, letters := range s.Letters {
		if err := checkIDs("letter", letters, c.Letters.Vocabulary); err != nil {
			return fmt.Errorf("in word %d, %w", i, err)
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
