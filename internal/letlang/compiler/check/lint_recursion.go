package check

import (
	"fmt"
	"slices"

	"github.com/letlang-go/letc/ast"
	"github.com/letlang-go/letc/internal/graph"
	"github.com/letlang-go/letc/internal/letlang/compiler/check/report"
	"github.com/letlang-go/letc/internal/letlang/compiler/types"
)

// checkRecursion warns of each call that is not in tail position, and can lead
// back to its caller by calls of named functions. It spares the recursion that
// follows a tree, whose depth is the tree's, and which no accumulator can mend.
func (l *linter) checkRecursion() {
	edges := make([]edge, len(l.usage.calls))
	for i, site := range l.usage.calls {
		edges[i] = site.edge
	}
	component := graph.New(len(l.Globals), edges).Components()
	suspects := slices.DeleteFunc(l.usage.calls, func(site callSite) bool {
		return component[site.From] != component[site.To] || l.IsTail(site.call)
	})
	perCaller := map[int32]int{}
	for _, site := range suspects {
		perCaller[site.From]++
	}
	for _, site := range suspects {
		caller, callee := l.Globals[site.From], l.Globals[site.To]
		if l.followsTree(site, caller, callee, perCaller[site.From] > 1) {
			continue
		}
		d := l.Warnf(site.call, report.CodeNonTailRecursion, "this recursive call of `%s` is not a tail call, so the stack grows with each step", callee.Name())
		if caller != callee {
			report.Label(d, callee.Ident, fmt.Sprintf("this leads back to `%s`", caller.Name()))
		}
		d.Hint = "carry the result so far in an extra argument, an accumulator, so that the call comes last; " +
			"if it never goes deep, write `# letc:allow non-tail-recursion` above the declaration"
	}
}

// followsTree reports whether a recursive call goes down into a tree, or builds
// one of the several branches of one.
func (l *linter) followsTree(site callSite, caller, callee *Symbol, several bool) bool {
	params := callee.Type.Params()
	if len(site.args) != len(params) {
		return false
	}
	if (several || caller != callee) && l.returnsRest(callee.Type.Result(), params, 2) {
		return true // recursive descent, which goes as deep as its input nests
	}
	follows := several && callee.Type.Result().Branching() > 1
	for i, param := range params {
		where, isPart := l.positionOf(site.args[i])
		branches := param.Branching()
		switch {
		case where == listTail:
			return false
		case branches > 1:
			// One function of a group may hand a whole tree to another, which takes it apart.
			follows = follows || where != whole || caller != callee
		case branches == 0 && where == inner && isPart:
			follows = follows || several || l.mayBeTree(l.TypeOf(site.args[i])) // several, as for the halves of a list
		}
	}
	return follows
}

// mayBeTree reports whether a value of type t can be a tuple or a named tuple,
// or a list of them.
func (l *linter) mayBeTree(t *types.Type) bool {
	node := l.types.Union(l.types.Tuple(nil, true), l.types.Record(nil, true))
	return !l.types.Disjoint(t, node) || t.Branching() > 1
}

// positionOf returns which part of a value an argument is. It reports false if it is computed.
func (l *linter) positionOf(arg ast.Expr) (position, bool) {
	if variable := l.variableIn(unparen(arg)); variable != nil {
		return variable.position, true
	}
	_, isField := unparen(arg).(*ast.Select)
	return inner, isField
}

// returnsRest reports whether a result is a tuple or a named tuple with a part of the type of a
// parameter, as when a parser hands back the input that is left. It looks depth levels deep.
func (l *linter) returnsRest(result *types.Type, params []*types.Type, depth int) bool {
	for t := range l.types.Alternatives(result) {
		if depth == 0 || t.Kind() != types.KindTuple && t.Kind() != types.KindRecord {
			continue
		}
		for _, part := range t.Parts() {
			if slices.Contains(params, part) || l.returnsRest(part, params, depth-1) {
				return true
			}
		}
	}
	return false
}
