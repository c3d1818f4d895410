package lexer_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/lextest"
	"github.com/letlang-go/letc/internal/yacc/emit/lexer"
)

var seed = flag.Uint64("seed", 1, "of the random lexers and texts")

type result struct {
	Plain, Fast int
	Wrong       []string
}

// compare compiles a scanner for each spec, and fails if one differs from the plain lexer on its texts.
func compare(t *testing.T, specs []lex.Spec, texts [][]string) []result {
	t.Helper()
	var imports, code bytes.Buffer
	for i, spec := range specs {
		prefix := fmt.Sprint("s", i)
		scanner, err := lexer.Write(spec, prefix)
		if err != nil {
			t.Fatalf("%+v: %v", spec, err)
		}
		fmt.Fprintf(&imports, "import %srt \"github.com/letlang-go/letc/yyrt\"\n", prefix)
		fmt.Fprintf(&code, "%s\nfunc init() { scanners = append(scanners, scanner{%sLexerSpec, %[2]sScan}) }\n", scanner, prefix)
	}
	dir := t.TempDir()
	added, err := filepath.Abs("testdata/compare/scanners.go")
	check(t, err)
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {added: filepath.Join(dir, "scanners.go")}})
	check(t, err)
	check(t, os.WriteFile(filepath.Join(dir, "overlay.json"), overlay, 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "scanners.go"), slices.Concat([]byte("package main\n"), imports.Bytes(), code.Bytes()), 0o600))

	var in, stderr bytes.Buffer
	check(t, gob.NewEncoder(&in).Encode(texts))
	run := exec.CommandContext(t.Context(), "go", "run", "-overlay", filepath.Join(dir, "overlay.json"), "./testdata/compare")
	run.Stdin, run.Stderr = &in, &stderr
	out, err := run.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	var results []result
	check(t, gob.NewDecoder(bytes.NewReader(out)).Decode(&results))
	for i, r := range results {
		if r.Wrong != nil {
			t.Errorf("%#v\ndiffers on %q", specs[i], slices.MinFunc(r.Wrong, func(a, b string) int { return len(a) - len(b) }))
		}
	}
	return results
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func pick[T any](r *rand.Rand, list ...T) T { return list[r.IntN(len(list))] }

var (
	somePatterns = []string{
		`[a-z]+`, `[A-Za-z_]\w*`, `[_\p{XID_Start}]\p{XID_Continue}*`, `\d+`, `\d+\.\d+|\d+\.(?!\.)`, `\d+\.\d*`, `\d+(?=\.\.)`,
		`[a-z]+(?=\s*\()`, `[a-z]+(?=\.é)`, `a+(?!b)`, `"([^"\\\n]|\\.)*"`, `"[^"\x00-\x1f]*"`, `'[^'\x80-\x{10ffff}]*'`, `"[^"é]*"`, `<[^>]*>`,
		`\[(=*)\[(?s:.*?)\]\1\]`, `\(`, `(?s:.)`, `<-?([ab]*) *\r?\n(?:.*\n)*? *\1(?!.)`, `(['"]).*?\1`, `<(a+)a?>.*?\1`,
		`^a+`, `^ *-|b`, `^\n`, `^if`, `/[^/\n]+/`, `[a-c1]+`,
	}
	someSkips = []string{
		`\s+`, `[ \t\f\r\n]+`, `[ \t]+`, `\r?\n`, `[\s\p{Z}]+`, `\n *`, `\\\r?\n`, `#[^\r\n]*`, `/\*(?s:.*?)\*/`, `(\s|#[^\n]*)+`, `\s(\s\sa)?`, `\s+(?!a)`, `-\[(=*)\[(?s:.*?)\]\1\]`, ` +a?`, `^ +`, `^#.*`,
	}
	someLiterals = []string{"if", "ab", "abc", "Is", "a-b", "kaaaaaaaab", "a", "é", "(", ")", "[", "]", "{", "}", "${", "}}", "){", ".", "..", "/", "*", "<", "-", "\n"}
	somePieces   = append([]string{
		" ", " ", " ", "\n", "\n", "\n ", "\n  ", "\n\t", "\n        ", "\n\f ", "\r\n", "\r", "\\\n", "\u00a0", "\uFEFF", "\xff", "\xe2\x82", "\ufffd", "名", "😀",
		"b", "c", "IF", "iS", "ſ", "1", "12.5", "1..", `"`, `"a b"`, `"abcabcabc\"é abcabc"`, "'abcabcabcabc'", "# a é", "/* \n */", "<a>", "[[a]]", "[=[", "]=]", "<a\n", "<-ab \n", "\na", "\n ab", "\x01",
	}, someLiterals...)
)

