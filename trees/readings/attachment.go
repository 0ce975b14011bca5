package readings

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/trees/pattern"
)

// An attachment is a phrase or a word, its anchor, that can join either of two hosts:
//
//	high   (VP VBD (PP IN NP) ADVP)       outer VP, between PP, inner NP
//	low    (VP VBD (PP IN (NP NP ADVP)))
//
// It leaves out all else that the hosts hold, and so has many cases where a grouping has few.
type attachment struct {
	label        string
	outer, inner string
	between      string // the child of the outer host that holds the inner, or "" if that is the inner itself
	hosts        side   // of the anchor
	high         bool
}

func (a attachment) anchor() anchor { return anchor{choose(a.high, a.outer, a.inner), a.label} }

func (a attachment) sieve() sieve {
	switch beside := idOf(cmp.Or(a.between, a.inner)); {
	case !a.high:
		return sieve{}
	case a.hosts == left:
		return sieve{before: beside}
	default:
		return sieve{after: beside}
	}
}

func (a attachment) key() hash {
	h := startingWith(idOf(a.label)).with(nothing).withIf(a.high, isHigh).withIf(a.hosts == left, hostsLeft)
	return h.with(idOf(a.outer)).with(idOf(a.between)).with(idOf(a.inner))
}

func (a attachment) at(n *node) (context, bool) {
	var room [8]attachment
	if !slices.Contains(appendAttachments(room[:0], n, a.hosts), a) {
		return context{}, false
	}
	return a.context(n), true
}

func (a attachment) context(n *node) context {
	c := context{firstWord: n, lastWord: n.sister(a.hosts).edgeWord(-a.hosts)}
	// With a phrase between them, more than one phrase may be the outer host.
	if a.between == "" && a.high {
		c[parentWord] = n.parent
	} else if a.between == "" {
		c[parentWord] = n.parent.parent
	}
	return c
}

// appendAttachments appends each attachment that a node is a case of.
func appendAttachments(all []attachment, n *node, hosts side) []attachment {
	beside := n.sister(hosts)
	if beside == nil {
		return all
	}
	add := func(outer, between, inner string, high bool) {
		if a := (attachment{n.label, outer, inner, between, hosts, high}); !slices.Contains(all, a) {
			all = append(all, a)
		}
	}
	add(n.parent.label, "", beside.label, true)
	for inner := beside.edge(-hosts); inner != nil; inner = inner.edge(-hosts) {
		add(n.parent.label, beside.label, inner.label, true)
	}
	for between := n.parent; between.parent != nil; between = between.parent {
		add(between.parent.label, choose(between == n.parent, "", between.label), n.parent.label, false)
		if between.sister(-hosts) != nil {
			break
		}
	}
	return all
}

// pattern writes, for a PP after an object: PP > VP $- NP, or PP $- __ > (NP > VP).
func (a attachment) pattern(within context) string {
	sister, word, edge := " $- ", " , ", "-"
	if a.hosts == right {
		sister, word, edge = " $+ ", " . ", ","
	}
	text := pattern.Quote(a.label) + headedBy(within[firstWord])
	if beside := within[lastWord]; beside != nil {
		text += word + wordPattern(beside.word)
	}
	outer, inner := related(pattern.Quote(a.outer), headedBy(within[parentWord])), pattern.Quote(a.inner)
	switch between := pattern.Quote(a.between); {
	case a.high && a.between == "":
		return text + " > " + outer + sister + inner
	case a.high:
		return text + " > " + outer + sister + related(between, " <<"+edge+" "+inner)
	case a.between == "":
		return text + sister + "__ > " + related(inner, " > "+outer)
	default:
		return text + sister + "__ > " + related(inner, " >>"+edge+" "+related(between, " > "+outer))
	}
}

// attachments returns the choices of host within a mistake.
func (m Mistake) attachments() (choices []Choice) {
	type place struct {
		label string
		gap   int
	}
	for _, hosts := range []side{left, right} {
		inGold := map[place]*node{}
		for _, n := range m.gold.all() {
			if n.sister(hosts) != nil {
				inGold[place{n.label, n.bound(hosts)}] = n
			}
		}
		for _, ours := range m.parse.all() {
			theirs := inGold[place{ours.label, ours.bound(hosts)}]
			if theirs == nil || ours.sister(hosts) == nil || ours.head.Start != theirs.head.Start {
				continue
			}
			if high, low, brackets := attach(ours, theirs, hosts); brackets > 0 {
				choices = append(choices, m.choice(high, low, brackets))
			} else if high, low, brackets := attach(theirs, ours, hosts); brackets > 0 {
				choices = append(choices, m.choice(low, high, brackets))
			}
		}
	}
	return choices
}

// attach reads two nodes as the same dependent, attached high and low. It returns the number of
// wrong brackets that this accounts for, which is 0 if they cannot be read so.
func attach(high, low *node, hosts side) (_, _ way, brackets int) {
	beside, inner := high.sister(hosts), low.parent
	a := attachment{label: high.label, outer: high.parent.label, inner: inner.label, hosts: hosts}
	if beyond := int(hosts) * (beside.bound(hosts) - inner.bound(hosts)); beyond < 0 {
		return way{}, way{}, 0
	} else if beyond > 0 || beside.label != inner.label {
		a.between = beside.label
	}
	raised := a
	raised.high = true
	highContext, fitsHigh := raised.at(high)
	lowContext, fitsLow := a.at(low)
	if !fitsHigh || !fitsLow || high.head == high.parent.head || low.head == inner.head || high.parent.bound(hosts) == inner.bound(hosts) {
		return way{}, way{}, 0
	}
	// Each phrase from the inner host up is too long in one tree, and too short in the other.
	for long := inner; long.wrong && int(hosts)*(beside.bound(hosts)-long.bound(hosts)) >= 0; long = long.parent {
		brackets++
		for short := beside; short != nil; short = short.edge(-hosts) {
			if short.wrong && short.label == long.label && short.bound(hosts) == long.bound(hosts) {
				brackets++
				break
			}
		}
	}
	return way{raised, high, highContext}, way{a, low, lowContext}, brackets
}
