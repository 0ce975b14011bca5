package leftcorner

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/beamscope/beamscope/neural/ssn"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func parse(m *Model, tokens []trees.Token, beam, nbest int) []contract.Parse {
	return must(NewParser(m, beam, toyCounts).Parse(context.Background(), tokens, nbest))
}

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-9*(1+math.Abs(b)) }

func TestLearnsTheToyGrammar(t *testing.T) {
	for _, text := range []string{
		"(TOP (S (NP (NNP John)) (VP (VBZ has) (NP (DT a) (NN dog))) (. .)))",
		"(TOP (S (NP (NP (DT the) (NN dog)) (PP (IN near) (NP (NNP Mary)))) (VP (VBZ wants) (S (VP (TO to) (VP (VB see) (NP (NNP John)))))) (. .)))",
	} {
		want := must(trees.Parse(text))
		if parses := parse(toyModel(), want.Tokens(), 0, 1); !sameTree(parses[0].Tree, want) {
			t.Errorf("got  %s\nwant %s", parses[0].Tree, want)
		}
	}
}

func TestDecisionsSumToOneInEveryState(t *testing.T) {
	m := toyModel()
	e := m.network.NewEvaluator()
	rapid.Check(t, func(t *rapid.T) {
		var decisions []decision
		for s := startState(); !s.finished(); s = s.after(decisions[s.step]) {
			legal := slices.DeleteFunc(m.decisions(), func(d decision) bool { return m.barred(s, d, 3) != "" })
			decisions = append(decisions, rapid.SampledFrom(legal).Draw(t, "decision"))
		}
		for _, s := range m.run(decisions, m.vocabulary.pairs(telescope))[:len(decisions)] {
			total := 0.0
			add := func(d decision, word pair) {
				if m.stackRule(s, d.kind) == "" && int(d.label) < m.labelsAllowed(s) {
					total += math.Exp(m.weigh(e, &s.network, d, []pair{word}, 0).sum())
				}
			}
			for _, d := range append(m.decisions(), decision{project, unknownLabel})[1:] {
				add(d, unknownPair)
			}
			for tag := range m.vocabulary.Tags {
				for word := m.vocabulary.first[tag]; word < m.vocabulary.first[tag+1]; word++ {
					add(decision{kind: shift}, pair{int32(tag), word})
				}
			}
			if math.Abs(total-1) > 1e-5 {
				t.Fatalf("after %v they sum to %g", m.actions(s.history()), total)
			}
		}
	})
}

func TestEverySentenceGetsTreesThatScoreAsInSearch(t *testing.T) {
	untrained := must(NewTrainer(toyTreebank(100, 1), nil, Options{Paper: true, Sequential: true})).Model()
	tokens := append(tagged("zebra/NN Δ/SYM ?!/ dog/VBZ"), telescope...)
	rapid.Check(t, func(t *rapid.T) {
		m := rapid.SampledFrom([]*Model{toyModel(), untrained}).Draw(t, "model")
		sentence := rapid.SliceOfN(rapid.SampledFrom(tokens), 1, 9).Draw(t, "sentence")
		parses := parse(m, sentence, rapid.IntRange(1, 5).Draw(t, "beam"), 4)
		if len(parses) == 0 || len(parses) > 4 {
			t.Fatalf("%d parses", len(parses))
		}
		for i, p := range parses {
			if !slices.Equal(p.Tree.Tokens(), sentence) {
				t.Fatalf("%s has other words", p.Tree)
			}
			if score := must(m.Score(p.Tree)); score != p.Score || !near(sum(p.Parts), score) {
				t.Fatalf("%s scores %g, but %g = Σ%v in search", p.Tree, score, p.Score, p.Parts)
			}
			if slices.ContainsFunc(parses[:i], func(q contract.Parse) bool { return q.Score < p.Score || sameTree(q.Tree, p.Tree) }) {
				t.Fatalf("parse %d is out of order, or repeats another", i)
			}
		}
	})
}

func TestLongSentencesGetTrees(t *testing.T) {
	for _, sentence := range [][]trees.Token{
		append(tagged("John/NNP"), slices.Repeat(tagged("wants/VBZ to/TO see/VB Mary/NNP with/IN"), 400)...)[:2000],
		slices.Repeat(tagged("Δ/SYM"), 300),
	} {
		if parses := parse(toyModel(), sentence, 1, 1); !slices.Equal(parses[0].Tree.Tokens(), sentence) {
			t.Errorf("the tree of %d words has other words", len(sentence))
		}
	}
}

