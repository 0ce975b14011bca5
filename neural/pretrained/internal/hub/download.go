package hub

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

const (
	partialSuffix = ".incomplete"
	staleAfter    = 24 * time.Hour
)

var (
	errCut     = errors.New("the transfer was cut off")
	errSilent  = errors.New("the server has stopped answering")
	errAltered = errors.New("what came does not have the hash that the hub gave; nothing of it was kept, so try again")
)

// lock makes other downloads of a blob wait, Python's among them. On a disk that
// has no locks it goes on without one, and the hash guards the file.
func (c cache) lock(ctx context.Context, hash string) (unlock func()) {
	folder := filepath.Join(filepath.Dir(string(c)), ".locks", filepath.Base(string(c)))
	_ = os.MkdirAll(folder, wholefile.FolderMode)
	lock := flock.New(filepath.Join(folder, hash+".lock"), flock.SetPermissions(0o664))
	_, _ = lock.TryLockContext(ctx, 100*time.Millisecond)
	return func() { _ = lock.Close() }
}

// sweep removes the partial files that no download will finish: those of whole blobs, and those long untouched.
func (c cache) sweep() {
	entries, _ := os.ReadDir(c.path("blobs"))
	for _, entry := range entries {
		name := entry.Name()
		info, err := entry.Info()
		if err != nil || !strings.HasSuffix(name, partialSuffix) && wholefile.DraftOf(name) == "" {
			continue
		}
		hash, _, _ := strings.Cut(name, ".")
		if time.Since(info.ModTime()) > staleAfter || hash != "" && exists(c.path("blobs", hash)) {
			_ = os.Remove(c.path("blobs", name))
		}
	}
}

// A transfer brings one file into a partial file, which outlives a run that is cut short.
type transfer struct {
	remoteFile
	client  *client
	partial *os.File
	have    int64 // bytes
	report  func(have int64)
}

// download makes the file at path only once all of it has come and has the right hash.
func (c *client) download(ctx context.Context, remote remoteFile, path string, report func(have int64)) error {
	partial, err := os.OpenFile(path+partialSuffix, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	t := transfer{remoteFile: remote, client: c, partial: partial, report: report}
	if t.have, err = partial.Seek(0, io.SeekEnd); err == nil {
		resumed := t.have > 0
		if err = t.finish(ctx); resumed && errors.Is(err, errAltered) { // the part that was left may be at fault
			err = t.finish(ctx)
		}
	}
	if err = errors.Join(err, partial.Sync(), partial.Close()); err == nil {
		return os.Rename(partial.Name(), path)
	}
	if t.have == 0 {
		_ = os.Remove(partial.Name())
	}
	return err
}

// finish asks for the rest of the file until it is whole, or until asking brings no more.
func (t *transfer) finish(ctx context.Context) error {
	for most, fruitless := t.have, 0; t.have < t.size; {
		err := t.fetchRest(ctx)
		if fruitless++; t.have > most {
			most, fruitless = t.have, 0
		}
		if err != nil && (!errors.Is(err, errCut) || fruitless > mostRetries) {
			return err
		}
	}
	sum, err := t.sum()
	if err == nil && sum != t.hash {
		return errors.Join(errAltered, t.empty())
	}
	return err
}

func (t *transfer) fetchRest(ctx context.Context) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	response, err := t.client.send(ctx, http.MethodGet, t.url, t.have)
	if err != nil {
		return fmt.Errorf("%w; try again", err)
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusPartialContent:
	case http.StatusOK: // a server that knows no ranges sends the whole
		if err := t.empty(); err != nil {
			return err
		}
	default:
		return refusal(t.url, response)
	}
	watchdog := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer watchdog.Stop()
	buffer := make([]byte, 256<<10)
	for t.have < t.size {
		n, readErr := response.Body.Read(buffer[:min(int64(len(buffer)), t.size-t.have)])
		if _, err := t.partial.WriteAt(buffer[:n], t.have); err != nil {
			return err
		}
		t.have += int64(n)
		t.report(t.have)
		if readErr != nil && t.have < t.size {
			return fmt.Errorf("%w (%w); try again, and it will go on from there", errCut, readErr)
		}
		watchdog.Reset(patience)
	}
	return nil
}

func (t *transfer) empty() error {
	t.have = 0
	return t.partial.Truncate(0)
}

func (t *transfer) sum() (string, error) {
	sum := sha256.New()
	if len(t.hash) == 2*sha1.Size {
		sum = sha1.New()
		fmt.Fprintf(sum, "blob %d\x00", t.size)
	}
	_, err := io.Copy(sum, io.NewSectionReader(t.partial, 0, t.have))
	return hex.EncodeToString(sum.Sum(nil)), err
}
