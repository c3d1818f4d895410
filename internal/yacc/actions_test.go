package yacc

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/yacc/conflict"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

var actionGrammars = flag.Int("actions", 6, "the `number` of random grammars whose actions to compare")

// randomRules holds the alternatives of n0, n1 and so on. A symbol is a token in
// quotes, a nonterminal, or "{}". A nonterminal's first alternative names only later ones.
type randomRules [5][][]string

func newRandomRules(r *rand.Rand) (rules randomRules) {
	for n := range rules {
		for i := range 2 + r.IntN(2) {
			var symbols []string
			for range r.IntN(5) {
				switch m, choice := r.IntN(len(rules)), r.IntN(10); {
				case choice == 0:
					symbols = append(symbols, "{}")
				case choice < 6 && (i > 0 || m > n):
					symbols = append(symbols, fmt.Sprint("n", m))
				default:
					symbols = append(symbols, fmt.Sprintf("'%c'", 'a'+r.IntN(20)))
				}
			}
			rules[n] = append(rules[n], symbols)
		}
	}
	return rules
}

// text gives the rules actions that log some of the values and spans within their reach.
func (rules randomRules) text(r *rand.Rand) string {
	var out strings.Builder
	action := func(before []string, result string) {
		seen := []string{"@$", "@0"}
		for i, symbol := range before {
			seen = append(seen, fmt.Sprint("@", i+1))
			if symbol[0] == 'n' {
				seen = append(seen, fmt.Sprint("$", i+1))
			} else if symbol == "{}" {
				seen = append(seen, fmt.Sprint("$<n>", i+1))
			}
		}
		seen = slices.DeleteFunc(seen, func(string) bool { return r.IntN(3) > 0 })
		fmt.Fprintf(&out, " { %s = note(log, %s) }", result, strings.Join(seen, ", "))
	}
	out.WriteString("%parse-param {log *[]any}\n%union { n int }\n%type <n> n0 n1 n2 n3 n4\n%%\n")
	for n, alternatives := range rules {
		for _, symbols := range alternatives {
			fmt.Fprintf(&out, "n%d:", n)
			for i, symbol := range symbols {
				if symbol == "{}" {
					action(symbols[:i], "$<n>$")
				} else {
					out.WriteString(" " + symbol)
				}
			}
			if len(symbols) == 0 || symbols[0][0] != 'n' || slices.Contains(symbols, "{}") || r.IntN(2) == 0 {
				action(symbols, "$$")
			}
			out.WriteString("\n")
		}
	}
	return out.String()
}

func (rules randomRules) derive(r *rand.Rand, n, depth int) (text string) {
	choice := 0
	if depth < 5 {
		choice = r.IntN(len(rules[n]))
	}
	for _, symbol := range rules[n][choice] {
		if symbol[0] == 'n' {
			text += rules.derive(r, int(symbol[1]-'0'), depth+1)
		} else if symbol != "{}" {
			text += " " + symbol[1:2]
		}
	}
	return text
}

const actionsHarness = `package p

import "fmt"
import "github.com/letlang-go/letc/source"

func note(log *[]any, seen ...any) int { *log = append(*log, seen); return len(*log) }

type lexer struct{ text string; at int }

func (l *lexer) Error(message string) { panic(message) }
func (l *lexer) Lex(lval *zzSymType) int {
	if l.at += 2; l.at > len(l.text) { return 0 }
	lval.yyspan = source.NewSpan(l.at-1, l.at)
	return int(l.text[l.at-1])
}

func Compare(texts ...string) {
	for _, text := range texts {
		var got, want []any
		Parse(source.NewFile("in", []byte(text)), &got)
		zzParse(&lexer{text: text}, &want)
		if fmt.Sprint(got) != fmt.Sprint(want) { panic(fmt.Sprintf("%q\n got %v\nwant %v", text, got, want)) }
	}
}
`

