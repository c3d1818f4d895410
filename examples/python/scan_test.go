package python

import (
	"testing"

	"github.com/letlang-go/letc/internal/testkit/lextest"
)

// FuzzScan holds the generated scanner to the plain lexer.
func FuzzScan(f *testing.F) {
	lextest.Fuzz(f, &yyLexerSpec, yyScan,
		"\uFEFFif x:\r\n\ty = [1.,\r\n 0x_f] # é\r\n\f\tz\\\n.名\n",
		"class A:\n  def f(): rb'''a\\\xff''b''' \"\"\n  1e+x\n  pass",
	)
}
