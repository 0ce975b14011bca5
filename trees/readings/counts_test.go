package readings

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/beamscope/beamscope/trees"
	"github.com/beamscope/beamscope/trees/pattern"
)

// grep counts as `beamscope grep --count` does.
func grep(text string, bank ...*trees.Tree) (count int) {
	compiled := must(pattern.Compile(text))
	for _, tree := range bank {
		count += len(compiled.Find(tree, english.Heads, english.Params.Deletes))
	}
	return count
}

func (g grower) bank(size int) (bank []*trees.Tree) {
	for range size {
		bank = append(bank, g.tree(g.tokens()))
	}
	return bank
}

// mistakes returns those of a parse of each tree, and some that are choices of attachment, which chance seldom makes.
func (g grower) mistakes(bank []*trees.Tree) (all []Mistake) {
	for _, gold := range bank {
		all = append(all, mistakesOf(g.parseOf(gold), gold)...)
		for _, on := range []side{left, left, right, right} {
			raised := g.raise(gold, on)
			both := append(mistakesOf(raised, gold), mistakesOf(gold, raised)...)
			all = append(all, slices.DeleteFunc(both, func(m Mistake) bool { return !m.Whole().IsAttachment() })...)
		}
	}
	return all
}

// inEveryContext returns a choice with each set of the facts that its two ways agree in.
func inEveryContext(c Choice, counts Counts) (tallies []Tally) {
	ours, theirs := c.parse.context.values(), c.gold.context.values()
	contexts := []context{{}}
	for fact := range facts {
		for _, narrowed := range contexts {
			if ours[fact] != 0 && ours[fact] == theirs[fact] {
				narrowed[fact] = c.gold.context[fact]
				contexts = append(contexts, narrowed)
			}
		}
	}
	for _, within := range contexts {
		tallies = append(tallies, c.within(within, counts))
	}
	return tallies
}

// talliesOf returns all that can be counted of a mistake.
func talliesOf(m Mistake, counts Counts) (tallies []Tally) {
	for _, c := range append(m.Choices(), m.Whole()) {
		tallies = append(tallies, inEveryContext(c, counts)...)
	}
	if rules, found := m.RarestRules(counts, 3); found {
		tallies = append(tallies, rules)
	}
	if index, exact := counts.(*Index); exact {
		tallies = append(tallies, m.SameWords(index))
	}
	return tallies
}

func TestEveryCountIsThatOfItsPattern(t *testing.T) {
	g := newGrower(2)
	bank := g.bank(80)
	index, found := english.Index(bank), map[string]int{}
	attachments := 0
	for _, m := range g.mistakes(bank) {
		parse, gold := m.parse.tree, m.gold.tree
		for _, tally := range talliesOf(m, index) {
			ours, theirs := tally.Patterns()
			parseCases, goldCases := index.Cases(tally.Choice)
			for _, side := range []struct {
				pattern string
				own     *trees.Tree
				count   Count
				cases   []Case
			}{{ours, parse, tally.Parse, parseCases}, {theirs, gold, tally.Gold, goldCases}} {
				want, known := found[side.pattern]
				if !known {
					want = grep(side.pattern, bank...)
					found[side.pattern] = want
				}
				if own := grep(side.pattern, side.own); side.count != (Count{want, want}) || len(side.cases) != want || own == 0 {
					t.Fatalf("%s has the count %v and %d cases, but finds %d, and %d in its own tree\nparse %s\ngold  %s",
						side.pattern, side.count, len(side.cases), want, own, parse, gold)
				}
			}
			if tally.IsAttachment() {
				attachments++
			}
		}
	}
	if len(found) < 1000 || attachments < 50 {
		t.Errorf("only %d patterns and %d attachments were tried", len(found), attachments)
	}
}

func TestEveryChoiceCanBePutInWords(t *testing.T) {
	g := newGrower(3)
	bank := g.bank(300)
	index := english.Index(bank[:20])
	for _, m := range g.mistakes(bank) {
		parse, gold := m.parse.tree, m.gold.tree
		for _, tally := range talliesOf(m, index) {
			if ours, theirs, _ := tally.Readings(); ours == "" || theirs == "" || tally.Question().Subject == "" {
				t.Fatalf("%q, %q and %+v\nparse %s\ngold  %s", ours, theirs, tally.Question(), parse, gold)
			}
		}
		if ours, theirs := m.Pictures(); ours.String() == theirs.String() {
			t.Fatalf("both readings are drawn as %s\nparse %s\ngold  %s", ours, parse, gold)
		}
	}
}

func TestARecurringChoiceHasOneNameWhicheverWayIsWrong(t *testing.T) {
	for one, other := range map[string]string{withVerb: withNoun, "(NP (NML (NN a) (NN b)) (NN c))": "(NP (NN a) (NN b) (NN c))"} {
		there, recurs := mistakesOf(tree(one), tree(other))[0].Recurring()
		back, _ := mistakesOf(tree(other), tree(one))[0].Recurring()
		if !recurs || there.Name() != back.Name() {
			t.Errorf("%q and %q", there.Name(), back.Name())
		}
	}
}

