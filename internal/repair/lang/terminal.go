package lang

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/quote"
	"github.com/letlang-go/letc/internal/text"
)

// LineEndName is what messages call a line end.
const LineEndName = "the end of the line"

// A Terminal is what is known of one kind of token.
type Terminal struct {
	Declared string   // its name in the grammar file
	Name     string   // for messages: "`<=`" or "a number"
	Text     string   // what a fix writes, or ""
	Variants []string // further spellings, as "<>" may be of "!="
	Literal  bool     // it has no texts but those
	Used     bool     // by some rule
	Cost     int      // above 1, it is that much less likely to be inserted or deleted
	Closer   Kind     // what closes it, or 0; [New] finds the usual brackets
	EndsLine bool     // [Layout.Inserted] follows it at the end of a line

	// [New] sets these.
	Class      Class
	Closes     bool // it is some token's Closer
	EndsBlock  bool // it closes, or is a keyword that does the job of a closer
	IsConstant bool // it is a literal that is a whole phrase, where a name or a number could be: `null`, say
	trait      lex.Trait
}

// NewTerminals returns the terminals of some tables, given each kind's name in
// the grammar file and its display name, which may be "". The start token may be 0.
func NewTerminals(tables *lr.Tables, start Kind, names func(Kind) (declared, display string), count int) []Terminal {
	terminals := make([]Terminal, max(count, int(First)))
	terminals[End].Name, terminals[Break].Name = "the end of the file", LineEndName
	for kind := First; int(kind) < count; kind++ {
		terminals[kind] = newTerminal(names(kind))
	}
	for _, entered := range tables.Entries {
		if entered >= int32(First) && int(entered) < count {
			choosesStart := start != 0 && tables.Move(0, Kind(entered)).Op() == lr.Shift
			terminals[entered].Used = !choosesStart
		}
	}
	return terminals
}

// newTerminal takes a display name with a space for a description, and any other for the spelling.
func newTerminal(declared, display string) Terminal {
	t := Terminal{Declared: declared, Name: declared}
	if character, err := strconv.Unquote(declared); err == nil && character != "" {
		t.Spell(character)
	}
	if len(strings.Fields(display)) > 1 {
		t.Name = display
	} else if display != "" {
		t.Spell(display)
	}
	return t
}

// Spell makes t a literal.
func (t *Terminal) Spell(spelling string) {
	t.Name, t.Text, t.Literal = quote.Text(spelling), spelling, true
	if spelling == "\n" {
		t.Name = LineEndName
	}
}

// IsKeyword reports whether t is a literal that is a word.
func (t *Terminal) IsKeyword() bool { return t.Literal && text.IsWord(t.Text) }

// Follows reports whether t is written straight after the token before it, on the same line.
func (t *Terminal) Follows() bool { return t.EndsBlock || t.Class == Separator || t.Text == ":" }

// A Class is a sort of token.
type Class int

// The classes, in the order of how often people leave one out.
const (
	Closer Class = iota
	Separator
	Value // names, numbers, strings and the like
	Opener
	Sign
	Keyword
)

func (t *Terminal) classify() Class {
	switch {
	case t.Closes:
		return Closer
	case t.Closer != 0:
		return Opener
	case text.HasLineEnd(t.Text) && strings.TrimSpace(t.Text) == "":
		return Separator
	case !t.Literal:
		return Value
	case t.Text == "," || t.Text == ";":
		return Separator
	case strings.ContainsFunc(t.Text, unicode.IsLetter):
		return Keyword
	}
	return Sign
}

// A Vocabulary holds the spellings of a grammar's literals.
type Vocabulary struct {
	Spellings []Spelling
	AnyCase   bool // the lexer is known to take keywords in any case

	byText map[string]Spelling // by the text in lower case
}

// A Spelling is one way to write a literal.
type Spelling struct {
	Kind Kind
	Text string
}

func (l *Language) findVocabulary() *Vocabulary {
	v := &Vocabulary{byText: map[string]Spelling{}}
	keywords, folded := 0, 0
	for _, kind := range l.Written {
		t := &l.Terminals[kind]
		if !t.Literal {
			continue
		}
		for _, spelling := range append([]string{t.Text}, t.Variants...) {
			v.Spellings = append(v.Spellings, Spelling{kind, spelling})
			if _, taken := v.Fold(spelling); !taken {
				v.byText[strings.ToLower(spelling)] = Spelling{kind, spelling}
			}
		}
		if t.IsKeyword() && !l.Tables.IsSoft(kind) {
			keywords++
			if l.KindOf(strings.ToLower(t.Text)) == kind && l.KindOf(strings.ToUpper(t.Text)) == kind {
				folded++
			}
		}
	}
	v.AnyCase = 2*folded > keywords
	return v
}

// Fold returns the literal that is written as a text in some case, and whether there is one.
func (v *Vocabulary) Fold(spelling string) (Spelling, bool) {
	s, found := v.byText[strings.ToLower(spelling)]
	return s, found
}

// Exact is like Fold, for a case that the lexer takes.
func (v *Vocabulary) Exact(spelling string) (Spelling, bool) {
	s, found := v.Fold(spelling)
	return s, found && (v.AnyCase || s.Text == spelling)
}
