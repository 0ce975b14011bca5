package pane

// Against is another parser's n-best list for a sentence.
type Against struct {
	Cursor
	Name     string         `json:"name"`
	Parses   []AgainstParse `json:"parses"`
	Mistakes []Mending      `json:"mistakes"` // of its first parse
}

// An AgainstParse is a row of Against.
type AgainstParse struct {
	Rank  int      `json:"rank"`
	Tree  string   `json:"tree"` // empty for a failed parse
	Score *float64 `json:"score,omitempty"`
	F1    *float64 `json:"f1,omitempty"`
}

// A Mending is a mistake, and the first parse of a list that has none of its wrong brackets.
type Mending struct {
	Class    string  `json:"class"`
	Cause    string  `json:"cause"`
	Brackets []Error `json:"brackets"`
	MendedAt int     `json:"mended_at"` // a rank from 1, or 0 if no parse mends it
}
