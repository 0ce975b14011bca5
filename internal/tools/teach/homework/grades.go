package homework

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// A Grade is that of one piece of work in a record.
type Grade struct {
	Cells map[string]string // by column; Check fills in the file, the error, and a name that is missing
	Tries iter.Seq[Try]
}

// NewGrade returns a grade with a score in percent, and some counts by column.
func NewGrade(score float64, counts map[string]int, tries iter.Seq[Try]) Grade {
	cells := map[string]string{"score": fmt.Sprintf("%.1f", score)}
	for column, count := range counts {
		cells[column] = strconv.Itoa(count)
	}
	return Grade{cells, tries}
}

// An Item is a step or a question that was set.
type Item struct{ Work, Place, Asked, Answer string }

// A Try is a student's first answer to an item.
type Try struct {
	Item
	Right bool
	Given string // empty if they asked for the answer, or gave none in words
}

// A Grader grades one kind of record.
type Grader interface {
	Columns() []string
	// Grade grades each piece of work that was set. Its error names the file.
	Grade(ctx context.Context, path string) ([]Grade, error)
}

// A Report lays out a class's grades as a table, with a row of titles.
type Report func(columns []string, grades []Grade) [][]string

// Check grades some records, and writes a report as CSV. It has the columns of each Grader that was used.
// A file that cannot be graded gets a grade that is just its error, and the others are graded all the same.
func Check(ctx context.Context, out io.Writer, paths []string, graderOf func(path string) Grader, report Report, warn func(string)) error {
	if current := slices.DeleteFunc(slices.Clone(paths), wholefile.IsKept); len(current) > 0 && len(current) < len(paths) {
		warn("skipped " + prose.Count(len(paths)-len(current), "older record") + " named .kept-N; to grade one, name it alone")
		paths = current
	}
	var grades []Grade
	var columns []string
	failures := 0
	for _, path := range paths {
		grader := graderOf(path)
		graded, err := grader.Grade(ctx, path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures++
			warn(err.Error())
			graded = []Grade{{map[string]string{"error": err.Error()}, slices.Values([]Try{})}}
		}
		for _, grade := range graded {
			grade.Cells["name"], grade.Cells["file"] = cmp.Or(grade.Cells["name"], stem(path)), path
		}
		grades, columns = append(grades, graded...), append(columns, lists.Without(grader.Columns(), columns)...)
	}
	table := report(columns, grades)
	for _, row := range table {
		for i, cell := range row {
			row[i] = prose.Cell(cell)
		}
	}
	if err := csv.NewWriter(out).WriteAll(table); err != nil || failures == 0 {
		return err
	}
	return fmt.Errorf("%d of %s could not be graded", failures, prose.Count(len(paths), "file"))
}

// Grades is the Report with a row for each grade.
func Grades(columns []string, grades []Grade) [][]string {
	table := [][]string{columns}
	for _, grade := range grades {
		row := make([]string, len(columns))
		for i, column := range columns {
			row[i] = grade.Cells[column]
		}
		table = append(table, row)
	}
	return table
}

// Missed is the Report with a row for each item that any student got wrong at the first try, the most missed first.
func Missed(_ []string, grades []Grade) [][]string {
	var items []Item
	tried, missed, wrong := map[Item]int{}, map[Item]int{}, map[Item]map[string]int{}
	for _, grade := range grades {
		for try := range grade.Tries {
			if tried[try.Item]++; try.Right {
				continue
			}
			if missed[try.Item]++; wrong[try.Item] == nil {
				items, wrong[try.Item] = append(items, try.Item), map[string]int{}
			}
			if try.Given != "" {
				wrong[try.Item][try.Given]++
			}
		}
	}
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Or(missed[b]-missed[a], tried[a]-tried[b]) })
	table := [][]string{strings.Fields("missed tried work place asked answer commonest_wrong times")}
	for _, item := range items {
		commonest := ""
		for _, given := range slices.Sorted(maps.Keys(wrong[item])) {
			if wrong[item][given] > wrong[item][commonest] {
				commonest = given
			}
		}
		table = append(table, []string{
			strconv.Itoa(missed[item]), strconv.Itoa(tried[item]), item.Work, item.Place, item.Asked, item.Answer,
			commonest, strconv.Itoa(wrong[item][commonest]),
		})
	}
	return table
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Fingerprint tells assignments apart. Its first letter keeps it from reading as a number.
func Fingerprint(lines ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return fmt.Sprintf("t%x", sum[:4])
}
