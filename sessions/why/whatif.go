package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// An Edit is one change to what a parser is given. Its String is the command that makes it.
type Edit struct {
	Kind string // "retag", "replace", "beam" or "shrink"
	At   int    // a word's position, or the beam's width
	Name string // a tag, a word, or the tree of a shorter sentence
}

func (e Edit) String() string {
	return strings.TrimSpace(fmt.Sprintf("%s %d %s", e.Kind, e.At, e.Name))
}

func retag(position int, tag string) Edit    { return Edit{"retag", position, tag} }
func replace(position int, word string) Edit { return Edit{"replace", position, word} }
func beam(width int) Edit                    { return Edit{Kind: "beam", At: width} }

func commands(edits []Edit) string {
	texts := make([]string, len(edits))
	for i, e := range edits {
		texts[i] = e.String()
	}
	return strings.Join(texts, "; ")
}

// again parses with some edits, once for all the mistakes of a sentence.
func (c *Case) again(ctx context.Context, edits ...Edit) (*trees.Tree, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if tree, known := c.tried[commands(edits)]; known {
		return tree, nil
	}
	tree, err := c.Parser.Again(ctx, edits)
	if err != nil {
		return nil, err
	}
	if c.tried == nil {
		c.tried = map[string]*trees.Tree{}
	}
	c.tried[commands(edits)] = tree
	return tree, nil
}

// foresee lets the parser read the sentence with each of some words replaced, all in one batch.
func (c *Case) foresee(ctx context.Context, replacements ...Edit) error {
	sentences := make([][]string, len(replacements))
	for i, e := range replacements {
		sentences[i] = trees.Words(c.Parser.Tokens)
		sentences[i][e.At] = e.Name
	}
	return c.Parser.Foresee(ctx, sentences)
}

// mends is the one operation behind every what-if: parse again with these edits, and see if the mistake is gone.
func (in *Inquiry) mends(ctx context.Context, edits ...Edit) (bool, error) {
	tree, err := in.again(ctx, edits...)
	return tree != nil && in.mistake.MendedIn(tree), err
}

// firstToMend returns the first of some what-ifs that mends the mistake, or nil.
func (in *Inquiry) firstToMend(ctx context.Context, whatIfs [][]Edit) ([]Edit, error) {
	for _, edits := range whatIfs {
		if mends, err := in.mends(ctx, edits...); mends || err != nil {
			return edits, err
		}
	}
	return nil, nil
}

// trial says what else a what-if that has mended the mistake does.
func (in *Inquiry) trial(edits []Edit) (*Trial, string) {
	in.mutex.Lock()
	tree := in.tried[commands(edits)].WithTokens(in.Parse.Tokens())
	in.mutex.Unlock()
	trial, text := &Trial{Mends: true}, fmt.Sprintf("Try :%s, which mends it", commands(edits))
	for i, other := range in.compared.Mistakes {
		if i+1 != in.answers[0].Mistake && other.MendedIn(tree) {
			trial.AlsoMends = append(trial.AlsoMends, i+1)
		}
	}
	if len(trial.AlsoMends) > 0 {
		text += " and " + prose.Count(len(trial.AlsoMends), "other mistake")
	}
	after, err := in.Style.Params.Compare(in.compared.Other, tree)
	if in.account.Other != Gold || err != nil {
		return trial, text + "."
	}
	trial.F1, trial.WasF1 = new(after.F1()), new(in.compared.F1())
	if *trial.F1 == *trial.WasF1 {
		return trial, fmt.Sprintf(in.Style.Params.Worded("%s, but breaks other brackets: F1 stays at %.1f."), text, *trial.F1)
	} else if *trial.F1 < *trial.WasF1 {
		return trial, fmt.Sprintf(in.Style.Params.Worded("%s, but breaks other brackets: F1 goes from %.1f to %.1f."), text, *trial.WasF1, *trial.F1)
	}
	return trial, fmt.Sprintf(in.Style.Params.Worded("%s: F1 goes from %.1f to %.1f."), text, *trial.WasF1, *trial.F1)
}

// The widest beams that are tried for a reason, and for one bracket.
const widestForReason, widestBeam = 256, 1024

// widerBeam is tried only if the model prefers some tree that the search missed, or if that costs little.
func (in *Inquiry) widerBeam(ctx context.Context) (string, []Edit, error) {
	const cheapBeam = 4
	lost := in.weighing.lost(in.mistake)
	if in.Parser.Beam == 0 || lost == "" && in.Parser.Beam > cheapBeam {
		return "", nil, nil
	}
	width, err := in.width(ctx, choose(lost == "", cheapBeam*cheapBeam, widestForReason), false, in.mistake.MendedIn)
	if width == 0 {
		return "", nil, err
	}
	text := fmt.Sprintf("The search is at fault: a beam of %d gets it right, where this one holds %d.%s", width, in.Parser.Beam, lost)
	return text, []Edit{beam(width)}, err
}

