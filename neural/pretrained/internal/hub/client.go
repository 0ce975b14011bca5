package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

const (
	publicHub = "https://huggingface.co"

	patience      = 2 * time.Minute // how long a server may stay silent
	longestWait   = 6 * time.Minute // the hub counts requests in windows of five
	mostRetries   = 5
	mostRedirects = 10
)

// ErrNotFound is the hub's answer for a model or a file that it lacks, or will not show.
var ErrNotFound = errors.New("check the name, and that the model has that file; a private model needs HF_TOKEN")

// A client talks to the hub, or to the mirror that the environment names.
type client struct {
	endpoint, token string
	transport       *http.Transport
}

func newClient() *client {
	c := &client{
		endpoint:  strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), publicHub), "/"),
		transport: &http.Transport{Proxy: http.ProxyFromEnvironment, TLSHandshakeTimeout: patience, ResponseHeaderTimeout: patience},
	}
	if !isTrue(os.Getenv("HF_HUB_DISABLE_IMPLICIT_TOKEN")) {
		c.token = strings.TrimSpace(os.Getenv("HF_TOKEN"))
	}
	return c
}

// RoundTrip gives the token to the hub alone. Were it a header of the first request,
// net/http would pass it on in a redirect to any subdomain or port.
func (c *client) RoundTrip(request *http.Request) (*http.Response, error) {
	if c.token != "" && (isAt(request.URL, c.endpoint) || isAt(request.URL, publicHub)) {
		request = request.Clone(request.Context())
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	return c.transport.RoundTrip(request)
}

func isAt(address *url.URL, server string) bool {
	own, err := url.Parse(server)
	return err == nil && address.Scheme == own.Scheme && strings.EqualFold(address.Host, own.Host)
}

// send asks for what follows the first bytes of a file, and asks again while the server is busy.
func (c *client) send(ctx context.Context, method, address string, skip int64) (*http.Response, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "identity") // or the size would be that of a compressed file
	if skip > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", skip))
	}
	retrying := retryablehttp.Client{
		HTTPClient: &http.Client{Transport: c, CheckRedirect: checkRedirect},
		RetryMax:   mostRetries, RetryWaitMin: time.Second, RetryWaitMax: 8 * time.Second,
		CheckRetry: isWorthRetrying, Backoff: backoff, ErrorHandler: retryablehttp.PassthroughErrorHandler,
	}
	return retrying.Do(request)
}

// checkRedirect ends a question about a file where it is answered, which spares the server that stores it.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	if next.Method == http.MethodHead && next.Response.Header.Get("X-Linked-Size") != "" || len(earlier) >= mostRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// isWorthRetrying keeps nobody waiting for a network that is not there, a silent server, or the end of a ban.
func isWorthRetrying(ctx context.Context, response *http.Response, err error) (bool, error) {
	if failed, ok := errors.AsType[*net.OpError](err); ok && slices.Contains([]string{"dial", "proxyconnect"}, failed.Op) {
		return false, nil
	}
	if os.IsTimeout(err) || backoff(0, 0, 0, response) > longestWait {
		return false, nil
	}
	return retryablehttp.DefaultRetryPolicy(ctx, response, err)
}

// spentQuota matches the hub's RateLimit header when no requests remain, and the seconds until there are more.
var spentQuota = regexp.MustCompile(`\br\s*=\s*0\s*;\s*t\s*=\s*(\d+)`)

// backoff waits as long as RateLimit or Retry-After says, and otherwise twice as long each time.
func backoff(shortest, longest time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil && response.StatusCode == http.StatusTooManyRequests {
		if match := spentQuota.FindStringSubmatch(response.Header.Get("Ratelimit")); match != nil {
			if wait, err := time.ParseDuration(match[1] + "s"); err == nil {
				return wait + time.Second // for the part of one that the header leaves out
			}
		}
	}
	return retryablehttp.DefaultBackoff(shortest, longest, attempt, response)
}

// Git names a small file by SHA-1, and its large-file storage names the others by SHA-256.
var fileHash = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// A remoteFile is what the hub says of a file.
type remoteFile struct {
	name, url    string
	commit, hash string
	size         int64
}

func (c *client) describe(ctx context.Context, model, revision, file string) (remoteFile, error) {
	address := strings.Join([]string{c.endpoint, model, "resolve", revision, file}, "/")
	response, err := c.send(ctx, http.MethodHead, address, 0)
	if err != nil {
		return remoteFile{}, fmt.Errorf("it has to be downloaded, but %s cannot be reached; connect to the network, "+
			"set HF_ENDPOINT to a mirror, or set HF_HOME to a copy of another machine's cache (%w)", c.endpoint, err)
	}
	_ = response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		return remoteFile{}, refusal(address, response)
	}
	f := remoteFile{name: file, url: address, commit: firstHeader(response, "X-Repo-Commit")}
	etag := cmp.Or(firstHeader(response, "X-Linked-Etag"), response.Header.Get("Etag"))
	f.hash = strings.Trim(strings.TrimPrefix(etag, "W/"), `"`)
	f.size, err = strconv.ParseInt(cmp.Or(firstHeader(response, "X-Linked-Size"), response.Header.Get("Content-Length")), 10, 64)
	if err != nil || f.size < 0 || !commitHash.MatchString(f.commit) || !fileHash.MatchString(f.hash) {
		return remoteFile{}, fmt.Errorf("%s does not answer as a Hugging Face hub does; "+
			"check HF_ENDPOINT, and whether your network wants you to sign in", c.endpoint)
	}
	return f, nil
}

// firstHeader looks back along the redirects, since the servers that store files do not know their hashes.
func firstHeader(response *http.Response, name string) (value string) {
	for ; response != nil; response = response.Request.Response {
		value = cmp.Or(response.Header.Get(name), value)
	}
	return value
}

// refusal says why a server will not give a file, and what to do.
func refusal(address string, response *http.Response) error {
	switch status := response.StatusCode; {
	case response.Header.Get("X-Error-Code") == "GatedRepo":
		page, _, _ := strings.Cut(address, "/resolve/")
		return fmt.Errorf("the repository is gated; accept its terms at %s, and set HF_TOKEN to a token of that account", page)
	case strings.HasPrefix(response.Header.Get("X-Error-Message"), "Invalid credentials"):
		return errors.New("the hub does not accept HF_TOKEN; set it to a valid token, or unset it")
	case status == http.StatusUnauthorized || status == http.StatusForbidden || status == http.StatusNotFound:
		return fmt.Errorf("there is no such folder, and %s gives %q; %w", address, response.Status, ErrNotFound)
	}
	if wait := backoff(0, 0, 0, response); wait > 0 {
		return fmt.Errorf("%s gives %q; try again in %s", address, response.Status, wait.Round(time.Second))
	}
	return fmt.Errorf("%s gives %q; try again later", address, response.Status)
}
