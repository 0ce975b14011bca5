// Package outside is an outside parser for tests. It is written from the manual's page on the
// protocol, and shares no code with package external. It exits if beamscope breaks that protocol.
package outside

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"hash/fnv"
	"io"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

// Labels are those that the scorer declares.
var Labels = []string{"S", "NP", "VP", "PP"}

// Score is what one part gives an action after some others. It is arbitrary, but repeats.
func Score(words, history []string, part int, action string) float32 {
	hash := fnv.New32a()
	fmt.Fprint(hash, part, action, history, words)
	return -float32(hash.Sum32()>>8%1024) / 256
}

type request struct {
	ID      int
	Request string
	Actions []string
	State   int
	Words   []string
	Hide    *struct {
		Position int
		What     string
	}
	States []struct {
		State, Parent int
		Action        string
	}
	Forget    []int
	Sentences []struct{ Words, Tags []string }
}

type answer struct {
	ID          int            `json:"id"`
	Protocol    int            `json:"protocol,omitempty"`
	Name        string         `json:"name,omitempty"`
	Version     string         `json:"version,omitempty"`
	System      string         `json:"system,omitempty"`
	Labels      []string       `json:"labels,omitempty"`
	MaxUnaries  int            `json:"max_unaries,omitempty"`
	MaxOpen     int            `json:"max_open,omitempty"`
	Parts       []string       `json:"parts,omitempty"`
	Abilities   []string       `json:"abilities,omitempty"`
	Scores      [][][]*float32 `json:"scores,omitempty"`
	Tags        []string       `json:"tags,omitempty"`
	Trees       []string       `json:"trees,omitempty"`
	Batch       int            `json:"batch,omitempty"`
	TagColumn   string         `json:"tag_column,omitempty"`
	IgnoresTags bool           `json:"ignores_tags,omitempty"`
}

type state struct{ words, history []string }

type scorer struct {
	system, parts, abilities, version, bar string
	fault, faultOn, faultWord              string
	tags, tagColumn                        string
	batch                                  int
	ignoresTags                            bool
	actions                                []string
	states                                 map[int]state
}

