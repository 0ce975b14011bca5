package input

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/limit"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/textfile"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/treeformat"
)

// The columns of CoNLL-U, which CoNLL-X shares.
const (
	idColumn       = 0
	formColumn     = 1
	uposColumn     = 3
	xposColumn     = 4
	headColumn     = 6
	relationColumn = 7
	columns        = 10
)

// numbered matches what was meant as an ID, even if other marks have replaced the tabs.
var numbered = regexp.MustCompile(`^"?\d{1,3}\b`)

// sentenceID matches the start of the comment that names a sentence.
var sentenceID = regexp.MustCompile(`^#\s*sent_id\s*=\s*`)

func (r *reader) readCoNLLU() error {
	var s Sentence
	bad := false // the rest of this sentence is being skipped
	titles, started := 0, false
	finish := func() error {
		done, skipped := s, bad
		s, bad = Sentence{}, false
		if len(done.Tokens) == 0 && !skipped {
			s.Lines = done.Lines // comments that an empty line sets apart
		}
		if skipped || len(done.Tokens) == 0 {
			return nil
		}
		return r.emit(r.withArcs(done))
	}
	for {
		var row []field
		if r.Arcs {
			r.copy = new(strings.Builder)
		}
		err := r.line(func(c rune) bool { return c == '\t' }, func(f field) {
			if len(row) < columns {
				row = append(row, f)
			}
		})
		if errors.Is(err, io.EOF) {
			if titles > 0 && !started {
				return position{1, 1}.errorf("no line begins with a word's ID, so this is not CoNLL-U; --input names the format")
			} else if titles > 0 {
				r.note("skipped " + prose.Count(titles, "title line"))
			}
			return finish()
		} else if err != nil {
			return err
		}
		id := trim(row[idColumn].text)
		if r.Arcs && len(s.Lines) < limit.Symbols && (strings.HasPrefix(id, "#") || numbered.MatchString(id)) {
			s.Lines = append(s.Lines, strings.TrimLeftFunc(strings.TrimRight(r.copy.String(), "\r\n"), textfile.Invisible))
		}
		switch {
		case isBlank(row):
			err = finish()
		case sentenceID.MatchString(id):
			s.ID = sentenceID.ReplaceAllString(id, "")
		case bad || strings.HasPrefix(id, "#") || treeformat.IsNoWord(id):
		case !started && !numbered.MatchString(id):
			titles++
		default:
			started = true
			if fault := r.addWord(&s, row); fault != nil {
				bad, err = true, r.skip(fault)
			}
		}
		if err != nil {
			return err
		}
	}
}

// withArcs gives a sentence its gold tree, if one is wanted and it has heads. It tells of the first whose heads make no tree.
func (r *reader) withArcs(s Sentence) Sentence {
	if !r.Arcs || !slices.ContainsFunc(s.Links, func(l trees.Link) bool { return l.Head != "_" }) {
		return s
	}
	gold, line, err := trees.FromLinks(s.Tokens, s.Links)
	if s.Gold = gold; err != nil && !r.treeless {
		r.treeless = true
		r.note(fmt.Sprintf("line %d: %v; such sentences have no gold tree", line, err))
	}
	return s
}

func isBlank(row []field) bool {
	for _, f := range row {
		if trim(f.text) != "" {
			return false
		}
	}
	return true
}

func (r *reader) addWord(s *Sentence, row []field) error {
	if len(row) < columns {
		return row[0].errorf("CoNLL-U has %d columns with tabs between them, and this line has %d; a comment begins with \"#\"", columns, len(row))
	}
	id, form, pos := row[idColumn], row[formColumn], row[xposColumn]
	if r.UPOS {
		pos = row[uposColumn]
	}
	var e excess
	e.check(form)
	e.check(pos)
	if err := r.admit(s, e); err != nil {
		return err
	}
	if want := strconv.Itoa(len(s.Tokens) + 1); trim(id.text) != want {
		return id.errorf("the word's ID is %.20q where %s should be; IDs count from 1, and an empty line ends a sentence", id.text, want)
	}
	word := cmp.Or(trim(form.text), strings.TrimSpace(form.text)) // a treebank may count an invisible mark as a word
	tag := trim(pos.text)
	if word == "" {
		return form.errorf("the word is missing from the second column")
	}
	if tag == "_" {
		tag = ""
	}
	if len(s.Tokens) == 0 {
		s.Line = id.line
	}
	s.Tokens = append(s.Tokens, token(word, tag))
	s.Links = append(s.Links, trees.Link{Head: trim(row[headColumn].text), Relation: trim(row[relationColumn].text), Line: id.line})
	return nil
}
