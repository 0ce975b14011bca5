package dependency

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/input"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

// everyTree returns every way to give heads to so many words that makes a tree.
func everyTree(words int) []*Tree {
	var all []*Tree
	var extend func(heads []int)
	extend = func(heads []int) {
		if len(heads) < words {
			for head := range words + 1 {
				extend(append(slices.Clone(heads), head))
			}
		} else if t := (&Tree{Words: strings.Split("abcde"[:words], ""), Heads: heads}); t.Check() == nil {
			all = append(all, t)
		}
	}
	extend(nil)
	return all
}

// lengths tries every legal action, with no oracle, and returns the length of each derivation of gold.
// On the way it checks what is said of each state from which there is one.
func lengths(t *testing.T, system System, gold *Tree, taken []string) (found []int) {
	path, err := system.Follow(gold, taken)
	if err != nil {
		t.Fatal(err)
	}
	state := path.States[len(taken)]
	if slices.ContainsFunc(state.Arcs(), func(arc Arc) bool { return !gold.Has(arc) }) {
		return nil
	}
	if state.Finished() && len(state.Arcs()) == gold.Len() {
		return []int{len(taken)}
	}
	var good, bad []string
	for _, action := range system.Actions() {
		if state.Barred(action) != "" {
			continue
		}
		if more := lengths(t, system, gold, append(slices.Clone(taken), action)); more != nil {
			found, good = append(found, more...), append(good, action)
		} else {
			bad = append(bad, action)
		}
	}
	if rights := state.Rights(gold); !slices.Equal(slices.Sorted(slices.Values(rights)), slices.Sorted(slices.Values(good))) {
		t.Fatalf("%s on %v after %q: the right actions are %q, not %q", system, gold, taken, good, rights)
	}
	if found == nil {
		return nil
	}
	if lost := state.Lost(gold); len(lost) > 0 {
		t.Fatalf("%s on %v after %q: gold is within reach, yet %v is lost", system, gold, taken, lost)
	}
	for _, action := range bad {
		next, _ := system.Follow(gold, append(slices.Clone(taken), action))
		left, right, _ := state.Pair()
		isLateShift := system == ArcStandard && action == Shift &&
			(gold.links(left, right) || gold.links(right, left)) && !slices.Contains(gold.Heads[state.Front()-1:], right)
		if (next.Harm(len(taken)+1) == "") != isLateShift {
			t.Fatalf("%s on %v after %q: %s has no true explanation", system, gold, taken, action)
		}
	}
	return found
}

func TestTheOracleAgreesWithBruteForce(t *testing.T) {
	for words := 1; words <= 5; words++ {
		all := everyTree(words)
		if cayley := []int{1, 3, 16, 125, 1296}[words-1]; len(all) != cayley {
			t.Fatalf("%d words have %d trees, not %d", words, cayley, len(all))
		}
		for i, gold := range all {
			if words == 5 && i%7 != 0 { // all of the smaller trees, and a sample of these
				continue
			}
			for _, system := range []System{ArcStandard, ArcEager} {
				found := lengths(t, system, gold, nil)
				if (found != nil) != (gold.Projective() == nil) {
					t.Fatalf("%v has %d %s derivations, and Projective gives %v", gold, len(found), system, gold.Projective())
				}
				// The score counts on this.
				if slices.ContainsFunc(found, func(length int) bool { return length != len(system.Oracle(gold)) }) {
					t.Fatalf("the %s derivations of %v differ in length: %v", system, gold, found)
				}
			}
		}
	}
}

func TestHeadRulesGiveTheArcs(t *testing.T) {
	tree, err := trees.Parse("(S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .))")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string][]int{"english": {2, 0, 4, 2, 2}, "left": {0, 1, 2, 3, 1}} {
		rules, _ := heads.Named(name)
		if got := FromPhrases(tree, rules).Heads; !slices.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func read(headColumn ...string) (*Tree, error) {
	var text strings.Builder
	text.WriteString("# sent_id = s1\n")
	for i, head := range headColumn {
		fmt.Fprintf(&text, "%d\t%c\t_\t_\t_\t_\t%s\tnmod:poss\t_\t_\n", i+1, 'a'+i, head)
	}
	sentences, err := input.FromText(text.String(), input.Options{Format: input.CoNLLU})
	if err != nil {
		return nil, err
	}
	return FromCoNLLU(sentences[0])
}

func TestCoNLLU(t *testing.T) {
	tree, err := read("2", "0")
	if err != nil || tree.ID != "s1" || tree.String() != "a/2/nmod:poss b/0/nmod:poss" {
		t.Errorf("got %v, %v", tree, err)
	}
	for column, want := range map[string]string{
		"0 _":   `3: the seventh column has "_"`,
		"0 3":   "3: the head of “b” is 3",
		"-1 0":  "2: the head of “a” is -1",
		"0 3 2": "3: the heads from “b” go round in a circle",
		"1":     "2: the heads from “a” go round",
	} {
		if _, err := read(strings.Fields(column)...); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v", column, err)
		}
	}
}

func FuzzCoNLLU(f *testing.F) {
	f.Add("1\ta\t_\t_\t_\t_\t2\tdet\t_\t_\n2\t犬\t_\t_\t_\t_\t0\troot\t_\t_\n")
	f.Fuzz(func(t *testing.T, text string) {
		sentences, _ := input.FromText(text, input.Options{Format: input.CoNLLU})
		for _, sentence := range sentences {
			tree, err := FromCoNLLU(sentence)
			if err != nil {
				continue
			}
			tree.Text(tree.Arcs(), 20)
			start := ArcEager.Start(tree.Len())
			if _, exact := (oracle{tree, start.Oracle(tree.Arcs())}).complete(start); exact != (tree.Projective() == nil) {
				t.Errorf("the oracle builds %v: %v", tree, exact)
			}
		}
	})
}

func ExampleTree_Text() {
	tree := &Tree{
		Words: strings.Fields("John has a dog"), Heads: []int{2, 0, 4, 2}, Labels: strings.Fields("nsubj root det obj"),
	}
	fmt.Println("Arcs:\n" + tree.Text(tree.Arcs(), 0))
	// Output:
	// Arcs:
	//    ┌───root───┐┌──obj──┐
	//    │   ┌nsubj┐││  ┌det┐│
	//    │   ↓     │↓│  ↓   │↓
	// ROOT John    has  a   dog
}

func ExampleTree_Text_strips() {
	tree := &Tree{Words: strings.Fields("a b c 犬"), Heads: []int{3, 4, 4, 0}, Labels: strings.Fields("x y z root")}
	fmt.Println("Arcs:\n" + tree.Text(tree.Arcs(), 12))
	// Output:
	// Arcs:
	//    ┌─────roo
	//    │      ┌─
	//    │  ┌──x┼─
	//    │  ↓   ↓
	// ROOT  a   b
	//
	// t─────┐
	// ─y───┐│
	// ─┐┌z─┤│
	//  │↓  │↓
	//   c  犬
}
