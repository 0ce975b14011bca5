package practice

import (
	"slices"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// A bruteForce tries every legal action in every state, with no oracle.
type bruteForce struct {
	t       *testing.T
	attempt *attempt
	tree    *trees.Tree
	actions []string
	states  int
}

func bruteForceOn(t *testing.T, notation Notation, text string) *bruteForce {
	b := &bruteForce{t: t, attempt: awkwardCourse(t, notation, text).current(), actions: []string{shift, finish}}
	b.tree = parseAll(t, text)[0]
	if own, ok := b.attempt.exercise.(*native); ok {
		b.actions = own.actions
		return b
	}
	for items := range b.tree.Len() {
		for _, label := range []string{"A", "B", trees.Top} {
			b.actions = append(b.actions, reduction{label, items + 1}.String())
		}
	}
	return b
}

// hopeless reports whether a stack holds a whole phrase more often than gold does, which no action can mend.
func (b *bruteForce) hopeless(stack []*contract.Node) bool {
	spare := map[bracket]int{}
	for _, gold := range bracketsOf(b.tree) {
		spare[gold]++
	}
	var surplus func(node *contract.Node) bool
	surplus = func(node *contract.Node) bool {
		built := bracket{node.Label, node.Span}
		if node.Word == "" && !node.Partial && node.Label != trees.Top && node.Label != "ROOT" {
			spare[built]--
		}
		return spare[built] < 0 || slices.ContainsFunc(node.Children, surplus)
	}
	return slices.ContainsFunc(stack, surplus)
}

// derivations counts the ways to the gold tree from a state, and checks what the attempt says of that state.
func (b *bruteForce) derivations(taken []string) (count int) {
	b.states++
	a := *b.attempt
	a.taken, a.path = taken, nil
	must(b.t, a.settle())
	path, state := a.path.(phrasePath), a.path.State(len(taken))
	var good []string
	switch {
	case state.Finished && path.Tree().String() == b.tree.String():
		count = 1
	case !state.Finished && !b.hopeless(state.Stack):
		for _, action := range b.actions {
			if path.Barred(len(taken), action) != "" {
				continue
			}
			if ways := b.derivations(append(slices.Clone(taken), action)); ways > 0 {
				count, good = count+ways, append(good, action)
			}
		}
	}
	if rights := a.rights(taken); !slices.Equal(slices.Sorted(slices.Values(rights)), slices.Sorted(slices.Values(good))) {
		b.t.Fatalf("after %q the right actions are %q, not %q", taken, good, rights)
	}
	if count > 0 {
		if d := a.path.(phrasePath).damageAt(len(taken)); len(d.lost)+len(d.extra)+len(d.promised) > 0 {
			b.t.Fatalf("after %q gold is within reach, yet the damage is %+v", taken, d)
		}
	}
	return count
}

func TestRightActionsAreThoseThatBruteForceFinds(t *testing.T) {
	for _, notation := range slices.DeleteFunc(Notations(), Notation.HasArcs) { // package dependency checks its own
		states := 0
		for _, text := range awkward {
			b := bruteForceOn(t, notation, text)
			want := 1
			b.tree.Walk(func(node *trees.Tree) {
				if notation == Headed && !node.IsLeaf() && node.Label != trees.Top {
					want *= len(node.Children) // one for each choice of heads
				}
			})
			if got := b.derivations(nil); got != want {
				t.Errorf("%s has %d %s derivations, not %d", text, got, notation, want)
			}
			states += b.states
		}
		t.Logf("%s: %d states", notation, states)
	}
}

// The parser's own tests hold its Reach to brute force, and this one holds the textbook's.
func TestLostBracketsAreThoseInNoTreeThatCanStillBeBuilt(t *testing.T) {
	b := bruteForceOn(t, Textbook, "(A (B (t a) (t b)) (A (t c) (t d)))")
	gold := bracketsOf(b.tree)
	var possible func(taken []string) map[bracket]bool
	possible = func(taken []string) map[bracket]bool {
		a, found := *b.attempt, map[bracket]bool{}
		a.taken, a.path = taken, nil
		must(t, a.settle())
		for _, built := range gold {
			found[built] = a.finished() && slices.Contains(bracketsOf(a.path.(phrasePath).Tree()), built)
		}
		for _, action := range b.actions {
			// Unary actions have no end, and gold has none.
			if r, _ := reductionOf(action); r.items != 1 && a.path.Barred(len(taken), action) == "" {
				for built, can := range possible(append(slices.Clone(taken), action)) {
					found[built] = found[built] || can
				}
			}
		}
		lost := a.path.(phrasePath).damageAt(len(taken)).lost
		for _, wanted := range gold {
			// A unary action can put any label on the top item.
			stack := a.path.State(len(taken)).Stack
			if top := len(stack) - 1; top >= 0 && stack[top].Span == wanted.Span && stack[top].Label != trees.Top && !a.finished() {
				found[wanted] = true
			}
			if found[wanted] == slices.Contains(lost, wanted) {
				t.Fatalf("after %q, %v is possible: %v; the lost are %v", taken, wanted, found[wanted], lost)
			}
		}
		return found
	}
	possible(nil)
}
