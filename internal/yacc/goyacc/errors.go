package goyacc

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/grammar"
)

// diagnostics turns goyacc's complaint into an error in the grammar, or returns nil if it is none.
// Package expand has found all but those about room and about %error.
func diagnostics(g *grammar.Grammar, stderr string) diag.List {
	first, _, _ := strings.Cut(stderr, "\n")
	message, number, hasLine := strings.Cut(first, ": "+inputName+":")
	span := g.Start().Span
	switch line, _ := strconv.Atoi(number); {
	case isFull.MatchString(first):
		return diag.List{noRoom(g)}
	case strings.Contains(stderr, "main.runMachine"):
		span, message = g.ErrorExamples[0].Span, "the tokens of this %error, or of a later one, do not lead to a syntax error"
	case strings.HasPrefix(first, "panic:"):
		message = "goyacc crashed on this grammar: " + first
	case !hasLine:
		return nil
	case 0 < line && line <= len(g.ErrorExamples):
		span = g.ErrorExamples[line-1].Span
	}
	return diag.List{diag.Errorf(g.File, span, "goyacc", "%s", message)}
}

// isFull matches the ways in which goyacc says that it has run out of room, or indexes past the end.
var isFull = regexp.MustCompile(`^(no space in action table|a array overflow|cannot place goto|Error; failure to place state)|^panic: .* with length ` + strconv.Itoa(maxEntries) + `\b`)

// maxEntries is the fixed size of the array into which goyacc packs its shifts and gotos.
const maxEntries = 240_000

// checkRoom refuses at once a grammar whose shifts alone cannot fit. goyacc may
// take minutes to find that out.
func checkRoom(a *automaton.Automaton) diag.List {
	rows := map[string]bool{} // states with the same shifts share their entries
	entries := 0
	for _, s := range a.States {
		var key []byte
		for _, shift := range s.Shifts {
			key = append(key, byte(shift.To), byte(shift.To>>8))
		}
		if !rows[string(key)] {
			rows[string(key)] = true
			entries += len(s.Shifts)
		}
	}
	if entries > maxEntries {
		return diag.List{noRoom(a.Grammar)}
	}
	return nil
}

// noRoom reports that goyacc's array is full. The usual cause is a long list of
// keywords that may be names, so it points at the longest such list.
func noRoom(g *grammar.Grammar) diag.Diagnostic {
	tokens := func(s *grammar.Symbol) int {
		n := 0
		for _, rule := range s.Rules {
			if len(rule.Right) == 1 && rule.Right[0].IsToken {
				n++
			}
		}
		return n
	}
	list := slices.MaxFunc(g.Nonterminals[1:], func(a, b *grammar.Symbol) int { return cmp.Compare(tokens(a), tokens(b)) })
	d := diag.Errorf(g.File, list.Span, "limit", "the tables pass goyacc's limit of %d entries", maxEntries)
	d.Hint = "split the grammar, or give what many rules repeat a rule of its own"
	if n := tokens(list); n >= 50 {
		d.Hint = fmt.Sprintf("each place where `%s` may stand takes an entry for each of its %d tokens; "+
			"have the lexer return a keyword as a name where no keyword can stand, or give the grammar its own lexer and %%soft", list, n)
	}
	return d
}