func TestACountNarrowsWhileEnoughCasesRemain(t *testing.T) {
	some := func(count int, text, preposition string) []*trees.Tree {
		return slices.Repeat([]*trees.Tree{tree(strings.Replace(text, "with", preposition, 1))}, count)
	}
	index := english.Index(slices.Concat(some(8, withVerb, "With"), some(3, withNoun, "with"), some(20, withNoun, "of")))
	choice := mistakesOf(tree(withVerb), tree(withNoun))[0].Whole()
	for fewest, want := range map[int][2]int{10: {8, 3}, 20: {8, 23}, 40: {8, 23}} {
		tally, enough := choice.Count(index, func(t Tally) bool { return t.Cases() >= fewest })
		if got := [2]int{tally.Parse.Least, tally.Gold.Least}; got != want || enough != (fewest < 40) || !tally.IsAttachment() {
			t.Errorf("for %d cases: got %v and %v, want %v", fewest, got, enough, want)
		}
	}
}

func TestATableHasTheExactCountOrOneThatIsTrulyUnderItsFloor(t *testing.T) {
	g := newGrower(4)
	bank := g.bank(400)
	index := english.Index(bank)
	table := must(ReadTable(index.Table().Bytes()))
	exact, pruned := 0, 0
	for _, m := range g.mistakes(bank) {
		for _, tally := range talliesOf(m, table) {
			for w, got := range map[*way]Count{&tally.parse: tally.Parse, &tally.gold: tally.Gold} {
				switch want := index.count(w.shape, w.context.values()); {
				case got == want && want.Least >= lowestFloor:
					exact++
				case got == Count{0, lowestFloor - 1} && want.Least < lowestFloor:
					pruned++
				case got != Unknown || tally.fitsTable():
					t.Fatalf("%s: the table has %v, and the index %v", w.pattern(), got, want)
				}
			}
		}
	}
	if exact < 500 || pruned < 500 {
		t.Errorf("only %d exact counts and %d pruned ones were tried", exact, pruned)
	}
}

// tableOf counts three copies of withNoun, and some more trees.
func tableOf(more ...*trees.Tree) []byte {
	return english.Index(append(slices.Repeat([]*trees.Tree{tree(withNoun)}, 3), more...)).Table().Bytes()
}

func TestATableHoldsNoWordAndNoTraceOfARareTree(t *testing.T) {
	data := tableOf()
	for _, word := range []string{"soup", "with", "dumplings"} {
		if bytes.Contains(data, []byte(word)) {
			t.Errorf("it has %q", word)
		}
	}
	secret := tree("(FRAG (UH psst) (CD 1234))")
	if !bytes.Equal(data, tableOf(secret, secret)) {
		t.Error("a tree that comes twice has changed it")
	}
}

func TestADamagedTableIsRefusedOrStillAnswers(t *testing.T) {
	data, m := tableOf(), mistakesOf(tree(withVerb), tree(withNoun))[0]
	for _, damaged := range [][]byte{nil, {0}, data[:len(data)-1], data[:3], append(bytes.Repeat([]byte{0xff}, 11), data...)} {
		if _, err := ReadTable(damaged); err == nil {
			t.Errorf("%.12x is read", damaged)
		}
	}
	// The model's file has the checksum that would notice these.
	for at := range 100 {
		damaged := slices.Clone(data)
		damaged[at] ^= 0xc1
		if table, err := ReadTable(damaged); err == nil {
			if tally, _ := m.Whole().Count(table, func(Tally) bool { return true }); tally.Gold.Least > tally.Gold.Most {
				t.Errorf("with byte %d changed, a count is %v", at, tally.Gold)
			}
		}
	}
}

// Models store tables, so this file is never made again. It has three of each of withVerb and withNoun.
func TestAStoredTableKeepsItsMeaning(t *testing.T) {
	stored := must(os.ReadFile("testdata/table.bin"))
	other := tree(withVerb)
	if made := tableOf(other, other, other); !bytes.Equal(made, stored) {
		t.Error("the hashes or the shapes have changed, and so every model's counts would be misread")
	}
	for _, tally := range inEveryContext(mistakesOf(other, tree(withNoun))[0].Whole(), must(ReadTable(stored))) {
		if three := (Count{3, 3}); tally.Parse != three || tally.Gold != three {
			t.Errorf("%+v: got %v and %v", tally.Question(), tally.Parse, tally.Gold)
		}
	}
}

func TestATableStaysTrueAsTreesAreAdded(t *testing.T) {
	g := newGrower(4)
	bank := g.bank(30)
	bank = slices.Concat(bank, bank[:15], bank[:10], bank[15:], bank[15:], bank[20:])
	table := english.Index(bank[:55]).Table().Plus(english.Index(bank[55:60])).Plus(english.Index(bank[60:]))
	table, whole := must(ReadTable(table.Bytes())), english.Index(bank)
	all := &Table{floor: 1}
	whole.eachCount(&all.floor, func(e entry) { all.entries = append(all.entries, e) })
	all.sort()
	exact, ranges := 0, 0
	for _, e := range all.entries {
		at, found := table.find(e.key)
		got := entry{slack: uint32(table.floor - 1)}
		if found {
			got = table.entries[at]
		}
		switch {
		case e.count < got.count || e.count > got.count+got.slack:
			t.Fatalf("a count of %d is kept as %d, and up to %d more", e.count, got.count, got.slack)
		case found && got.slack == 0:
			exact++
		case found:
			ranges++
		}
	}
	if exact == 0 || ranges == 0 {
		t.Errorf("%d counts are exact, and %d are ranges", exact, ranges)
	}
}
