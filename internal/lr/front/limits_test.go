package front_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

const names = "%token NAME /[a-z]+/\n%skip /\\s+/\n"

// kindsIn parses a correct text, and returns how many tokens of a kind it has.
func kindsIn(t *testing.T, l *front.Language, text, kind string) (count int) {
	parsed, errs := l.Parse(source.NewFile("in", []byte(text)), 0, &front.Options{})
	if errs != nil {
		t.Fatalf("%.100q: %v", text, errs[0])
	}
	for token := range parsed.Tokens() {
		if token.Kind() == kind {
			count++
		}
	}
	return count
}

// Each "a<<" makes the lexer ask about "<<<", on which the parser would fork.
func TestTheLexersQueriesDoNotUseUpTheWorkForForks(t *testing.T) {
	l := languageOf(t, names+`%contextual "<<<"
%fork x y
%%
file: item*
item: NAME '<' '<' '<'? | x "<<<" | y "<<<" '!'
x: NAME
y: NAME`)
	if got := kindsIn(t, l, strings.Repeat("a<< ", 200_000)+"a<<<", "<<<"); got != 1 {
		t.Errorf("got %d contextual tokens, want 1", got)
	}
}

// Each of these would take hours if its time were quadratic.
func TestDeepRightRecursionIsLinear(t *testing.T) {
	const depth = 200_000
	for _, c := range []struct{ name, grammar, text, last string }{
		{
			"a contextual token that could end it",
			"%contextual \"<<<\"\n%%\nfile: l \"<<<\"\nl: \"<<\" l?",
			strings.Repeat("<< ", depth) + "<<<", "<<<",
		},
		{
			"the same after an inserted token",
			"%contextual \"<<<\"\n%insert END before\n%%\nfile: l END \"<<<\"? NAME\nl: \"<<\" l?",
			strings.Repeat("<<\n", depth) + "a", "NAME",
		},
		{
			"the same under a fork",
			"%contextual \"<<<\"\n%fork x y\n%%\nfile: (x | y) l \"<<<\"\nx: NAME\ny: NAME\nl: \"<<\" l?",
			"a" + strings.Repeat("<< ", depth) + "<<<", "<<<",
		},
		{
			"guards on a long gap",
			"%%\nfile: e ';'\ne: NAME | '-' e %sameline",
			strings.Repeat("-", depth) + "a" + strings.Repeat(" ", 20*depth) + ";", ";",
		},
	} {
		if got := kindsIn(t, languageOf(t, names+c.grammar), c.text, c.last); got != 1 {
			t.Errorf("%s: got %d of %s", c.name, got, c.last)
		}
	}
}

// Only the bracket at the bottom of a deep stack tells whether "<<<" can stand, and each line has another.
func TestCachedAnswersFollowTheStack(t *testing.T) {
	l := languageOf(t, names+`%contextual "<<<"
%%
file: line*
line: '(' l "<<<" ';' | '[' l '<' ';'
l: "<<" l?`)
	r := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		var text strings.Builder
		want := 0
		for range 20 {
			choice := r.IntN(2)
			text.WriteString("[("[choice:choice+1] + strings.Repeat("<< ", 1+r.IntN(150)) + "<<<;")
			want += choice
		}
		if got := kindsIn(t, l, text.String(), "<<<"); got != want {
			t.Fatalf("got %d contextual tokens, want %d", got, want)
		}
	}
}

// A countdown is a context that is cancelled once it has been asked some number of times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

// The text is too deep for repair, and so it is parsed again to find its error.
func TestAParseCanBeCancelledAtAnyTime(t *testing.T) {
	l := languageOf(t, names+"%%\ne: NAME | '(' e ')'")
	file := source.NewFile("in", []byte(strings.Repeat("(", 70_000)+"a"+strings.Repeat(")", 70_001)))
	for calls := 0; ; calls += 50 {
		ctx := &countdown{context.Background(), calls}
		parsed, errs := l.Parse(file, 0, &front.Options{Options: parse.Options{Context: ctx}})
		if len(errs) == 0 || !parsed.Root().Exists() {
			t.Fatalf("after %d calls: no error, or no tree", calls)
		}
		if ctx.left >= 0 {
			return
		}
	}
}

// Before its first token this grammar makes more reductions than it has states, and that is no cycle.
func TestManyEmptyRulesInARow(t *testing.T) {
	const empties = "\na: b b b b\nb: c c c c\nc: d d d d\nd: %empty"
	for _, c := range []struct{ grammar, text, kind string }{
		{"%contextual \"<<\"\n%%\nfile: a \"<<\" | '<' '<'", "<<", "<<"},
		{"%insert END before\n%%\nfile: NAME (a ';' | END)", "x\n;", ";"},
	} {
		if got := kindsIn(t, languageOf(t, names+c.grammar+empties), c.text, c.kind); got != 1 {
			t.Errorf("%q has %d of %s", c.text, got, c.kind)
		}
	}
}
