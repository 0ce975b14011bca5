package handin

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/internal/plumbing/wholefile"
)

// A Row is one grade, by column. Check fills in the file, the error, and a name that is missing.
type Row map[string]string

// A Grader grades one kind of record.
type Grader interface {
	Columns() []string
	// Grade returns a row for each piece of work in a record. Its error names the file.
	Grade(ctx context.Context, path string) ([]Row, error)
	// Doubts returns warnings about all the records together.
	Doubts() []string
}

// Check writes the grades of some records as CSV, with the columns of each Grader that was used.
// A file that cannot be graded gets a row for its error, and the others are graded all the same.
func Check(ctx context.Context, out io.Writer, paths []string, graderOf func(path string) Grader, warn func(string)) error {
	if current := slices.DeleteFunc(slices.Clone(paths), wholefile.IsKept); len(current) > 0 && len(current) < len(paths) {
		warn("skipped " + prose.Count(len(paths)-len(current), "older record") + " named .kept-N; to grade one, name it alone")
		paths = current
	}
	var rows []Row
	var used []Grader
	failures := 0
	for _, path := range paths {
		grader := graderOf(path)
		if !slices.Contains(used, grader) {
			used = append(used, grader)
		}
		graded, err := grader.Grade(ctx, path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			failures++
			warn(err.Error())
			graded = []Row{{"error": err.Error()}}
		}
		for _, row := range graded {
			row["name"], row["file"] = cmp.Or(row["name"], stem(path)), path
		}
		rows = append(rows, graded...)
	}
	var columns []string
	for _, grader := range used {
		fresh := slices.DeleteFunc(grader.Columns(), func(column string) bool { return slices.Contains(columns, column) })
		columns = append(columns, fresh...)
		for _, doubt := range grader.Doubts() {
			warn(doubt)
		}
	}
	if err := writeTable(out, columns, rows); err != nil || failures == 0 {
		return err
	}
	return fmt.Errorf("%d of %s could not be graded", failures, prose.Count(len(paths), "file"))
}

func writeTable(out io.Writer, columns []string, rows []Row) error {
	table := [][]string{columns}
	for _, row := range rows {
		cells := make([]string, len(columns))
		for i, column := range columns {
			cells[i] = prose.Cell(row[column])
		}
		table = append(table, cells)
	}
	return csv.NewWriter(out).WriteAll(table)
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// Fingerprint tells assignments apart. Its first letter keeps it from reading as a number.
func Fingerprint(lines ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(lines, "\n")))
	return fmt.Sprintf("t%x", sum[:4])
}