// TestActionsAgreeWithGoyacc holds the actions of a grammar with its own lexer
// to the same ones in goyacc's loop: their order, their values and their spans.
func TestActionsAgreeWithGoyacc(t *testing.T) {
	dir := t.TempDir()
	write := func(path, text string) {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if err := makeModule(dir); err != nil {
		t.Fatal(err)
	}
	r := rand.New(rand.NewPCG(1, 3))
	var imports, calls strings.Builder
	for done := 0; done < *actionGrammars; {
		rules := newRandomRules(r)
		text := "%package p\n%locations\n" + rules.text(r)
		b, found := workbench.Check(source.NewFile("g.y", []byte(text)), workbench.Options{Conflicts: conflict.Options{Allow: true}})
		if len(found) > 0 || len(b.Automaton.Conflicts) > 0 {
			continue
		}
		folder := filepath.Join(dir, fmt.Sprint("g", done))
		own, plain := filepath.Join(folder, "own.y"), filepath.Join(folder, "plain.y")
		write(own, "%skip / /\n"+text)
		write(plain, text)
		write(filepath.Join(folder, "compare.go"), actionsHarness)
		if Main([]string{"-o", own + ".go", own}, io.Discard)+Main([]string{"-plain", "-p", "zz", "-o", plain + ".go", plain}, io.Discard) != 0 {
			t.Fatalf("refused:\n%s", text)
		}
		var inputs []string
		for range 50 {
			inputs = append(inputs, rules.derive(r, 0, 0))
		}
		fmt.Fprintf(&imports, "import g%d \"user/g%[1]d\"\n", done)
		fmt.Fprintf(&calls, "grammar = %q\ng%d.Compare(%#v...)\n", text, done, inputs)
		done++
	}
	const program = "package main\n%sfunc main() {\nvar grammar string\ndefer func() { println(grammar) }()\n%s}\n"
	write(filepath.Join(dir, "main.go"), fmt.Sprintf(program, &imports, &calls))
	run := exec.Command("go", "run", "-gcflags=-N -l", ".")
	run.Dir = dir
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
}

// TestErrorRulesTakeAnyText gives random words to grammars with `error` rules. The
// parse must reach its end as often as without them, on tokens that lie in the text.
func TestErrorRulesTakeAnyText(t *testing.T) {
	const rules = "%token N /[a-z]+/\n%skip /\\s+/\n%%\nfile: s* { }\ne: N | '(' e ')' | e '+' N\ns: e end | '{' s* '}'\n"
	words := []string{"a", "b", "a;", "(", ")", "{", "}", "+", ";", "?", "=>", "\n", "\n  "}
	for _, c := range []struct{ declarations, more, errorRules string }{
		{"", "end: ';'\n", "s: error ';'\ne: '(' error ')'"},
		{"", "end: ';'\n", "s: '{' error"},
		{"%insert END before '}'\n", "end: ';' | END\n", "s: error end"},
		{"%layout NEWLINE\n", "end: ';' | NEWLINE\n", "s: error NEWLINE"},
		{"%fork p\n", "end: ';'\np: N\ns: '(' p ')' \"=>\" s\n", "s: error ';'"},
	} {
		load := func(text string) *front.Language {
			b, found := workbench.Load(source.NewFile("g.y", []byte(text)), workbench.Options{})
			if b.Language == nil {
				t.Fatal(found)
			}
			return b.Language
		}
		without, with := load(c.declarations+rules+c.more), load(c.declarations+rules+c.more+c.errorRules)
		r, taken := rand.New(rand.NewPCG(1, 4)), 0
		for range 300 {
			var text string
			for range r.IntN(12) {
				text += words[r.IntN(len(words))] + " "
			}
			file, accepted := source.NewFile("in", []byte(text)), false
			want := without.Run(file, 0, &front.Options{}, func(in *front.Input) { accepted = in.Accepted })
			got := with.Run(file, 0, &front.Options{}, func(in *front.Input) {
				if accepted && !in.Accepted {
					t.Errorf("%q is not read to its end with %s", text, c.errorRules)
				}
				for i, token := range in.Tokens {
					in.TokenText(int32(i)) // it panics outside the text
					if token.Kind == grammar.ErrorToken {
						taken++
					}
				}
			})
			if got.HasErrors() != want.HasErrors() {
				t.Errorf("%q gives %v with %s, and %v without", text, got, c.errorRules, want)
			}
		}
		if taken == 0 {
			t.Errorf("%s never matches", c.errorRules)
		}
	}
}
