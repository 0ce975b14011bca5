package leftcorner

import (
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

func toyDecoder(settings contract.Settings) *decoder {
	return must(NewParser(toyModel(), 0, toyCounts).Decoder(telescope, settings)).(*decoder)
}

// nounAttachment derives "John sees (a dog with a telescope) ." with a modifier.
var nounAttachment = strings.Fields(`shift project-NP project-S shift project-VP shift project-NP shift attach
	shift project-PP shift project-NP shift attach attach modify attach attach shift attach attach`)

// dogWithTelescope is the bracket that only nounAttachment has.
var dogWithTelescope = contract.Target{Labels: []string{"NP"}, Core: trees.Span{Start: 2, End: 7}, Outer: trees.Span{Start: 2, End: 8}}

func TestSearchRecordsWhatParseComputes(t *testing.T) {
	d := toyDecoder(contract.Settings{Beam: 3})
	search := must(d.Search(t.Context()))
	parses := parse(toyModel(), telescope, 3, 1)
	if search.Winner.Score != parses[0].Score || !slices.Equal(search.Winner.Actions(), parses[0].Actions) {
		t.Fatalf("the winner is %v, but Parse has %v", search.Winner.Actions(), parses[0].Actions)
	}
	if len(search.Rounds) != len(telescope)+2 || search.Winner != search.Rounds[len(telescope)+1].Kept[0] {
		t.Fatalf("%d rounds", len(search.Rounds))
	}
	pruned := 0
	for number, round := range search.Rounds[1:] {
		pruned += len(round.Pruned)
		all := slices.Concat(round.Kept, round.Pruned)
		for i, h := range all {
			if h.Round != number+1 || h.Rank != i+1 || i > 0 && h.Score > all[i-1].Score || h.Finished != (number == len(telescope)) {
				t.Errorf("hypothesis %d of round %d is %+v", i+1, number+1, h)
			}
			if i >= len(round.Kept) && round.RankOf(h.Score) != h.Rank {
				t.Errorf("a pruned score ranks %d, not %d", round.RankOf(h.Score), h.Rank)
			}
			if !slices.Contains(search.Rounds[number].Kept, h.Parent.Ranked()) || h.Parent.Round != number {
				t.Errorf("%v does not come from the round before", h.Actions())
			}
			moves, score := must(d.Replay(t.Context(), h.Actions())).Moves(), 0.0
			for _, move := range moves {
				score += move.Adds
			}
			if score != h.Score || !near(sum(h.Parts), score) {
				t.Errorf("%v replays to %g, but has %g = Σ%v", h.Actions(), score, h.Score, h.Parts)
			}
			for ; h.Parent != nil; h = h.Parent {
				if moves[h.Step-1].Ranked != (h.Rank > 0) {
					t.Errorf("%v has rank %d", h.Actions(), h.Rank)
				}
			}
		}
	}
	if pruned == 0 {
		t.Error("nothing was pruned")
	}
}

func TestTheScreensSurprisalIgnoresConstraints(t *testing.T) {
	want, _, _ := NewParser(toyModel(), 0, toyCounts).Surprisal(t.Context(), telescope)
	d := toyDecoder(contract.Settings{Beam: 3, Limits: []contract.Limit{{Target: dogWithTelescope, AtLeast: 1, AtMost: 1}}})
	if heat := must(d.Replay(t.Context(), nounAttachment)).Linearizations(6)[0].Heat; !slices.Equal(heat, want[:3]) {
		t.Errorf("heat %v, surprisal %v", heat, want)
	}
}

func TestEveryStepExplainsItself(t *testing.T) {
	d := toyDecoder(contract.Settings{})
	replay := must(d.Replay(t.Context(), nounAttachment))
	if got := must(d.Oracle(replay.Tree())); !slices.Equal(got, nounAttachment) {
		t.Errorf("oracle %v", got)
	}
	var group sync.WaitGroup
	for step, taken := range replay.Moves() {
		group.Go(func() {
			checkCandidates(t, d.Profile(), replay, step, taken)
			checkFeatures(t, replay, step, taken.Action)
		})
	}
	group.Wait()
	if end := len(nounAttachment); len(replay.Candidates(end)) > 0 || len(replay.Linearizations(end)[0].Tokens) != end || !replay.State(end).Finished {
		t.Error("the last step is not finished")
	}
	if short := must(d.Replay(t.Context(), nounAttachment[:4])); short.Tree() != nil || !reflect.DeepEqual(short.Candidates(4), replay.Candidates(4)) {
		t.Error("a replay that stops short differs at its last step")
	}
}

func checkCandidates(t *testing.T, profile contract.Profile, replay contract.Derivation, step int, taken contract.Move) {
	candidates := replay.Candidates(step)
	if !slices.ContainsFunc(candidates, func(m contract.Move) bool { return reflect.DeepEqual(m, taken) }) {
		t.Errorf("step %d: %v is not among the candidates", step, taken)
	}
	for i, move := range candidates {
		if !near(sum(move.Parts), move.Adds) || math.IsInf(move.Adds, 0) || i > 0 && move.Adds > candidates[i-1].Adds {
			t.Errorf("step %d: candidate %d is %v", step, i, move)
		}
		for part := range profile.Parts {
			if move.Silent[part] && move.Parts[part] != 0 {
				t.Errorf("step %d: a silent part speaks in %v", step, move)
			}
		}
	}
	for _, action := range profile.Actions {
		listed := slices.ContainsFunc(candidates, func(m contract.Move) bool { return m.Action == action })
		if why := replay.Barred(step, action); listed != (why == "") {
			t.Errorf("step %d: %s is listed: %v, and barred: %q", step, action, listed, why)
		}
	}
}

func checkFeatures(t *testing.T, replay contract.Derivation, step int, action string) {
	var drawn []contract.Place
	for nodes := replay.State(step).Stack; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
		drawn = append(drawn, contract.Place{Span: nodes[0].Span, Label: nodes[0].Label})
	}
	for _, f := range replay.Features(step, action) {
		if len(f.Template) > 14 || f.Value == "none" && f.Weight != 0 {
			t.Errorf("step %d: %+v", step, f)
		}
		for _, place := range f.Reads {
			if place.Label != "" && !slices.Contains(drawn, place) {
				t.Errorf("step %d: %s reads %v, which is not on the stack", step, f.Template, place)
			}
		}
	}
}

