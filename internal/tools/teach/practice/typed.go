package practice

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// This file reads actions as people type them. It takes whatever has one meaning on the stack as it stands,
// and asks about the rest. It never looks at gold, which would give answers away.

// synonyms has what people type for a command, or for the first word of an action.
var synonyms = map[string]string{
	"s": shift, "sh": shift, "r": reduce, "re": reduce, "red": reduce, "f": finish, "done": finish, "accept": finish,
	"a": "attach", "m": "modify", "pj": "project", "proj": "project", "nt": "open",
	"h": hint, "u": undo, "back": undo, "n": "next", "skip": "next", "prev": "previous", "q": "quit", "exit": "quit", "?": "help",
}

func verbOf(word string) string {
	return cmp.Or(synonyms[strings.ToLower(word)], strings.ToLower(word))
}

// verbs are the words that can start a later action on a line.
const verbs = `shift|sh?|reduce|red?|r|f|finish|unary|project|open|nt|attach|modify|[lr]a|(?:left|right)(?:arc)?`

var (
	numbering   = regexp.MustCompile(`^\d+[.):]\s+`)
	gaps        = regexp.MustCompile(`(?i)[\s,;]+(?:(?:and |then )\s*)*`)
	arrow       = regexp.MustCompile(`-+>|→|⟶|=>|::=|<-+|←`)
	startsVerb  = regexp.MustCompile(`(?i)^(?:(?:` + verbs + `)(?:$|[\s,;(_-])|\S+\s*(?:` + arrow.String() + `))`)
	typedShift  = regexp.MustCompile(`(?i)^(shift|sh|s)(?:[\s(:-]+(.*?)\)?)?$`)
	typedReduce = regexp.MustCompile(`(?i)^r(?:e(?:d(?:u(?:ce?)?)?)?)?(?:[\s(:_]+|-|$)`)
	labelAndN   = regexp.MustCompile(`^(.*?\D)[-_/]?(\d+)$`)
)

// readFirst returns the first of the actions on a line, and the rest of the line. The longest reading wins,
// so that the s of "r s 2" is a label.
func (a *attempt) readFirst(line string) (action, rest string, err error) {
	const mostWords = 100 // in one action
	stack := a.path.State(len(a.taken))
	cuts := gaps.FindAllStringIndex(line, mostWords)
	if len(cuts) < mostWords {
		cuts = append(cuts, []int{len(line), len(line)})
	}
	err = a.notation.guide().misspelt()
	for _, cut := range slices.Backward(cuts) {
		first, rest := line[:cut[0]], line[cut[1]:]
		if rest != "" && !startsVerb.MatchString(rest) {
			continue
		}
		action, failure := a.readOne(first, stack)
		if bare, stopped := strings.CutSuffix(first, "."); failure != nil && stopped {
			action, failure = a.readOne(bare, stack)
		}
		if failure == nil {
			return action, rest, nil
		}
		if rest == "" || strings.Contains(first, " ") {
			err = failure
		}
	}
	return "", line, err
}

func (a *attempt) readOne(typed string, state contract.State) (string, error) {
	parts := typedShift.FindStringSubmatch(typed)
	if parts == nil || arrow.MatchString(typed) {
		return a.read(typed, state.Stack)
	}
	queue, word := a.tokens()[state.Next:], parts[2]
	switch {
	case word == "" || len(queue) > 0 && (strings.EqualFold(word, queue[0].Word) || strings.EqualFold(unquoted(word), queue[0].Word)):
		return shift, nil
	case len(parts[1]) == 1:
		return a.read(typed, state.Stack) // it may be the label S
	case len(queue) == 0:
		return "", errors.New("no word is left to shift")
	}
	return "", fmt.Errorf("shift takes just the next word, which is “%s”. Type shift if you mean that", queue[0].Word)
}

func unquoted(word string) string { return strings.Trim(word, "\"'“”‘’") }

// wordsOf cuts text at spaces, brackets and commas, as in reduce(VP,2).
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`()[],"“”`, r) })
}

// A reductionReader reads a phrase's label, with the number of its children or a list of them.
type reductionReader struct {
	labels []string
	stack  []*contract.Node
	tokens []trees.Token
}

var errNoReduction = errors.New("the actions are shift and reduce LABEL N: reduce NP 2 makes an NP of the top two items")

