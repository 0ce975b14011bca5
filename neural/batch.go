package neural

// EncodeBatch starts several sentences, each given as in [Example], for a head with
// the Pointer context. A query names its sentence, and gets the same answer, to
// the bit, as if that had been encoded alone.
//
// A recurrent layer reads all its weights to take one step. In a batch, that one
// reading serves every sentence, so the processor no longer waits for memory.
func (d *Decoder) EncodeBatch(sentences [][][]int32) {
	m := d.pass.head
	if m.config.Context != Pointer {
		panic("neural: only a head with pointers decodes a batch of sentences")
	}
	batch := make([]Sentence, len(sentences))
	for i, words := range sentences {
		batch[i].Words = words
		must(m.network.architecture.Encoder.checkSentence(batch[i]))
	}
	d.Begin(m.network.encode(&d.encoder, batch))
}
