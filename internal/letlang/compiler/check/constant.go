package check

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/constant"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
	"github.com/letlang-go/letc/internal/letlang/runtime/rt"
)

// checkConstants checks and evaluates each constant after those that it uses.
func (c *checker) checkConstants() {
	constants := make([]*Symbol, 0, len(c.Globals))
	var edges []edge
	valid := make([]bool, len(c.Globals))
	for _, sym := range c.Globals {
		if sym.Kind == Const {
			constants = append(constants, sym)
			valid[sym.node] = c.checkConstantForm(sym.Decl.(*ast.ConstDecl).Value, func(used *Symbol) {
				edges = append(edges, edge{From: sym.node, To: used.node})
			})
		}
	}
	g := graph.New(len(c.Globals), edges)
	component := g.Components()
	slices.SortStableFunc(constants, func(a, b *Symbol) int { return cmp.Compare(component[a.node], component[b.node]) })

	var lastCyclic int32
	for i, sym := range constants {
		c.inData = i >= dataItems
		own := component[sym.node]
		if own != lastCyclic && slices.ContainsFunc(g.Successors(sym.node), func(n int32) bool { return component[n] == own }) {
			var chain []*Symbol
			for _, n := range g.Cycle(sym.node, component) {
				chain = append(chain, c.Globals[n])
			}
			c.cycle(chain, "")
			lastCyclic = own
		}
		c.checkConstant(sym, valid[sym.node] && own != lastCyclic)
	}
	c.inData = false
}

func (c *checker) checkConstant(sym *Symbol, valid bool) {
	c.visit(sym)
	value := sym.Decl.(*ast.ConstDecl).Value
	outer := c.enter(value.Span())
	c.dead = true // no mismatch is reported, as evaluating tells exactly what throws
	t := c.expr(value)
	c.leave(outer)
	if !valid {
		return
	}
	sym.constant = c.evaluator.Evaluate(sym.Name(), value)
	if sym.constant == nil {
		return
	}
	sym.Type = t
	if c.inData || sym.constant.Deferred() {
		return
	}
	const longestText = 1024 // worth a type of its own
	switch v := sym.constant.Complete(); {
	case v.IsNumber():
		sym.Type = c.types.NumberConst(v)
	case v.IsBool():
		sym.Type = types.BoolConst(v.IsTrue())
	case v.IsString() && len(v.Text()) <= longestText:
		sym.Type = c.types.StringConst(v.Text())
	}
}

// checkConstantForm reports the parts of an initialiser that a constant cannot
// have, and whether there are none. It calls uses with this module's constants.
func (c *checker) checkConstantForm(value ast.Expr, uses func(*Symbol)) bool {
	valid := true
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		var what string
		switch n := n.(type) {
		case *ast.Field:
			ast.Inspect(n.Value, visit)
			return false
		case *ast.Select:
			ast.Inspect(n.X, visit)
			return false
		case ast.Ref:
			sym := c.lookupGlobal(n)
			if sym != nil && sym.Kind == Const && sym.Module == c.Module {
				uses(sym)
			}
			if sym == nil || sym.Kind != Func {
				return false
			}
			what = "hold a function"
		case *ast.Call, *ast.Pipe:
			what = "call a function"
		case *ast.Perform:
			what = "perform an effect"
		case *ast.Is:
			what = "use `is`"
		case *ast.Bind:
			what = "use `:=`"
		case ast.Literal, *ast.Paren, *ast.Tuple, *ast.NamedTuple, *ast.List, *ast.Unary, *ast.Binary, *ast.Bad:
			return true
		default:
			what = "use `" + leadingWord.FindString(c.text(n)) + "`"
		}
		d := c.Errorf(n, report.CodeNonConstant, "a constant cannot %s", what)
		d.Hint = "a constant is built from literals, containers, operators and other constants"
		valid = false
		return false
	}
	ast.Inspect(value, visit)
	return valid
}

var leadingWord = regexp.MustCompile(`^[a-z]+`)

// LiteralValue returns the value of an [ast.Literal] or an [ast.Negative].
func (m *Module) LiteralValue(n ast.Node) rt.Value { return constant.Literal(m.Unit.File, n) }

// RuntimeOp returns the runtime's operator for one of the tree's.
func RuntimeOp(op ast.Op) rt.Op { return rt.Op(op.String()) }

// constantNamed returns the value of the constant that a checked name stands for, or nil.
func (m *Module) constantNamed(ref ast.Ref) *constant.Value {
	if sym := m.lookupGlobal(ref); sym != nil {
		return sym.constant
	}
	return nil
}