func randomPattern(r *rand.Rand, depth int) string {
	if depth == 0 {
		return pick(r, `a`, `b`, `é`, `[ab]`, `[^a]`, ` `, `\s`, `\n`, `.`, `\pL`)
	}
	x, y := randomPattern(r, depth-1), randomPattern(r, depth-1)
	return pick(r, x, x+y, x+y, "(?:"+x+"|"+y+")", "(?:"+x+")*"+y, "(?:"+x+")+", "(?:"+x+")*?"+y)
}

func randomRule(r *rand.Rand, kind uint16) lex.Rule {
	rule := lex.Rule{Kind: kind}
	switch r.IntN(8) {
	case 0, 1:
		rule.Pattern = pick(r, somePatterns...)
	case 2:
		rule.Pattern, rule.Skip, rule.Kind = pick(r, someSkips...), true, pick(r, 0, 0, kind)
	case 3:
		rule.Pattern = randomPattern(r, 2) + pick(r, "", "", "(?="+randomPattern(r, 2)+")", "(?!"+randomPattern(r, 1)+")")
		rule.Skip = r.IntN(4) == 0
	default:
		rule.Literal = pick(r, someLiterals...)
	}
	return rule
}

// randomSpec adds random rules to a lexer for as long as it compiles.
func randomSpec(r *rand.Rand) lex.Spec {
	spec := lex.Spec{NoCase: r.IntN(3) == 0, Rules: []lex.Rule{{Pattern: pick(r, someSkips...), Skip: true}}}
	switch r.IntN(3) {
	case 0:
		spec.Newline = 4
	case 1:
		spec.Newline, spec.Indent, spec.Dedent = 4, 5, 6
	}
	states := []string{""}
	switch r.IntN(5) {
	case 0:
		states = append(states, "inner")
		spec.Rules = append(spec.Rules,
			lex.Rule{Kind: 7, Pattern: pick(r, `<-?([ab]+)`, `<([ab]*)(?!b)`), Push: "inner"},
			lex.Rule{State: "inner", Kind: 8, Pattern: pick(r, `\1`, `\n *\1(?!.)`, `\1>|}`, `\s*\1\s+`, `^ *\1`), Pop: true, Skip: r.IntN(4) == 0},
			pick(r, lex.Rule{State: "inner", Include: "main"}, lex.Rule{State: "inner", Kind: 9, Pattern: `.+|\n`}))
	case 1:
		states = append(states, "inner")
		spec.Rules = append(spec.Rules,
			lex.Rule{Kind: 7, Literal: "${", Push: "inner"},
			lex.Rule{Kind: 8, Literal: "}", Pop: true, State: pick(r, states...)},
			pick(r, lex.Rule{State: "inner", Include: "main"}, lex.Rule{State: "inner", Kind: 9, Pattern: `[a-z]+`}))
	}
	const kinds = 50
	inserts, contextual := r.IntN(3) == 0, r.IntN(2) == 0
	if inserts {
		spec.Inserted = kinds - 1
	}
	if contextual {
		spec.InsertedBefore = pick[uint16](r, 0, kinds-2)
		for range kinds {
			spec.Follows = append(spec.Follows, flat.NewSet(kinds, func(int) bool { return r.IntN(3) > 0 }))
		}
	}
	for kind := range uint16(r.IntN(38)) {
		rule := randomRule(r, 10+kind)
		if inserts && !rule.Skip && r.IntN(2) == 0 {
			spec.AddTrait(rule.Kind, lex.Inserts)
		}
		if contextual && !rule.Skip && r.IntN(5) == 0 {
			spec.AddTrait(rule.Kind, pick(r, lex.Contextual, lex.Contextual|lex.InsertsBefore))
			rule.Pop = len(states) > 1 && r.IntN(4) == 0
		}
		rule.State = pick(r, states...)
		spec.Rules = append(spec.Rules, rule)
		if _, err := lex.Compile(spec); err != nil {
			spec.Rules = spec.Rules[:len(spec.Rules)-1]
		}
	}
	return spec
}

// randomTexts grows texts piece by piece, and mostly keeps to those that a lexer takes.
func randomTexts(t *testing.T, r *rand.Rand, spec lex.Spec) []string {
	l, err := lex.Compile(spec)
	check(t, err)
	var texts []string
	for range 40 {
		text := ""
		for range 30 {
			longer := text + strings.Repeat(pick(r, somePieces...), pick(r, 1, 1, 1, 1, 2, 9))
			if r.IntN(4) == 0 {
				longer += pick(r, somePieces...) + pick(r, "", "}", "a", "\na")
			}
			texts = append(texts, longer)
			if lextest.Scan(l, longer, new(flat.Stream)) {
				text = longer
			}
		}
	}
	return texts
}