// read gives any label that it found even with an error.
func (r reductionReader) read(typed string) (reduction, error) {
	text := typedReduce.ReplaceAllString(typed, "")
	if sides := arrow.Split(text, 2); len(sides) == 2 {
		return r.either(sides[0], sides[1], sides[1], sides[0])
	}
	words := wordsOf(text)
	if parts := labelAndN.FindStringSubmatch(text); len(words) == 1 && parts != nil && !slices.Contains(r.labels, text) {
		words = parts[1:]
	}
	isBracket := strings.HasPrefix(text, "(") || strings.HasPrefix(text, "[")
	link := slices.IndexFunc(words, func(word string) bool { return word == "to" || word == "into" || word == "as" })
	switch last := len(words) - 1; {
	case last < 0, text == typed && !isBracket && (!slices.Contains(r.labels, words[0]) || last > 0 && count(words[1:]) == 0):
		return reduction{}, errNoReduction
	case link >= 0 && link == last-1:
		return r.either(words[0], strings.Join(words[1:], " "), words[last], strings.Join(words[:link], " "))
	case last > 0 && count(words[:last]) > 0:
		return r.phrase(words[last], words[0])
	}
	return r.phrase(words[0], strings.Join(words[1:], " "))
}

// either tries two readings of a label and its children. If neither fits, it asks about the likelier.
func (r reductionReader) either(label, children, otherLabel, otherChildren string) (reduction, error) {
	first, err := r.phrase(label, children)
	if other, failure := r.phrase(otherLabel, otherChildren); err != nil && (failure == nil || first.label == "" && other.label != "") {
		return other, failure
	}
	return first, err
}

func (r reductionReader) phrase(name, children string) (reduction, error) {
	name = strings.Join(wordsOf(name), " ")
	label, known := among(r.labels, name)
	words := wordsOf(children)
	items := cmp.Or(r.match(strings.Fields(children)), r.match(words))
	_, notNumber := strconv.Atoi(strings.Join(words, " "))
	switch {
	case name == "" || notNumber == nil && count(words) == 0:
		return reduction{}, errNoReduction
	case !known:
		return reduction{}, fmt.Errorf("no phrase is labelled %.40s. Tab lists the labels", name)
	case notNumber == nil || items == 0 && count(words) > 0:
		return reduction{label, count(words)}, nil
	case items > 0 || len(words) == 0 && len(r.stack) < 2:
		return reduction{label, max(items, 1)}, nil
	case len(words) == 0:
		const format = "how many items does the %s take? Type reduce %[1]s N, where N is from 1 to %d"
		return reduction{label: label}, fmt.Errorf(format, label, len(r.stack))
	}
	var top []string
	for _, item := range r.stack[max(0, len(r.stack)-max(len(words), 3)):] {
		top = append(top, cmp.Or(item.Word, item.Label))
	}
	const format = "the stack ends with “%s”, and not with “%.40s”. Name its top items, or type reduce %s N"
	return reduction{label: label}, fmt.Errorf(format, strings.Join(top, " "), strings.TrimSpace(children), label)
}

// count returns the number that some words give, as in "2" or "two items", or else 0.
func count(words []string) int {
	if len(words) != 1 && (len(words) != 2 || !strings.HasPrefix(words[1], "item")) {
		return 0
	}
	number, _ := strconv.Atoi(words[0])
	return max(number, 1+slices.Index(strings.Fields("one two three four five six seven eight nine"), strings.ToLower(words[0])))
}

// match returns how many of the top items some names stand for, each by its label or by its words, or else 0.
func (r reductionReader) match(names []string) int {
	for i, item := range slices.Backward(r.stack) {
		rest := len(names) - item.Len()
		switch {
		case len(names) == 0:
			return 0
		case strings.EqualFold(names[len(names)-1], item.Label):
			names = names[:len(names)-1]
		case rest >= 0 && slices.EqualFunc(names[rest:], trees.Words(r.tokens[item.Start:item.End]), strings.EqualFold):
			names = names[:rest]
		default:
			return 0
		}
		if len(names) == 0 {
			return len(r.stack) - i
		}
	}
	return 0
}

// among returns the name that some text spells, in another case if need be.
func among(names []string, typed string) (string, bool) {
	at := slices.Index(names, typed)
	if at < 0 {
		at = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, typed) })
	}
	if at < 0 {
		return "", false
	}
	return names[at], true
}

// beginning returns the names that start with some text, in any case.
func beginning(names []string, typed string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !strings.HasPrefix(strings.ToLower(name), strings.ToLower(typed))
	})
}
