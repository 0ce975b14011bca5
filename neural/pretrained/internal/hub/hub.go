// Package hub finds a model's files in the Hugging Face cache, and downloads
// those that it lacks. The cache is the one that the Python libraries use:
//
//	models--OWNER--NAME/refs/main                the commit that the branch was at
//	models--OWNER--NAME/blobs/HASH               a file, named by its hash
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
	snapshot := c.snapshot(cmp.Or(commit, c.mainCommit()))
	if len(snapshot.lacking(files)) == 0 {
		return snapshot, nil
	}
	if offline() {
		return Snapshot{}, fmt.Errorf("it is not in %s, and HF_HUB_OFFLINE is set; unset that to download it", root)
	}
	if snapshot.Commit == "" {
		first, err := describe(ctx, name, mainBranch, files[0])
		if err != nil {
			return Snapshot{}, err
		}
		snapshot = c.snapshot(first.commit)
	}
	if err := c.fill(ctx, name, snapshot, files, progress); err != nil {
		return Snapshot{}, err
	}
	if commit == "" {
		err = c.setMainCommit(snapshot.Commit)
	}
	return snapshot, err
}

func offline() bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(os.Getenv("HF_HUB_OFFLINE")))
}

// cacheRoot is under ~/.cache on every system, as it is for the Python libraries.
func cacheRoot() (string, error) {
	if root := os.Getenv("HF_HUB_CACHE"); root != "" {
		return root, nil
	}
	if home := os.Getenv("HF_HOME"); home != "" {
		return filepath.Join(home, "hub"), nil
	}
	if caches := os.Getenv("XDG_CACHE_HOME"); caches != "" {
		return filepath.Join(caches, "huggingface", "hub"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".cache", "huggingface", "hub"), err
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
func (c cache) fill(ctx context.Context, name string, snapshot Snapshot, files []string, progress Progress) error {
	var wanted []remoteFile
	var done, total int64
	for _, file := range snapshot.lacking(files) {
		remote, err := describe(ctx, name, snapshot.Commit, file)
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
	advance := func(bytes int) {
		done += int64(bytes)
		progress(string(c), done, total)
	}
	if total > 0 {
		advance(0)
	}
	for _, remote := range wanted {
		if blob := c.path("blobs", remote.hash); !exists(blob) {
			if err := remote.download(ctx, blob, advance); err != nil {
				return fmt.Errorf("downloading %s: %w; nothing of it was kept, so try again", remote.name, err)
			}
		}
		if err := c.link(snapshot, remote); err != nil {
			return err
		}
	}
	return nil
}

func (c cache) link(snapshot Snapshot, remote remoteFile) error {
	path := filepath.Join(snapshot.Folder, remote.name)
	if exists(path) {
		return nil // another process was quicker
	}
	_ = os.Remove(path) // there may be a link to a blob that is gone
	err := os.Symlink(filepath.Join("..", "..", "blobs", remote.hash), path)
	if err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	// Windows lets few users make links. There a snapshot holds the files themselves.
	return os.Rename(c.path("blobs", remote.hash), path)
}
