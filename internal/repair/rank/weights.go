// Package rank tells how unlikely a repair is.
//
// A cost is the negative logarithm of a chance, up to a constant, so costs add up
// and a lower one is likelier. By Bayes' rule a repair has two: that of the slip
// which it undoes, from the table of weights, and that of the mended tokens, from
// a model of the language.
package rank

// Weights holds every cost. A closing bracket that was left out costs about 0.
var Weights = struct {
	// A token was left out.
	LostCloser, LostComma, LostSign, LostOpener, LostKeyword, LostValue float64

	LostTerminator float64 // a `;` or a `:` at the end of a line
	LostInLine     float64 // a `;` anywhere else, in a language whose statements end with their lines
	Unfinished     float64 // added for a value at the end of the file, which may not be written yet
	LostPair       float64 // added to the two brackets of a pair
	LostCall       float64 // and to that, for a pair round what follows a name
	Unwritable     float64 // added for a token with no known text
	Misplaced      float64 // added at the wrong end of a line: at its start for a closer or a separator

	// A token was typed in excess.
	StrayCloser, StraySeparator, StraySign, StrayOpener, StrayKeyword, StrayValue float64

	StrayOperator float64 // a sign with a blank before it, which is seldom a slip of the finger
	StrayBad      float64 // text that is no token, and holds no word
	Doubled       float64 // any token that is the same as the one before
	Unique        float64 // added for a number, and for a value that the file has nowhere else
	Attached      float64 // added for a value that ends its line or touches what follows, as part of a phrase does

	// One token was typed for another.
	Mistaken float64 // added to the stray token's cost and half of the lost one's
	Kindred  float64 // one bracket for another, or one separator

	// Lines.
	Indented, Joined, Split float64 // a line must be indented otherwise, joined to the next, or split
	Rejoined                float64 // in place of Joined, where lines have no layout but their ends matter
	Continued               float64 // the whole cost of that, if the next line cannot start as it does
	Block                   float64 // added for moving the lines under it too

	// The terms that any edit of tokens has.
	Model    float64 // what the model's cost counts for
	Typical  float64 // the model's cost of an ordinary token
	Distance float64 // for the logarithm of the number of tokens up to the error
	Further  float64 // for each change after the first at one place
	Declared float64 // for each unit of a terminal's own cost above 1

	// What follows a repair.
	Another  float64 // another mistake, besides its own cost
	Floor    float64 // the least that a repair costs in a sequence of several
	Again    float64 // added to that if the slip has been seen before
	Seen     float64 // added for the first slip of a sequence, likewise
	Stop     float64 // the parse stops again, and no repair of that is known
	Progress float64 // taken off Stop for the logarithm of the number of tokens that parse
	Rested   float64 // in place of Stop, if that is plainly another mistake
	Sure     float64 // by which a repair must beat those of other kinds, for the message to lead with it
	Doubt    float64 // the most that a repair may cost where only an action refuses the text
	Skip     float64 // tokens are skipped
	Skipped  float64 // added for the logarithm of their number

	// Guesses from the text.
	Known      float64 // a mistake that the grammar describes
	Delimiter  float64 // a quote or a comment's sign is lost or wrong
	State      float64 // a sign at which the scanner changes its state is lost or stray
	Odd        float64 // added where no one would put one
	Place      float64 // added for each place that is preferred
	Unquoted   float64 // a name lacks its quotes
	Unreadable float64 // so do words that the lexer cannot read
	Misspelt   float64 // one typo in a keyword of four letters or more
	Short      float64 // added for each letter fewer, since short words resemble each other by chance
	TwoTypos   float64 // added for a second typo
	Familiar   float64 // added if the file has the typed word elsewhere
	Synonym    float64 // another language's word or operator
	Missign    float64 // one typo in an operator
	Respelt    float64 // the share of the model's cost in a guess that respells one token, to choose between spellings
	Blank      float64 // a blank too many or too few
	Swapped    float64 // two tokens in the wrong order
	Reserved   float64 // a keyword was used as a name
	Trailing   float64 // a separator was left at the end of a list
	Outdented  float64 // a closer was left out where the indentation ends its block
	Rebracket  float64 // a pair of brackets is of the wrong kind
}{
	LostCloser: 0, LostComma: 1, LostSign: 2.5, LostOpener: 3, LostKeyword: 4, LostValue: 4,
	LostTerminator: 0, LostInLine: 6, Unfinished: -1, LostPair: 2, LostCall: -3, Unwritable: 12, Misplaced: 3,

	StrayCloser: 1.5, StraySeparator: 3, StraySign: 1, StrayOpener: 3.5, StrayKeyword: 6.5, StrayValue: 3,
	StrayOperator: 4.5, StrayBad: 0, Doubled: 0, Unique: 8, Attached: 2,

	Mistaken: 1, Kindred: 3,

	Indented: -1, Joined: 4, Split: 4, Rejoined: 1, Continued: -2, Block: 1,

	Model: 0.95, Typical: 1.25, Distance: 1.2, Further: 3, Declared: 3,

	Another: 7, Floor: -3, Again: -4.5, Seen: -2, Stop: 36, Progress: 4, Rested: 10, Sure: 1, Doubt: -1, Skip: 16, Skipped: 4,

	Known: -12, Delimiter: -12, State: 2, Odd: 4, Place: 0.05, Unquoted: 1.5, Unreadable: -3,
	Misspelt: -9, Short: 4.5, TwoTypos: 5, Familiar: 5, Synonym: -5, Missign: 1.8, Respelt: 0.05,
	Blank: -4, Swapped: 7, Reserved: 7, Trailing: -1, Outdented: -6, Rebracket: 5,
}
