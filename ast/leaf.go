package ast

import "strings"

// An Ident is a plain name. As a pattern it binds that name.
type Ident struct {
	Extent
	Name string // empty if the parser invented it
}

// String returns the name.
func (n *Ident) String() string { return n.Name }

// A Path is a qualified name, `a::b::c`.
type Path struct {
	Extent
	Parts []*Ident // two or more
}

// String returns the parts, joined by "::".
func (n *Path) String() string {
	names := make([]string, len(n.Parts))
	for i, part := range n.Parts {
		names[i] = part.Name
	}
	return strings.Join(names, "::")
}

// An IntLit is an integer in any base.
type IntLit struct {
	Extent
	Value int64 // 2⁶³, which is valid only after `-`, wraps to math.MinInt64
}

// A FloatLit is a number with a point or an exponent.
type FloatLit struct {
	Extent
	Value float64
}

// A StringLit is a quoted string.
type StringLit struct {
	Extent
	Value string // with escapes decoded, and each line end as LF
}

// An AtomLit is `@name` or `@'any text'`.
type AtomLit struct {
	Extent
	Value string // without `@` and quotes, and with escapes decoded
}

// A BoolLit is `true` or `false`.
type BoolLit struct {
	Extent
	Value bool
}

// A Negative is `-1` or `-2.5` in a pattern or a type. In an expression, that
// is a [Unary].
type Negative struct {
	Extent
	Number Literal // an *IntLit or a *FloatLit; a *Bad if it is malformed
}

func (*Ident) origin()     {}
func (*Path) origin()      {}
func (*StringLit) origin() {}

func (*Ident) expr()     {}
func (*Path) expr()      {}
func (*IntLit) expr()    {}
func (*FloatLit) expr()  {}
func (*StringLit) expr() {}
func (*AtomLit) expr()   {}
func (*BoolLit) expr()   {}

func (*Ident) pattern()     {}
func (*IntLit) pattern()    {}
func (*FloatLit) pattern()  {}
func (*StringLit) pattern() {}
func (*AtomLit) pattern()   {}
func (*BoolLit) pattern()   {}
func (*Negative) pattern()  {}

func (*IntLit) typ()    {}
func (*FloatLit) typ()  {}
func (*StringLit) typ() {}
func (*AtomLit) typ()   {}
func (*BoolLit) typ()   {}
func (*Negative) typ()  {}
