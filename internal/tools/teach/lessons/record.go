package lessons

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/lists"
	"github.com/beamscope/beamscope/internal/tools/teach/homework"
	"github.com/beamscope/beamscope/parsing"
	"github.com/beamscope/beamscope/sessions"
)

// Format is that of a record of lessons.
var Format = homework.Format{Name: "lessons", Version: 1}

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
	// ModelHash is set if the lesson was begun with another model than the record was.
	ModelHash string `json:"model_sha256,omitempty"`
}

// fingerprint tells lessons apart, and versions of one.
func fingerprint(text string) string { return homework.Fingerprint(strings.TrimSpace(text)) }

func (c content) indexOf(lesson *Lesson) int {
	return slices.IndexFunc(c.Lessons, func(w work) bool { return fingerprint(w.Text) == fingerprint(lesson.File) })
}

// modelHash returns the hash of the model that a lesson was played with: this very text, or else the latest with its title.
func (c content) modelHash(lesson *Lesson) string {
	if at := c.indexOf(lesson); at >= 0 {
		return cmp.Or(c.Lessons[at].ModelHash, c.ModelHash)
	}
	for _, w := range slices.Backward(c.Lessons) {
		if w.Title == lesson.Title {
			return cmp.Or(w.ModelHash, c.ModelHash)
		}
	}
	return ""
}

// answers returns a record's tries at a lesson's questions. A teacher may mend a lesson after handing it out,
// so a question with no tries under this very text takes those of the latest other text that asks it.
func (c content) answers(lesson *Lesson) (log []Entry) {
	if at := c.indexOf(lesson); at >= 0 {
		log = slices.Clone(c.Lessons[at].Answers)
	}
	asked := questionsIn(lesson.File)
	for _, w := range slices.Backward(c.Lessons) {
		old, answered := questionsIn(w.Text), slices.Clone(log)
		pairs := pairQuestions(old, asked, w.Title == lesson.Title)
		for _, entry := range w.Answers {
			page, paired := pairs[entry.Page]
			if !paired || slices.ContainsFunc(answered, func(e Entry) bool { return e.Page == page }) {
				continue
			}
			if number, err := strconv.Atoi(strings.TrimRight(entry.Answer, ".)")); err == nil && asked[page].kind == Choice {
				entry.Answer = strconv.Itoa(asked[page].choiceFor(old[entry.Page], number))
			}
			entry.Page = page
			log = append(log, entry)
		}
	}
	return log
}

// A wording is what tells a page's question from others, in the words of the file.
type wording struct {
	heading, text string
	kind          Kind
	answers       []string // its options, or its goal
}

// questionsIn returns a lesson's questions by page. It does not Read the lesson, since a record
// may hold a text with commands or panes that this program lacks.
func questionsIn(text string) map[int]*wording {
	questions, page, heading := map[int]*wording{}, 0, ""
	for r := (&reader{lines: strings.Split(text, "\n")}); r.line < len(r.lines); {
		r.line++
		parts := marked.FindStringSubmatch(strings.TrimRight(r.lines[r.line-1], " \t\r"))
		if parts == nil {
			continue
		}
		switch mark, rest, q := strings.TrimSpace(parts[1]), parts[2], questions[page]; {
		case mark == "##":
			page, heading = page+1, rest
		case mark == "?":
			questions[page] = &wording{heading: heading, text: normal(r.gather(rest, isIndented))}
		case q == nil:
		case mark == "@" && strings.HasPrefix(rest, "goal"):
			q.kind, q.answers = Task, []string{rest}
		case mark == "=":
			q.kind, q.answers = Typed, append(q.answers, normal(rest))
		case mark == "+" || mark == "-":
			q.answers = append(q.answers, normal(rest))
		}
	}
	return questions
}

// pairQuestions returns the page that asks each old question now. The surest signs go first,
// and a lesson of another title needs the surest.
func pairQuestions(old, now map[int]*wording, sameTitle bool) map[int]int {
	sameAnswers := func(a, b *wording) bool { return slices.Equal(sorted(a.answers), sorted(b.answers)) }
	signs := []func(a, b *wording) bool{
		func(a, b *wording) bool { return a.text == b.text && a.heading == b.heading && sameAnswers(a, b) },
		func(a, b *wording) bool { return a.text == b.text && a.heading == b.heading },
		func(a, b *wording) bool { return a.text == b.text && sameAnswers(a, b) },
		func(a, b *wording) bool { return a.text == b.text },
		func(a, b *wording) bool { return a.heading == b.heading && sameAnswers(a, b) },
		func(a, b *wording) bool { return a.heading == b.heading },
	}
	if !sameTitle {
		signs = signs[:1]
	}
	pairs, free := map[int]int{}, slices.Sorted(maps.Keys(now))
	for _, same := range signs {
		for _, page := range slices.Sorted(maps.Keys(old)) {
			at := slices.IndexFunc(free, func(other int) bool { return old[page].kind == now[other].kind && same(old[page], now[other]) })
			if pairs[page] == 0 && at >= 0 {
				pairs[page] = free[at]
				free = slices.Delete(free, at, at+1)
			}
		}
	}
	return pairs
}

