package why

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// This file looks inside the parser: at the step that decides a mistake, and at the words that sway it.

// decidingSteps returns the step of each derivation at which they first build the words from one on differently.
// They may part sooner, since to mend a phrase can change its parent's head, but that decides nothing.
func decidingSteps(m *match, firstWord int) (ours, theirs int) {
	parting := m.steps[0].Step
	if m.tree.HasArcs() { // an arc changes no other, so there the parting decides
		return parting, parting
	}
	reaching := func(d contract.Derivation, steps int) int {
		step := parting
		for step <= steps && top(d, step).End <= firstWord && top(d, step).Start < firstWord {
			step++
		}
		return step
	}
	ours, theirs = reaching(m.winner, len(m.winnerActions)), reaching(m.other, len(m.actions))
	for ; ours <= len(m.winnerActions) && theirs <= len(m.actions); ours, theirs = ours+1, theirs+1 {
		if m.winnerActions[ours-1] == m.actions[theirs-1] {
			continue
		}
		if a, b := top(m.winner, ours), top(m.other, theirs); a.Label != b.Label || a.Span != b.Span {
			return ours, theirs
		}
	}
	return parting, parting
}

func top(d contract.Derivation, step int) *contract.Node {
	stack := d.State(step).Stack
	if len(stack) == 0 {
		return &contract.Node{}
	}
	return stack[len(stack)-1]
}

// RepairActions returns the repair's derivation, or nil if it has none.
func (in Inquiry) RepairActions() []string {
	if !in.weighing.hasRepair() {
		return nil
	}
	return in.weighing.repair.actions
}

// Deciding compares the two actions at the deciding step. The repair must have a derivation.
func (in Inquiry) Deciding() StepShare {
	m := in.weighing.repair
	ours, theirs := decidingSteps(m, in.mistake.Start)
	return shareOf(ours, [2]*contract.Move{&m.winner.Moves()[ours-1], &m.other.Moves()[theirs-1]})
}

// details puts a split into a few lines, the most telling first.
func (in *Inquiry) details(split *Split) []Detail {
	m, at, other := in.weighing.repair, split.Deciding, in.account.Other
	ours, theirs := decidingSteps(m, in.mistake.Start)
	decision := fmt.Sprintf("the parser %s (%s), and %s %s (%s); %s leads by %s",
		deed(m.winner, ours, in.Parser.Tokens), at.Winner, other, deed(m.other, theirs, in.Parser.Tokens), at.Rival,
		choose(at.Delta < 0, at.Rival, at.Winner), points(math.Abs(at.Delta)))
	margin := fmt.Sprintf("the parse scores %s %s than it would with the other reading", points(math.Abs(m.margin)), choose(m.margin < 0, "less", "more"))
	var shares []string
	for _, name := range split.Parts {
		shares = append(shares, fmt.Sprintf("%s %+.1f", name, math.Round(split.Scorers[name]*10)/10+0)) // adding 0 makes -0 plain
	}
	if len(shares) > 1 {
		margin += ": " + strings.Join(shares, ", ")
	}
	details := []Detail{{fmt.Sprintf("step %d", at.Step), decision}, {"margin", margin}}
	if lost := in.weighing.lost(in.mistake); lost != "" {
		details = append(details, Detail{"search", "a" + strings.TrimSuffix(lost, ".")[len(" A"):]})
	}
	const goodPart = 0.25
	if template, share := split.Blame(); m.margin > 0 && share >= goodPart*m.margin {
		details = append(details, Detail{"template", fmt.Sprintf("%s gives the parse %s", template, points(share))})
	}
	return details
}

// deed says what a derivation does at a step, to follow "the parser".
func deed(d contract.Derivation, step int, tokens []trees.Token) string {
	const quotedWords = 4
	state := d.State(step)
	if state.Arcs != nil {
		return strings.TrimSuffix(d.Describe(step), ".")
	}
	if state.Finished || len(state.Stack) == 0 {
		return "finishes"
	}
	top := state.Stack[len(state.Stack)-1]
	phrase := prose.Article(strings.TrimRight(top.Label, "*… "))
	switch {
	case state.Next > d.State(step-1).Next:
		return fmt.Sprintf("reads on to “%s”", tokens[state.Next-1].Word)
	case top.Len() == 0:
		return "opens " + phrase
	case top.Partial:
		return fmt.Sprintf("makes %s part of %s", trees.Quote(tokens, top.Span, quotedWords), phrase)
	}
	return fmt.Sprintf("makes %s %s", trees.Quote(tokens, top.Span, quotedWords), phrase)
}

// A WordInfluence says how much of a margin a word accounts for: the margin, less the margin with the word hidden.
type WordInfluence struct {
	Position int     `json:"position"`
	Word     string  `json:"word"`
	Delta    float64 `json:"delta"`
	TagDelta float64 `json:"tag_delta"`
}

// Influence lists a sentence's words, the most influential first.
type Influence struct {
	For     string        `json:"for"`     // what a positive delta favours
	Against string        `json:"against"` // and a negative one
	Words   []WordRow     `json:"influence"`
	Note    string        `json:"note,omitempty"` // why some or all have no influence to show
	Tokens  []trees.Token `json:"-"`
}

// A WordRow is a word's influence, and what is known of its tag.
type WordRow struct {
	WordInfluence
	Measured  bool    `json:"measured"`
	Tag       string  `json:"tag"`
	GoldTag   string  `json:"gold_tag,omitempty"`
	RunnerUp  string  `json:"runner_up,omitempty"`
	TagMargin float64 `json:"tag_margin,omitempty"` // by which the tagger prefers Tag to RunnerUp
	Doubtful  bool    `json:"doubtful,omitempty"`
	Uses      int     `json:"uses"` // in training; -1 if that is not known
}

