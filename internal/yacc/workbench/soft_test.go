package workbench

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/yacc/automaton"
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/source"
)

// firstReading tries every reading of the soft words, the keyword first, and
// returns the tokens of the first that the automaton accepts.
func firstReading(a *automaton.Automaton, stack []int, words [][]int) ([]int, bool) {
	for _, token := range words[0] {
		next := slices.Clone(stack)
		move := a.Action(next[len(next)-1], token)
		for ; move.Kind == automaton.Reduce; move = a.Action(next[len(next)-1], token) {
			rule := a.Grammar.Rules[move.Target]
			next = next[:len(next)-len(rule.Right)]
			next = append(next, a.Goto(next[len(next)-1], rule.Left.Number))
		}
		if move.Kind == automaton.Accept {
			return nil, true
		}
		if move.Kind == automaton.Shift {
			if rest, ok := firstReading(a, append(next, int(move.Target)), words[1:]); ok {
				return append([]int{token}, rest...), true
			}
		}
	}
	return nil, false
}

func TestSoftWordsGetTheFirstReadingThatParses(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	symbols := []string{`"j"`, `"k"`, "N", "N", "'!'", "s", "t"}
	alternatives := func() string {
		var all []string
		for range 2 + r.IntN(2) {
			text := ""
			for range 1 + r.IntN(3) {
				text += symbols[r.IntN(len(symbols))] + " "
			}
			all = append(all, text)
		}
		return strings.Join(all, "| ")
	}
	accepted := 0
	for range 400 {
		text := "%token N /n/\n%token '!'\n%soft N \"j\" \"k\"\n%%\ns: " + alternatives() + "\nt: " + alternatives()
		b, _ := Load(source.NewFile("g.y", []byte(text)), Options{Conflicts: conflict.Options{Allow: true}})
		if b.Language == nil {
			continue
		}
		for range 100 {
			input, words := "", [][]int(nil)
			for range 1 + r.IntN(7) {
				input += string("jjkkn!"[r.IntN(6)])
			}
			file := source.NewFile("in", []byte(input))
			for _, token := range b.Lexer.Tokens(input) {
				word := b.Grammar.Tokens[token.Kind-1]
				words = append(words, []int{word.Number})
				if name := b.Grammar.Lexer.Soft[word]; name != nil {
					words[len(words)-1] = []int{word.Number, name.Number}
				}
			}
			want, ok := firstReading(b.Automaton, []int{0}, append(words, []int{1}))
			if !ok {
				continue
			}
			accepted++
			tree, errs := b.Parse(file, 0)
			var got []int
			for m := range b.Moves(tree, 0) {
				if m.Op == lr.Shift {
					got = append(got, m.Token.Number)
				}
			}
			if len(errs) > 0 || !slices.Equal(got, want) {
				t.Fatalf("%s\n%q is read as %v, want %v\n%v", text, input, got, want, errs)
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d inputs were sentences", accepted)
	}
}
