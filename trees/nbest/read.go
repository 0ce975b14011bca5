package nbest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// Read reads n-best lists, or else any treebank. It keeps failed parses, so that the lists stay aligned.
func Read(path string, options trees.ReadOptions) (File, error) {
	options.KeepEmpty = true
	if info, err := os.Stat(path); path != "-" && (err != nil || info.IsDir()) {
		return asFile(trees.ReadTreebank(path, options))
	}
	file, err := textfile.OpenBytes(path)
	if err != nil {
		return File{}, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	var data bytes.Buffer               // the file is read just once, since it may be a pipe
	text, err := textfile.Decode(io.TeeReader(file, &data), options.Encoding)
	if err != nil {
		return File{}, err
	}
	// Text that cannot be read as lines is left to the treebank's reader, which says why, or finds that it is XML.
	if lines, err := textfile.Lines(text); err == nil {
		if lists, err := readLists(lines, textfile.Name(path), options); lists.Ranked || err != nil {
			return lists, err
		}
	}
	options.Content = io.MultiReader(&data, file)
	return asFile(trees.ReadTreebank(path, options))
}

func asFile(bank *trees.Treebank, err error) (File, error) {
	if err != nil {
		return File{}, err
	}
	return plain(bank), nil
}

// readLists returns a File that is not Ranked, unless the lines are n-best lists.
func readLists(lines []string, name string, options trees.ReadOptions) (File, error) {
	l, err := layOut(lines, name)
	if err != nil || !l.declared && !l.repeatsSentences() {
		return File{}, err
	}
	file, line := File{Lists: make([]List, len(l.starts)), Ranked: true, numbers: l.numbers}, 0
	options.Locate = func(_ string, at int) { line = at - 1 }
	reader := trees.NewReader(strings.NewReader(strings.Join(l.trees, "\n")), name, options)
	for {
		tree, err := reader.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return File{}, err
		}
		next, _ := slices.BinarySearch(l.starts, line+1)
		file.Lists[next-1] = append(file.Lists[next-1], Parse{tree, l.scores[line]})
	}
	file.Notes = reader.Notes()
	sorted := 0
	for i, list := range file.Lists {
		if len(list) == 0 {
			file.Lists[i] = failed()
		} else if l.sampled && list.sortByLogProbability() {
			sorted++
		}
	}
	if sorted > 0 {
		file.Notes = append(file.Notes, "sorted "+prose.Count(sorted, "list")+" by score, best first")
	}
	return file, nil
}

// repeatsSentences tells lists from a treebank with blank lines between its trees or its
// documents. In lists, most of the blocks that have two trees begin with two of the same sentence.
func (l layout) repeatsSentences() bool {
	const enough = 25
	votes, lead := 0, 0
	for i := 0; i < len(l.starts) && votes < enough; i++ {
		reader := trees.NewReader(strings.NewReader(l.block(i)), "", trees.ReadOptions{SkipBad: true})
		first, firstErr := reader.Next()
		second, secondErr := reader.Next()
		if firstErr != nil || secondErr != nil {
			continue
		}
		votes++
		if slices.EqualFunc(first.Tokens(), second.Tokens(), func(a, b trees.Token) bool { return a.Word == b.Word }) {
			lead++
		} else {
			lead--
		}
	}
	return lead > 0
}

// sortByLogProbability reports whether the list has such scores, and was not in their order.
func (l List) sortByLogProbability() bool {
	byScore := func(a, b Parse) int { return cmp.Compare(*b.Score, *a.Score) }
	if slices.ContainsFunc(l, func(p Parse) bool { return p.Score == nil || *p.Score > 0 }) || slices.IsSortedFunc(l, byScore) {
		return false
	}
	slices.SortStableFunc(l, byScore)
	return true
}
