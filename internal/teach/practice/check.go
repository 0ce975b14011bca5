package practice

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/internal/prose"
	"github.com/beamscope/beamscope/parsing"
)

var columns = strings.Fields("name file actions score points steps sentences finished exact wrong illegal hints undos trees error")

// Check grades records again from their logs. It writes CSV: a row for each
// record and notation, or for the error that keeps a file from being graded.
func Check(ctx context.Context, out io.Writer, model *parsing.Model, paths []string, warn func(string)) error {
	table, hash := [][]string{columns}, model.Hash()
	failures, sets := 0, map[string]bool{}
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return err
		}
		c, err := load(model, path)
		if err != nil {
			failures++
			warn(err.Error())
			table = append(table, slices.Concat([]string{asText(stem(path)), asText(path)}, make([]string, len(columns)-3), []string{asText(err.Error())}))
			continue
		}
		record := c.config.Record.content
		if record.ModelHash != hash && !slices.Equal(c.worked(), []Notation{Textbook}) {
			warn(path + ": it was made with another --model, whose actions may differ")
		}
		sets[fingerprint(record.Trees)] = true
		for _, notation := range c.worked() {
			table = append(table, row(record, path, notation, total(c.stages[notation])))
		}
	}
	if len(sets) > 1 {
		warn("the records are not all of the same trees; see the trees column")
	}
	if err := csv.NewWriter(out).WriteAll(table); err != nil || failures == 0 {
		return err
	}
	return fmt.Errorf("%d of %s could not be graded", failures, prose.Count(len(paths), "file"))
}

func load(model *parsing.Model, path string) (*Course, error) {
	record, err := readRecord(path)
	if err != nil {
		return nil, err
	}
	c, err := restore(Config{Model: model, Record: record})
	if err != nil {
		return nil, err
	}
	if _, err := c.stage(c.notation); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

func row(record content, path string, notation Notation, t Tally) []string {
	cells := []string{asText(cmp.Or(record.Name, stem(path))), asText(path), string(notation), fmt.Sprintf("%.1f", t.Percent())}
	for _, count := range []int{t.Points, t.Steps, t.Sentences, t.Finished, t.Exact, t.Wrong, t.Illegal, t.Hints, t.Undos} {
		cells = append(cells, strconv.Itoa(count))
	}
	return append(cells, fingerprint(record.Trees), "")
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }

// fingerprint tells sets of trees apart. Its first letter keeps it from reading as a number.
func fingerprint(trees []string) string {
	sum := sha256.Sum256([]byte(strings.Join(trees, "\n")))
	return fmt.Sprintf("t%x", sum[:4])
}

// asText keeps a spreadsheet from reading a cell as a formula, and a terminal from obeying it.
func asText(cell string) string {
	cell = strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, cell))
	if strings.IndexAny(cell, "=+-@") == 0 {
		return "'" + cell
	}
	return cell
}
