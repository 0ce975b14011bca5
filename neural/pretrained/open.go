// Package pretrained runs a frozen BERT, RoBERTa or XLM-R, and gives a vector
// for each word of a sentence.
//
//	source := pretrained.Source{Name: "FacebookAI/roberta-base"}
//	encoder, err := pretrained.Open(ctx, source, pretrained.Options{Layers: []int{6, 9}})
//	...
//	vectors, err := encoder.Encode(ctx, [][]string{{"Owls", "hoot", "."}, {"Owls", pretrained.Mask, "."}})
//
// Here vectors[0] holds three words one after another, each as its state after
// layer 6 and then its state after layer 9. Store [Encoder.Source] with whatever
// you train on the vectors, and give it to [Open] to get the very same encoder.
package pretrained

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/beamscope/beamscope/neural/pretrained/internal/hub"
	"github.com/beamscope/beamscope/neural/pretrained/internal/subword"
)

const (
	configFile    = "config.json"
	tokenizerFile = "tokenizer.json"
	weightsFile   = "model.safetensors"
	pickledFile   = "pytorch_model.bin"
)

var files = []string{configFile, tokenizerFile, weightsFile}

// movedFolder is the environment variable that stands in for a folder which is no longer there.
const movedFolder = "BEAMSCOPE_PRETRAINED"

// A Source says which encoder is meant. Only Name is needed.
type Source struct {
	Name     string `json:"name"`               // a folder, or else a model on the Hugging Face hub
	Revision string `json:"revision,omitempty"` // a commit on the hub; empty for the main branch, or a folder
	Checksum string `json:"checksum,omitempty"` // SHA-256 of config.json, tokenizer.json and model.safetensors, joined
}

// Options are the choices of [Open].
type Options struct {
	// Layers are those whose states are wanted: 0 is the embeddings, 1 the first
	// layer, and −1 the last. Higher layers than these are neither loaded nor run.
	// The default is the two that are a third and two thirds of the way up.
	Layers []int
	// Precision is Float32 by default. Int8 takes a quarter of the memory and under half the time, and its states differ a little.
	Precision Precision
	// Progress, unless nil, is called before a download starts, with Done at 0,
	// and often while it runs. It is not called if the cache has the files.
	Progress func(Download)
}

// A Download is the state of fetching an encoder's files.
type Download struct {
	Name        string // of the encoder
	Folder      string // in the cache
	Done, Total int64  // bytes
}

// Open loads an encoder, and downloads it first if it is neither a folder nor in
// the Hugging Face cache. It heeds the environment variables of huggingface_hub,
// such as HF_HOME and HF_TOKEN. If source has a checksum, the files must match it, and
// BEAMSCOPE_PRETRAINED may say where a folder has moved to.
func Open(ctx context.Context, source Source, options Options) (*Encoder, error) {
	e, err := open(ctx, source, options)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, fmt.Errorf("pretrained encoder %s: %w", source.Name, err)
	}
	return e, nil
}

func open(ctx context.Context, source Source, options Options) (*Encoder, error) {
	folder, found, err := locate(ctx, source, options.Progress)
	if err != nil {
		return nil, err
	}
	// Summing takes as long as loading, so the two run side by side.
	summed := make(chan error)
	go func() {
		var err error
		found.Checksum, err = checksum(ctx, folder)
		summed <- err
	}()
	e, loadErr := load(ctx, folder, options)
	if err := <-summed; err != nil {
		return nil, fmt.Errorf("%w; the folder must hold %s, %s and %s", err, configFile, tokenizerFile, weightsFile)
	}
	if source.Checksum != "" && source.Checksum != found.Checksum {
		advice := "put the original files back"
		if found.Revision != "" {
			advice = "delete " + filepath.Dir(filepath.Dir(folder)) + " to download them again"
		}
		return nil, fmt.Errorf("the files in %s are not those that the model was trained with (checksum %.12s, not %.12s); %s",
			folder, found.Checksum, source.Checksum, advice)
	}
	if loadErr != nil {
		return nil, loadErr
	}
	e.source = found
	return e, nil
}

// locate returns the folder of the files, and their source without its checksum.
func locate(ctx context.Context, source Source, progress func(Download)) (string, Source, error) {
	if isFolder(source.Name) {
		folder, err := filepath.Abs(source.Name)
		has := func(file string) bool {
			_, err := os.Stat(filepath.Join(folder, file))
			return err == nil
		}
		return folder, Source{Name: folder}, cmp.Or(err, checkWeights(has))
	}
	if !hub.IsName(source.Name) && source.Checksum != "" { // a model was trained with this folder
		if moved := os.Getenv(movedFolder); isFolder(moved) {
			return locate(ctx, Source{Name: moved}, progress)
		}
		return "", Source{}, errors.New("the folder is gone; put it back, or set " + movedFolder + " to where its files are now")
	}
	if !hub.IsName(source.Name) {
		return "", Source{}, errors.New("there is no such folder; give a folder, or a name such as FacebookAI/roberta-base")
	}
	snapshot, err := hub.Fetch(ctx, source.Name, source.Revision, files, func(folder string, done, total int64) {
		if progress != nil {
			progress(Download{source.Name, folder, done, total})
		}
	})
	if errors.Is(err, hub.ErrNotFound) {
		err = cmp.Or(checkWeights(func(file string) bool { return hub.Has(ctx, source.Name, source.Revision, file) }), err)
	}
	return snapshot.Folder, Source{Name: source.Name, Revision: snapshot.Commit}, err
}

// checkWeights refuses a model whose weights are only in a form that is not read.
func checkWeights(has func(file string) bool) error {
	const shards = ".index.json"
	switch {
	case has(weightsFile):
	case has(weightsFile + shards):
		return errors.New("its weights are cut into several files; save them as one " + weightsFile + ", and give that folder")
	case has(pickledFile) || has(pickledFile+shards):
		return errors.New("it has only .bin weights (" + pickledFile + "), and no " + weightsFile +
			"; convert it with save_pretrained in Python's transformers, and give that folder")
	}
	return nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func checksum(ctx context.Context, folder string) (string, error) {
	sum := sha256.New()
	for _, name := range files {
		file, err := os.Open(filepath.Join(folder, name))
		if err != nil {
			return "", err
		}
		stop := context.AfterFunc(ctx, func() { _ = file.Close() }) // which ends the copy
		_, err = io.Copy(sum, file)
		stop()
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

func load(ctx context.Context, folder string, options Options) (*Encoder, error) {
	c, err := parseFile(filepath.Join(folder, configFile), parseConfig)
	if err != nil {
		return nil, err
	}
	e := new(Encoder)
	if e.layers, err = c.resolve(options.Layers); err != nil {
		return nil, err
	}
	if e.tokenizer, err = parseFile(filepath.Join(folder, tokenizerFile), subword.Parse); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, weightsFile)
	if err := e.loadNetwork(ctx, path, c, options.Precision); err != nil {
		return nil, fmt.Errorf("%s: %w; get that file again", path, err)
	}
	return e, nil
}

func parseFile[T any](path string, parse func([]byte) (*T, error)) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	parsed, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return parsed, nil
}
