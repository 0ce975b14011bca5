package pane

import "github.com/beamscope/beamscope/trees"

// A Reason is a kind of cause for a mistake.
type Reason string

// The reasons. Each has a test in package reasons.
const (
	SearchReason     Reason = "search"
	TagReason        Reason = "tag"
	AnnotationReason Reason = "annotation"
	RareReason       Reason = "rare"
	CloseReason      Reason = "close"
	PrecedentReason  Reason = "precedent"
	Unexplained      Reason = "unexplained"
)

// Reasons lists the reasons. A mistake is given the first that holds.
var Reasons = []Reason{
	SearchReason, TagReason, AnnotationReason, RareReason, CloseReason, PrecedentReason, Unexplained,
}

// A Finding is a reason that holds, and what its test found.
type Finding struct {
	Reason Reason `json:"reason"`
	Text   string `json:"text"`
	Try    string `json:"try,omitempty"` // the commands of a what-if that puts it to the test
}

// A Trial is what came of a Finding's what-if.
type Trial struct {
	Mends bool     `json:"mends"`
	F1    *float64 `json:"f1,omitempty"`
	WasF1 *float64 `json:"was_f1,omitempty"`
	// AlsoMends numbers the sentence's other mistakes that it mends too, which so share a cause with this one.
	AlsoMends []int `json:"also_mends,omitempty"`
}

// A Split divides the margin between the winner and the repair.
type Split struct {
	Scorers  map[string]float64 `json:"scorers"`
	Deciding StepShare          `json:"deciding"`
	Features []FeatureShare     `json:"features"`
	Steps    []StepShare        `json:"steps"`
	Tokens   []TokenShare       `json:"tokens"`

	// Both derivations, padded to one length, and what each does at the deciding step, in words.
	WinnerActions, RepairActions []string `json:"-"`
	WinnerDoes, RepairDoes       string   `json:"-"`
	Next                         int      `json:"-"` // the front of the queue there
}

// A WordInfluence says how much of a margin a word accounts for: the margin, less the margin with the word hidden.
type WordInfluence struct {
	Position int     `json:"position"`
	Word     string  `json:"word"`
	Delta    float64 `json:"delta"`
	TagDelta float64 `json:"tag_delta"`
}

// Influence lists a sentence's words, the most influential first.
type Influence struct {
	Cursor
	For     string        `json:"for"`     // what a positive delta favours
	Against string        `json:"against"` // and a negative one
	Words   []WordRow     `json:"influence"`
	Note    string        `json:"note,omitempty"` // why some or all have no influence to show
	Tokens  []trees.Token `json:"-"`
}

// A WordRow is a word's influence, and what is known of its tag.
type WordRow struct {
	WordInfluence
	Measured  bool    `json:"measured"`
	Tag       string  `json:"tag"`
	GoldTag   string  `json:"gold_tag,omitempty"`
	RunnerUp  string  `json:"runner_up,omitempty"`
	TagMargin float64 `json:"tag_margin,omitempty"` // by which the tagger prefers Tag to RunnerUp
	Doubtful  bool    `json:"doubtful,omitempty"`
	Uses      int     `json:"uses"` // in training; -1 if that is not known
}

// Changes lists the what-ifs on offer for a word.
type Changes struct {
	Cursor
	Word    string   `json:"word"`
	Changes []Change `json:"changes"`
}

// A Change is a what-if's command, and why one might try it.
type Change struct {
	Command string `json:"command"`
	About   string `json:"about"`
}

// Precedents lists the training states that are nearest to the deciding one.
type Precedents struct {
	Cursor
	Network string      `json:"network"`
	Reading string      `json:"reading"`
	Cases   []Precedent `json:"precedents"`
	// What the parser did there, and what the repair does.
	Taken, Wanted string `json:"-"`
}

// A Precedent is a state of a gold derivation in the training data.
type Precedent struct {
	Sentence   int     `json:"sentence"` // from 1
	Step       int     `json:"step"`
	Action     string  `json:"action"` // that gold takes next
	Similarity float64 `json:"similarity"`
	File       string  `json:"file"`
	Line       int     `json:"line"`
	Stack      string  `json:"stack"`
	Queue      string  `json:"queue"`
}

// Usage says how the training data brackets the words of a mistake.
type Usage struct {
	Cursor
	ByTags  bool         `json:"by_tags"` // it lacks the words, so these are for any words with their tags
	Reading string       `json:"reading"`
	Total   int          `json:"total"`
	Ways    []Bracketing `json:"ways"` // commonest first
}

// A Bracketing is one way to bracket some words.
type Bracketing struct {
	Text     string      `json:"text"`
	Count    int         `json:"count"`
	Parsers  bool        `json:"as_parser"`
	Repairs  bool        `json:"as_repair"`
	Files    []FileCount `json:"files"`    // most first
	Sentence int         `json:"sentence"` // the first that has it, from 1
}

// A FileCount is how often one file has a Bracketing.
type FileCount struct {
	File  string `json:"file"`
	Count int    `json:"count"`
}