// Main serves standard input and output, as its arguments say.
func Main(args []string) {
	s := scorer{states: map[int]state{}}
	flags := flag.NewFlagSet("outside", flag.ExitOnError)
	flags.StringVar(&s.system, "system", "in-order", "the transition system, or trees")
	flags.StringVar(&s.tags, "tags", "", "the tags that it knows, with commas between")
	flags.StringVar(&s.tagColumn, "tag-column", "", "the column of CoNLL-U that has them")
	flags.IntVar(&s.batch, "batch", 0, "the most sentences to take at once")
	flags.BoolVar(&s.ignoresTags, "ignores-tags", false, "tag each word by its last letter")
	flags.StringVar(&s.parts, "parts", "", "the names of the parts, with commas between")
	flags.StringVar(&s.abilities, "abilities", "", "the abilities, with commas between")
	flags.StringVar(&s.version, "version", "", "the version")
	flags.StringVar(&s.bar, "bar", "", "bar each action that has this text in its name")
	flags.StringVar(&s.fault, "fault", "", "what to do wrong")
	flags.StringVar(&s.faultOn, "on", "score", "the kind of request at which to do it")
	flags.StringVar(&s.faultWord, "word", "", "do it only once a sentence has had this word")
	record := flags.String("log", "", "a file to append the process's id and its requests to")
	_ = flags.Parse(args) // it exits on an error
	log.SetFlags(0)
	requests := io.Reader(os.Stdin)
	if *record != "" {
		file, err := os.OpenFile(*record, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
		check(err)
		fmt.Fprintln(file, os.Getpid())
		requests = io.TeeReader(requests, file)
	}
	lines := bufio.NewScanner(requests)
	lines.Buffer(nil, 1<<30)
	for lines.Scan() {
		var r request
		check(json.Unmarshal(lines.Bytes(), &r))
		text, err := json.Marshal(s.answer(r))
		check(err)
		if slices.Contains(r.Words, s.faultWord) || len(r.Sentences) > 0 && slices.Contains(r.Sentences[0].Words, s.faultWord) {
			s.faultWord = ""
		}
		if s.fault != "" && r.Request == s.faultOn && s.faultWord == "" {
			text = []byte(misbehave(s.fault, lines.Text(), string(text)))
		}
		fmt.Printf("%s\n", text)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func list(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' })
}

func (s *scorer) answer(r request) answer {
	for _, number := range r.Forget {
		s.state(number)
		delete(s.states, number)
	}
	a := answer{ID: r.ID}
	switch r.Request {
	case "hello":
		a.Protocol, a.Name, a.Version, a.System, a.Labels = 1, "outside", s.version, s.system, Labels
		a.MaxUnaries, a.MaxOpen, a.Parts, a.Abilities = 2, 8, list(s.parts), list(s.abilities)
		a.Tags, a.TagColumn, a.Batch, a.IgnoresTags = list(s.tags), s.tagColumn, s.batch, s.ignoresTags
		if s.system == "trees" {
			a.Labels, a.MaxUnaries, a.MaxOpen = nil, 0, 0
		}
	case "parse":
		for _, sentence := range r.Sentences {
			a.Trees = append(a.Trees, s.tree(sentence.Words, sentence.Tags))
		}
	case "actions":
		s.actions = r.Actions
	case "sentence":
		words := slices.Clone(r.Words)
		if r.Hide != nil {
			words[r.Hide.Position] = "hidden " + r.Hide.What
		}
		a.Scores = append(a.Scores, s.keep(r.State, state{words: words}))
	case "score":
		for _, next := range r.States {
			parent := s.state(next.Parent)
			history := append(slices.Clip(parent.history), next.Action)
			a.Scores = append(a.Scores, s.keep(next.State, state{parent.words, history}))
		}
	case "tag":
		a.Tags = slices.Repeat([]string{"OWN"}, len(r.Words))
	}
	return a
}

// tree puts an NP over the words before the first verb, and a VP over the rest. It changes the word "typo".
func (s *scorer) tree(words, tags []string) string {
	phrases := []string{"(NP"}
	for i, word := range words {
		tag := tags[i]
		if s.ignoresTags {
			tag = map[bool]string{true: "NNS", false: "VBP"}[strings.HasSuffix(word, "s")]
		}
		if i > 0 && tag[0] == 'V' && len(phrases) == 1 {
			phrases = append(phrases, "(VP")
		}
		phrases[len(phrases)-1] += fmt.Sprintf(" (%s %s)", tag, strings.Replace(word, "typo", "type", 1))
	}
	return "(S " + strings.Join(phrases, ") ") + "))"
}

func (s *scorer) state(number int) state {
	found, ok := s.states[number]
	if !ok {
		log.Fatalf("state %d is not held", number)
	}
	return found
}

func (s *scorer) keep(number int, at state) (rows [][]*float32) {
	if _, held := s.states[number]; held {
		log.Fatalf("state %d is held already", number)
	}
	s.states[number] = at
	for part := range max(1, len(list(s.parts))) {
		row := make([]*float32, len(s.actions))
		for i, action := range s.actions {
			if s.bar == "" || !strings.Contains(action, s.bar) {
				row[i] = new(Score(at.words, at.history, part, action))
			}
		}
		rows = append(rows, row)
	}
	return rows
}

// misbehave returns what to write in place of the right answer, if it returns at all.
func misbehave(fault, request, right string) string {
	log.Printf("about to \x1b[2J%s", fault)
	before, after, _ := strings.Cut(right, "[[[")
	_, afterFirst, _ := strings.Cut(after, ",")
	switch fault {
	case "exit":
		os.Exit(3)
	case "hang":
		time.Sleep(time.Hour)
	case "dawdle":
		time.Sleep(200 * time.Millisecond)
		return right
	case "echo":
		return request
	case "flood", "flood-lines":
		text := strings.Repeat(map[string]string{"flood": "yy", "flood-lines": "y\n"}[fault], 1<<15)
		for {
			fmt.Print(text)
		}
	case "chatter":
		return "loading the model\n" + right
	case "repeat":
		return right + "\n" + right
	case "short":
		if before, _, ok := strings.Cut(right, `"trees":`); ok {
			return before + `"trees":[]}`
		}
		return before + "[[[" + afterFirst
	}
	return before + "[[[" + fault + "," + afterFirst // such as NaN
}
