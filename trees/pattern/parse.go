package pattern

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/beamscope/beamscope/trees"
)

// An Error is a fault in a pattern.
type Error struct {
	Pattern string
	Offset  int // in bytes
	Problem string
}

func (e *Error) Error() string {
	const shown = 24
	before := []rune(e.Pattern[:e.Offset])
	place := fmt.Sprintf("column %d of the pattern", len(before)+1)
	if len(before) > shown {
		before = append([]rune("…"), before[len(before)-shown:]...)
	}
	if text := strings.TrimSpace(string(before)); text != "" {
		place += ", after `" + text + "`"
	}
	return place + ": " + e.Problem
}

// A parser reads this grammar by recursive descent. After a fault it sees no more text.
//
//	pattern     = nodes { ":" nodes }
//	nodes       = node { "|" node }
//	node        = operand [ conditions ]
//	operand     = "(" nodes ")" | description
//	conditions  = conjunction { "|" conjunction }
//	conjunction = condition { [ "&" ] condition }
//	condition   = ( "!" | "?" ) condition | "[" conditions "]" | "(" conditions ")"
//	            | relation operand | "<..." "{" nodes { ";" nodes } "}"
//	description = ( "=" | "~" ) name | [ "!" ] label { "|" label } [ "=" name ]
type parser struct {
	*Pattern
	rest     string
	fault    *Error
	known    map[string]bool // the names that can be referred to here
	referred map[string]int  // the slot of each name that is referred to
}

const bare = `[^\s\pZ()/|@!#%&=?\[\]<>~.,$:;{}"]`

