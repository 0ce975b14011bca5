package ssn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/beamscope/beamscope/neural/internal/safetensors"
)

// The keys of a file's metadata.
const (
	configKey  = "ssn"
	notesKey   = "notes"
	updatesKey = "updates"
)

func (w *weights) metadata(notes string) (map[string]string, error) {
	config, err := json.Marshal(w.config)
	return map[string]string{configKey: string(config), notesKey: notes}, err
}

// Save writes the network as a safetensors file of 16-bit weights. The notes
// are the caller's own, such as what the ids stand for.
func (n *Network) Save(w io.Writer, notes string) (int64, error) {
	metadata, err := n.weights.metadata(notes)
	if err != nil {
		return 0, err
	}
	return safetensors.Write(w, n.weights.Params.Tensors(), safetensors.Half, metadata)
}

// Load reads what [Network.Save] wrote.
func Load(data []byte) (n *Network, notes string, err error) {
	file, err := safetensors.Parse(data)
	if err != nil {
		return nil, "", err
	}
	var c Config
	if err := json.Unmarshal([]byte(file.Metadata[configKey]), &c); err != nil {
		return nil, "", fmt.Errorf("the file does not give the sizes of an SSN: %w", err)
	}
	if err := c.check(); err != nil {
		return nil, "", err
	}
	w := declare(c)
	if err := w.Params.Load(file); err != nil {
		return nil, "", err
	}
	return &Network{weights: w}, file.Metadata[notesKey], nil
}

// Save writes a checkpoint: the weights and the optimiser's state in full, and
// the caller's own notes.
func (t *Trainer) Save(w io.Writer, notes string) (int64, error) {
	metadata, err := t.weights.metadata(notes)
	if err != nil {
		return 0, err
	}
	metadata[updatesKey] = strconv.Itoa(t.optimizer.Updates())
	return safetensors.Write(w, slices.Concat(t.weights.Params, t.optimizer.State()).Tensors(), safetensors.Single, metadata)
}

// maxUpdates is more than any run makes. The optimiser keeps a number for each.
const maxUpdates = 1 << 26

// Restore goes back to what [Trainer.Save] wrote, if accept finds no fault with
// its notes. After an error, t is unchanged.
func (t *Trainer) Restore(data []byte, accept func(notes string) error) error {
	file, err := safetensors.Parse(data)
	if err != nil {
		return err
	}
	updates, err := strconv.Atoi(file.Metadata[updatesKey])
	if err != nil || updates < 0 || updates > maxUpdates {
		return errors.New("the file is not the checkpoint of an SSN")
	}
	if err := accept(file.Metadata[notesKey]); err != nil {
		return err
	}
	optimizer := t.newOptimizer()
	if err := slices.Concat(t.weights.Params, optimizer.State()).Load(file); err != nil {
		return err
	}
	optimizer.Resume(updates)
	t.optimizer = optimizer
	t.weights.pack()
	return nil
}
