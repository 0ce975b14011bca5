package neural

import (
	"encoding/json"
	"fmt"
	"io"

	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

const (
	weightsFormat    = "seq2seq/1"
	checkpointFormat = "seq2seq-checkpoint/1"
)

// WriteTo writes the network as a safetensors file, with weights rounded to
// 16 bits and the configuration in the metadata.
func (m *Seq2Seq) WriteTo(w io.Writer) (int64, error) {
	config, err := json.Marshal(m.config)
	if err != nil {
		return 0, err
	}
	metadata := map[string]string{"format": weightsFormat, "config": string(config)}
	return safetensors.Write(w, m.layers.Params.Tensors(), safetensors.Half, metadata)
}

// ReadSeq2Seq reads what [Seq2Seq.WriteTo] wrote. It keeps no reference to data.
func ReadSeq2Seq(data []byte) (*Seq2Seq, error) {
	m, err := readSeq2Seq(data)
	if err != nil {
		return nil, fmt.Errorf("reading the network's weights: %w", err)
	}
	return m, nil
}

func readSeq2Seq(data []byte) (*Seq2Seq, error) {
	file, err := parse(data, weightsFormat)
	if err != nil {
		return nil, err
	}
	var config Config
	if err := json.Unmarshal([]byte(file.Metadata["config"]), &config); err != nil {
		return nil, fmt.Errorf("the configuration is damaged: %w", err)
	}
	m, err := declare(config)
	if err != nil {
		return nil, err
	}
	if err := m.layers.Params.Load(file); err != nil {
		return nil, err
	}
	m.refresh()
	return m, nil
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