func draw(nodes []*contract.Node) string {
	var parts []string
	for _, node := range nodes {
		switch {
		case node.Word != "":
			parts = append(parts, node.Word)
		case node.Partial:
			parts = append(parts, "["+node.Label+" "+draw(node.Children))
		default:
			parts = append(parts, "("+node.Label+" "+draw(node.Children)+")")
		}
	}
	return strings.Join(parts, " ")
}

func TestTheStepAfterAModifier(t *testing.T) {
	const step = 17
	replay := must(toyDecoder(contract.Settings{}).Replay(t.Context(), nounAttachment))
	var inputs []string
	features := replay.Features(step, "attach")
	for _, f := range features[:4] {
		inputs = append(inputs, fmt.Sprintf("%s=%s@%v", f.Template, f.Value, f.Reads[0].Span))
		if f.Weight == 0 {
			t.Errorf("%s has no weight", f.Template)
		}
	}
	for _, pair := range [][2]string{
		{draw(replay.State(step).Stack), "[ROOT  [S (NP John) [VP sees [NP (NP a dog) (PP with (NP a telescope))"},
		{replay.Describe(step), `attached the PP “with a telescope” as a modifier of the NP “a dog”.`},
		{strings.Join(inputs, "; "), "top node=NP, step 9@{2 7}; node beneath=VP, step 5@{1 2}; first child=DT, step 6@{2 3}; latest child=PP, step 16@{4 7}"},
		{features[len(features)-4].Value, "telescope/NN"},
		{fmt.Sprint(replay.Reach(step+1, dogWithTelescope).Built), "1"},
		{fmt.Sprint(replay.Reach(step+2, contract.Target{Labels: []string{"PP"}, Core: dogWithTelescope.Core, Outer: dogWithTelescope.Outer}).Most), "0"},
	} {
		if pair[0] != pair[1] {
			t.Errorf("got  %s\nwant %s", pair[0], pair[1])
		}
	}
}

