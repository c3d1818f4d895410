package grammar

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/source"
)

// FitsGoyacc reports whether [Grammar.Plain] can say all that the rules mean.
func (g *Grammar) FitsGoyacc() bool {
	if l := g.Lexer; l != nil && (l.Contextual != nil || l.InsertAfter.Token != nil || l.InsertBefore.Token != nil) {
		return false
	}
	isBeyond := func(r *Rule) bool { return r.Forks || r.Dprec != 0 || r.Guards != nil }
	return !g.IsForBison() && g.Mistakes == nil && g.Examples == nil && !slices.ContainsFunc(g.Rules, isBeyond)
}

// Expanded returns the plain rules in letyacc's own notation, after a copy of the
// given declarations. It writes %union, %type and %fork itself, since they name helpers.
func (g *Grammar) Expanded(declarations []source.Span) []byte {
	p := &printer{Grammar: g, isNotation: true}
	for _, span := range declarations {
		p.line(g.File.Slice(span))
	}
	hasTypes := !g.IsTree && !g.IsForBison()
	if hasTypes {
		p.union()
	}
	p.blank()
	var forks []string
	for _, s := range p.Nonterminals[1:] {
		if s.Helper == Entry || s.isInline() {
			continue
		}
		if hasTypes && s.Tag != "" {
			p.line("%type " + p.tagged(s))
		}
		if s.Display != "" {
			p.line(fmt.Sprintf("%%type %s %q", s.Name, s.Display))
		}
		if len(s.Rules) > 0 && s.Rules[0].Forks && g.Lexer != nil {
			forks = append(forks, s.Name)
		}
	}
	for names := range slices.Chunk(forks, 8) {
		p.line("%fork " + strings.Join(names, " "))
	}
	return p.finish()
}

// spell returns a symbol as a rule mentions it.
func (p *printer) spell(s *Symbol) string {
	switch {
	case p.isNotation && s.Number == UnknownToken && s.IsToken:
		return "YYUNDEF"
	case p.isNotation && s.IsToken:
		return s.String()
	}
	return s.Name
}

// mention returns symbol i of a rule, with its field.
func (p *printer) mention(rule *Rule, i int) string {
	if p.isNotation && rule.Fields != nil && rule.Fields[i] != "" {
		return p.spell(rule.Right[i]) + "[" + rule.Fields[i] + "]"
	}
	return p.spell(rule.Right[i])
}

// guards returns the guards of a rule that stand before symbol i.
func (p *printer) guards(rule *Rule, i int) (words []string) {
	for _, guard := range rule.Guards {
		if p.isNotation && guard.Before == i {
			words = append(words, guard.String())
		}
	}
	return words
}

// ending returns what follows the symbols of a rule, apart from its action.
func (p *printer) ending(rule *Rule) []string {
	words := p.guards(rule, len(rule.Right))
	if rule.Prec != rule.lastToken() {
		words = append(words, "%prec", p.spell(rule.Prec))
	}
	if p.isNotation && rule.Dprec != 0 {
		words = append(words, "%dprec", strconv.Itoa(rule.Dprec))
	}
	if p.isNotation && p.IsTree && rule.Node != "" {
		words = append(words, "->", rule.Node)
	}
	return words
}
