package gloss_test

import (
	"testing"

	"github.com/beamscope/beamscope/internal/gloss"
)

func TestFeature(t *testing.T) {
	for _, c := range [][3]string{
		{"s0.cat·q0.tag", "NP·IN", "the top of the stack is a noun phrase, and the next word is a preposition"},
		{"s1.word·s1.label", "saw·VP*", "the second item on the stack is headed by “saw” and is part of a verb phrase"},
		{"q2.word·q2.tag", "∅·∅", "the third word in the queue does not exist"},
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
		"project-ZP":             "open a ZP phrase, with the top item as its first child",
		")NP":                    "close a noun phrase",
		"DT":                     "read a determiner",
	} {
		if got := gloss.Token(token); got != want {
			t.Errorf("%s is %q, want %q", token, got, want)
		}
	}
}
