// Package syntax reads a .y file as it is written: declarations, rules and
// their items, each with its span. It resolves no name; package expand does.
package syntax

import (
	"iter"
	"slices"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/source"
)

// MaxDepth is how deeply groups, arguments and operators may nest.
const MaxDepth = 100

// A File is what could be read of a grammar.
type File struct {
	Source   *source.File
	Decls    []*Decl
	Rules    []*Rule
	Epilogue source.Span   // from the second %% to the end; empty without one
	Comments []source.Span // those outside code, in order
	NotGo    diag.List     // errors about what only bison reads; they matter if a Go parser is wanted
}

// A Word is a piece of the file: a name, a number, or a literal with its
// quotes. The zero Word stands for one that is absent.
type Word struct {
	Text string
	Span source.Span
}

// IsZero reports whether the word is absent.
func (w Word) IsZero() bool { return w.Text == "" }

// IsQuoted reports whether the word is a literal, such as '+' or "let".
func (w Word) IsQuoted() bool { return w.Text != "" && (w.Text[0] == '\'' || w.Text[0] == '"') }

// A Decl is a declaration. Its keyword says which fields it may have.
type Decl struct {
	Keyword Word // "%token", "%{" and so on; the Text of an old spelling is today's
	Span    source.Span
	Comment string // the comment just above it, without its marks

	Tag     Word    // the text between the first < and >
	Entries []Entry // of %token, %type, %nterm, %skip, %pattern, %layout or a precedence level; the token of %insert
	Args    []Word  // of any other; Go code comes with its braces, and that of %{ with both marks
	Body    []*Decl // of %state
}

// An Entry is what a declaration says about one symbol. Any part may be absent.
type Entry struct {
	Name    Word    // or a literal
	Tag     Word    // the latest before it in its declaration
	Args    []*Item // of a rule with parameters, in %type
	Number  Word
	Pattern Word // with its slashes
	Display Word // with its quotes
	Push    Word // the state after %push
	Pop     Word
}

// A Rule is a name, a colon, and the alternatives that follow.
type Rule struct {
	Name         Word
	Params       []Word
	Label        Word           // what its actions may call $$
	Alternatives []*Alternative // at least one
	Span         source.Span
	Comment      string // the comment just above it, without its marks
}

// An Alternative is a sequence of items, in a rule or in a group.
type Alternative struct {
	Items []*Item
	Span  source.Span // of the items; without any, of %empty or else of what opens it

	Action           *Action // the one that ends it, or nil; any other is an item
	Prec             Word    // the token after %prec
	PrecMark         source.Span
	Dprec, DprecMark Word // the number after %dprec, and that keyword
	Node             Word // the kind after ->
	Empty            Word // %empty
}

// An ItemKind says what an Item is.
type ItemKind uint8

// The kinds of item.
const (
	Symbol  ItemKind = iota // Name: a token, a literal, a rule or a parameter
	Call                    // Name(Args), such as list(X, ',')
	Group                   // (Alternatives); also an argument of more than one item
	Option                  // Operand?
	Star                    // Operand*
	Plus                    // Operand+
	MidRule                 // Action
	Guard                   // !Operand; or Name, which is %sameline or %touching, perhaps negated
)

// An Item is one element of an alternative.
type Item struct {
	Kind  ItemKind
	Span  source.Span // without its own label
	Label Word        // the name in X[name]

	Name         Word
	Args         []*Item
	Alternatives []*Alternative
	Operand      *Item
	Action       *Action
	IsNegated    bool
}

// An Action is Go code in a rule.
type Action struct {
	Span  source.Span // with its braces
	Refs  []Ref
	Names []Word // the Go names in it, outside strings and comments
}

// A Ref is a value or a location in an action: $$, $1, $<tag>1, $name, $name@2,
// @$, @1 or @name.
type Ref struct {
	Span       source.Span
	IsLocation bool
	Tag        Word
	IsResult   bool // $$ or @$
	Name       Word // which runs on over dots, as a symbol's name may
	Number     int  // the position; or after a Name which of its mentions, or 0
}

// Walk calls visit for each item of the alternative, and for those within them,
// in the order written.
func (a *Alternative) Walk(visit func(*Item)) {
	for _, item := range a.Items {
		item.walk(visit)
	}
}

func (item *Item) walk(visit func(*Item)) {
	visit(item)
	if item.Operand != nil {
		item.Operand.walk(visit)
	}
	for _, arg := range item.Args {
		arg.walk(visit)
	}
	for _, a := range item.Alternatives {
		a.Walk(visit)
	}
}

// Actions returns the actions of an alternative, in order.
func (a *Alternative) Actions() (list []*Action) {
	for _, item := range a.Items {
		if item.Action != nil {
			list = append(list, item.Action)
		}
	}
	if a.Action != nil {
		list = append(list, a.Action)
	}
	return list
}

// IsPlain reports whether an alternative has only symbols and actions, with no EBNF, call or guard.
func (a *Alternative) IsPlain() bool {
	return !slices.ContainsFunc(a.Items, func(item *Item) bool { return item.Kind != Symbol && item.Kind != MidRule })
}

// Alternatives yields those of all the rules, in order.
func (f *File) Alternatives() iter.Seq[*Alternative] {
	return func(yield func(*Alternative) bool) {
		for _, rule := range f.Rules {
			for _, a := range rule.Alternatives {
				if !yield(a) {
					return
				}
			}
		}
	}
}

// FirstArrow returns the span of the kind after the first `->`, or an empty one.
func (f *File) FirstArrow() source.Span {
	for a := range f.Alternatives() {
		if !a.Node.IsZero() {
			return a.Node.Span
		}
	}
	return source.Span{}
}

// Head returns the rule's name with its parameters, as in pair(K, V).
func (r *Rule) Head() string {
	if r.Params == nil {
		return r.Name.Text
	}
	var params []string
	for _, param := range r.Params {
		params = append(params, param.Text)
	}
	return r.Name.Text + "(" + strings.Join(params, ", ") + ")"
}