func TestRandomScannersAgreeWithThePlainLexer(t *testing.T) {
	r := rand.New(rand.NewPCG(*seed, 0))
	var specs []lex.Spec
	var texts [][]string
	for range 60 {
		spec := randomSpec(r)
		specs, texts = append(specs, spec), append(texts, randomTexts(t, r, spec))
	}
	plain, fast := 0, 0
	for _, r := range compare(t, specs, texts) {
		plain, fast = plain+r.Plain, fast+r.Fast
	}
	if fast < plain*8/10 || plain < 10_000 {
		t.Errorf("the scanners took %d texts, and the plain lexers %d", fast, plain)
	}
}

func keywords(count int) (rules []lex.Rule, text string) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range count {
		word := fmt.Sprintf("%c%x_%d", 'a'+r.IntN(26), r.Uint32(), i)
		rules, text = append(rules, lex.Rule{Kind: uint16(10 + i), Literal: word}), text+word+" "+strings.ToUpper(word)+" "+word+"s "
	}
	return slices.Clip(rules), text
}

func TestWhatScannersTake(t *testing.T) {
	blank, name := lex.Rule{Pattern: `\s+`, Skip: true}, lex.Rule{Kind: 7, Pattern: `\pL\w*`}
	words, wordText := keywords(600)
	with := func(rules ...lex.Rule) lex.Spec { return lex.Spec{Rules: rules} }
	tests := []struct {
		name  string
		spec  lex.Spec
		text  string
		takes bool
	}{
		{"many keywords", with(append(words, blank, name)...), wordText, true},
		{"many keywords in any case", lex.Spec{NoCase: true, Rules: append(words, blank, name)}, wordText, true},
		{"too many states", with(words...), words[0].Literal, false},
		{"only a skip", lex.Spec{Rules: []lex.Rule{blank}, Newline: 4}, " \n", true},
		{"layout", lex.Spec{Rules: []lex.Rule{blank, name}, Newline: 4, Indent: 5, Dedent: 6}, "\uFEFFa\r\n\tb\r\n\t  é\r\n\r\nd", true},
		{"layout and a comment with a state", lex.Spec{Newline: 4, Indent: 5, Dedent: 6, Rules: []lex.Rule{
			blank, name, {Literal: "<", Skip: true, Push: "in"}, {State: "in", Literal: ">", Skip: true, Pop: true}, {State: "in", Pattern: `[^>]`, Skip: true},
		}}, "a <\n b\n> c\nd", true},
		{"a range", with(lex.Rule{Kind: 8, Pattern: `\d+\.\d*`}, lex.Rule{Kind: 9, Pattern: `\d+(?=\.\.)`}, lex.Rule{Kind: 10, Literal: ".."}, name), "1..n", true},
		{"searches that would be quadratic", with(lex.Rule{Kind: 8, Pattern: `<[^>]*>|<`}), strings.Repeat("<", 300_000), false},
		{"context that would be quadratic", with(lex.Rule{Kind: 8, Pattern: `a(?=a*b)|b`}), strings.Repeat("a", 300_000) + "b", true},
		{"a closer", with(lex.Rule{Kind: 8, Pattern: `<(\w+)>`, Push: "in"}, lex.Rule{State: "in", Kind: 9, Pattern: `\1`, Pop: true}), "<a>a", true},
		{"a long string", with(lex.Rule{Kind: 8, Pattern: `\[(=*)\[(?s:.*?)\]\1\]`}), "[==[" + strings.Repeat("]=] é", 100) + "]==][[]]", true},
		{"a heredoc", with(blank, lex.Rule{Kind: 8, Pattern: `<<-?(\w+)\r?\n(?:.*\n)*? *\1(?![^\r\n])`}), "<<-A\r\nAB\r\n A\r\n<<B\nB", true},
		{"a closer that is hard to find in its opener", with(lex.Rule{Kind: 8, Pattern: `(\w+).*;(?s:.*?)\1`}), "a b;a", true},
		{"detours whose searches would be quadratic", with(lex.Rule{Kind: 8, Pattern: `a(?=.b)|a[^c]*c|é|b`}), strings.Repeat("aéb", 100_000), true},
		{"states in and around a closer", with(blank, name,
			lex.Rule{Kind: 8, Literal: "{", Push: "main"}, lex.Rule{Kind: 9, Literal: "}", Pop: true}, lex.Rule{Kind: 10, Pattern: `<(\w+)`, Push: "in"},
			lex.Rule{State: "in", Kind: 11, Pattern: `\1>`, Pop: true}, lex.Rule{State: "in", Include: "main"}), "{ <a b { <c c> } a> } d", true},
	}
	var specs []lex.Spec
	var texts [][]string
	for _, test := range tests {
		specs, texts = append(specs, test.spec), append(texts, []string{test.text})
	}
	for i, r := range compare(t, specs, texts) {
		if r.Plain != 1 || (r.Fast == 1) != tests[i].takes {
			t.Errorf("%s: got %+v", tests[i].name, r)
		}
	}
}