// bruteForce returns the best score of a tagged sentence, and the probability of each of its prefixes.
func bruteForce(m *Model, sentence []pair) (best float64, prefixes []float64) {
	e := m.network.NewEvaluator()
	best, prefixes = math.Inf(-1), make([]float64, len(sentence))
	var extend func(s *state)
	extend = func(s *state) {
		if s.finished() {
			best = max(best, s.score)
			return
		}
		if s.step > 0 && s.last.kind == shift {
			prefixes[s.next-1] += math.Exp(s.score)
		}
		m.encode(s, sentence)
		e.Activate([]*ssn.Step{&s.network})
		for _, d := range m.decisions() {
			if m.barred(s, d, len(sentence)) == "" {
				extend(newCandidate(s, d, m.weigh(e, &s.network, d, sentence, s.next)).state())
			}
		}
	}
	extend(startState())
	return best, prefixes
}

func TestWideSearchAgreesWithBruteForce(t *testing.T) {
	m, tokens := toyModel(), tagged("John/NNP sees/VBZ")
	if best, _ := bruteForce(m, m.vocabulary.pairs(tokens)); parse(m, tokens, 1000, 1)[0].Score != best {
		t.Errorf("search missed the best score, %g", best)
	}
}

func TestSurprisalSumsOverTags(t *testing.T) {
	m := toyModel()
	p := NewParser(m, 1000, toyCounts)
	firsts, _ := p.lexicon().choices("dog")
	seconds, _ := p.lexicon().choices("sees")
	if len(firsts) < 2 || len(seconds) < 2 {
		t.Fatalf("the words are not ambiguous: %v, %v", firsts, seconds)
	}
	prefixes := []float64{1, 0, 0}
	for _, first := range firsts {
		for _, second := range seconds {
			_, tagged := bruteForce(m, []pair{first.pair, second.pair})
			prefixes[1] += tagged[0] * math.Exp(float64(first.share)) / float64(len(seconds))
			prefixes[2] += tagged[1] * math.Exp(float64(first.share+second.share))
		}
	}
	bits, _, err := p.Surprisal(t.Context(), tagged("dog sees"))
	for i, got := range must(bits, err) {
		if want := -math.Log2(prefixes[i+1] / prefixes[i]); math.Abs(got-want) > 1e-3 {
			t.Errorf("word %d has surprisal %g, but %g by brute force", i, got, want)
		}
	}
}

func TestAPrefixHasTheSameSurprisalsWhateverFollows(t *testing.T) {
	p, words := NewParser(toyModel(), 0, toyCounts), rapid.SampledFrom(append(tagged("zebra/NN Δ/SYM dog/VBZ"), telescope...))
	rapid.Check(t, func(t *rapid.T) {
		whole := rapid.SliceOfN(words, 1, 5).Draw(t, "sentence")
		prefix := tagged(strings.Join(trees.Words(whole[:rapid.IntRange(1, len(whole)).Draw(t, "prefix")]), " "))
		want, _, _ := p.Surprisal(t.Context(), prefix)
		got, unknown, err := p.Surprisal(t.Context(), whole)
		if err != nil || !slices.Equal(got[:len(prefix)], want) || !(sum(got) > 0) || math.IsInf(sum(got), 0) {
			t.Fatalf("%v, %v, but the untagged prefix has %v", got, err, want)
		}
		for i, token := range whole {
			if unknown[i] != (token.Word == "zebra" || token.Word == "Δ") {
				t.Fatalf("%s is unknown: %v", token.Word, unknown[i])
			}
		}
	})
}

func TestScoreCopesWithAnyTree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tree := drawTree(t, "NP", "S", "VP", "S+VP", "NEW", "TOP")
		if score, err := toyModel().Score(tree); err != nil || math.IsInf(score, 0) || !(score < 0) {
			t.Fatalf("%s: %g, %v", tree, score, err)
		}
	})
	for _, tree := range []*trees.Tree{nil, {Label: trees.Top}, trees.Leaf(telescope[0], 0)} {
		if _, err := toyModel().Score(tree); err == nil {
			t.Errorf("%v has a score", tree)
		}
	}
}

func TestGoroutinesShareAModel(t *testing.T) {
	want := parse(toyModel(), telescope, 0, 5)
	var group sync.WaitGroup
	for _, tree := range toyTreebank(8, 2) {
		group.Go(func() {
			parse(toyModel(), tree.Tokens(), 5, 1)
			if got := parse(toyModel(), telescope, 0, 5); !reflect.DeepEqual(got, want) {
				t.Error("the parses differ")
			}
		})
	}
	group.Wait()
}

func TestParseRefuses(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := NewParser(toyModel(), 0, toyCounts).Parse(cancelled, telescope, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	for want, tokens := range map[string][]trees.Token{"no words": nil, "word 2": tagged("a/DT /NN"), "beam": telescope} {
		if _, err := NewParser(toyModel(), -1, toyCounts).Parse(t.Context(), tokens, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
