package feature_test

import (
	"strings"
	"testing"

	"github.com/beamscope/beamscope/parsing/internal/feature"
	"github.com/beamscope/beamscope/parsing/internal/toybank"
	"github.com/beamscope/beamscope/parsing/internal/transition"
	"github.com/beamscope/beamscope/parsing/internal/transition/shiftreduce"
	"github.com/beamscope/beamscope/trees"
)

func compile(text string) (*feature.Set, *shiftreduce.System, error) {
	system, err := shiftreduce.New(transition.Spec{Labels: []string{trees.Top, "NP", "S", "VP"}, MaxUnaries: 1}, nil)
	if err != nil {
		return nil, nil, err
	}
	templates, err := feature.Parse(text, "mine.txt")
	if err != nil {
		return nil, nil, err
	}
	sentences := [][]trees.Token{toybank.John().Tokens(), toybank.John().Tokens(), toybank.John().Tokens()}
	set, err := feature.Compile(templates, feature.LearnLexicon(sentences), system)
	return set, system, err
}

func TestKeysUnpackToTheirValues(t *testing.T) {
	const (
		atVP      = "shift unary-NP shift shift shift reduce-R-NP reduce-L-VP"
		atPartial = atVP + " shift reduce-L-S*"
	)
	tokens := toybank.John().Tokens()
	tokens[2].Word = "one"
	for _, test := range []struct{ actions, template, want string }{
		{atVP, "s0.word·s0.tag·s0.label", "has·VBZ·VP"},
		{atVP, "s1.word·s1.shape·s1.suffix·s1.cat", "john·Xx·ohn·NP"},
		{atVP, "q0.word·q1.word", ".·∅"},
		{atVP, "s0.left.cat·s0.left.label·s0.right.cat", "VBZ·LEAF·NP"},
		{atVP, "s0.leftdep.cat·s0.rightdep.word", "∅·dog"},
		{atVP, "s0.right.left.word·s1.unary.tag·s0.unary.tag", "<unk>·NNP·∅"},
		{atVP, "s0.before.word·s0.first.word·s0.last.word·s0.after.word", "john·has·dog·."},
		{atVP, "s0.length·s0.children·s0.punct", "3·2·none"},
		{atVP, "s0.tag·s1.tag·q0.tag·s0.cat·s1.cat·s2.cat", "VBZ·NNP·.·VP·NP·∅"},
		{atPartial, "s0.label·s0.length", "S*·4"},
		{atVP, "s2.word·q1.tag", "it does not fire"},
		{"", "bias", ""},
	} {
		set, system, err := compile(test.template)
		if err != nil {
			t.Fatal(err)
		}
		state := new(system.Start(len(tokens)))
		for name := range strings.FieldsSeq(test.actions) {
			action, _ := system.Named(name)
			state = transition.After(system, state, action)
		}
		extractor, got := set.NewExtractor(), "it does not fire"
		extractor.Begin(tokens)
		for _, key := range extractor.Append(nil, state) {
			got = set.Value(key)
			if name := set.Templates[key.Template()].Name; name != test.template {
				t.Errorf("a key of %s names %s", test.template, name)
			}
		}
		if got != test.want {
			t.Errorf("%s = %s, want %s", test.template, got, test.want)
		}
	}
}

func TestTemplateErrorsNameTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"s0.word\n\n# a comment\nx0.word": `mine.txt:4: "x0.word" is not an atom`,
		"s0.word\ns0.colour":              `mine.txt:2: s0.colour: no attribute "colour"`,
		"s0.up.word":                      `mine.txt:1: s0.up.word: no step "up"`,
		"s0.word q0.tag\ns0.word·q0.tag":  "mine.txt:2: s0.word·q0.tag is already at mine.txt:1",
		"# nothing\n":                     "mine.txt: no templates",
	} {
		if _, _, err := compile(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	_, _, err := compile("bias\n" + strings.Repeat("s0.word ", 30))
	if err == nil || !strings.HasPrefix(err.Error(), "mine.txt:2: ") || !strings.Contains(err.Error(), "drop an atom") {
		t.Errorf("a template that cannot fit: got %v", err)
	}
}

func TestZParHas86Templates(t *testing.T) {
	text, _ := feature.BuiltIn("zpar")
	set, _, err := compile(text)
	if err != nil {
		t.Fatal(err)
	}
	if len(set.Templates) != 86 {
		t.Errorf("it has %d", len(set.Templates))
	}
}
