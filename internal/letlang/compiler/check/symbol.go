package check

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/constant"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
	"github.com/letlang-go/letc/source"
)

// A Kind says what a symbol stands for, and so what its Decl and Type hold.
type Kind uint8

const (
	// Variable is one binding of a name by a pattern. Decl is the *ast.Bind or
	// *ast.Clause, and Type holds whatever it can be bound to.
	Variable Kind = iota
	// Constraint is the x of `let (x: t)`, and what the let's guard means by x.
	// Decl is the *ast.Let, and Type is t.
	Constraint
	// Const has an *ast.ConstDecl, and a Type that holds its Value.
	Const
	// Func has an *ast.LetDecl, and its signature as Type.
	Func
	// Effect has an *ast.LetDecl, and its signature as Type.
	Effect
	// Class has an *ast.LetDecl. Type is its instance over its own parameters.
	Class
	// TypeParam has the *ast.LetDecl that it is a parameter of.
	TypeParam
	// Builtin is a class such as `int`. It has no Decl or Module, and its Ident no span.
	Builtin
	// Namespace is what an *ast.ImportDecl declares: "a::b", or its alias. Its
	// Ident has that name, and the span of the alias or else of the origin.
	Namespace
	// Alias is a name that an *ast.FromDecl brings in.
	Alias
)

var kindNames = [...]string{
	Variable: "a variable", Constraint: "a variable", Const: "a constant", Func: "a function", Effect: "an effect",
	Class: "a class", TypeParam: "a type parameter", Builtin: "a class", Namespace: "a module", Alias: "an import",
}

// String returns the word by which messages call the kind.
func (k Kind) String() string { return strings.SplitN(kindNames[k], " ", 2)[1] }

// A Symbol is one declaration of a name.
type Symbol struct {
	Ident  *ast.Ident // where it is declared
	Decl   ast.Node
	Module *Module     // the one that declares it
	Type   *types.Type // nil for a Namespace or an Alias

	Kind   Kind
	Public bool // by `pub` or by `export`
	Used   bool // something refers to it, a let's guard included

	position     position // of a Variable in its pattern
	fromConstant bool     // a Variable whose type comes from a constant's value
	intercepted  bool     // an Effect that has a handler in some module so far

	id            symbolID
	scope         source.Span // the scope that a local is declared in
	constrainedBy *Symbol     // the innermost Constraint over a Variable, or the next one out over a Constraint
	*details
}

// details is what variables, which are most symbols, can do without.
type details struct {
	node          int32           // a global's place in Module.Globals
	tailrec       bool            // a Func that is declared so
	viaBrokenFile bool            // an Alias that leads through a file with syntax errors
	renamed       bool            // an Alias that is written with `as`
	via           *Symbol         // the name that an Alias imports
	target        *Symbol         // where that ends up
	imported      *Module         // of a Namespace
	constant      *constant.Value // nil unless it was evaluated
	typeParams    []*Symbol       // of a Func, an Effect or a Class
	variables     []*Symbol       // those that a Constraint applies to, in order
}

var noDetails details

// Name returns the name under which s is declared.
func (s *Symbol) Name() string { return s.Ident.Name }

// Target returns what an Alias stands for, which is never another one, or nil
// if that is unknown. Any other symbol is its own target.
func (s *Symbol) Target() *Symbol {
	if s != nil && s.Kind == Alias {
		return s.target
	}
	return s
}

// Imported returns the module that a Namespace stands for, or nil if it was not found.
func (s *Symbol) Imported() *Module { return s.imported }

// TypeParams returns the type parameters of a Func, an Effect or a Class.
func (s *Symbol) TypeParams() []*types.Type {
	var params []*types.Type
	for _, param := range s.typeParams {
		params = append(params, param.Type)
	}
	return params
}

// Value returns a Const's value. Only a program with errors has one without.
func (s *Symbol) Value() (value rt.Value, ok bool) {
	if s.constant == nil {
		return rt.Value{}, false
	}
	return s.constant.Complete(), true
}

// Constraints returns the Constraints that the `:=` which binds a Variable must
// check, innermost first. Each one's Type is the class, and its Decl the let.
func (s *Symbol) Constraints() []*Symbol {
	var all []*Symbol
	for active := s.constrainedBy; active != nil; active = active.constrainedBy {
		all = append(all, active)
	}
	return all
}

// BindingAfter returns the Variable that a Constraint stands for, if its let's
// guard runs just after bind: the latest of those it constrains that is in scope.
// It returns nil if there is none yet. The guard mentions exactly the
// Constraints that are Used, and runs once all of those have a binding.
func (s *Symbol) BindingAfter(bind *ast.Bind) *Symbol {
	for _, v := range slices.Backward(s.variables) {
		at := v.Decl.Span()
		if v.scope.Contains(bind.Span()) && (at.End < bind.End || bind.Span().Contains(at)) {
			return v
		}
	}
	return nil
}

// Doc returns the comment lines just above a global's declaration, without
// their `#`. An Alias has its target's, and a Namespace its module's.
func (s *Symbol) Doc() string {
	switch target := cmp.Or(s.Target(), s); {
	case target.imported != nil:
		return target.imported.Doc()
	case asExport.takes(target.Kind):
		return commentAbove(target.Module.Unit, target.Decl)
	}
	return ""
}

// Doc returns the comment lines just above the module's header.
func (m *Module) Doc() string {
	if m.Unit.Module == nil {
		return ""
	}
	return commentAbove(m.Unit, m.Unit.Module)
}

func commentAbove(unit *ast.Unit, n ast.Node) string {
	var lines []string
	file, next := unit.File, n.Span().Start
	before := sort.Search(len(unit.Comments), func(i int) bool { return unit.Comments[i].Start >= next })
	for _, comment := range slices.Backward(unit.Comments[:before]) {
		line, written := file.Position(comment.Start).Line, file.Slice(comment)
		ownsLine := strings.TrimSpace(file.Slice(file.Line(line))) == strings.TrimSpace(written)
		if !ownsLine || strings.TrimLeft(file.Text()[file.Line(line+1).Start:next], " \t\f") != "" {
			break
		}
		if _, isAllowance := report.AllowedBy(written); !isAllowance {
			lines = append(lines, strings.TrimPrefix(strings.TrimLeft(written, "#"), " "))
		}
		next = comment.Start
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// labelIn adds a second place in the module that declares sym, if one does.
func labelIn(d *diag.Diagnostic, sym *Symbol, at ast.Node, message string) {
	if sym.Module == nil {
		return
	}
	report.Label(d, at, message)
	if file := sym.Module.Unit.File; file != d.File {
		d.Labels[len(d.Labels)-1].File = file
	}
}

func labelDeclaration(d *diag.Diagnostic, sym *Symbol) { labelIn(d, sym, sym.Ident, "declared here") }
