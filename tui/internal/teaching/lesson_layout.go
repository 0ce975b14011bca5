package teaching

import (
	"cmp"
	"slices"

	"github.com/beamscope/beamscope/internal/tools/teach/lessons"
	"github.com/beamscope/beamscope/sessions/pane"
	"github.com/beamscope/beamscope/tui/internal/panes"
)

// arrangePage shares the room out among a page's rows of panes. A row that needs few lines gets just those.
func arrangePage(layout lessons.Layout, screen pane.Screen, room panes.Room) []panes.Band {
	var bands []panes.Band
	var stretching []int
	spare := room.Height
	for _, row := range layout.Rows {
		row = slices.DeleteFunc(slices.Clone(row), func(name pane.Name) bool { return name == pane.TimelinePane })
		if len(row) == 0 {
			continue
		}
		band := panes.Band{Slots: pageSlots(row, room.Width, layout.Plain)}
		if len(row) == 1 && !layout.Unfolded {
			band.Height = min(panes.Named(row[0]).Height(screen), room.Height/2)
		}
		if band.Height == 0 {
			stretching = append(stretching, len(bands))
		}
		spare -= band.Height
		bands = append(bands, band)
	}
	if len(stretching) == 0 && len(bands) > 0 {
		stretching = []int{0}
	}
	for i, at := range stretching {
		bands[at].Height += (spare + len(stretching) - 1 - i) / len(stretching)
	}
	return bands
}

// pageSlots shares a width out. The queue needs little unless it names its tags, and a stack less than a table.
func pageSlots(row []pane.Name, width int, plain bool) []panes.Slot {
	shares := map[pane.Name]int{pane.QueuePane: 5, pane.StackPane: 7}
	if len(row) == 2 {
		shares[pane.StackPane] = 11
	}
	if plain {
		shares[pane.QueuePane] = 10
	}
	total := 0
	for _, name := range row {
		shares[name] = cmp.Or(shares[name], 12)
		total += shares[name]
	}
	slots := make([]panes.Slot, len(row))
	for i, name := range row {
		slots[i] = panes.Slot{Name: name, Width: width * shares[name] / total}
		width -= slots[i].Width
		total -= shares[name]
	}
	return slots
}
