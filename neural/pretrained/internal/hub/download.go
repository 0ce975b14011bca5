package hub

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// patience is how long a server may stay silent.
const patience = 2 * time.Minute

var errSilent = errors.New("the server has stopped answering")

// Git names a small file by SHA-1, and its large-file storage names the others by SHA-256.
var fileHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// A remoteFile is what the hub says of a file.
type remoteFile struct {
	name, url    string
	commit, hash string
	size         int64
}

// describer stays on the hub, since the servers that it sends large files from do not know their hashes.
var describer = &http.Client{
	Timeout: patience,
	CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
		if next.URL.Host != earlier[0].URL.Host || next.Response.Header.Get("X-Linked-Size") != "" || len(earlier) >= 10 {
			return http.ErrUseLastResponse
		}
		return nil
	},
}

func send(ctx context.Context, client *http.Client, method, url string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // or the size would be that of a compressed file
	return client.Do(request)
}

func describe(ctx context.Context, model, revision, file string) (remoteFile, error) {
	endpoint := strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	url := strings.Join([]string{endpoint, model, "resolve", revision, file}, "/")
	response, err := send(ctx, describer, http.MethodHead, url)
	if err != nil {
		return remoteFile{}, fmt.Errorf("it has to be downloaded, but %s cannot be reached; connect to the network, "+
			"set HF_ENDPOINT to a mirror, or set HF_HOME to a copy of another machine's cache (%w)", endpoint, err)
	}
	_ = response.Body.Close()
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound:
		return remoteFile{}, fmt.Errorf("there is no such folder, and %s gives %q; check the name, "+
			"and that the model is public and has that file", url, response.Status)
	case status >= http.StatusBadRequest:
		return remoteFile{}, fmt.Errorf("%s gives %q; try again later", url, response.Status)
	}
	header := response.Header.Get
	etag := cmp.Or(header("X-Linked-Etag"), header("Etag"))
	f := remoteFile{name: file, url: url, commit: header("X-Repo-Commit")}
	f.hash = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	f.size, err = strconv.ParseInt(cmp.Or(header("X-Linked-Size"), header("Content-Length")), 10, 64)
	if err != nil || !commitHash.MatchString(f.commit) || !fileHash.MatchString(f.hash) {
		return remoteFile{}, fmt.Errorf("%s does not answer as a Hugging Face hub does; "+
			"check HF_ENDPOINT, and whether your network wants you to sign in", endpoint)
	}
	return f, nil
}

// download makes the file at path only once all of it has come and has the right hash.
func (f remoteFile) download(ctx context.Context, path string, advance func(bytes int)) error {
	var fault error // is told as it is, since it may be the network's and not the disk's
	err := wholefile.Replace(path, wholefile.Content(func(w io.Writer) error {
		fault = f.copyTo(ctx, w, advance)
		return fault
	}))
	return cmp.Or(fault, err)
}

func (f remoteFile) copyTo(ctx context.Context, w io.Writer, advance func(bytes int)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(patience, func() { cancel(errSilent) })
	defer watchdog.Stop()
	response, err := send(ctx, http.DefaultClient, http.MethodGet, f.url)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s gives %q", f.url, response.Status)
	}
	sum := f.newHash()
	count := counter(func(bytes int) {
		watchdog.Reset(patience)
		advance(bytes)
	})
	if _, err := io.Copy(io.MultiWriter(w, sum, count), io.LimitReader(response.Body, f.size)); err != nil {
		return err
	}
	if hex.EncodeToString(sum.Sum(nil)) != f.hash {
		return errors.New("what came does not have the hash that the hub gave")
	}
	return nil
}

func (f remoteFile) newHash() hash.Hash {
	if len(f.hash) == 2*sha256.Size {
		return sha256.New()
	}
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", f.size)
	return sum
}

// A counter is told the size of each write.
type counter func(bytes int)

func (c counter) Write(p []byte) (int, error) {
	c(len(p))
	return len(p), nil
}
