package expand

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/testkit/golden"
	"github.com/letlang-go/letc/internal/yacc/grammar"
	"github.com/letlang-go/letc/internal/yacc/syntax"
	"github.com/letlang-go/letc/source"
)

func read(text string) (*grammar.Grammar, diag.List) {
	return Read(source.NewFile("g.y", []byte(text)), "yy")
}

func archive(tb testing.TB, name string) *txtar.Archive {
	a, err := txtar.ParseFile("testdata/" + name)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}

// cases returns every grammar in testdata.
func cases(tb testing.TB) []string {
	entries, err := os.ReadDir("testdata")
	if err != nil {
		tb.Fatal(err)
	}
	var texts []string
	for _, entry := range entries {
		if entry.IsDir() {
			continue
		}
		for _, file := range archive(tb, entry.Name()).Files {
			text, _, _ := strings.Cut(string(file.Data), "===\n")
			texts = append(texts, text)
		}
	}
	return texts
}

// checkArchive holds what follows "===" in each file to what result makes of the rest.
func checkArchive(t *testing.T, name string, result func(text string) string) {
	a := archive(t, name)
	for i, file := range a.Files {
		text, _, _ := strings.Cut(string(file.Data), "===\n")
		a.Files[i].Data = []byte(text + "===\n" + result(text))
	}
	golden.Check(t, "testdata/"+name, string(txtar.Format(a)))
}

