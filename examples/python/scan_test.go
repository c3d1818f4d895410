package python

import (
	"slices"
	"testing"

	"github.com/letlang-go/letc/internal/lex"
	"github.com/letlang-go/letc/yyrt"
)

// FuzzScan holds the generated scanner to the plain lexer.
func FuzzScan(f *testing.F) {
	f.Add("\uFEFFif x:\r\n\ty = [1.,\r\n 0x_f] # é\r\n\f\tz\\\n.名\n")
	f.Add("class A:\n  def f(): rb'''a\\\xff''b''' \"\"\n  1e+x\n pass")
	plain, err := lex.Compile(yyLexerSpec)
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var got, want yyrt.Stream
		var r lex.Reader
		r.Reset(&yyLexerSpec, text)
		if !lex.ReadFunc(yyScan).All(&r, &got) {
			return
		}
		if !plain.Scan(text, &want) || !slices.Equal(got.Tokens, want.Tokens) || !slices.Equal(got.Skipped, want.Skipped) {
			t.Errorf("got  %v\nwant %v", got, want)
		}
	})
}
