package lang

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lex/dfa"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/text"
	"github.com/letlang-go/letc/source"
)

// How far repair looks from an error.
const (
	Horizon   = 4096    // tokens, within which an edit lies and a repair is judged
	ShortRead = 1 << 10 // bytes of one line
	LongRead  = 1 << 18 // bytes of a string or a comment, or of the text that a lost quote turns inside out
)

// A Token is a token of a file, or a Break.
//
// An edit changes the layout tokens after it, so an input holds none. In their
// place a Break stands between any two lines, and a [Machine] derives the layout
// as it reads. To replace a Break indents a line, and to delete one joins two.
type Token struct {
	Span   source.Span // of a Break: all that lies between two tokens
	Kind   Kind
	Gap    flat.Gap // what lies before it, unless that is a Break
	Soft   bool     // it may be read as a keyword or as a name
	Margin int32    // of a Break: the next line's index in [Input.Margins]
}

// A Margin is the indentation of a line.
type Margin struct {
	lex.Indentation
	Text string
}

// An Input is a file and its tokens.
type Input struct {
	*Language
	File    *source.File
	Tokens  []Token // the last is the End, unless the lexer has yet to get there
	Margins []Margin
	Safe    func(in *Input, at int) bool // the language's, unless the owner replaces it

	// Lookback is the most bytes before a place that the scanner reads again, to know its state there.
	Lookback int32

	margins map[string]int32
	unit    string     // see IndentUnit
	bytes   []byte     // the text, for the scanner
	cursor  dfa.Cursor // as far as roots go
	roots   []int32    // offsets at which the scanner has no state open
}

// NewInput returns an input with no tokens yet.
func NewInput(l *Language, file *source.File) *Input {
	return &Input{Language: l, File: file, Safe: l.Safe, Lookback: 4 * ShortRead, Margins: []Margin{{}}, margins: map[string]int32{"": 0}}
}

// WithBreaks yields the tokens of the input's file, or of an edited part of it.
// Where lines are indented, a Break also stands before the first token of the whole.
func (in *Input) WithBreaks(file *source.File, lexemes iter.Seq[Lexeme], isStart bool) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		var end int32 // of the token before, or -1 if there is none
		if isStart {
			end = -1
		}
		for t := range lexemes {
			if in.IsDerived(t) {
				continue
			}
			between := source.Span{Start: max(end, 0), End: t.Span.Start}
			gap, line := flat.Touching, LineStartIn(file, between)
			if line != 0 || end < 0 {
				gap = flat.LineEnd
			} else if between.Len() > 0 {
				gap = flat.Spaced
			}
			if in.Layout.Newline != 0 {
				line = t.LineStart
			}
			if end < 0 {
				line = text.LineAt(file, t.Span.Start).Start
				between.Start = line
			}
			if end >= 0 && line != 0 || end < 0 && in.Layout.Indent != 0 {
				gap = flat.Spaced
				if !yield(in.BreakFor(LeadingBlanks(file.Slice(source.Span{Start: line, End: t.Span.Start})), between)) {
					return
				}
			}
			if !yield(Token{Span: t.Span, Kind: t.Kind, Gap: gap, Soft: in.Tables.IsSoft(t.Kind)}) {
				return
			}
			end = t.Span.End
		}
	}
}

// BreakFor returns a Break before a line with some indentation.
func (in *Input) BreakFor(indentation string, span source.Span) Token {
	margin, found := in.margins[indentation]
	if !found {
		margin = int32(len(in.Margins))
		in.margins[indentation] = margin
		in.Margins = append(in.Margins, Margin{lex.Measure(indentation), indentation})
	}
	return Token{Span: span, Kind: Break, Margin: margin}
}

// Kind returns the kind of a token, and End for an index out of range.
func (in *Input) Kind(at int) Kind {
	if at < 0 || at >= len(in.Tokens) {
		return End
	}
	return in.Tokens[at].Kind
}

// Terminal describes a token.
func (in *Input) Terminal(at int) *Terminal { return &in.Terminals[in.Kind(at)] }

// Text returns the text of a token, and "" for an index out of range.
func (in *Input) Text(at int) string {
	if in.Kind(at) == End {
		return ""
	}
	return in.File.Slice(in.Tokens[at].Span)
}

// Slice returns the text between two offsets, as far as the file has it.
func (in *Input) Slice(start, end int32) string {
	return in.File.Slice(source.Span{Start: start, End: end})
}

// IsText reports whether a token is neither a Break nor the End.
func (in *Input) IsText(at int) bool { return in.Kind(at) > Break }

// IsBad reports whether a token is one that no rule takes.
func (in *Input) IsBad(at int) bool {
	return in.IsText(at) && !in.Terminal(at).Used && !in.Tokens[at].Soft
}

