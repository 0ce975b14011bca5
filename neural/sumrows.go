package neural

import "github.com/beamscope/beamscope/neural/internal/kernel"

// SumRows adds table[o:o+len(dst)] to dst for each offset o in turn: the inner
// loop of a linear model over sparse features. It is fastest when len(dst) is
// a multiple of 8, and gives the same bits on every processor. It panics if a
// row lies outside the table.
func SumRows(dst, table []float32, offsets []int32) { kernel.SumRows(dst, table, offsets) }
