package audit

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/beamscope/beamscope/internal/plumbing/testkit/corpora"
	"github.com/beamscope/beamscope/trees"
)

// A planted is a slip that a test has put in a tree.
type planted struct {
	kind string
	trees.Span
}

// A planter changes the phrase that is a parent's child at an index. It returns its kind, or "" if it cannot.
type planter func(parent *trees.Tree, at int, otherLabel string) string

func relabel(parent *trees.Tree, at int, otherLabel string) string {
	parent.Children[at].Label = otherLabel
	return "label"
}

func double(parent *trees.Tree, at int, _ string) string {
	parent.Children[at] = trees.Phrase(parent.Children[at].Label, parent.Children[at])
	return "doubled"
}

func drop(parent *trees.Tree, at int, _ string) string {
	parent.Children = slices.Replace(parent.Children, at, at+1, parent.Children[at].Children...)
	return "dropped"
}

// movePP takes a PP from a verb's object to the verb, or the other way.
func movePP(parent *trees.Tree, at int, _ string) string {
	object := parent.Children[at]
	switch inner := object.Children; {
	case parent.Label != "VP" || object.Label != "NP":
		return ""
	case len(inner) == 2 && inner[0].Label == "NP" && inner[1].Label == "PP":
		drop(parent, at, "")
		return "up"
	case at+1 < len(parent.Children) && parent.Children[at+1].Label == "PP":
		parent.Children = slices.Replace(parent.Children, at, at+2, trees.Phrase("NP", object, parent.Children[at+1]))
		return "down"
	}
	return ""
}

// plant copies a treebank, with one slip in 3% of its trees. The phrase and the slip are drawn evenly.
// A wrong label is that of another phrase of the treebank, so common labels come more often.
func plant(bank []*trees.Tree, random *rand.Rand, slips ...planter) ([]*trees.Tree, map[int]planted) {
	type place struct {
		parent *trees.Tree
		at     int
	}
	phrasesOf := func(tree *trees.Tree) (places []place) {
		tree.Walk(func(parent *trees.Tree) {
			for at, child := range parent.Children {
				if !child.IsLeaf() {
					places = append(places, place{parent, at})
				}
			}
		})
		return places
	}
	var labels []string
	for _, tree := range bank {
		for _, p := range phrasesOf(tree) {
			labels = append(labels, p.parent.Children[p.at].Label)
		}
	}
	bank, all := slices.Clone(bank), map[int]planted{}
	for 100*len(all) < 3*len(bank) {
		i := random.IntN(len(bank))
		tree := bank[i].WithTokens(bank[i].Tokens())
		places := phrasesOf(tree)
		if _, taken := all[i]; taken || places == nil {
			continue
		}
		p := places[random.IntN(len(places))]
		before, other := *p.parent.Children[p.at], labels[random.IntN(len(labels))]
		for other == before.Label {
			other = labels[random.IntN(len(labels))]
		}
		if kind := slips[random.IntN(len(slips))](p.parent, p.at, other); kind != "" {
			bank[i], all[i] = tree, planted{kind, before.Span}
		}
	}
	return bank, all
}

// BenchmarkPlantedSlips reports how many slips are listed before the list has named 5% of MASC's training trees.
// A place finds a slip if it has the same first word or the same last. The weights were set on seed 1.
func BenchmarkPlantedSlips(b *testing.B) {
	const seed = 2
	read := must(trees.ReadTreebank(corpora.Path(b, "treebanks/masc/train"), trees.ReadOptions{})).Trees
	var traceless []*trees.Tree // as `beamscope convert` leaves them
	for _, tree := range read {
		traceless = append(traceless, tree.WithTokens(tree.Tokens()))
		traceless[len(traceless)-1].Walk(func(t *trees.Tree) { t.LostChild = false })
	}
	for _, c := range []struct {
		name  string
		bank  []*trees.Tree
		slips []planter
	}{
		{"nodes", read, []planter{relabel, double, drop}},
		{"traceless", traceless, []planter{relabel, double, drop}},
		{"PPs", read, []planter{movePP}},
	} {
		b.Run(c.name, func(b *testing.B) {
			bank, slips := plant(c.bank, rand.New(rand.NewPCG(seed, 0)), c.slips...)
			var places []Place
			for b.Loop() {
				places = must(auditOf(bank).Places(b.Context()))
			}
			named, found := map[int]bool{}, map[int]bool{}
			for _, p := range places {
				if named[p.Sentence] = true; 20*len(named) > len(bank) {
					break
				}
				if s, has := slips[p.Sentence-1]; has && (s.Start == p.Start || s.End == p.End) {
					found[p.Sentence-1] = true
				}
			}
			ofKind, foundOfKind := map[string]float64{}, map[string]float64{}
			for i, s := range slips {
				for _, kind := range []string{"all", s.kind} {
					if ofKind[kind]++; found[i] {
						foundOfKind[kind]++
					}
				}
			}
			for kind, count := range ofKind {
				b.ReportMetric(100*foundOfKind[kind]/count, "%"+kind)
			}
			b.ReportMetric(float64(len(places)), "places")
		})
	}
}
