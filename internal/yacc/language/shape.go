package language

import (
	"slices"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// shapes returns what each rule adds to a tree.
func shapes(g *grammar.Grammar, nodes, fields *numbering) []lr.Shape {
	fields.numbers[grammar.Unnamed] = flat.Unnamed
	all := make([]lr.Shape, len(g.Rules))
	for _, rule := range g.Rules {
		shape := &all[rule.Number]
		shape.Node, shape.Fields = nodes.number(rule.Node), make([]uint16, len(rule.Right))
		for i, name := range rule.Fields {
			shape.Fields[i] = fields.number(name)
		}
	}
	nameItemsEarly(g, all)
	for i, shape := range all {
		if !slices.ContainsFunc(shape.Fields, func(field uint16) bool { return field != flat.NoField }) {
			all[i].Fields = nil
		}
	}
	return all
}

// nameItemsEarly moves a field into a repetition that has the same one wherever
// it is used. Each item is then named as it is read, which avoids a walk over the list.
func nameItemsEarly(g *grammar.Grammar, shapes []lr.Shape) {
	uses := map[*grammar.Symbol][]*uint16{}
	for _, rule := range g.Rules {
		for i, s := range rule.Right {
			if s.Helper == grammar.Repetition && s != rule.Left {
				uses[s] = append(uses[s], &shapes[rule.Number].Fields[i])
			}
		}
	}
	for _, s := range g.Nonterminals {
		if len(uses[s]) == 0 {
			continue
		}
		name := *uses[s][0]
		if slices.ContainsFunc(uses[s], func(field *uint16) bool { return *field != name }) {
			continue
		}
		for _, field := range uses[s] {
			*field = flat.NoField
		}
		for _, rule := range s.Rules {
			for i, item := range rule.Right {
				if field := &shapes[rule.Number].Fields[i]; item != s && *field == flat.NoField {
					*field = name
				}
			}
		}
	}
}

// rights returns the symbols of each rule in turn, as [flat.Names] holds them.
func rights(g *grammar.Grammar) (symbols []int32) {
	for _, rule := range g.Rules {
		for _, s := range rule.Right {
			if s.IsToken {
				symbols = append(symbols, int32(s.Number))
			} else {
				symbols = append(symbols, -int32(s.Number))
			}
		}
	}
	return symbols
}
