package why

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/cases"
	"github.com/beamscope/beamscope/trees/parseval"
	"github.com/beamscope/beamscope/trees/readings"
)

// A Case is one parse, and all that there is to explain it with. It is safe for many goroutines.
type Case struct {
	Sentence int // from 1
	File     string
	Line     int
	Name     string // of the parser, in a sentence

	Parse, Gold *trees.Tree // Gold may be nil
	Style       readings.Style

	Counts   readings.Counts // nil if there are none
	Training *Training       // nil if it is not at hand
	Parser   *Parser         // nil for a file of parses

	mutex sync.Mutex
	tried map[string]*trees.Tree // by a what-if's commands
}

// A Parser is what made a Case's parse.
type Parser struct {
	// Again parses the sentence with some edits. It returns nil if the parser refuses them, or finds no tree.
	Again func(ctx context.Context, edits []Edit) (*trees.Tree, error)
	// Foresee is told of some sentences that are about to be read, as parsing.Model's is.
	Foresee func(ctx context.Context, sentences [][]string) error
	Tokens  []trees.Token // as it read them
	// Target returns a bracket as scoring sees it. With no label, it stands for a bracket with any.
	Target func(parseval.Bracket) (contract.Target, error)

	Beam     int                   // 0 if it has none
	TakesTag func(tag string) bool // nil if it reads no tags
	Lexicon  contract.Lexicon
	Search   *Search // nil if it takes no steps
}

// An Inquiry is the work on one mistake. A copy is independent.
type Inquiry struct {
	*Case
	compared Comparison
	mistake  readings.Mistake
	account  Account
	answers  []Answer // with no account; one for each bracket that was asked about

	counted  counted
	evidence readings.Choice // that the answer rests on
	weighing *weighing       // nil if the parser has no scores
}

// Ask opens an inquiry into each of some mistakes, which go by number. It finds the readings, their counts
// and the margins, which is quick. Whose is Gold, Yours or RunnerUp, and says what the other tree is.
func (c *Case) Ask(ctx context.Context, compared Comparison, whose string, mistakes ...int) ([]Inquiry, error) {
	inquiries := make([]Inquiry, len(mistakes))
	for i, number := range mistakes {
		inquiries[i] = c.Open(compared, whose, number)
	}
	return inquiries, c.weigh(ctx, inquiries)
}

// Open is Ask for one mistake, with no margins.
func (c *Case) Open(compared Comparison, whose string, number int) Inquiry {
	m := compared.Mistakes[number-1]
	repair := m.Repair()
	in := Inquiry{Case: c, compared: compared, mistake: m, account: Account{
		Parser: c.Name, Other: whose, Mistakes: len(compared.Mistakes), Pieces: m.Span,
		Brackets: compared.BracketsOf(number), Repair: repair.String(), RepairTree: repair,
	}}
	for _, b := range in.account.Brackets {
		in.answers = append(in.answers, Answer{Error: b})
	}
	in.count()
	return in
}

// AskAbout opens an inquiry into a bracket that is not known to be wrong. It compares the parse with the best
// tree that does otherwise, which gets a reason only if it is the user's pick. A bracket that is absent may have no label.
func (c *Case) AskAbout(ctx context.Context, question Error, picked bool) (Inquiry, error) {
	limit, err := c.limit(question)
	if err != nil {
		return Inquiry{}, err
	}
	other, err := c.otherTree(ctx, question, limit)
	if errors.Is(err, contract.ErrNoDerivation) || errors.Is(err, contract.ErrNoSteps) {
		return c.withoutReadings(question, err), nil
	} else if err != nil {
		return Inquiry{}, err
	}
	compared, err := Compare(c.Parse, other, c.Style)
	at := slices.IndexFunc(compared.Brackets, func(b Error) bool {
		return b.Wanted() == question.Wanted() && limit.Matches(b.Label, b.Span)
	})
	if err != nil || at < 0 {
		return c.withoutReadings(question, errors.New("the best tree that does otherwise differs only in punctuation")), err
	}
	found := compared.Brackets[at]
	in := c.Open(compared, choose(picked, Yours, RunnerUp), found.Mistake)
	if picked {
		question.Label, question.Mistake = found.Label, found.Mistake
	} else {
		in.account.Brackets, in.account.Mistakes = nil, 0
	}
	inquiries := []Inquiry{in}
	inquiries[0].answers = []Answer{{Error: question}}
	err = c.weigh(ctx, inquiries)
	return inquiries[0], err
}

// limit returns the constraint that a question sets: more copies of the bracket than the parse has, or fewer.
func (c *Case) limit(question Error) (contract.Limit, error) {
	target, err := c.Parser.Target(question.Bracket)
	copies := target.Copies(c.Parse)
	if question.Wanted() {
		return contract.Limit{Target: target, AtLeast: copies + 1, AtMost: math.MaxInt}, err
	}
	return contract.Limit{Target: target, AtMost: copies - 1}, err
}