// width returns a wider beam whose parse is good, or 0. It widens fourfold until one is. To find
// a narrow one, it then bisects, so that one less than its result is known to fail.
func (c *Case) width(ctx context.Context, widest int, narrow bool, good func(*trees.Tree) bool) (int, error) {
	failing, found := c.Parser.Beam, 0
	for found == 0 && failing < widest || narrow && found > failing+1 {
		width := choose(found == 0, min(4*failing, widest), (failing+found)/2)
		tree, err := c.again(ctx, beam(width))
		switch {
		case err != nil:
			return 0, err
		case tree != nil && good(tree):
			found = width
		default:
			failing = width
		}
	}
	return found, nil
}

// findWidths finds the narrowest beam that mends each bracket that the search lost.
func (in *Inquiry) findWidths(ctx context.Context) error {
	in.answers = slices.Clone(in.answers)
	for i, answer := range in.answers {
		if answer.Verdict != SearchError {
			continue
		}
		width, err := in.width(ctx, widestBeam, true, in.weighing.limits[i].MetBy)
		if err != nil {
			return err
		}
		contest, lost := *answer.Contest, *answer.Lost
		lost.Width, contest.Lost, in.answers[i].Contest = &width, &lost, &contest
	}
	return nil
}

// mostTags bounds the words whose tags are changed one by one.
const mostTags = 6

// otherTags tries the other tree's tags. Where that tree has none of its own, it tries the tagger's second choices.
func (in *Inquiry) otherTags(ctx context.Context) (string, []Edit, error) {
	if in.Parser.TakesTag == nil {
		return "", nil, nil
	}
	var wrong []Edit
	for i, token := range in.compared.Other.Tokens() {
		if token.Tag != in.Parser.Tokens[i].Tag && in.Parser.TakesTag(token.Tag) {
			wrong = append(wrong, retag(i, token.Tag))
		}
	}
	var edits []Edit
	var err error
	if in.account.Other == Gold {
		in.account.Tags = &Tags{Wrong: len(wrong)}
	}
	if len(wrong) > 0 {
		edits, err = in.fewestTags(ctx, wrong)
	} else if in.account.Other != Gold {
		if wrong, err = in.secondTags(ctx); err == nil {
			edits, err = in.firstToMend(ctx, slices.Collect(slices.Chunk(wrong, 1)))
		}
	}
	if edits == nil || err != nil {
		return "", nil, err
	}
	if tags := in.account.Tags; tags != nil {
		if tags.Mend = true; len(edits) == 1 {
			tags.Word, tags.Tag = &edits[0].At, edits[0].Name
		}
	}
	return in.blameTags(edits), edits, nil
}

// fewestTags returns one of some tags that mends the mistake, or else those in the mistake, or else all, or nil.
func (in *Inquiry) fewestTags(ctx context.Context, wrong []Edit) ([]Edit, error) {
	together, err := in.mends(ctx, wrong...)
	if err != nil {
		return nil, err
	}
	span, heads := in.mistake.Span, in.mistake.HeadWords()
	distance := func(e Edit) int {
		return choose(slices.Contains(heads, e.At), 0, 1+max(span.Start-e.At, e.At-span.End+1, 0))
	}
	nearest := slices.SortedStableFunc(slices.Values(wrong), func(a, b Edit) int { return distance(a) - distance(b) })
	if !together { // then a single tag seldom does, unless it is a piece's own
		nearest = slices.DeleteFunc(nearest[:min(2, len(nearest))], func(e Edit) bool { return distance(e) > 0 })
	}
	whatIfs := slices.Collect(slices.Chunk(nearest[:min(mostTags, len(nearest))], 1))
	if inside := slices.DeleteFunc(slices.Clone(wrong), func(e Edit) bool { return distance(e) > 1 }); together && len(inside) > 0 {
		whatIfs = append(whatIfs, inside)
	}
	return in.firstToMend(ctx, append(whatIfs, wrong))
}

// secondTags returns the tagger's second choice for the words that it is least sure of.
func (c *Case) secondTags(ctx context.Context) (edits []Edit, err error) {
	p := c.Parser
	if p.TakesTag == nil {
		return nil, nil
	}
	doubts, err := p.Lexicon.Doubts(ctx, trees.Words(p.Tokens))
	for i, doubt := range doubts {
		if doubt.Close && doubt.Best == p.Tokens[i].Tag {
			edits = append(edits, retag(i, doubt.RunnerUp))
		}
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Compare(doubts[a.At].Margin, doubts[b.At].Margin) })
	return edits[:min(mostTags, len(edits))], err
}

