package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/handin"
)

// Format is that of a record of lessons.
var Format = handin.Format{Name: "lessons", Version: 1}

// content is a record as it is stored. It holds no score.
type content struct {
	Version   int    `json:"beamscope_lessons"`
	Name      string `json:"name"`
	ModelHash string `json:"model_sha256"`
	Lessons   []work `json:"lessons"`
}

// work is the answers to one lesson, with the text that they answer.
type work struct {
	Title   string  `json:"title"`
	Text    string  `json:"text"`
	Answers []Entry `json:"answers"`
}

// fingerprint tells lessons apart, and versions of one.
func fingerprint(text string) string { return handin.Fingerprint(strings.TrimSpace(text)) }

func (c content) indexOf(lesson *Lesson) int {
	return slices.IndexFunc(c.Lessons, func(w work) bool { return fingerprint(w.Text) == fingerprint(lesson.File) })
}

// A Record is the file that keeps a student's answers, to any number of lessons.
type Record struct{ *handin.File[content] }

// OpenRecord reads a record to add to, or starts one. It saves it, so that a bad path fails before any work.
func OpenRecord(path, name string) (*Record, error) {
	file, err := handin.Open[content](path, Format)
	if err != nil {
		return nil, err
	}
	c := &file.Content
	c.Version, c.Name, c.Lessons = Format.Version, cmp.Or(name, c.Name), append([]work{}, c.Lessons...)
	return &Record{file}, file.Save()
}

// Follow gives a player the answers that the record has for its lesson, and saves each new one.
// It comes before any page is opened.
func (r *Record) Follow(p *Player) {
	c := &r.Content
	at := c.indexOf(p.lesson)
	if at < 0 {
		at, c.Lessons = len(c.Lessons), append(c.Lessons, work{p.lesson.Title, p.lesson.File, []Entry{}})
	}
	if c.ModelHash == "" {
		c.ModelHash = p.session.Model().Hash()
	}
	p.log = slices.Clone(c.Lessons[at].Answers)
	p.keep = func(log []Entry) error {
		c.Lessons[at].Answers = log
		if err := r.Save(); err != nil {
			return fmt.Errorf("the record %w", err)
		}
		return nil
	}
}

// Progress returns how far the record has come in some lessons. It stands in for the user's own, and is not saved.
func (r *Record) Progress(course []*Lesson) *Progress {
	progress := &Progress{places: map[string]Place{}}
	for _, lesson := range course {
		at := r.Content.indexOf(lesson)
		if at < 0 {
			continue
		}
		place := Place{Answered: []int{}}
		for _, entry := range r.Content.Lessons[at].Answers {
			place.Page, place.Answered = entry.Page, append(place.Answered, entry.Page)
		}
		if len(place.Answered) > 0 && len(place.skipped(lesson)) == 0 {
			place.Page, place.Done = 0, true
		}
		progress.places[lesson.Name] = place
	}
	return progress
}