func findings(text string) string {
	g, found := read(text)
	if g != nil && !g.IsTree {
		found = append(found, g.CheckGoyacc(0)...)
	}
	var out strings.Builder
	for _, d := range found {
		if d.Severity == diag.Warning {
			fmt.Fprintf(&out, "[%s] ", d.Code)
		}
		fmt.Fprintf(&out, "`%s`: %s", d.File.Slice(d.Span), d.Message)
		if d.Fix != nil {
			fmt.Fprintf(&out, " (%s)", d.Fix.Message)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func TestMistakes(t *testing.T) { checkArchive(t, "mistakes.txtar", findings) }

func expansion(text string) string {
	g, found := read(text)
	if g == nil {
		return findings(text)
	}
	var out strings.Builder
	out.WriteString(strings.ReplaceAll(string(g.Plain()), "\n\n", "\n"))
	for _, rule := range g.Rules {
		if g.IsTree && (rule.Node != "" || rule.Fields != nil) {
			fmt.Fprintf(&out, "rule %d: node %q, fields %q\n", rule.Number, rule.Node, rule.Fields)
		}
	}
	for _, rule := range g.Rules {
		if rule.Forks || rule.Dprec != 0 || rule.Guards != nil {
			fmt.Fprintf(&out, "rule %d: %v: %v, items %v, forks=%t dprec=%d", rule.Number, rule.Left, rule.Right, rule.Paths, rule.Forks, rule.Dprec)
			for _, guard := range rule.Guards {
				fmt.Fprintf(&out, ", %v before %d", guard, guard.Before)
			}
			out.WriteByte('\n')
		}
	}
	for _, m := range g.Mistakes {
		fmt.Fprintf(&out, "mistake %q for %q: %q\n", m.Wrong, m.Right, m.Text)
	}
	for _, example := range g.Examples {
		fmt.Fprintf(&out, "example %q\n", example.Text)
	}
	for _, s := range g.Nonterminals {
		if s.Display != "" {
			fmt.Fprintf(&out, "%s is %q\n", s, s.Display)
		}
	}
	if g.Lexer != nil {
		if after, before := g.Lexer.InsertAfter, g.Lexer.InsertBefore; g.Lexer.Contextual != nil || after.Token != nil || before.Token != nil {
			fmt.Fprintln(&out, "contextual", g.Lexer.Contextual, "insert", after.Token, "after", after.Listed, "insert", before.Token, "before", before.Listed)
		}
		for _, r := range g.Lexer.Rules {
			fmt.Fprintf(&out, "in %s: %v /%s/ %q skip=%t push=%q pop=%t include=%q\n", r.State, r.Token, r.Pattern, r.Literal, r.Skip, r.Push, r.Pop, r.Include)
		}
	}
	return out.String() + found.Error()
}

func TestExpansions(t *testing.T) { checkArchive(t, "plain.txtar", expansion) }

func TestHowTheFileWasSavedDoesNotMatter(t *testing.T) {
	plain := func(text string) string {
		if g, _ := read(text); g != nil {
			return string(g.Plain())
		}
		return ""
	}
	for _, text := range cases(t) {
		for name, saved := range map[string]string{
			"CRLF":            strings.ReplaceAll(text, "\n", "\r\n"),
			"CR":              strings.ReplaceAll(text, "\n", "\r"),
			"byte-order mark": "\uFEFF" + text,
			"no last newline": strings.TrimSuffix(text, "\n"),
		} {
			if plain(saved) != plain(text) || findings(saved) != findings(text) {
				t.Errorf("%s changes what is made of\n%s\n%s", name, text, findings(saved))
			}
		}
	}
}

func TestBytesThatAreNotText(t *testing.T) {
	for _, text := range []string{"%%\ns: { \"\xE9\" }", "%%\ns: { \"\x00\" }"} {
		if _, errs := read("%package p\n" + text); len(errs) != 1 || errs[0].Span != source.NewSpan(20, 21) {
			t.Errorf("%q: got %v", text, errs)
		}
	}
}

func TestNoBreakSpace(t *testing.T) {
	for _, text := range []string{"%%\ns: 'a'\u00A0'b'", "\u00A0%%\ns: 'a'"} {
		if _, errs := read(text); len(errs) != 1 || !strings.Contains(errs[0].Hint, "U+00A0") {
			t.Errorf("%q: got %v", text, errs)
		}
	}
}

func repeat(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i, i+1)
	}
	return out.String()
}

func TestLimits(t *testing.T) {
	const lexer = "%token A /a/\n"
	options := repeat(8, " \"o%d_%d\"?")
	for _, test := range []struct {
		name, text string
		rules      int // the most that it may have
		refusal    string
	}{
		{"eight options", lexer + "%%\ns: A" + options, 257, ""},
		{"twenty options", lexer + "%%\ns: A" + repeat(20, " \"o%d_%d\"?"), 257 + 2*12, ""},
		{"a wide group", lexer + "%%\ns: (A" + repeat(5000, " | \"k%d_%d\"") + ")*", 5010, ""},
		{"nested groups", lexer + "%%\ns: " + strings.Repeat("(A? A ", 45) + strings.Repeat(")?", 45), 2000, ""},
		{"a long rule", lexer + "%%\ns:" + strings.Repeat(" A", 100_000), 2, ""},
		{"a long chain", lexer + "%%\n" + repeat(10_000, "r%d: r%d*\n") + "r10000: A", 0, "may be empty"},
		{"past goyacc's limits", lexer + repeat(5000, "%%left T%d_%d\n") + "%%\ns: A", 2, ""},
		{"too many forms in all", lexer + "%%\n" + repeat(1000, "r%d: r%d"+options+"\n"), 0, "expands to more than"},
		{"deep groups", lexer + "%%\ns: " + strings.Repeat("(", 100_000), 0, "nested more than 100 deep"},
		{"deep operators", lexer + "%%\ns: A" + strings.Repeat("?", 100_000), 0, "nested more than 100 deep"},
		{"deep arguments", lexer + "%%\ns: " + strings.Repeat("f(", 100_000), 0, "nested more than 100 deep"},
		{"arguments that nest", lexer + "%%\ns: f(A)\nf(X): X | f(X+)", 0, "arguments of `f` keep growing"},
		{"arguments that double", lexer + "%%\ns: f(A)\nf(X): X | f(X X X X)", 0, "arguments of `f` keep growing"},
		{"names that double", lexer + "%%\ns: f(A)\nf(X): X | f(g(X, X))\ng(X, Y): X Y", 0, "keep growing"},
		{"arguments that branch", lexer + "%%\ns: f(A)\nf(X): X | f(X 'a') | f(X 'b')", 0, "arguments of `f` keep growing"},
		{"patterns that double", "%pattern P0 /a/\n" + repeat(60, "%%pattern P%[2]d /{P%[1]d}{P%[1]d}/\n") + lexer + "%%\ns: A", 0, "passes 65536 bytes"},
	} {
		t.Run(test.name, func(t *testing.T) {
			g, errs := read(test.text)
			switch {
			case test.refusal != "" && (g != nil || !strings.Contains(errs[len(errs)-1].Message, test.refusal)):
				t.Errorf("want a refusal with %q, got %.300v", test.refusal, errs)
			case test.refusal == "" && g == nil:
				t.Errorf("refused: %.300v", errs)
			case g != nil && len(g.Rules) > test.rules:
				t.Errorf("got %d rules, want at most %d", len(g.Rules), test.rules)
			}
		})
	}
}

// outline shows what goyacc's tables depend on.
func outline(g *grammar.Grammar) string {
	var out strings.Builder
	for _, rule := range g.Rules {
		fmt.Fprint(&out, "\n", rule.Left.Name, "#", rule.Left.Number, ":")
		for _, s := range rule.Right {
			fmt.Fprint(&out, " ", s.Name, "#", s.Number, "=", s.Code, s.Precedence.Level > 0)
		}
		if rule.Prec != nil {
			out.WriteString(" %prec " + rule.Prec.Name)
		}
	}
	return out.String()
}

// FuzzRead checks that any text gives findings within the file, and without an
// error a grammar whose plain form has the same symbols and rules, and no additions.
func FuzzRead(f *testing.F) {
	for _, text := range cases(f) {
		f.Add(text)
	}
	f.Add("%repair\r%expect\r\n1 %union{n int}%token<n>LE 300\"<=\"%%s:\"<=\"{f(@1)}LE|%empty{@$}%%code")
	f.Fuzz(func(t *testing.T, text string) {
		g, found := read(text)
		if (g == nil) != found.HasErrors() {
			t.Fatalf("got a grammar %v with errors %v", g != nil, found)
		}
		for _, d := range found {
			if !source.NewSpan(0, len(text)).Contains(d.Span) || d.Span.Len() < 0 {
				t.Fatalf("%v is at %v", d, d.Span)
			}
		}
		if g == nil || g.IsForBison() {
			return
		}
		plain, errs := read(string(g.Plain()))
		if plain == nil {
			t.Fatalf("%v in\n%s", errs, g.Plain())
		}
		if outline(plain) != outline(g) || plain.Locations || plain.Lexer != nil || plain.ShiftReduce.Span.Len() > 0 {
			t.Fatalf("the plain form differs:\n%s\n%s\n%s", g.Plain(), outline(plain), outline(g))
		}
	})
}

// meaning shows all that a grammar's parser depends on, but for its lexer and actions.
func meaning(g *grammar.Grammar) string {
	var rules []string
	for _, rule := range g.Rules {
		text := rule.Left.Name + ":"
		for _, s := range rule.Right {
			text += " " + s.Name
		}
		for _, guard := range rule.Guards {
			text += fmt.Sprint(" ", guard, " at ", guard.Before)
		}
		if g.IsTree {
			text += fmt.Sprintf(" %q -> %s", rule.Fields, rule.Node)
		}
		rules = append(rules, fmt.Sprint(text, " ", rule.Prec, rule.Forks, rule.Dprec, rule.Left.Display, rule.Left.Type))
	}
	return strings.Join(rules, "\n")
}

func TestWhatIsPrintedReadsBack(t *testing.T) {
	count := 0
	for _, text := range cases(t) {
		written, errs := syntax.Parse(source.NewFile("g.y", []byte("%example \"x\"\n"+text))) // so that goyacc's language will not do
		if errs != nil {
			continue
		}
		g, _ := Grammar(written, "yy")
		if g == nil {
			continue
		}
		count++
		printed := string(Print(written, g))
		again, errs := read(printed)
		if again == nil {
			t.Errorf("%v in\n%s", errs, printed)
		} else if meaning(again) != meaning(g) {
			t.Errorf("got\n%s\nwant\n%s\nof\n%s", meaning(again), meaning(g), printed)
		}
	}
	if count < 15 {
		t.Errorf("only %d grammars", count)
	}
}

func TestAGrammarThatBisonCouldNotTakeShowsItsGoErrors(t *testing.T) {
	for rules, isForBison := range map[string]bool{
		"%%\ns: A { $$ = $1; }":                            true,
		"%%\ns: A { $$ = $1; // one\n }":                   true,
		"%{\n#include <stdio.h>\n%}\n%%\ns: A { $$ = $1 }": true,
		"%%\ns: A | A A { $$ = $1 }":                       false,
		"%%\ns: A+ { $$ = $1; }":                           false,
	} {
		g, found := read("%union { int n; }\n%token A\n%type <n> s\n" + rules)
		if (g != nil && g.IsForBison()) != isForBison || found.HasErrors() == isForBison {
			t.Errorf("%s gives %v", rules, found)
		}
	}
}