// choiceFor returns the number that an old choice has now, or 0 if it is gone.
// The choices that were reworded are taken to have kept their order.
func (w *wording) choiceFor(old *wording, number int) int {
	if number < 1 || number > len(old.answers) {
		return 0
	}
	chosen := old.answers[number-1]
	gone, fresh := lists.Without(old.answers, w.answers), lists.Without(w.answers, old.answers)
	if at := slices.Index(gone, chosen); at >= 0 && len(gone) == len(fresh) {
		chosen = fresh[at]
	}
	return slices.Index(w.answers, chosen) + 1
}

// A Record is the file that keeps a student's answers, to any number of lessons.
type Record struct{ *homework.File[content] }

// OpenRecord reads a record to add to, or starts one. It saves it, so that a bad path fails before any work.
func OpenRecord(path, name string) (*Record, error) {
	file, err := homework.Open[content](path, Format)
	if err != nil {
		return nil, err
	}
	c := &file.Content
	if err := file.Sign(&c.Name, name); err != nil {
		return nil, err
	}
	c.Version, c.Lessons = Format.Version, append([]work{}, c.Lessons...)
	return &Record{file}, file.Save()
}

// ModelFor returns the model to play a lesson with. A lesson that has been begun goes on with the tagger that it had.
func (r *Record) ModelFor(lesson *Lesson, model *parsing.Model) *parsing.Model {
	if r.Content.indexOf(lesson) >= 0 {
		model, _ = model.As(r.Content.modelHash(lesson))
	}
	return model
}

// Follow gives a player the answers that the record has for its lesson, and saves each new one.
// It comes before any page is opened.
func (r *Record) Follow(p *Player) {
	c := &r.Content
	hash := p.session.Model().Hash()
	c.ModelHash = cmp.Or(c.ModelHash, hash)
	at := c.indexOf(p.lesson)
	if at < 0 {
		begun := work{Title: p.lesson.Title, Text: p.lesson.File, Answers: []Entry{}}
		if hash != c.ModelHash {
			begun.ModelHash = hash
		}
		at, c.Lessons = len(c.Lessons), append(c.Lessons, begun)
	}
	p.log = c.answers(p.lesson)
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
		place := Place{Answered: []int{}}
		for _, entry := range r.Content.answers(lesson) {
			place.Page, place.Answered = entry.Page, append(place.Answered, entry.Page)
		}
		if len(place.Answered) > 0 && len(place.skipped(lesson)) == 0 {
			place.Page, place.Done = 0, true
		}
		progress.places[lesson.Name] = place
	}
	return progress
}

// A Grader judges the answers in records again, with a grade for each lesson that was set.
type Grader struct {
	Config     sessions.Config // for the lessons' sessions
	Assignment []*Lesson
	Warn       func(string)

	players map[playing]*Player // each with every page prepared
}

// A playing is a lesson, and the hash of the model that it is played with.
type playing struct {
	lesson *Lesson
	model  string
}

// Columns implements homework.Grader.
func (g *Grader) Columns() []string {
	return strings.Fields("name file lesson score points questions answered right wrong told missing text error")
}

// Grade implements homework.Grader.
func (g *Grader) Grade(ctx context.Context, path string) (grades []homework.Grade, _ error) {
	file, err := homework.Read[content](path, Format)
	if err != nil {
		return nil, err
	}
	record := file.Content
	warned := false
	for _, lesson := range g.Assignment {
		hash := record.modelHash(lesson)
		model, found := g.Config.Model.As(hash)
		if hash != "" && !found && !warned {
			g.Warn(path + ": it was made with another --model, whose answers may differ")
			warned = true
		}
		player, err := g.player(ctx, lesson, model)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		log := record.answers(lesson)
		if record.indexOf(lesson) < 0 && log == nil {
			g.Warn(fmt.Sprintf("%s: it has no work on “%s”", path, lesson.Title))
		} else if record.indexOf(lesson) < 0 {
			const format = "%s: it answers another text of “%s”, and is graded question by question on the assignment's"
			g.Warn(fmt.Sprintf(format, path, lesson.Title))
		}
		t := player.tally(ctx, log)
		grade := homework.NewGrade(t.Percent(), map[string]int{
			"points": t.Points, "questions": t.Questions, "answered": t.Answered, "right": t.Right,
			"wrong": t.Wrong, "told": t.Told, "missing": t.Questions - t.Answered,
		}, slices.Values(player.firstTries(ctx, log)))
		grade.Cells["name"], grade.Cells["lesson"], grade.Cells["text"] = record.Name, lesson.Title, fingerprint(lesson.File)
		grades = append(grades, grade)
	}
	return grades, nil
}

func (p *Player) firstTries(ctx context.Context, log []Entry) (tries []homework.Try) {
	for _, s := range p.stages {
		replies := p.replies(ctx, s, log)
		if replies == nil {
			continue
		}
		q, first := s.page.Question, replies[0]
		try := homework.Try{Right: first.Right, Item: homework.Item{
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
func (g *Grader) player(ctx context.Context, lesson *Lesson, model *parsing.Model) (*Player, error) {
	key, config := playing{lesson, model.Hash()}, g.Config
	config.Model = model
	if player, ok := g.players[key]; ok {
		return player, nil
	}
	player, err := Start(ctx, lesson, config)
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
		g.players = map[playing]*Player{}
	}
	g.players[key] = player
	return player, nil
}
