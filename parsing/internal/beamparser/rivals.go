package beamparser

import (
	"context"
	"slices"

	"github.com/beamscope/beamscope/parsing/contract"
	"github.com/beamscope/beamscope/parsing/internal/beam"
)

const (
	// widestRivalBeam bounds the search for a rival that narrower beams have missed.
	widestRivalBeam = 1024
	// mostLaneStates bounds the memory of the searches that run side by side.
	mostLaneStates = 1 << 17
)

// Rivals searches under each limit. The searches run side by side, since they differ only once a limit bites.
func (d *decoder) Rivals(ctx context.Context, limits []contract.Limit) ([]contract.Rival, error) {
	var rivals []contract.Rival
	statesEach := 3 * len(d.Tokens) * d.parser.Beam
	for some := range slices.Chunk(limits, max(1, mostLaneStates/statesEach)) {
		found, err := d.rivalsAtWidth(ctx, some, d.parser.Beam)
		if err != nil {
			return nil, err
		}
		rivals = append(rivals, found...)
	}
	for i, limit := range limits {
		missed := func() bool { return d.constraints.with(limit).mayHaveMissed(rivals[i].Err, len(d.Tokens)) }
		for width := d.parser.Beam; width < widestRivalBeam && missed(); width *= 4 {
			found, err := d.rivalsAtWidth(ctx, limits[i:i+1], 4*width)
			if err != nil {
				return nil, err
			}
			rivals[i] = found[0]
		}
	}
	return rivals, nil
}

func (d *decoder) rivalsAtWidth(ctx context.Context, limits []contract.Limit, width int) ([]contract.Rival, error) {
	search := d.parser.borrow()
	defer d.parser.searches.Put(search)
	search.Width = width
	lanes := make([]beam.Lane, len(limits))
	for i, limit := range limits {
		lanes[i].Filter = d.constraints.with(limit).filter()
	}
	if err := search.Start(ctx, d.Tokens); err != nil {
		return nil, err
	}
	if err := search.RunLanes(ctx, lanes); err != nil {
		return nil, err
	}
	rivals := make([]contract.Rival, len(limits))
	for i, lane := range lanes {
		if len(lane.Beam) == 0 {
			rivals[i].Err = d.constraints.with(limits[i]).explain(contract.ErrNoDerivation, len(d.Tokens))
		} else {
			rivals[i].Actions = d.System.Actions().Spell(lane.Beam[0].Actions())
		}
	}
	return rivals, nil
}
