package lessons

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"github.com/beamscope/beamscope/internal/wholefile"
)

// Progress is how far a student has come in each lesson. It never stands in a
// lesson's way: a file that cannot be read counts as no progress.
type Progress struct {
	path    string
	records map[string]Record // by the lesson's name
	failed  bool
}

// A Record is the progress in one lesson.
type Record struct {
	Page int  `json:"page,omitempty"` // to go on from; 0 at the start, and again after the end
	Done bool `json:"done,omitempty"`
}

// ProgressFile returns where the user's progress is kept.
func ProgressFile() string { return filepath.Join(xdg.StateHome, "beamscope", "lessons.json") }

// LoadProgress reads the progress in a file.
func LoadProgress(path string) *Progress {
	p := &Progress{path: path, records: map[string]Record{}}
	p.reload()
	return p
}

func (p *Progress) reload() {
	var stored map[string]Record
	if data, err := os.ReadFile(p.path); err == nil && json.Unmarshal(data, &stored) == nil {
		maps.Copy(p.records, stored)
	}
}

// Of returns a lesson's record. A page that the lesson no longer has is forgotten.
func (p *Progress) Of(lesson *Lesson) Record {
	record := p.records[lesson.Name]
	if record.Page < 2 || record.Page > lesson.Pages() {
		record.Page = 0
	}
	return record
}

// Describe says how far a lesson has come, or nothing if it is not begun.
func (p *Progress) Describe(lesson *Lesson) string {
	switch record := p.Of(lesson); {
	case record.Page > 0:
		return fmt.Sprintf("page %d/%d", record.Page, lesson.Pages())
	case record.Done:
		return "done"
	}
	return ""
}

// Reach records that a page is open. The page after the last stands for the end.
// An error means only that the file could not be written, and comes only once.
func (p *Progress) Reach(lesson *Lesson, page int) error {
	if err := p.write(lesson, page); err != nil && !p.failed {
		p.failed = true
		return fmt.Errorf("your progress cannot be saved: %w", err)
	}
	return nil
}

func (p *Progress) write(lesson *Lesson, page int) error {
	p.reload() // another window may have moved on in another lesson
	record := Record{Page: page, Done: p.records[lesson.Name].Done}
	if page > lesson.Pages() {
		record = Record{Done: true}
	}
	p.records[lesson.Name] = record
	data, err := json.MarshalIndent(p.records, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.path), 0o700); err != nil {
		return err
	}
	return wholefile.ReplacePrivate(p.path, bytes.NewReader(append(data, '\n')))
}