func (in *Inquiry) blameTags(edits []Edit) string {
	whose := choose(in.account.Other == Gold, "gold's", "the tagger's second choice,")
	if len(edits) == 1 {
		token, seen := in.Parser.Tokens[edits[0].At], ""
		if in.isRare(token.Word) {
			seen = ", and " + in.uses(token.Word, "it")
		}
		const text = "A tag is the cause: “%s” is tagged %s%s. With %s %s%s the mistake is gone."
		return fmt.Sprintf(text, token.Word, token.Tag, seen, whose, edits[0].Name, choose(in.account.Other == Gold, "", ","))
	}
	var changes []string
	for _, e := range edits {
		changes = append(changes, fmt.Sprintf("“%s” as %s", in.Parser.Tokens[e.At].Word, e.Name))
	}
	return fmt.Sprintf("Wrong tags are the cause, and no one of them alone. With %s, the mistake is gone.", prose.Some(changes, 4))
}

// A vocabulary knows the words of the training data.
type vocabulary interface {
	Uses(word string) int
	Common(tag string) []string
}

// vocabulary returns the parser's own, or that of the training data for a parser that keeps none, or nil.
func (c *Case) vocabulary() vocabulary {
	if lexicon := c.Parser.Lexicon; lexicon.Uses("") != contract.UsesUnknown {
		return lexicon
	}
	if c.Training != nil {
		return c.Training
	}
	return nil
}

func (c *Case) isRare(word string) bool {
	const common = 5
	v := c.vocabulary()
	return v != nil && v.Uses(word) < common
}

func (c *Case) uses(word, called string) string {
	if uses := c.vocabulary().Uses(word); uses > 0 {
		return fmt.Sprintf("training has %s only %s", called, prose.Times(uses))
	}
	return "training never has " + called
}

// Of so many common words, so many must mend a mistake.
const standInCount, standInsNeeded = 5, 3

// commonWords puts common words in the place of a rare one that is in the mistake or beside it.
func (in *Inquiry) commonWords(ctx context.Context) (string, []Edit, error) {
	tokens := in.compared.Other.Tokens()
	for _, at := range in.rareWords(tokens) {
		var menders []string
		words := in.standIns(tokens[at])
		if err := in.foresee(ctx, replace(at, words[0]), replace(at, words[1])); err != nil {
			return "", nil, err
		}
		// It gives up if the first two fail, since the other three then seldom all mend it.
		for i := 0; len(menders) < standInsNeeded && len(menders)+len(words)-i >= standInsNeeded && (i < 2 || menders != nil); i++ {
			if mends, err := in.mends(ctx, replace(at, words[i])); err != nil {
				return "", nil, err
			} else if mends {
				menders = append(menders, words[i])
			}
		}
		if len(menders) == standInsNeeded {
			const text = "A rare word is the cause: %s. With “%s”, “%s” or “%s” in its place, the mistake is gone."
			word := tokens[at].Word
			return fmt.Sprintf(text, in.uses(word, "“"+word+"”"), menders[0], menders[1], menders[2]), []Edit{replace(at, menders[0])}, nil
		}
	}
	return "", nil, nil
}

// rareWords returns the positions of the few rare words that are nearest to the head of a piece.
func (in *Inquiry) rareWords(tokens []trees.Token) (positions []int) {
	const most, reach = 2, 3
	heads := in.mistake.HeadWords()
	distance := func(at int) int {
		nearest := len(tokens)
		for _, head := range heads {
			nearest = min(nearest, max(head-at, at-head))
		}
		return nearest
	}
	for at := max(in.mistake.Start-1, 0); at < min(in.mistake.End+1, len(tokens)); at++ {
		if distance(at) <= reach && in.isRare(tokens[at].Word) && len(in.standIns(tokens[at])) == standInCount {
			positions = append(positions, at)
		}
	}
	slices.SortStableFunc(positions, func(a, b int) int { return distance(a) - distance(b) })
	return positions[:min(most, len(positions))]
}

// standIns returns common words with a token's tag. A closed class has none, since to swap those changes the construction.
func (c *Case) standIns(token trees.Token) []string {
	v := c.vocabulary()
	if v == nil {
		return nil
	}
	words := slices.DeleteFunc(slices.Clone(v.Common(token.Tag)), func(word string) bool { return strings.EqualFold(word, token.Word) })
	if c.Parse.HasArcs() { // a universal tag does not tell "going" from "need", but the ending does
		slices.SortStableFunc(words, func(a, b string) int { return sharedEnding(b, token.Word) - sharedEnding(a, token.Word) })
	}
	return words[:min(standInCount, len(words))]
}

// sharedEnding counts the letters that two words end with alike, up to three.
func sharedEnding(a, b string) (letters int) {
	for ending := []rune(a); letters < min(3, len(ending)) && strings.HasSuffix(b, string(ending[len(ending)-letters-1:])); {
		letters++
	}
	return letters
}
