package trees

import (
	"cmp"
	"strings"
)

// noBreakSpace joins the parts of a word that holds a space, such as "7 3/8".
const noBreakSpace = "\u00a0"

var (
	escaper = strings.NewReplacer("(", "-LRB-", ")", "-RRB-",
		" ", noBreakSpace, "\t", noBreakSpace, "\n", noBreakSpace, "\r", noBreakSpace, "\v", noBreakSpace, "\f", noBreakSpace)
	unescaper = strings.NewReplacer("-LRB-", "(", "-RRB-", ")")
)

// Escape returns word as bracket files spell it: "f(x)" is "f-LRB-x-RRB-", and
// a space is a no-break space.
func Escape(word string) string { return escaper.Replace(word) }

// Unescape returns the plain text of a word from a bracket file.
func Unescape(word string) string {
	if !strings.Contains(word, "RB-") {
		return word
	}
	return unescaper.Replace(word)
}

// String returns t in brackets, on one line. A word with no tag is tagged XX.
func (t *Tree) String() string {
	var text strings.Builder
	t.write(&text)
	return text.String()
}

func (t *Tree) write(text *strings.Builder) {
	text.WriteByte('(')
	text.WriteString(Escape(cmp.Or(t.Label, noTag)))
	if t.IsLeaf() {
		text.WriteByte(' ')
		text.WriteString(Escape(t.Word))
	}
	for _, child := range t.Children {
		text.WriteByte(' ')
		child.write(text)
	}
	text.WriteByte(')')
}
