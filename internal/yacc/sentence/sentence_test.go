package sentence

import (
	"math/rand/v2"
	"os"
	"testing"

	"github.com/letlang-go/letc/internal/testkit/randgrammar"
	"github.com/letlang-go/letc/internal/yacc/workbench"
	"github.com/letlang-go/letc/source"
)

const words = "%token N /[a-z]+/\n%skip /[ \\n]+/\n"

var grammars = map[string]string{
	"precedence that forbids chains": words + "%nonassoc '<' '='\n%%\ne: e '<' e | e '=' e | '(' e ')' | N",
	"no blanks":                      "%token N /[a-z]+/\n%token D /[0-9]+/\n%%\ns: (N | D | '-')+",
	"a separator that is no blank":   "%token N /[a-z]+/\n%skip /#.*/\n%skip /__/\n%%\ns: (N N)+",
	"such a separator, and CRLF":     "%token N /[a-z]+/\n%skip /_/\n%skip /\\r\\n/\n%layout NL\n%%\ns: (N N NL)+",
	"line ends":                      words + "%layout NL\n%%\ns: (item? NL)*\nitem: N | '{' NL s '}' | '(' item NL? ')'",
	"indentation by tabs alone":      "%token N /[a-z]+/\n%skip /[\\t\\n]+/\n%layout NL IN OUT\n%%\ns: item+\nitem: N '=' N NL | N ':' NL IN item+ OUT",
	"trailing context":               words + "%token F /[a-z]+(?= *\\()/\n%%\ns: e+\ne: N | F '(' s ')'",
	"forks":                          words + "%fork p\n%%\ns: (e ';')+\ne: N | '(' e ')' | '(' list(p, ',') ')' \"=>\" e\np: N",
	"guards on tokens":               words + "%%\nf: s+\ns: '{' s* '}' | !'{' e ';' | \"if\" e s (\"else\" s | !\"else\")\ne: N | '{' N '}' | '(' e ')'",
	"guards on gaps":                 words + "%%\ns: i+\ni: N | N %touching '(' i ')' | !%touching '(' i ')' | '-' %sameline N | '-' !%sameline '!'",
	"contextual tokens": words + `%token RE /\/[^\/\n]+\//
%token HEX /[0-9a-f]+/
%contextual RE HEX
%left '/'
%%
f: (s ';')+
s: "if" '(' e ')' e | e | '#' HEX
e: e '/' e | '(' e ')' | N | RE`,
	"tokens inserted after": words + "%insert END after N ')' '}'\n%%\nf: (s END)*\ns: e | '{' f '}'\ne: N | e '+' N | N '(' e ')'",
	"tokens inserted before": words + `%insert END before '}'
%%
f: s*
s: e end | "return" (%sameline e)? end | '{' s* '}'
end: ';' | END
e: c | "++" N | N %sameline "++"
c: N | c '(' e ')'`,
	"the start of a line": "%token H /(?m)^#+/\n%token W /[a-z#]+/\n%skip /\\s+/\n%%\ns: (H W | W)+",
	"states and closers": words + `%token OPEN /"/ %push text
%token DOC /<<([A-Z]+)\n/ %push doc
%token LONG /\[(=*)\[(?s:.*?)\]\1\]/
%token '}' %pop
%state text {
  %token CHARS /[^"$]+/
  %token "${" %push main
  %token CLOSE /"/ %pop
}
%state doc {
  %token END /\1\n/ %pop
  %token LINE /[^\n]*\n/
}
%%
s: e+
e: N | LONG | OPEN (CHARS | "${" s '}')* CLOSE | DOC LINE* END`,
}

func TestTextsParseAndCoverEveryAlternative(t *testing.T) {
	for _, path := range []string{"../../../examples/python/python.y", "../../../examples/config/config.y", "../../../grammar.y"} {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		grammars[path] = string(text)
	}
	for name, text := range grammars {
		t.Run(name, func(t *testing.T) {
			b, found := workbench.Load(source.NewFile("g.y", []byte(text)), workbench.Options{})
			if b.Language == nil {
				t.Fatal(found)
			}
			m, tokens := NewMaker(b, 0, 1), 0
			for range 20 {
				text, err := m.Text(200)
				file := source.NewFile("in", []byte(text))
				if _, errs := b.Parse(file, 0); err != nil || errs.HasErrors() {
					t.Fatalf("%q: %v %v", text, err, errs)
				}
				tokens += len(b.Lexer.Tokens(file.Text()))
			}
			if tokens < 20*100 || tokens > 20*300 {
				t.Errorf("texts of 200 tokens have %d on average", tokens/20)
			}
			texts, _ := m.Cover(400)
			reached := workbench.Coverage{}
			for _, text := range texts {
				tree, _ := b.Parse(source.NewFile("in", []byte(text)), 0)
				b.Cover(reached, tree, 0)
			}
			if unreached, _ := b.Unreached(reached, "unreached"); len(unreached) > 0 || len(texts) > 40 {
				t.Errorf("%d texts leave:\n%v", len(texts), unreached)
			}
		})
	}
}

func TestRandomGrammarsHaveTexts(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for done := 0; done < 100; {
		g := randgrammar.New(r)
		b, _ := workbench.Load(source.NewFile("g.y", []byte(g.Tree())), workbench.Options{})
		if b.Language == nil {
			continue
		}
		done++
		if _, err := NewMaker(b, 0, 1).Text(30); err != nil {
			t.Errorf("%v\n%s", err, g.Tree())
		}
	}
}

func TestAGrammarWithNoTextIsRefused(t *testing.T) {
	b, found := workbench.Load(source.NewFile("g.y", []byte("%token N /[a-z]+/\n%%\ns: N N | s N N")), workbench.Options{})
	if b.Language == nil {
		t.Fatal(found)
	}
	if text, err := NewMaker(b, 0, 1).Text(40); err == nil {
		t.Errorf("two names cannot follow each other without blanks, but got %q", text)
	}
}
