package gen

import (
	"slices"
	"testing"

	"github.com/letlang-go/letc/internal/lr"
	"github.com/letlang-go/letc/internal/lr/flat"
	"github.com/letlang-go/letc/internal/testkit/sample"
	"github.com/letlang-go/letc/lexer"
	"github.com/letlang-go/letc/scan"
	"github.com/letlang-go/letc/source"
)

// takes reports whether the real parser reads past all the tokens, of which the last may be EOF.
func takes(file *source.File, tokens []scan.Token) bool {
	b := newBuilder(file, listSource(tokens))
	return b.run() || tokens[len(tokens)-1].Kind != scan.EOF && b.last() == lexer.EOF
}

func TestExpectedSetsMatchTheParser(t *testing.T) {
	kinds := map[uint16]scan.Kind{} // by number: the last, which the feed leaves alone
	for kind, code := range codes {
		if lexer.Kind(kind) != lexer.Comment {
			kinds[number(int(code))] = scan.Kind(kind)
		}
	}
	places := 0
	for seed := uint64(0); places < 1500; seed++ {
		src := sample.Random(seed)
		file := source.NewFile("random.let", src)
		stepper := lr.NewStepper(language().Tables, 0)
		stack := stepper.Start(0)
		var read []scan.Token
		scanner := lexer.Definition().Scan(src, 0)
		for token := range feedAll(scanner.Next) {
			places++
			for n, kind := range kinds {
				next := scan.Token{Kind: kind, Span: source.NewSpan(len(src), len(src))}
				if takes(file, append(slices.Clip(read), next)) != (stepper.Step(stack, lr.NewSymbol(n, flat.Spaced)) != lr.Rejected) {
					t.Fatalf("seed %d, after %d tokens: the parser disagrees about the token %d", seed, len(read), n)
				}
			}
			stack = stepper.Step(stack, lr.NewSymbol(token.Kind, flat.Spaced))
			read = append(read, scan.Token{Kind: kinds[token.Kind], Span: token.Span})
			if len(read) > 60 {
				break
			}
		}
	}
}
