package lessons

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/handin"
	"github.com/beamscope/beamscope/sessions"
)

// A Grader judges the answers in records again, with a row for each lesson.
type Grader struct {
	Config sessions.Config // for the lessons' sessions
	// Assignment, if not nil, has the lessons that were set. Otherwise a record is graded on those that it holds.
	Assignment []*Lesson
	Warn       func(string)

	players map[string]*Player // by fingerprint, each with every page prepared
}

// Columns implements handin.Grader.
func (g *Grader) Columns() []string {
	return strings.Fields("name file lesson score points questions answered right wrong told missing text error")
}

// Grade implements handin.Grader.
func (g *Grader) Grade(ctx context.Context, path string) (rows []handin.Row, err error) {
	file, err := handin.Read[content](path, Format)
	if err != nil {
		return nil, err
	}
	record, set := file.Content, g.Assignment
	if set == nil {
		if set, err = record.lessons(path); err != nil {
			return nil, err
		}
	}
	if record.ModelHash != "" && record.ModelHash != g.Config.Model.Hash() {
		g.Warn(path + ": it was made with another --model, whose answers may differ")
	}
	for _, lesson := range set {
		player, err := g.player(ctx, lesson)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		row := rowOf(player.tally(ctx, g.answers(record, lesson, path)))
		row["name"], row["lesson"], row["text"] = record.Name, lesson.Title, fingerprint(lesson.File)
		rows = append(rows, row)
	}
	return rows, nil
}

// lessons reads the lessons that a record holds.
func (c content) lessons(path string) (all []*Lesson, _ error) {
	for i, w := range c.Lessons {
		lesson, err := Read(fmt.Sprint("lesson ", i+1), w.Text)
		if err != nil {
			return nil, fmt.Errorf("%s: the record is damaged: %w", path, err)
		}
		all = append(all, lesson)
	}
	if all == nil {
		return nil, fmt.Errorf("%s: no lesson was begun in it", path)
	}
	return all, nil
}

// answers returns a record's answers to a lesson. Those to another text with its title
// count too, page by page, so that a teacher can mend a lesson after handing it out.
func (g *Grader) answers(record content, lesson *Lesson, path string) []Entry {
	if at := record.indexOf(lesson); at >= 0 {
		return record.Lessons[at].Answers
	}
	at := slices.IndexFunc(record.Lessons, func(w work) bool { return w.Title == lesson.Title })
	if at < 0 {
		g.Warn(fmt.Sprintf("%s: it has no work on “%s”", path, lesson.Title))
		return nil
	}
	const format = "%s: it answers another text of “%s”, and is graded page by page on the assignment's"
	g.Warn(fmt.Sprintf(format, path, lesson.Title))
	return record.Lessons[at].Answers
}

// player plays a lesson to its end, once for all the records.
func (g *Grader) player(ctx context.Context, lesson *Lesson) (*Player, error) {
	if player, ok := g.players[fingerprint(lesson.File)]; ok {
		return player, nil
	}
	player, err := Start(ctx, lesson, g.Config)
	if err != nil {
		return nil, err
	}
	defer player.session.Close() // judging needs only the stages
	if err := player.Open(ctx, lesson.Pages()); err != nil {
		return nil, err
	}
	for _, s := range player.stages {
		for _, fault := range s.page.Faults {
			g.Warn(fmt.Sprintf("“%s” may be graded wrongly: %v", lesson.Title, fault))
		}
	}
	if g.players == nil {
		g.players = map[string]*Player{}
	}
	g.players[fingerprint(lesson.File)] = player
	return player, nil
}

// Doubts implements handin.Grader.
func (g *Grader) Doubts() (doubts []string) {
	texts := map[string]int{}
	for _, player := range g.players {
		texts[player.lesson.Title]++
	}
	for _, title := range slices.Sorted(maps.Keys(texts)) {
		if texts[title] > 1 {
			const format = "the records do not all have the same text of “%s”; see the text column"
			doubts = append(doubts, fmt.Sprintf(format, title))
		}
	}
	return doubts
}

func rowOf(t Tally) handin.Row {
	row := handin.Row{"score": fmt.Sprintf("%.1f", t.Percent())}
	for column, count := range map[string]int{
		"points": t.Points, "questions": t.Questions, "answered": t.Answered, "right": t.Right,
		"wrong": t.Wrong, "told": t.Told, "missing": t.Questions - t.Answered,
	} {
		row[column] = strconv.Itoa(count)
	}
	return row
}
