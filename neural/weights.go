package neural

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

const (
	weightsFormat    = "seq2seq/1"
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
	return writeWeights(w, m.network, weightsFormat, m.Config())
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
	n, err := readWeights(data, weightsFormat, Config.architecture)
	if err != nil {
		return nil, fmt.Errorf("reading the network's weights: %w", err)
	}
	return n.heads[0], nil
}

func readWeights[C Config | Architecture](data []byte, format string, architecture func(C) Architecture) (*Network, error) {
	file, err := parse(data, format)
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

func parse(data []byte, format string) (*safetensors.File, error) {
	file, err := safetensors.Parse(data)
	if err != nil {
		return nil, err
	}
	if got := file.Metadata["format"]; got != format {
		return nil, fmt.Errorf("the format is %q, but this version reads only %q", got, format)
	}
	return file, nil
}
