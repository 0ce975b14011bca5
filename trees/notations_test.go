package trees_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/internal/randomtree"
	"github.com/beamscope/beamscope/trees/treeformat"
)

const bareOwls = "(TOP (S (NP (XX Owls)) (VP (XX hoot))))"

func TestEveryNotationIsReadAndRecognised(t *testing.T) {
	const roof = "(TOP (S (NP (XX an) (XX old) (XX owl)) (VP (V' (V hoots)))))"
	for want, texts := range map[string][]string{
		cleanOwls: {
			"[S [NP [NNS Owls]] [VP [VBP hoot]]]", "[ROOT[S[NP[NNS[Owls]]][VP[VBP[hoot]]]]]", "(2) [S\n[NP [NNS Owls]]\n[VP [VBP hoot]]]",
			`\Tree [.S [.NP [.NNS Owls ] ].NP [.VP [.VBP {hoot} ] ] ].S`,
			"\\begin{forest}\nfor tree={s sep=2mm}\n[S, name=s\n  [NP$_i$ [{NNS\\\\\\textit{Owls}}]] % who\n\n  [VP [VBP [hoot]] [NP [$t_i$]]]]\n\\draw[->] (s);\n\\end{forest}",
			"Tree('S', [Tree('NP', [Tree('NNS', ['Owls'])]),\n           Tree('VP', [Tree('VBP', [\"hoot\"])])])",
			"Out[1]: [ParentedTree(\n  'S', [Tree('NP', [('Owls', 'NNS')]), Tree('VP', [(u'h\\x6fot', 'VBP')]) (p=0.5)])]",
			"(S (NP Owls/NNS) (VP hoot/VBP))", "`" + owls + "`", "**Tree:** " + owls + ".", "* " + owls, "1) " + owls, `{"tree": "` + owls + `"},`,
			"> (S (NP (NNS Owls))\n>    (VP (VBP hoot)))", "| 1 | Owls hoot | " + owls + " |", "```" + owls + "```", "<tree>" + owls + "</tree>",
		},
		bareOwls: {
			"(S (NP Owls) (VP hoot))", "(TOP (S (NP-SBJ Owls) (VP hoot)))", "[S\u00a0[NP\u00a0Owls]\u00a0[VP\u00a0hoot]]", "[ S [ NP Owls ] [ VP hoot ] ]", "[[Owls]NP [hoot]VP]S", "[_S [_NP Owls] [_VP hoot]]",
			`\Tree [ [ Owls ].NP [ hoot ].VP ].S`, "[S [NP [Owls]] [C] [VP [hoot]]]", "Tree('S', [Tree('NP', ['Owls']), Tree('VP', ['hoot'])])",
		},
		roof: {
			"(S (NP an old owl) (VP (V' (V hoots))))", "[S [NP^ an old owl] [VP [V' [V hoots]]]]", `[S [NP_1 "an old owl"] [VP [V' [V hoots]]]]`,
			"[S [NP [an old owl, roof]] [VP [V$'$ [V [hoots]]]]]", `\Tree [.S \qroof{an old owl}.NP [.VP [.V\1 [.V hoots ] ] ] ]`,
			`\Tree [.S [.NP \edge[roof]; {an old owl} ] [.VP [.{V'} [.V hoots ] ] ] ]`,
		},
	} {
		for _, text := range texts {
			if got, _, err := read(text+"\n"+text, trees.ReadOptions{}); err != nil || strings.Join(got, " ") != want+" "+want || !treeformat.Is(text) {
				t.Errorf("%s\n got %q, %v; recognised: %v", text, got, err, treeformat.Is(text))
			}
		}
	}
}

func TestProseWithBracketsIsNoTree(t *testing.T) {
	for _, text := range []string{
		"[laughs] okay", "[AP Photo]", "(AP Photo)", "[Laughter [inaudible] more] so", "See [1] and [RFC [2119]] (Lee (2001)).", "[NP The owl] hoots.",
		"[IP address [redacted]] wrote:", "He said: [Sic] (S. Lee).", "[Note] [TODO] fix this", "The old Tree(s) fell.",
	} {
		if treeformat.Is(text) {
			t.Errorf("%s is taken for a tree", text)
		}
	}
}

func TestAnyTreeReadsBackFromSquareBrackets(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := randomtree.Over(t, randomtree.Tokens(t)).String()
		if got, err := trees.Parse(strings.NewReplacer("(", "[", ")", "]", `\)`, `\ ]`).Replace(want)); err != nil || got.String() != want {
			t.Fatalf("got %v, %v\nwant %s", got, err, want)
		}
	})
}

