package mistake_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/letlang-go/letc/diag"
	"github.com/letlang-go/letc/internal/repair/mistake"
	"github.com/letlang-go/letc/source"
)

var tokenSyntax = regexp.MustCompile(`#.*|\\\n|\w+|"[^"]*"|&&|[^\s\x{FEFF}]`)

// lex knows one keyword, `top`, in any case. It cannot read `@`.
func lex(text string) (tokens []mistake.Token) {
	for _, at := range tokenSyntax.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		token := mistake.Token{Span: source.NewSpan(at[0], at[1]), Invalid: word == "@"}
		if strings.EqualFold(word, "top") {
			token.Kind = 1
		}
		if word[0] != '#' && word[0] != '\\' {
			tokens = append(tokens, token)
		}
	}
	return tokens
}

// siteOf returns a text without its `^`, and the site of an error there.
func siteOf(marked string) (string, *mistake.Site) {
	before, after, _ := strings.Cut(marked, "^")
	src := before + after
	tokens := lex(src)
	span := func(i int) source.Span { return tokens[i].Span }
	return src, mistake.NewSite(source.NewFile("f", []byte(src)), len(tokens), span, min(len(lex(before)), len(tokens)))
}

func fixedTexts(tb testing.TB, p *mistake.Pattern, src string, site *mistake.Site) (all []string) {
	for edits := range p.Fixes(site) {
		if made, skipped := diag.Applicable([]byte(src), edits); len(skipped) > 0 || !slices.Equal(made, edits) {
			tb.Fatalf("%q: the edits %v overlap, or are out of order", src, edits)
		}
		all = append(all, string(diag.Apply([]byte(src), edits)))
	}
	return all
}

var cases = []struct {
	wrong, right, src string
	want              []string // the first fixes; nil for none
}{
	{"say $X;", "say($X);", "say ^a + f(1, 2);", []string{"say(a + f(1, 2));"}},
	{"say $X;", "say($X);", "say^;", []string{"say();"}},
	{"say $X;", "say($X);", "say  ^a  +\n  b ; c;", []string{"say(a  +\n  b); c;"}},
	{"say $X;", "say($X);", "say # why\n  ^a;", []string{"say( # why\n  a);"}},
	{"say $X;", "say($X);", "say ^f(a;", nil},
	{"say $X;", "say($X);", "say ^f(a];", nil},
	{"say $X", "say($X)", "say(a)\nb\nc\nd ^e", nil},
	{"say $X", "say($X)", "say ^a, b # note\n", []string{"say(a, b) # note\n", "say(a), b # note\n"}},
	{"say $X", "say($X)", "say ^a, b; c", []string{"say(a, b; c)", "say(a, b); c", "say(a), b; c"}},
	{"say $X", "say($X)", "say ^a %\\\n b\r\nc", []string{"say(a %\\\n b)\r\nc", "say(a %\\\n b\r\nc)"}},
	{"say $X", "say($X)", "f(say ^a)", []string{"f(say(a))"}},
	{"say $X", "say($X)", "SAY ^a", nil},
	{"top $X", "limit $X", "TOP ^3", []string{"limit 3"}},
	{"except $X, $Y:", "except $X as $Y:", "except (A, B)^, e:", []string{"except (A, B) as e:"}},
	{"$A ? $B : $C", "$B if $A else $C", "x\nf(a ^? b : c)", []string{"x\nf(b if a else c)"}},
	{"$X++", "inc($X)", "a.b++^", []string{"inc(a.b)"}},
	{"run $X ;", "run $X() ;", "run f^;", []string{"run f();"}},
	{"x) y", "x), y", "f(a, x) ^y", []string{"f(a, x), y"}},
	{"$X = $X + 1", "inc $X", "a = a ^+ 1", []string{"inc a"}},
	{"$X = $X + 1", "inc $X", "a = b ^+ 1", nil},
	{"&&", "and", "a^&&b", []string{"a and b"}},
	{"&&", " and ", "(a) ^&&(b)", []string{"(a) and (b)"}},
	{">>>", "", "\uFEFF^>>> a", []string{"\uFEFFa"}},
	{"else if", "elif", "else # why\n^if a", []string{"elif # why\na"}},
	{"let $X", "$X", "f(let ^a)", []string{"f(a)"}},
	{"a, b", "a\nb", "x\r\na^, b", []string{"x\r\na\r\nb"}},
}

func TestFixes(t *testing.T) {
	for _, c := range cases {
		p, err := mistake.Compile(c.wrong, c.right, lex)
		if err != nil {
			t.Fatalf("%s: %v", c.wrong, err)
		}
		src, site := siteOf(c.src)
		got := fixedTexts(t, p, src, site)
		if len(got) < len(c.want) || !slices.Equal(got[:len(c.want)], c.want) || c.want == nil && got != nil {
			t.Errorf("%q on %q:\n got %q\nwant %q", c.wrong, c.src, got, c.want)
		}
	}
}

func TestFitsRestrictsHoles(t *testing.T) {
	p, _ := mistake.Compile("say $ONE", "say($ONE)", lex)
	src, site := siteOf("say ^a + b")
	site.Fits = func(hole string, from, to int) bool { return hole == "ONE" && from == 1 && to == 2 }
	if got := fixedTexts(t, p, src, site); !slices.Equal(got, []string{"say(a) + b"}) {
		t.Errorf("got %q", got)
	}
}

func TestErrors(t *testing.T) {
	long := strings.Repeat("a ", 65)
	for _, c := range []struct{ wrong, right, at, says string }{
		{"say @ $X", "$X", "@", "cannot read `@`"},
		{"say $X", "@$X", "@", "cannot read `@`"},
		{"say $X", "say($Y)", "$Y", "no hole `$Y`"},
		{`say "$X"`, "say", `"$X"`, "inside one"},
		{"$X $Y", "$X", "$X $Y", "no token"},
		{"", "a", "", "no token"},
		{"say $X", "say  $X", "say  $X", "change nothing"},
		{long, "b", long, "more than 64"},
	} {
		_, err := mistake.Compile(c.wrong, c.right, lex)
		e, ok := errors.AsType[*mistake.Error](err)
		if !ok {
			t.Fatalf("%q: got %v", c.wrong, err)
		}
		form := c.wrong
		if e.InFix {
			form = c.right
		}
		if at := form[e.Span.Start:e.Span.End]; at != c.at || !strings.Contains(e.Message, c.says) {
			t.Errorf("%q: got %q at %q", c.wrong, e.Message, at)
		}
	}
	if _, err := mistake.Compile(long[2:], long[4:], lex); err != nil {
		t.Errorf("64 tokens: %v", err)
	}
}

func TestWorkIsBounded(t *testing.T) {
	p, _ := mistake.Compile("$A a $B a $C a $D a $E b", "$A $B $C $D $E", lex)
	for _, n := range []int{511, 512, 513, 100_000} {
		src, site := siteOf(strings.Repeat("a ", n) + "^" + strings.Repeat("a ", n))
		if got := fixedTexts(t, p, src, site); got != nil || site.Steps() > 10_000 {
			t.Errorf("%d tokens: %d fixes in %d steps", n, len(got), site.Steps())
		}
	}
}

func FuzzFixes(f *testing.F) {
	for _, c := range cases {
		f.Add(c.wrong, c.right, c.src)
	}
	f.Fuzz(func(t *testing.T, wrong, right, marked string) {
		if p, err := mistake.Compile(wrong, right, lex); err == nil {
			src, site := siteOf(marked)
			fixedTexts(t, p, src, site)
		}
	})
}
