package pretrained

import (
	"bytes"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/tinybert"
)

const tinyName = "owls/tiny"

var oldCommit, newCommit = strings.Repeat("a", 40), strings.Repeat("b", 40)

// A fakeHub serves a tiny encoder at two commits. As the real hub does, it sends the weights from another server.
type fakeHub struct {
	*httptest.Server
	cache    string
	folders  map[string]string // by commit
	requests atomic.Int32
	spoil    func(weights []byte) []byte
}

func newFakeHub(t *testing.T) *fakeHub {
	h := &fakeHub{folders: map[string]string{oldCommit: tinybert.Write(t, 1), newCommit: tinybert.Write(t, 2)}}
	storage := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data := h.file(t, r.URL.Path[1:], weightsFile)
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		if h.spoil != nil {
			data = h.spoil(data)
		}
		_, _ = w.Write(data)
	}))
	t.Cleanup(storage.Close)
	routes := http.NewServeMux()
	routes.HandleFunc("/"+tinyName+"/resolve/{revision}/{file}", func(w http.ResponseWriter, r *http.Request) {
		h.requests.Add(1)
		commit := strings.Replace(r.PathValue("revision"), "main", newCommit, 1)
		data := h.file(t, commit, r.PathValue("file"))
		w.Header().Set("X-Repo-Commit", commit)
		if r.PathValue("file") == weightsFile {
			w.Header().Set("X-Linked-Etag", fmt.Sprintf(`"%x"`, sha256.Sum256(data)))
			w.Header().Set("X-Linked-Size", fmt.Sprint(len(data)))
			http.Redirect(w, r, storage.URL+"/"+commit, http.StatusFound)
			return
		}
		w.Header().Set("Etag", fmt.Sprintf(`W/"%x"`, sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data))))
		w.Header().Set("Content-Length", fmt.Sprint(len(data)))
		_, _ = w.Write(data)
	})
	routes.HandleFunc("/renamed/", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, strings.Replace(r.URL.Path, "renamed", tinyName, 1), http.StatusTemporaryRedirect)
	})
	routes.HandleFunc("/pickled/resolve/{revision}/{file}", func(w http.ResponseWriter, r *http.Request) {
		if file := r.PathValue("file"); file != configFile && file != pickledFile {
			http.NotFound(w, r)
			return
		}
		http.Redirect(w, r, "/"+tinyName+"/resolve/main/"+configFile, http.StatusFound)
	})
	routes.HandleFunc("/portal/", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, "Sign in") })
	h.Server = httptest.NewServer(routes)
	t.Cleanup(h.Close)
	home := t.TempDir()
	h.cache = filepath.Join(home, "hub", "models--owls--tiny")
	for name, value := range map[string]string{"HF_ENDPOINT": h.URL, "HF_HOME": home, "HF_HUB_CACHE": "", "HF_HUB_OFFLINE": "",
		"HUGGINGFACE_HUB_CACHE": "", "TRANSFORMERS_OFFLINE": "", "HF_TOKEN": ""} {
		t.Setenv(name, value)
	}
	return h
}

func (h *fakeHub) file(t *testing.T, commit, name string) []byte {
	data, err := os.ReadFile(filepath.Join(h.folders[commit], name))
	if err != nil {
		t.Error(err)
	}
	return data
}

