package jsonline

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
)

func TestUnsafeCharactersAreEscapedAndOthersAreNot(t *testing.T) {
	got, err := Marshal("\x1b\x7f\u009b\u202e\U0001ffff <é中> \\\u009b")
	if want := `"\u001b\u007f\u009b\u202e\ud83f\udfff <é中> \\\u009b"`; err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}
}

func TestEveryCharacterComesBackAsItWas(t *testing.T) {
	var all strings.Builder
	for r := range rune(unicode.MaxRune + 1) {
		if utf8.ValidRune(r) {
			all.WriteRune(r)
		}
	}
	line, err := Marshal(all.String())
	if err != nil || strings.ContainsFunc(line, prose.Unsafe) {
		t.Fatalf("the line is not safe (%v)", err)
	}
	var back string
	if err := json.Unmarshal([]byte(line), &back); err != nil || back != all.String() {
		t.Errorf("the text has changed (%v)", err)
	}
}
