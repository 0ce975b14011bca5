package hub

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	content = strings.Repeat("0123456789", 100)
	hash    = fmt.Sprintf("%x", sha256.Sum256([]byte(content)))
)

func serve(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

func describeContent(w http.ResponseWriter) {
	w.Header().Set("X-Repo-Commit", strings.Repeat("a", 40))
	w.Header().Set("X-Linked-Etag", `"`+hash+`"`)
}

func serveContent(w http.ResponseWriter, r *http.Request) {
	describeContent(w)
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
}

func clearEnvironment(t *testing.T) {
	for _, name := range strings.Fields(`HF_HOME HF_HUB_CACHE HUGGINGFACE_HUB_CACHE XDG_CACHE_HOME
		HF_HUB_OFFLINE TRANSFORMERS_OFFLINE HF_TOKEN HF_HUB_DISABLE_IMPLICIT_TOKEN`) {
		t.Setenv(name, "")
	}
}

// useHub sends downloads to a mock, and returns the folder of their blobs.
func useHub(t *testing.T, handle http.HandlerFunc) string {
	clearEnvironment(t)
	root := t.TempDir()
	t.Setenv("HF_HUB_CACHE", root)
	t.Setenv("HF_ENDPOINT", serve(t, handle))
	return filepath.Join(root, "models--owl", "blobs")
}

func fetch(t *testing.T) error {
	snapshot, err := Fetch(t.Context(), "owl", "", []string{"weights"}, func(string, int64, int64) {})
	if err != nil {
		return err
	}
	if got, err := os.ReadFile(filepath.Join(snapshot.Folder, "weights")); string(got) != content {
		return fmt.Errorf("the file has %d other bytes: %w", len(got), err)
	}
	return nil
}

func mustFetch(t *testing.T) {
	t.Helper()
	if err := fetch(t); err != nil {
		t.Error(err)
	}
}

func wantFailure(t *testing.T, want string) {
	t.Helper()
	if err := fetch(t); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func leave(t *testing.T, path, text string, age time.Duration) {
	t.Helper()
	when := time.Now().Add(-age)
	for _, err := range []error{os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666), os.Chtimes(path, when, when)} {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestABusyHubIsAskedAgain(t *testing.T) {
	var requests atomic.Int32
	useHub(t, func(w http.ResponseWriter, r *http.Request) {
		status := []int{http.StatusOK, http.StatusTooManyRequests, http.StatusServiceUnavailable}[requests.Add(1)%3]
		if w.Header().Set("Retry-After", "0"); status != http.StatusOK {
			w.WriteHeader(status)
			return
		}
		serveContent(w, r)
	})
	mustFetch(t)
}

func TestRefusalsAreNamed(t *testing.T) {
	for _, c := range []struct {
		status              int
		header, value, want string
	}{
		{http.StatusUnauthorized, "X-Error-Code", "GatedRepo", "is gated"},
		{http.StatusForbidden, "X-Error-Code", "GatedRepo", "is gated"},
		{http.StatusUnauthorized, "X-Error-Message", "Invalid credentials in Authorization header", "does not accept HF_TOKEN"},
		{http.StatusServiceUnavailable, "Retry-After", "0", "try again later"},
		{http.StatusTooManyRequests, "Retry-After", "3600", "try again in 1h"},
		{http.StatusTooManyRequests, "RateLimit", `"api";r=0;t=7199`, "try again in 2h"},
	} {
		useHub(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set(c.header, c.value)
			w.WriteHeader(c.status)
		})
		wantFailure(t, c.want)
	}
}

// A cutter lets only so many bytes of an answer through.
type cutter struct {
	http.ResponseWriter
	size int
}

func (c cutter) Write(p []byte) (int, error) { return c.ResponseWriter.Write(p[:min(len(p), c.size)]) }

func TestACutFileIsResumed(t *testing.T) {
	var left atomic.Int32 // the hundreds of bytes that the server will yet send
	blobs := useHub(t, func(w http.ResponseWriter, r *http.Request) {
		size := 0
		if r.Method == http.MethodGet && left.Add(-1) >= 0 {
			size = 100
		}
		serveContent(cutter{w, size}, r)
	})
	left.Store(8)
	wantFailure(t, "it will go on from there")
	left.Store(2)
	mustFetch(t)
	if entries, err := os.ReadDir(blobs); len(entries) > 1 {
		t.Errorf("got %v, %v", entries, err)
	}
}

func TestAUselessPartIsStartedAgain(t *testing.T) {
	withoutRanges := func(w http.ResponseWriter, r *http.Request) {
		r.Header.Del("Range")
		serveContent(w, r)
	}
	for part, handle := range map[string]http.HandlerFunc{"wrong": serveContent, content + "more": serveContent, content[:15]: withoutRanges} {
		leave(t, filepath.Join(useHub(t, handle), hash+partialSuffix), part, 0)
		mustFetch(t)
	}
}

func TestStalePartsAreRemoved(t *testing.T) {
	blobs := useHub(t, serveContent)
	for name, age := range map[string]time.Duration{
		hash + ".1a2b.incomplete": 0, "old.incomplete": 2 * staleAfter, ".tmp-old-AAAAAAAA": 2 * staleAfter,
		"running.incomplete": 0, "whole": 2 * staleAfter,
	} {
		leave(t, filepath.Join(blobs, name), "01", age)
	}
	mustFetch(t)
	entries, err := os.ReadDir(blobs)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if names = slices.DeleteFunc(names, fileHash.MatchString); !slices.Equal(names, []string{"running.incomplete", "whole"}) {
		t.Errorf("got %v, %v", names, err)
	}
}

func TestDownloadsAtOnceShareTheFile(t *testing.T) {
	var downloads atomic.Int32
	useHub(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet {
			downloads.Add(1)
		}
		serveContent(w, r)
	})
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() { mustFetch(t) })
	}
	if group.Wait(); downloads.Load() != 1 {
		t.Errorf("it was downloaded %d times", downloads.Load())
	}
}

