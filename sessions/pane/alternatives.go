package pane

// Alternatives is the n-best list in words. It has the same rows, and the same selection.
type Alternatives struct {
	Cursor
	Readings []Alternative `json:"readings"`
	Depth    int           `json:"-"` // of the deepest tree that is likely to be looked at
}

// An Alternative is one way of reading a sentence.
type Alternative struct {
	Text   string  `json:"text"`   // how it differs from the first
	Behind float64 `json:"behind"` // the first's score, less its own
}
