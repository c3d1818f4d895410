package play

// A request is what the page posts.
type request struct {
	Grammar string `json:"grammar"`
	Input   string `json:"input"`
	Start   string `json:"start"`  // the first is taken if the grammar has none of this name
	Known   bool   `json:"known"`  // the page has the report on this grammar already
	Sample  bool   `json:"sample"` // it wants a random input, and no parse
}

// An answer is what the page gets back. All its offsets are the page's: see [offsetMap].
type answer struct {
	Grammar *grammarReport `json:"grammar,omitempty"` // nil if it is known
	Input   *inputReport   `json:"input,omitempty"`   // nil unless the grammar can parse
	Sample  string         `json:"sample"`
	Failure string         `json:"failure,omitempty"` // any other reason why there is no Input; or why there is no Sample
}

type span struct {
	Start int32 `json:"start"`
	End   int32 `json:"end"`
}

// Notes are what an editor shows of its text.
type notes struct {
	Problems []problem `json:"problems,omitempty"`
	Colours  colours   `json:"colours"`
}

// Colours hold the spans that are not plain, in order.
type colours struct {
	Names []string `json:"names"` // what Role is an index in
	Role  []int32  `json:"role"`
	Start []int32  `json:"start"`
	End   []int32  `json:"end"`
}

type problem struct {
	span
	Severity string       `json:"severity"`
	Code     string       `json:"code"`
	Message  string       `json:"message"`
	Hint     string       `json:"hint"`
	Labels   []label      `json:"labels,omitempty"`
	Fix      *fix         `json:"fix,omitempty"`
	Readings []derivation `json:"readings,omitempty"` // of a conflict: two, or none if no example was found
	Cures    []string     `json:"cures,omitempty"`
}

// A label is a text about a span, or one to put in its place.
type label struct {
	span
	Text string `json:"text"`
}

type fix struct {
	Message string  `json:"message"`
	Edits   []label `json:"edits"`
}

type grammarReport struct {
	notes
	Summary string          `json:"summary"`
	Starts  []string        `json:"starts,omitempty"`  // none if the grammar cannot be read
	ByName  bool            `json:"byName"`            // its input is the names of tokens
	Rules   []rule          `json:"rules,omitempty"`   // none if the grammar cannot be read
	Anchors map[string]span `json:"anchors,omitempty"` // where the links of diagrams lead
}

type rule struct {
	span
	Anchor  string `json:"anchor"`
	Title   string `json:"title"`
	Comment string `json:"comment"`
	SVG     string `json:"svg"`
}

type derivation struct {
	Label    string       `json:"label"`
	Rule     *span        `json:"rule,omitempty"` // nil for a leaf
	IsOrigin bool         `json:"isOrigin"`       // its rule is the one in conflict
	Dot      string       `json:"dot"`            // "before" or "after", for the leaf at the conflict
	Children []derivation `json:"children,omitempty"`
	levels   int          // of nodes below it
}

type inputReport struct {
	notes
	Tree   rows   `json:"tree"` // each node before its children
	Tokens rows   `json:"tokens"`
	Forks  []fork `json:"forks,omitempty"`
}

// A fork is a rule or a soft word, and the share of the input that was read ahead for it.
type fork struct {
	Cause string  `json:"cause"`
	Share float64 `json:"share"`
}

// Rows hold nodes by column, since 100 kB of text has tens of thousands.
type rows struct {
	Shapes  []shape         `json:"shapes"` // what Shape is an index in
	Shape   []int32         `json:"shape"`
	Depth   []int32         `json:"depth"`
	Start   []int32         `json:"start"`
	End     []int32         `json:"end"`
	indexes map[shape]int32 // in Shapes
}

type shape struct {
	Kind  string `json:"kind"`
	Field string `json:"field"`
	Sort  string `json:"sort"` // see sortOf
}