func TestAMirrorMayRedirectButTheTokenStays(t *testing.T) {
	wantToken := func(r *http.Request, want string) {
		if got := r.Header.Get("Authorization"); got != want {
			t.Errorf("%s %s was authorized by %q, want %q", r.Method, r.Host, got, want)
		}
	}
	storage := serve(t, func(w http.ResponseWriter, r *http.Request) {
		wantToken(r, "")
		w.Header().Set("Etag", `"of-the-storage"`)
		http.ServeContent(w, r, "", time.Time{}, strings.NewReader(content))
	})
	upstream := serve(t, func(w http.ResponseWriter, r *http.Request) {
		wantToken(r, "")
		describeContent(w)
		http.Redirect(w, r, storage, http.StatusFound)
	})
	useHub(t, func(w http.ResponseWriter, r *http.Request) {
		wantToken(r, "Bearer hoot")
		http.Redirect(w, r, upstream+r.URL.Path, http.StatusPermanentRedirect)
	})
	t.Setenv("HF_TOKEN", "hoot\n")
	mustFetch(t)
}

func TestEitherVariableForbidsTheNetwork(t *testing.T) {
	useHub(t, serveContent)
	t.Setenv("TRANSFORMERS_OFFLINE", "1")
	wantFailure(t, "TRANSFORMERS_OFFLINE is set")
	t.Setenv("HF_HUB_OFFLINE", "0")
	mustFetch(t)
}

func TestEachVariableOverridesTheOneBefore(t *testing.T) {
	clearEnvironment(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, c := range [][3]string{
		{"XDG_CACHE_HOME", "", ".cache/huggingface/hub"},
		{"XDG_CACHE_HOME", "~/caches", "caches/huggingface/hub"},
		{"HF_HOME", "~", "hub"},
		{"HUGGINGFACE_HUB_CACHE", "${HOME}/$NOT_SET", "$NOT_SET"},
		{"HF_HUB_CACHE", "~/models", "models"},
	} {
		t.Setenv(c[0], c[1])
		if got, err := cacheRoot(); got != filepath.Join(home, c[2]) {
			t.Errorf("%s=%s gives %s, %v", c[0], c[1], got, err)
		}
	}
}