func TestForcedAndBannedActions(t *testing.T) {
	forced := []string{"shift", "project-PP", "project-VP"}
	winner := must(toyDecoder(contract.Settings{Beam: 2, Forced: forced}).Search(t.Context())).Winner
	if !slices.Equal(winner.Actions()[:3], forced) {
		t.Errorf("forced %v, got %v", forced, winner.Actions())
	}
	for _, length := range []int{2, 9, 17} {
		banned := nounAttachment[:length]
		search := must(toyDecoder(contract.Settings{Forced: banned[:length-1], Banned: [][]string{banned}}).Search(t.Context()))
		for _, h := range search.Rounds[len(search.Rounds)-1].Kept {
			if actions := h.Actions(); !slices.Equal(actions[:length-1], banned[:length-1]) || actions[length-1] == banned[length-1] {
				t.Errorf("banned %v, got %v", banned, actions)
			}
		}
	}
	if _, err := toyDecoder(contract.Settings{Banned: [][]string{{"shift"}}}).Search(t.Context()); !errors.Is(err, contract.ErrNoDerivation) {
		t.Errorf("with the only action banned: %v", err)
	}
}

func TestLimitsAndRivals(t *testing.T) {
	free := toyDecoder(contract.Settings{})
	for _, limit := range []contract.Limit{{Target: dogWithTelescope, AtLeast: 1, AtMost: 1}, {Target: dogWithTelescope}} {
		winner := must(toyDecoder(contract.Settings{Limits: []contract.Limit{limit}}).Search(t.Context())).Winner.Actions()
		if tree := must(free.Replay(t.Context(), winner)).Tree(); !limit.MetBy(tree) {
			t.Errorf("%s breaks %v", tree, limit)
		}
		if rival := must(rivalOf(t.Context(), free, limit)); !slices.Equal(rival, winner) {
			t.Errorf("the rival is %v, but the limited search has %v", rival, winner)
		}
	}
	impossible := contract.Limit{Target: dogWithTelescope, AtLeast: 1, AtMost: 1}
	impossible.Labels = []string{"NEW"}
	_, searchErr := toyDecoder(contract.Settings{Limits: []contract.Limit{impossible}}).Search(t.Context())
	if _, rivalErr := rivalOf(t.Context(), free, impossible); !errors.Is(searchErr, contract.ErrNoDerivation) || !errors.Is(rivalErr, contract.ErrNoDerivation) {
		t.Errorf("search: %v; rival: %v", searchErr, rivalErr)
	}
}

func TestDecoderRefuses(t *testing.T) {
	for want, settings := range map[string]contract.Settings{
		"no λs":                    {Lambdas: map[string]float64{"bo1": 1}},
		"templates":                {Muted: []string{"s0.word"}},
		"at step 1: nothing is sh": {Forced: []string{"shift", "shift"}},
		"not a left-corner action": {Banned: [][]string{{"idle"}}},
		"no label NEW":             {Forced: []string{"shift", "project-NEW"}},
	} {
		if _, err := NewParser(toyModel(), 0, toyCounts).Decoder(telescope, settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	d := must(NewParser(toyModel(), 0, toyCounts).Decoder(telescope[:1], contract.Settings{})).(*decoder)
	for want, text := range map[string]string{
		"no label NEW": "(TOP (NEW (NN a)))",
		"in a row":     "(TOP (PP (NP (PP (NP (PP (NN a)))))))",
		"2 words":      "(TOP (NP (DT a) (NN b)))",
	} {
		if _, err := d.Oracle(must(trees.Parse(text))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func rivalOf(ctx context.Context, decoder contract.Decoder, limit contract.Limit) ([]string, error) {
	rival := must(decoder.(contract.Constrainer).Rivals(ctx, []contract.Limit{limit}))[0]
	return rival.Actions, rival.Err
}
