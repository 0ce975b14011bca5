package lessons

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/adrg/xdg"

	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// Progress is how far a student has come in each lesson. It never stands in a
// lesson's way: a file that cannot be read counts as no progress.
type Progress struct {
	path   string           // empty if it is not saved
	places map[string]Place // by the lesson's name
	failed bool
}

// A Place is the progress in one lesson.
type Place struct {
	Page int  `json:"page,omitempty"` // to go on from; 0 at the start, and again after the end
	Done bool `json:"done,omitempty"` // the end was reached, with no question skipped
	// Answered has the pages whose questions were tried. A stored place may lack it.
	Answered []int `json:"answered"`
}

// skipped returns the pages whose questions have not been tried.
func (p Place) skipped(lesson *Lesson) []int {
	return slices.DeleteFunc(lesson.QuestionPages(), func(page int) bool { return slices.Contains(p.Answered, page) })
}

// ProgressFile returns where the user's progress is kept.
func ProgressFile() string { return filepath.Join(xdg.StateHome, "beamscope", "lessons.json") }

// LoadProgress reads the progress in a file.
func LoadProgress(path string) *Progress {
	p := &Progress{path: path, places: map[string]Place{}}
	p.reload()
	return p
}

func (p *Progress) reload() {
	var stored map[string]Place
	if data, err := os.ReadFile(p.path); err == nil && json.Unmarshal(data, &stored) == nil {
		maps.Copy(p.places, stored)
	}
}

// Of returns a lesson's place. A page that the lesson no longer has is forgotten.
func (p *Progress) Of(lesson *Lesson) Place {
	place := p.places[lesson.Name]
	if place.Page < 2 || place.Page > lesson.Pages() {
		place.Page = 0
	}
	return place
}

// Describe says how far a lesson has come, or nothing if it is not begun.
func (p *Progress) Describe(lesson *Lesson) string {
	switch place := p.Of(lesson); {
	case place.Page > 0:
		return fmt.Sprintf("page %d/%d", place.Page, lesson.Pages())
	case place.Done:
		return "done"
	}
	return ""
}

// Skipped returns the pages of a lesson whose questions have not been tried.
func (p *Progress) Skipped(lesson *Lesson) []int { return p.Of(lesson).skipped(lesson) }

// Reach records that a page is open. The page after the last stands for the end, from
// which the lesson goes on at the first question that was skipped, or else is done.
// An error means only that the file could not be written, and comes only once.
func (p *Progress) Reach(lesson *Lesson, page int) error {
	return p.change(lesson, func(place *Place) {
		switch skipped := place.skipped(lesson); {
		case page <= lesson.Pages():
			place.Page = page
		case len(skipped) > 0 && !place.Done:
			place.Page = skipped[0]
		default:
			place.Page, place.Done = 0, true
		}
	})
}

// Answer records that a page's question was tried. Its error is as Reach's.
func (p *Progress) Answer(lesson *Lesson, page int) error {
	return p.change(lesson, func(place *Place) {
		if !slices.Contains(place.Answered, page) {
			place.Answered = append(place.Answered, page)
		}
	})
}

func (p *Progress) change(lesson *Lesson, change func(*Place)) error {
	if !p.failed {
		p.reload() // another window may have moved on in another lesson
	}
	place := p.Of(lesson)
	if place.Answered == nil { // then the pages that were passed count as answered
		place.Answered = slices.DeleteFunc(append([]int{}, lesson.QuestionPages()...), func(page int) bool {
			return page >= place.Page && !place.Done
		})
	}
	change(&place)
	p.places[lesson.Name] = place
	if err := p.write(); err != nil && !p.failed {
		p.failed = true
		return fmt.Errorf("your progress cannot be saved: %w", err)
	}
	return nil
}

func (p *Progress) write() error {
	if p.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(p.places, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	return wholefile.ReplacePrivate(p.path, bytes.NewReader(append(data, '\n')))
}
