package gloss

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

// Feature says what is true of a state in which a feature fires. For s0.cat·q0.tag = NP·IN that
// is "the top of the stack is a noun phrase, and the next word is a preposition".
func Feature(template, value string) string {
	if template == "bias" {
		return "the parser is in any state at all"
	}
	atoms := strings.Split(template, "·")
	values := strings.SplitN(value, "·", len(atoms))
	var clauses []string
	var last place
	var subject string // the slot that the last clause about a whole slot was about
	for i, atom := range atoms {
		parts := atomPattern.FindStringSubmatch(atom)
		if parts == nil || len(values) < len(atoms) {
			return input(template, value)
		}
		slot, path := parts[1]+parts[2], parts[3]
		at := placeOf(slot, path, slot == subject)
		if path == "" {
			subject = slot
		} else if slot != subject {
			subject = "" // "its" would no longer be clear
		}
		switch said := at.predicate(parts[4], values[i]); {
		case at != last:
			clauses = append(clauses, at.name+" "+said)
		case values[i] != absent: // that has been said
			clauses[len(clauses)-1] += " and " + said
		}
		last = at
	}
	if end := len(clauses) - 1; end > 0 {
		clauses[end] = "and " + clauses[end]
	}
	return strings.Join(clauses, ", ")
}

// An atom is a slot, any steps from it, and an attribute: s1.right.left.cat.
var atomPattern = regexp.MustCompile(`^([sq])([0-7])((?:\.\w+)*)\.(\w+)$`)

// The values of a place with nothing in it, and of a word with no weights of its own.
const absent, unknown = "∅", "<unk>"

// A place is the node that an atom reads.
type place struct {
	name   string
	isWord bool
}

var ordinals = []string{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}

var steps = map[string]place{
	"left": {"the left child of", false}, "right": {"the right child of", false}, "unary": {"the only child of", false},
	"leftdep": {"the left dependent of", false}, "rightdep": {"the right dependent of", false},
	"first": {"the first word of", true}, "last": {"the last word of", true},
	"before": {"the word before", true}, "after": {"the word after", true},
	"head": {"the head of", true}, "l1": {"the leftmost dependent of", true}, "r1": {"the rightmost dependent of", true},
	"l2": {"the second leftmost dependent of", true}, "r2": {"the second rightmost dependent of", true},
}

// placeOf names the node that some steps lead to from a slot. It says "its" of a slot that has just been named.
func placeOf(slot, path string, named bool) place {
	side, depth := slot[:1], int(slot[1]-'0')
	at := place{"the " + ordinals[depth] + " item on the stack", false}
	switch {
	case side == "s" && depth == 0:
		at.name = "the top of the stack"
	case side == "q" && depth == 0:
		at = place{"the next word", true}
	case side == "q":
		at = place{"the " + ordinals[depth] + " word in the queue", true}
	}
	for i, name := range strings.Split(path, ".")[1:] {
		step, known := steps[name]
		if !known {
			step.name = "the " + name + " of"
		}
		switch owned, isOwned := strings.CutSuffix(step.name, " of"); {
		case i == 0 && named && isOwned:
			step.name = "its " + Bare(owned)
		case i == 0 && named:
			step.name += " it"
		default:
			step.name += " " + at.name
		}
		at = step
	}
	return at
}

// predicate says what an attribute's value tells of the place.
func (p place) predicate(attribute, value string) string {
	if value == absent {
		return "does not exist"
	}
	is, has := "is headed by ", "has a head word that "
	if p.isWord {
		is, has = "is ", ""
	}
	switch {
	case attribute == "word" && value == unknown:
		return is + "a rare word"
	case attribute == "word":
		return is + "“" + value + "”"
	case attribute == "tag":
		return is + Tag(value)
	case attribute == "suffix" && value == unknown:
		return has + "has a rare ending"
	case attribute == "suffix":
		return has + "ends in “" + value + "”"
	case attribute == "shape":
		return has + "is " + shape(value)
	case attribute == "label":
		return "is " + Label(value)
	case attribute == "cat":
		return "is " + Category(value)
	case attribute == "length":
		return "is " + counted(value, "word", "words") + " long"
	case attribute == "children":
		return "has " + counted(value, "child", "children")
	case attribute == "punct":
		return "holds " + punctuation(value)
	case attribute == "rel" && value == "none":
		return "has no head yet"
	case attribute == "rel":
		return "is " + Relation(value)
	case attribute == "distance":
		return "is " + counted(value, "word", "words") + " before the next item"
	case attribute == "lefts" || attribute == "rights":
		return "has " + counted(value, "dependent", "dependents") + " on its " + strings.TrimSuffix(attribute, "s")
	case attribute == "leftrels" || attribute == "rightrels":
		return "has " + prose.List(strings.Split(strings.Replace(value, "none", "nothing", 1), ",")) + " on its " + strings.TrimSuffix(attribute, "rels")
	}
	return fmt.Sprintf("has the %s %s", attribute, value)
}

// counted reads a count such as 1, 5-6 or 21+.
func counted(count, one, many string) string {
	if count == "1" {
		return "1 " + one
	}
	return strings.NewReplacer("-", " to ", "+", " or more").Replace(count) + " " + many
}

// shape reads the runs of a word's characters, such as Xx.
func shape(runs string) string {
	switch runs {
	case "x":
		return "in lower case"
	case "X":
		return "in capitals"
	case "Xx":
		return "capitalized"
	case unknown:
		return "of a rare shape"
	}
	kinds := map[rune]string{'X': "capitals", 'x': "small letters", 'd': "digits", '.': "punctuation"}
	var names []string
	for _, run := range runs {
		names = append(names, kinds[run])
	}
	return "made of " + strings.Join(names, " then ")
}

func punctuation(marks string) string {
	var names []string
	for _, mark := range [][2]string{
		{",", "a comma"}, {":", "a colon or dash"}, {"CC", "a conjunction"},
		{`"`, "an unpaired quote"}, {"(", "an unpaired bracket"},
	} {
		if strings.Contains(marks, mark[0]) {
			names = append(names, mark[1])
		}
	}
	if names == nil {
		return "no comma or other divider"
	}
	return prose.List(names)
}

// input reads a feature that is no template, such as one of a network's inputs, whose name is English already.
func input(name, value string) string {
	label, step, isNode := strings.Cut(value, ", step ")
	switch slash := strings.LastIndex(value, "/"); {
	case value == "":
		return name + " holds"
	case value == "none":
		return "there is no " + name
	case isNode:
		value = Category(label) + ", as it was at step " + step
	case strings.HasSuffix(name, " word") && slash > 0:
		value = "“" + value[:slash] + "”, " + Tag(value[slash+1:])
	case strings.HasSuffix(name, " tag"), strings.HasSuffix(name, " label"):
		value += ", " + Category(value)
	}
	return "the " + name + " is " + value
}
