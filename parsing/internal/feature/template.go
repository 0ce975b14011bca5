// Package feature turns a parser state into the perceptron's feature keys, as
// a list of templates says, and turns a key back into words.
//
// A template joins atoms, and an atom is a slot and one of its attributes:
//
//	s0.word·q0.tag     the head word of the stack's top, and the next word's tag
//	s1.right.cat       the category of the right child of the item under it
package feature

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

//go:embed *.templates
var builtIn embed.FS

// BuiltIn returns the text of the template list "default" or "zpar", or of the one that is named after a dependency parser.
func BuiltIn(name string) (text string, ok bool) {
	data, err := builtIn.ReadFile(name + ".templates")
	return string(data), err == nil
}

// Syntax explains a template file, in comments that can head one.
const Syntax = `# Feature templates, one a line. Each is paired with every action.
# A template joins atoms with · or spaces. "bias" alone fires in every state.
# An atom is SLOT.ATTRIBUTE, with any STEPs between: s0.word, s1.right.left.cat
#   SLOT       s0 to s7 down the stack; q0 to q7 along the queue
#   STEP       left, right, unary: a child
#              leftdep, rightdep: that child, only if it is not the head
#              first, last: an edge word; before, after: the word outside that edge
#   ATTRIBUTE  word, tag, suffix, shape: of the head word
#              label: a phrase's label, with its *; the same for all words
#              cat: a phrase's label, or a word's tag
#              length: words in the span; children: of the phrase so far
#              punct: commas, colons, conjunctions, open quotes and brackets in the span
`

// ArcSyntax follows Syntax for a dependency parser.
const ArcSyntax = `# In a dependency parser an item is a word with its dependents, and there are also:
#   STEP       head: its head, once it has one
#              l1, l2: its leftmost dependent, and the next; r1, r2: the same from the right
#   ATTRIBUTE  rel: its relation to its head; distance: in words, to the next item or the queue
#              lefts, rights: how many dependents it has on that side
#              leftrels, rightrels: which of the 36 commonest relations those have
`

// A step leads from one node to another.
type step uint8

const (
	stepLeft step = iota
	stepRight
	stepUnary
	stepLeftDependent
	stepRightDependent
	stepFirst
	stepLast
	stepBefore
	stepAfter
	stepHead
	stepLeftmost
	stepSecondLeftmost
	stepRightmost
	stepSecondRightmost
)

var stepNames = []string{"left", "right", "unary", "leftdep", "rightdep", "first", "last", "before", "after", "head", "l1", "l2", "r1", "r2"}

// An atom reads one value from a state.
type atom struct {
	queue     bool // the slot is in the queue, not on the stack
	depth     int
	path      []step
	attribute attribute
}

// A Template is a named conjunction of atoms.
type Template struct {
	Name  string
	where string // file and line, for errors
	atoms []atom
}

const (
	bias         = "bias"
	templateBits = 9
)

var (
	separator = regexp.MustCompile(`[·+\s\pZ]+`)
	slotName  = regexp.MustCompile(`^[sq][0-7]$`)
)

// Parse reads a template file. Errors name the file and the line.
func Parse(text, file string) ([]Template, error) {
	var templates []Template
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "#")
		names := slices.DeleteFunc(separator.Split(line, -1), func(name string) bool { return name == "" })
		if len(names) == 0 {
			continue
		}
		template := Template{Name: strings.Join(names, "·"), where: fmt.Sprintf("%s:%d", file, i+1)}
		if template.Name == bias {
			names = nil
		}
		for _, name := range names {
			a, err := parseAtom(name)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", template.where, err)
			}
			template.atoms = append(template.atoms, a)
		}
		if twin := slices.IndexFunc(templates, func(t Template) bool { return t.Name == template.Name }); twin >= 0 {
			return nil, fmt.Errorf("%s: %s is already at %s", template.where, template.Name, templates[twin].where)
		}
		if templates = append(templates, template); len(templates) >= 1<<templateBits {
			return nil, fmt.Errorf("%s: the limit is %d templates", template.where, 1<<templateBits-1)
		}
	}
	if len(templates) == 0 {
		return nil, fmt.Errorf("%s: no templates; `beamscope info --templates` prints a list to start from", file)
	}
	return templates, nil
}

func parseAtom(name string) (atom, error) {
	parts := strings.Split(name, ".")
	if len(parts) < 2 || !slotName.MatchString(parts[0]) {
		return atom{}, fmt.Errorf("%q is not an atom: start with s0 to s7 or q0 to q7 and end with an attribute, as in s0.word", name)
	}
	last := parts[len(parts)-1]
	index := slices.Index(attributeNames, last)
	if index < 0 {
		return atom{}, fmt.Errorf("%s: no attribute %q; use one of %s", name, last, strings.Join(attributeNames, ", "))
	}
	a := atom{queue: parts[0][0] == 'q', depth: int(parts[0][1] - '0'), attribute: attribute(index)}
	for _, part := range parts[1 : len(parts)-1] {
		index := slices.Index(stepNames, part)
		if index < 0 {
			return atom{}, fmt.Errorf("%s: no step %q; use one of %s", name, part, strings.Join(stepNames, ", "))
		}
		a.path = append(a.path, step(index))
	}
	return a, nil
}
