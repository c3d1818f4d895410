// Package actions writes the Go that runs the actions of a grammar with its own lexer.
//
// The parser has recorded its reductions: a rule, and the index of the next
// token. The generated function goes through them in order, with a case for each
// rule that has work to do (reduction.go).
//
// Tokens are never pushed, for they lie in an array. A nonterminal has
// attributes: its values, its span, and the indexes of its tokens. Each attribute
// has a stack of its own type, and a nonterminal is pushed on just those stacks
// from which some action may read it (attribute.go).
package actions

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/gofile"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/shortest"
)

// A Replay is the Go that runs a grammar's actions.
type Replay struct {
	EntryPoints string
	Code        string // the rest
	Recorded    []bool // by rule: the parser must record its reductions
}

type writer struct {
	*grammar.Grammar
	file    *gofile.File
	isWhole bool            // some tag names no field, so a value is a whole %union
	actions []gofile.Action // by rule

	texts    *shortest.Texts
	kept     map[*grammar.Symbol][]attribute // those of a nonterminal that go on the stacks
	types    map[attribute]string            // of those that the code mentions
	pending  []*grammar.Rule                 // whose needs may have grown
	searched map[predecessors]bool
}

//go:embed actions.tmpl
var text string

// Write returns the declarations, among them an entry point for each start
// symbol, under the given names. Mistakes in the grammar's Go code are an error
// of type diag.List.
func Write(g *grammar.Grammar, entryPoints []string, file *gofile.File) (Replay, error) {
	w := &writer{Grammar: g, file: file, actions: file.Actions(), kept: map[*grammar.Symbol][]attribute{}, types: map[attribute]string{}, searched: map[predecessors]bool{}}
	w.texts = shortest.Weighted(g, w.leastText)
	w.isWhole = w.hasOtherTags()
	points, err := w.entryPoints(entryPoints)
	if err != nil {
		return Replay{}, err
	}
	w.findNeeds()

	replay := Replay{Recorded: make([]bool, len(g.Rules))}
	var cases []*ruleCase
	alike := map[string]*ruleCase{}
	for _, rule := range g.Rules[1:] {
		code, err := w.newReduction(rule).code()
		if err != nil {
			return Replay{}, err
		}
		if code == "" {
			continue
		}
		if alike[code] == nil {
			alike[code] = &ruleCase{Comment: diag.Escape(rule.Left.String()), Code: code}
			cases = append(cases, alike[code])
		}
		alike[code].Rules = append(alike[code].Rules, rule.Number)
		replay.Recorded[rule.Number] = true
	}
	data := struct {
		*grammar.Grammar
		Union  string
		Types  map[attribute]string
		Points []entryPoint
		Cases  []*ruleCase
	}{g, file.Union, w.types, points, cases}
	replay.EntryPoints, replay.Code = fill(g, "entryPoints", data), fill(g, "replay", data)+Helpers(g)
	return replay, nil
}

// Helpers returns the functions that package expand has the actions call, with any lexer.
func Helpers(g *grammar.Grammar) string { return fill(g, "helpers", g) }

// A ruleCase is the code that some rules share.
type ruleCase struct {
	Rules         []int
	Comment, Code string
}

// An entryPoint parses by a start symbol.
type entryPoint struct {
	Name, File string // of the function, and of its first parameter
	Symbol     *grammar.Symbol
	Value      attribute // that holds the result, if there is one
	Selector   string
}

func (w *writer) entryPoints(names []string) ([]entryPoint, error) {
	file := "file"
	if slices.ContainsFunc(w.Params, func(p grammar.Param) bool { return p.Name == file }) {
		file = w.Prefix + "File"
	}
	var points []entryPoint
	for i, start := range w.Starts {
		s := start.Symbol
		point := entryPoint{Name: names[i], File: file, Symbol: s}
		if s.Tag != "" && s.Type == "" {
			d := diag.Errorf(w.File, s.Span, "type", "`%s` returns the value of `%s`, whose Go type is not known", point.Name, s)
			d.Hint = "declare the field `" + s.Tag + "` in the %union itself"
			return nil, diag.List{d}
		}
		if s.Tag != "" {
			point.Value, point.Selector = w.place(s.Tag)
			w.need(s, point.Value)
		}
		points = append(points, point)
	}
	return points, nil
}

func fill(g *grammar.Grammar, name string, data any) string {
	var out strings.Builder
	templates := template.Must(template.New("").Parse(strings.ReplaceAll(text, "$$", g.Prefix)))
	if err := templates.ExecuteTemplate(&out, name, data); err != nil {
		panic(fmt.Errorf("the template of the actions: %w", err))
	}
	return out.String()
}
