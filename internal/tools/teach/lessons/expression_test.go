package lessons

import (
	"context"
	"fmt"
	"strings"
	"testing"
)

func TestExpressionsAreExprsWithinLimits(t *testing.T) {
	doubled := "let a0 = [1, 1]; "
	for i := range 60 {
		doubled += fmt.Sprintf("let a%d = [a%d, a%[2]d]; ", i+1, i)
	}
	model := setModel(t)
	for text, want := range map[string]string{
		"let n = status.step; n * n":                       "9",
		"status.step % 2":                                  "1",
		"words[status.step % 2]":                           "has",
		"join(take(words, status.step - 1), '+')":          "John+has",
		`len("a  b")`:                                      "4",
		"fixed(1 / 3, status.step)":                        "0.333",
		"sum(map([1, 2, 3], # * 2))":                       "12",
		"reduce(1..4, #acc + #, 0)":                        "10",
		"status.step % 0":                                  "divide by zero",
		"fixed(1, 300000000)":                              "fixed takes at most 20 decimals",
		doubled + "len(string(a60))":                       "the limit of 1,000,000 steps",
		"let r = 1..9999; count(r, any(r, any(r, # < 0)))": "the limit of 1,000,000 steps",
	} {
		p := must(start(t, must(Read("f", opening+":goto {let n = 1; n + 2}\n{"+text+"}")), model))
		must(0, p.Open(t.Context(), 1))
		if got := p.Page().Body[0].Text.String(); got != want && (got != "?" || !strings.Contains(fmt.Sprint(p.Page().Faults), want)) {
			t.Errorf("%.60s gives %s, with the faults %v", text, got, p.Page().Faults)
		}
	}
}

func TestAnExpressionStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	e := must((&reader{named: map[string]bool{"stop": true}}).expression("count(1..1000, stop())", 1))
	turns := make(chan bool, 1000)
	_, err := e.run(ctx, map[string]any{"stop": func() bool { turns <- true; cancel(); return true }})
	if err == nil || len(turns) != 1 {
		t.Errorf("it took %d turns, and gave %v", len(turns), err)
	}
}

func TestALetMayTakeTheNameOfADebuggersValue(t *testing.T) {
	if err := play(t, must(Read("f", opening+"@let systems = 2\n@claim systems == 2\nProse")), setModel(t)); err != nil {
		t.Error(err)
	}
}
