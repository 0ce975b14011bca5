package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A sense is one meaning of one word, as the manual page wndb(5) describes it.
type sense struct {
	lemma  string // a phrase has _ between its words
	part   string // noun, verb, adj or adv
	file   int    // its broad kind, by lexnames(5): 5 is animals, for one
	frames []int  // the patterns in which a verb is used, by wninput(5)
	uses   int    // in the texts that WordNet's makers tagged
}

// A wordNet is what is read of the database.
type wordNet struct {
	senses    []sense
	examples  []string                       // of verbs and adverbs, which are mostly whole sentences
	irregular map[string]map[string][]string // by part of speech and lemma
}

var parts = []string{"verb", "adv", "noun", "adj"}

func readWordNet(folder string) (*wordNet, error) {
	w := &wordNet{irregular: map[string]map[string][]string{}}
	uses, seen := map[string]int{}, map[string]bool{}
	err := eachLine(filepath.Join(folder, "cntlist.rev"), func(f []string, _ string) {
		key := strings.Split(strings.Replace(f[0], "%5", "%3", 1), ":") // 5 is a kind of adjective
		uses[strings.Join(key[:3], ":")] += number(f[2], 10)
	})
	if err != nil {
		return nil, err
	}
	for _, part := range parts {
		w.irregular[part] = map[string][]string{}
		err := eachLine(filepath.Join(folder, part+".exc"), func(f []string, _ string) {
			for _, lemma := range f[1:] {
				w.irregular[part][lemma] = append(w.irregular[part][lemma], f[0])
			}
		})
		if err != nil {
			return nil, err
		}
		err = eachLine(filepath.Join(folder, "data."+part), func(f []string, gloss string) {
			w.addSynset(part, f, uses)
			for _, match := range quoted.FindAllStringSubmatch(gloss, -1) {
				if example := strings.TrimSpace(match[1]); example != "" && !seen[example] && (part == "verb" || part == "adv") {
					seen[example], w.examples = true, append(w.examples, example)
				}
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return w, nil
}

var quoted = regexp.MustCompile(`"([^"]+)"`)

// addSynset reads these fields: offset, file, type, a count and its words, a count and its pointers, a count and its frames.
func (w *wordNet) addSynset(part string, f []string, uses map[string]int) {
	words := number(f[3], 16)
	pointers := f[4+2*words:]
	frames := pointers[1+4*number(pointers[0], 10):]
	for i := range words {
		s := sense{part: part, file: number(f[1], 10)}
		s.lemma, _, _ = strings.Cut(f[4+2*i], "(") // an adjective may have a note
		kind := 1 + slices.Index([]string{"noun", "verb", "adj", "adv"}, part)
		s.uses = uses[fmt.Sprintf("%s%%%d:%02d:%02d", strings.ToLower(s.lemma), kind, s.file, number(f[5+2*i], 16))]
		for k := 1; k+2 < len(frames); k += 3 {
			if word := number(frames[k+2], 16); word == 0 || word == i+1 {
				s.frames = append(s.frames, number(frames[k+1], 10))
			}
		}
		w.senses = append(w.senses, s)
	}
}

// eachLine gives visit the fields of each line, and its gloss. The licence's lines start with a space.
func eachLine(path string, visit func(fields []string, gloss string)) error {
	text, err := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		if start, gloss, _ := strings.Cut(line, "|"); line[0] != ' ' {
			visit(strings.Fields(start), gloss)
		}
	}
	return err
}

func number(text string, base int) int {
	n, _ := strconv.ParseInt(text, base, 0)
	return int(n)
}
