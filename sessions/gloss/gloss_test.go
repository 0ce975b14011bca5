package gloss_test

import (
	"testing"

	"github.com/beamscope/beamscope/sessions/gloss"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/heads"
)

func TestFeature(t *testing.T) {
	for _, c := range [][3]string{
		{"s0.cat·q0.tag", "NP·IN", "the top of the stack is a noun phrase, and the next word is a preposition"},
		{"s1.word·s1.label", "saw·VP*", "the second item on the stack is headed by “saw” and is part of a verb phrase"},
		{"q2.word·q2.tag", "∅·∅", "the third word in the queue does not exist"},
		{
			"s0.cat·s0.left.cat·s0.before.tag", "PP·IN·NN",
			"the top of the stack is a prepositional phrase, its left child is a preposition, and the word before it is a noun",
		},
		{"q0.word", "·", "the next word is “·”"},
		{"s0.cat", "ZZ", "the top of the stack is of the category ZZ"},
		{"s0.length·s0.punct", "5-6·,CC", "the top of the stack is 5 to 6 words long and holds a comma and a conjunction"},
		{
			"s7.rightdep.after.suffix·s0.children·q1.shape", "ing·5+·d.d", // no built-in template is like it
			"the word after the right dependent of the eighth item on the stack ends in “ing”, " +
				"the top of the stack has 5 or more children, " +
				"and the second word in the queue is made of digits then punctuation then digits",
		},
		{"node beneath", "S+VP, step 4", "the node beneath is a clause over a verb phrase, as it was at step 4"},
		{"latest word", "1/2/CD", "the latest word is “1/2”, a number"},
		{"first child", "none", "there is no first child"},
	} {
		if got := gloss.Feature(c[0], c[1]); got != c[2] {
			t.Errorf("%s = %s is\n%s, want\n%s", c[0], c[1], got, c[2])
		}
	}
}

func TestToken(t *testing.T) {
	for token, want := range map[string]string{
		"SHIFT":                  "move the next word onto the stack",
		"REDUCE-R-NP":            "join the top two items into a noun phrase, headed by the right one",
		"REDUCE-L-VP*-(LEAF,NP)": "join a single word and a noun phrase into part of a verb phrase, headed by the left one",
		"REDUCE-S-3":             "join the top 3 items into a clause",
		"UNARY-NP-LEAF":          "put a noun phrase over a single word",
		"OPEN-PP":                "open a prepositional phrase, to start with the next word",
		"REDUCE":                 "close the innermost open phrase",
		"SHIFT-INTO-NP":          "move the next word into the open noun phrase",
		"REDUCE-NP-INTO-S":       "close the open noun phrase, and go on with the clause round it",
		"project-ZP":             "open a ZP phrase that starts with the top item",
		")NP":                    "close a noun phrase",
		"DT":                     "read a determiner",
	} {
		if got := gloss.Token(token); got != want {
			t.Errorf("%s is %q, want %q", token, got, want)
		}
	}
}

func TestDifferences(t *testing.T) {
	const saw, man, telescope = "(S (NP (PRP I)) (VP (VBD saw) ", "(NP (DT the) (NN man))", "(PP (IN with) (NP (DT a) (NN telescope)))"
	rules, _ := heads.Named("english")
	for _, c := range [][3]string{
		{
			saw + man + telescope + "))", saw + "(NP " + man + telescope + ")))",
			"“with a telescope” goes with “saw”; it could go with “the man”",
		},
		{
			"(S (NP (NN Time)) (VP (VBZ flies)))", "(NP (NN Time) (NNS flies))",
			"“flies” is a present-tense verb in -s; it could be a plural noun",
		},
		{
			"(VP (VB Go) (ADVP (RB home)))", "(VP (VB Go) (NP (RB home)))",
			"“home” is an adverb phrase; it could be a noun phrase",
		},
		{"(S (VP (VB Go)))", "(VP (VB Go))", "“Go” is a clause of its own; it need not be"},
	} {
		parse, err := trees.Parse(c[0])
		other, otherErr := trees.Parse(c[1])
		if err != nil || otherErr != nil {
			t.Fatal(err, otherErr)
		}
		if got := gloss.Differences(rules, parse, other); len(got) == 0 || got[0] != c[2] {
			t.Errorf("got %q, want first %q", got, c[2])
		}
		if got := gloss.Differences(rules, parse, parse); len(got) > 0 {
			t.Errorf("a tree differs from itself: %q", got)
		}
	}
}
