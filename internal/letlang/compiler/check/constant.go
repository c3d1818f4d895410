package check

import (
	"cmp"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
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
			valid[sym.node] = c.evaluator.checkConstantForm(sym.Decl.(*ast.ConstDecl).Value, func(used *Symbol) {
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
	c.evaluator.owner = sym
	k, ok := c.evaluator.outline(value)
	if !ok {
		return
	}
	sym.constant, sym.Type = take(&c.spareConstants), t
	*sym.constant = k
	if !c.inData && k.join == nil {
		sym.Type = scalarType(c.types, k.value, t)
	}
}

// scalarType returns the class of a number, a boolean or a short string, or else otherwise.
func scalarType(table *types.Table, v rt.Value, otherwise *types.Type) *types.Type {
	const longestText = 1024 // worth a type of its own
	switch {
	case v.IsNumber():
		return table.NumberConst(v)
	case v.IsBool():
		return types.BoolConst(v.IsTrue())
	case v.IsString() && len(v.Text()) <= longestText:
		return table.StringConst(v.Text())
	}
	return otherwise
}