func TestRemarksThatQuoteATreeAreNoTrees(t *testing.T) {
	const both = cleanOwls + " " + cleanBats
	checkReadings(t, []reading{
		{"a chat", "The subject `(NP (NNS Owls))` is first.\n\n```lisp\n(S\n  (NP (NNS Owls))\n  (VP (VBP hoot)))\n```\n" +
			"- `(NP (NNS Owls))` is the subject, and `(VP` opens the rest.\n- **(VP ...)**: a verb phrase\n* (NNS Owls): a noun\n(VP (VBP hoot)) is what they do.\n" +
			"### Next\n2. `" + bats + "`\nSo `" + bats + "` is right.\n```\n(NP (NNS Bats))\n```\n", both, "6 parts of trees"},
		{"no markup", "Tree: " + owls + "\nSubject: (NP (NNS Owls))\nThe next is " + bats + ", where (VP (VBP flit)) comes last.", both, "2 parts"},
		{"a treebank's short tree", owls + "\n(NP (NNS Owls))\nAnn: (VP (VBP flit))\nJo: " + bats,
			cleanOwls + " (TOP (NP (NNS Owls))) (TOP (VP (VBP flit))) " + cleanBats, ""},
	})
}

func TestLabelsOverWords(t *testing.T) {
	same := func(name, tree string) reading { return reading{name, tree, "(TOP " + tree + ")", ""} }
	checkReadings(t, []reading{
		{"after other trees", "(FRAG (NP *arb*) (VB go))\n(S (NP Owls) (VP hoot))", "(TOP (FRAG (VB go))) " + bareOwls, "2 words"},
		{"one phrase", "(S (NP I) (VP (V saw) (NP (D an) (N owl))))", "(TOP (S (NP (XX I)) (VP (V saw) (NP (D an) (N owl)))))", "1 word"},
		{"a triangle", "(S (NP (NNP Port Elm)) (VP (V is) (PP by (NP the sea))))", "(TOP (S (NP (NNP Port\u00a0Elm)) (VP (V is) (PP (XX by) (NP (XX the) (XX sea))))))", "3 words"},
		{"Vietnamese", "(NP (Np Hà Nội))", "(TOP (NP (Np Hà\u00a0Nội)))", "as one word"},
		same("NP and PP as tags", "(S (NP (NP Jo) (NP Lee)) (VP (VBZ sits) (PP (PP i) (NN huset))))"),
		same("only such tags", "(NP (NP Jo) (NP Lee))"),
		{"Sejong", "; (새가)\n(NP_SBJ (L (/SS)\n\t(NP 새/NNG + 가/JKS) (R )/SS))", "(TOP (NP (L (SS -LRB-)) (NP (NNG 새) (JKS 가)) (R (SS -RRB-))))", "word/TAG"},
		{"Starlang", "( (S (DT {english=the}{turkish=*NONE*}) (NN {turkish=Kuş}{english=bird})) )", "(TOP (S (NN Kuş)))", "2 words from their"},
	})
	if tree, err := trees.Parse("(TOP (S (NP Owls) (VP hoot)))"); err != nil || tree.Tokens()[0].Tag != "NP" {
		t.Errorf("a tree that was written reads back as %v, %v", tree, err)
	}
}

func TestTheMarksOfOtherTreebanks(t *testing.T) {
	checkReadings(t, []reading{
		{"CHILDES", "(S (COMP *NULL*) (NP-<ANIM> (-NONE-A-PASS- *-1)) (VB-<V1> go))", "(TOP (S (VB go)))", "2 empty"},
		{"hyphens", "(P-SIMPX-MOD (grup-nom-SUJ (v-fin a) (np-su (n-hd b)) (N-bar (NN-HD c))))", "(TOP (P-SIMPX (grup-nom (v-fin a) (np (n b)) (N-bar (NN c)))))", "2 unfamiliar"},
		{"hyphens beside edges", "#BOS 1\na NN -- HD 500\n#500 R-SIMPX -- -- 501\n#501 NP-SBJ -- -- 0\n#EOS 1\n", "(TOP (NP (R-SIMPX (NN a))))", ""},
		{"backslashes", `(S (-LRB- \() (NN f\(x\)) (NN \) (-RRB- \)) (X (NN \)) (NFP :\)))`,
			`(TOP (S (-LRB- -LRB-) (NN f-LRB-x-RRB-) (NN \) (-RRB- -RRB-) (X (NN \)) (NFP :-RRB-)))`, "4 unescaped"},
		{"no parse", "d 0 0 Hm XX (TOP* -\nd 0 1 so XX *) -\n\nd 0 0 Hi UH (TOP*) -\n", "(TOP (UH Hi))", "1 sentence with no parse"},
		{"failures", "(Failure Bats flit .)\n(TOP (NOPARSE (NN a)))\n" + owls, cleanOwls, "2 sentences with no parse"},
	})
}

func FuzzNotations(f *testing.F) {
	fuzzReader(f, "1. \\Tree [.S \\qroof{a b}.NP [V$'$, name=v [c, roof]].VP ] so `(NP (D a))`\n> [S [N b]\n  [C]]\nTree('S', [('a', 'b'), 'c\\''])")
}
