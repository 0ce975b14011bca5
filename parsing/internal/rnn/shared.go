package rnn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/neural"
	"github.com/beamscope/beamscope/neural/pretrained"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/tokenizer"
	"github.com/beamscope/beamscope/parsing/internal/vocab"
	"github.com/beamscope/beamscope/trees"
)

// A Shared is an encoder that several heads read. One head is a tagger, and each
// of the others is a Model. It is safe for many goroutines.
type Shared struct {
	vocabularies SharedVocabularies
	network      *neural.Network
	frozen       *Frozen // nil if there are no pretrained weights
	encodings    recent[*neural.Encoding]
}

// SharedVocabularies number what a shared encoder reads. Tokens is nil, since each head has its own.
type SharedVocabularies struct {
	Vocabularies
	Letters *vocab.Vocabulary `json:"letters"`
}

// NewShared joins a trained network to what it was trained with.
func NewShared(v SharedVocabularies, network *neural.Network, frozen *Frozen) (*Shared, error) {
	if slices.Contains([]*vocab.Vocabulary{v.Words, v.Tags, v.Suffixes, v.Shapes, v.Letters}, nil) {
		return nil, errors.New("a vocabulary is missing")
	}
	a := network.Architecture()
	fits := v.fit(a.Encoder.Inputs) && a.Tags == v.Tags.Size() && a.Tags > 1 &&
		a.Encoder.Letters != nil && a.Encoder.Letters.Vocabulary == v.Letters.Size()
	if !fits {
		return nil, errors.New("the encoder does not fit its vocabularies")
	}
	if (a.Encoder.Vectors != nil) != (frozen != nil) {
		return nil, errors.New("the encoder and the manifest disagree on whether there are pretrained weights")
	}
	return &Shared{vocabularies: v, network: network, frozen: frozen}, nil
}

// Network returns the encoder with all its heads.
func (s *Shared) Network() *neural.Network { return s.network }

// Head returns the model of one of the network's heads, counted from 0.
func (s *Shared) Head(index int, l Linearization, tokens *vocab.Vocabulary) (*Model, error) {
	heads := s.network.Heads()
	if index < 0 || index >= len(heads) {
		return nil, fmt.Errorf("the encoder has no head %d", index+1)
	}
	v := s.vocabularies.Vocabularies
	v.Tokens = tokens
	model, err := New(l, v, heads[index:index+1])
	if err == nil {
		model.Shared = s
	}
	return model, err
}

// encode reads a sentence, once for all the heads that ask.
func (s *Shared) encode(ctx context.Context, tokens []trees.Token, mask contract.Mask) (*neural.Encoding, error) {
	encodings, err := s.encodeBatch(ctx, [][]trees.Token{tokens}, mask)
	if err != nil {
		return nil, err
	}
	return encodings[0], nil
}

// Reserve makes room to keep what has been read of so many words, each with its tag and without.
func (s *Shared) Reserve(words int) {
	room := 2*words - recentWords
	if s.encodings.reserve(room); s.frozen != nil {
		s.frozen.Reserve(room)
	}
}

// EncodeAll reads some sentences, and keeps them for the heads. Together they cost less,
// since the weights are fetched from memory once.
func (s *Shared) EncodeAll(ctx context.Context, sentences [][]trees.Token) (encodings []*neural.Encoding, _ error) {
	const batchWords = 200 // more would cost memory, and save no time
	for len(sentences) > 0 {
		n := 1
		for words := len(sentences[0]); n < len(sentences) && words+len(sentences[n]) <= batchWords; n++ {
			words += len(sentences[n])
		}
		batch, err := s.encodeBatch(ctx, sentences[:n], noMask)
		if err != nil {
			return nil, err
		}
		encodings, sentences = append(encodings, batch...), sentences[n:]
	}
	return encodings, nil
}

// encodeBatch takes a hidden word's letters away too, and a pretrained encoder reads its mask token there.
func (s *Shared) encodeBatch(ctx context.Context, sentences [][]trees.Token, mask contract.Mask) ([]*neural.Encoding, error) {
	key := func(tokens []trees.Token) string { return fmt.Sprintf("%q%v", tokens, mask) }
	return once(&s.encodings, sentences, key, func(missing [][]trees.Token) ([]*neural.Encoding, error) {
		batch, words := make([]neural.Sentence, len(missing)), make([][]string, len(missing))
		for i, tokens := range missing {
			batch[i], words[i] = s.vocabularies.sentence(tokens), trees.Words(tokens)
			hide(batch[i].Words, mask)
			if mask != noMask && !mask.Tag {
				batch[i].Letters[mask.Position], words[i][mask.Position] = nil, pretrained.Mask
			}
		}
		if err := s.addVectors(ctx, batch, words); err != nil {
			return nil, err
		}
		return s.network.EncodeAll(batch), nil
	})
}

