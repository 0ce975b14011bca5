package lessons

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/handin"
	"github.com/beamscope/beamscope/sessions"
)

// A Grader judges the answers in records again, with a grade for each lesson that was set.
type Grader struct {
	Config     sessions.Config // for the lessons' sessions
	Assignment []*Lesson
	Warn       func(string)

	players map[*Lesson]*Player // each with every page prepared
}

// Columns implements handin.Grader.
func (g *Grader) Columns() []string {
	return strings.Fields("name file lesson score points questions answered right wrong told missing text error")
}

// Grade implements handin.Grader.
func (g *Grader) Grade(ctx context.Context, path string) (grades []handin.Grade, _ error) {
	file, err := handin.Read[content](path, Format)
	if err != nil {
		return nil, err
	}
	record := file.Content
	if record.ModelHash != "" && record.ModelHash != g.Config.Model.Hash() {
		g.Warn(path + ": it was made with another --model, whose answers may differ")
	}
	for _, lesson := range g.Assignment {
		player, err := g.player(ctx, lesson)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		log := record.answers(lesson)
		if record.indexOf(lesson) < 0 && log == nil {
			g.Warn(fmt.Sprintf("%s: it has no work on “%s”", path, lesson.Title))
		} else if record.indexOf(lesson) < 0 {
			g.Warn(fmt.Sprintf("%s: it answers another text of “%s”, and is graded on the assignment's", path, lesson.Title))
		}
		t := player.tally(ctx, log)
		grade := handin.NewGrade(t.Percent(), map[string]int{
			"points": t.Points, "questions": t.Questions, "answered": t.Answered, "right": t.Right,
			"wrong": t.Wrong, "told": t.Told, "missing": t.Questions - t.Answered,
		}, slices.Values(player.firstTries(ctx, log)))
		grade.Cells["name"], grade.Cells["lesson"], grade.Cells["text"] = record.Name, lesson.Title, fingerprint(lesson.File)
		grades = append(grades, grade)
	}
	return grades, nil
}

func (p *Player) firstTries(ctx context.Context, log []Entry) (tries []handin.Try) {
	for _, s := range p.stages {
		replies := p.replies(ctx, s, log)
		if replies == nil {
			continue
		}
		q, first := s.page.Question, replies[0]
		try := handin.Try{Right: first.Right, Item: handin.Item{
			Work: p.lesson.Title, Place: fmt.Sprint("page ", s.page.Number),
			Asked: q.Text.String(), Answer: q.Options[s.script.question.rightOption()].Text.String(),
		}}
		if first.Option == 0 {
			try.Given = normal(first.Given)
		} else if !first.Told {
			try.Given = q.Options[first.Option-1].Text.String()
		}
		tries = append(tries, try)
	}
	return tries
}

// player plays a lesson to its end, once for all the records.
func (g *Grader) player(ctx context.Context, lesson *Lesson) (*Player, error) {
	if player, ok := g.players[lesson]; ok {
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
		g.players = map[*Lesson]*Player{}
	}
	g.players[lesson] = player
	return player, nil
}
