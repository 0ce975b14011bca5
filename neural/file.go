package neural

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/beamscope/beamscope/neural/internal/param"
	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

const (
	seq2seqFormat    = "seq2seq/1"
	networkFormat    = "network/1"
	checkpointFormat = "seq2seq-checkpoint/1"
)

// WriteTo writes the network as a safetensors file, with weights rounded to
// 16 bits and the architecture in the metadata.
func (n *Network) WriteTo(w io.Writer) (int64, error) {
	return writeWeights(w, n, networkFormat, n.architecture)
}

// WriteTo is [Network.WriteTo] for a head from [NewSeq2Seq] or [ReadSeq2Seq].
func (m *Seq2Seq) WriteTo(w io.Writer) (int64, error) {
	if !m.network.architecture.fitsConfig() {
		return 0, errors.New("this head cannot be written alone: write its network")
	}
	return writeWeights(w, m.network, seq2seqFormat, m.Config())
}

func writeWeights[C Config | Architecture](w io.Writer, n *Network, format string, config C) (int64, error) {
	text, err := json.Marshal(config)
	if err != nil {
		return 0, err
	}
	metadata := map[string]string{"format": format, "config": string(text)}
	return safetensors.Write(w, n.layers.Params.Tensors(), safetensors.Half, metadata)
}

// ReadNetwork reads what [Network.WriteTo] wrote. It keeps no reference to data.
func ReadNetwork(data []byte) (*Network, error) {
	n, err := readWeights(data, networkFormat, Architecture.clone)
	if err != nil {
		return nil, fmt.Errorf("reading the network's weights: %w", err)
	}
	return n, nil
}

// ReadSeq2Seq reads what [Seq2Seq.WriteTo] wrote. It keeps no reference to data.
func ReadSeq2Seq(data []byte) (*Seq2Seq, error) {
	n, err := readWeights(data, seq2seqFormat, Config.architecture)
	if err != nil {
		return nil, fmt.Errorf("reading the network's weights: %w", err)
	}
	return n.heads[0], nil
}

func readWeights[C Config | Architecture](data []byte, format string, architecture func(C) Architecture) (*Network, error) {
	file, err := parseFile(data, format)
	if err != nil {
		return nil, err
	}
	var config C
	if err := json.Unmarshal([]byte(file.Metadata["config"]), &config); err != nil {
		return nil, fmt.Errorf("the configuration is damaged: %w", err)
	}
	n, err := declare(architecture(config))
	if err != nil {
		return nil, err
	}
	if err := n.layers.Params.Load(file); err != nil {
		return nil, err
	}
	n.refresh()
	return n, nil
}

func parseFile(data []byte, format string) (*safetensors.File, error) {
	file, err := safetensors.Parse(data)
	if err != nil {
		return nil, err
	}
	if got := file.Metadata["format"]; got != format {
		return nil, fmt.Errorf("the format is %q, but this version reads only %q", got, format)
	}
	return file, nil
}

// WriteTo writes a checkpoint between two passes: the weights and the
// optimiser's state at full precision. Random choices follow from the seed
// and the number of updates, so they need no state.
func (t *Trainer) WriteTo(w io.Writer) (int64, error) {
	if t.err != nil {
		return 0, t.err
	}
	if t.optimizer.Updates() != t.done*t.batches() {
		return 0, errors.New("a checkpoint cannot be written in the middle of a pass")
	}
	metadata := map[string]string{"format": checkpointFormat, "run": t.fingerprint(), "passes": strconv.Itoa(t.done)}
	return safetensors.Write(w, t.state().Tensors(), safetensors.Single, metadata)
}

// Restore continues from a checkpoint of a trainer with the same
// configuration, examples and settings. With the same number of threads too,
// the run ends on the same bits as an unbroken one. After an error the trainer
// is unchanged.
func (t *Trainer) Restore(data []byte) error {
	if err := t.restore(data); err != nil {
		return fmt.Errorf("reading the checkpoint: %w", err)
	}
	return nil
}

func (t *Trainer) restore(data []byte) error {
	if t.err != nil {
		return t.err
	}
	file, err := parseFile(data, checkpointFormat)
	if err != nil {
		return err
	}
	if file.Metadata["run"] != t.fingerprint() {
		return errors.New("it comes from other data or settings: use the same ones, or start afresh")
	}
	done, err := strconv.Atoi(file.Metadata["passes"])
	if err != nil || done < 0 || done > t.Epochs() {
		return fmt.Errorf("it is at pass %q of %d", file.Metadata["passes"], t.Epochs())
	}
	if err := t.state().Load(file); err != nil {
		return err
	}
	t.done, t.loss = done, 0
	t.optimizer.Resume(done * t.batches())
	t.network.refresh()
	return nil
}

func (t *Trainer) state() param.Set {
	return slices.Concat(t.network.layers.Params, t.optimizer.State())
}

// fingerprint identifies all that decides the run, other than the threads.
func (t *Trainer) fingerprint() string {
	hash := sha256.New()
	a := t.network.architecture
	var first HeadConfig
	if len(a.Heads) > 0 {
		first = a.Heads[0]
	}
	fmt.Fprintln(hash, a.config(first), t.training.Epochs, t.training.Seed, t.training.Forget)
	if !a.fitsConfig() || t.training.Withhold != nil || t.training.Pace != 0 {
		fmt.Fprintln(hash, a.Heads, a.Tags, a.Encoder.Letters, a.Encoder.Vectors, t.training.Withhold, t.training.Pace)
	}
	if t.training.Rate != 0 || t.training.Dealt {
		fmt.Fprintln(hash, t.training.Rate, t.training.Dealt)
	}
	var buffer []byte
	put := func(ids ...int32) {
		for _, id := range ids {
			buffer = binary.LittleEndian.AppendUint32(buffer, uint32(id))
		}
	}
	for _, e := range t.examples {
		buffer = buffer[:0]
		put(int32(len(e.Words)))
		for _, sequence := range e.Sequences {
			put(int32(len(sequence.Tokens)))
			put(sequence.Tokens...)
		}
		for _, ids := range e.Words {
			put(ids...)
		}
		for _, sequence := range e.Sequences {
			for _, pointers := range sequence.Pointers {
				put(pointers[:]...)
			}
		}
		for _, letters := range e.Letters {
			put(int32(len(letters)))
			put(letters...)
		}
		put(e.Tags...)
		hash.Write(buffer)
		hash.Write(e.Vectors)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}
