package lessons

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The files are NUMBER-NAME.lesson, where the number gives the order of the course.
//
//go:embed course/*.lesson
var course embed.FS

// Course returns the bundled lessons, in order.
func Course() ([]*Lesson, error) {
	files, err := fs.Glob(course, "course/*")
	if err != nil {
		return nil, err
	}
	slices.SortFunc(files, func(a, b string) int { // 9- comes before 10-
		return cmp.Or(strings.Index(a, "-")-strings.Index(b, "-"), cmp.Compare(a, b))
	})
	var all []*Lesson
	for _, file := range files {
		text, err := course.ReadFile(file)
		if err != nil {
			return nil, err
		}
		lesson, err := Read(path.Base(file), string(text))
		if err != nil {
			return nil, fmt.Errorf("a bundled lesson: %w", err)
		}
		_, lesson.Name, _ = strings.Cut(strings.TrimSuffix(lesson.source, ".lesson"), "-")
		all = append(all, lesson)
	}
	return all, nil
}