func wantFailure(t *testing.T, source Source, options Options, want string) {
	t.Helper()
	if _, err := Open(t.Context(), source, options); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestTheFirstUseDownloadsAndLaterOnesNeedNoNetwork(t *testing.T) {
	h := newFakeHub(t)
	var seen []Download
	options := Options{Progress: func(d Download) { seen = append(seen, d) }}
	e, err := Open(t.Context(), Source{Name: tinyName}, options)
	must(t, err)
	var joined []byte
	for _, name := range files {
		joined = append(joined, h.file(t, newCommit, name)...)
		_, err := os.Stat(filepath.Join(h.cache, "snapshots", newCommit, name))
		must(t, err)
	}
	if want := (Source{tinyName, newCommit, fmt.Sprintf("%x", sha256.Sum256(joined))}); e.Source() != want {
		t.Errorf("the source is %v, want %v", e.Source(), want)
	}
	size := int64(len(joined))
	if seen[0] != (Download{tinyName, h.cache, 0, size}) || seen[len(seen)-1].Done != size {
		t.Errorf("for %d bytes, the progress was %v", size, seen)
	}
	seen = nil
	h.requests.Store(0)
	for _, source := range []Source{{Name: tinyName}, e.Source()} {
		again, err := Open(t.Context(), source, options)
		must(t, err)
		if again.Source() != e.Source() || len(seen) > 0 || h.requests.Load() > 0 {
			t.Errorf("opening %v again gave %v, after %d requests", source, again.Source(), h.requests.Load())
		}
	}
}

func TestARecordedRevisionOutlivesTheMainBranch(t *testing.T) {
	h := newFakeHub(t)
	recorded := Source{tinyName, oldCommit, mustOpen(t, h.folders[oldCommit]).Source().Checksum}
	_, err := Open(t.Context(), recorded, Options{})
	must(t, err)
	for _, name := range []string{tinyName, "renamed"} {
		if got := mustOpen(t, name).Source().Revision; got != newCommit {
			t.Errorf("the main branch of %s is at %s", name, got)
		}
	}
	wantFailure(t, Source{tinyName, newCommit, recorded.Checksum}, Options{}, "delete "+h.cache+" to download")
	wantFailure(t, Source{h.folders[newCommit], "", recorded.Checksum}, Options{}, "put the original files back")
}

func TestABrokenDownloadHarmsNothing(t *testing.T) {
	for _, name := range []string{"cut off", "altered", "cancelled"} {
		t.Run(name, func(t *testing.T) {
			h := newFakeHub(t)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var mended atomic.Bool
			h.spoil = func(weights []byte) []byte {
				switch {
				case mended.Load():
					return weights
				case name == "altered":
					return bytes.ToUpper(weights)
				case name == "cancelled":
					cancel()
				}
				return weights[:len(weights)/2]
			}
			_, err := Open(ctx, Source{Name: tinyName}, Options{})
			if err == nil || !errors.Is(err, context.Canceled) && !strings.Contains(err.Error(), "try again") {
				t.Fatalf("got %v", err)
			}
			if whole, err := os.ReadDir(filepath.Join(h.cache, "snapshots", newCommit)); len(whole) != 2 {
				t.Errorf("want only the two small files, got %v and %v", whole, err)
			}
			mended.Store(true)
			if mustOpen(t, tinyName).Source().Checksum != mustOpen(t, h.folders[newCommit]).Source().Checksum {
				t.Error("the second try got other files")
			}
		})
	}
}

func TestFailuresToDownloadSayWhatToDo(t *testing.T) {
	h := newFakeHub(t)
	wantFailure(t, Source{Name: "owls/tyni"}, Options{}, "check the name")
	wantFailure(t, Source{Name: "./no/folder"}, Options{}, "give a folder, or a name")
	wantFailure(t, Source{Name: tinyName, Revision: "v1"}, Options{}, "40 hexadecimal digits")
	wantFailure(t, Source{Name: "portal"}, Options{}, "check HF_ENDPOINT")
	wantFailure(t, Source{Name: "pickled"}, Options{}, "only .bin weights")
	h.Close()
	wantFailure(t, Source{Name: tinyName}, Options{}, "connect to the network")
	t.Setenv("HF_HUB_OFFLINE", "true")
	wantFailure(t, Source{Name: tinyName}, Options{}, "HF_HUB_OFFLINE is set; unset")
}

func TestWrongFilesAreNamed(t *testing.T) {
	for _, c := range []struct{ file, old, new, want string }{
		{configFile, `"bert"`, `"gpt2"`, `config.json: the model's type is "gpt2"; choose a BERT`},
		{configFile, `"bert"`, `"bert", "is_decoder": true`, "is_decoder is true"},
		{configFile, `"num_attention_heads": 2`, `"num_attention_heads": 0`, "do not fit together"},
		{configFile, `"hidden_size": 16`, `"hidden_size": 32`, "has shape"},
		{configFile, `"num_hidden_layers": 2`, `"num_hidden_layers": 2000000000`, `layer.2.attention.self.query.bias" is missing`},
		{tokenizerFile, "BertPreTokenizer", "Digits", "tokenizer.json: its steps"},
		{tokenizerFile, `"content": "[MASK]"`, `"content": "?"`, "lacks the special tokens"},
		{weightsFile, "{", "", "model.safetensors: the safetensors header is damaged"},
	} {
		folder := tinybert.Write(t, 1)
		path := filepath.Join(folder, c.file)
		data, err := os.ReadFile(path)
		must(t, err)
		must(t, os.WriteFile(path, bytes.Replace(data, []byte(c.old), []byte(c.new), 1), 0o644))
		wantFailure(t, Source{Name: folder}, Options{}, c.want)
	}
	pickled := tinybert.Write(t, 1)
	must(t, os.Rename(filepath.Join(pickled, weightsFile), filepath.Join(pickled, pickledFile)))
	wantFailure(t, Source{Name: pickled}, Options{}, "only .bin weights")
	wantFailure(t, Source{Name: t.TempDir()}, Options{}, "the folder must hold config.json")
	wantFailure(t, Source{Name: tinybert.Write(t, 1)}, Options{Layers: []int{3}}, "choose from 0 to 2")
}

func TestAFolderMayMove(t *testing.T) {
	source, moved := mustOpen(t, tinybert.Write(t, 1)).Source(), filepath.Join(t.TempDir(), "moved")
	must(t, os.Rename(source.Name, moved))
	t.Setenv(movedFolder, "")
	wantFailure(t, source, Options{}, "set BEAMSCOPE_PRETRAINED")
	t.Setenv(movedFolder, tinybert.Write(t, 2))
	wantFailure(t, source, Options{}, "not those that the model was trained with")
	t.Setenv(movedFolder, moved)
	_, err := Open(t.Context(), source, Options{})
	must(t, err)
}

func TestTheDefaultLayersAreAThirdAndTwoThirdsOfTheWayUp(t *testing.T) {
	for depth, want := range map[int]string{1: "[0 1]", 2: "[0 1]", 12: "[4 8]", 24: "[8 16]"} {
		if got, _ := (&config{Layers: depth}).resolve(nil); fmt.Sprint(got) != want {
			t.Errorf("of %d layers it takes %v", depth, got)
		}
	}
}