// otherTree finds the tree that the user most likely means. If a tag is at fault, no tree with the same tags is that.
func (c *Case) otherTree(ctx context.Context, question Error, limit contract.Limit) (*trees.Tree, error) {
	if question.Wanted() {
		edits, err := c.secondTags(ctx)
		if err != nil {
			return nil, err
		}
		for _, edit := range edits {
			if tree, err := c.again(ctx, edit); err != nil || tree != nil && limit.MetBy(tree) {
				return tree, err
			}
		}
	}
	if c.Parser.Search == nil {
		return nil, contract.ErrNoSteps
	}
	return c.Parser.Search.bestWithin(ctx, limit)
}

func (c *Case) withoutReadings(question Error, cause error) Inquiry {
	answer := Answer{Error: question}
	text := fmt.Sprintf("%s “%s” is %s the tree. ", choose(question.Label == "", "A phrase over", question.Name()),
		question.Words, choose(question.Wanted(), "not in", "in"))
	if search := c.Parser.Search; search == nil {
		text += "This parser cannot be asked for another tree. To compare one, type it in brackets after :input."
	} else {
		answer.Verdict = search.verdictWithoutRival()
		text += fmt.Sprintf("There is no other reading to compare: %s.", obstacle(cause))
	}
	return Inquiry{Case: c, answers: []Answer{answer}, account: Account{Statement: text, Pieces: question.Span}}
}

// Mistake returns the two readings. It is zero if there is no other.
func (in Inquiry) Mistake() readings.Mistake { return in.mistake }

// Rules returns what a test must check to see that the mistake is gone.
func (in Inquiry) Rules() (rules []cases.Rule) {
	tokens, params := in.compared.Other.Tokens(), in.Style.Params
	core := func(b parseval.Bracket) parseval.Bracket {
		return parseval.Bracket{Label: b.Label, Span: params.Core(b.Span, tokens)}
	}
	var named []parseval.Bracket
	for _, b := range slices.Concat(in.mistake.Missing, in.mistake.Extra) {
		named = append(named, core(b))
	}
	in.compared.Other.Walk(func(node *trees.Tree) {
		if b := core(parseval.Bracket{Label: node.Label, Span: node.Span}); !node.IsLeaf() && slices.Contains(named, b) {
			rules = append(rules, cases.Rule{Bracket: b})
		}
	})
	slices.Reverse(rules) // so that of two over the same words the lower is written inside
	for _, b := range named[len(in.mistake.Missing):] {
		// One that crosses a wanted bracket is ruled out already.
		if !slices.ContainsFunc(rules, func(rule cases.Rule) bool { return rule.Crosses(b.Span) }) {
			rules = append(rules, cases.Rule{Bracket: b, Forbids: true})
		}
	}
	return rules
}

// Answers returns what is known so far of each bracket.
func (in Inquiry) Answers() []Answer {
	account := in.account
	account.Winner, account.File, account.Line = in.Parse.String(), in.File, in.Line
	if in.Gold != nil {
		account.Gold = in.Gold.String()
	}
	account.Explanation = explanation(account)
	answers := slices.Clone(in.answers)
	for i := range answers {
		answers[i].Sentence, answers[i].Account = in.Sentence, account
	}
	return answers
}

// A Depth says how much is wanted besides the first reason that holds.
type Depth struct {
	Split      bool // of the margin over the repair
	Influence  bool // of each word
	Widths     bool // the narrowest beam that mends each bracket that the search lost
	AllReasons bool
}

// Everything is the Depth for a user who is looking at one mistake.
var Everything = Depth{Split: true, Influence: true, Widths: true, AllReasons: true}

// Finish finds the reason, and whatever more is wanted. After each stage it calls
// progress, unless that is nil, with the name of the next.
func (in *Inquiry) Finish(ctx context.Context, depth Depth, progress func(next string)) error {
	for _, stage := range []struct {
		name   string
		wanted bool
		run    func(context.Context) error
	}{
		{"splitting the margin", depth.Split && in.weighing.hasRepair(), in.splitMargin},
		{"trying what-ifs", in.account.Readings != nil && in.account.Other != RunnerUp, func(ctx context.Context) error {
			return in.findReasons(ctx, depth.AllReasons)
		}},
		{"reading the training data", in.account.Readings != nil && in.Training != nil, func(context.Context) error {
			in.account.Precedents = in.Training.precedents(in.mistake, in.evidence)
			return nil
		}},
		{"hiding each word", depth.Influence && in.weighing.hasRepair(), in.measureInfluence},
		{"trying wider beams", depth.Widths, in.findWidths},
	} {
		if !stage.wanted {
			continue
		}
		if progress != nil {
			progress(stage.name)
		}
		if err := stage.run(ctx); err != nil {
			return err
		}
	}
	in.account.Done = true
	return nil
}
