// Package hub finds a model's files in the Hugging Face cache, and downloads
// those that it lacks. The cache is the one that the Python libraries use:
//
//	models--OWNER--NAME/refs/main                the commit that the branch was at
//	models--OWNER--NAME/blobs/HASH               a file, named by its hash
//	models--OWNER--NAME/blobs/HASH.incomplete    as much of one as has come
//	models--OWNER--NAME/snapshots/COMMIT/FILE    a link to a blob
package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

var (
	modelName  = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)?$`)
	commitHash = regexp.MustCompile(`^[0-9a-f]{40}$`)
)

const mainBranch = "main"

// IsName reports whether name has the form of a model's name on the hub.
func IsName(name string) bool { return modelName.MatchString(name) }

// A Snapshot is a folder that holds the files of a model at one commit.
type Snapshot struct{ Folder, Commit string }

// Progress is told how many bytes have come of the total, and the folder that
// they go to. The first call comes before any of them.
type Progress func(folder string, done, total int64)

// Fetch returns a snapshot that holds the files. With no commit it takes the main
// branch, as the cache last saw it. It uses the network only if a file is lacking.
func Fetch(ctx context.Context, name, commit string, files []string, progress Progress) (Snapshot, error) {
	if commit != "" && !commitHash.MatchString(commit) {
		return Snapshot{}, fmt.Errorf("the revision %q is not a commit's 40 hexadecimal digits", commit)
	}
	root, err := cacheRoot()
	if err != nil {
		return Snapshot{}, fmt.Errorf("%w; set HF_HOME to a folder for downloads", err)
	}
	c := cache(filepath.Join(root, "models--"+strings.ReplaceAll(name, "/", "--")))
	defer c.sweep()
	snapshot := c.snapshot(cmp.Or(commit, c.mainCommit()))
	if len(snapshot.lacking(files)) == 0 {
		return snapshot, nil
	}
	if variable := offlineBy(); variable != "" {
		return Snapshot{}, fmt.Errorf("it is not in %s, and %s is set; unset that to download it", root, variable)
	}
	hub := newClient()
	defer hub.transport.CloseIdleConnections()
	if snapshot.Commit == "" {
		first, err := hub.describe(ctx, name, mainBranch, files[0])
		if err != nil {
			return Snapshot{}, err
		}
		snapshot = c.snapshot(first.commit)
	}
	if err := c.fill(ctx, hub, name, snapshot, files, progress); err != nil {
		return Snapshot{}, err
	}
	if commit == "" {
		err = c.setMainCommit(snapshot.Commit)
	}
	return snapshot, err
}

// Has reports whether the hub has a file of a model. With no commit it takes the main branch.
func Has(ctx context.Context, name, commit, file string) bool {
	hub := newClient()
	defer hub.transport.CloseIdleConnections()
	_, err := hub.describe(ctx, name, cmp.Or(commit, mainBranch), file)
	return err == nil
}

// offlineBy returns the environment variable that forbids the network, if one does. The first that is set decides.
func offlineBy() string {
	variable := "HF_HUB_OFFLINE"
	if os.Getenv(variable) == "" {
		variable = "TRANSFORMERS_OFFLINE"
	}
	if !isTrue(os.Getenv(variable)) {
		return ""
	}
	return variable
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}

// cacheRoot is under ~/.cache on every system, as it is for the Python libraries.
func cacheRoot() (string, error) {
	home := cmp.Or(os.Getenv("HF_HOME"), cmp.Or(os.Getenv("XDG_CACHE_HOME"), "~/.cache")+"/huggingface")
	return expand(cmp.Or(os.Getenv("HF_HUB_CACHE"), os.Getenv("HUGGINGFACE_HUB_CACHE"), home+"/hub"))
}

var variableInPath = regexp.MustCompile(`\$\w+|\$\{\w+\}|%\w+%`)

// expand replaces a leading ~, and the environment variables that are set, in a path that no shell has seen.
func expand(path string) (string, error) {
	if path == "~" || strings.HasPrefix(filepath.ToSlash(path), "~/") {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", err
		}
		path = home + path[1:]
	}
	return filepath.Clean(variableInPath.ReplaceAllStringFunc(path, func(variable string) string {
		return cmp.Or(os.Getenv(strings.Trim(variable, "${}%")), variable)
	})), nil
}

// A cache is the folder of one model.
type cache string

func (c cache) path(parts ...string) string { return filepath.Join(string(c), filepath.Join(parts...)) }

func (c cache) snapshot(commit string) Snapshot { return Snapshot{c.path("snapshots", commit), commit} }

// mainCommit is empty if the cache does not know it.
func (c cache) mainCommit() string {
	text, err := os.ReadFile(c.path("refs", mainBranch))
	if err != nil {
		return ""
	}
	return commitHash.FindString(strings.TrimSpace(string(text)))
}

func (c cache) setMainCommit(commit string) error {
	if err := os.MkdirAll(c.path("refs"), wholefile.FolderMode); err != nil {
		return err
	}
	return wholefile.Replace(c.path("refs", mainBranch), strings.NewReader(commit))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (s Snapshot) lacking(files []string) []string {
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return exists(filepath.Join(s.Folder, file)) })
}

// fill adds to a snapshot the files that it lacks.
func (c cache) fill(ctx context.Context, hub *client, name string, snapshot Snapshot, files []string, progress Progress) error {
	var wanted []remoteFile
	var done, total int64
	for _, file := range snapshot.lacking(files) {
		remote, err := hub.describe(ctx, name, snapshot.Commit, file)
		if err != nil {
			return err
		}
		wanted = append(wanted, remote)
		if !exists(c.path("blobs", remote.hash)) {
			total += remote.size
		}
	}
	if err := errors.Join(os.MkdirAll(c.path("blobs"), wholefile.FolderMode), os.MkdirAll(snapshot.Folder, wholefile.FolderMode)); err != nil {
		return fmt.Errorf("%w; set HF_HOME to a folder that you can write to", err)
	}
	if total > 0 {
		progress(string(c), 0, total)
	}
	for _, remote := range wanted {
		before := done
		report := func(have int64) {
			done = before + have
			progress(string(c), done, total)
		}
		if err := c.add(ctx, hub, snapshot, remote, report); err != nil {
			return fmt.Errorf("downloading %s: %w", remote.name, err)
		}
	}
	return nil
}

// add puts a file in a snapshot, and downloads its blob unless the cache has that.
func (c cache) add(ctx context.Context, hub *client, snapshot Snapshot, remote remoteFile, report func(have int64)) error {
	defer c.lock(ctx, remote.hash)()
	path, blob := filepath.Join(snapshot.Folder, remote.name), c.path("blobs", remote.hash)
	if ctx.Err() != nil || exists(path) { // another process may have been quicker
		return ctx.Err()
	}
	if !exists(blob) {
		if err := hub.download(ctx, remote, blob, report); err != nil {
			return err
		}
	}
	_ = os.Remove(path) // there may be a link to a blob that is gone
	err := os.Symlink(filepath.Join("..", "..", "blobs", remote.hash), path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	// Windows lets few users make links. There a snapshot holds the files themselves.
	return os.Rename(blob, path)
}
