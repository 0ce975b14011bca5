package audit

import (
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/patch"
	"github.com/beamscope/beamscope/trees/pattern"
	"github.com/beamscope/beamscope/trees/readings"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func auditOf(bank []*trees.Tree) Audit {
	rules, _, _ := heads.Load("english", nil)
	a := Audit{Treebank: &trees.Treebank{}, Style: readings.Style{Params: parseval.Collins(), Heads: rules}, Threads: runtime.GOMAXPROCS(0)}
	for i, tree := range bank {
		a.Treebank.Trees, a.Treebank.Places = append(a.Treebank.Trees, tree), append(a.Treebank.Places, trees.Place{File: "bank.mrg", Line: i + 1})
	}
	return a
}

func parse(text string) *trees.Tree { return must(trees.Parse(text)) }

// regular returns 300 trees that follow a few rules, with no exception.
func regular() (bank []*trees.Tree) {
	random := rand.New(rand.NewPCG(1, 0))
	pick := func(texts ...string) string { return texts[random.IntN(len(texts))] }
	noun := func() string {
		return fmt.Sprintf("(NP (DT %s) %s(NN %s))", pick("the", "a"), pick("", "(JJ old) "), pick("owl", "mouse", "barn", "cat"))
	}
	for range 300 {
		verb := pick("(VBD saw) "+noun(), "(VBD slept) (PP (IN near) "+noun()+")", "(VBD was) (ADJP (RB very) (JJ old))")
		bank = append(bank, parse("(S "+noun()+" (VP "+verb+") (. .))"))
	}
	return bank
}

const owl = "(NP (DT the) (NN owl))"

// corrected carries out the commands of a place.
func corrected(t *testing.T, p Place) *trees.Tree {
	tree := p.Tree
	for _, line := range p.Edits {
		var verb, label, newLabel string
		var span trees.Span
		if n, _ := fmt.Sscanf(line, "edit %s %s %d %d %s", &verb, &label, &span.Start, &span.End, &newLabel); n < 4 {
			t.Fatalf("%q is no command", line)
		}
		switch verb {
		case "add":
			tree = must(patch.Add(tree, label, span))
		case "remove":
			tree = must(patch.Remove(tree, label, span))
		default:
			tree = must(patch.Relabel(tree, label, span, newLabel))
		}
	}
	return tree
}

// checkCounts repeats a place's counts with its patterns, in all the trees but its own.
func checkCounts(t *testing.T, a Audit, p Place) {
	t.Helper()
	for _, r := range []Reading{p.Gold, p.Suggested} {
		sought, count := must(pattern.Compile(r.Pattern)), 0
		for _, tree := range slices.Delete(slices.Clone(a.Treebank.Trees), p.Sentence-1, p.Sentence) {
			count += len(sought.Find(tree, a.Style.Heads, a.Style.Params.Deletes))
		}
		if count != r.Count {
			t.Errorf("%s finds %d, and the count is %d", r.Pattern, count, r.Count)
		}
	}
}

func TestEachKindOfSlipIsFoundAndItsCommandsUndoIt(t *testing.T) {
	const near = "(S " + owl + " (VP (VBD slept) (PP (IN near) (NP (DT a) (JJ big) (NN tree)))) (. .))"
	for name, slipped := range map[string]string{
		"label":   strings.Replace(near, "(PP", "(ADJP", 1),
		"doubled": "(S " + owl + " (VP (VBD slept) (PP (PP (IN near) (NP (DT a) (JJ big) (NN tree))))) (. .))",
		"dropped": "(S " + owl + " (VP (VBD slept) (IN near) (NP (DT a) (JJ big) (NN tree))) (. .))",
		"moved":   "(S " + owl + " (VP (VBD slept)) (PP (IN near) (NP (DT a) (JJ big) (NN tree))) (. .))",
	} {
		t.Run(name, func(t *testing.T) {
			a := auditOf(append(regular(), parse(slipped)))
			places := must(a.Places(t.Context()))
			if len(places) != 1 || places[0].Line != 301 || places[0].Gold.Count != 0 {
				t.Fatalf("the places are %+v", places)
			}
			if got := corrected(t, places[0]); got.String() != parse(near).String() {
				t.Errorf("%q give %s", places[0].Edits, got)
			}
			checkCounts(t, a, places[0])
		})
	}
}

func TestANodeThatATraceLeftDoubledIsNoSlip(t *testing.T) {
	traced := parse("(S (NP " + owl + " (SBAR (-NONE- *ICH*-1))) (VP (VBD saw) " + owl + ") (. .))")
	if places := must(auditOf(append(regular(), traced)).Places(t.Context())); len(places) > 0 {
		t.Errorf("the places are %+v", places)
	}
}

func TestTheSameWordsBracketedInTwoWays(t *testing.T) {
	const frame = "(S " + owl + " (VP (VBD saw) %s) (. .))"
	quantifier := parse(fmt.Sprintf(frame, "(NP (QP (DT a) (NN lot) (IN of)) (NNS mice))"))
	split := parse(fmt.Sprintf(frame, "(NP (NP (DT a) (NN lot)) (PP (IN of) (NP (NNS mice))))"))
	for _, c := range []struct {
		fewer, more *trees.Tree
		text        string
	}{{quantifier, split, "makes “a lot of” a QP"}, {split, quantifier, "does not make “a lot of” a QP"}} {
		a := auditOf(slices.Concat(slices.Repeat([]*trees.Tree{c.fewer}, 2), slices.Repeat([]*trees.Tree{c.more}, 3)))
		places := slices.DeleteFunc(must(a.Places(t.Context())), func(p Place) bool { return p.Len() != 3 })
		if len(places) != 2 || places[0].Kind != Inconsistent || places[0].Gold.Text != c.text ||
			places[0].Gold.Count != 1 || places[0].Suggested.Count != 3 || places[0].Edits != nil {
			t.Fatalf("the places are %+v", places)
		}
		checkCounts(t, a, places[0])
	}
}

func TestEvidenceCountsUnlessItIsTheAuditedTree(t *testing.T) {
	slipped := parse("(S " + owl + " (VP (VP (VBD saw) " + owl + ")) (. .))")
	a := auditOf([]*trees.Tree{slipped, nil})
	if places := must(a.Places(t.Context())); len(places) > 0 {
		t.Errorf("a tree alone has the places %+v", places)
	}
	a.Evidence = auditOf(append(regular(), slipped)).Treebank
	if places := must(a.Places(t.Context())); len(places) != 1 || places[0].Gold.Count != 0 {
		t.Errorf("the places are %+v", places)
	}
}

func TestOnlyAConfidentParserOutvotesGold(t *testing.T) {
	right := parse("(S " + owl + " (VP (VBD slept) (PP (IN near) (NP (DT a) (NN tree)))) (. .))")
	bank := append(regular(), parse(strings.Replace(right.String(), "(PP", "(ADJP", 1)))
	for chance, want := range map[float64]Kind{0.95: Outvoted, 0.6: Unusual} {
		a := auditOf(bank)
		a.Parser = &Parser{
			Parse: func(_ context.Context, index int) (*trees.Tree, error) {
				return append(bank[:300:300], right)[index], nil
			},
			Confidence: func(context.Context, *trees.Tree) (map[parseval.Bracket]float64, error) {
				return map[parseval.Bracket]float64{{Label: "PP", Span: trees.Span{Start: 3, End: 6}}: chance}, nil
			},
		}
		places := must(a.Places(t.Context()))
		if len(places) != 1 || places[0].Kind != want || corrected(t, places[0]).String() != right.String() {
			t.Errorf("at %v the places are %+v", chance, places)
		}
	}
}