// addVectors does nothing if there are no pretrained weights.
func (s *Shared) addVectors(ctx context.Context, batch []neural.Sentence, words [][]string) error {
	if s.frozen == nil {
		return nil
	}
	vectors, err := s.frozen.VectorsOf(ctx, words)
	for i := range vectors {
		if batch[i].Vectors = vectors[i]; len(vectors[i]) != neural.VectorBytes(len(words[i]), s.network.VectorLength()) {
			return errors.New("the model is damaged: its network does not fit the layers of its pretrained encoder")
		}
	}
	return err
}

// sentence numbers all that the encoder reads of some tokens, but for their pretrained vectors.
func (v SharedVocabularies) sentence(tokens []trees.Token) neural.Sentence {
	sentence := neural.Sentence{Words: v.encode(tokens), Letters: make([][]int32, len(tokens))}
	for i, token := range tokens {
		for _, letter := range lettersOf(token.Word) {
			sentence.Letters[i] = append(sentence.Letters[i], v.Letters.ID(string(letter)))
		}
	}
	return sentence
}

// lettersOf leaves out the middle of a very long word, such as a web address.
func lettersOf(word string) []rune {
	const atEachEnd = 10
	letters := []rune(tokenizer.Fold(word))
	if len(letters) > 2*atEachEnd {
		letters = slices.Delete(letters, atEachEnd, len(letters)-atEachEnd)
	}
	return letters
}

// A JointCorpus is training data as a shared encoder and its heads see it.
type JointCorpus struct {
	Vocabularies SharedVocabularies
	Examples     []neural.JointExample
	Forget       []float32 // as in a Corpus

	heads []neural.HeadConfig
}

// NewJointCorpus numbers sentences. The encoder reads the tokens of read, and
// the tagger head learns the tags of gold. Vectors is nil if there are no pretrained weights.
func NewJointCorpus(read, gold [][]trees.Token, vectors []neural.Vectors) *JointCorpus {
	sequences, letters := make([]Sequence, len(gold)), vocab.Counts{}
	for i, tokens := range gold {
		sequences[i].Words = tokens
		for _, token := range tokens {
			for _, letter := range lettersOf(token.Word) {
				letters[string(letter)]++
			}
		}
	}
	c := &JointCorpus{Examples: make([]neural.JointExample, len(gold))}
	c.Vocabularies.Vocabularies, c.Forget = numberWords(sequences, 0)
	c.Vocabularies.Letters = letters.Vocabulary(2, 0)
	for i := range c.Examples {
		example := &c.Examples[i]
		example.Sentence = c.Vocabularies.sentence(read[i])
		for _, token := range gold[i] {
			example.Tags = append(example.Tags, c.Vocabularies.Tags.ID(token.Tag))
		}
		if vectors != nil {
			example.Vectors = vectors[i]
		}
	}
	return c
}

// AddHead adds a head that learns a sequence for each sentence, which may be empty. It returns the head's tokens.
func (c *JointCorpus) AddHead(context neural.Context, sequences []Sequence) *vocab.Vocabulary {
	tokens := numberTokens(sequences)
	for i, sequence := range sequences {
		c.Examples[i].Sequences = append(c.Examples[i].Sequences, sequence.numbered(tokens))
	}
	c.heads = append(c.heads, neural.HeadRecipe(context, tokens.Size()))
	return tokens
}

// Architecture returns the sizes of a network for the corpus.
func (c *JointCorpus) Architecture() neural.Architecture {
	v := c.Vocabularies
	a := neural.Architecture{
		Encoder: neural.EncoderRecipe(v.Inputs(), v.Letters.Size()), Heads: slices.Clone(c.heads), Tags: v.Tags.Size(), Optimizer: neural.Adam,
	}
	if first := c.Examples[0]; first.Vectors != nil {
		sample := make([]neural.Vectors, len(c.Examples))
		for i, example := range c.Examples {
			sample[i] = example.Vectors
		}
		a.Encoder.Vectors = neural.VectorsRecipe(sample, len(first.Vectors)/neural.VectorBytes(len(first.Words), 1))
		widen(&a)
	}
	return a
}

// widen sizes a network for pretrained vectors. They say far more than its own word embeddings
// can learn, so those shrink and the rest grows. With five heads on MASC, it takes 10 MB.
func widen(a *neural.Architecture) {
	a.Encoder.Inputs[0].Width, a.Encoder.Vectors.Width, a.Encoder.Width = 32, 320, 224
	for i := range a.Heads {
		a.Heads[i].ContextWidth, a.Heads[i].Decoder = 192, 96
	}
}

// Training returns the settings that suit the corpus. The caller adds the passes, the seed and the threads.
func (c *JointCorpus) Training() neural.Training {
	if c.Examples[0].Vectors != nil {
		return neural.Training{Forget: c.Forget, Withhold: withholding(true)}
	}
	// With all still to learn, one encoder for several heads needs larger steps.
	return neural.Training{Forget: c.Forget, Withhold: withholding(false), Pace: 2.5}
}

// withholding says how often training hides the tags. Over a pretrained
// encoder the tagger head will have none to read, so it must learn that way too.
func withholding(pretrained bool) []float32 {
	if pretrained {
		return []float32{tagInput: 0.5}
	}
	return []float32{tagInput: 0.1}
}
