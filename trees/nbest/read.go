package nbest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
)

// Read reads n-best lists, or else any treebank. It keeps failed parses, so that the lists stay aligned.
func Read(path string, options trees.ReadOptions) (File, error) {
	options.KeepEmpty = true
	if info, err := os.Stat(path); path != "-" && (err != nil || info.IsDir()) {
		return readPlain(path, options)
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
	return readPlain(path, options)
}

func readPlain(path string, options trees.ReadOptions) (File, error) {
	bank, err := trees.ReadTreebank(path, options)
	if err != nil {
		return File{}, err
	}
	file := File{Notes: bank.Notes}
	for _, tree := range bank.Trees {
		file.Lists = append(file.Lists, List{{Tree: tree}})
	}
	return file, nil
}

// readLists returns a File that is not Ranked, unless the lines are n-best lists.
func readLists(lines []string, name string, options trees.ReadOptions) (File, error) {
	l, err := layOut(lines, name)
	if err != nil || !l.declared && !l.repeatsSentences() {
		return File{}, err
	}
	file, line := File{Lists: make([]List, len(l.starts)), Ranked: true, numbers: l.numbers}, 0
	options.Locate = func(_ string, at int) { line = at - 1 }
	note := func(note string) { file.Notes = append(file.Notes, note) }
	for tree, err := range trees.Read(strings.NewReader(strings.Join(l.trees, "\n")), name, options, note) {
		if err != nil {
			return File{}, err
		}
		next, _ := slices.BinarySearch(l.starts, line+1)
		file.Lists[next-1] = append(file.Lists[next-1], Parse{tree, l.scores[line]})
	}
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
		var sentences []string
		for tree, err := range trees.Read(strings.NewReader(l.block(i)), "", trees.ReadOptions{SkipBad: true}, nil) {
			if err != nil || len(sentences) == 2 {
				break
			}
			sentences = append(sentences, trees.Text(tree.Tokens()))
		}
		if len(sentences) < 2 {
			continue
		}
		votes++
		if sentences[0] == sentences[1] {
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

// A layout parts a file's trees from its headings and scores. Lines count from 0.
type layout struct {
	trees    []string         // the lines, with all but their trees blanked out
	starts   []int            // the line at which each list starts
	scores   map[int]*float64 // by the line at which a tree starts
	declared bool             // the format is one that only lists have
	sampled  bool             // the lists may be in any order
	numbers  []int            // of each list's sentence, if the file gives them
}

func (l layout) block(list int) string {
	end := len(l.trees)
	if list+1 < len(l.starts) {
		end = l.starts[list+1]
	}
	return strings.Join(l.trees[l.starts[list]:end], "\n")
}

func layOut(lines []string, name string) (layout, error) {
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first >= 0 && strings.HasPrefix(lines[first], `{"sentence":`) {
		return layOutJSON(lines, name)
	}
	if first = slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "(") && !isComment(line) }); first >= 0 &&
		barredRow.MatchString(lines[first]) {
		return layOutBars(lines), nil
	}
	return layOutText(lines), nil
}

var barredRow = regexp.MustCompile(`^\s*[^\s()]+\s*\|\|\|.*\(`)

// layOutBars reads the rows of RNNG, "0 ||| score ||| tree", and of Moses, "0 ||| tree ||| features ||| score".
func layOutBars(lines []string) layout {
	l := layout{trees: slices.Clone(lines), scores: map[int]*float64{}, declared: true, sampled: true}
	sentence := ""
	for i, line := range lines {
		if !barredRow.MatchString(line) || isComment(line) {
			continue
		}
		columns := strings.Split(line, "|||")
		tree := slices.IndexFunc(columns, func(column string) bool { return strings.Contains(column, "(") })
		l.trees[i] = strings.Repeat(" ", strings.Index(line, columns[tree])) + columns[tree]
		name := strings.TrimSpace(columns[0])
		number, err := strconv.Atoi(name)
		if score := firstNumber(name); err != nil && score != nil || number < 0 { // the rows have no names, so blank lines part the lists
			return layOutText(strings.Split(strings.ReplaceAll(strings.Join(lines, "\n"), "|||", "   "), "\n"))
		}
		if name != sentence {
			if l.starts, sentence = append(l.starts, i), name; err == nil {
				l.numbers = append(l.numbers, number)
			}
		}
		for _, column := range columns[1:] {
			l.scores[i] = cmp.Or(firstNumber(column), l.scores[i])
		}
	}
	l.starts[0] = 0
	return l
}

// layOutJSON reads what `beamscope parse --output json` writes.
func layOutJSON(lines []string, name string) (layout, error) {
	l := layout{trees: make([]string, len(lines)), scores: map[int]*float64{}, declared: true}
	sentence := 0
	for i, line := range lines {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var record struct {
			Sentence, Rank int
			Tree           string
			Score          *float64
		}
		if err := json.Unmarshal([]byte(line), &record); err != nil {
			return l, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		if record.Rank <= 1 || record.Sentence != sentence || len(l.starts) == 0 {
			l.starts = append(l.starts, i)
		}
		l.trees[i], l.scores[i], sentence = strings.ReplaceAll(record.Tree, "\n", " "), record.Score, record.Sentence
	}
	return l, nil
}

// heading is how BLLIP begins a list: with its length, and then the sentence's name.
var heading = regexp.MustCompile(`^(\d+)\s+[^\s()]+\s*$`)

// layOutText takes a blank line or a heading as the end of a list. Scores stand before a tree, on its line or above it.
func layOutText(lines []string) layout {
	l := layout{trees: make([]string, len(lines)), scores: map[int]*float64{}}
	var score *float64
	inList, owed := false, 0 // trees that the last heading promised
	for i, line := range lines {
		before, rest, hasTree := strings.Cut(line, "(")
		first := firstNumber(before)
		switch match := heading.FindStringSubmatch(line); {
		case strings.TrimSpace(line) == "":
			inList, owed = false, 0
		case match != nil && owed <= 0 && (match[1] == "0" || i+1 < len(lines) && firstNumber(lines[i+1]) != nil):
			owed, _ = strconv.Atoi(match[1]) // a length out of range comes back as the largest
			l.starts, l.declared, inList = append(l.starts, i), l.declared || owed > 0, true
		case first != nil && !hasTree:
			score = first
		case isComment(line):
		default:
			if !inList {
				l.starts, inList = append(l.starts, i), true
			}
			if l.trees[i] = line; first != nil {
				l.trees[i], score = strings.Repeat(" ", len(before))+"("+rest, first
			}
			l.scores[i], score, owed = score, nil, owed-1
		}
	}
	return l
}

func isComment(line string) bool { return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "%") }

// firstNumber returns nil unless a text is one or more numbers. An infinite one stands as the largest.
func firstNumber(text string) (first *float64) {
	for field := range strings.FieldsSeq(text) {
		number, err := strconv.ParseFloat(field, 64)
		if err != nil || math.IsNaN(number) {
			return nil
		}
		if first == nil {
			first = new(max(-math.MaxFloat32, min(number, math.MaxFloat32)))
		}
	}
	return first
}
