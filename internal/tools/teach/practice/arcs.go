package practice

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/beamscope/beamscope/internal/tools/teach/dependency"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/trees"
)

// An arcExercise builds a dependency tree. An arc's label may be left out, but one that is given must be gold's.
type arcExercise struct {
	system   dependency.System
	tree     *dependency.Tree
	labels   []string // of all the trees
	oracle   []string
	hidden   bool
	labelled bool // no label may be left out
}

// newArcExercise fails if the tree is not projective.
func newArcExercise(notation Notation, labels []string, tree *dependency.Tree, config Config) (*arcExercise, error) {
	if err := tree.Projective(); err != nil {
		return nil, err
	}
	system := dependency.System(notation)
	e := &arcExercise{system, tree, labels, system.Oracle(tree), config.HideGold, config.Labelled}
	if !e.labelled {
		return e, nil
	}
	if len(tree.Labels) == 0 || slices.Contains(tree.Labels, "") {
		return nil, errors.New("its arcs have no labels to ask for, as those of CoNLL-U do")
	}
	p, err := system.Follow(tree, slices.Clone(e.oracle))
	for step := range len(p.States) - 1 {
		if arc, made := p.Made(step + 1); made {
			e.oracle[step] += " " + arc.Label
		}
	}
	return e, err
}

func (e *arcExercise) tokens() []trees.Token    { return e.tree.Tokens() }
func (e *arcExercise) goal() string             { return e.tree.String() }
func (e *arcExercise) picture(width int) string { return "\n" + e.tree.Text(e.tree.Arcs(), width) }
func (e *arcExercise) gold() []string           { return e.oracle }

// typedArc matches an arc as textbooks spell it, such as LEFTARC, LA(nsubj) or left-arc-nsubj.
var typedArc = regexp.MustCompile(`(?i)^(left|right|l|r)(?:[-_ ]?a(?:rc)?)?(?:[-_ :(]+([^\s()]+)\)?)?$`)

func (e *arcExercise) read(typed string, _ []*contract.Node) (string, error) {
	plain := slices.DeleteFunc(e.system.Actions(), isArc)
	switch meant := beginning(plain, typed); {
	case strings.EqualFold(typed, "r") && e.system == dependency.ArcEager:
		return "", errors.New("r could be right-arc or reduce; type ra or re")
	case typed != "" && len(meant) == 1 && !strings.EqualFold(typed, "r"):
		return meant[0], nil
	}
	parts := typedArc.FindStringSubmatch(typed)
	if parts == nil {
		return "", Notation(e.system).guide().misspelt()
	}
	action := dependency.RightArc
	if strings.EqualFold(parts[1][:1], "l") {
		action = dependency.LeftArc
	}
	label, known := among(e.labels, parts[2])
	switch {
	case parts[2] == "" && e.labelled:
		return "", fmt.Errorf("give the arc its label too, as in %s %s. Tab lists the labels", action, e.labels[0])
	case parts[2] == "":
		return action, nil
	case len(e.labels) == 0:
		return "", fmt.Errorf("these arcs have no labels; type %s alone", action)
	case !known && e.labelled:
		return "", fmt.Errorf("no arc is labelled %s. Tab lists the labels", parts[2])
	case !known:
		return "", fmt.Errorf("no arc is labelled %s. Tab lists the labels, and you may leave the label out", parts[2])
	}
	return action + " " + label, nil
}

func isArc(action string) bool { return action == dependency.LeftArc || action == dependency.RightArc }

func (e *arcExercise) has(action string) bool {
	kind, label, labelled := strings.Cut(action, " ")
	return slices.Contains(e.system.Actions(), kind) && (!labelled || isArc(kind) && label != "") && (!e.labelled || !isArc(action))
}

func (e *arcExercise) offers(typed string, _ int) []string {
	first, label, spaced := strings.Cut(typed, " ")
	if !spaced {
		return beginning(e.system.Actions(), typed)
	}
	optional := *e
	optional.labelled = false // so that a bare arc can be read
	if action, _ := optional.read(first, nil); isArc(action) {
		return beginning(e.labels, label)
	}
	return nil
}

func (e *arcExercise) rights(taken []string) []string {
	p, err := e.system.Follow(e.tree, taken)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(p.States[len(taken)].Rights(e.tree), func(action string) bool { return !e.has(action) })
}

func (e *arcExercise) replay(taken []string) (path, error) {
	p, err := e.system.Follow(e.tree, taken)
	if e.hidden && !p.States[len(p.States)-1].Finished() {
		p.Gold = &dependency.Tree{Words: e.tree.Words}
	}
	return arcPath{p}, err
}

func (e *arcExercise) choice(context.Context, []string) (string, error) { return "", errNoOpinion }

// An arcPath measures a student's actions against the gold arcs.
type arcPath struct{ dependency.Path }

func (p arcPath) harm(step int) string                     { return p.Harm(step) }
func (p arcPath) subtleFault(step int, _, _ string) string { return p.LateShift(step) }

func (p arcPath) show(v *View, _ bool) { v.Arcs = &p.Path }

func (p arcPath) nearness() (float64, string) {
	right := p.States[len(p.Actions)].Matches(p.Gold)
	return 100 * float64(right) / float64(p.Gold.Len()), fmt.Sprintf("%d of its %d arcs", right, p.Gold.Len())
}