// IsValue reports whether a token holds something that its author chose, as a name, a number or a string does.
func (in *Input) IsValue(at int) bool {
	if in.IsBad(at) {
		return strings.ContainsFunc(in.Text(at), func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
	}
	return in.IsText(at) && (in.Terminal(at).Class == Value || in.Tokens[at].Soft) && strings.TrimSpace(in.Text(at)) != ""
}

// Touches reports whether a token and the one before it have nothing between them.
func (in *Input) Touches(at int) bool {
	return in.IsText(at) && in.IsText(at-1) && in.Tokens[at].Gap == flat.Touching
}

// IsSafe reports whether a top-level declaration starts at a token.
func (in *Input) IsSafe(at int) bool { return in.Safe != nil && in.IsText(at) && in.Safe(in, at) }

// EndOfRun returns the index after a token, and after the bad ones that follow a bad one on its line.
func (in *Input) EndOfRun(at int) int {
	end := at + 1
	for in.IsBad(end-1) && in.IsBad(end) {
		end++
	}
	return end
}

// TokenAt returns the index of the first token that ends after an offset, or else of the last.
func (in *Input) TokenAt(offset int32) int {
	return sort.Search(len(in.Tokens)-1, func(i int) bool { return in.Tokens[i].Span.End > offset })
}

// Span returns the text of some tokens, or for none the end of the token before them.
func (in *Input) Span(at, end int) source.Span {
	switch {
	case end > at:
		return in.Tokens[at].Span.To(in.Tokens[end-1].Span)
	case at > 0:
		return Point(in.Tokens[at-1].Span.End)
	case in.Kind(0) == End:
		return Point(in.File.Line(1).Start)
	}
	return Point(in.Tokens[0].Span.Start)
}

// OpenerBefore returns the index of an opening bracket that is still open before
// a token, so many levels out from the innermost. It returns -1 if there is none.
func (in *Input) OpenerBefore(at, levels int) int {
	for i := at - 1; i >= max(at-Horizon, 0); i-- {
		t := in.Terminal(i)
		if t.Closer != 0 && levels == 0 {
			return i
		}
		if t.Closer != 0 {
			levels--
		} else if t.Closes {
			levels++
		}
	}
	return -1
}

// MarginAt returns the indentation of the line that a Break starts, or that another token is on.
func (in *Input) MarginAt(at int) Margin {
	for i := at; i >= max(at-ShortRead, 0); i-- {
		if in.Tokens[i].Kind == Break {
			return in.Margins[in.Tokens[i].Margin]
		}
	}
	return Margin{}
}

// LineAt returns the line that holds an offset, or as much of it as a short read each way takes.
func (in *Input) LineAt(offset int32) source.Span {
	line := text.LineAt(in.File, offset)
	return source.Span{Start: max(line.Start, offset-ShortRead), End: max(min(line.End, offset+ShortRead), offset)}
}

// Bytes returns the file's text for the scanner, which must not change it.
func (in *Input) Bytes() []byte {
	if in.bytes == nil {
		in.bytes = []byte(in.File.Text())
	}
	return in.bytes
}

// Root returns an offset, at or before a token's start, at which the scanner has no
// state open. If there is none within [Input.Lookback], it returns the one given.
func (in *Input) Root(offset int32) int32 {
	const every = 16 // matches
	if !in.HasStates() {
		return offset
	}
	if in.roots == nil {
		in.cursor, in.roots = in.Scanner.Cursor(in.Bytes(), 0), []int32{0}
	}
	for wait := 0; in.cursor.Offset < min(int(offset), len(in.bytes)); wait-- {
		in.cursor.Next()
		if wait <= 0 && in.cursor.Mode == in.Scanner.Modes()[0] {
			depth := len(in.cursor.Unclosed())
			wait = every + depth // waiting pays for the count, so time stays linear
			if depth == 0 {
				in.roots = append(in.roots, int32(in.cursor.Offset))
			}
		}
	}
	i, _ := slices.BinarySearch(in.roots, offset+1)
	if root := in.roots[max(i-1, 0)]; offset-root <= in.Lookback {
		return root
	}
	return offset
}

// Point returns the empty span at an offset.
func Point(offset int32) source.Span { return source.Span{Start: offset, End: offset} }

// LeadingBlanks returns the blanks that a text starts with.
func LeadingBlanks(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t\f"))] }

// LineStartIn returns the offset after the last line end in a span, or 0 if it has none.
func LineStartIn(file *source.File, span source.Span) int32 {
	between := file.Slice(span)
	for i := len(between) - 1; i >= 0; i-- {
		if text.IsLineEnd(between[i]) {
			return span.Start + int32(i) + 1
		}
	}
	return 0
}

// An Edit replaces Tokens[At:End] with new tokens.
type Edit struct {
	At, End int
	Insert  []NewToken
}

// A NewToken is a token that an edit puts in. Its span is that of the text which it
// replaces or is read from, or else empty.
type NewToken struct {
	Token
	Text string // what the fix writes; "" if that is not known
}

// Insertion returns a token for an edit to put in. It has any gap before it, since a fix may write any.
func Insertion(kind Kind) NewToken { return NewToken{Token: Token{Kind: kind, Gap: flat.AnyGap}} }

// A Repair gets the parse past an error.
type Repair struct {
	Edits []Edit // in order, and not overlapping

	// Reach is the index of the first token that is not known to parse after the
	// edits. It is past the End if the input is then accepted.
	Reach int

	Shown   []Edit           // the edits as messages tell of them, if those are not Edits
	Changes []diag.Edit      // the fix: the same edits, made to the text; nil if none is offered
	Advice  string           // the fix's message, or "" for the usual words
	Problem *diag.Diagnostic // the code, message, hint and span of the mistake, or nil for the usual ones
	Habit   string           // the same for all repairs of one habit; or ""
	Known   bool             // the language itself describes the mistake
	Sure    bool             // no other kind of repair comes close
	Skips   bool             // it only lets the parse go on, and says nothing of what was meant
}

// End returns the index of the token after the last edit.
func (r *Repair) End() int { return r.Edits[len(r.Edits)-1].End }
