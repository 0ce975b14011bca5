package external

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/beamscope/beamscope/internal/plumbing/prose"
	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beamparser"
)

// Parser returns the parser of a program that has started, and the width of its beam, which is 0 if it has none.
// For a scorer, the width may be 0 for the default, and parts chooses among the terms of its score: all, if it is empty.
func (p *Program) Parser(width int, parts []string) (contract.Parser, int, error) {
	d := p.Description()
	if d.system == nil {
		if width != 0 || len(parts) > 0 {
			return nil, 0, errors.New("the program gives only trees, so it has no beam or scorers to choose")
		}
		return treeParser{p}, 0, nil
	}
	for _, name := range parts {
		if !slices.Contains(d.parts, name) {
			return nil, 0, fmt.Errorf("the program's score has no part %.40q; it has %s", name, prose.List(d.parts))
		}
	}
	config := beamparser.Config{
		System: d.system, Beam: cmp.Or(width, beamparser.DefaultBeam), Bars: true,
		Opaque: "An outside program sends only its scores, and not what they are made of.",
	}
	for index, name := range d.parts {
		if len(parts) == 0 || slices.Contains(parts, name) {
			config.Scorers = append(config.Scorers, beamparser.Scorer{Name: name, Model: part{p, d, index}, Lambda: 1})
		}
	}
	return beamparser.New(config), config.Beam, nil
}
