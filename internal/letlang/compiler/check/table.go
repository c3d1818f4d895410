package check

import (
	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// A map keyed by node would cost more than all the rest of the check. So a
// module has one entry for each byte of its file, and each node with something
// to record owns the entry of one of its own tokens: see keyOf.
type entry uint32

const (
	holdsSymbol entry = 1 << 31 // the rest is a symbolID, and otherwise a types.ID
	marked      entry = 1 << 30 // a call in tail position, or a use that is in Module.narrowed
	idBits            = marked - 1
)

type symbolID uint32

const chunkSize = 256

// allocate takes a zero value from a chunk, which it renews when that is used up.
func allocate[T any](chunk *[]T) *T {
	if len(*chunk) == 0 {
		*chunk = make([]T, chunkSize)
	}
	taken := &(*chunk)[0]
	*chunk = (*chunk)[1:]
	return taken
}

func (p *Program) symbol(id symbolID) *Symbol { return &p.symbols[id/chunkSize][id%chunkSize] }

func (p *Program) newSymbol(kind Kind, id *ast.Ident) *Symbol {
	if p.symbolCount%chunkSize == 0 {
		p.symbols = append(p.symbols, new([chunkSize]Symbol))
	}
	sym := p.symbol(p.symbolCount)
	sym.Kind, sym.Ident, sym.id, sym.details = kind, id, p.symbolCount, &noDetails
	p.symbolCount++
	return sym
}

// keyOf returns the offset of the entry that holds n's type.
//
// A token belongs to one node, so two nodes that each take one of their own
// cannot collide. Most start with such a token. Where the tree has no offset for
// an operator, the byte after its left operand stands in, which is the operator's
// first or lies in the blank before it. A node with no token of its own, or whose
// type is always that of a part, shares that part's entry.
// TestEntriesDoNotCollide holds every kind of node to this.
func keyOf(n ast.Node) int32 {
	switch n := n.(type) {
	case *ast.Path:
		return lastName(n).Start
	case *ast.Binary:
		return n.OpStart
	case *ast.Call:
		return n.End - 1
	case *ast.Select:
		return n.Name.Start
	case *ast.Pipe:
		return keyOf(n.Call)
	case *ast.Is:
		return n.X.Span().End
	case *ast.Bind:
		return n.Pattern.Span().End
	case *ast.UnionType:
		return n.X.Span().End
	case *ast.IntersectionType:
		return n.X.Span().End
	case *ast.RefType:
		if n.TypeArgs != nil {
			return n.TypeArgs.Start
		}
		return keyOf(n.Name)
	}
	return n.Span().Start
}

func lastName(ref ast.Ref) *ast.Ident {
	if path, ok := ref.(*ast.Path); ok {
		return path.Parts[len(path.Parts)-1]
	}
	return ref.(*ast.Ident)
}

// A token that the parser invented has no byte of its own, so its key may be
// past the end, or a name's. Names win, as an editor needs them most.
func (m *Module) entry(key int32) entry {
	if uint(key) >= uint(len(m.entries)) {
		return 0
	}
	return m.entries[key]
}

func (m *Module) store(key int32, s entry) {
	if uint(key) < uint(len(m.entries)) && m.entries[key]&holdsSymbol == 0 {
		m.entries[key] = s
	}
}

// record notes that the node with that key has type t, and returns t.
func (m *Module) record(key int32, t *types.Type) *types.Type {
	m.store(key, entry(t.ID()))
	return t
}

func (m *Module) recordName(id *ast.Ident, sym *Symbol) {
	if id.Name != "" {
		m.entries[id.Start] = holdsSymbol | entry(sym.id)
	}
}

// recordNarrowed notes that a name, already recorded, has type t at this use.
func (m *Module) recordNarrowed(id *ast.Ident, t *types.Type) {
	m.entries[id.Start] |= marked
	m.narrowed[id.Start] = t
}

// NameAt returns the symbol that id declares or uses, as it is spelled there:
// the Alias for a name given by `from ... as`, and the Namespace for the parts
// of a path before the last. It returns nil for a name that is unknown, or is
// not a symbol's, as a field's is not.
func (m *Module) NameAt(id *ast.Ident) *Symbol {
	s := m.entry(id.Start)
	if s&holdsSymbol == 0 || id.Name == "" {
		return nil
	}
	sym := m.program.symbol(symbolID(s & idBits))
	for sym.Kind == Alias && sym.via != nil && !sym.renamed {
		sym = sym.via
	}
	return sym
}

// SymbolOf returns what a name or a path declares or stands for, seen through
// any Alias, or nil if that is unknown.
func (m *Module) SymbolOf(ref ast.Ref) *Symbol { return m.NameAt(lastName(ref)).Target() }

// TypeOf returns the type of an expression, of the value that a pattern has
// matched, or the class that an ast.Type or an *ast.Signature denotes. A
// variable's type is as narrow as it is known to be at that use.
//
// The type holds every value that the expression can yield. It is Unknown, never
// nil, where there is an error, for the variables of a clause that cannot fit,
// and for the inner links of a chain of `|` or `&` in a type.
func (m *Module) TypeOf(n ast.Node) *types.Type {
	var t *types.Type
	key := keyOf(n)
	if s := m.entry(key); s&holdsSymbol == 0 {
		t = m.program.Types.ByID(types.ID(s & idBits))
	} else if s&marked != 0 {
		t = m.narrowed[key]
	} else if sym := m.program.symbol(symbolID(s & idBits)).Target(); sym != nil {
		t = sym.Type
	}
	if t == nil {
		return types.Unknown
	}
	return t
}

// KnownType is like TypeOf, for any node. It returns nil for one that has no
// type, and in place of Unknown.
func (m *Module) KnownType(n ast.Node) *types.Type {
	switch n.(type) {
	case *ast.Bad:
	case ast.Expr, ast.Pattern, ast.Type, *ast.Signature:
		if t := m.TypeOf(n); t != types.Unknown {
			return t
		}
	}
	return nil
}

// IsTail reports whether a call, which may be a pipe's, is in tail position.
func (m *Module) IsTail(call *ast.Call) bool {
	return m.entry(keyOf(call))&(holdsSymbol|marked) == marked
}

// TypeArgs returns one argument for each type parameter of sym, with `term` for
// those that are omitted. written may be nil.
func (m *Module) TypeArgs(sym *Symbol, written *ast.TypeArgs) []*types.Type {
	args := make([]*types.Type, len(sym.typeParams))
	for i := range args {
		args[i] = types.Term
		if written != nil && i < len(written.Types) {
			args[i] = m.TypeOf(written.Types[i])
		}
	}
	return args
}

// Signature returns the signature of the Func or Effect that a call names, with
// the call's type arguments put in. It returns nil for a call through a variable.
func (m *Module) Signature(call *ast.Call) *types.Type {
	sym := m.SymbolOf(call.Func)
	if sym == nil || sym.Kind != Func && sym.Kind != Effect {
		return nil
	}
	return m.program.Types.Substitute(sym.Type, m.TypeArgs(sym, call.TypeArgs))
}

// Annotation returns what `letc parse --types` shows beside a node: its type, if
// it has one, and whether it is a tail call.
func (m *Module) Annotation(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Call:
		if m.IsTail(n) {
			return m.TypeOf(n).String() + " (tail call)"
		}
	case ast.Ref, *ast.StringLit: // which may be a field's name, or a module's
		if m.KnownType(n) == nil {
			return ""
		}
	case ast.Expr, ast.Pattern:
	default:
		return ""
	}
	return m.TypeOf(n).String()
}
