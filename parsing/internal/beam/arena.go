package beam

const blockSize = 256

// An arena hands out items from blocks that never move, since items point to
// each other. The next sentence uses the same blocks.
type arena struct {
	blocks [][]Item
	used   int
}

func (a *arena) reset() { a.used = 0 }

// next returns an item with room for so many scorers' shares. Its other fields are stale.
func (a *arena) next(scorers int) *Item {
	if a.used == len(a.blocks)*blockSize {
		a.grow(scorers)
	}
	item := &a.blocks[a.used/blockSize][a.used%blockSize]
	a.used++
	return item
}

func (a *arena) grow(scorers int) {
	block, adds := make([]Item, blockSize), make([]float32, blockSize*scorers)
	for i := range block {
		block[i].Adds = adds[i*scorers : (i+1)*scorers]
	}
	a.blocks = append(a.blocks, block)
}