var (
	relationToken  = regexp.MustCompile("^(?:<\\.\\.\\.|[<>.,]\\+\\(|[<>]-?[0-9]+|<<<|<=|==|(?:<<?|>>?)[-,:#`]?|\\$(?:\\+\\+?|--?|\\.\\.?|,,?|\\$)?|\\.\\.?|,,?)")
	conditionStart = regexp.MustCompile(`^(?:[!?(]\s*)*(?:[\[<>$.,]|==)`)
	labelStart     = regexp.MustCompile(`^(?:["/@]|` + bare + `)`)
	bareToken      = regexp.MustCompile(`^` + bare + `+`)
	quotedToken    = regexp.MustCompile(`(?s)^"(?:[^"\\]|\\.)*"`)
	regexToken     = regexp.MustCompile(`(?s)^/(?:[^/\\]|\\.)*/`)
	nameToken      = regexp.MustCompile(`^[\pL\pN_]+`)
	// endingDollar matches a $ that no node follows, which is therefore the end of a tag such as PRP$.
	endingDollar = regexp.MustCompile(`^\$(?:\s*(?:$|[|&)\[\];:}<>]|![<>$.,])|\s+[$.,])`)
	unquoter     = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

func parse(text string, referred map[string]int) (*Pattern, error) {
	p := &parser{Pattern: &Pattern{text: text}, rest: text, known: map[string]bool{}, referred: referred}
	p.skipsPunctuation = p.take(NoPunctuation)
	parts := []*test{p.nodes()}
	for p.take(":") {
		parts = append(parts, anywhere(p.Pattern, p.nodes()))
	}
	if p.ahead() != "" {
		p.expected("a relation such as < or $+")
	}
	if p.fault != nil {
		return nil, p.fault
	}
	p.test, p.names = allOf(parts...), len(referred)
	return p.Pattern, nil
}

// ahead skips spaces, and returns the text that is left.
func (p *parser) ahead() string {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	return p.rest
}

func (p *parser) take(symbol string) (found bool) {
	p.rest, found = strings.CutPrefix(p.ahead(), symbol)
	return found
}

func (p *parser) token(form *regexp.Regexp) string {
	token := form.FindString(p.ahead())
	p.rest = p.rest[len(token):]
	return token
}

// failAt notes a fault at the start of rest, which is some end of the pattern.
func (p *parser) failAt(rest, problem string) *test {
	if p.fault == nil {
		p.fault = &Error{p.text, len(p.text) - len(rest), problem}
	}
	p.rest = ""
	return anything()
}

func (p *parser) expected(what string) *test {
	if p.ahead() == "" {
		return p.failAt("", "expected "+what+", but the pattern ends")
	}
	return p.failAt(p.rest, fmt.Sprintf("expected %s, but found %.20q", what, strings.Fields(p.rest)[0]))
}

func (p *parser) closing(bracket string) {
	if !p.take(bracket) {
		p.expected(fmt.Sprintf("a relation or %q", bracket))
	}
}

// takeBar takes a "|" if what follows it has a certain form.
func (p *parser) takeBar(before *regexp.Regexp) bool {
	rest, found := strings.CutPrefix(p.ahead(), "|")
	return found && before.MatchString(strings.TrimLeftFunc(rest, unicode.IsSpace)) && p.take("|")
}

// alternatives reads a list of which one must hold. Each may give the same names.
func (p *parser) alternatives(read func() *test, more func() bool) *test {
	var parts []*test
	before, given := p.known, map[string]bool{}
	for len(parts) == 0 || more() {
		p.known = maps.Clone(before)
		parts = append(parts, read())
		maps.Copy(given, p.known)
	}
	p.known = given
	return someOf(parts...)
}

func (p *parser) nodes() *test {
	return p.alternatives(p.node, func() bool { return p.take("|") })
}

func (p *parser) node() *test {
	t := p.operand()
	if conditionStart.MatchString(p.ahead()) {
		return allOf(t, p.conditions())
	}
	return t
}

func (p *parser) operand() *test {
	if !p.take("(") {
		return p.description()
	}
	t := p.nodes()
	p.closing(")")
	return t
}

func (p *parser) conditions() *test {
	return p.alternatives(p.conjunction, func() bool { return p.takeBar(conditionStart) })
}

func (p *parser) conjunction() *test {
	parts := []*test{p.condition()}
	for p.take("&") || conditionStart.MatchString(p.ahead()) {
		parts = append(parts, p.condition())
	}
	return allOf(parts...)
}

func (p *parser) condition() *test {
	switch {
	case p.take("!"):
		known := maps.Clone(p.known)
		t := not(p.condition())
		p.known = known
		return t
	case p.take("?"):
		if t := p.condition(); t.binds {
			return someOf(t, not(t))
		}
		return anything()
	case p.take("["):
		t := p.conditions()
		p.closing("]")
		return t
	case p.take("("):
		t := p.conditions()
		p.closing(")")
		return t
	case p.take("<..."):
		return p.children()
	}
	t := p.relation()(p.Pattern, p.operand())
	if bar := p.ahead(); p.takeBar(labelStart) { // Tregex would start a new pattern here, and NLTK would not
		return p.failAt(bar, "write A|B with no spaces for either label, or (A) | (B) for either pattern")
	}
	return t
}

func (p *parser) relation() relation {
	start, symbol := p.ahead(), p.token(relationToken)
	p.usesHeads = p.usesHeads || strings.HasSuffix(symbol, "#")
	if r, found := relations[symbol]; found {
		return r
	}
	if symbol == "" {
		p.expected("a relation such as < or $+")
		return itself
	}
	if single, found := strings.CutSuffix(symbol, "+("); found {
		between := p.description()
		p.closing(")")
		return through(relations[single], between)
	}
	n, err := strconv.ParseInt(symbol[1:], 10, 32)
	if err != nil || n == 0 {
		p.failAt(start, "children are counted from 1, or from -1 at the end")
	}
	if symbol[0] == '>' {
		return once(upFrom(nthChild(int(n))))
	}
	return once(nthChild(int(n)))
}

func (p *parser) children() *test {
	if !p.take("{") {
		return p.expected("a list of children such as { DT ; NN }")
	}
	items := []*test{p.nodes()}
	for p.take(";") {
		items = append(items, p.nodes())
	}
	if !p.take("}") {
		p.expected(`a relation, ";" or "}"`)
	}
	return childrenAre(items)
}

func (p *parser) description() *test {
	switch {
	case p.take("="):
		return p.reference(sameNode)
	case p.take("~"):
		return p.reference(sameLabel)
	}
	negated := p.take("!")
	labels := []*test{p.label()}
	for strings.HasPrefix(p.rest, "|") && p.takeBar(labelStart) {
		labels = append(labels, p.label())
	}
	t := someOf(labels...)
	if negated {
		t = not(t)
	}
	if strings.HasPrefix(p.ahead(), "==") || !p.take("=") {
		return t
	}
	start, name := p.ahead(), p.name()
	if p.known[name] {
		return p.failAt(start, fmt.Sprintf("the name %s is taken; to mean the same node, write =%[1]s alone", name))
	}
	p.known[name] = true
	if slot, needed := p.referred[name]; needed {
		return allOf(t, &test{kind: naming, slot: slot, binds: true})
	}
	return t
}

func (p *parser) name() string {
	name := p.token(nameToken)
	if name == "" {
		p.expected("a name")
	}
	return name
}

func (p *parser) reference(k kind) *test {
	start, name := p.ahead(), p.name()
	if !p.known[name] {
		return p.failAt(start, fmt.Sprintf("no node is named %s here; name one first, as in NP=%[1]s, and not under a !", name))
	}
	if _, seen := p.referred[name]; !seen {
		p.referred[name] = len(p.referred)
	}
	return &test{kind: k, slot: p.referred[name], refers: true}
}

func (p *parser) label() *test {
	p.take("@") // it asks for a label without its function tags, and cleaned trees have none
	start := p.ahead()
	if quoted := p.token(quotedToken); quoted != "" {
		return literal(unquoter.Replace(quoted[1 : len(quoted)-1]))
	}
	if slashed := p.token(regexToken); slashed != "" {
		expression, err := regexp.Compile(slashed[1 : len(slashed)-1])
		if err != nil {
			return p.failAt(start, err.Error())
		}
		return matching(expression)
	}
	switch text := p.token(bareToken); {
	case text == "__":
		return anything()
	case text == "_ROOT_":
		return lacks(parent)
	case text != "" && endingDollar.MatchString(p.rest) && p.take("$"):
		return literal(text + "$")
	case text != "":
		return literal(text)
	case strings.IndexAny(start, `"/`) == 0:
		return p.failAt(start, fmt.Sprintf("this %c is never closed", start[0]))
	case strings.IndexAny(start, ".,:$#%?") == 0:
		return p.failAt(start, fmt.Sprintf(`expected a label or a word; punctuation goes in quotes, as in "%c"`, start[0]))
	}
	return p.expected("a label, a word, /regex/ or __")
}

// literal accepts a round bracket in either spelling, since tags have -LRB- and words do not.
func literal(text string) *test {
	spellings := slices.Compact([]string{text, trees.Escape(text), trees.Unescape(trees.Escape(text))})
	return &test{kind: labelled, accepts: func(label string) bool { return slices.Contains(spellings, label) }}
}

// matching sees labels as bracket files spell them, and also as plain text if it asks for a round bracket.
func matching(expression *regexp.Regexp) *test {
	plain := strings.Contains(expression.String(), `\(`) || strings.Contains(expression.String(), `\)`)
	return &test{kind: labelled, accepts: func(label string) bool {
		return expression.MatchString(trees.Escape(label)) || plain && expression.MatchString(label)
	}}
}
