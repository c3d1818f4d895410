package lexer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/source"
)

// describe lists the tokens of src as "Kind:text".
func describe(src string) string {
	var tokens []string
	for tok := range lexer.Tokens([]byte(src)) {
		tokens = append(tokens, fmt.Sprintf("%s:%s", tok.Kind, src[tok.Span.Start:tok.Span.End]))
	}
	return strings.Join(tokens, " ")
}

func TestTokens(t *testing.T) {
	for src, want := range map[string]string{
		"":                      "",
		"const a consta _ _x":   "Const:const Name:a Name:consta Wildcard:_ Name:_x",
		"a # b\rc # d\r\ne # f": "Name:a Name:c Name:e",
		"\f\t x":                "Name:x",
		"007 1_0 0b1 0o7 0x_F":  "Int:007 Int:1_0 Int:0b1 Int:0o7 Int:0x_F",
		"1. .5 1e3 1.e-2 1_0.5": "Float:1. Float:.5 Float:1e3 Float:1.e-2 Float:1_0.5",
		"0x1e+5":                "Int:0x1e Plus:+ Int:5",
		"12ab 0x 0b102 1e 0X1":  "BadNumber:12ab BadNumber:0x BadNumber:0b102 BadNumber:1e BadNumber:0X1",
		"1.a 1e+5x .5f":         "BadNumber:1.a BadNumber:1e+5x BadNumber:.5f",
		`"a\"#" "${x}"`:         `String:"a\"#" String:"${x}"`,
		"\"a\nb\" \"c\\\" d\\":  "String:\"a\nb\" BadString:\"c\\\" d\\",
		`@ok @404 @'a \' b' @`:  `Atom:@ok Atom:@404 Atom:@'a \' b' Invalid:@`,
		"@'a\nb":                "BadString:@'a Name:b",
		"'a b' “c” ‘d’ “e\"":    "BadQuote:'a b' BadQuote:“c” BadQuote:‘d’ BadQuote:“e\"",
		"'a\n'":                 "Invalid:' Name:a Invalid:'",
		"名前?+$ ${":              "Invalid:名前? Plus:+ Invalid:$ DollarBrace:${",
		">>>=<><<|>||":          "ShiftRight:>> GreaterEqual:>= Concat:<> ShiftLeft:<< Pipe:|> Bar:| Bar:|",
		"::=:=.....":            "DoubleColon::: Equal:= Bind::= Ellipsis:... Dot:. Dot:.",
		"¬!!=***--> +++":        "Bang:¬ Bang:! NotEqual:!= Power:** Star:* Minus:- Arrow:-> Append:++ Plus:+",
	} {
		if got := describe(src); got != want {
			t.Errorf("%q:\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestByteOrderMark(t *testing.T) {
	got := slices.Collect(lexer.Tokens([]byte("\uFEFFx")))
	if want := []lexer.Token{{Kind: lexer.Name, Span: source.NewSpan(3, 4)}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFixedSpellings(t *testing.T) {
	var keywords []lexer.Kind
	for kind := lexer.After; kind <= lexer.Pipe; kind++ {
		if got, want := describe(kind.Text()), kind.String()+":"+kind.Text(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		if isWord := unicode.IsLetter(rune(kind.Text()[0])); isWord != kind.IsKeyword() {
			t.Errorf("%s is declared among the wrong kinds", kind)
		}
		if kind.IsKeyword() {
			keywords = append(keywords, kind)
		}
	}
	if len(keywords) != 35 || lexer.Name.Text() != "" {
		t.Errorf("the keywords are %v; Name is spelt %q", keywords, lexer.Name.Text())
	}
}

func TestTokensDoNotAllocate(t *testing.T) {
	src := sample.Program(1, 200_000)
	allocs := testing.AllocsPerRun(2, func() {
		for range lexer.Tokens(src) {
		}
	})
	if allocs > 8 {
		t.Errorf("%v allocations for one file", allocs)
	}
}

// FuzzTokens checks that tokens, blanks and comments account for every byte,
// and that a token is reported exactly if it is bad or does not decode.
func FuzzTokens(f *testing.F) {
	for seed := range uint64(20) {
		f.Add(sample.Random(seed))
	}
	f.Add([]byte("'a' “b” 0x \"\\u{D800}\\q\" @'c\n\xff\u00a0 1e999 \"\\"))
	f.Fuzz(func(t *testing.T, src []byte) {
		file := source.NewFile("f.let", src)
		errs, at := lexer.Errors(file), int32(0)
		for tok := range lexer.Tokens(src) {
			if tok.Span.Start < at || tok.Span.Len() <= 0 || int(tok.Span.End) > len(src) {
				t.Fatalf("%v after offset %d", tok, at)
			}
			checkGap(t, src, at, tok.Span.Start)
			at = tok.Span.End

			reported := false
			for len(errs) > 0 && tok.Span.Contains(errs[0].Span) {
				if errs[0].More {
					return
				}
				reported, errs = true, errs[1:]
			}
			if text := file.Slice(tok.Span); reported == decodes(tok.Kind, text) {
				t.Fatalf("%v %q: reported is %v", tok.Kind, text, reported)
			}
		}
		checkGap(t, src, at, int32(len(src)))
		if len(errs) > 0 {
			t.Fatalf("in no token: %v", errs)
		}
	})
}

func checkGap(t *testing.T, src []byte, start, end int32) {
	gap := string(src[start:end])
	if start == 0 {
		gap = strings.TrimPrefix(gap, "\uFEFF")
	}
	for line := range strings.FieldsFuncSeq(gap, func(r rune) bool { return r == '\r' || r == '\n' }) {
		line = strings.TrimLeft(line, " \t\f")
		if line != "" && line[0] != '#' {
			t.Fatalf("%q is in no token", line)
		}
	}
}

func decodes(kind lexer.Kind, text string) (ok bool) {
	switch kind {
	case lexer.Int, lexer.BadNumber:
		_, ok = lexer.DecodeInt(text)
	case lexer.Float:
		_, ok = lexer.DecodeFloat(text)
	case lexer.String, lexer.Atom, lexer.BadString, lexer.BadQuote:
		_, ok = lexer.DecodeText(text)
	default:
		ok = !kind.IsBad()
	}
	return ok
}
