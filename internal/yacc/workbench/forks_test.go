package workbench

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/front"
	"github.com/letlang-go/letc/internal/testkit/randforks"
	"github.com/letlang-go/letc/parse"
	"github.com/letlang-go/letc/source"
)

var forkGrammars = flag.Int("fork-grammars", 2000, "the `number` of random grammars that fork")

// Each input is parsed by the fast loop and by the plain one, which an observer of moves calls for.
func TestForksAgreeWithAParserOfTheWrittenRules(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	plain := func() lr.Observer { return lr.Observer{OnMove: func(int32, lr.Move, int32) {}} }
	sentences, ties := 0, 0
	for loaded := 0; loaded < *forkGrammars; {
		g := randforks.New(r)
		b, _ := Load(source.NewFile("g.y", []byte(g.String())), Options{})
		if b.Language == nil {
			continue
		}
		loaded++
		for range 10 {
			file := source.NewFile("in", []byte(g.Input(r)))
			want, isSentence := g.Tree(file.Text())
			for _, watch := range []func() lr.Observer{nil, plain} {
				tree, errs := b.Language.Parse(file, 0, &front.Options{Options: parse.Options{FirstError: true}, Watch: watch})
				if got := tree.Root().String(); isSentence != (len(errs) == 0) || isSentence && got != want {
					t.Fatalf("%s\n%q gives %s %v\nwant %s", g, file.Text(), got, errs, want)
				}
			}
			if isSentence {
				sentences++
				ties += min(len(b.ParseWatchingForks(file, 0).Ties), 1)
			}
		}
	}
	if sentences < 4**forkGrammars || ties < *forkGrammars/4 {
		t.Errorf("only %d inputs were sentences, and %d had ties", sentences, ties)
	}
}

func TestATieIsWordedAlikeWithTabs(t *testing.T) {
	b := mustLoad(t, "%token N /n/\n%skip /\\s+/\n%fork e\n%%\ne: e '+' e | N")
	words := func(input string) string {
		tie := b.ParseWatchingForks(source.NewFile("in", []byte(input)), 0).Ties[0]
		return tie.Message + tie.Hint
	}
	if got, want := words("n\t+ n +\tn"), words("n + n + n"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