func (in *Inquiry) measureInfluence(ctx context.Context) error {
	m, a := in.weighing.repair, &in.account
	influence, err := in.Influence(ctx, m.winnerActions, m.actions, m.winner.State(a.RepairStep-1).Next)
	influence.For, influence.Against, a.WordRows, a.Influence = "the parse", a.Other, &influence, nil
	for _, row := range influence.Words {
		if row.Measured {
			a.Influence = append(a.Influence, row.WordInfluence)
		}
	}
	slices.SortFunc(a.Influence, func(a, b WordInfluence) int { return a.Position - b.Position })
	return err
}

// mostHidden bounds the words whose influence is measured, since each costs two readings of the sentence.
const mostHidden = 200

// hiddenTogether is how many of those readings a pretrained encoder makes in one batch.
const hiddenTogether = 8

// Influence hides each word, and each tag, from the networks in turn, and measures what that takes from the
// margin of one derivation over another. In a very long sentence it keeps to the words round a position.
func (c *Case) Influence(ctx context.Context, ours, theirs []string, around int) (Influence, error) {
	tokens := c.Parser.Tokens
	rows, err := c.wordRows(ctx)
	influence := Influence{Tokens: tokens, Words: rows}
	networked, has := c.Parser.Search.Stepper.(contract.Networked)
	if err != nil || !has || len(networked.Maskers()) == 0 {
		influence.Note = "This parser has no network that can hide a word, so influence cannot be measured."
		return influence, err
	}
	margin := func(mask *contract.Mask) (float64, error) {
		totals, err := networked.MaskedTotals(ctx, mask, [][]string{ours, theirs})
		if err != nil {
			return 0, err
		}
		return totals[0] - totals[1], nil
	}
	whole, err := margin(nil)
	if err != nil {
		return influence, err
	}
	start := max(0, min(around-mostHidden/2, len(tokens)-mostHidden))
	var hidings []Edit
	for i := start; i < min(start+mostHidden, len(tokens)); i++ {
		hidings = append(hidings, replace(i, ""))
	}
	for batch := range slices.Chunk(hidings, hiddenTogether) {
		if err := c.foresee(ctx, batch...); err != nil {
			return influence, err
		}
		for _, hiding := range batch {
			withoutWord, wordErr := margin(&contract.Mask{Position: hiding.At})
			withoutTag, tagErr := margin(&contract.Mask{Position: hiding.At, Tag: true})
			switch err := cmp.Or(wordErr, tagErr); {
			case err == nil:
				row := &influence.Words[hiding.At]
				row.Delta, row.TagDelta, row.Measured = whole-withoutWord, whole-withoutTag, true
			case !errors.Is(err, contract.ErrNoDerivation): // an outside scorer may bar an action once a word is hidden
				return influence, err
			}
		}
	}
	if len(tokens) > mostHidden {
		influence.Note = fmt.Sprintf("Only the %d words nearest to the choice were hidden.", mostHidden)
	}
	strength := func(row WordRow) float64 { return max(math.Abs(row.Delta), math.Abs(row.TagDelta)) }
	slices.SortStableFunc(influence.Words, func(a, b WordRow) int { return cmp.Compare(strength(b), strength(a)) })
	return influence, nil
}

// wordRows returns what is known of each word and its tag.
func (c *Case) wordRows(ctx context.Context) ([]WordRow, error) {
	tokens := c.Parser.Tokens
	doubts, err := c.Parser.Lexicon.Doubts(ctx, trees.Words(tokens))
	rows, gold := make([]WordRow, len(doubts)), cmp.Or(c.Gold, c.Parse).Tokens()
	for i, doubt := range doubts {
		token, row := tokens[i], &rows[i]
		row.Position, row.Word, row.Tag, row.Uses = i, token.Word, token.Tag, c.Parser.Lexicon.Uses(token.Word)
		row.GoldTag = choose(c.Gold == nil, "", gold[i].Tag)
		if doubt.Best == token.Tag { // otherwise the tag is not the tagger's
			row.RunnerUp, row.TagMargin, row.Doubtful = doubt.RunnerUp, doubt.Margin, doubt.Close
		}
	}
	return rows, err
}

// A Change is a what-if's command, and why one might try it.
type Change struct {
	Command string `json:"command"`
	About   string `json:"about"`
}

// Changes lists the what-ifs that would show what a word and its tag do. The last two are for the user to finish.
func (c *Case) Changes(row WordRow) (changes []Change) {
	offer := func(e Edit, about string) {
		changes = append(changes, Change{e.String() + choose(e.Name == "", " ", ""), about})
	}
	if takes := c.Parser.TakesTag; takes != nil && row.GoldTag != "" && row.GoldTag != row.Tag && takes(row.GoldTag) {
		offer(retag(row.Position, row.GoldTag), "give it gold's tag")
	}
	if row.RunnerUp != "" && row.RunnerUp != row.GoldTag {
		offer(retag(row.Position, row.RunnerUp), "give it the tagger's second choice")
	}
	words := c.standIns(c.Parser.Tokens[row.Position])
	for _, word := range words[:min(standInsNeeded, len(words))] {
		offer(replace(row.Position, word), "put a common word with the tag "+row.Tag+" in its place")
	}
	offer(retag(row.Position, ""), "type another tag")
	offer(replace(row.Position, ""), "type another word")
	return changes
}
